"""Laying walls among those already there, so that none is doubled and they part where they meet."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count, pairwise, product
from operator import attrgetter, itemgetter

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.squares import Point
from vtt.geometry.wall_index import as_lines, rows_near, wall_segments
from vtt.geometry.walls import Wall
from vtt.model.record import next_id

Segment = tuple[Point, Point]

NEAR = 1e-6
_FEW = 8


def segments_of(shape: shapely.Geometry) -> list[Segment]:
    """The straight pieces of every line in a shape."""
    lines = [part for part in shapely.get_parts(shape) if isinstance(part, shapely.LineString)]
    pairs = (pair for line in lines for pair in pairwise((x, y) for x, y in shapely.get_coordinates(line).tolist()))
    return [pair for pair in pairs if math.dist(*pair) > NEAR]


def along(segment: Segment, point: Point) -> float:
    """How far from the segment's start the point lies, measured along it."""
    (ax, ay), (bx, by) = segment
    return ((point[0] - ax) * (bx - ax) + (point[1] - ay) * (by - ay)) / math.dist(*segment)


def _aside(segment: Segment, point: Point) -> float:
    (ax, ay), (bx, by) = segment
    return ((point[1] - ay) * (bx - ax) - (point[0] - ax) * (by - ay)) / math.dist(*segment)


def _lies_on(segment: Segment, point: Point) -> bool:
    if point in segment:
        return True
    ((ax, ay), (bx, by)), (x, y) = segment, point
    if (x - ax) * (x - bx) + (y - ay) * (y - by) > math.dist(*segment) * NEAR * 2:
        return False  # it is beyond the circle through both ends
    return abs(_aside(segment, point)) <= NEAR and -NEAR <= along(segment, point) <= math.dist(*segment) + NEAR


def shared(first: Segment, second: Segment) -> Segment | None:
    """The stretch that two segments have in common. Where they only meet or cross, its ends are one point."""
    if first in (second, second[::-1]):
        return first
    ends = [end for end in first if _lies_on(second, end)] + [end for end in second if _lies_on(first, end)]
    if ends:
        ends.sort(key=lambda end: along(first, end))
        return ends[0], ends[-1]
    before, after = (_aside(second, end) for end in first)
    if before * after >= 0 or _aside(first, second[0]) * _aside(first, second[1]) >= 0:
        return None
    (ax, ay), (bx, by) = first
    part = before / (before - after)
    crossing = round(ax + (bx - ax) * part, 12), round(ay + (by - ay) * part, 12)
    return crossing, crossing


def _remainder(segment: Segment, cuts: list[Segment]) -> Iterator[Segment]:
    if not cuts:  # as for most of a large paste
        yield from [segment] if math.dist(*segment) > NEAR else ()
        return
    placed = []
    for near, far in cuts:
        first, last = along(segment, near), along(segment, far)
        placed.append((first, last, near, far) if first <= last else (last, first, far, near))
    (start, end), reached = segment, 0.0
    for first, last, near, far in sorted(placed, key=itemgetter(0)):
        if first > reached + NEAR:
            yield start, near
        if last > reached + NEAR:
            start, reached = far, last
    if along(segment, end) > reached + NEAR:
        yield start, end


def _piece(wall: Wall, id: int, segment: Segment) -> Wall:
    return Wall(id, *segment, wall.kind, wall.locked, wall.gate, wall.outline)


def moved(wall: Wall, a: Point, b: Point) -> Wall:
    return _piece(wall, wall.id, (a, b))


def _cut(walls: tuple[Wall, ...], cuts: dict[int, list[Segment]], ids: Iterator[int]) -> list[Wall]:
    """A wall's first piece keeps its id."""
    result: list[Wall] = []
    done = 0
    for row in compress(count(), map(cuts.__contains__, map(attrgetter("id"), walls))):
        wall = walls[row]
        pieces = enumerate(_remainder((wall.a, wall.b), cuts[wall.id]))
        result += (*walls[done:row], *(_piece(wall, next(ids) if n else wall.id, piece) for n, piece in pieces))
        done = row + 1
    return [*result, *walls[done:]]


