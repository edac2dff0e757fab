"""The grid rules written the slow and obvious way, with none of the product's geometry, to check it against."""

import heapq
import itertools
import math
from functools import cache

import shapely
from hypothesis import strategies as st
from shapely import LineString, Point, box

from vtt.model.traits import traits
from vtt.rules.grid import SIZES

STOPS_MOVEMENT = ("wall", "door", "secret", "window", "bars", "railing")
STOPS_EFFECTS = ("wall", "door", "secret", "window")
TOUCH = 1e-9
SEEDS = st.integers(0, 999)


def every_square(game):
    return list(itertools.product(range(game.scene.columns), range(game.scene.rows)))


def middle(square):
    return square[0] + 0.5, square[1] + 0.5


def corners(square):
    return [(square[0] + dx, square[1] + dy) for dx in (0.01, 0.99) for dy in (0.01, 0.99)]


def cell(square, span=1):
    return box(*square, square[0] + span, square[1] + span)


def line(a, b):
    return LineString((a, b)) if a != b else Point(a)


def by_rule(rule, a, b):
    most, least = max(a, b), min(a, b)
    return {"equal": most, "alternating": most + least // 2, "euclidean": math.hypot(a, b), "manhattan": a + b}[rule]


def opposite_edges(segment, square, span=1):
    ring = list(cell(square, span).exterior.coords)
    met = [segment.distance(LineString(ring[n : n + 2])) <= TOUCH for n in range(4)]
    return (met[0] and met[2]) or (met[1] and met[3])


class Slow:
    def __init__(self, game):
        self.game, self.scene, self.grid = game, game.scene, game.rules.grid
        self.kinds = {(x, y): kind for y, row in enumerate(self.scene.terrain) for x, kind in enumerate(row)}
        self.solids = [square for square, kind in self.kinds.items() if kind == "#"]
        self.heights = {(x, y): feet for x, y, feet in self.scene.heights}
        self.blocked, self.total = cache(self.blocked), cache(self.total)
        self.shapes = cache(self.shapes)

    def shapes(self, kinds):
        walls = [LineString((w.a, w.b)) for w in self.scene.walls if w.kind in kinds and w.id not in self.scene.opened]
        return [*walls, *(map(cell, self.solids) if "wall" in kinds else ())]

    def blocked(self, a, b, kinds=STOPS_EFFECTS):
        shapes = self.shapes(kinds)
        return bool(shapes) and bool(shapely.distance(line(a, b), shapes).min() <= TOUCH)

    def base(self, creature):
        return creature.elevation + max(self.heights.get(square, 0) for square in creature.squares)

    def cubes(self, creature):
        return [(x, y, self.base(creature) // 5 + z) for x, y in creature.squares for z in range(creature.span)]

    def gaps(self, a, b):
        pairs = list(itertools.product(self.cubes(a), self.cubes(b)))
        return [min(abs(p[axis] - q[axis]) for p, q in pairs) for axis in range(3)]

    def feet(self, a, b):
        across, down, up = self.gaps(a, b)
        return 5 * by_rule(self.grid.diagonals, by_rule(self.grid.diagonals, across, down), up)

    def total(self, start, end):
        if not self.blocked(middle(start), middle(end)):
            return False
        centre_line = line(middle(start), middle(end))
        if self.grid.cover.solid_is_total and any(opposite_edges(centre_line, solid) for solid in self.solids):
            return True
        return all(self.blocked(p, q) for p in corners(start) for q in corners(end))

    def walled_off(self, a, b):
        return all(self.total(start, end) for start in a.squares for end in b.squares)

    def in_reach(self, a, b):
        reach = traits(self.game.rules, a).reach
        if max(abs(a.at[0] - b.at[0]), abs(a.at[1] - b.at[1])) > reach / 5 + max(a.span, b.span):
            return False
        two_diagonals = self.grid.reach_takes_diagonals and reach == 10 and max(self.gaps(a, b)) <= 2
        near = self.feet(a, b) <= reach or (two_diagonals and self.feet(a, b) < 20 and min(self.gaps(a, b)) < 2)
        return near and not self.walled_off(a, b)

    def flanks(self, a, target):
        allies = [c for c in self.scene.creatures if not c.opposes(a) and c.id not in (a.id, target.id)]
        return (
            self.grid.flanking
            and self.in_reach(a, target)
            and any(
                opposite_edges(line(middle(p), middle(q)), target.at, target.span)
                for ally in allies
                if self.in_reach(ally, target)
                for p in a.squares
                for q in ally.squares
            )
        )

    def cover(self, a, b):
        """On level ground, with nobody flying."""
        rules = self.grid.cover
        level = min(self._cover(a, b, start, end) for start in a.squares for end in b.squares)
        return ("none", rules.lower, rules.higher or rules.lower, "total")[level]

    def _cover(self, a, b, start, end):
        if self.total(start, end):
            return 3
        if self.grid.cover.method == "centre":
            return self._grade([self._meets(a, b, middle(start), middle(end))])
        return min(self._grade([self._meets(a, b, p, q) for q in corners(end)]) for p in corners(start))

    def _grade(self, lines):
        blocked = [things for things in lines if things]
        things = set().union(*blocked)
        if self.grid.cover.by_source:
            return 2 if things - {"creature"} else int(bool(things))
        return 2 if len(blocked) >= 3 and "wall" in things else int(bool(blocked))

    def _meets(self, a, b, p, q):
        def through(square, span=1):
            return line(p, q).intersects(cell(square, span).buffer(-1e-7))

        things = {"wall"} if self.blocked(p, q) else set()
        low = [s for s, kind in self.kinds.items() if kind == "=" and s not in (*a.squares, *b.squares)]
        if self.blocked(p, q, ("bars", "curtain") if self.grid.cover.curtains else ("bars",)) or any(map(through, low)):
            things.add("thing")
        for third in self.scene.creatures:
            if third.id not in (a.id, b.id) and through(third.at, third.span):
                larger = SIZES.index(third.size) - max(SIZES.index(a.size), SIZES.index(b.size))
                things.add("giant" if larger >= 2 else "creature")
        return things

    def fits(self, mover):
        squares = mover.squares
        pairs = [(p, q) for p, q in itertools.combinations(squares, 2) if math.dist(p, q) < 2]
        return all(self.kinds.get(square, "#") != "#" for square in squares) and not any(
            self.blocked(middle(p), middle(q), STOPS_MOVEMENT) for p, q in pairs
        )

    def met(self, mover, squares):
        top = mover.elevation + 5 * mover.span
        level = [c for c in self.scene.creatures if c.elevation < top and c.elevation + 5 * c.span > mover.elevation]
        return [c for c in level if c.id != mover.id and set(c.squares) & set(squares)]

    def toll(self, mover, other):
        passing = self.grid.passing
        if not mover.opposes(other):
            return passing.ally_cost
        if (other.size == "tiny" and passing.enemy_tiny) or (mover.size == "tiny" and passing.tiny_mover):
            return 0
        sizes = abs(SIZES.index(mover.size) - SIZES.index(other.size))
        return passing.enemy_cost if sizes >= (passing.enemy_size_gap or math.inf) else math.inf

    def extra(self, before, after):
        """Squares on top of the step itself; infinite if it is not legal."""
        pairs = zip(before.squares, after.squares, strict=True)
        if not self.fits(after) or any(self.blocked(middle(p), middle(q), STOPS_MOVEMENT) for p, q in pairs):
            return math.inf
        entered, walking = set(after.squares) - set(before.squares), not after.elevation
        slow = walking and any(self.kinds[square] in "~=%^" for square in entered)
        extra = max([int(slow), *(self.toll(after, other) for other in self.met(after, entered))])
        ledge = abs(self.base(after) - self.base(before)) // 5 * walking
        return max(extra, 1) + 2 * (ledge - 1) if ledge else extra

    def grips(self, mover):
        rules = self.game.rules
        foes = [c for c in self.scene.creatures if c.opposes(mover) and traits(rules, c).threatens]
        foes = [c for c in foes if c.fields.get("reactive_strike") or "reactive_strike" not in rules.fields]
        if self.grid.provoke == "leave_adjacent":
            return frozenset(c.id for c in foes if max(self.gaps(c, mover)) <= 1 and not self.walled_off(c, mover))
        return frozenset(c.id for c in foes if self.grid.provoke != "never" and self.in_reach(c, mover))

    def routes(self, mover):
        """For each square where a move may end: the least feet, and the fewest foes provoked at that price."""
        extra = cache(lambda at, to: self.extra(mover.but(at=at), mover.but(at=to)))
        grips = cache(lambda at: self.grips(mover.but(at=at)))
        queue, cheapest, seen, best = [(0, 0, (), mover.at, mover.diagonals % 2, 0)], {}, set(), {}
        while queue:
            rounded, _, foes, at, odd, cost = heapq.heappop(queue)
            if (at, odd, foes) in seen or cheapest.setdefault((at, odd), rounded) < rounded:
                continue
            seen.add((at, odd, foes))
            best.setdefault(at, (5 * cost, len(foes)))
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                to = at[0] + dx, at[1] + dy
                if to != at and extra(at, to) < math.inf:
                    diagonal = bool(dx and dy)
                    step = by_rule(self.grid.diagonals, 1, 1) if diagonal else 1
                    price = cost + step + extra(at, to) + (diagonal and odd and self.grid.diagonals == "alternating")
                    angered = grips(at) if self.grid.provoke == "leave_square" else grips(at) - grips(to)
                    now = tuple(sorted(angered.union(foes)))
                    heapq.heappush(queue, (round(price, 6), len(now), now, to, (odd + diagonal) % 2, price))
        return {at: found for at, found in best.items() if at == mover.at or self._may_end(mover.but(at=at))}

    def _may_end(self, mover):
        return all("tiny" in (mover.size, other.size) for other in self.met(mover, mover.squares))
