"""Shortest paths over a window of squares: with numpy close by, and further out with scipy, which is slow to load.

A node is (layer * height + y) * width + x. With two layers, a diagonal step changes layer. Weights are indexed
[node, direction], and are infinite for a step that is shut.
"""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.steps import DIRECTIONS

Shape = tuple[int, int, int]  # layers, height, width


def near_distances(shape: Shape, weights: Floats, source: int, limit: float) -> Floats:
    """Every node tries all its neighbours at once, until none gets any nearer."""
    starts, steps = _steps_in(shape)
    arriving = weights.ravel()[steps]
    found = np.full(len(weights), np.inf)
    found[source] = 0
    while True:
        through = np.minimum.reduce(found.take(starts) + arriving)
        nearer = through < np.minimum(found, limit + 1)
        if not np.count_nonzero(nearer):
            return found
        np.copyto(found, through, where=nearer)


def far_distances(
    shape: Shape, weights: list[Floats], links: tuple[Ints, Ints, Floats] | None, source: int, limit: float
) -> Floats:
    """Each array of weights is a copy of the window. `links` are further edges: their starts, ends and weights."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    ends = step_ends(shape)
    size = len(ends) * len(weights)
    graph: csr_array[Any, tuple[int, int]]
    if links is None:
        starts = np.arange(0, 8 * size + 1, 8, dtype=np.int32)
        graph = csr_array((weights[0].ravel(), ends.ravel(), starts), shape=(size, size))
    else:
        every = np.concatenate(weights)
        start, bit = np.nonzero(np.isfinite(every))
        end = ends[start % len(ends), bit] + start // len(ends) * len(ends)
        # Before 1.15, scipy's search takes only 32-bit indices.
        edges = np.concatenate((start, links[0]), dtype=np.int32), np.concatenate((end, links[1]), dtype=np.int32)
        graph = csr_array((np.concatenate((every[start, bit], links[2])), edges), shape=(size, size))
    return np.asarray(dijkstra(graph, indices=[source], limit=limit)[0], np.float64)


@lru_cache(4)
def step_ends(shape: Shape) -> NDArray[np.int32]:
    """Where each step leads. One that would leave the window is shut, so it may lead anywhere."""
    layers, height, width = shape
    area = height * width
    ends = np.empty((layers, area, 8), np.int32)
    for layer, (bit, (dx, dy)) in product(range(layers), enumerate(DIRECTIONS)):
        first = (layer + bool(dx and dy)) % layers * area
        ends[layer, :, bit] = np.roll(np.arange(first, first + area, dtype=np.int32), -dy * width - dx)
    return ends.reshape(-1, 8)


@lru_cache(4)
def _steps_in(shape: Shape) -> tuple[Ints, Ints]:
    """By direction and node: where the step into it starts, and that step's place among the weights."""
    starts = np.ascontiguousarray(np.argsort(step_ends(shape), axis=0).T)
    return starts, starts * 8 + np.arange(8)[:, None]