def _astride(old: NDArray[np.float64], new: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which of the old segments touch or cross the endless line through any of the new."""
    (x, y), (dx, dy) = new[:, 0].T[..., None], (new[:, 1] - new[:, 0]).T[..., None]
    first, second = ((ys - y) * dx - (xs - x) * dy for xs, ys in (old[:, :2].T, old[:, 2:].T))
    margin = 2 * NEAR * np.hypot(dx, dy)
    return np.asarray(((np.minimum(first, second) <= margin) & (np.maximum(first, second) >= -margin)).any(axis=0))


def _only_join(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which pairs have an end in common, and part from there at a right angle or more. Most that meet do."""
    found = np.zeros(len(first), bool)
    for own, other in product((0, 1), repeat=2):
        along = ((first[:, 1 - own] - first[:, own]) * (second[:, 1 - other] - second[:, other])).sum(axis=1)
        found |= (first[:, own] == second[:, other]).all(axis=1) & (along <= 0)
    return found


def _meetings(walls: tuple[Wall, ...], segments: list[Segment]) -> list[list[tuple[Wall, Segment]]]:
    """For each segment, the walls that it does more than join, in their order, and what it shares with each."""
    found: list[list[tuple[Wall, Segment]]] = [[] for _ in segments]
    if not segments:
        return found
    new = np.array(segments, np.float64)
    (left, top), (right, bottom) = new.min(axis=(0, 1)) - NEAR, new.max(axis=(0, 1)) + NEAR
    # The walls are about to change, so only those close by are worth indexing.
    close = rows_near(walls, (left, top, right, bottom))
    if len(new) <= _FEW:  # the box round one long slanting wall may hold the whole map
        close = close[_astride(wall_segments(walls)[close], new)]
    old = as_lines(wall_segments(walls)[close])
    indices, rows = shapely.STRtree(old).query(as_lines(np.hstack((new.min(axis=1) - NEAR, new.max(axis=1) + NEAR))))
    wanted = ~_only_join(new[indices], wall_segments(walls)[close[rows]].reshape(-1, 2, 2))
    indices, rows = indices[wanted], rows[wanted]
    meet = shapely.dwithin(as_lines(new[indices]), old[rows], NEAR)
    indices, rows = indices[meet], rows[meet]
    order = np.lexsort((rows, indices))
    for index, row in zip(indices[order].tolist(), close[rows[order]].tolist(), strict=True):
        wall = walls[row]
        if math.dist(wall.a, wall.b) > NEAR and (common := shared(segments[index], (wall.a, wall.b))):
            found[index].append((wall, common))
    return found


def lay(walls: tuple[Wall, ...], new: Iterable[Wall], *, replace: bool = False) -> tuple[Wall, ...]:
    """The walls with `new` among them, last and under fresh ids.

    A door or a window takes the place of what it lies along. A plain wall yields to it, unless told to `replace`.
    """
    ids = count(next_id(walls))
    cuts: dict[int, list[Segment]] = defaultdict(list)
    added, new = [], list(new)
    for wall, meetings in zip(new, _meetings(walls, [(wall.a, wall.b) for wall in new]), strict=True):
        segment, own_cuts = (wall.a, wall.b), []
        for old, (near, far) in meetings:
            overlaps = math.dist(near, far) > NEAR
            if overlaps and (replace or wall.kind != "wall"):
                cuts[old.id].append((near, far))
                continue
            if wall.kind == "wall" and (overlaps or near not in segment):
                own_cuts.append((near, far))
            if old.kind == "wall" and (inside := [(end, end) for end in (near, far) if end not in (old.a, old.b)]):
                cuts[old.id] += inside
        added += [_piece(wall, next(ids), piece) for piece in _remainder(segment, own_cuts)]
    return (*_cut(walls, cuts, ids), *added)


def breach(walls: tuple[Wall, ...], segments: Iterable[Segment], *, only_plain: bool = False) -> tuple[Wall, ...]:
    """The walls without whatever lies along these segments."""
    cuts: dict[int, list[Segment]] = defaultdict(list)
    for meetings in _meetings(walls, list(segments)):
        for wall, common in meetings:
            if math.dist(*common) > NEAR and (wall.kind == "wall" or not only_plain):
                cuts[wall.id].append(common)
    return tuple(_cut(walls, cuts, count(next_id(walls)))) if cuts else walls


def undoubled(walls: tuple[Wall, ...], moved_ids: set[int]) -> tuple[Wall, ...]:
    """Where a moved wall lies along another, one gives way: plain wall to a door or a window, else the unmoved one."""

    def rank(wall: Wall) -> tuple[bool, bool, bool, int]:
        return wall.kind != "wall", not wall.outline, wall.id in moved_ids, -wall.id

    cuts: dict[int, list[Segment]] = defaultdict(list)
    shifted = [wall for wall in walls if wall.id in moved_ids]
    for wall, meetings in zip(shifted, _meetings(walls, [(wall.a, wall.b) for wall in shifted]), strict=True):
        for other, common in meetings:
            if other is not wall and math.dist(*common) > NEAR:
                cuts[min(wall, other, key=rank).id].append(common)
    return tuple(_cut(walls, cuts, count(next_id(walls)))) if cuts else walls
