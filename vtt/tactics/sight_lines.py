"""Lines and polygons of sight against a scene's barriers."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt import limits
from vtt.geometry.sight import Box, Sweep, sweep
from vtt.geometry.squares import Point, square_at
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.tactics.barriers import Barriers
from vtt.tactics.ground import Ground

_ON_WALL = 1e-6
_STEP_ASIDE = 1e-3
# No wall with round coordinates runs along one of these.
_ASIDE = [
    (math.cos(angle), math.sin(angle)) for angle in (0.6 + turn * math.pi / 4 for turn in (0, 4, 2, 6, 1, 5, 3, 7))
]
_SWEEPS_KEPT = 3  # for each eye: enough for a door to open, and for that to be undone


def off_the_wall(barriers: Barriers, point: Point, what: int = SIGHT, ground: Ground | None = None) -> Point:
    """The point itself, or one just beside it if it lies on a barrier. Given `ground`, the side with floor wins."""
    if not _on_wall(barriers, point, what):
        return point
    beside = [(point[0] + dx * _STEP_ASIDE, point[1] + dy * _STEP_ASIDE) for dx, dy in _ASIDE]
    if ground is not None:
        beside.sort(key=lambda side: not _on_floor(ground, side))
    return next((side for side in beside if not _on_wall(barriers, side, what)), beside[0])


def _on_wall(barriers: Barriers, point: Point, what: int) -> bool:
    rows = barriers.layout.tree.query(shapely.Point(point), predicate="dwithin", distance=_ON_WALL)
    return bool(len(rows) and (barriers.stops[rows] & what).any())


def _on_floor(ground: Ground, point: Point) -> bool:
    (x, y), (rows, columns) = square_at(point), ground.solid.shape
    return 0 <= x < columns and 0 <= y < rows and not ground.solid[y, x]


def sight_polygon(
    barriers: Barriers, point: Point, what: int = SIGHT, radius: float | None = None
) -> NDArray[np.float64]:
    """The corners of all that has an open line from the point, as far as `radius` squares along each axis."""
    return look(barriers, off_the_wall(barriers, point, what), what, radius).polygon


def look(barriers: Barriers, eye: Point, what: int = SIGHT, radius: float | None = None) -> Sweep:
    """Sweep round an eye that is not on a wall."""
    return sweep(barriers.layout.segments, lambda box: barriers.near(box, what), eye, radius or 2.0 * limits.MAP_SIDE)


def lasting_look(barriers: Barriers, eye: Point, radius: float | None) -> Sweep:
    """The same object until a barrier near what it sees has changed. Its `rows` may be those of an older layout."""
    earlier = _earlier_looks(eye, radius)
    for box, surroundings, result in earlier:
        if _surroundings(barriers, box) == surroundings:
            return result
    result = look(barriers, eye, SIGHT, radius)
    left, top, right, bottom = result.box
    box = left - _ON_WALL, top - _ON_WALL, right + _ON_WALL, bottom + _ON_WALL
    earlier[:] = [(box, _surroundings(barriers, box), result), *earlier[: _SWEEPS_KEPT - 1]]
    return result


@memo(1024)
def _earlier_looks(eye: Point, radius: float | None) -> list[tuple[Box, int, Sweep]]:
    return []


def _surroundings(barriers: Barriers, box: Box) -> int:
    return hash(barriers.layout.segments[np.sort(barriers.near(box, SIGHT))].tobytes())
