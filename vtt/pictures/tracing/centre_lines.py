"""From how likely each spot is to be wall, to lines along the middle of the walls. All lengths are in squares."""

import math
from collections import Counter
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import coo_array, csgraph
from shapely import LineString

from vtt.geometry.squares import Point
from vtt.pictures.tracing.network import PIXELS_OUT, Planes

_FAINT, _SURE = 0.3, 0.7  # a faint stretch counts only if it runs into a sure one
_SPUR, _SCRAP = 0.5, 2.0
_CRACK, _WIDEST_BRIDGE = 0.55, 1.5
_HINT = 0.15  # how likely the wall must be across a gap that is wider than a crack
_AROUND = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def centre_lines(wall: Planes) -> list[LineString]:
    """They meet only at their ends."""
    patches, _ = ndimage.label(wall > _FAINT, np.ones((3, 3)))
    lines = _linked(_thinned(np.isin(patches, np.unique(patches[wall > _SURE]))), wall)
    for _ in range(2):
        ends = _ends(lines)
        lines = _merged([line for line in lines if line.length > _SPUR or min(ends[tip] for tip in _tips(line)) > 1])
    return _without_scraps(_merged(lines + _bridges(lines, wall))) if lines else []


def along(plane: Planes, a: Point, b: Point) -> Planes:
    """The values at even steps from one point to another, two to a pixel."""
    points = np.linspace(a, b, max(2, round(2 * PIXELS_OUT * math.dist(a, b)) + 1)) * PIXELS_OUT - 0.5
    return np.asarray(ndimage.map_coordinates(plane, points.T[::-1], order=1, mode="nearest"), np.float32)


@cache
def _peelable(second: bool) -> NDArray[np.bool_]:
    """Guo and Hall's thinning, as a table of the 256 ways in which a pixel can have neighbours."""
    n, ne, e, se, s, sw, w, nw = (np.arange(256) >> bit & 1 for bit in range(8))
    crossings = (1 - n & (ne | e)) + (1 - e & (se | s)) + (1 - s & (sw | w)) + (1 - w & (nw | n))
    pairs = np.minimum((nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw))
    inner = (n | ne | 1 - se) & e if second else (s | sw | 1 - nw) & w
    return np.asarray((crossings == 1) & (pairs >= 2) & (pairs <= 3) & (inner == 0))


def _thinned(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """With a margin of one pixel."""
    mask, peeled = np.pad(mask, 1), True
    while peeled:
        peeled = False
        for second in (False, True):
            y, x = np.nonzero(mask)
            gone = _peelable(second)[sum(mask[y + dy, x + dx] * 2**bit for bit, (dy, dx) in enumerate(_AROUND))]
            mask[y[gone], x[gone]] = False
            peeled |= bool(gone.any())
    return mask


def _linked(skeleton: NDArray[np.bool_], wall: Planes) -> list[LineString]:
    y, x = np.nonzero(skeleton)
    number = np.zeros(skeleton.shape, np.intp)
    number[y, x] = np.arange(len(y))
    # Each pixel leans to the crest of the ridge, which on a grid line falls between two.
    weights = np.pad(wall, 1)[y[:, None] + np.array(_AROUND)[:, 0], x[:, None] + np.array(_AROUND)[:, 1]] ** 3
    lean = np.clip(2 * weights @ np.array(_AROUND) / (weights.sum(1, keepdims=True) + 1), -0.49, 0.49)
    points = (np.column_stack((x, y)) + lean[:, ::-1] - 0.5) / PIXELS_OUT
    links = []
    for dy, dx in _AROUND[1:5]:
        linked = skeleton[y + dy, x + dx]
        if dx and dy:
            linked &= ~skeleton[y + dy, x] & ~skeleton[y, x + dx]
        links.append(np.stack((points[linked], points[number[y + dy, x + dx][linked]]), axis=1))
    return _merged(np.asarray(shapely.linestrings(np.concatenate(links))).tolist())


def _merged(lines: list[LineString]) -> list[LineString]:
    return list(shapely.get_parts(shapely.line_merge(shapely.union_all(lines)))) if lines else []


def _tips(line: LineString) -> tuple[Point, Point]:
    (ax, ay), (bx, by) = shapely.get_coordinates(line)[[0, -1]].tolist()
    return (ax, ay), (bx, by)


def _ends(lines: list[LineString]) -> Counter[Point]:
    return Counter(tip for line in lines for tip in _tips(line))


def _bridges(lines: list[LineString], wall: Planes) -> list[LineString]:
    """From each loose end to what lies ahead of it: another line, or the edge of the picture."""
    size = np.array(wall.shape[::-1]) / PIXELS_OUT
    ends, points = _ends(lines), np.unique(shapely.get_coordinates(lines), axis=0)
    loose = np.array([ends[x, y] == 1 for x, y in points.tolist()])
    bridges, reached = [], set()
    for line in lines:
        for tip, back in zip(_tips(line), (0.6, -0.6), strict=True):
            if ends[tip] > 1 or tip in reached:
                continue
            heading = tip - shapely.get_coordinates(line.interpolate(back))[0]
            edges = np.array([(0, tip[1]), (size[0], tip[1]), (tip[0], 0), (tip[0], size[1])])
            near = np.abs(points - tip).max(axis=1) <= _WIDEST_BRIDGE
            targets, is_end = np.vstack((points[near], edges)), np.append(loose[near], [False] * 4)
            far = np.maximum(np.hypot(*(targets - tip).T), 1e-9)
            ahead = (targets - tip) @ heading / far / np.hypot(*heading)
            cost = far * (3 - 2 * ahead) * np.where(is_end, 0.6, 1)
            cost[(ahead < np.where(is_end, 0.1, 0.7)) | (far > _WIDEST_BRIDGE)] = np.inf
            best = int(cost.argmin())
            x, y = targets[best].tolist()
            if cost[best] < np.inf and (far[best] <= _CRACK or np.quantile(along(wall, tip, (x, y)), 0.3) > _HINT):
                bridges.append(LineString((tip, (x, y))))
                reached.add((x, y))
    return bridges


def _without_scraps(lines: list[LineString]) -> list[LineString]:
    first, second = shapely.STRtree(lines).query(lines, predicate="intersects")
    _, group = csgraph.connected_components(coo_array((np.ones(len(first)), (first, second))))
    lengths = np.bincount(group, [line.length for line in lines])
    return [line for line, length in zip(lines, lengths[group], strict=True) if length >= _SCRAP]
