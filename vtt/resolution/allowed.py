"""Whether the rules allow an action now, and what it costs."""

from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import FEET_PER_SQUARE, square_at
from vtt.model.creature import Attack, Creature
from vtt.model.game import Game
from vtt.model.stats import field_value, number
from vtt.model.tasks import Deed
from vtt.model.traits import attacks_of, held, is_melee, reach_of, traits
from vtt.rules.actions import ActionRule
from vtt.tactics.distance import distance
from vtt.tactics.reach import in_reach
from vtt.turns.bills import Bill, bill
from vtt.turns.fighters import in_fight, phase_of, sits_out
from vtt.turns.movement_cost import why_not_move
from vtt.turns.order import on_turn
from vtt.turns.underway import describe, underway_of


def weapons_for(game: Game, creature: Creature, action: ActionRule) -> list[int | None]:
    """The places of the attacks that the action can be made with; just None for one that takes no attack."""
    if action.attack is None:
        return [None]
    attacks = enumerate(attacks_of(game.rules, creature))
    return [
        index for index, attack in attacks if action.attack == "any" or is_melee(attack) == (action.attack == "melee")
    ]


def cost_of(plan: Plan) -> dict[str, int]:
    cost = plan.action.cost
    if plan.action.cost_per_number:
        return {key: points * max(1, plan.deed.number) for key, points in cost.items()}
    if plan.attack and plan.attack.cost is not None and cost and not plan.action.trigger:
        return cost | {next(iter(cost)): max(0, plan.attack.cost)}
    return cost


def _paid_for(plan: Plan) -> bool:
    """A further attack of an action that buys several."""
    each = max(1, number(plan.rules, plan.who, plan.rules.attack.per_action))
    return plan.action.group == "Attacks" and plan.who.id in on_turn(plan.game) and plan.who.so_far.flurry % each > 0


def bill_for(plan: Plan) -> Bill:
    if plan.action.bookkeeping or plan.action.trigger in ("automatic", "opportunity"):
        return Bill()
    if _paid_for(plan):
        return Bill()
    any_time = plan.action.any_time or plan.action.trigger is not None
    return bill(plan.game, plan.who, cost_of(plan), any_time=any_time)


def carries(plan: Plan) -> int:
    """How far it can be aimed, in feet."""
    rules, attack = plan.rules, plan.attack
    if attack and attack.range:
        usual = plan.situation.range
        return max(attack.long_range * usual // attack.range, usual * rules.attack.long_range_times, usual)
    if plan.action.range:
        return number(rules, plan.who, plan.action.range)
    return reach_of(rules, plan.who, attack)


def why_not(game: Game, deed: Deed) -> str:
    """Empty if it is allowed. What depends on a target is judged once there is one."""
    return why_not_planned(Plan(game, deed))


def why_not_planned(plan: Plan) -> str:
    unmet = plan.situation.unmet((*plan.action.shown_if, *plan.action.requires, *plan.variant.requires))
    if plan.action.bookkeeping:
        return f"{plan.label}: {unmet}." if unmet else ""
    return _why_not_now(plan) or (f"{plan.label}: {unmet}." if unmet else "") or why_not_aimed(plan)


def why_busy(game: Game, creature: Creature) -> str:
    """A long action is no bar: doing anything else abandons it."""
    under = underway_of(game, creature.id)
    return f"{creature.name} is busy: {describe(game, under)}." if under and under.unit != "rounds" else ""


def _why_not_now(plan: Plan) -> str:
    game, who, action = plan.game, plan.who, plan.action
    if who.side not in action.sides:
        return f"{action.label} is not for {who.name}'s side."
    if not traits(game.rules, who).can_act or (sits_out(game, who) and not action.trigger):
        states = " and ".join(condition.name for condition in who.conditions) or "at 0 HP"
        return f"{who.name} can't act while {states}."
    if busy := why_busy(game, who):
        return busy
    rage = next((c for c, rule in held(game.rules, who) if rule.only_melee), None)
    if rage and not action.trigger and not (plan.deals_damage and plan.attack and is_melee(plan.attack)):
        return f"{who.name} is {rage.name} and can only attack in melee."
    if 0 < action.most < plan.deed.number:
        return f"{action.label} goes up to {action.most}."
    if action.long and in_fight(game, who.id) and who.id not in on_turn(game):
        return f"{who.name} can begin a long action only on its own turn."
    if rage and not action.trigger and plan.target:
        enemies = (c for c in game.scene.creatures if c.opposes(who) and c.hp > 0 and not c.hidden)
        if closer := next((c for c in enemies if distance(game, who, c) < plan.situation.feet), None):
            return f"{who.name} is {rage.name} and must attack the closest enemy, such as {closer.name}."
    phase = phase_of(game)
    if phase and in_fight(game, who.id) and not action.trigger:
        named = phase.name in action.phases
        if not named and (action.phases or (phase.interrupts and who.id in on_turn(game))):
            return f"{action.label} isn't done in the {phase.name} phase."
    feet = number(game.rules, who, action.feet_cost)
    return bill_for(plan).why_not or (why_not_move(game, who, feet) if action.feet_cost else "")


def why_not_aimed(plan: Plan) -> str:
    game, who, target, attack = plan.game, plan.who, plan.target, plan.attack
    if attack and attack.range and (key := game.rules.attack.ammunition) and not field_value(game.rules, who, key):
        return f"{who.name} is out of ammunition."
    if attack and plan.deed.area:
        return _why_not_placed(plan, attack)
    if target is None or target.id == who.id:
        return "An attack needs another creature as its target." if target and attack else ""
    if traits(game.rules, target).bodiless:
        return f"{target.name} has no body to aim at."
    if plan.deed.action == game.rules.grid.passing.force_action:
        return ""  # it is a move, and judged as one
    feet, most, length = plan.situation.feet, carries(plan), game.rules.grid.length
    touches = not (attack and attack.range) and not plan.action.range
    unlimited = attack is not None and attack.range > 0 and game.rules.attack.any_range_tag in attack.tags
    if (attack or touches) and plan.situation.cover.grade == "total":
        return " ".join((f"{target.name} has total cover.", *plan.situation.cover.why))
    if not in_reach(game, plan.situation.body, target, most) if touches else feet > most and not unlimited:
        verb = "reaches" if touches else "carries"
        return f"{target.name} is {length(feet)} away, and {plan.label} {verb} {length(most)}."
    if game.rules.attack.needs_sight and traits(game.rules, who).blind:
        return f"{who.name} can't see, and so can't pick a target."
    return ""


def _why_not_placed(plan: Plan, attack: Attack) -> str:
    area = plan.deed.area
    if area is None or area.at is None or not attack.range:
        return ""
    x, y = square_at(area.at)
    # A point on a grid line belongs to whichever square beside it is nearest.
    columns, rows = (x, x - 1) if area.at[0] == x else (x,), (y, y - 1) if area.at[1] == y else (y,)
    beside = {(column, row) for column in columns for row in rows}
    spots = [Creature(0, "", at) for at in beside if plan.game.scene.holds(at)]
    feet = min((distance(plan.game, plan.who, spot) for spot in spots), default=FEET_PER_SQUARE)
    length = plan.rules.grid.length
    return (
        f"That is {length(feet)} away, and {plan.label} carries {length(carries(plan))}."
        if feet > carries(plan)
        else ""
    )
