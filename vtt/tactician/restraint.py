"""What a creature could do, but is wiser to leave undone, so that it can still defend itself."""

from vtt.advice.aiming import why_not_aimed
from vtt.advice.allowed import bill_for
from vtt.advice.choices import candidates, uses_of
from vtt.advice.routes.finding import reachable
from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.conditions import rule_of
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import traits
from vtt.rules.effects import Add, Allow
from vtt.tactician.costs import attack_pools
from vtt.tactician.footing import Footing
from vtt.tactician.supposing import enemies_of
from vtt.tactician.temperament import blow, could_drop, furthest, manner_of, threat
from vtt.tactician.worth import Worth, flattened
from vtt.tactics.distance import apart
from vtt.tactics.reach import within_reach
from vtt.turns.movement_cost import feet_a_move
from vtt.turns.pools import full, left, own_pools
from vtt.turns.underway import underway_of

_POOR_CHANCE = 0.45
_UNDISTURBED = 0.7  # by one such enemy
_ANY_LUCK = 1.25  # times the damage that is likely, which an ally may well deal


def holds_back(footing: Footing, plan: Plan, worth: Worth) -> bool:
    if bill_for(plan).runs_on and (_leaves_it_open(footing, plan) or _comes_too_late(footing, plan, worth.caught)):
        return True
    return _takes_its_reaction(footing, plan, worth.chance) or _allows_nothing(footing, plan)


def _allows_nothing(footing: Footing, plan: Plan) -> bool:
    """It would let its user do something more, but no enemy is near enough, even with any free move that comes too."""
    game, who, effects = plan.game, plan.who, list(flattened(plan.ability.effects))
    if not any(isinstance(effect, Allow) and effect.to == "self" for effect in effects):
        return False
    moves = (e.level for e in effects if isinstance(e, Add) and rule_of(plan.rules, e.add).free_move)
    places = reachable(game, who, max((plan.dice(str(level)).constant for level in moves), default=0))
    return not any(within_reach(game, enemy, who, places, furthest(plan.rules, who)) for enemy in footing.enemies)


def chance_left_alone(footing: Footing, plan: Plan) -> float:
    """An action that runs on is lost to a blow, which any enemy a move away may come and strike."""
    if not bill_for(plan).runs_on:
        return 1
    rules, able = plan.rules, (each for each in footing.enemies if traits(plan.rules, each).threatens)
    gaps = ((each, apart(each, plan.who) * FEET_PER_SQUARE - traits(rules, each).reach) for each in able)
    return _UNDISTURBED ** sum(0 < gap <= feet_a_move(rules, enemy) for enemy, gap in gaps)


def _comes_too_late(footing: Footing, plan: Plan, caught: tuple[int, ...]) -> bool:
    """By then all that it is aimed at are likely to be down, or to have left its area."""
    allies = [ally for ally in footing.allies if ally.id != plan.who.id and ally.hp > 0]

    def doomed(enemy: Creature) -> bool:
        return enemy.hp <= sum(threat(plan.rules, ally) for ally in allies if apart(ally, enemy) <= 1) * _ANY_LUCK

    def stays(enemy: Creature) -> bool:
        busy = underway_of(plan.game, enemy.id) or any(apart(ally, enemy) <= 1 for ally in allies)
        return bool(busy or manner_of(plan.rules, enemy).keeps_off or not traits(plan.rules, enemy).speed)

    aimed_at = [enemy for enemy in footing.enemies if enemy.id in caught]
    walks_out = plan.use.area is not None and sum(map(stays, aimed_at)) < 2
    if not plan.deals_damage or walks_out or not all(map(doomed, aimed_at)):
        return plan.deals_damage and walks_out
    return len(footing.enemies) > len(aimed_at) or _has_a_quicker_way(plan)  # or waiting would gain it nothing


def _has_a_quicker_way(plan: Plan) -> bool:
    others = (Plan(plan.game, use) for use in uses_of(plan.game, plan.who, plan.use.action, plan.use.target))
    return any(sum(other.cost.values()) < sum(plan.cost.values()) and not why_not_aimed(other) for other in others)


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
    """A guardian or one at death's door gives up a fair chance of another hit, unless that could fell its target."""
    near = (blow(plan.rules, enemy) for enemy in footing.enemies if apart(enemy, footing.who) <= 1)
    if not (footing.manner.guards or chance < _POOR_CHANCE or could_drop(footing.who, max(near, default=0))):
        return False
    if plan.deals_damage and plan.target and could_drop(plan.target, blow(plan.rules, plan.who)):
        return False
    spend = bill_for(plan).spend
    return any(
        left(plan.game, plan.who, key) - spend.get(key, 0) < points <= left(plan.game, plan.who, key)
        for key, points in kept_to_react(footing.game, footing.who)
    )


def aid_coming(game: Game, who: Creature) -> Plan | None:
    """What an ally has begun on it, which walking off would waste."""
    begun = (each.use for each in game.scene.fight.underway if each.use.target == who.id) if game.scene.fight else ()
    friendly = (use for use in begun if (ally := find(game.scene.creatures, use.who)) and not ally.opposes(who))
    return next((Plan(game, use) for use in friendly), None)


def kept_to_react(game: Game, who: Creature) -> list[tuple[str, int]]:
    """Where reacting takes from the pool that attacks do: what one who has struck keeps, if it may yet be struck."""
    if not who.so_far.attacks:
        return []
    own = [key for key in attack_pools(game, who) if key in game.rules.pools and not game.rules.pools[key].shared]
    near = [enemy for enemy in enemies_of(game, who) if apart(who, enemy) <= 1]
    if not any(left(game, enemy, key) or key not in own_pools(game.rules, enemy) for enemy in near for key in own):
        return []
    answers = (Plan(game, use) for trigger in ("hit", "provoked") for use in candidates(game, who, trigger))
    prices = (each for answer in answers for each in answer.cost.items())
    return [(key, points) for key, points in prices if key in own and 0 < points <= left(game, who, key)]
