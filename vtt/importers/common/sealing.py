"""Closing the hairline gaps that sight would slip through, without bending any wall."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.tactics.barriers import TOUCH

# In squares: six inches. Anything wider may be an arrow slit.
GAP = 0.1
# An end may shift sideways this far, which is about a pixel.
_UNSEEN = 0.01
# More walls than this round one end is a scribble, not a corner.
_CROWD = 64
_PAIRS_AT_ONCE = 4_000_000
# Work in pairs of an end and a wall. It comes to a few seconds, and only a tangle of long walls uses it up.
_EFFORT, _EFFORT_AN_END = 30_000_000, 600

Segments = NDArray[np.float64]


class Sealed(NamedTuple):
    segments: Segments  # the same ones, with loose ends lengthened
    patches: Segments  # short new ones, where that won't do
    gaps: int
    finished: bool


def seal(segments: Segments, sealable: NDArray[np.bool_]) -> Sealed:
    segments = segments.copy()
    rows = np.flatnonzero(sealable)
    ends = segments.reshape(-1, 2)  # a view: end 2i starts segment i, end 2i+1 finishes it
    patches: list[NDArray[np.float64]] = []
    gaps = 0
    tree = shapely.STRtree(np.asarray(shapely.linestrings(segments[rows].reshape(-1, 2, 2))))
    candidates = np.concatenate((2 * rows, 2 * rows + 1))
    _, first, sharing = np.unique(ends[candidates], axis=0, return_index=True, return_counts=True)
    loose = np.sort(candidates[first[sharing == 1]])
    patched: set[tuple[float, ...]] = set()
    effort, at_once = 0, min(512, _PAIRS_AT_ONCE // max(1, len(rows)))
    for start in range(0, len(loose), at_once):
        if effort > _EFFORT:
            break
        batch = loose[start : start + at_once]
        x, y = ends[batch].T
        asked, found = tree.query(shapely.box(x - GAP, y - GAP, x + GAP, y + GAP))
        company = np.bincount(asked)
        effort += len(asked)
        for index in np.flatnonzero((company > 1) & (company < _CROWD)):
            effort += _EFFORT_AN_END
            end = int(batch[index])
            others = rows[found[asked == index]]
            target = None if tuple(ends[end]) in patched else _target(segments, end, others[others != end // 2])
            if target is None:
                continue
            gaps += 1
            if _in_line(ends[end ^ 1], ends[end], target):
                ends[end] = target
            else:
                patches.append(np.concatenate((ends[end], target)))
                patched.add(tuple(target))
    return Sealed(segments, np.array(patches, np.float64).reshape(-1, 4), gaps, effort <= _EFFORT)


def _target(segments: Segments, end: int, others: NDArray[np.intp]) -> NDArray[np.float64] | None:
    """Where on another wall a loose end should reach: straight ahead if that is near, or else the nearest point."""
    ends = segments.reshape(-1, 2)
    tip, heading = ends[end], ends[end] - ends[end ^ 1]
    length = np.hypot(*heading)
    heading = heading / length
    start, step = segments[others, :2], segments[others, 2:] - segments[others, :2]
    share = np.clip(((tip - start) * step).sum(axis=1) / (step * step).sum(axis=1), 0, 1)
    nearest = np.where(share[:, None] == 1, segments[others, 2:], start + share[:, None] * step)
    distance = np.hypot(*(nearest - tip).T)
    if not len(others) or distance.min() <= TOUCH:
        return None

    turn = _cross(heading, step)
    turn = np.where(np.abs(turn) < 1e-12, np.nan, turn)
    ahead, along = _cross(start - tip, step) / turn, _cross(start - tip, heading) / turn
    meets = (along >= -1e-9) & (along <= 1 + 1e-9)
    reached = meets & (ahead > 0) & (ahead <= GAP)
    if reached.any():
        return np.asarray(tip + heading * ahead[reached].min())
    # A wall that this one already crosses or joins is no gap, and neither is its own chain curling behind it.
    joined = meets & (ahead <= 0) & (ahead >= -length - 1e-9)
    behind = (nearest - tip) @ heading < -0.7 * distance
    open_to = np.flatnonzero((distance <= GAP) & ~joined & ~behind)
    if not len(open_to) or (joined & (ahead >= -GAP) & (ahead > -length + 1e-9)).any():
        return None
    return np.asarray(nearest[open_to[distance[open_to].argmin()]])


def _in_line(tail: NDArray[np.float64], tip: NDArray[np.float64], target: NDArray[np.float64]) -> bool:
    heading = (tip - tail) / np.hypot(*(tip - tail))
    return bool(abs(_cross(heading, target - tip)) <= _UNSEEN and (target - tail) @ heading > _UNSEEN)


def _cross(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0])
