"""The kinds of square. A map's terrain is one string a row, in these characters."""

import numpy as np
from numpy.typing import NDArray

FLOOR, SOLID, DIFFICULT, LOW, WATER, CLIMB = ".", "#", "~", "=", "%", "^"

TERRAIN_NAMES = {
    FLOOR: "floor",
    SOLID: "solid",
    DIFFICULT: "difficult",
    LOW: "low obstacle",
    WATER: "water",
    CLIMB: "climbing",
}

Terrain = tuple[str, ...]


def filled(columns: int, rows: int, kind: str = FLOOR) -> Terrain:
    return (kind * columns,) * rows


def codes(terrain: Terrain) -> NDArray[np.uint8]:
    """The characters' codes, indexed [y, x]."""
    return np.frombuffer("".join(terrain).encode("ascii"), np.uint8).reshape(len(terrain), -1)


def outline(mask: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The edges between marked and unmarked squares as rows of x1, y1, x2, y2, with straight runs joined."""
    padded = np.pad(mask, 1).astype(np.int8)
    parts = []
    for across, grid in ((True, padded), (False, padded.T)):
        facing = np.diff(grid, axis=0)
        for side in (1, -1):
            change = np.diff((facing == side).astype(np.int8), axis=1)
            (line, start), (_, end) = np.nonzero(change == 1), np.nonzero(change == -1)
            parts.append(np.column_stack((start, line, end, line) if across else (line, start, line, end)))
    return np.concatenate(parts).astype(np.float64)
