"""What can be seen from a point: an angular sweep over growing rings of segments, which may cross each other.

Inside the sweep, segments are four rows (x1, y1, x2, y2), measured from the eye.
"""

from collections.abc import Callable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from vtt.geometry.squares import Point

Box = tuple[float, float, float, float]  # left, top, right, bottom
Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

HORIZON = -1  # stands for a row where sight runs out before it meets anything

_FIRST_RING = 20.0
_RING_GROWTH = 3.0
_LAST_RING = 100  # beyond this, further rings cost more than they save
_BEARINGS = 2048
_SLIVER = 1e-9  # radians; a narrower gap is rounding where two walls meet
_CROSSING_PASSES = 32
_UNIT_BOX = np.array([(-1, -1, 1, -1), (1, -1, 1, 1), (1, 1, -1, 1), (-1, 1, -1, -1)], np.float64).T


class FieldOfView(Struct, frozen=True, eq=False):
    """The pieces of wall in view, in order round the eye."""

    pieces: Floats  # x1, y1, x2, y2
    rows: Rows  # the segment that each piece is part of

    @property
    def polygon(self) -> Floats:
        corners = self.pieces.reshape(-1, 2)
        return corners.compress(np.abs(corners - np.roll(corners, 1, axis=0)).max(axis=1) > 1e-9, axis=0)

    @property
    def box(self) -> Box:
        xs, ys = self.pieces[:, ::2], self.pieces[:, 1::2]
        return float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max())


def sweep(segments: Floats, near: Callable[[Box], Rows], eye: Point, radius: float) -> FieldOfView:
    """Look round as far as `radius` along each axis. `near` gives the rows of `segments` that may meet a box."""
    x, y = eye
    origin = np.array((x, y, x, y))[:, None]
    kept, kept_rows = _UNIT_BOX * radius, np.full(4, HORIZON)
    ring = radius if radius < 2 * _FIRST_RING else _FIRST_RING
    box, unsettled = (-ring, -ring, ring, ring), None
    while True:
        rows = near((x + box[0], y + box[1], x + box[2], y + box[3]))
        found = np.subtract(segments.take(rows, axis=0).T, origin, order="C")
        if unsettled is not None:
            wanted = _overlapping(found, *unsettled).nonzero()[0]
            found, rows = found.take(wanted, axis=1), rows[wanted]
        found, rows = _facing(found, rows)
        candidates, rows = np.concatenate((kept, found), axis=1), np.concatenate((kept_rows, rows))
        pieces, owners, starts = _nearest(candidates)
        beyond = np.abs(pieces).max(axis=0) > ring
        if ring >= radius or not beyond.any():
            return FieldOfView(np.ascontiguousarray((pieces + origin).T), rows[owners])
        # Only a wedge that ran past this ring can still be cut short, and only by something further out.
        unsettled = starts, beyond
        keep = np.zeros(len(rows), bool)
        keep[:4] = keep[owners] = True
        kept, kept_rows = candidates.compress(keep, axis=1), rows[keep]
        ring = radius if ring > _LAST_RING or radius < 1.5 * ring * _RING_GROWTH else ring * _RING_GROWTH
        box = _box_round(pieces.compress(beyond, axis=1), ring)


def _box_round(pieces: Floats, ring: float) -> Box:
    """Holds the triangles from the eye to these pieces, as far as the ring."""
    xs, ys = pieces[::2], pieces[1::2]
    left, top = max(-ring, min(0.0, xs.min())), max(-ring, min(0.0, ys.min()))
    return left, top, min(ring, max(0.0, xs.max())), min(ring, max(0.0, ys.max()))


def _facing(segments: Floats, rows: Rows) -> tuple[Floats, Rows]:
    """Each segment turned to run the way that angles grow. Those seen edge-on hide nothing."""
    turn = segments[0] * segments[3] - segments[1] * segments[2]
    turned = np.where(turn < 0, segments.take((2, 3, 0, 1), axis=0), segments)
    wide = np.abs(turn) > 1e-9
    return turned.compress(wide, axis=1), rows[wide]


