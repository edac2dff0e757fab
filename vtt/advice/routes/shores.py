"""The search for one with two speeds, to whom the cost of a step hangs on the way so far.

Having spent less is never the worse for what follows, so the first way to settle a square is still the best.
"""

import math
from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from vtt.advice.routes.provoking import provoked
from vtt.advice.routes.search import RADII, Hop, Node, window_round
from vtt.advice.routes.step_costs import SHUT, Leeway, prices
from vtt.advice.routes.weights import DIAGONAL_SQUARES, LENGTHS
from vtt.geometry.arrays import Floats, cut
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.steps import DIRECTIONS
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.ground import ground
from vtt.turns.movement_cost import drag_cost
from vtt.turns.swimming import at_either_speed, gait_of, has_two_speeds, swims_freely_for

_Arrival = tuple[Node, int, int, int]  # where from, the foes until then, and this step's extra squares and foes
_NEVER = (math.inf,)


class Spent(NamedTuple):
    """On the way to a node. The least is the best."""

    effort: float = 0
    foe_count: int = 0
    feet: float = 0
    length: int = 0
    foes: frozenset[int] = frozenset()


class ShoreSearch:
    """It goes as far as `feet` at the present speed pay for or, with `beyond`, as far as later turns would too."""

    def __init__(
        self, game: Game, mover: Creature, source: Node, spent: Spent, feet: float, beyond: bool, leeway: Leeway
    ) -> None:
        self.source = source
        self.window = window_round(game, source, _radius(game, mover, feet, beyond), False)
        self.forms = (prices(game, mover, self.window, leeway),)
        self._drag = drag_cost(game, mover)
        self.spent: dict[Node, Spent] = {}  # the best way to each
        self._last: dict[tuple[Node, int], _Arrival] = {}  # by how many foes the way there provokes
        self._spread(game, mover, spent, feet, beyond)

    def arrivals(self, square: Square) -> list[Node]:
        return [node for odd in (0, 1) if (node := Node(0, odd, *square)) in self.spent]

    def hops(self, end: Node) -> list[Hop]:
        route, count = [], self.spent[end].foe_count
        while end != self.source:
            start, count, extra, foes = self._last[end, count]
            route.append(Hop(start, end, extra, foes))
            end = start
        return route[::-1]

    def squares(self) -> Floats:
        """As a plain search gives them."""
        left, top, width, height = self.window
        found = np.full((1, height, width), np.inf)
        for (x, y), spent in self._best().items():
            found[0, y - top, x - left] = spent.feet / FEET_PER_SQUARE / self._drag
        return found

    def provoked_by_square(self) -> Mapping[Square, frozenset[int]]:
        return {square: spent.foes for square, spent in self._best().items() if spent.foes}

    def _best(self) -> dict[Square, Spent]:
        ranked = sorted(self.spent.items(), key=lambda each: (each[1][:4], each[0]), reverse=True)
        return {(node.x, node.y): spent for node, spent in ranked}

    def _spread(self, game: Game, mover: Creature, so_far: Spent, feet: float, beyond: bool) -> None:
        (left, top, _, _), form, grid = self.window, self.forms[0], game.rules.grid
        extras, provokes = form.extra.tolist(), form.provokes.tolist()
        water = cut(ground(game.scene).water, *self.window).tolist()
        (after, most), freely = gait_of(game, mover, feet), swims_freely_for(game, mover)
        diagonals, a_square = DIAGONAL_SQUARES[grid.diagonals], FEET_PER_SQUARE * self._drag
        # A dearer way is followed too if it provokes fewer, as a shore may yet even out the price.
        waiting, fewest = [(so_far[:4], self.source, (self.source, 0, 0, 0), so_far.foes)], dict[Node, float]()
        queued: dict[tuple[Node, int], tuple[float, ...]] = {}
        while waiting:
            rank, node, arrival, foes = heappop(waiting)
            if len(foes) >= fewest.get(node, math.inf):
                continue
            fewest[node], self._last[node, len(foes)] = len(foes), arrival
            self.spent.setdefault(node, Spent(*rank, foes))
            (_, odd, x, y), (effort, _, gone, length) = node, rank
            afloat = water[y - top][x - left] if length else mover.afloat
            for bit, extra in enumerate(extras[y - top][x - left]):
                dx, dy = DIRECTIONS[bit]
                to = Node(0, (odd + 1) % len(diagonals) if dx and dy else odd, x + dx, y + dy)
                if extra >= SHUT or len(foes) >= fewest.get(to, math.inf):
                    continue
                wet = water[y + dy - top][x + dx - left]
                cost = ((diagonals[odd] if dx and dy else 1) + extra) * a_square
                cost += a_square if wet and gone + cost > freely else 0
                if (total := after(effort, cost, afloat, wet)) > most and not beyond:
                    continue
                count = provokes[y - top][x - left][bit]
                met = foes.union(provoked(grid, form.zones, (x, y), form.zones, to[2:])) if count else foes
                if (rank := (total, len(met), gone + cost, length + LENGTHS[bit])) < queued.get((to, len(met)), _NEVER):
                    queued[to, len(met)] = rank
                    heappush(waiting, (rank, to, (node, len(foes), extra, count), met))


def meets_a_shore(game: Game, mover: Creature, feet: float, *, beyond: bool = False) -> bool:
    """Whether a plain search may be wrong about what so many feet pay for."""
    if not (has_two_speeds(game.rules, mover) or swims_freely_for(game, mover) < math.inf):
        return False
    window = window_round(game, Node(0, 0, *mover.at), _radius(game, mover, feet, beyond), False)
    return bool((cut(ground(game.scene).water, *window) != mover.afloat).any())


def legs_by_shores(
    game: Game, mover: Creature, source: Node, waypoints: Sequence[Square], feet: float, leeway: Leeway
) -> list[tuple[ShoreSearch, Node]] | None:
    """None if there is no way near enough."""
    for beyond in (False, True):
        ways: dict[Node, tuple[Spent, list[tuple[ShoreSearch, Node]]]] = {source: (Spent(), [])}
        for square in waypoints:
            searches = [
                (shore_search(game, mover, node, spent, feet, beyond, leeway), legs)
                for node, (spent, legs) in ways.items()
            ]
            ends = [(found, end, legs) for found, legs in searches for end in found.arrivals(square)]
            ends.sort(key=lambda each: (each[0].spent[each[1]][:4], each[1]))
            ways = {end: (found.spent[end], [*legs, (found, end)]) for found, end, legs in reversed(ends)}
        if ways:
            return min(ways.items(), key=lambda way: (way[1][0][:4], way[0]))[1][1]
    return None


@memo(16)
def shore_search(
    game: Game, mover: Creature, source: Node, spent: Spent, feet: float, beyond: bool, leeway: Leeway
) -> ShoreSearch:
    return ShoreSearch(game, mover, source, spent, feet, beyond, leeway)


def _radius(game: Game, mover: Creature, feet: float, beyond: bool) -> int:
    return max(RADII[1] if beyond else 1, int(at_either_speed(game, mover, feet) // FEET_PER_SQUARE))
