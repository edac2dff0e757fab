"""Counting squares by a diagonal rule."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Diagonals = Literal["equal", "alternating", "euclidean", "manhattan"]

# Room for rounding, so that a tie counts as a tie.
SLACK = 1e-9


def count(rule: Diagonals, across: ArrayLike, down: ArrayLike, up: ArrayLike = 0) -> NDArray[np.float64]:
    """The rule on the two flat axes, then on that distance and the height."""
    return _both(rule, _both(rule, across, down), up)


def round_up(squares: ArrayLike) -> NDArray[np.float64]:
    return np.ceil(np.abs(np.asarray(squares, np.float64)) - SLACK) + 0.0


def gap(start: ArrayLike, span: int, other: ArrayLike, other_span: int) -> NDArray[np.float64]:
    """Squares between the nearest squares of two spaces, along one axis. Neighbours are 1 apart."""
    ahead = np.subtract(other, start, dtype=np.float64)
    return np.asarray(np.maximum(0, np.maximum(ahead - (span - 1), -ahead - (other_span - 1))))


def _both(rule: Diagonals, first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    if rule == "equal":
        total = np.maximum(first, second)
    elif rule == "alternating":
        total = np.maximum(first, second) + np.minimum(first, second) // 2
    elif rule == "euclidean":
        total = np.hypot(first, second)
    else:
        total = np.add(first, second)
    return np.asarray(total, np.float64)
