"""Lines and polygons of sight against a scene's barriers."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from weakref import ref

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt import limits
from vtt.geometry.sight import Box, FieldOfView, sweep
from vtt.geometry.squares import Point
from vtt.geometry.tuple_changes import places_in
from vtt.geometry.wall_index import as_lines, meeting_box
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.tactics.barriers import Barriers, FixedBarriers
from vtt.tactics.ground import Ground

FURTHEST = 200.0  # squares along each axis that the party's view reaches, which bounds its cost on the biggest maps

_ON_WALL = 1e-6
_STEP_ASIDE = 1e-3
# No wall with round coordinates runs along one of these.
_ASIDE = [
    (math.cos(angle), math.sin(angle)) for angle in (0.6 + turn * math.pi / 4 for turn in (0, 4, 2, 6, 1, 5, 3, 7))
]
_MOST_TESTED = 200  # changed segments near a view; with more it is quicker to sweep again
_SWEEPS_KEPT = 3  # for each eye: enough for a door to open, and for that to be undone


def off_the_wall(barriers: Barriers, point: Point, what: int = SIGHT, ground: Ground | None = None) -> Point:
    """The point itself, or one just beside it if it lies on a barrier. Given `ground`, the side with floor wins."""
    if not _on_wall(barriers, (point[0], point[1]), what):
        return point
    beside = [(point[0] + dx * _STEP_ASIDE, point[1] + dy * _STEP_ASIDE) for dx, dy in _ASIDE]
    if ground is not None:
        beside.sort(key=lambda side: not ground.has_floor(side))
    return next((side for side in beside if not _on_wall(barriers, side, what)), beside[0])


def standpoint(barriers: Barriers, ground: Ground, point: Point) -> Point:
    """Where an eye or a light at this point counts as being: on one side of any wall that runs through it."""
    return off_the_wall(barriers, point, SIGHT, ground)


def _on_wall(barriers: Barriers, point: Point, what: int) -> bool:
    rows = _rows_through(barriers.layout)(point)
    return bool(rows) and any(barriers.stops[row] & what for row in rows)


@memo(3)
def _rows_through(layout: FixedBarriers) -> Callable[[Point], list[int]]:
    @lru_cache(limits.LIGHTS + 2048)
    def rows(point: Point) -> list[int]:
        x, y = point
        near = layout.tree.query(shapely.box(x - _ON_WALL, y - _ON_WALL, x + _ON_WALL, y + _ON_WALL)).tolist()
        return [row for row in near if layout.tree.geometries[row].dwithin(shapely.Point(point), _ON_WALL)]

    return rows


def look(barriers: Barriers, eye: Point, what: int = SIGHT, radius: float | None = None) -> FieldOfView:
    """Sweep round an eye that is not on a wall."""
    return sweep(barriers.layout.segments, lambda box: barriers.near(box, what), eye, radius or 2.0 * limits.MAP_SIDE)


class _Earlier(NamedTuple):
    result: FieldOfView
    layout: "ref[FixedBarriers]"  # where it was last found good, and with which doors open
    stops: NDArray[np.uint8]


def lasting_look(barriers: Barriers, eye: Point, radius: float) -> FieldOfView:
    """The same object until a barrier that touches what it sees has changed. Its `rows` may be an older layout's."""
    kept = _earlier_looks(eye) if radius == FURTHEST else _earlier_glows(eye, radius)
    earlier = tuple(kept)
    result = next((each.result for each in earlier if _still_holds(barriers, each)), None)
    result = result or look(barriers, eye, SIGHT, radius)
    others = (each for each in earlier if each.result is not result)
    latest = [_Earlier(result, ref(barriers.layout), barriers.stops), *others]
    kept[:] = latest[:_SWEEPS_KEPT]  # in one step, as other threads read it
    return result


@memo(64)
def _earlier_looks(eye: Point) -> list[_Earlier]:
    return []


@memo(limits.LIGHTS + 64)
def _earlier_glows(at: Point, radius: float) -> list[_Earlier]:
    return []


def _still_holds(barriers: Barriers, earlier: _Earlier) -> bool:
    layout = earlier.layout()
    if layout is None:
        return False
    changed, around = _changed(barriers, layout, earlier.stops)
    x1, y1, x2, y2 = earlier.result.box
    left, top, right, bottom = x1 - _ON_WALL, y1 - _ON_WALL, x2 + _ON_WALL, y2 + _ON_WALL
    if around is None or around[0] > right or around[1] > bottom or around[2] < left or around[3] < top:
        return True
    near = changed[meeting_box(changed, (left, top, right, bottom))]
    if not 0 < len(near) <= _MOST_TESTED:
        return not len(near)
    seen = shapely.polygons(earlier.result.pieces.reshape(-1, 2))
    shapely.prepare(seen)
    return not shapely.dwithin(seen, as_lines(near), _ON_WALL).any()


@memo(16)  # after a run of edits, each lamp's last sweep may be of another layout
def _changed(
    barriers: Barriers, layout: FixedBarriers, stops: NDArray[np.uint8]
) -> tuple[NDArray[np.float64], Box | None]:
    """The segments that stop sight now and did not, or did and do not, and the box round them."""
    if layout is barriers.layout:
        segments = layout.segments[(stops ^ barriers.stops) & SIGHT != 0]
    else:
        places, alike = places_in(layout.walls, barriers.layout.walls), np.zeros(len(barriers.stops), bool)
        kept = np.flatnonzero(places >= 0)
        alike[kept] = (stops[places[kept]] ^ barriers.stops[kept]) & SIGHT == 0
        was_alike = np.zeros(len(stops), bool)
        was_alike[places[alike[: len(places)]]] = True
        unlike = _opaque(layout, stops, ~was_alike) ^ _opaque(barriers.layout, barriers.stops, ~alike)
        segments = np.frombuffer(b"".join(unlike)).reshape(-1, 4)
    xs, ys = segments[:, ::2], segments[:, 1::2]
    box = (float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max())) if len(segments) else None
    return segments, box


def _opaque(layout: FixedBarriers, stops: NDArray[np.uint8], among: NDArray[np.bool_]) -> set[bytes]:
    return set(layout.segments.compress(among & (stops & SIGHT != 0), axis=0).view("V32").ravel().tolist())
