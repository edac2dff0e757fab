"""Small tools for arrays of squares, which are indexed [y, x]."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.squares import Square

T = TypeVar("T", bound=np.generic)

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


def as_array(squares: Iterable[Square]) -> Ints:
    return np.fromiter(chain.from_iterable(squares), np.intp).reshape(-1, 2)


def as_squares(array: Ints) -> list[Square]:
    return list(zip(array[:, 0].tolist(), array[:, 1].tolist(), strict=True))


def rectangle(left: int, top: int, right: int, bottom: int) -> Ints:
    """Rows of x, y, in reading order. `right` and `bottom` are left out."""
    ys, xs = np.indices((max(0, bottom - top), max(0, right - left)))
    return np.column_stack((xs.ravel() + left, ys.ravel() + top))


def cut(array: NDArray[T], left: int, top: int, width: int, height: int) -> NDArray[T]:
    """A copy of a window on the array, with zeros wherever the window hangs over its edge."""
    window = np.zeros((height, width, *array.shape[2:]), array.dtype)
    x, y = max(left, 0), max(top, 0)
    part = array[y : max(top + height, 0), x : max(left + width, 0)]
    window[y - top : y - top + part.shape[0], x - left : x - left + part.shape[1]] = part
    return window


def over_blocks(combine: np.ufunc, array: NDArray[T], width: int, height: int) -> NDArray[T]:
    """Each block of that size combined into its top-left square. Beyond the edge there are zeros."""
    rows, columns = array.shape[:2]
    across = array
    for dx in range(1, width):
        across = combine(across, cut(array, dx, 0, columns, rows))
    result = across
    for dy in range(1, height):
        result = combine(result, cut(across, 0, dy, columns, rows))
    return result


def distinct(indices: Ints) -> Ints:
    """In order. Unlike `np.unique`, it loads no further module."""
    return np.flatnonzero(np.bincount(indices))


def ranges(first: NDArray[Any], last: NDArray[Any]) -> tuple[Ints, Ints]:
    """Every whole number from each `first` to its `last`, with the index of the range that it came from."""
    first = first.astype(np.intp)
    lengths = np.maximum(last.astype(np.intp) - first + 1, 0)
    index = np.arange(len(first)).repeat(lengths)
    return index, np.arange(len(index)) + (first - lengths.cumsum() + lengths).take(index)
