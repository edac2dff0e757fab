"""From wavering lines to the few straight walls that a person would draw. All lengths are in squares."""

from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.sparse import coo_array, csgraph

from vtt.geometry.arrays import Floats

_WAVER = 0.14
_NICK = 0.36  # a piece this short is a blunted corner, or part of a junction
_TO_GRID = 0.2

Pairs = NDArray[np.intp]  # the two corners of each piece


def straightened(lines: list[shapely.LineString], size: tuple[int, int]) -> list[shapely.LineString]:
    """Pieces of two points each, on a map of this size."""
    if not lines:
        return []
    pieces = np.array([pair for line in lines for pair in pairwise(line.simplify(_WAVER).coords)])
    corners, index = np.unique(pieces.reshape(-1, 2), axis=0, return_inverse=True)
    pairs = index.reshape(-1, 2)
    spans = np.abs(pieces[:, 1] - pieces[:, 0])
    lengths = np.hypot(*spans.T)
    nicks = lengths < _NICK
    for axis in (0, 1):
        true = (spans[:, axis] < np.minimum(0.3, 0.1 + 0.1 * lengths)) & (lengths > 0.55)
        middles = np.array([piece[:, axis].mean() for piece in pieces])
        corners[:, axis] = _aligned(corners[:, axis], pairs, true, nicks, middles, lengths)
    corners = np.where(corners < _TO_GRID, 0, np.where(corners > np.subtract(size, _TO_GRID), size, corners))
    kept = [shapely.LineString((a, b)) for a, b in corners.round(3)[pairs].tolist() if a != b]
    runs = shapely.get_parts(shapely.line_merge(shapely.union_all(kept, grid_size=0.001))) if kept else []
    return [shapely.LineString(pair) for run in runs for pair in pairwise(_corners(run))]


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
    return np.where(np.abs(shared - places) < 0.4, shared, places)  # or a gentle curve would be pulled flat


def _corners(run: shapely.LineString) -> list[tuple[float, ...]]:
    """A ring has no reason to keep the point where it happens to start."""
    plain = shapely.Polygon(run).simplify(0.002).boundary if run.is_ring else run.simplify(0.002)
    return list(plain.coords)
