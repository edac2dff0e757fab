"""Where the feet that a creature has will take it. It has more or fewer for a move into or out of water."""

from typing import NamedTuple

from vtt.advice.routes.finding import paying, places_within, reachable, route, search_within
from vtt.advice.routes.shores import meets_a_shore
from vtt.combat.play import Play
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import free_move, traits
from vtt.tactics.rulings import Route
from vtt.turns.movement_cost import feet_left, spend_feet
from vtt.turns.queries import move_bands
from vtt.turns.swimming import at_either_speed, may_cross_a_shore, pays_for, stretches, take_up_speed


class Band(NamedTuple):
    label: str
    feet: float  # at its present speed
    mover: Creature  # with its free move only if this is that


def bands_of(game: Game, mover: Creature) -> list[Band]:
    """How far it can go at each price, cheapest first. One who has walked as far as it can may yet swim."""
    free, now = free_move(game.rules, mover), traits(game.rules, mover)
    payer = paying(game, mover) if free else mover
    paid = move_bands(game, payer) or (((game.rules.movement.label, 0),) if at_either_speed(game, payer, 0) else ())
    first = [Band("Free move", free, mover)] if free and now.can_move and now.speed else []
    return first + [Band(label, feet, payer) for label, feet in paid]


def affordable(game: Game, mover: Creature, feet: float) -> dict[Square, float]:
    """As `reachable`, for so many feet at its present speed."""
    if not (free := free_move(game.rules, mover)):
        return _within(game, mover, feet)
    payer = paying(game, mover)
    paid = feet if feet > free else min(feet, feet_left(game, payer))
    return _within(game, payer, paid) | _within(game, mover, min(feet, free))


def _within(game: Game, mover: Creature, feet: float) -> dict[Square, float]:
    if not meets_a_shore(game, mover, feet):
        return reachable(game, mover, feet)
    most = at_either_speed(game, mover, feet)
    if not mover.squeezing:
        return places_within(game, mover, search_within(game, mover, feet, two_speeds=True), most)
    ways = ((at, route(game, mover, [at])) for at in reachable(game, mover, most))
    return {at: way.feet for at, way in ways if way and pays_for(game, mover, way, feet)}


def paid_for(game: Game, mover: Creature, costs: dict[Square, float], feet: float) -> dict[Square, float]:
    """Those of the places that so many feet at its present speed pay for: those of its free move, if it has one."""
    if not (free_move(game.rules, mover) or meets_a_shore(game, mover, feet)):
        return {at: cost for at, cost in costs.items() if cost <= feet + SLACK}
    return {at: cost for at, cost in _within(game, mover, feet).items() if at in costs}


def suppose_walk(play: Play, who: int, to: Square, feet: float, way: Route | None = None) -> None:
    """For looking ahead: it pays and is there, and nothing happens on the way, which is by default the cheapest."""
    game, mover = play.game, play.creature(who)
    free, swims = free_move(game.rules, mover), may_cross_a_shore(game.rules, mover)
    way = way or (route(game, mover, [to]) if to != mover.at and (free or swims or mover.squeezing) else None)
    if not free or (way.forfeits if way else feet > free):
        if way and swims:
            for _, steps in stretches(game, mover, way):
                take_up_speed(play, who, steps[0].to)
                spend_feet(play, who, sum(step.cost for step in steps))
        else:
            spend_feet(play, who, feet)
    so_far = play.creature(who).so_far
    so_far = so_far.but(run=(mover.at, to)) if to != mover.at and not so_far.run else so_far
    play.change(who, at=to, squeezing=way.steps[-1].squeezing if way and way.steps else mover.squeezing, so_far=so_far)
