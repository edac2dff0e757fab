"""Commands on the squares of a map."""

from collections.abc import Iterable, Mapping

import numpy as np

from vtt import limits
from vtt.engine.checks import check_range
from vtt.engine.command import Command
from vtt.engine.creatures.roster import make_way
from vtt.errors import Refusal
from vtt.geometry.arrays import as_squares
from vtt.geometry.regions import regions
from vtt.geometry.squares import Square
from vtt.geometry.steps import crossings, steps_within
from vtt.geometry.terrain import FLOOR, SOLID, TERRAIN_NAMES, codes
from vtt.geometry.wall_index import wall_segments
from vtt.model.draft import Draft
from vtt.model.scene import Scene, Style
from vtt.tactics.ground import ground


def squares_between(first: Square, second: Square) -> frozenset[Square]:
    """The box with these two squares at opposite corners."""
    (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
    return frozenset((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))


def stretch_of_ground(scene: Scene, start: Square) -> frozenset[Square]:
    """The squares of one kind and height that join up with `start` without crossing a wall or a door."""
    if not scene.holds(start):
        return frozenset()
    x, y = start
    kinds, heights = codes(scene.terrain), ground(scene).height
    masks = steps_within((kinds == kinds[y, x]) & (heights == heights[y, x]))
    _, where, bits = crossings(wall_segments(scene.walls), scene.columns, scene.rows, diagonal=False)
    np.bitwise_and.at(masks.reshape(-1), where, ~bits)
    joined = regions(masks, 2)  # across and down, and not by a corner
    return frozenset(as_squares(np.argwhere(joined == joined[y, x])[:, ::-1]))


def surrounding_ground(scene: Scene) -> str:
    """Solid for a map carved out of rock, otherwise floor: what new or vacated squares are made of."""
    border = scene.terrain[0] + scene.terrain[-1] + "".join(row[0] + row[-1] for row in scene.terrain)
    return SOLID if border.count(SOLID) * 2 > len(border) else FLOOR


def paint(draft: Draft, kinds: Mapping[Square, str]) -> None:
    """Squares off the map are passed over. Whoever is now inside rock steps out of it."""
    if not set(kinds.values()) <= set(TERRAIN_NAMES):
        raise Refusal(f"The kinds of ground are {', '.join(TERRAIN_NAMES.values())}.")
    scene = draft.scene
    columns, rows, old = scene.columns, scene.rows, scene.terrain
    changed: dict[int, list[str]] = {}
    for (x, y), kind in kinds.items():
        if 0 <= x < columns and 0 <= y < rows and old[y][x] != kind:
            if y not in changed:
                changed[y] = list(old[y])
            changed[y][x] = kind
    if changed:
        draft.change_scene(terrain=tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(old)))
        make_way(draft, scene)


def carve(draft: Draft, squares: Iterable[Square]) -> None:
    """Rock becomes floor. Other ground stays as it is."""
    scene = draft.scene
    paint(draft, {(x, y): FLOOR for x, y in squares if scene.holds((x, y)) and scene.terrain[y][x] == SOLID})


def set_heights(draft: Draft, feet: Mapping[Square, int]) -> None:
    for value in set(feet.values()):
        check_range("A height", value, -limits.FEET)
    scene = draft.scene
    # The squares left alone keep their very tuples, which the journal and the check of a step then pass over.
    others = [height for height in scene.heights if height[:2] not in feet]
    heights = tuple(sorted(others + [(*at, value) for at, value in feet.items() if value and scene.holds(at)]))
    if heights != scene.heights:
        draft.change_scene(heights=heights)


class PaintGround(Command, frozen=True):
    squares: frozenset[Square]
    kind: str  # a character of `geometry.terrain`

    def run(self, draft: Draft) -> None:
        paint(draft, dict.fromkeys(self.squares, self.kind))


class SetHeight(Command, frozen=True):
    squares: frozenset[Square]
    feet: int

    def run(self, draft: Draft) -> None:
        set_heights(draft, dict.fromkeys(self.squares, self.feet))


class SetStyle(Command, frozen=True):
    style: Style

    def run(self, draft: Draft) -> None:
        draft.change_scene(style=self.style)
