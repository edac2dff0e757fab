"""Rock as it looks from outside. A wall hides whether there is rock behind it, and passes for rock across a tunnel."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from vtt.geometry.arrays import Flags
from vtt.geometry.sight_mask import EMPTY, Mask, of_edges, of_squares
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.tactics.ground import ground
from vtt.tactics.sight.mouths import Mouths

_WIDEST_MOUTH = 4
_OTHER, _PLAIN = 1, 2  # what lies along a square's edge


class Rock(Struct, frozen=True, eq=False):
    body: Mask
    bare: Mask  # the same, without the skin that a wall covers
    mouths: Mouths


_NO_ROCK = Rock(EMPTY, EMPTY, Mouths([], np.zeros((0, 0), bool)))


def rock(scene: Scene) -> Rock:
    return _rock(scene.walls, ground(scene).solid)


@memo(4)
def _rock(walls: tuple[Wall, ...], solid: Flags) -> Rock:
    if not solid.any():
        return _NO_ROCK
    tops, lefts = np.zeros((2, solid.shape[0] + 1, solid.shape[1] + 1), np.uint8)
    for wall in walls:
        (x1, y1), (x2, y2) = wall.a, wall.b
        if y1 == y2:
            _mark(tops, wall, y1, x1, x2)
        elif x1 == x2:
            _mark(lefts.T, wall, x1, y1, y2)
    drawn = tops > 0, lefts > 0
    mouths = [(start, y, end, y) for y, start, end in _take_mouths(solid, tops, drawn[1])]
    mouths += [(x, start, x, end) for x, start, end in _take_mouths(solid.T, lefts.T, drawn[0].T)]
    body = of_squares(solid)
    return Rock(body, body - of_edges(tops > 0, lefts > 0).grown(1), Mouths(mouths, solid))


def _mark(edges: NDArray[np.uint8], wall: Wall, line: float, a: float, b: float) -> None:
    """The edges whose middle the wall covers."""
    if line % 1 == 0 and 0 <= line < len(edges) and wall.kind not in ("window", "bars", "railing"):
        along = edges[int(line), max(0, math.ceil(min(a, b) - 0.5)) : max(0, math.floor(max(a, b) + 0.5))]
        along |= _PLAIN if wall.kind in ("wall", "secret") else _OTHER


def _take_mouths(solid: Flags, edges: NDArray[np.uint8], crosswise: Flags) -> Iterator[tuple[int, int, int]]:
    """The line and the ends of each short wall between two jambs of bare rock, which is taken out of `edges`."""
    rows, columns = solid.shape
    change = np.diff((edges > 0).astype(np.int8), axis=1, prepend=0, append=0)
    (lines, starts), (_, ends) = np.nonzero(change == 1), np.nonzero(change == -1)
    for line, start, end in zip(lines.tolist(), starts.tolist(), ends.tolist(), strict=True):
        short = start > 0 and end < columns and end - start <= _WIDEST_MOUTH
        if not short or not (edges[line, start:end] & _PLAIN).all():
            continue
        sides = [y for y in (line - 1, line) if 0 <= y < rows]
        if all(crosswise[y, start] and crosswise[y, end] for y in sides if not solid[y, start]):
            continue  # the end of a walled passage, where masonry is what is expected
        if any(solid[y, start - 1] and solid[y, end] for y in sides):
            edges[line, start:end] = 0
            yield line, start, end
