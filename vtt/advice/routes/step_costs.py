"""What each step costs one mover, over a window on the map."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from vtt.advice.routes.provoking import Grip, setting, zones
from vtt.geometry.arrays import Flags, T, cut, over_blocks, rectangle
from vtt.geometry.counting import SLACK, count
from vtt.geometry.squares import FEET_PER_SQUARE, Square, block
from vtt.geometry.steps import DIRECTIONS
from vtt.memo import Steady, memo, memo_by
from vtt.model.conditions import causes
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.standing import standing
from vtt.model.traits import traits
from vtt.tactics.crowd import space_of
from vtt.tactics.distance import apart, distance, gaps
from vtt.tactics.ground import ground
from vtt.tactics.knowledge.ground import off_limits
from vtt.tactics.movement.space import in_the_way, may_share, passing_cost
from vtt.tactics.movement.steps import steps
from vtt.tactics.traps import shunned_squares

SquareWindow = tuple[int, int, int, int]  # left, top, width, height

SHUT = 30_000
_WAYS_OF_MOVING = ("swimming", "climbing", "crawling")
_Costs = NDArray[np.int16]
# For each mask of open directions, what walls add to each step.
_SHUT_STEPS = np.unpackbits(~np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little") * np.int16(SHUT)
_movers = Steady[object](3)


class Leeway(NamedTuple):
    """How a search departs from the plain rules."""

    forced: frozenset[int] = frozenset()  # enemies whose squares it may enter by force
    ignored: frozenset[int] = frozenset()  # creatures that will be out of the way


class Prices(Struct, frozen=True, eq=False):
    """Arrays are indexed [y, x, direction] by the place that a step leaves, counted from the window's corner."""

    mover: Creature
    extra: _Costs  # squares on top of the step itself, or SHUT
    provokes: NDArray[np.uint8]  # how many foes
    zones: dict[int, Grip]
    asked: bool
    room: Flags  # it fits here, and meets nobody that it can't pass
    free: Flags  # it may stay here
    slow: dict[str, Flags | None]  # the map's difficult squares by cause; None is every square
    spreading: int  # squares, for the rest of its body to come out of a squeeze
    occupied: frozenset[Square]  # by anyone whom it would meet


def prices(game: Game, mover: Creature, window: SquareWindow, leeway: Leeway, asked: bool = True) -> Prices:
    """`asked` is as for `zones`."""
    forced, ignored = leeway
    left, top, width, height = window
    span, passing = mover.span, game.rules.grid.passing
    # One square more all round, for the squares that a step from the window's edge would enter.
    x0, y0, wide, high = left - 1, top - 1, width + span + 1, height + span + 1
    entry = np.zeros((high, wide), np.int16)
    slow = _slow_ground(game, mover)
    for name, mask in slow.items():  # ground comes first
        if mask is not None and not _marks_any(mask):
            continue
        there = True if mask is None else cut(mask, x0, y0, wide, high)
        entry = entry + there if name in _WAYS_OF_MOVING and game.rules.movement.costs_add else entry | there
    if (unknown := off_limits(game.scene)) is not None:
        entry[cut(unknown, x0, y0, wide, high)] = SHUT
    for trap_x, trap_y in shunned_squares(game, mover):
        if x0 <= trap_x < x0 + wide and y0 <= trap_y < y0 + high:
            entry[trap_y - y0, trap_x - x0] = SHUT
    held, barred = np.zeros((high, wide), bool), entry == SHUT
    others = in_the_way(game, mover, (x0, y0, x0 + wide, y0 + high))
    for other, able in others:
        if other.id not in ignored:
            x1, y1, x2, y2 = space_of(other)
            space = np.s_[max(0, y1 - y0) : y2 - y0, max(0, x1 - x0) : x2 - x0]
            cost = passing_cost(game.rules, mover, other, able)
            if cost is None:
                barred[space] = True
                cost = passing.force_cost if other.id in forced or not apart(mover, other) else SHUT
            if cost:
                entry[space] = np.maximum(entry[space], min(cost, SHUT))
            if not may_share(game.rules, mover, other):
                held[space] = True

    walls = steps(game.scene, span)
    extra = _entering(entry, span, width, height)
    if game.scene.heights and not traits(game.rules, mover).flying:
        extra = _with_climbing(game, mover, window, extra)
    if (near := _too_near(game, mover, window)) is not None:
        extra = np.where(_into(near, width, height), np.int16(SHUT), extra)
    extra = np.maximum(extra, _SHUT_STEPS.take(cut(walls.masks, *window) & _staying_in(width, height), axis=0))

    grips = zones(game, mover, (left, top, left + width, top + height), asked=asked)
    provokes = np.zeros(extra.shape, np.uint8)
    if grips:
        x, y, bit = (np.concatenate([zone.exits for zone in grips.values()]) - (left, top, 0)).T
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        np.add.at(provokes, (y[inside], x[inside], bit[inside]), 1)
    inner = np.s_[1 : height + 1, 1 : width + 1]
    room = cut(walls.room, *window) & ~over_blocks(np.logical_or, barred, span, span)[inner]
    free = room & ~over_blocks(np.logical_or, held, span, span)[inner]
    occupied = frozenset(square for other, _ in others for square in other.squares)
    spreading = 1 if traits(game.rules, mover).amorphous else 2
    return Prices(mover, extra, provokes, grips, asked, room, free, slow, spreading, occupied)


