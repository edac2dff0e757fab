"""Reach: near enough, and not behind total cover."""

import numpy as np

from vtt.geometry.arrays import Flags, Ints, rectangle
from vtt.geometry.counting import SLACK, count
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.model.traits import traits
from vtt.rules.grid import GridRules
from vtt.tactics.barriers import Barriers, barriers
from vtt.tactics.cover.grades import TOTAL, light_level, underground
from vtt.tactics.cover.total import exposed
from vtt.tactics.distance import Gaps, apart, gaps, spaces
from vtt.tactics.ground import Ground, ground

_FEW_PLACES = 64
_MOST_REMEMBERED = 1024


def in_reach(game: Game, attacker: Creature, target: Creature, reach: int | None = None) -> bool:
    """`reach` is in feet, for a weapon with a reach of its own."""
    feet = traits(game.rules, attacker).reach if reach is None else reach
    attacker, target = spaces(game, attacker, target)
    return (
        apart(attacker, target) * FEET_PER_SQUARE <= feet
        and bool(reaches(game, attacker, target, np.array([target.at]), feet)[0])
        and light_level(game, attacker, target) != TOTAL
        and not underground(game, attacker, target)
    )


def near_enough(grid: GridRules, between: Gaps, feet: float) -> Flags:
    squares = count(grid.diagonals, *between)
    result = squares * FEET_PER_SQUARE <= feet + SLACK
    if grid.reach_takes_diagonals and feet == 2 * FEET_PER_SQUARE:
        result |= (np.maximum.reduce(between) <= 2) & (np.minimum.reduce(between) <= 1) & (squares < 4)
    return result


def reaches(game: Game, fixed: Creature, other: Creature, places: Ints, feet: float) -> Flags:
    """Whether that reach joins the two, with `other` at each of the places. Light is not counted."""
    if len(places) > _FEW_PLACES:
        return _reaches(game, fixed, other, places, feet)
    known = _remembered(barriers(game.scene), ground(game.scene), game.rules.grid)
    key = fixed.at, fixed.span, fixed.elevation, other.span, other.elevation, feet, places.tobytes()
    result = known.get(key)
    if result is None:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        result = known[key] = _reaches(game, fixed, other, places, feet)
    return result.copy()


@memo(3)
def _remembered(_walls: Barriers, _squares: Ground, _grid: GridRules) -> dict[object, Flags]:
    """By the two spaces and not by who fills them, as most creatures stand where they did before the last step."""
    return {}


def _reaches(game: Game, fixed: Creature, other: Creature, places: Ints, feet: float) -> Flags:
    result = near_enough(game.rules.grid, gaps(game.scene, fixed, other, places), feet)
    result[result] = exposed(game, fixed, other.span, places[result])
    return result


def places_round(scene: Scene, fixed: Creature, span: int, feet: float) -> Ints:
    """Every place on the map for a space of that span that could be within so many feet of `fixed`."""
    (x, y), squares = fixed.at, int(feet // FEET_PER_SQUARE)
    return rectangle(
        max(0, x - squares - span + 1),
        max(0, y - squares - span + 1),
        min(scene.columns - span + 1, x + fixed.span + squares),
        min(scene.rows - span + 1, y + fixed.span + squares),
    )
