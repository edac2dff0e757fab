"""One search from a mover, which then answers for every destination.

A weight packs three counts into one whole number: the cost, the provoking steps and the length as the crow flies.
Comparing weights so compares the cheapest first, then the least provoking, then the straightest.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.counting import Diagonals
from vtt.geometry.squares import Square
from vtt.geometry.steps import DIRECTIONS
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.graphs import far_distances, near_distances
from vtt.tactics.prices import SHUT, Prices, Window, prices
from vtt.tactics.provoking import provoked

# A search finds every route that costs no more than its radius, in squares. The last one takes in any map.
RADII = (12, 40, 200, 1_000_000)
SPREADING_COST = 2  # squares, for the rest of a body to come out of a squeeze

# A straight step, an odd diagonal and an even one. 577/408 is the square root of 2 to six figures.
_STEP_COSTS: dict[Diagonals, tuple[int, int, int]] = {
    "equal": (1, 1, 1),
    "alternating": (1, 1, 2),
    "euclidean": (408, 577, 577),
    "manhattan": (1, 2, 2),
}
_LENGTHS = [17 if dx and dy else 12 for dx, dy in DIRECTIONS]
_SUB_BLOCKS = ((0, 0), (1, 0), (0, 1), (1, 1))
_LOW, _HIGH, _HIGHEST = 2.0**20, 2.0**30, 2.0**43  # where the counts start in a weight
_MOST_LABELS = 8
_NOBODY: frozenset[int] = frozenset()


class Node(NamedTuple):
    squeezed: int  # 1 while its footprint is one size down
    odd: int  # 1 if the next diagonal is the dear one
    x: int
    y: int


class Hop(NamedTuple):
    start: Node
    end: Node
    extra: int
    provokes: int  # how many foes


@dataclass(frozen=True, eq=False)
class Search:
    game: Game
    source: Node
    window: Window
    forms: tuple[Prices, ...]  # at full size, then squeezed if it may
    safest: bool
    radius: int
    weights: Floats = field(init=False)  # of the best route to each node, as [squeezed, odd, y, x]
    _labels: dict[Node, dict[frozenset[int], float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", self._run())

    @property
    def whole(self) -> bool:
        """It took in the whole map, so what it didn't find can't be reached."""
        left, top, width, height = self.window
        scene = self.game.scene
        return self.radius > RADII[0] and (left, top, width, height) == (0, 0, scene.columns, scene.rows)

    @property
    def _digits(self) -> tuple[float, float]:
        """What one unit of cost and one provocation weigh."""
        return (_LOW, _HIGHEST) if self.safest else (_HIGH, _LOW)

    def squares(self) -> Floats:
        """The least cost of each place in the window, as [squeezed, y, x]."""
        best: Floats = self.weights.min(axis=1)
        found = np.isfinite(best)
        best[found] = best[found] // self._digits[0] / _STEP_COSTS[self.game.rules.grid.diagonals][0]
        return best

    def arrivals(self, square: Square, squeezed: int) -> list[Node]:
        """The ways to stand on a square: with an even or an odd count of diagonals."""
        if squeezed >= len(self.forms):
            return []
        nodes = (Node(squeezed, odd, *square) for odd in range(self.weights.shape[1]))
        return [node for node in nodes if self._weight(node) < math.inf]

    def rank(self, node: Node) -> tuple[float, int, float, list[int]]:
        """Orders the best routes to nodes. Its last part is who may react on the way, in a search that tracks that."""
        return min((weight // _HIGH, len(foes), weight, sorted(foes)) for foes, weight in self._ways(node).items())

    def hops(self, end: Node) -> list[Hop]:
        """The best route. Of equal ways back, each step takes the one nearest the straight line."""
        _, _, weight, chosen = self.rank(end)
        foes, node, route = frozenset(chosen), end, []
        run_x, run_y = end.x - self.source.x, end.y - self.source.y

        def off_line(node: Node) -> int:
            return abs((node.x - end.x) * run_y - (node.y - end.y) * run_x)

        while node != self.source:
            options = [
                (abs(before + step - weight), off_line(hop.start), hop, earlier, before)
                for hop, step, added in self._tight(node)
                for earlier, before in self._ways(hop.start).items()
                if earlier | added == foes
            ]
            hop, foes, weight = min(options, key=lambda option: option[:2])[2:]
            route.append(hop)
            node = hop.start
        return route[::-1]

    def _weight(self, node: Node) -> float:
        left, top, width, height = self.window
        x, y = node.x - left, node.y - top
        return self.weights.item(node.squeezed, node.odd, y, x) if 0 <= x < width and 0 <= y < height else math.inf

    def _tracks(self, weight: float) -> bool:
        """A foe reacts once however often it is provoked, so close by the foes are counted and not just the steps."""
        return not self.safest and self.radius <= RADII[1] and weight % _HIGH >= _LOW

    def _ways(self, node: Node) -> dict[frozenset[int], float]:
        """For each set of foes that a cheapest route here provokes, the least weight of such a route."""
        weight = self._weight(node)
        if not self._tracks(weight):
            return {_NOBODY: weight}
        if node not in self._labels:
            ways: dict[frozenset[int], float] = {}
            for hop, step, added in self._tight(node):
                for foes, before in self._ways(hop.start).items():
                    ways[foes | added] = min(ways.get(foes | added, math.inf), before + step)
            self._labels[node] = dict(sorted(ways.items(), key=lambda way: (len(way[0]), way[1]))[:_MOST_LABELS])
        return self._labels[node]

    def _tight(self, node: Node) -> Iterator[tuple[Hop, float, frozenset[int]]]:
        """The last steps of the cheapest routes to a node, each with its weight and the foes that it adds."""
        left, top, width, height = self.window
        squeezed, odd, x, y = node
        form, grid, weight_at = self.forms[squeezed], self.game.rules.grid, self.weights.item
        weight = weight_at(squeezed, odd, y - top, x - left)
        tracks = self._tracks(weight)
        most = (weight // _HIGH + 1) * _HIGH - 1 if tracks else weight * (1 + 1e-15)
        costs, (per_cost, per_foe), layers = _STEP_COSTS[grid.diagonals], self._digits, self.weights.shape[1]
        for bit, (dx, dy) in enumerate(DIRECTIONS):
            column, row, was_odd = x - dx - left, y - dy - top, (odd + 1) % layers if dx and dy else odd
            if not (0 <= column < width and 0 <= row < height):
                continue
            before = weight_at(squeezed, was_odd, row, column)
            if before < weight and (extra := form.extra.item(row, column, bit)) < SHUT:
                cost, foes = costs[1 + was_odd if dx and dy else 0], form.provokes.item(row, column, bit)
                step = (cost + extra * costs[0]) * per_cost + foes * per_foe + _LENGTHS[bit]
                if before + step <= most:
                    start = Node(squeezed, was_odd, x - dx, y - dy)
                    added = provoked(grid, form.zones, start[2:], form.zones, (x, y)) if tracks and foes else ()
                    yield Hop(start, node, extra, foes), step, frozenset(added)
        if len(self.forms) > 1 and form.room[y - top, x - left]:
            step = 1 if squeezed else SPREADING_COST * costs[0] * per_cost + 1
            for dx, dy in _SUB_BLOCKS:
                start = Node(0, odd, x - dx, y - dy) if squeezed else Node(1, odd, x + dx, y + dy)
                if self._weight(start) + step <= most:
                    yield Hop(start, node, 0, 0), step, _NOBODY

    def _run(self) -> Floats:
        left, top, width, height = self.window
        rule, (per_cost, per_foe) = self.game.rules.grid.diagonals, self._digits
        costs, layers = _STEP_COSTS[rule], 2 if rule == "alternating" else 1
        plain = np.array([[costs[1 + odd if dx and dy else 0] for dx, dy in DIRECTIONS] for odd in range(layers)])
        by_extra = np.append(np.arange(SHUT) * costs[0] * per_cost, np.inf)
        weights = []
        for form in self.forms:
            extra = by_extra.take(form.extra.ravel())
            provoking = np.flatnonzero(form.provokes.ravel() > 0)
            extra[provoking] += form.provokes.ravel()[provoking] * per_foe
            along_row = np.tile(plain * per_cost + _LENGTHS, width)
            weights.append((extra.reshape(1, height, -1) + along_row[:, None]).reshape(-1, 8))
        shape = (len(self.forms), layers, height, width)
        squeezed, odd, x, y = self.source
        source = int(np.ravel_multi_index((squeezed, odd, y - top, x - left), shape))
        limit = math.inf if self.whole else (self.radius + 1) * costs[0] * per_cost - 1
        if self.radius <= RADII[0] and len(self.forms) == 1:
            return near_distances(shape[1:], weights[0], source, limit).reshape(shape)
        links = self._size_changes(layers, SPREADING_COST * costs[0] * per_cost) if len(self.forms) > 1 else None
        return far_distances(shape[1:], weights, links, source, limit).reshape(shape)

    def _size_changes(self, layers: int, spreading: float) -> tuple[Ints, Ints, Floats]:
        """Edges that shrink the mover into any corner of its space, and edges that spread it out again."""
        _, _, width, height = self.window
        full_room, small_room = (np.tile(form.room.ravel(), layers) for form in self.forms)
        nodes = np.arange(layers * height * width)
        starts, ends, weights = [], [], []
        for dx, dy in _SUB_BLOCKS:
            full = nodes[(nodes % width + dx < width) & (nodes // width % height + dy < height)]
            small = full + dy * width + dx
            shrinks, spreads = small_room[small], full_room[full]
            starts += [full[shrinks], small[spreads] + len(nodes)]
            ends += [small[shrinks] + len(nodes), full[spreads]]
            weights += [np.ones(shrinks.sum()), np.full(spreads.sum(), spreading + 1)]
        return np.concatenate(starts), np.concatenate(ends), np.concatenate(weights)


def search(
    game: Game,
    mover: Creature,
    source: Node,
    radius: int,
    may_squeeze: bool = False,
    safest: bool = False,
    forced: frozenset[int] = _NOBODY,
    ignored: frozenset[int] = _NOBODY,
) -> Search:
    """Remembered, so a drag searches once and not at every move of the pointer."""
    remembered = _near if radius <= RADII[1] else _far
    return remembered(game, mover, tuple(source), radius, may_squeeze, safest, forced, ignored)


def can_shrink(mover: Creature) -> bool:
    return mover.but(squeezing=False).span > 1


def _search(
    game: Game,
    mover: Creature,
    source: tuple[int, ...],
    radius: int,
    may_squeeze: bool,
    safest: bool,
    forced: frozenset[int],
    ignored: frozenset[int],
) -> Search:
    start, scene = Node(*source), game.scene
    if radius <= RADII[0] and not may_squeeze:
        window = (start.x - RADII[0], start.y - RADII[0], 2 * RADII[0] + 1, 2 * RADII[0] + 1)
    else:
        left, top = max(0, start.x - radius - 2), max(0, start.y - radius - 2)
        right, bottom = min(scene.columns, start.x + radius + 3), min(scene.rows, start.y + radius + 3)
        window = (left, top, right - left, bottom - top)
    forms = [mover.but(squeezing=False), mover.but(squeezing=True)][: 1 + may_squeeze]
    return Search(game, start, window, tuple(prices(game, f, window, forced, ignored) for f in forms), safest, radius)


_near, _far = memo(48)(_search), memo(8)(_search)
