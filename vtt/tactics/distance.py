"""Distance between the nearest squares of two spaces, whatever lies between them."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.counting import SLACK, Diagonals, count, gap, round_up
from vtt.geometry.squares import FEET_PER_SQUARE, Point
from vtt.memo import memo_by
from vtt.model.conditions import held
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.rules.grid import GridRules
from vtt.tactics.ground import altitude, altitudes

Gaps = tuple[Floats, Floats, Floats]


def distance(game: Game, a: Creature, b: Creature) -> float:
    """In feet."""
    return _distance(game.rules.grid.diagonals, game.scene, *spaces(game, a, b))


def _offset(rule: Diagonals, scene: Scene, a: Creature, b: Creature) -> Hashable:
    return rule, b.at[0] - a.at[0], b.at[1] - a.at[1], altitude(scene, b) - altitude(scene, a), a.span, b.span


@memo_by(_offset, 4096)
def _distance(rule: Diagonals, scene: Scene, a: Creature, b: Creature) -> float:
    return tidy(count(rule, *gaps(scene, a, b))[0] * FEET_PER_SQUARE)


def spaces(game: Game, a: Creature, b: Creature) -> tuple[Creature, Creature]:
    """The two as they are measured: a rider fills its mount's space."""
    return _space(game, a, b), _space(game, b, a)


def _space(game: Game, creature: Creature, other: Creature) -> Creature:
    if creature.carried_by in (None, other.id):
        return creature
    mount = find(game.scene.creatures, creature.carried_by)
    if mount is None or mount.at != creature.at or any(rule.dragged for _, rule in held(game.rules, creature)):
        return creature
    return creature.but(size=mount.size, wide=mount.wide, squeezing=mount.squeezing, elevation=mount.elevation)


def gaps(scene: Scene, a: Creature, b: Creature, places: Ints | None = None) -> Gaps:
    """Squares across, down and up from `a` to `b`, with `b` at each of the places. A space is as tall as it is wide."""
    places = np.array([b.at]) if places is None else places
    rise = (altitudes(scene, b, places) - altitude(scene, a)) / FEET_PER_SQUARE
    return (
        gap(a.at[0], a.span, places[:, 0], b.span),
        gap(a.at[1], a.span, places[:, 1], b.span),
        round_up(gap(0, a.span, rise, b.span)),
    )


def apart(a: Creature, b: Creature) -> int:
    """The longer flat axis, in squares. No rule counts less, so it sifts out far creatures cheaply."""
    (ax, ay), (bx, by), wide_a, wide_b = a.at, b.at, a.span - 1, b.span - 1
    return max(0, bx - ax - wide_a, ax - bx - wide_b, by - ay - wide_a, ay - by - wide_b)


def tidy(feet: float) -> float:
    """A whole number as an int."""
    if type(feet) is int:
        return feet
    rounded = round(float(feet), 6)
    return int(rounded) if rounded.is_integer() else rounded


def measure(grid: GridRules, points: Sequence[Point]) -> list[float]:
    """Feet from the first point to each later one, along a ruler. The count of diagonals runs on round its turns."""
    totals, squares, diagonals = [], 0.0, 0.0
    for (ax, ay), (bx, by) in pairwise(points):
        across, down = abs(bx - ax), abs(by - ay)
        if grid.diagonals == "alternating":
            squares, diagonals = squares + max(across, down), diagonals + min(across, down)
        else:
            squares += float(count(grid.diagonals, across, down))
        totals.append(tidy((squares + (diagonals + SLACK) // 2) * FEET_PER_SQUARE))
    return totals
