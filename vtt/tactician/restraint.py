"""What a creature could do, but is wiser to leave undone, so that it can still defend itself."""

from vtt.advice.allowed import bill_for
from vtt.advice.choices import candidates, uses_of
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.tactician.costs import attack_pools
from vtt.tactician.footing import Footing
from vtt.tactician.temperament import threat
from vtt.tactician.worth import Worth
from vtt.tactics.distance import apart
from vtt.turns.pools import full, left

_POOR_CHANCE = 0.45
_ANY_LUCK = 1.5  # times the damage that is likely, which an ally may well deal


def holds_back(footing: Footing, plan: Plan, worth: Worth) -> bool:
    if bill_for(plan).runs_on and (_leaves_it_open(footing, plan) or _comes_too_late(footing, plan, worth.caught)):
        return True
    return _takes_its_reaction(footing, plan, worth.chance)


def _comes_too_late(footing: Footing, plan: Plan, caught: tuple[int, ...]) -> bool:
    """By then all that it is aimed at are likely to be down, or to have left its area."""
    allies = [ally for ally in footing.allies if ally.id != plan.who.id and ally.hp > 0]

    def doomed(enemy: Creature) -> bool:
        return enemy.hp <= sum(threat(plan.rules, ally) for ally in allies if apart(ally, enemy) <= 1) * _ANY_LUCK

    walks_out = plan.use.area is not None and len(caught) < 2
    return plan.deals_damage and (walks_out or all(doomed(enemy) for enemy in footing.enemies if enemy.id in caught))


def _leaves_it_open(footing: Footing, plan: Plan) -> bool:
    """An action that runs on leaves it defenceless, and is lost to the first blow. It waits, if that will do."""
    if not footing.is_in_reach(plan.who.at):
        return False
    prices = (Plan(footing.game, use).cost for use in uses_of(footing.game, footing.who, plan.use.action, None))
    return any(
        all(n <= full(plan.rules, plan.who, key) for key, n in cost.items() if key in plan.rules.pools)
        for cost in prices
    )


def _takes_its_reaction(footing: Footing, plan: Plan, chance: float) -> bool:
    """Where reacting takes from the pool that attacks do, one who has struck keeps enough for that.

    Only a guardian gives up a fair chance of another hit.
    """
    game, who = footing.game, footing.who
    if not (who.so_far.attacks and (footing.manner.guards or chance < _POOR_CHANCE)):
        return False
    if footing.nearest > 1:
        return False
    main, spend = attack_pools(game, who), bill_for(plan).spend
    answers = (Plan(game, use) for trigger in ("hit", "provoked") for use in candidates(game, who, trigger))
    for key, points in (each for answer in answers for each in answer.cost.items() if each[0] in main):
        has = left(plan.game, plan.who, key)
        if not game.rules.pools[key].shared and has >= points > has - spend.get(key, 0):
            return True
    return False