@memo(16)
def _marks_any(mask: Flags) -> bool:
    return bool(mask.any())


@lru_cache(8)
def _staying_in(width: int, height: int) -> NDArray[np.uint8]:
    """Masks of the directions that don't leave a window."""
    masks = np.full((height, width), 0xFF, np.uint8)
    for edge, axis, way in ((np.s_[:, 0], 0, -1), (np.s_[:, -1], 0, 1), (np.s_[0], 1, -1), (np.s_[-1], 1, 1)):
        masks[edge] &= sum(1 << bit for bit, direction in enumerate(DIRECTIONS) if direction[axis] != way)
    return masks


def _into(places: NDArray[T], width: int, height: int) -> NDArray[T]:
    """For each step from the window, the value where it ends. `places` start one square further up and left."""
    found = np.empty((height, width, 8), places.dtype)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        found[..., bit] = places[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
    return found


def wide_prices(game: Game, mover: Creature, window: SquareWindow, leeway: Leeway, asked: bool) -> Prices:
    """The same object for as long as the mover has only moved, as the prices of a whole map are dear to work out."""
    # Those whose space it already shares don't shut it in, as if it had forced them.
    forced = leeway.forced | {other.id for other, _ in in_the_way(game, mover, space_of(mover))}
    return _wide_prices(game, mover, window, leeway._replace(forced=forced), asked)


def _but_for_its_place(game: Game, mover: Creature, *terms: Hashable) -> Hashable:
    own = standing(mover), mover.at if feared_by(game, mover) else None, shunned_squares(game, mover)
    return setting(game, mover.id), _movers.stamp(own), steps(game.scene, mover.span), game.scene.fog.confines, terms


@memo_by(_but_for_its_place, 3)
def _wide_prices(game: Game, mover: Creature, window: SquareWindow, leeway: Leeway, asked: bool) -> Prices:
    return prices(game, mover, window, leeway, asked)


def reasons(game: Game, form: Prices, start: Square, to: Square) -> tuple[tuple[str, ...], list[Creature]]:
    """Why a step costs extra, and the enemies whose space it breaks into."""
    mover, span = form.mover, form.mover.span
    before = set(block(start, span))
    entered = [square for square in block(to, span) if square not in before]
    why = [name for name, mask in form.slow.items() if mask is None or any(mask[y, x] for x, y in entered)]
    if game.scene.heights and not traits(game.rules, mover).flying:
        height = ground(game.scene).height
        first, second = (int(height[y : y + span, x : x + span].max()) for x, y in (start, to))
        if abs(second - first) >= FEET_PER_SQUARE:
            why.append(f"climbing {game.rules.grid.length(abs(second - first))} {'up' if second > first else 'down'}")
    forced = []
    crowded = not form.occupied.isdisjoint(entered)
    for other, able in in_the_way(game, mover, (*to, to[0] + span, to[1] + span)) if crowded else ():
        if not set(other.squares).isdisjoint(entered):
            cost = passing_cost(game.rules, mover, other, able)
            if cost != 0:
                why.append(f"{'forcing ' if cost is None else ''}{other.name}'s square")
            if cost is None and before.isdisjoint(other.squares):
                forced.append(other)
    return tuple(why), forced


def feared_by(game: Game, mover: Creature) -> list[tuple[str, Creature]]:
    """Those whom it can't go closer to in a fight, each with the condition that says so."""
    fears = ((c.name, c.source) for c, rule in causes(game.rules, mover) if rule.no_approach and game.scene.fight)
    return [(name, source) for name, id in fears if (source := find(game.scene.creatures, id))]


def _too_near(game: Game, mover: Creature, window: SquareWindow) -> Flags | None:
    """The places in the window, and one more all round, that are closer than it is to something that it fears."""
    (left, top, width, height), near = window, None
    for _, source in feared_by(game, mover):
        places = rectangle(left - 1, top - 1, left + width + 1, top + height + 1)
        squares = count(game.rules.grid.diagonals, *gaps(game.scene, source, mover, places))
        closer = places[squares * FEET_PER_SQUARE < distance(game, mover, source) - SLACK] - (left - 1, top - 1)
        near = np.zeros((height + 2, width + 2), bool) if near is None else near
        near[closer[:, 1], closer[:, 0]] = True
    return near


def _slow_ground(game: Game, mover: Creature) -> dict[str, Flags | None]:
    able, squares = traits(game.rules, mover), ground(game.scene)
    slow: dict[str, Flags | None] = {"squeezing": None} if mover.squeezing and not able.amorphous else {}
    if able.phasing and able.flying:
        slow["passing through"] = squares.low > 0
    if not able.flying:
        if not able.leaping:
            slow["difficult ground"] = None if able.groping else squares.difficult
        if not (able.swims or able.leaping):
            slow["swimming"] = squares.water
        if not able.climbs:
            slow["climbing"] = squares.climb
        if able.crawling and not mover.speeds.get("crawl"):
            slow["crawling"] = None
    if able.swimming and not able.swims:
        slow["swimming"] = None
    return slow


def _entering(entry: _Costs, span: int, width: int, height: int) -> _Costs:
    """For each step, the dearest of the squares that it newly enters: a row, a column or both."""
    if span == 1:
        return _into(entry, width, height)
    rows, columns = over_blocks(np.maximum, entry, span, 1), over_blocks(np.maximum, entry, 1, span)
    extra = np.empty((height, width, 8), np.int16)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        x, y = 1 + dx, 1 + dy
        front_x, front_y = x + span - 1 if dx > 0 else x, y + span - 1 if dy > 0 else y
        column, row = (
            columns[y : y + height, front_x : front_x + width],
            rows[front_y : front_y + height, x : x + width],
        )
        extra[..., bit] = np.maximum(column, row) if dx and dy else column if dx else row
    return extra


def _with_climbing(game: Game, mover: Creature, window: SquareWindow, extra: _Costs) -> _Costs:
    """A step up or down a ledge is as long as the ledge is high, and all of it is difficult without a climb speed."""
    left, top, width, height = window
    span, slow = mover.span, 0 if traits(game.rules, mover).climbs else 1
    level = cut(ground(game.scene).height, left - 1, top - 1, width + span + 1, height + span + 1)
    level = over_blocks(np.maximum, level, span, span)
    beside = _into(level, width, height)
    ledge = np.abs(beside - level[1 : 1 + height, 1 : 1 + width, None]) // FEET_PER_SQUARE
    climbed = np.maximum(extra, slow) + (ledge - 1) * (1 + slow)
    return np.where(ledge > 0, np.minimum(climbed, SHUT), extra).astype(np.int16)
