"""Walking up to a target: with which attack, and to which square."""

from typing import NamedTuple

from vtt.advice import outlook
from vtt.advice.allowed import why_not, why_not_unaimed
from vtt.advice.areas import starts_from_user, unaimed
from vtt.advice.choices import is_passive, uses_of
from vtt.advice.routes.finding import route
from vtt.advice.routes.paid_for import affordable, paid_for, suppose_walk
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan, plain_attack
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Square
from vtt.model.abilities import abilities_of, is_own, takes_slot
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.tasks import Use
from vtt.tactics.movement.space import crowding
from vtt.tactics.reach import within_reach
from vtt.tactics.rulings import Route
from vtt.turns.fighters import in_fight
from vtt.turns.lingering import areas_met
from vtt.turns.order import may_begin
from vtt.turns.queries import move_bands
from vtt.turns.routines import is_paid_for
from vtt.turns.swimming import pays_for
from vtt.turns.turn import begin_turns

_FREE_FEET = 200  # how far it looks out of a fight, where moving costs nothing
_PLACES_WEIGHED = 24


class Approach(NamedTuple):
    who: int
    use: Use | None = None
    way: Route | None = None  # None where it attacks from where it stands
    safest: bool = False
    why_not: str = ""


def on_arriving(game: Game, who: int, to: Square, feet: float, way: Route | None = None) -> Game:
    """Its turn has begun, if the walk is what would begin it."""
    play = Play(Draft(game), unattended=True)
    if feet and may_begin(game, who):
        begin_turns(play, [who])
    suppose_walk(play, who, to, feet, way)
    return play.game


def attacks_on(game: Game, creature: Creature, target: Creature) -> list[Plan]:
    """All that could harm it, whether or not they are allowed now."""
    keys = (
        key
        for key, ability in abilities_of(game.rules, creature).items()
        if (key == plain_attack(game.rules) or is_own(creature, key)) and (ability.needs_weapon or ability.damage)
        if not (ability.trigger or is_passive(ability) or ability.no_damage)
    )
    return [Plan(game, use) for key in keys for use in uses_of(game, creature, key, target.id)]


def feet_to_spare(plan: Plan) -> float:
    """How far it can go and still pay for this."""
    game, who = plan.game, plan.who
    if not in_fight(game, who.id):
        return _FREE_FEET if move_bands(game, who) else 0
    longest_first = (feet for _, feet in reversed(move_bands(game, who)))
    after = ((feet, Plan(on_arriving(game, who.id, who.at, feet), plan.use)) for feet in longest_first)
    return next((feet for feet, then in after if not why_not_unaimed(then)), 0)


def attacking_from(
    game: Game, mover: Creature, costs: dict[Square, float], target: Creature
) -> tuple[frozenset[Square], str]:
    """Of the places in `costs`, those where it could still pay for an attack that carries; or why it has none."""
    ranges: dict[object, tuple[int, Plan]] = {}  # the longest at each price
    refusals = []
    for plan in attacks_on(game, mover, target):
        area, price = unaimed(plan), (*plan.cost.items(), is_paid_for(plan))
        feet = (area.feet if area else 0) + (0 if area and starts_from_user(plan.ability) else plan.situation.carries)
        if feet > ranges.get(price, (-1,))[0]:
            if why := why_not_unaimed(plan):
                refusals.append(why)
            else:
                ranges[price] = feet, plan
    found: set[Square] = set()
    for feet, plan in ranges.values():
        places = paid_for(game, mover, costs, feet_to_spare(plan))
        found |= outlook.attacking_places(game, mover, places, target, feet)
    return frozenset(found), "" if ranges else next(iter(refusals), "")


def approach(game: Game, known: Game, who: int, target: int, *, like: str = "", walks: bool = True) -> Approach:
    """With its first melee attack that it can bring to bear, or else its first other one. It spends no uses or slots.

    `known` is the game as the mover knows it, and `like` the name of the weapon to try first.
    """
    mover, foe = game.scene.creature(who), game.scene.creature(target)
    plans = [plan for plan in attacks_on(game, mover, foe) if _is_everyday(plan)]
    plans.sort(key=lambda plan: _preference(plan, like))
    refusals = []
    for plan in plans:
        if why := why_not_unaimed(plan):
            refusals.append((True, why))
        elif not (why := why_not(plan)):
            return Approach(who, plan.use)
        elif walks and (found := _best_way(plan, known, foe)):
            return found
        else:
            too_far = f"{mover.name} can't get at {foe.name} and still attack with {plan.label}."
            refusals.append((False, too_far if walks else why))
    refusals.sort(key=lambda each: each[0])  # that it is too far says more than a fault of one weapon
    return Approach(who, why_not=refusals[0][1] if refusals else f"{mover.name} has no attack.")


def _is_everyday(plan: Plan) -> bool:
    ability = plan.ability
    limited = ability.uses or ability.recharge or takes_slot(ability) or plan.cost.keys() & plan.rules.fields.keys()
    return plan.is_attack and not (ability.area or limited)


def _preference(plan: Plan, like: str) -> tuple[bool, ...]:
    bare_hands = plan.use.weapon == len(plan.who.attacks)
    melee = plan.ability.attack == "melee" or bool(plan.weapon and plan.weapon.melee_too)
    return plan.label != like, not is_paid_for(plan), bare_hands, not melee, not plan.is_strike


def _best_way(plan: Plan, known: Game, target: Creature) -> Approach | None:
    """Safety comes first, then the price in actions, then a flank, then the shorter walk."""
    game, mover, feet = plan.game, plan.who, feet_to_spare(plan)
    costs = affordable(known, mover, feet)
    near = within_reach(known, target, mover, costs, _wanted_range(plan))
    free = [at for at in near if at != mover.at and not crowding(known, mover.but(at=at))]
    free = sorted(free, key=lambda at: (costs[at], _off_centre(mover, at, target)))[:_PLACES_WEIGHED]
    flanks = outlook.flanking_places(known, mover, free, target) if plan.ability.attack == "melee" else frozenset()
    bands = [most for _, most in move_bands(game, mover)] if in_fight(game, mover.id) else []

    def rank(way: Route) -> tuple[float, ...]:
        provokes, price = len(way.provokes) if bands else 0, sum(way.feet > most + SLACK for most in bands)
        return provokes, _hazards(known, mover, way), price, way.path[-1] not in flanks, way.feet

    ways = []
    for at in free:
        cheapest = route(known, mover, [at])
        safer = route(known, mover, [at], safest=True) if bands and cheapest and cheapest.provokes else None
        found = (way for way in (cheapest, safer) if way and pays_for(game, mover, way, feet))
        ways += [(way, way is not cheapest) for way in found]
    for way, safest in sorted(ways, key=lambda each: rank(each[0])):
        if not why_not(Plan(on_arriving(game, mover.id, way.path[-1], way.feet, way), plan.use)):
            return Approach(mover.id, plan.use, way, safest)
    return None


def _wanted_range(plan: Plan) -> int:
    return plan.situation.range or plan.situation.carries


def _off_centre(mover: Creature, at: Square, target: Creature) -> float:
    """Of equal walks, the one that ends squarely in front."""
    (x, y), (tx, ty), (fx, fy) = mover.but(at=at).centre, target.centre, mover.centre
    return (x - tx) ** 2 + (y - ty) ** 2 + (x - fx) ** 2 + (y - fy) ** 2


def _hazards(game: Game, mover: Creature, way: Route) -> int:
    if not game.scene.areas:
        return 0
    met = (areas_met(game, mover.but(at=at), "enter", "step", "turn_end") for at in way.path[1:])
    return len({area.id for areas in met for area in areas})
