"""Commands on walls and doors."""

from typing import NamedTuple

import shapely

from vtt import limits
from vtt.engine.checks import check_count
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.geometry.squares import square_at, square_label
from vtt.geometry.walls import GATES, Wall, WallKind
from vtt.model.draft import Draft
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.model.traits import traits


class WallType(NamedTuple):
    kind: WallKind
    locked: bool = False
    gate: bool = False


WALL_TYPES = {
    "wall": WallType("wall"),
    "door": WallType("door"),
    "locked door": WallType("door", locked=True),
    "secret door": WallType("secret"),
    "window": WallType("window"),
    "casement window": WallType("window", gate=True),
    "railing": WallType("railing"),
    "bars": WallType("bars"),
    "portcullis": WallType("bars", gate=True),
    "curtain": WallType("curtain"),
}


def wall_name(wall: Wall | WallType) -> str:
    return GATES.get(wall.kind, wall.kind) if wall.gate else "secret door" if wall.kind == "secret" else wall.kind


def wall_place(scene: Scene, wall: Wall) -> str:
    x, y = square_at(((wall.a[0] + wall.b[0]) / 2, (wall.a[1] + wall.b[1]) / 2))
    return square_label((max(0, min(x, scene.columns - 1)), max(0, min(y, scene.rows - 1))))


def retyped(wall: Wall, kind: WallKind, locked: bool = False, gate: bool = False) -> Wall:
    """Only bars and windows can be gates, and only what opens can be locked."""
    gate = gate and kind in GATES
    locked = locked and (gate or kind in ("door", "secret"))
    return Wall(wall.id, wall.a, wall.b, kind, locked, gate, wall.outline and kind == "wall")


def set_walls(draft: Draft, walls: tuple[Wall, ...]) -> None:
    """Replace the scene's walls. A door that has gone no longer stands open."""
    opened = draft.scene.opened
    still = frozenset([wall.id for wall in walls if wall.id in opened and wall.opens]) if opened else opened
    check_count("walls on a map", len(walls), limits.WALLS)
    draft.change_scene(
        walls=draft.scene.walls if walls == draft.scene.walls else walls, opened=opened if still == opened else still
    )


class ToggleDoor(Command, frozen=True):
    id: int

    def run(self, draft: Draft) -> None:
        scene = draft.scene
        door = find(scene.walls, self.id)
        if door is None or not door.opens:
            raise Refusal("There is no door there.")
        subject = f"The {wall_name(door)} at {wall_place(scene, door)}"
        opening = door.id not in scene.opened
        if opening and door.locked:
            draft.against_rules(f"{subject} is locked.")
        if not opening:
            _check_doorway(draft, door)
        draft.change_scene(opened=scene.opened ^ {door.id})
        draft.say(f"{subject} {'opens' if opening else 'shuts'}.", secret=door.kind == "secret")

    @property
    def label(self) -> str:
        return "door"


def _check_doorway(draft: Draft, door: Wall) -> None:
    """No wall may run between two squares of a big creature."""
    line = shapely.LineString((door.a, door.b))
    for creature in draft.scene.creatures:
        if creature.span > 1 and not traits(draft.rules, creature).gone:
            (x, y), span = creature.at, creature.span
            if line.intersects(shapely.box(x + 0.5, y + 0.5, x + span - 0.5, y + span - 0.5)):
                draft.against_rules(f"{creature.name} stands in the doorway.")


class RetypeWall(Command, frozen=True):
    ids: tuple[int, ...]
    kind: WallKind
    locked: bool = False
    gate: bool = False

    def run(self, draft: Draft) -> None:
        ids, walls = set(self.ids), draft.scene.walls
        if not ids <= {wall.id for wall in walls}:
            raise Refusal("That wall is not on this map.")
        set_walls(draft, tuple(retyped(w, self.kind, self.locked, self.gate) if w.id in ids else w for w in walls))
