"""Taking an action: it is checked and paid for, and then happens now, later, or when the phase comes."""

from vtt.advice.allowed import bill_for, is_own_turn, why_not
from vtt.advice.choices import provoked_by
from vtt.combat.play import Play
from vtt.combat.rolls.deeds import deed_of
from vtt.combat.rolls.plans import Plan
from vtt.combat.triggers import emit
from vtt.model.conditions import held
from vtt.model.events import Acted, Used
from vtt.model.fight import Underway
from vtt.model.game import Game
from vtt.model.stats import formula, number
from vtt.model.tasks import JoinIn, Perform, React, Use
from vtt.model.traits import is_down
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.bills import Bill, pay
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.limits import spend
from vtt.turns.movement_cost import spend_feet, step_after_action
from vtt.turns.pools import attack_cost
from vtt.turns.routines import is_paid_for, keep_count
from vtt.turns.underway import interrupt, put_off, underway_of


def take(play: Play, use: Use, turns: int = 0) -> None:
    """`turns` makes it a slow action, which takes effect at the end of that many turns, this one included."""
    if why := why_not(Plan(play.game, use)):
        play.draft.against_rules(why)
        use = use.but(overruled=True)
    play.change(use.who, so_far=play.creature(use.who).so_far.but(disrupted=""))
    plan = Plan(play.game, use)
    due, phase = charge(play, plan), phase_of(play.game)
    if plan.ability.timing == "gm" or not in_fight(play.game, use.who):
        play.then(Perform(use))
        return
    if plan.ability.provokes != "after":
        provoke(play, plan)
    declares = phase and phase.declares and (plan.is_attack or plan.deals_damage)
    if plan.ability.long or due.runs_on or turns or declares:
        aimed_at = (announced(play.game, use) if declares else use).aimed_at
        play.tell(Used(use.who, deed_of(plan), tuple(id for id in aimed_at if id is not None), begun=True))
    if plan.ability.long:
        put_off(play, Underway(use, "rounds", max(1, use.number * play.rules.turns.rounds_a_minute)))
    elif due.runs_on:
        put_off(play, Underway(use, "points", due.runs_on))
    elif turns:
        put_off(play, Underway(use, "turns", turns))
    elif declares:
        _declare(play, plan)
    else:
        slow = next((rule.slow_die for _, rule in held(play.rules, plan.who) if rule.slow_die), "")
        is_slowed = slow and not due.grant and attack_cost(play.rules).keys() & due.spend.keys()
        play.then(Perform(use, str(formula(play.rules, plan.who, slow)) if is_slowed else ""))
    if plan.ability.provokes == "after":
        provoke(play, plan)


def join_in(play: Play, task: JoinIn) -> None:
    who, target = play.creature(task.use.who), play.creature(task.use.target)
    why = f"{target.name} is down." if is_down(play.rules, target) else why_not(Plan(play.game, task.use))
    if why:
        play.say(f"{who.name} doesn't attack: {why}")
    else:
        take(play, task.use)


def provoke(play: Play, plan: Plan) -> None:
    cause, enemies = provoked_by(plan)
    play.then(*(React(enemy.id, plan.who.id, "provoked", f"{plan.who.name} uses {cause.label}") for enemy in enemies))


def charge(play: Play, plan: Plan, due: Bill | None = None) -> Bill:
    """Pay for an action or a reaction, and keep the turn's tallies."""
    who, ability, due = plan.who.id, plan.ability, due or bill_for(plan)
    spend(play, plan)
    if ability.timing == "gm" or not in_fight(play.game, who):
        pay(play, who, due)
        if ability.tags and ability.timing != "gm":
            emit(play, Acted(who, plan.label), plan.use)
        return due
    prepaid = is_paid_for(plan)
    keep_count(play, plan)
    if underway_of(play.game, who):
        interrupt(play, who, "turns to something else")
    pay(play, who, due)
    spend_feet(play, who, number(play.rules, plan.who, ability.feet_cost))
    if due.spend or due.grant or (prepaid and ability.tags):
        if not ability.trigger:
            step_after_action(play, who, due.stepped)
        emit(play, Acted(who, plan.label), plan.use)
    so_far = play.creature(who).so_far
    if is_own_turn(plan) and (due.spend or plan.is_attack):
        so_far = so_far.but(attacks=so_far.attacks + (plan.is_attack or ability.kind == "attack"))
        if not ability.trigger:
            so_far = so_far.but(acted=True)
        play.change(who, so_far=so_far)
    if is_own_turn(plan) and not ability.is_reaction:
        give_opening(play, who)
    return due


def give_opening(play: Play, who: int) -> None:
    side = play.rules.turns.answering_side
    if side and play.creature(who).side != side and not play.fight.opening_given:
        play.change_fight(opening_given=True)


def announced(game: Game, use: Use) -> Use:
    """Who is in its area is settled now."""
    if use.area is None:
        return use.but(declared=True)
    ruling = area_ruling(game, use.area)
    return use.but(declared=True, caught=ruling.caught, splashed=ruling.splashed)


def _declare(play: Play, plan: Plan) -> None:
    use = announced(play.game, plan.use)
    play.change_fight(declared=(*play.fight.declared, use))
    aimed = play.present(use.aimed_at)
    play.say(f"{plan.who.name} announces {plan.label} at {', '.join(c.name for c in aimed) or 'nobody'}.")
