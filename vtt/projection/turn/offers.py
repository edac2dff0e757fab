"""What a creature could do, and the odds of it."""

import math

from msgspec.structs import replace

from vtt.advice.routes.finding import route
from vtt.combat.rolls.odds import PLAIN_HIT, area_odds, has_extras, odds
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Move, as_mover_knows
from vtt.errors import BadLine, VttError
from vtt.geometry.squares import square_label
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.tasks import Deed
from vtt.resolution.allowed import bill_for, carries, cost_of, weapons_for, why_not_planned
from vtt.resolution.reactions import offer_key
from vtt.rules.actions import ActionRule
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.movement_cost import drag_cost, feet_a_move
from vtt.turns.pools import cost_text, in_own_pools
from vtt.view.turn import AreaTemplate, Forecast, ModifierView, Offer, OptionView

_AREA_ICON, _RANGED_ICON = "mdi6.flare", "mdi6.bow-arrow"


@memo(16)
def offers(game: Game, who: int) -> tuple[Offer, ...]:
    """Attacks first, or interrupts in their phase, then ways out of a condition. Reactions come as prompts."""
    creature, found = game.scene.creature(who), []
    for key, action in game.rules.actions.items():
        if action.trigger is None and creature.side in action.sides:
            # A manoeuvre is offered once, with the first attack that it can use.
            for weapon in weapons_for(game, creature, action)[: None if action.group == "Attacks" else 1]:
                plan = Plan(game, Deed(who, key, weapon))
                if not plan.situation.unmet(action.shown_if):
                    found.append(_offer_or_fault(plan))
    phase = phase_of(game)
    named = {
        key for key, action in game.rules.actions.items() if phase and phase.interrupts and phase.name in action.phases
    }
    found.sort(key=lambda offer: (offer.key not in named, offer.group != "Attacks"))
    at = sum(offer.key in named or offer.group == "Attacks" for offer in found)
    ways_out = [offer for offer in found[at:] if _is_way_out(game.rules.actions[offer.key.partition(":")[0]])]
    rest = [offer for offer in found[at:] if offer not in ways_out]
    return (*found[:at], *(replace(offer, group="Attacks") for offer in ways_out), *rest)


def _is_way_out(action: ActionRule) -> bool:
    """It is there only because of a condition, as Stand up is."""
    return not action.bookkeeping and any(fact.startswith("self:") for fact in action.shown_if)


def _offer_or_fault(plan: Plan) -> Offer:
    try:
        return _offer(plan)
    except BadLine as error:
        fault = f"Mend this in the stat block: {error}"
        return Offer(offer_key(plan.deed), plan.label, plan.action.icon, "", "", plan.action.group, fault)


def _offer(plan: Plan) -> Offer:
    action, attack, rules = plan.action, plan.attack, plan.rules
    due = bill_for(plan)
    cost = cost_text(rules, in_own_pools(rules, plan.who, cost_of(plan)))
    if due.grant:
        cost = due.grant[0].capitalize()
    elif not due.why_not and due.spend and not due.stepped:
        cost = cost_text(rules, due.spend) + (" (runs on)" if due.runs_on else "")
    elif action.feet_cost:
        cost = rules.grid.length(number(rules, plan.who, action.feet_cost))
    variants = {key: variant for key, variant in action.variants.items() if not plan.situation.unmet(variant.requires)}
    template = None
    if attack and attack.shape:
        from_caster = not attack.range or attack.shape in ("burst", "cone", "line")
        template = AreaTemplate(attack.shape, attack.feet, attack.splash, from_caster)
    own = attack is not None and action.group == "Attacks"
    icon = _AREA_ICON if template else _RANGED_ICON if attack and attack.range else action.icon
    aimed = attack is not None or action.target == "creature"
    return Offer(
        offer_key(plan.deed),
        plan.label,
        icon if own else action.icon,
        (cost or "Free") if in_fight(plan.game, plan.who.id) and not action.bookkeeping else "",
        _attack_text(plan) if own else action.text,
        action.group,
        why_not_planned(plan),
        "area" if template else "creature" if aimed else action.target,
        template,
        carries(plan) if aimed and not (template and template.from_caster) else 0,
        action.ask,
        tuple(OptionView(key, variant.label, variant.text) for key, variant in variants.items()),
        attack is not None,
    )


