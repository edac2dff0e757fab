"""Choosing among routes for one with two speeds, to whom the shortest is not always the cheapest."""

from vtt.advice.routes.step_costs import Ground
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import walking_speed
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
    slower: Ground = "land" if mover.speeds["swim"] > walking_speed(game.rules, mover) else "water"
    # Even the quicker ground is worth going round where each shore takes another action.
    dear = crossed if len(crossed) > 1 and game.rules.movement.lasts == "move" else crossed & {slower}
    return sorted(dear) if dear and water.any() and _price(game, mover, way)[0] else []


def best_of(game: Game, mover: Creature, ways: list[Route]) -> Route:
    return min(ways, key=lambda way: (*_price(game, mover, way), way.feet, len(way.provokes)))


@memo(4)
def _bands(game: Game, mover: Creature) -> tuple[tuple[str, float], ...]:
    return move_bands(game, mover)


def _price(game: Game, mover: Creature, way: Route) -> tuple[int, float]:
    """How many of its bands of movement fall short, and by how many feet the last does."""
    paid = [steps_paid_for(game, mover, way, feet) for _, feet in _bands(game, mover) or (("", 0),)]
    return sum(steps < len(way.steps) for steps in paid), sum(step.cost for step in way.steps[paid[-1] :])
