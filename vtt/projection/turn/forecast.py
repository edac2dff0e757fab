"""The odds of an offer, as the GM is shown them before the roll."""

import math

from vtt.advice.allowed import bill_for, why_not
from vtt.advice.odds import has_after_effects, odds
from vtt.advice.routes.finding import route
from vtt.combat.rolls.applied import AppliedModifier
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import aimed, blows_of, stray_faces, victims
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Move, as_mover_knows
from vtt.errors import BadLine, VttError
from vtt.geometry.squares import square_label
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.projection.turn.describing import damage_text, save_name
from vtt.rules.modifiers import Modifier
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import feet_a_move
from vtt.turns.pools import cost_text, in_own_pools
from vtt.view.turn import Forecast, ModifierView


def forecast(game: Game, offer: TakeOffer) -> Forecast | None:
    """None where nothing is rolled."""
    chosen = Plan(game, offer.use(game))
    reached = victims(chosen)
    plan = aimed(chosen, reached)
    if plan.trial is None and (plan.waits or not (plan.ability.save or plan.deals_damage)):
        return None
    (roll, defence), damage = _roll_and_defence(plan), "" if plan.waits else damage_text(plan)
    against = f"{roll} against {defence}" if roll else defence
    try:
        chance, expected = odds(plan)
        event = "to fail" if plan.ability.save and not roll else "to hit" if plan.is_attack else "to succeed"
        lines = [f"{chance:.0%} {event}: {against}"] if against else []
        if plan.use.area or len(reached) > 1:
            lines = [against] if against else []
            lines += [f"{damage} damage, {expected:.1f} expected in all, on {len(reached)}"] if damage else []
        elif plan.unrolled:
            lines = [f"Hits unless avoided: {defence}"]
        if damage and plan.target and not (plan.use.area or len(reached) > 1):
            each = list(map(damage_text, blows_of(plan)))
            blows = f"{len(each)} × {each[0]}" if plan.ability.darts and len(each) > 1 else " and ".join(each)
            lines.append(f"{blows} damage, {expected:.1f} expected{', more with top faces' * has_after_effects(plan)}")
    except BadLine:
        chance, expected, lines = 0, 0, ["Too many dice to work out the odds."]
    modifiers = tuple(ModifierView(m.key, m.label, m.effect, m.source, m.on) for m in _that_count(plan))
    lines += [f"{modifier.label}: {modifier.effect}" for modifier in modifiers if modifier.on]
    if stray := stray_faces(plan):
        lines.append(f"A natural {stray} or less hits an ally")
    if move := offer.as_move(game):
        refusal = _why_not_move(game, move)
        lines += [] if refusal else _move_lines(game, plan.who, move)
    else:
        refusal = why_not(chosen)
    if later := bool(bill_for(plan).runs_on):
        lines.append("It runs on, and is rolled on a later turn")
    if plan.ability.darts and damage and (darts := len(blows_of(plan))) > 1:
        damage = f"{darts} × {damage}"
    title = f"{plan.label} at {plan.target.name}" if plan.target else plan.label
    caption = (refusal,) if refusal else tuple(lines)
    return Forecast(title, roll, defence, modifiers, chance, damage, expected, refusal, caption, later, len(reached))


def _that_count(plan: Plan) -> list[AppliedModifier]:
    """Where its targets save and nothing is rolled to hit, what only helps or hinders that roll has no bearing."""
    if plan.trial or plan.unrolled:
        return list(plan.tally.modifiers)

    def bears(rule: Modifier) -> bool:
        harm = rule.damage, rule.parts, rule.dice, rule.type, rule.damage_edge, rule.die_step, rule.least_damage
        return any((*harm, rule.tags, rule.potent, rule.gate, rule.trait_only))

    return [modifier for modifier in plan.tally.modifiers if bears(modifier.rule)]


def _roll_and_defence(plan: Plan) -> tuple[str, str]:
    ability, trial = plan.ability, plan.trial
    if plan.unrolled:
        return "", f"{save_name(plan, plan.save_key)} against {plan.unrolled_value}"
    if trial is None:
        return "", f"{save_name(plan, ability.save)} against {plan.dc}" if ability.save else ""
    named = plan.is_attack and not ability.against
    return str(trial.dice), f"{plan.rules.attack.defence_name} {trial.against}" if named else str(trial.against)


def _why_not_move(game: Game, move: Move) -> str:
    """Found by trying it, so that the preview can't disagree with the move."""
    try:
        move.run(Draft(game))
    except VttError as error:
        return str(error)
    return ""


def _move_lines(game: Game, mover: Creature, move: Move) -> list[str]:
    way = route(as_mover_knows(game, mover), mover, move.waypoints)
    if way is None:
        return []
    rules, price = game.rules, ""
    if in_fight(game, mover.id) and rules.movement.lasts == "move" and (each := feet_a_move(game.rules, mover)):
        cost = {key: points * math.ceil(way.feet / each) for key, points in rules.movement.cost.items()}
        price = f", for {cost_text(rules, in_own_pools(rules, mover, cost))}"
    return [f"Moves {rules.grid.length(way.feet)} to {square_label(way.path[-1])}{price}"]
