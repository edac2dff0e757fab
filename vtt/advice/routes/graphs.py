"""Shortest paths over a window of squares: networkx within one move, scipy further out, from the same weights.

A node is (layer * height + y) * width + x. With two layers, a diagonal step changes layer. Weights are indexed
[node, direction], and are infinite for a step that is shut.
"""

from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.steps import DIRECTIONS

if TYPE_CHECKING:
    from networkx import DiGraph

Shape = tuple[int, int, int]  # layers, height, width


def near_distances(shape: Shape, weights: Floats, source: int, limit: float) -> Floats:
    """One graph serves every search of the same shape; only the weights differ."""
    from networkx import single_source_dijkstra_path_length

    costs = weights.ravel().data

    def weight(_start: int, _end: int, edge: dict[str, Any]) -> Any:
        return costs[edge["step"]]

    found = single_source_dijkstra_path_length(_graph(shape), source, limit, weight)
    result = np.full(len(weights), np.inf)
    result[list(found)] = list(found.values())
    return result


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


@lru_cache(2)
def _graph(shape: Shape) -> "DiGraph[int]":
    from networkx import DiGraph

    graph: DiGraph[int] = DiGraph()
    graph.add_edges_from((step // 8, end, {"step": step}) for step, end in enumerate(step_ends(shape).ravel().tolist()))
    return graph
