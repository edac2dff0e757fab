"""What each step weighs in a search.

A weight packs three counts into one whole number: the cost, the provoking steps and the length as the crow flies.
Comparing weights so compares the cheapest first, then the least provoking, then the straightest.
"""

import math
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct

from vtt.advice.routes.step_costs import SHUT, Prices
from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.counting import Diagonals
from vtt.geometry.steps import DIRECTIONS

SUB_BLOCKS = ((0, 0), (1, 0), (0, 1), (1, 1))  # the corners of its space that a mover may shrink into
LOW, HIGH, _HIGHEST = 2.0**20, 2.0**30, 2.0**43  # where the counts start in a weight

# A straight step, an odd diagonal and an even one. 577/408 is the square root of 2 to six figures.
_STEP_COSTS: dict[Diagonals, tuple[int, int, int]] = {
    "equal": (1, 1, 1),
    "alternating": (1, 1, 2),
    "euclidean": (408, 577, 577),
    "manhattan": (1, 2, 2),
}
DIAGONAL_SQUARES: dict[Diagonals, tuple[float, ...]] = {
    "equal": (1,),
    "alternating": (1, 2),
    "euclidean": (math.sqrt(2),),
    "manhattan": (2,),
}
LENGTHS = [17 if dx and dy else 12 for dx, dy in DIRECTIONS]


class Scale(Struct, frozen=True, eq=False):
    """Arrays are [odd, direction], for a step over plain ground."""

    costs: Ints
    plain: Floats
    per_cost: float
    per_square: float
    per_foe: float

    @property
    def layers(self) -> int:
        return len(self.costs)

    def weigh(self, form: Prices) -> Floats:
        """[node, direction]"""
        extra, provokes = form.extra.ravel(), form.provokes.ravel()
        weights = extra * self.per_square
        weights[extra >= SHUT] = np.inf
        if form.zones:
            provoking = (provokes > 0).nonzero()[0]
            weights[provoking] += provokes[provoking] * self.per_foe
        rows, columns = form.room.shape
        return np.asarray(weights.reshape(rows, -1) + _along_a_row(self, columns)).reshape(-1, 8)

    def size_changes(self, full: Prices, small: Prices) -> tuple[Ints, Ints, Floats]:
        """Edges that shrink the mover into any corner of its space, and edges that spread it out again."""
        height, width = full.room.shape
        full_room, small_room = (np.tile(form.room.ravel(), self.layers) for form in (full, small))
        nodes = np.arange(self.layers * height * width)
        starts, ends, weights = [], [], []
        for dx, dy in SUB_BLOCKS:
            whole = nodes[(nodes % width + dx < width) & (nodes // width % height + dy < height)]
            corner = whole + dy * width + dx
            shrinks, spreads = small_room[corner], full_room[whole]
            starts += [whole[shrinks], corner[spreads] + len(nodes)]
            ends += [corner[shrinks] + len(nodes), whole[spreads]]
            weights += [np.ones(shrinks.sum()), np.full(spreads.sum(), full.spreading * self.per_square + 1)]
        return np.concatenate(starts), np.concatenate(ends), np.concatenate(weights)


@lru_cache(16)
def _along_a_row(steps: Scale, columns: int) -> Floats:
    return np.tile(steps.plain, columns)[:, None]


@cache
def scale(rule: Diagonals, safest: bool) -> Scale:
    """`safest` puts provoking before cost."""
    straight, *diagonals = _STEP_COSTS[rule]
    per_cost, per_foe = (LOW, _HIGHEST) if safest else (HIGH, LOW)
    layers = diagonals if rule == "alternating" else diagonals[:1]
    costs = np.array([[diagonal if dx and dy else straight for dx, dy in DIRECTIONS] for diagonal in layers])
    return Scale(costs, costs * per_cost + LENGTHS, per_cost, straight * per_cost, per_foe)
