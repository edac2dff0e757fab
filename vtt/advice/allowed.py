"""Whether the rules allow the use of an ability now, and what it costs."""

from typing import get_args

from vtt.advice.aiming import why_not_aimed
from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import blows_of, victims
from vtt.combat.wording import name_of
from vtt.memo import memo
from vtt.model.abilities import takes_slot
from vtt.model.conditions import Held, held
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.gear import IN_HAND, weapon_state, why_unusable
from vtt.model.stats import number
from vtt.model.traits import disabling, traits
from vtt.rules.abilities import Ban
from vtt.rules.effects import Happening
from vtt.rules.ruleset import Ruleset
from vtt.turns.bills import Bill, bill
from vtt.turns.fighters import in_fight, phase_of, sits_out
from vtt.turns.limits import why_not_left
from vtt.turns.movement_cost import why_not_move
from vtt.turns.order import on_turn
from vtt.turns.routines import is_paid_for
from vtt.turns.underway import describe, underway_of

_HAPPENINGS = frozenset(get_args(Happening))


def happens_by_itself(plan: Plan) -> bool:
    """It takes no choice, and no ability to act."""
    ability = plan.ability
    priced = any(ability.cost.values()) or ability.uses or ability.recharge or takes_slot(ability)
    free = (ability.trigger in _HAPPENINGS or ability.foils) and not priced
    return free or plan.use.given is not None or ability.trigger == "automatic"


@memo(16)
def bill_for(plan: Plan) -> Bill:
    ability, game = plan.ability, plan.game
    if ability.timing == "gm" or ability.trigger in ("automatic", "opportunity") or is_paid_for(plan):
        return Bill()
    unbound = ability.timing == "any" or ability.trigger in ("hitting", "failing", "brought_down")
    if unbound and not any(key in plan.rules.pools and n for key, n in plan.cost.items()):
        return bill(game, plan.who, plan.cost, timeless=True)
    reacts = ability.is_reaction and ability.trigger != "readied"
    any_time = reacts or (ability.timing == "any" and not is_own_turn(plan))
    cost, ripostes = plan.cost, [c for c, rule in held(plan.rules, plan.who) if rule.riposte]
    if plan.is_attack and any(_is_at(plan, c.source) for c in ripostes):
        cost = {key: min(points, 1) if key in plan.rules.pools else points for key, points in cost.items()}
    return bill(game, plan.who, cost, any_time=any_time, is_at=lambda other: _is_at(plan, other))


def _is_at(plan: Plan, other: int | None) -> bool:
    """Whether it deals with that creature. What has no effect of its own, the GM judges; what is unaimed, may yet."""
    ability, use = plan.ability, plan.use
    if use.area:
        return any(victim.id == other for victim in victims(plan))
    if use.target is not None:
        return use.target == other
    return bool(plan.is_attack or ability.area or ability.target == "creature") or not (
        ability.effects or ability.on_hit
    )


def is_own_turn(plan: Plan) -> bool:
    return plan.who.id in on_turn(plan.game)


def why_not(plan: Plan, incoming: Situation | None = None) -> str:
    """Empty if it is allowed. What depends on a target is judged once there is one.

    A defence's own requirements are asked of the `incoming` attack.
    """
    return why_not_unaimed(plan, incoming) or ("" if plan.ability.timing == "gm" else why_not_aimed(plan))


def why_not_unaimed(plan: Plan, incoming: Situation | None = None) -> str:
    """All but whether it can get at its target."""
    ability, free = plan.ability, plan.ability.timing == "gm" or happens_by_itself(plan)
    if ability.multiattack:
        return f"{ability.label} needs no choosing: make its attacks one after another."
    if ability.timing == "always":
        return f"{ability.label} always applies."
    if why := why_not_left(plan) if free else _why_not_now(plan) or why_not_at_hand(plan):
        return why
    if unmet := (incoming or plan.situation).unmet((*ability.shown_if, *ability.requires, *plan.variant.requires)):
        return f"{plan.label}: {unmet}."
    if ability.timing == "gm":
        return _why_forbidden(plan)
    return "" if free else next(filter(None, map(why_banned, blows_of(plan))), "")


