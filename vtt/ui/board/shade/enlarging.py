"""Smooth enlargement, by cutting the gaps between rows until they are as fine as the screen's.

It takes a third of the time that Qt's does, and a pixel comes out the same whichever part is enlarged.
"""

import math
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vtt.ui.board.shade.pixels import Pixels

_ONE, _LOW_BITS = np.uint32(1), np.uint32(0x7F7F7F7F)
_MOST_PARTS = 8


class Stretch(NamedTuple):
    """How a run of the screen's pixels is made from the small picture's, along one axis."""

    first: int  # of the small picture's that it reads
    end: int
    parts: int  # into which each gap between them is cut
    picks: NDArray[np.intp]  # among their rows, followed by the rows at each cut in turn


@lru_cache(512)
def stretch(start: int, count: int, growth: float, limit: int) -> Stretch:
    """For `count` pixels from `start`, of a picture of `limit` pixels that is shown `growth` times as large."""
    parts = min(_MOST_PARTS, 1 << max(0, math.ceil(math.log2(growth) - 0.1)))
    centres = ((np.arange(start, start + count) + 0.5) / growth - 0.5).clip(0, limit - 1)
    rows, cuts = np.divmod((centres * parts + 0.5).astype(np.intp), parts)
    first, end = int(rows[0]), int(rows[-1]) + bool(cuts[-1]) + 1
    return Stretch(first, end, parts, cuts * (end - first) + rows - first)


class Axis:
    """One side of a picture that is enlarged to `length` pixels, cut into cells."""

    def __init__(self, length: int, cell: int, growth: float, limit: int) -> None:
        self._growth, self._limit, self._cell = growth, limit, cell
        edges = np.append(np.arange(0, length, cell), length)
        self.edges: list[int] = edges.tolist()
        # For each cell, a run of the small picture's pixels that holds all that it is made from.
        self.firsts: list[int] = (edges[:-1] / growth - 0.5).astype(int).clip(0, limit - 1).tolist()
        self.ends: list[int] = (edges[1:] / growth + 2).astype(int).clip(0, limit).tolist()

    def under(self, start: int, end: int) -> range:
        """The cells under a run of pixels."""
        start, end = max(0, start), min(end, self.edges[-1])
        return range(start // self._cell, -(-end // self._cell)) if start < end else range(0)

    def readers(self, first: int, end: int) -> range:
        """The cells that are made from a run of the small picture's pixels."""
        return range(bisect_right(self.ends, first), bisect_left(self.firsts, end))

    def stretch(self, start: int, stop: int) -> Stretch:
        """For a run of cells."""
        return stretch(self.edges[start], self.edges[stop] - self.edges[start], self._growth, self._limit)


def enlarged(pixels: Pixels, across: Stretch, down: Stretch) -> Pixels:
    return _stretched(_stretched(pixels.T, across).T, down)


def _stretched(rows: Pixels, how: Stretch) -> Pixels:
    """All four channels at once. Working from the nearer row keeps each colour within its alpha."""
    parts, width = how.parts, rows.shape[1]
    table = np.empty((parts, *rows.shape), np.uint32)
    table[0] = rows
    planes = table.reshape(parts, -1)
    share, changes = planes[0], {}
    for cut in (cut for cut in (4, 2, 1) if cut < parts):
        share = share >> _ONE
        share &= _LOW_BITS
        changes[cut] = share[width:] - share[:-width]
    if parts == _MOST_PARTS:
        changes[3] = changes[4] - changes[1]
    for cut, change in changes.items():
        np.add(planes[0, :-width], change, out=planes[cut, :-width])
        if 2 * cut < parts:
            np.subtract(planes[0, width:], change, out=planes[-cut, :-width])
    return table.reshape(-1, width).take(how.picks, axis=0)
