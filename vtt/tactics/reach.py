"""Reach: near enough, and not behind total cover."""

from collections.abc import Hashable, Iterable
from itertools import repeat

import numpy as np

from vtt.geometry.arrays import Flags, Ints, as_array, as_squares, rectangle
from vtt.geometry.counting import SLACK, count
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.memo import memo, memo_by
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.model.traits import reach_of, traits
from vtt.rules.grid import GridRules
from vtt.rules.ruleset import Ruleset
from vtt.tactics.barriers import surroundings
from vtt.tactics.cover.grades import TOTAL, light_level, underground
from vtt.tactics.cover.total import exposed
from vtt.tactics.distance import Gaps, apart, gaps, spaces

_FEW_PLACES = 8  # along a side; so few round a creature are all ruled on at once, and remembered


def in_reach(game: Game, attacker: Creature, target: Creature, reach: int | None = None) -> bool:
    """`reach` is in feet, for a weapon with a reach of its own."""
    feet = traits(game.rules, attacker).reach if reach is None else reach
    attacker, target = spaces(game, attacker, target)
    return (
        apart(attacker, target) * FEET_PER_SQUARE <= feet
        and bool(within_reach(game, target, attacker, [attacker.at], feet))
        and light_level(game, attacker, target) != TOTAL
        and not underground(game, attacker, target)
    )


def longest_arm(game: Game) -> int:
    """Of anyone here, in squares, with room for a rider at either end to measure from its mount."""
    return _longest_arm(game.rules, game.scene.creatures)


@memo(8)
def _longest_arm(rules: Ruleset, creatures: tuple[Creature, ...]) -> int:
    arms = set(map(_arm, repeat(rules), creatures))
    return max((squares for squares, _ in arms), default=0) + 2 * max((span for _, span in arms), default=0)


@memo(1024)
def _arm(rules: Ruleset, creature: Creature) -> tuple[int, int]:
    return max(traits(rules, creature).reach, reach_of(rules, creature)) // FEET_PER_SQUARE, creature.span


def near_enough(grid: GridRules, between: Gaps, feet: float) -> Flags:
    squares = count(grid.diagonals, *between)
    result = squares * FEET_PER_SQUARE <= feet + SLACK
    if grid.reach_takes_diagonals and feet == 2 * FEET_PER_SQUARE:
        result |= (np.maximum.reduce(between) <= 2) & (np.minimum.reduce(between) <= 1) & (squares < 4)
    return result


def within_reach(game: Game, fixed: Creature, other: Creature, places: Iterable[Square], feet: float) -> list[Square]:
    """The places for `other` at which that reach joins the two, whichever has it. Light is not counted."""
    if fixed.span + other.span - 1 + 2 * (feet // FEET_PER_SQUARE) <= _FEW_PLACES:
        return list(filter(places_in_reach(game, fixed, other, feet).__contains__, places))
    return _joined(game, fixed, other, as_array(places), feet)


def reach_key(game: Game, fixed: Creature, other: Creature, feet: float) -> Hashable:
    """All that bears on the places in reach: the two spaces, not who fills them, and the map close by."""
    (x, y), margin, grid = fixed.at, int(feet // FEET_PER_SQUARE) + other.span, game.rules.grid
    near = surroundings(game.scene, (x - margin, y - margin, x + fixed.span + margin, y + fixed.span + margin))
    terms = grid.diagonals, grid.reach_takes_diagonals, grid.cover.solid_is_total
    return near, terms, fixed.at, fixed.span, fixed.elevation, other.span, other.elevation, feet


@memo_by(reach_key, 2048)
def places_in_reach(game: Game, fixed: Creature, other: Creature, feet: float) -> frozenset[Square]:
    """All of those on the map."""
    return frozenset(_joined(game, fixed, other, places_round(game.scene, fixed, other.span, feet), feet))


def _joined(game: Game, fixed: Creature, other: Creature, places: Ints, feet: float) -> list[Square]:
    near = places[near_enough(game.rules.grid, gaps(game.scene, fixed, other, places), feet)]
    return as_squares(near[exposed(game, fixed, other.span, near)])


def places_round(scene: Scene, fixed: Creature, span: int, feet: float) -> Ints:
    """Every place on the map for a space of that span that could be within so many feet of `fixed`."""
    (x, y), squares = fixed.at, int(feet // FEET_PER_SQUARE)
    return rectangle(
        max(0, x - squares - span + 1),
        max(0, y - squares - span + 1),
        min(scene.columns - span + 1, x + fixed.span + squares),
        min(scene.rows - span + 1, y + fixed.span + squares),
    )
