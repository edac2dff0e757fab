"""From wavering lines to the few straight walls that a person would draw. All lengths are in squares."""

from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import coo_array, csgraph

from vtt.geometry.arrays import Floats

_WAVER = 0.14
_NICK = 0.36  # a piece this short is part of a junction
_BLUNT = 0.75  # and this short, between an upright and a level one, a corner that thinning has rounded
_TO_GRID = 0.2

Pairs = NDArray[np.intp]  # the two corners of each piece


def straightened(lines: list[shapely.LineString], size: tuple[int, int]) -> list[shapely.LineString]:
    """Pieces of two points each, on a map of this size."""
    if not lines:
        return []
    pieces = np.array([pair for line in lines for pair in pairwise(_ruled(line).simplify(_WAVER).coords)])
    corners, index = np.unique(pieces.reshape(-1, 2), axis=0, return_inverse=True)
    pairs = index.reshape(-1, 2)
    spans = np.abs(pieces[:, 1] - pieces[:, 0])
    lengths = np.hypot(*spans.T)
    true = (np.minimum(0.3, 0.1 + 0.1 * lengths) > spans.T) & (lengths > 0.55)  # upright pieces, then level ones
    upright, level = (np.isin(pairs, pairs[each]) for each in true)
    blunt = (upright & level[:, ::-1]).any(axis=1) & ~true.any(axis=0) & (lengths < _BLUNT)
    for axis, middles in enumerate(pieces.mean(axis=1).T):
        corners[:, axis] = _aligned(corners[:, axis], pairs, true[axis], blunt | (lengths < _NICK), middles, lengths)
    corners = np.where(corners < _TO_GRID, 0, np.where(corners > np.subtract(size, _TO_GRID), size, corners))
    kept = [shapely.LineString((a, b)) for a, b in corners.round(3)[pairs].tolist() if a != b]
    runs = shapely.get_parts(shapely.line_merge(shapely.union_all(kept, grid_size=0.001)))
    return [shapely.LineString(pair) for run in runs for pair in pairwise(_corners(run))]


def _ruled(line: shapely.LineString) -> shapely.LineString:
    """Where it keeps beside a grid line it is put on it, so that simplifying finds the true corners."""
    points = shapely.get_coordinates(line)
    inner = points[1:-1]  # its ends are shared with other lines
    for axis in (0, 1) if len(inner) else ():
        nearest = inner[:, axis].round()
        for (run,) in ndimage.find_objects(ndimage.label(np.abs(inner[:, axis] - nearest) <= _TO_GRID)[0]):
            low, high = np.quantile(inner[run, axis], (0.2, 0.8))
            if np.ptp(inner[run, 1 - axis]) > 0.6 and high - low < 0.1:
                inner[run, axis] = nearest[run]
    return shapely.LineString(points)


def _aligned(
    places: Floats, pairs: Pairs, true: NDArray[np.bool_], nicks: NDArray[np.bool_], middles: Floats, lengths: Floats
) -> Floats:
    """On one axis. Corners joined by nicks, or by pieces that run `true` to the grid, come to share one place."""
    joined = pairs[true | nicks]
    graph = coo_array((np.ones(len(joined)), (joined[:, 0], joined[:, 1])), shape=(len(places),) * 2)
    count, group = csgraph.connected_components(graph, directed=False)
    weight = np.bincount(group[pairs[true, 0]], lengths[true], count)
    level = np.bincount(group[pairs[true, 0]], (lengths * middles)[true], count) / np.maximum(weight, 1e-9)
    level = np.where(np.abs(level - level.round()) <= _TO_GRID, level.round(), level)
    shared = np.where(weight > 0, level, np.bincount(group, places) / np.bincount(group))[group]
    return np.where(np.abs(shared - places) < 0.6, shared, places)  # or a gentle curve would be pulled flat


def _corners(run: shapely.LineString) -> list[tuple[float, ...]]:
    """A ring has no reason to keep the point where it happens to start."""
    plain = shapely.Polygon(run).simplify(0.002).boundary if run.is_ring else run.simplify(0.002)
    return list(plain.coords)
