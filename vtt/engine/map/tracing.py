"""The draft of walls that were found in a map's picture, which the GM corrects and then accepts."""

import math
from itertools import pairwise

import shapely
from msgspec.structs import replace

from vtt import limits
from vtt.engine.checks import check_count
from vtt.engine.command import Command
from vtt.engine.map.picking import Box, walls_meeting
from vtt.engine.map.wall_merging import NEAR, Segment, breach, lay, moved, segments_of
from vtt.engine.map.walls import set_walls
from vtt.errors import Refusal
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.draft import Draft
from vtt.model.features import Backdrop
from vtt.model.scene import Scene

_SAME_WALL = 0.35  # squares: a traced wall this near to one on the map is that one
_STRETCH = 2.5  # squares that a stretch runs on, each way, round a curve
_CORNER = math.radians(55)


def as_drafted(scene: Scene) -> Scene:
    """With the draft in place of its walls."""
    return scene.but(walls=scene.tracing, opened=frozenset(), tracing=())


def as_accepted(scene: Scene) -> Scene:
    return scene.but(walls=_together(scene.walls, scene.tracing), tracing=())


@memo(2)
def _together(walls: tuple[Wall, ...], tracing: tuple[Wall, ...]) -> tuple[Wall, ...]:
    return lay(walls, tracing)


def stretch(walls: tuple[Wall, ...], wall: Wall) -> list[Wall]:
    """What one click takes: a door, a straight wall, a few squares of a curved one, or a whole pillar."""
    taken = [wall]
    for end, last in ((wall.a, wall), (wall.b, wall)):
        length = math.dist(wall.a, wall.b) / 2
        while wall.kind == "wall":
            others = [other for other in walls_meeting(walls, shapely.Point(end)) if other is not last]
            if len(others) != 1 or (onward := others[0]) in taken or onward.kind != "wall":
                break
            length += math.dist(onward.a, onward.b)
            if not (wall.outline and onward.outline) and (length > _STRETCH or _turn(last, end, onward) > _CORNER):
                break
            taken.append(onward)
            end, last = _other_end(onward, end), onward
    return taken


def _other_end(wall: Wall, end: Point) -> Point:
    return max(wall.a, wall.b, key=lambda each: math.dist(each, end))


def _turn(first: Wall, corner: Point, second: Wall) -> float:
    back, on = (math.atan2(y - corner[1], x - corner[0]) for x, y in (_other_end(w, corner) for w in (first, second)))
    return abs(math.remainder(on - back + math.pi, math.tau))


def inside(walls: tuple[Wall, ...], box: Box) -> list[Segment]:
    shape = shapely.box(*box)
    lines = (shapely.LineString((wall.a, wall.b)) for wall in walls_meeting(walls, shape))
    return [piece for line in lines for piece in segments_of(line.intersection(shape))]


class DraftWalls(Command, frozen=True):
    """In place of any earlier draft. What the map has already is left out."""

    scene: int
    backdrop: Backdrop  # as it lay when they were traced
    size: tuple[int, int]
    found: tuple[Wall, ...]

    def run(self, draft: Draft) -> None:
        scene = draft.game.scene_by_id(self.scene)
        if (scene.backdrop, (scene.columns, scene.rows)) != (self.backdrop, self.size):
            raise Refusal("The map's picture, grid or size changed while its walls were traced. Trace them again.")
        new = not_yet_there(self.found, scene.walls)
        if not new:
            raise Refusal(f"No {'more ' if self.found else ''}walls were found in the picture.")
        check_count("walls on a map", len(scene.walls) + len(new), limits.WALLS)
        draft.game = draft.game.with_scene(scene.but(tracing=new))

    @property
    def label(self) -> str:
        return "trace walls"


def not_yet_there(found: tuple[Wall, ...], walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    """As a draft, with ids."""
    pieces = (piece for wall in found for piece in _rest_of(wall, walls)) if walls else found
    return tuple(replace(piece, id=id) for id, piece in enumerate(pieces, 1))


def _rest_of(wall: Wall, walls: tuple[Wall, ...]) -> list[Wall]:
    """Each part is joined to the wall that stands for what was cut from it."""
    line = shapely.LineString((wall.a, wall.b))
    near = shapely.MultiLineString([(old.a, old.b) for old in walls_meeting(walls, line, _SAME_WALL)])
    if near.is_empty:
        return [wall]
    pieces = []
    for ends in segments_of(line.difference(near.buffer(_SAME_WALL))):
        links = [shapely.shortest_line(near, shapely.Point(end)) for end in ends]
        before, after = (segments_of(link)[0][:1] if link.length < _SAME_WALL + NEAR else () for link in links)
        if math.dist(*ends) > _SAME_WALL or not (before and after):
            run = shapely.LineString((*before, *ends, *after)).simplify(NEAR)
            pieces += [moved(wall, a, b) for a, b in pairwise((x, y) for x, y in run.coords)]
    return pieces


class StrikeOut(Command, frozen=True):
    segments: tuple[Segment, ...]

    def run(self, draft: Draft) -> None:
        set_walls(draft, breach(draft.scene.walls, self.segments))


class InTheDraft(Command, frozen=True):
    """A command on walls, done to the draft in their place."""

    command: Command

    def run(self, draft: Draft) -> None:
        aside = Draft(draft.game.with_scene(as_drafted(draft.scene)))
        self.command.run(aside)
        draft.change_scene(tracing=aside.scene.walls)

    @property
    def label(self) -> str:
        return f"{self.command.label} in the draft"


class AcceptTracedWalls(Command, frozen=True):
    def run(self, draft: Draft) -> None:
        scene = draft.scene
        if not scene.tracing:
            raise Refusal("This map has no draft of walls.")
        set_walls(draft, as_accepted(scene).walls)
        draft.change_scene(tracing=())
        draft.say(f"Added {counted(scene.tracing)} from the picture.", secret=True)


class AddTracedWalls(Command, frozen=True):
    """With no review, and wherever the GM has gone meanwhile."""

    traced: DraftWalls

    def run(self, draft: Draft) -> None:
        home = draft.game.current
        self.traced.run(draft)
        draft.go_to(self.traced.scene)
        AcceptTracedWalls().run(draft)
        draft.go_to(home)


class DiscardTracedWalls(Command, frozen=True):
    def run(self, draft: Draft) -> None:
        draft.change_scene(tracing=())


def counted(walls: tuple[Wall, ...]) -> str:
    doors = sum(wall.opens for wall in walls)
    counts = (len(walls) - doors, "wall"), (doors, "door")
    return " and ".join(f"{count} {name}{'' if count == 1 else 's'}" for count, name in counts)