def why_busy(game: Game, creature: Creature) -> str:
    """A long action is no bar: doing anything else abandons it."""
    under = underway_of(game, creature.id)
    return f"{creature.name} is busy: {describe(game, under)}." if under and under.unit != "rounds" else ""


def why_not_at_hand(plan: Plan) -> str:
    who, use = plan.who, plan.use
    if plan.weapon and use.weapon is not None:
        return why_unusable(f"{who.name}'s {plan.weapon.name}", weapon_state(who, use.weapon))
    return why_unusable(f"{who.name}'s {plan.ability.label}", who.gear.get(use.action, IN_HAND))


def _why_not_now(plan: Plan) -> str:
    game, who, ability = plan.game, plan.who, plan.ability
    if who.side not in ability.sides:
        return f"{ability.label} is not for {who.name}'s side."
    unable = not traits(game.rules, who).can_act and ability.trigger not in ("brought_down", "failing")
    if unable or (sits_out(game, who) and not ability.trigger):
        states = " and ".join(disabling(game.rules, who)) or "at 0 HP"
        return f"{who.name} can't act while {states}."
    if busy := why_busy(game, who):
        return busy
    if 0 < ability.most < max(plan.use.number, plan.use.tier):
        return f"{ability.label} goes up to {ability.most}."
    if why := why_not_left(plan):
        return why
    fighting, phase = in_fight(game, who.id), phase_of(game)
    if ability.long and fighting and not is_own_turn(plan):
        return f"{who.name} can begin a long action only on its own turn."
    if phase and fighting and not ability.trigger and phase.name not in ability.phases:
        reserved = (phase.interrupts or phase.resolves) and is_own_turn(plan)
        if (ability.phases or reserved) and not (phase.allows and plan.situation.holds(phase.allows)):
            return f"{ability.label} isn't done in the {phase.name} phase."
    feet = number(game.rules, who, ability.feet_cost)
    return bill_for(plan).why_not or (why_not_move(game, who, feet) if ability.feet_cost else "")


def _why_forbidden(plan: Plan) -> str:
    """Only a fact that names the action itself forbids what is the GM's doing."""
    own = f"action:{plan.use.action}"
    for condition, rule in held(plan.rules, plan.who):
        if own in rule.forbids if plan.ability.timing == "gm" else any(map(plan.situation.count, rule.forbids)):
            return f"{plan.who.name} can't use {plan.label}, because of {name_of(condition)}."
    return ""


@memo(256)
def _bans_on(rules: Ruleset, conditions: Held) -> tuple[Ban, ...]:
    """Most are about a condition, and every button of a stat block asks."""
    names = {f"self:{condition.name}" for condition, _ in conditions}
    lacking = {f"self:{name}" for name in rules.conditions} - names
    return tuple(ban for ban in rules.bans.values() if lacking.isdisjoint(ban.when))


def why_banned(plan: Plan) -> str:
    who, target, ability = plan.who, plan.target, plan.ability
    harmful = plan.is_attack or ability.damage or ability.save or (ability.against and ability.target == "creature")
    if harmful and target and target.id in traits(plan.rules, who).friends and who.opposes(target):
        return f"{who.name} takes {target.name} for an ally."
    if why := _why_forbidden(plan):
        return why
    for ban in _bans_on(plan.rules, held(plan.rules, who)):
        caught = victims(plan) if ban.areas and plan.use.area and who.conditions else ()
        for each in (plan.situation, *(plan.at(victim.id).situation for victim in caught)):
            if each.holds(ban.when):
                other = each.target.name if each.target else "the target"
                return ban.text.replace("{who}", who.name).replace("{target}", other)
    return ""
