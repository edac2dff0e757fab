"""Which lines touch which segments. Both are rows of x1, y1, x2, y2, and touching counts as hitting."""

import numpy as np
import shapely

from vtt.geometry.arrays import Flags, Floats, Ints, ranges
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Point

_FEW_PAIRS = 1500
_FEW_FANS = 5


def join(starts: Floats, ends: Floats) -> Floats:
    """Lines between two arrays of points, which broadcast."""
    lines = np.empty((*np.broadcast(starts, ends).shape[:-1], 4))
    for axis in (0, 1):  # numpy is slow to copy rows of two
        lines[..., axis], lines[..., 2 + axis] = starts[..., axis], ends[..., axis]
    return lines.reshape(-1, 4)


def touch(lines: Floats, segments: Floats) -> Flags:
    """Whether each line touches the segment in the same row. The arrays broadcast."""
    ax, ay, bx, by = lines[..., 0], lines[..., 1], lines[..., 2], lines[..., 3]
    cx, cy, dx, dy = segments[..., 0], segments[..., 1], segments[..., 2], segments[..., 3]
    run_x, run_y, side_x, side_y = bx - ax, by - ay, dx - cx, dy - cy
    off_x, off_y = (cx + dx) - (ax + bx), (cy + dy) - (ay + by)  # twice the way from one's middle to the other's
    # Each has an end on either side of the other if its middle is off by no more than it slants across it.
    slant = np.abs(run_x * side_y - run_y * side_x) + 2 * SLACK
    met = np.maximum(np.abs(run_x * off_y - run_y * off_x), np.abs(side_x * off_y - side_y * off_x)) <= slant
    if np.count_nonzero(met):  # and then these two settle the cases where all four points are in line
        met &= np.abs(off_x) <= np.abs(run_x) + SLACK + np.abs(side_x)
        met &= np.abs(off_y) <= np.abs(run_y) + SLACK + np.abs(side_y)
    return np.asarray(met)


def touching(lines: Floats, segments: Floats) -> tuple[Ints, Ints]:
    """Every pair of a line and a segment that touch. Quickest when lines that share a start come together."""
    if len(lines) * len(segments) <= _FEW_PAIRS:
        line, segment = np.nonzero(touch(lines[:, None], segments[None]))
        return line, segment
    starts = ((lines[1:, 0] != lines[:-1, 0]) | (lines[1:, 1] != lines[:-1, 1])).nonzero()[0] + 1
    if not len(starts):
        line, segment = _in_fan(lines, segments)
    elif len(starts) < _FEW_FANS:
        bounds = zip([0, *starts], [*starts, len(lines)], strict=True)
        fans = [np.add(_in_fan(lines[a:b], segments), [[a], [0]]) for a, b in bounds]
        line, segment = np.concatenate(fans, axis=1)
    else:
        tree = shapely.STRtree(np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2))))
        low = np.minimum(lines[:, :2], lines[:, 2:]) - SLACK
        high = np.maximum(lines[:, :2], lines[:, 2:]) + SLACK
        line, segment = tree.query(shapely.linestrings(np.stack((low, high), axis=1)))
    hit = touch(np.asarray(lines.T.take(line, axis=1)).T, np.asarray(segments.T.take(segment, axis=1)).T).nonzero()[0]
    return line.take(hit), segment.take(hit)


def diagonals(boxes: Floats, inset: float = 0) -> tuple[Floats, Floats]:
    """Both diagonals of each box (left, top, right, bottom).

    A line from outside passes through a box's inside if it touches either one short of its ends, and it touches two
    opposite edges if it touches both.
    """
    falling = boxes + np.array([inset, inset, -inset, -inset])
    return falling, falling.take((0, 3, 2, 1), axis=1)


def meeting(line: Floats, segment: Floats) -> Point:
    """Where a line first meets a segment that it touches."""
    (ax, ay, bx, by), (cx, cy, dx, dy) = line.tolist(), segment.tolist()
    run_x, run_y, side_x, side_y = bx - ax, by - ay, dx - cx, dy - cy
    if abs(turn := run_x * side_y - run_y * side_x) > SLACK:
        share = ((cx - ax) * side_y - (cy - ay) * side_x) / turn
    else:
        along = min((cx - ax) * run_x + (cy - ay) * run_y, (dx - ax) * run_x + (dy - ay) * run_y)
        share = along / max(run_x**2 + run_y**2, SLACK)
    share = min(max(share, 0), 1)
    return ax + run_x * share, ay + run_y * share


def _in_fan(lines: Floats, segments: Floats) -> tuple[Ints, Ints]:
    """Pairs of a line and a segment that lies in its direction, for lines that all start at one point."""
    x, y = lines[0, :2].tolist()
    angles = np.arctan2(lines[:, 3] - y, lines[:, 2] - x)
    order = angles.argsort()
    angles = angles[order]
    twice_round = np.concatenate((angles, angles + 2 * np.pi))
    ax, ay, bx, by = np.subtract(segments.T, ((x,), (y,), (x,), (y,)), order="C")
    turn, along = ax * by - ay * bx, ax * bx + ay * by
    margin = 1e-6
    first = np.where(turn >= 0, np.arctan2(ay, ax), np.arctan2(by, bx)) - margin
    first[first < -np.pi] += 2 * np.pi
    last = first + np.arctan2(np.abs(turn), along) + 2 * margin
    low, high = twice_round.searchsorted(first), twice_round.searchsorted(last) - 1
    at_start = (np.abs(turn) <= margin) & (along <= margin)
    low[at_start], high[at_start] = 0, len(lines) - 1
    segment, place = ranges(low, high)
    return order.take(place, mode="wrap"), segment
