"""What a use takes out of a creature's turn, and out of what it could have kept for later."""

from vtt.advice.allowed import bill_for
from vtt.combat.rolls.plans import Plan
from vtt.model.abilities import takes_slot
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.tactician.temperament import threat
from vtt.turns.limits import uses_left
from vtt.turns.pools import attack_cost, full, in_own_pools
from vtt.turns.routines import is_paid_for

_OTHER_POOL = 0.3  # spending all of a pool that no attack is paid from counts as so much of a turn
_RUNNING_ON = 1.5  # an action that ends next turn is often broken off, or finds its target gone
_FREE = 0.2  # and spending nothing, so much


def bought(plan: Plan) -> float:
    """How many such attacks the one payment buys."""
    if not (plan.is_attack or plan.counts_as_strike) or is_paid_for(plan):
        return 1
    name = (plan.weapon.name if plan.weapon else plan.ability.label).casefold()
    routines = [routine for each in plan.who.abilities.values() for routine in each.multiattack]
    fitting = [len(routine) for routine in routines if any(name in slot.casefold().split("|") for slot in routine)]
    if routines or not plan.counts_as_strike:
        return max(fitting, default=1)
    return max(1, number(plan.rules, plan.who, plan.rules.attack.per_action))


def held_back(plan: Plan) -> float:
    """What can't be had again must do better than what can. Little is kept from one who is badly hurt."""
    ability, helped = plan.ability, plan.target if plan.target and not plan.target.opposes(plan.who) else plan.who
    later = min(1, *(2 * each.hp / max(1, each.max_hp) for each in (plan.who, helped))) ** 2
    if takes_slot(ability):
        return (0.5 + plan.tier) * later
    scarce = uses_left(plan) is not None and not ability.recharge and ability.refresh != "turn"
    return threat(plan.rules, plan.who) * 0.4 * later if scarce or bill_for(plan).fields else 0


def share_of_turn(plan: Plan) -> float:
    due = bill_for(plan)
    return max(_FREE, of_a_turn(plan.game, plan.who, due.spend)) * (_RUNNING_ON if due.runs_on else 1)


def attack_pools(game: Game, who: Creature) -> dict[str, int]:
    """The price of a plain attack."""
    return in_own_pools(game.rules, who, attack_cost(game.rules))


def of_a_turn(game: Game, who: Creature, spend: dict[str, int]) -> float:
    main = attack_pools(game, who)
    pools = ((key, points) for key, points in spend.items() if key in game.rules.pools)
    return sum(n / max(1, full(game.rules, who, key)) * (1 if key in main else _OTHER_POOL) for key, n in pools)