def _attack_text(plan: Plan) -> str:
    attack, length = plan.attack, plan.rules.grid.length
    if attack is None:
        return ""
    if attack.save:
        roll = f"{_save_name(plan, attack.save)} against {attack.dc}"
    else:
        roll = (
            f"Attack value {plan.unrolled_value}"
            if plan.unrolled
            else f"{plan.trial.base if plan.trial else ''} to hit"
        )
    where = f"{length(attack.feet)} {attack.shape}" if attack.shape else f"reach {length(carries(plan))}"
    where = f"{f'{where}, ' if attack.shape else ''}range {length(attack.range)}" if attack.range else where
    return f"{roll}, {f'{plan.damage(PLAIN_HIT)} {attack.damage_type}'.strip()} damage, {where}."


def _why_not_move(game: Game, move: Move) -> str:
    """Found by trying it, so that the preview can't disagree with the deed."""
    try:
        move.run(Draft(game))
    except VttError as error:
        return str(error)
    return ""


def _move_lines(game: Game, mover: Creature, move: Move) -> list[str]:
    way = route(as_mover_knows(game, mover), mover, move.waypoints)
    if way is None:
        return []
    rules, feet, price = game.rules, way.feet * drag_cost(game, mover), ""
    if in_fight(game, mover.id) and rules.movement.lasts == "move" and (each := feet_a_move(game.rules, mover)):
        cost = {key: points * math.ceil(feet / each) for key, points in rules.movement.cost.items()}
        price = f", for {cost_text(rules, in_own_pools(rules, mover, cost))}"
    return [f"Moves {rules.grid.length(feet)} to {square_label(way.path[-1])}{price}"]


def _save_name(plan: Plan, key: str) -> str:
    return plan.rules.saves[key].label if key in plan.rules.saves else key


def forecast(game: Game, offer: TakeOffer) -> Forecast | None:
    """None where nothing is rolled."""
    plan = Plan(game, offer.deed(game))
    attack, trial, rules = plan.attack, plan.trial, game.rules
    if trial is None:
        return None
    roll, defence = str(trial.dice), str(trial.against)
    if attack and attack.save:
        roll, defence = "", f"{_save_name(plan, attack.save)} against {attack.dc}"
    elif plan.unrolled:
        roll, defence = "", f"{_save_name(plan, rules.attack.unrolled_save)} against {plan.unrolled_value}"
    elif attack and not plan.action.against:
        defence = f"{rules.attack.defence_name} {defence}"
    damage = f"{plan.damage(PLAIN_HIT)} {attack.damage_type}".strip() if attack and plan.deals_damage else ""
    try:
        chance, expected = odds(plan)
        lines = [f"{chance:.0%} to {'hit' if attack else 'succeed'}: {f'{roll} against ' if roll else ''}{defence}"]
        extras = ", more with top faces" if has_extras(plan) else ""
        if damage and plan.target:
            lines.append(f"{damage} damage, {expected:.1f} expected{extras}")
        if plan.unrolled and not plan.deed.area and not (attack and attack.save):
            lines[0] = f"Hits unless avoided: {defence}"
        if plan.deed.area:
            ruling = area_ruling(game, plan.deed.area)
            chance, expected = area_odds(plan, ruling.caught, ruling.splashed)
            count = len(ruling.caught + ruling.splashed)
            defence = "the first enemy caught" if roll else defence
            lines = [
                f"{f'{roll} against ' if roll else ''}{defence}",
                f"{damage} damage, {expected:.1f} expected in all, on {count}",
            ]
    except BadLine:
        chance, expected, lines = 0, 0, ["Too many dice to work out the odds."]
    modifiers = tuple(ModifierView(m.key, m.rule.label, m.effect, m.source, m.on) for m in plan.tally.modifiers)
    lines += [f"{modifier.label}: {modifier.effect}" for modifier in modifiers if modifier.on]
    if near := plan.bystanders():
        lines.append(f"A natural {min(len(near), rules.attack.stray_shots)} or less hits an ally")
    if move := offer.as_move(game):
        refusal = _why_not_move(game, move)
        lines += [] if refusal else _move_lines(game, plan.who, move)
    else:
        refusal = why_not_planned(plan)
    if bill_for(plan).runs_on:
        roll = ""
        lines.append("It runs on, and is rolled on a later turn")
    title = f"{plan.label} at {plan.target.name}" if plan.target else plan.label
    return Forecast(
        title, roll, defence, modifiers, chance, damage, expected, refusal, (refusal,) if refusal else tuple(lines)
    )
