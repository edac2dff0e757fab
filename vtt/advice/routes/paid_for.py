"""Where the feet that a creature has will take it. It has more or fewer for a move into or out of water."""

from vtt.advice.routes.finding import reachable, route
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import bound_for, feet_a_move, feet_left, goes_by_swim_speed, setting_out


def affordable(game: Game, mover: Creature, feet: float) -> dict[Square, float]:
    """As `reachable`, for so many feet at its present speed."""
    gain = _gain(game, mover, feet)
    costs = reachable(game, mover, feet + max(0, gain))
    return paid_for(game, mover, costs, feet) if gain else costs


def paid_for(game: Game, mover: Creature, costs: dict[Square, float], feet: float) -> dict[Square, float]:
    """Those of the places that so many feet at its present speed pay for."""
    if not (gain := _gain(game, mover, feet)):
        return {at: cost for at, cost in costs.items() if cost <= feet + SLACK}

    def limit(at: Square) -> float:
        going = bound_for(game, mover, at)
        if going.afloat and costs[at] > min(feet, feet + gain) and (way := route(game, mover, [at])):
            going = setting_out(game, mover, way)
        return feet if going.afloat == mover.afloat else max(0, feet + gain)

    return {at: cost for at, cost in costs.items() if cost <= limit(at) + SLACK}


def _gain(game: Game, mover: Creature, feet: float) -> int:
    """At its other speed. With no `feet` it is not to move, unless that is because it has spent them."""
    if not goes_by_swim_speed(game.rules, mover) or not (feet or (mover.so_far.moved and not feet_left(game, mover))):
        return 0
    other = mover.but(afloat=not mover.afloat)
    if in_fight(game, mover.id):
        return feet_left(game, other) - feet_left(game, mover)
    return feet_a_move(game.rules, other) - feet_a_move(game.rules, mover)
