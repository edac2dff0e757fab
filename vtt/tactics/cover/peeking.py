"""Leaning out from behind cover."""

from vtt.geometry.steps import DIRECTIONS
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.cover.grades import TOTAL, cover, grade_name
from vtt.tactics.movement.steps import steps


def leaning(game: Game, creature: Creature, target: Creature) -> Creature:
    """As it stands for a shot: on its own square or a step from it, whichever leaves the target the least cover.

    It can't lean out of total cover.
    """
    grades = [grade_name(game.rules.grid.cover, level) for level in range(TOTAL + 1)]
    if cover(game, creature, target).grade == grades[TOTAL]:
        return creature
    x, y = creature.at
    ways = steps(game.scene, creature.span).masks.item(y, x)
    beside = (creature.but(at=(x + dx, y + dy)) for bit, (dx, dy) in enumerate(DIRECTIONS) if ways >> bit & 1)
    return min((creature, *beside), key=lambda there: grades.index(cover(game, there, target).grade))
