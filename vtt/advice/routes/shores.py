"""Choosing among routes for one with two speeds, to whom the shortest is not always the cheapest."""

from vtt.advice.routes.step_costs import Ground
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.ground import ground
from vtt.tactics.rulings import Route
from vtt.turns.queries import move_bands
from vtt.turns.swimming import goes_by_swim_speed, steps_paid_for, swims_freely_for


def worth_shunning(game: Game, mover: Creature, way: Route) -> list[Ground]:
    """What a cheaper way than this might keep off."""
    if not (game.rules.movement.swim_speed and "swim" in mover.speeds and mover.elevation <= 0):
        return []
    water = ground(game.scene).water
    crossed: set[Ground] = {"water" if water[y, x] else "land" for x, y in way.path[1:]}
    if not goes_by_swim_speed(game.rules, mover):
        return ["water"] if "water" in crossed and way.feet > swims_freely_for(game, mover) else []
    return sorted(crossed) if _price(game, mover, way)[0] and water.any() else []


def best_of(game: Game, mover: Creature, ways: list[Route]) -> Route:
    return min(ways, key=lambda way: (*_price(game, mover, way), way.feet, len(way.provokes)))


def _price(game: Game, mover: Creature, way: Route) -> tuple[int, float]:
    """How many of its bands of movement fall short, and by how many feet the last does."""
    paid = [steps_paid_for(game, mover, way, feet) for _, feet in move_bands(game, mover) or (("", 0),)]
    return sum(steps < len(way.steps) for steps in paid), sum(step.cost for step in way.steps[paid[-1] :])
