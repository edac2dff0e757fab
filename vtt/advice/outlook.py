"""Looking ahead: what would follow from ending a move on each square. Places are a creature's top-left square."""

from collections.abc import Callable, Collection

import numpy as np

from vtt.advice.routes.finding import paying, route, search_within
from vtt.advice.routes.paid_for import affordable, paid_for
from vtt.advice.routes.search import RADII
from vtt.geometry.arrays import Flags, Ints, as_array, as_squares, rectangle
from vtt.geometry.counting import gap, round_up
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import free_move, hostile, traits
from vtt.tactics.cover.grades import NONE, TOTAL, in_the_open, light_counts, light_level
from vtt.tactics.cover.total import cut_off
from vtt.tactics.crowd import standing_in
from vtt.tactics.distance import apart, gaps
from vtt.tactics.flanking import flanking_reach, opposite, partners
from vtt.tactics.ground import altitudes, ground
from vtt.tactics.reach import near_enough, places_in_reach, within_reach

_TRACKED_FEET = RADII[1] * FEET_PER_SQUARE


def foes_of(game: Game, creature: Creature) -> list[Creature]:
    everyone = standing_in(game, 0, 0, game.scene.columns, game.scene.rows)
    return [other for other, able in everyone if hostile(game.rules, other, creature) and able.can_act]


def provoking(game: Game, mover: Creature, costs: dict[Square, float], feet: float) -> dict[Square, frozenset[int]]:
    """Of the places in `costs`, which `feet` pay for: those whose route provokes, and whom. It looks 200 ft at most."""
    if not (free := free_move(game.rules, mover)):
        return _provoking(game, mover, costs, feet)
    near = paid_for(game, mover, costs, free)
    further = {at: cost for at, cost in costs.items() if at not in near}
    return _provoking(game, paying(game, mover), further, feet) | _provoking(game, mover, near, free)


def _provoking(game: Game, mover: Creature, costs: dict[Square, float], feet: float) -> dict[Square, frozenset[int]]:
    found = search_within(game, mover, min(feet, _TRACKED_FEET), two_speeds=True)
    if not any(form.zones for form in found.forms):
        return {}
    if len(found.forms) == 1:
        return {place: foes for place, foes in found.provoked_by_square().items() if place in costs}
    ways = ((place, route(game, mover, [place])) for place in costs)
    return {place: frozenset(way.provokes) for place, way in ways if way and way.provokes}


def flanking_places(
    game: Game, mover: Creature, places: Collection[Square], target: Creature | None = None
) -> frozenset[Square]:
    """Where the mover would flank the target or, without one, any foe."""
    able = traits(game.rules, mover)
    if not (game.rules.grid.flanking and able.threatens and places):
        return frozenset()
    reach = flanking_reach(game, mover)
    (xs, ys), margin = zip(*places, strict=True), reach // FEET_PER_SQUARE
    around = standing_in(
        game, min(xs) - margin, min(ys) - margin, max(xs) + margin + mover.span, max(ys) + margin + mover.span
    )
    result: set[Square] = set()
    for foe in [target] if target else [other for other, _ in around if other.opposes(mover) and other.hp > 0]:
        if foe.id not in able.friends and (allies := partners(game, mover, foe)):
            beside = as_array(within_reach(game, foe, mover, places, reach))
            for ally in allies if len(beside) else ():
                result.update(_lit(game, mover, foe, beside[opposite(game, mover, beside, ally, foe)], TOTAL - 1))
    return frozenset(result)


def attacking_places(
    game: Game, mover: Creature, places: Collection[Square], target: Creature, feet: int | None = None
) -> frozenset[Square]:
    """Where an attack of that range, or else the mover's furthest, would carry to the target."""
    near = within_reach(game, target, mover, places, traits(game.rules, mover).range if feet is None else feet)
    return frozenset(_lit(game, mover, target, as_array(near), TOTAL - 1))


def clear_shots(game: Game, mover: Creature, places: Collection[Square], target: Creature) -> frozenset[Square]:
    """From where the target would have no cover against the mover."""
    every = as_array(places)
    clear = every[in_the_open(game, target, mover, every, fixed_attacks=False)]
    return frozenset(_lit(game, mover, target, clear, NONE))


