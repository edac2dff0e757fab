"""Where the feet that a creature has will take it. It has more or fewer for a move into or out of water."""

from collections.abc import Callable
from functools import cache

from vtt.advice.routes.finding import reachable, route
from vtt.combat.play import Play
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Square
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import free_move
from vtt.tactics.ground import ground
from vtt.tactics.rulings import Route
from vtt.turns.movement_cost import spend_feet
from vtt.turns.swimming import at_either_speed, may_cross_a_shore, pays_for, stretches, take_up_speed


def affordable(game: Game, mover: Creature, feet: float) -> dict[Square, float]:
    """As `reachable`, for so many feet at its present speed."""
    if not may_cross_a_shore(game.rules, mover):
        return reachable(game, mover, feet)
    return paid_for(game, mover, reachable(game, mover, at_either_speed(game, mover, feet)), feet)


def paid_for(game: Game, mover: Creature, costs: dict[Square, float], feet: float) -> dict[Square, float]:
    """Those of the places that so many feet at its present speed pay for."""
    water = ground(game.scene).water
    if not (may_cross_a_shore(game.rules, mover) and any(water[y, x] != mover.afloat for x, y in costs)):
        return {at: cost for at, cost in costs.items() if cost <= feet + SLACK}
    most = at_either_speed(game, mover, feet) + SLACK
    ways = ((at, _ways_of(game, mover)(at)) for at, cost in costs.items() if cost <= most)
    return {at: way.feet for at, way in ways if way and pays_for(game, mover, way, feet)}


def suppose_walk(play: Play, who: int, to: Square, feet: float, way: Route | None = None) -> None:
    """For looking ahead: it pays and is there, and nothing happens on the way, which is by default the cheapest."""
    game, mover = play.game, play.creature(who)
    if feet > free_move(play.rules, mover):
        if to != mover.at and may_cross_a_shore(game.rules, mover) and (way := way or _ways_of(game, mover)(to)):
            for _, steps in stretches(game, mover, way):
                take_up_speed(play, who, steps[0].to)
                spend_feet(play, who, sum(step.cost for step in steps))
        else:
            spend_feet(play, who, feet)
    so_far = play.creature(who).so_far
    play.change(who, at=to, so_far=so_far.but(run=(mover.at, to)) if to != mover.at and not so_far.run else so_far)


@memo(4)
def _ways_of(game: Game, mover: Creature) -> Callable[[Square], Route | None]:
    return cache(lambda at: route(game, mover, [at]))
