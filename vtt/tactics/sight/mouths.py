"""A short wall or a secret door across a tunnel passes for rock, from whichever side it is seen."""

from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.arrays import Flags
from vtt.geometry.sight_mask import CELLS, EMPTY, MapSize, Mask, of_lines, of_squares

ROCK_FACE = 7  # cells into rock that an eye sees

Mouth = tuple[int, int, int, int]  # its ends on the grid: left, top, right, bottom


class Mouths:
    """Each has two sides: the open squares along it, and those at its corners."""

    def __init__(self, mouths: list[Mouth], solid: Flags) -> None:
        self._count = len(mouths)
        rows, columns = solid.shape
        found = [
            (2 * index + side, x, y)
            for index, mouth in enumerate(mouths)
            for side in (0, 1)
            for x, y in _along(mouth, side)
            if 0 <= x < columns and 0 <= y < rows
        ]
        table = np.array(found, np.intp).reshape(-1, 3)
        is_rock = solid[table[:, 2], table[:, 1]]
        self.jambs, self._sides, self._squares = table[is_rock, 1:], table[~is_rock, 0], table[~is_rock, 1:]
        # The part of each side that no face seen from the other side runs into.
        self.hollow = _region(self._squares) - _faces(mouths, (columns, rows)) if len(self._squares) else EMPTY
        self._plugs = lru_cache(8)(partial(_chosen, self._squares))

    def plugs(self, region: Mask) -> Mask:
        """The squares that pass for rock in a region with its faces: each side that it has only the other side of."""
        inside = region & self.hollow
        if not inside:
            return EMPTY
        left, top, right, bottom = inside.box
        touched = np.pad(inside.shifted(-left, -top).squares((right - left, bottom - top)), 1)
        x, y = (self._squares - (left - 1, top - 1)).clip(0, (right - left + 1, bottom - top + 1)).T
        entered = np.bincount(self._sides[touched[y, x]], minlength=2 * self._count) > 0
        return self._plugs((entered[self._sides ^ 1] & ~entered[self._sides]).tobytes())


def _along(mouth: Mouth, side: int) -> list[tuple[int, int]]:
    left, top, right, bottom = mouth
    if top == bottom:
        return [(x, top - side) for x in range(left - 1, right + 1)]
    return [(left - side, y) for y in range(top - 1, bottom + 1)]


def _faces(mouths: list[Mouth], size: MapSize) -> Mask:
    """A cell on each side of the line and past each end is the surface, and the rest of the face lies behind that."""
    lines = np.array(mouths, np.float64)
    past = np.sign(lines[:, 2:] - lines[:, :2]) / CELLS
    return of_lines(lines + np.hstack((-past, past)), 0.9 / CELLS, size).grown(ROCK_FACE - 1)


def _chosen(squares: NDArray[np.intp], flags: bytes) -> Mask:
    chosen = squares[np.frombuffer(flags, bool)]
    return _region(chosen) if len(chosen) else EMPTY


def _region(squares: NDArray[np.intp]) -> Mask:
    corner = squares.min(axis=0)
    x, y = (squares - corner).T
    marked = np.zeros((y.max() + 1, x.max() + 1), bool)
    marked[y, x] = True
    return of_squares(marked).shifted(*corner.tolist())