def shelter(game: Game, mover: Creature, places: Collection[Square]) -> frozenset[Square]:
    """Where the mover would have some cover from every foe that can act."""
    left = as_array(places)
    # The nearest foes rule out the most places, which leaves little to test against the rest.
    for foe in sorted(foes_of(game, mover), key=lambda foe: apart(foe, mover)):
        if not len(left):
            break
        bare = in_the_open(game, foe, mover, left, fixed_attacks=True)
        if light_counts(game):
            bare[bare] = [light_level(game, foe, mover.but(at=place)) == NONE for place in as_squares(left[bare])]
        left = left[~bare]
    return frozenset(as_squares(left))


def threats(
    game: Game, mover: Creature, within: float, next_turn_feet: Callable[[Creature], float]
) -> tuple[frozenset[Square], frozenset[Square]]:
    """The squares that foes reach now, and the others that they could reach after moving on their next turn.

    It counts the foes that could bear on a square `within` so many feet of the mover, and squares at the mover's
    elevation. Light is not counted, as a foe may bring its own.
    """
    probe = mover.but(size="medium", wide=0, squeezing=False)
    now: set[Square] = set()
    soon: set[Square] = set()
    for foe in foes_of(game, mover):
        able = traits(game.rules, foe)
        feet = next_turn_feet(foe) if able.threatens else 0
        if able.threatens and apart(foe, mover) * FEET_PER_SQUARE <= within + feet + able.reach:
            now.update(filter(ground(game.scene).has_floor, places_in_reach(game, foe, probe, able.reach)))
            stops = as_array(affordable(game, foe.but(diagonals=0) if foe.diagonals else foe, feet))
            soon.update(_reached_from(game, foe, stops, probe, soon))
    return frozenset(now), frozenset(soon - now)


def _reached_from(game: Game, foe: Creature, stops: Ints, probe: Creature, known: set[Square]) -> list[Square]:
    """The squares, other than those already known, that the foe reaches from any of its stops."""
    scene, reach = game.scene, traits(game.rules, foe).reach
    margin = min(reach // FEET_PER_SQUARE, max(scene.columns, scene.rows))
    offsets = rectangle(-margin, -margin, foe.span + margin, foe.span + margin)
    across, down, _ = gaps(scene, foe.but(at=(0, 0)), probe, offsets)
    levels = altitudes(scene, foe, stops) / FEET_PER_SQUARE
    wanted: Flags = ~ground(scene).solid
    wanted[tuple(as_array(known).T[::-1])] = False
    found: list[Square] = []
    # Near squares first: most are then found at once, and only the rim needs lines drawn to it.
    for ring in range(margin + 1):
        stop, offset = np.nonzero(np.broadcast_to(np.maximum(across, down) == ring, (len(stops), len(offsets))))
        squares = stops[stop] + offsets[offset]
        keep = np.asarray(((squares >= 0) & (squares < (scene.columns, scene.rows))).all(axis=1))
        keep[keep] = wanted[squares[keep, 1], squares[keep, 0]]
        stop, offset, squares = stop[keep], offset[keep], squares[keep]
        up = round_up(gap(levels[stop], foe.span, altitudes(scene, probe, squares) / FEET_PER_SQUARE, 1))
        near = near_enough(game.rules.grid, (across[offset], down[offset], up), reach)
        stop, squares = stop[near], squares[near]
        hit = np.full(len(squares), ring == 0)
        for own in rectangle(0, 0, foe.span, foe.span):
            hit[~hit] = ~cut_off(game, stops[stop[~hit]] + own, squares[~hit])
        wanted[squares[hit, 1], squares[hit, 0]] = False
        found += as_squares(squares[hit])
    return found


def _lit(game: Game, mover: Creature, target: Creature, places: Ints, most: int) -> list[Square]:
    """The places from which the light gives the target no more cover than `most`."""
    if not light_counts(game) or not (mover.shine or mover.darkvision):
        return as_squares(places) if light_level(game, mover, target) <= most else []
    return [place for place in as_squares(places) if light_level(game, mover.but(at=place), target) <= most]
