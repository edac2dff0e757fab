"""A map's walls as an array and as a tree, both in the order of the walls."""

from collections import deque
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.tuple_changes import places_in
from vtt.geometry.walls import STOPS, Wall
from vtt.memo import memo, recent

_MANY = 1000  # walls; with so many, what an edit leaves alone is worth copying from the last version


class _Index(NamedTuple):
    walls: tuple[Wall, ...]
    segments: NDArray[np.float64]
    lines: NDArray[np.object_]
    kinds: NDArray[np.uint8]  # what each stops, and whether it opens


_EMPTY = _Index((), np.zeros((0, 4)), np.empty(0, object), np.zeros((0, 2), np.uint8))
_latest: deque[_Index] = recent(1)


@memo(4)
def wall_segments(walls: tuple[Wall, ...]) -> NDArray[np.float64]:
    """Rows of x1, y1, x2, y2."""
    return _index(walls).segments if len(walls) >= _MANY else as_segments(walls)


@memo(4)
def wall_tree(walls: tuple[Wall, ...]) -> shapely.STRtree:
    return shapely.STRtree(_index(walls).lines if len(walls) >= _MANY else as_lines(wall_segments(walls)))


@memo(4)
def wall_stops(walls: tuple[Wall, ...]) -> NDArray[np.uint8]:
    """What each stops while it is shut."""
    return (_index(walls).kinds if len(walls) >= _MANY else _kinds(walls))[:, 0]


def rows_near(walls: tuple[Wall, ...], box: tuple[float, float, float, float]) -> NDArray[np.intp]:
    """Those whose bounds meet the box (left, top, right, bottom). It needs no tree, which an edit would outdate."""
    return np.flatnonzero(meeting_box(wall_segments(walls), box))


def meeting_box(segments: NDArray[np.float64], box: tuple[float, float, float, float]) -> NDArray[np.bool_]:
    (left, top, right, bottom), (x1, y1, x2, y2) = box, segments.T
    across = (np.maximum(x1, x2) >= left) & (np.minimum(x1, x2) <= right)
    return np.asarray(across & (np.maximum(y1, y2) >= top) & (np.minimum(y1, y2) <= bottom))


def opening(walls: tuple[Wall, ...]) -> NDArray[np.bool_]:
    """Which of them open."""
    return np.asarray((_index(walls).kinds if len(walls) >= _MANY else _kinds(walls))[:, 1] != 0)


@memo(4)
def _index(walls: tuple[Wall, ...]) -> _Index:
    (earlier,) = tuple(_latest) or (_EMPTY,)
    places = places_in(earlier.walls, walls)
    kept, new = np.flatnonzero(places >= 0), np.flatnonzero(places < 0)
    segments, lines = np.empty((len(walls), 4)), np.empty(len(walls), object)
    segments[kept], lines[kept] = earlier.segments[places[kept]], earlier.lines[places[kept]]
    segments[new] = as_segments(added := tuple(map(walls.__getitem__, new.tolist())))
    lines[new] = as_lines(segments[new])
    kinds = np.empty((len(walls), 2), np.uint8)
    kinds[kept], kinds[new] = earlier.kinds[places[kept]], _kinds(added)
    found = _Index(walls, segments, lines, kinds)
    if not len(kept) or len(walls) >= len(earlier.walls) * 0.9:  # unless it is a part, such as the party's
        _latest.append(found)
    return found


def _kinds(walls: tuple[Wall, ...]) -> NDArray[np.uint8]:
    flags = chain.from_iterable((STOPS[wall.kind], wall.opens) for wall in walls)
    return np.fromiter(flags, np.uint8, 2 * len(walls)).reshape(-1, 2)


def as_segments(walls: tuple[Wall, ...]) -> NDArray[np.float64]:
    # One number at a time, as a list of rows would set off the garbage collector.
    numbers = chain.from_iterable((*wall.a, *wall.b) for wall in walls)
    return np.fromiter(numbers, np.float64, 4 * len(walls)).reshape(-1, 4)


def as_lines(segments: NDArray[np.float64]) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))


def as_chains(segments: NDArray[np.float64]) -> NDArray[np.object_]:
    """One line for each run of segments that go on from one another, which are much quicker to cut where they cross."""
    if not len(segments):
        return as_lines(segments)
    starts = np.append(True, (segments[1:, :2] != segments[:-1, 2:]).any(axis=1))
    wanted = np.column_stack((starts, np.ones(len(starts), bool))).ravel()
    runs = (starts.cumsum() - 1).repeat(2)
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2)[wanted], indices=runs[wanted]))
