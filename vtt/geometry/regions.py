"""Which squares join up."""

import numpy as np

from vtt.geometry.arrays import Ints
from vtt.geometry.steps import DIRECTIONS, StepMasks


def regions(masks: StepMasks, ways: int) -> Ints:
    """[y, x]: the same number for squares that are joined by open steps in the first so many directions, or back."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    rows, columns = masks.shape
    is_open = np.unpackbits(masks.reshape(-1, 1), axis=1, count=ways, bitorder="little")
    strides = np.array([dy * columns + dx for dx, dy in DIRECTIONS[:ways]], np.int32)
    ends = (is_open * strides + np.arange(rows * columns, dtype=np.int32)[:, None]).ravel()  # Shut steps loop.
    starts = np.arange(0, len(ends) + 1, ways, dtype=np.int32)
    graph = csr_array((np.ones(len(ends)), ends, starts), shape=(rows * columns,) * 2)
    return np.asarray(connected_components(graph, directed=False)[1], np.intp).reshape(rows, columns)
