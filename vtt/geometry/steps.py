"""Which steps between the centres of neighbouring squares are open. A square's eight steps are the bits of a byte."""

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.arrays import Flags, Floats, Ints, cut, over_blocks, ranges
from vtt.geometry.counting import SLACK

# The last four are the first four backwards.
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1), (-1, 0), (0, -1), (-1, -1), (-1, 1))

StepMasks = NDArray[np.uint8]


def crossings(segments: Floats, columns: int, rows: int, *, diagonal: bool = True) -> tuple[Ints, Ints, StepMasks]:
    """Every step that a segment touches: the segment's row, the square as y * columns + x, and the step's bit.

    The steps of one direction lie end to end on parallel tracks, so the work follows the length of the walls and not
    the size of the map.
    """
    xs, ys = segments[:, 0::2] - 0.5, segments[:, 1::2] - 0.5
    longest = columns + rows
    found = []
    for bit, (dx, dy) in enumerate(DIRECTIONS[: 4 if diagonal else 2]):
        across, along = (ys - dy * xs, xs) if dx else (xs, ys)
        row, track = _within(across, longest, 0)
        start, run = across[row, 0], across[row, 1] - across[row, 0]
        parallel = np.abs(run) < SLACK
        shares = (track[:, None] + (-SLACK, SLACK) - start[:, None]) / np.where(parallel, 1, run)[:, None]
        shares[parallel] = 0, 1
        places = along[row, :1] + shares.clip(0, 1) * (along[row, 1:] - along[row, :1])
        index, place = _within(places, longest, 1)
        x, y = (place, track[index] + dy * place) if dx else (track[index], place)
        for at_x, at_y, flag in ((x, y, 1 << bit), (x + dx, y + dy, 16 << bit)):
            on_map = (at_x >= 0) & (at_x < columns) & (at_y >= 0) & (at_y < rows)
            squares = (at_y * columns + at_x)[on_map]
            found.append((row[index][on_map], squares, np.full(len(squares), flag, np.uint8)))
    which, where, bits = map(np.concatenate, zip(*found, strict=True))
    return which, where, bits


def steps_within(floor: Flags) -> StepMasks:
    """The steps that both start and end on a marked square."""
    rows, columns = floor.shape
    masks = np.zeros(floor.shape, np.uint8)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        masks |= (floor & cut(floor, dx, dy, columns, rows)).astype(np.uint8) << bit
    return masks


def widened(masks: StepMasks, floor: Flags, span: int) -> tuple[StepMasks, Flags]:
    """The steps open to a creature of that span, and where it fits, both by its top-left square."""
    if span == 1:
        return masks, floor
    rows, columns = floor.shape
    east, south, falling, rising = (masks >> bit & 1 == 1 for bit in range(4))
    whole = east & south & falling & cut(east & rising, 0, 1, columns, rows) & cut(south, 1, 0, columns, rows)
    fits = over_blocks(np.logical_and, whole, span - 1, span - 1)
    rigid = over_blocks(np.bitwise_and, masks, span, span)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        rigid[~cut(fits, dx, dy, columns, rows)] &= 255 - (1 << bit)
    return rigid, fits


def _within(ends: Floats, limit: int, length: int) -> tuple[Ints, Ints]:
    """Each whole n for which n..n+length meets the stretch between a row's two ends."""
    low, high = np.minimum(ends[:, 0], ends[:, 1]), np.maximum(ends[:, 0], ends[:, 1])
    first, last = np.ceil(low - SLACK) - length, np.floor(high + SLACK)
    return ranges(first.clip(-limit, limit + 1), last.clip(-limit - 1, limit))
