"""A map's walls as an array and as a tree, both in the order of the walls."""

from itertools import chain

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.walls import Wall
from vtt.memo import memo


@memo(4)
def wall_segments(walls: tuple[Wall, ...]) -> NDArray[np.float64]:
    """Rows of x1, y1, x2, y2."""
    # One number at a time, as a list of rows would set off the garbage collector.
    numbers = chain.from_iterable((*wall.a, *wall.b) for wall in walls)
    return np.fromiter(numbers, np.float64, 4 * len(walls)).reshape(-1, 4)


@memo(4)
def wall_tree(walls: tuple[Wall, ...]) -> shapely.STRtree:
    return shapely.STRtree(as_lines(wall_segments(walls)))


def as_lines(segments: NDArray[np.float64]) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))


def as_chains(segments: NDArray[np.float64]) -> NDArray[np.object_]:
    """One line for each run of segments that go on from one another, which are much quicker to cut where they cross."""
    if not len(segments):
        return as_lines(segments)
    starts = np.append(True, (segments[1:, :2] != segments[:-1, 2:]).any(axis=1))
    wanted = np.column_stack((starts, np.ones(len(starts), bool))).ravel()
    runs = (starts.cumsum() - 1).repeat(2)
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2)[wanted], indices=runs[wanted]))
