"""Whom the best route to each square provokes. A foe reacts once however often it is provoked, so foes are counted."""

import math
from collections.abc import Hashable, Mapping
from itertools import groupby
from operator import itemgetter

import numpy as np

from vtt.advice.routes.graphs import step_ends
from vtt.advice.routes.provoking import provoked
from vtt.advice.routes.step_costs import Prices, SquareWindow
from vtt.advice.routes.weights import HIGH, LOW, scale
from vtt.geometry.arrays import Floats
from vtt.geometry.squares import Square
from vtt.memo import memo_by
from vtt.rules.grid import GridRules

# For each set of foes that a cheapest route to a node provokes, the least weight of such a route.
Ways = dict[frozenset[int], float]
Rank = tuple[float, int, float, list[int]]

NOBODY: frozenset[int] = frozenset()

_MOST_WAYS = 8


def fewest(ways: Ways) -> Ways:
    """Those worth following further."""
    if len(ways) <= _MOST_WAYS:
        return ways
    return dict(sorted(ways.items(), key=lambda way: (len(way[0]), way[1]))[:_MOST_WAYS])


def best_rank(ways: Ways) -> Rank:
    """The cost, how many foes, the weight and which foes."""
    return min([(weight // HIGH, len(foes), weight, sorted(foes)) for foes, weight in ways.items()])


def _as_found(grid: GridRules, form: Prices, window: SquareWindow, weights: Floats) -> Hashable:
    """The GM's search and the players' are mostly the same wherever it gets to."""
    reached = (weights < np.inf).reshape(-1, *form.room.shape).any(axis=0)
    zones = tuple((id, zone.places, zone.watched) for id, zone in form.zones.items())
    return grid.diagonals, grid.provoke, window, zones, weights.tobytes(), form.extra[reached].tobytes()


@memo_by(_as_found, 4)
def provoked_by_square(
    grid: GridRules, form: Prices, window: SquareWindow, weights: Floats
) -> Mapping[Square, frozenset[int]]:
    """For all of a search's squares at once, leaving out those that provoke nobody. `weights` are by node."""
    left, top, width, height = window
    area, steps = width * height, scale(grid.diagonals, False)
    reached = np.flatnonzero(weights < np.inf)
    whole = np.full(len(weights), -1, np.int64)
    whole[reached] = weights[reached]
    costs = whole // int(HIGH)
    risky = (whole >= 0) & (whole % int(HIGH) >= LOW)
    if not risky.any():
        return {}
    ends, step = step_ends((steps.layers, height, width))[reached], steps.weigh(form)[reached]
    row, bit = np.nonzero(risky[ends] & (np.floor(step / HIGH) == costs[ends] - costs[reached, None]))
    order = np.lexsort((bit, ends[row, bit], costs[ends[row, bit]]))
    row, bit = row[order], bit[order]
    provoking = form.provokes.reshape(-1, 8)[reached[row] % area, bit]
    edges = reached[row].tolist(), ends[row, bit].tolist(), step[row, bit].tolist(), provoking.tolist()

    def square(node: int) -> Square:
        return node % width + left, node % area // width + top

    found: dict[int, Ways] = {}
    for node, arrivals in groupby(zip(*edges, strict=True), itemgetter(1)):
        ways = Ways()
        for start, _, weight, provokes in arrivals:
            added = provokes and provoked(grid, form.zones, square(start), form.zones, square(node))
            for foes, before in found[start].items() if start in found else ((NOBODY, weights.item(start)),):
                both = foes.union(added) if added else foes
                if before + weight < ways.get(both, math.inf):
                    ways[both] = before + weight
        found[node] = fewest(ways)

    # Of a square's nodes only the cheapest count, and if one of those is safe then so is the square.
    layered = np.where(whole < 0, whole.max(), costs).reshape(-1, area)
    cheapest = (layered == layered.min(axis=0)) & (whole >= 0).reshape(-1, area)
    cheapest &= ~(cheapest & ~risky.reshape(-1, area)).any(axis=0)
    best: dict[Square, Ways] = {}
    for node in np.flatnonzero(cheapest).tolist():
        place, ways = square(node), found[node]
        best[place] = min(best[place], ways, key=best_rank) if place in best else ways
    return {
        place: next(iter(ways)) if len(ways) == 1 else frozenset(best_rank(ways)[3]) for place, ways in best.items()
    }