def _overlapping(segments: Floats, starts: Floats, wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which segments may reach into a wanted wedge, by a table of bearings. Wedge i starts at `starts[i]`."""
    edges = _bearings(np.cos(starts), np.sin(starts))
    edges = np.append(edges, edges[0] + _BEARINGS)
    marks = np.bincount(edges[:-1][wanted], minlength=2 * _BEARINGS + 3)
    marks -= np.bincount(edges[1:][wanted] + 1, minlength=len(marks))
    twice = marks.cumsum() > 0
    bearings = twice[:_BEARINGS] | twice[_BEARINGS : 2 * _BEARINGS]
    before = np.concatenate(([False], bearings, bearings[:1])).cumsum()
    first, second = _bearings(segments[::2], segments[1::2])
    between = before.take(np.maximum(first, second) + 1) > before.take(np.minimum(first, second))
    # The bearings of one that crosses the eye's own row may wrap round, so it is always kept.
    return np.asarray(between | (segments[1] * segments[3] <= 0), bool)


def _bearings(x: Floats, y: Floats) -> Rows:
    """From 0 to `_BEARINGS`, in the order of the angles, which take several times as long to work out."""
    turned = np.copysign(1 - x / (np.abs(x) + np.abs(y) + 1e-300), y)
    return np.asarray((turned + 2) * (_BEARINGS / 4), np.intp)


def _nearest(segments: Floats) -> tuple[Floats, Rows, Floats]:
    """The nearest segment in every direction, as pieces, the segments that own them and the angles where they start.

    Along a straight line, 1 / distance is linear in the direction. So between two neighbouring end points a
    segment that is nearest at both ends is nearest throughout; where none is, two cross, and the wedge is split.
    """
    x1, y1, x2, y2 = segments
    total = len(x1)
    turn = x1 * y2 - y1 * x2
    per_cos, per_sin = (y2 - y1) / turn, (x1 - x2) / turn
    cuts = np.concatenate((np.arctan2(y1, x1), np.arctan2(y2, x2)))
    for _ in range(_CROSSING_PASSES):
        order = cuts.argsort()
        ordered, differs, cut_at = cuts.take(order), np.ones(len(cuts), bool), np.empty(len(cuts), np.intp)
        np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
        cut_at[order] = differs.cumsum() - 1
        around = np.concatenate((ordered.compress(differs), ordered[:1] + 2 * np.pi))
        angles, count = around[:-1], len(around) - 1
        cos, sin = np.cos(around), np.sin(around)
        real = around[1:] - angles > _SLIVER

        spans = (cut_at[total : 2 * total] - cut_at[:total]) % count
        owner = np.arange(total).repeat(spans)
        wedge = np.arange(len(owner)) + (cut_at[:total] - spans.cumsum() + spans)[owner]
        wedge[wedge >= count] -= count
        a, b = per_cos[owner], per_sin[owner]
        opening, closing = a * cos[wedge] + b * sin[wedge], a * cos[1:][wedge] + b * sin[1:][wedge]
        nearness = opening + closing
        best = np.full(count, -np.inf)
        np.maximum.at(best, wedge, nearness)
        winning = (nearness == best[wedge]).nonzero()[0]
        winner = np.zeros(count, np.intp)
        winner[wedge[winning]] = winning

        rival = winner[wedge]
        lead_in, lead_out = opening - opening[rival], closing - closing[rival]
        crossing = ((np.maximum(lead_in, lead_out) > 1e-9 * nearness) & real[wedge]).nonzero()[0]
        if not len(crossing):
            break
        at, share = wedge[crossing], lead_in[crossing] / (lead_in[crossing] - lead_out[crossing])
        split = np.arctan2(sin[at] + share * (sin[at + 1] - sin[at]), cos[at] + share * (cos[at + 1] - cos[at]))
        cuts = np.concatenate((cuts, split))

    wedges = real.nonzero()[0]
    pairs = winner[wedges]
    owners = owner[pairs]
    change = (owners[1:] != owners[:-1]).nonzero()[0]
    first, last = np.concatenate(([0], change + 1)), np.concatenate((change, [len(wedges) - 1]))
    start, end = wedges[first], wedges[last] + 1
    near_start, near_end = opening[pairs[first]], closing[pairs[last]]
    pieces = np.array((cos[start] / near_start, sin[start] / near_start, cos[end] / near_end, sin[end] / near_end))
    return pieces, owners[first], angles[start]
