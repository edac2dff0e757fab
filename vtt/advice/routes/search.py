"""One search from a mover, which then answers for every destination, and the routes that are read back from it.

Inside, a node is its place in the flattened array of weights.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from vtt.advice.routes.graphs import far_distances, near_distances
from vtt.advice.routes.provoking import provoked
from vtt.advice.routes.risks import NOBODY, Rank, Ways, best_rank, fewest, provoked_by_square
from vtt.advice.routes.step_costs import SHUT, Leeway, Prices, SquareWindow, prices, wide_prices
from vtt.advice.routes.weights import HIGH, LOW, SUB_BLOCKS, scale
from vtt.geometry.arrays import Floats
from vtt.geometry.squares import Square
from vtt.geometry.steps import DIRECTIONS
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game

# A search finds every route that costs no more than its radius, in squares. The last one takes in any map.
RADII = (12, 40, 70, 200, 1_000_000)
ONE_MOVE = 6  # squares: the usual speed, and a quarter of the work of the first of those

_PLAIN = Leeway()

# How many nodes back a step starts, its plain weight, and its extras and foes by the square that it leaves.
_Direction = tuple[int, float, Sequence[int], Sequence[int]]
_LastStep = tuple[int, float, int, int, frozenset[int]]  # where from, its weight, extra, how many foes, and which


class Node(NamedTuple):
    squeezed: int  # 1 while its footprint is one size down
    odd: int  # 1 if the next diagonal is the dear one
    x: int
    y: int


class Hop(Struct, frozen=True):
    start: Node
    end: Node
    extra: int
    provokes: int  # how many foes


class Search:
    def __init__(
        self,
        game: Game,
        source: Node,
        window: SquareWindow,
        forms: tuple[Prices, ...],  # at full size, then squeezed if it may
        safest: bool,
        radius: int,
    ) -> None:
        self.source, self.window, self.forms, self.radius = source, window, forms, radius
        # It took in the whole map, so what it didn't find can't be reached.
        self.whole = radius > RADII[0] and window == (0, 0, game.scene.columns, game.scene.rows)
        self._grid, self._scale = game.rules.grid, scale(game.rules.grid.diagonals, safest)
        self._counts_foes = not safest and radius <= RADII[1]  # and not just the steps that provoke
        self._layers, self._area = self._scale.layers, window[2] * window[3]
        self._labels: dict[int, Ways] = {}
        self._weights = self._weighed()  # of the best route to each node
        self._weight: memoryview[float] = self._weights.data.cast("B").cast("d")  # quicker to read one at a time

    def squares(self) -> Floats:
        """The least cost of each place in the window, as [squeezed, y, x]."""
        best: Floats = self._weights.reshape(len(self.forms), self._layers, -1, self.window[2]).min(axis=1)
        found = np.isfinite(best)
        best[found] = best[found] // self._scale.per_cost / self._scale.costs[0, 0]
        return best

    def arrivals(self, square: Square, squeezed: int) -> list[Node]:
        """The ways to stand on a square: with an even or an odd count of diagonals."""
        if squeezed >= len(self.forms) or not self._holds(*square):
            return []
        nodes = (Node(squeezed, odd, *square) for odd in range(self._layers))
        return [node for node in nodes if self._weight[self._index(*node)] < math.inf]

    def rank(self, node: Node) -> Rank:
        """Orders the best routes to nodes. Its last part is who may react on the way, in a search that tracks that."""
        return best_rank(self._ways(self._index(*node)))

    def provoked_by_square(self) -> Mapping[Square, frozenset[int]]:
        """The last part of every square's best rank, where it is not empty. For a close search without squeezing."""
        return provoked_by_square(self._grid, self.forms[0], self.window, self._weights)

    def hops(self, end: Node) -> list[Hop]:
        """The best route. Of equal ways back, each step takes the one nearest the straight line."""
        _, _, weight, chosen = self.rank(end)
        foes, route = frozenset(chosen), []
        node, index, source = end, self._index(*end), self._index(*self.source)
        (left, top, width, _), area = self.window, self._area
        run_x, run_y = end.x - self.source.x, end.y - self.source.y

        def off_line(index: int) -> int:
            y, x = divmod(index % area, width)
            return abs((x + left - end.x) * run_y - (y + top - end.y) * run_x)

        while index != source:
            steps = self._tight(index)
            if len(steps) == 1 and not foes:
                index, _, extra, provokes, _ = steps[0]
                weight = self._weight[index]
            else:
                options = [
                    (abs(before + step - weight), off_line(start), start, extra, provokes, earlier, before)
                    for start, step, extra, provokes, added in steps
                    for earlier, before in self._ways(start).items()
                    if earlier | added == foes
                ]
                index, extra, provokes, foes, weight = min(options, key=itemgetter(0, 1))[2:]
            route.append(Hop(previous := self._node(index), node, extra, provokes))
            node = previous
        return route[::-1]

    def _holds(self, x: int, y: int) -> bool:
        left, top, width, height = self.window
        return left <= x < left + width and top <= y < top + height

    def _index(self, squeezed: int, odd: int, x: int, y: int) -> int:
        left, top, width, _ = self.window
        return (squeezed * self._layers + odd) * self._area + (y - top) * width + x - left

    def _node(self, index: int) -> Node:
        left, top, width, _ = self.window
        layer, square = divmod(index, self._area)
        return Node._make((layer // self._layers, layer % self._layers, square % width + left, square // width + top))

    def _ways(self, node: int) -> Ways:
        weight = self._weight[node]
        if not (self._counts_foes and weight % HIGH >= LOW):
            return {NOBODY: weight}
        if node not in self._labels:
            ways: Ways = {}
            for start, step, _, _, added in self._tight(node):
                for foes, before in self._ways(start).items():
                    ways[foes | added] = min(ways.get(foes | added, math.inf), before + step)
            self._labels[node] = fewest(ways)
        return self._labels[node]

    @cached_property
    def _steps_into(self) -> list[list[_Direction]]:
        return [self._arriving(form, odd) for form in self.forms for odd in range(self._layers)]

    def _arriving(self, form: Prices, odd: int) -> list[_Direction]:
        steps: list[_Direction] = []
        for bit, (dx, dy) in enumerate(DIRECTIONS):
            was_odd = (odd + 1) % self._layers if dx and dy else odd
            back = (odd - was_odd) * self._area + dy * self.window[2] + dx
            extra, provokes = form.extra.ravel().data[bit::8], form.provokes.ravel().data[bit::8]
            steps.append((back, self._scale.plain.item(was_odd, bit), extra, provokes))
        return steps

    def _tight(self, node: int) -> list[_LastStep]:
        """The last steps of the cheapest routes to a node."""
        weight_at, area = self._weight, self._area
        weight, into, found = weight_at[node], self._steps_into[node // area], []
        tracks = self._counts_foes and weight % HIGH >= LOW
        most = (weight // HIGH + 1) * HIGH - 1 if tracks else weight * (1 + 1e-15)
        for back, plain, extras, provokes in into:
            # A start outside the window wraps round to its far edge, where this step is shut.
            start = (node - back) % len(weight_at)
            if (before := weight_at[start]) < weight and (extra := extras[start % area]) < SHUT:
                foes = provokes[start % area]
                step = plain + extra * self._scale.per_square + foes * self._scale.per_foe
                if before + step <= most:
                    added = self._provoked(start, node) if tracks and foes else NOBODY
                    found.append((start, step, extra, foes, added))
        return found if len(self.forms) == 1 else found + self._size_changes(node, most)

    def _provoked(self, start: int, end: int) -> frozenset[int]:
        before, after = self._node(start), self._node(end)
        zones = self.forms[after.squeezed].zones
        return frozenset(provoked(self._grid, zones, before[2:], zones, after[2:]))

    def _size_changes(self, node: int, most: float) -> list[_LastStep]:
        squeezed, odd, x, y = self._node(node)
        if not self.forms[squeezed].room.item(node % self._area):
            return []
        step, way = (1.0, -1) if squeezed else (self.forms[0].spreading * self._scale.per_square + 1, 1)
        places = ((x + way * dx, y + way * dy) for dx, dy in SUB_BLOCKS)
        starts = (self._index(1 - squeezed, odd, *place) for place in places if self._holds(*place))
        return [(start, step, 0, 0, NOBODY) for start in starts if self._weight[start] + step <= most]

    def _weighed(self) -> Floats:
        shape, source = (self._layers, self.window[3], self.window[2]), self._index(*self.source)
        limit = math.inf if self.whole else (self.radius + 1) * self._scale.per_square - 1
        weights = [self._scale.weigh(form) for form in self.forms]
        if self.radius <= RADII[0] and len(self.forms) == 1:
            return near_distances(shape, weights[0], source, limit)
        links = self._scale.size_changes(*self.forms) if len(self.forms) > 1 else None
        return far_distances(shape, weights, links, source, limit)


def search(
    game: Game,
    mover: Creature,
    source: Node,
    radius: int,
    may_squeeze: bool = False,
    safest: bool = False,
    leeway: Leeway = _PLAIN,
) -> Search:
    """Remembered, so a drag searches once and not at every move of the pointer."""
    remembered = _near if radius <= RADII[1] else _far
    return remembered(game, mover, source, radius, may_squeeze, safest, leeway)


def can_shrink(mover: Creature) -> bool:
    return mover.but(squeezing=False).span > 1


def window_round(game: Game, start: Node, radius: int, may_squeeze: bool) -> SquareWindow:
    if radius <= RADII[0] and not may_squeeze:
        return start.x - radius, start.y - radius, 2 * radius + 1, 2 * radius + 1
    left, top = max(0, start.x - radius - 2), max(0, start.y - radius - 2)
    right, bottom = min(game.scene.columns, start.x + radius + 3), min(game.scene.rows, start.y + radius + 3)
    return left, top, right - left, bottom - top


def _search(
    game: Game,
    mover: Creature,
    start: Node,
    radius: int,
    may_squeeze: bool,
    safest: bool,
    leeway: Leeway,
) -> Search:
    window, priced = window_round(game, start, radius, may_squeeze), wide_prices if radius > RADII[1] else prices
    # Over a whole map, foes only settle ties between routes, so the rules are asked just about those on the way.
    asked = safest or radius <= RADII[1]
    forms = [mover.but(squeezing=False) if mover.squeezing else mover, mover.but(squeezing=True)][: 1 + may_squeeze]
    return Search(game, start, window, tuple(priced(game, f, window, leeway, asked) for f in forms), safest, radius)


_near, _far = memo(48)(_search), memo(8)(_search)
