"""Taking an action: it is checked and paid for, and then happens now, later, or when the phase comes."""

from vtt.combat.conditions.lifetime import end_on
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.fight import Underway
from vtt.model.stats import formula, number
from vtt.model.tasks import Deed, Perform, React
from vtt.model.traits import held, traits
from vtt.resolution.allowed import bill_for, why_not
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.bills import Bill, pay
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.movement_cost import spend_feet, step_after_action
from vtt.turns.order import on_turn
from vtt.turns.underway import interrupt, put_off, underway_of


def take(play: Play, deed: Deed, turns: int = 0) -> None:
    """`turns` makes it a slow action, which takes effect at the end of that many turns, this one included."""
    if why := why_not(play.game, deed):
        play.draft.against_rules(why)
        deed = deed.but(overruled=True)
    plan = Plan(play.game, deed)
    if plan.action.bookkeeping or not in_fight(play.game, deed.who):
        play.then(Perform(deed))
        return
    due, phase = charge(play, plan), phase_of(play.game)
    ranged = plan.attack is not None and plan.attack.range > 0 and play.rules.attack.ranged_provokes
    if (plan.action.provokes or ranged) and traits(play.rules, plan.who).provokes:
        near = plan.situation.enemies(FEET_PER_SQUARE if play.rules.grid.provoke == "leave_adjacent" else None)
        reason = f"{plan.who.name} uses {plan.label}"
        play.then(*(React(enemy.id, deed.who, "provoked", reason) for enemy in near))
    if plan.action.long:
        put_off(play, Underway(deed, "rounds", max(1, deed.number * play.rules.turns.rounds_a_minute)))
    elif due.runs_on:
        put_off(play, Underway(deed, "points", due.runs_on))
    elif turns:
        put_off(play, Underway(deed, "turns", turns))
    elif phase and phase.declares and plan.attack:
        _declare(play, plan)
    else:
        slow = next((rule.slow_die for _, rule in held(play.rules, plan.who) if rule.slow_die), "")
        usual = next((action.cost for action in play.rules.actions.values() if action.attack), {})
        is_slowed = slow and not due.grant and usual.keys() & due.spend.keys()
        play.then(Perform(deed, str(formula(play.rules, plan.who, slow)) if is_slowed else ""))


def charge(play: Play, plan: Plan, due: Bill | None = None) -> Bill:
    """Pay for an action or a reaction, and keep the turn's tallies."""
    who, due = plan.who.id, due or bill_for(plan)
    if not in_fight(play.game, who):
        return due
    if underway_of(play.game, who):
        interrupt(play, who, "turns to something else")
    own_turn = who in on_turn(play.game) and not plan.action.trigger
    pay(play, who, due)
    spend_feet(play, who, number(play.rules, plan.who, plan.action.feet_cost))
    if due.spend or due.grant:
        if play.rules.movement.step or not plan.action.trigger:
            step_after_action(play, who, due.stepped)
        end_on(play, who, "action")
    so_far = play.creature(who).so_far
    if own_turn and (due.spend or plan.attack):
        attacked = plan.attack is not None or plan.action.kind == "attack"
        flurry = so_far.flurry + (plan.action.group == "Attacks")
        play.change(who, so_far=so_far.but(acted=True, attacks=so_far.attacks + attacked, flurry=flurry))
        give_opening(play, who)
    return due


def give_opening(play: Play, who: int) -> None:
    side = play.rules.turns.answering_side
    if side and play.creature(who).side != side and not play.fight.opening_given:
        play.change_fight(opening_given=True)


def _declare(play: Play, plan: Plan) -> None:
    deed = plan.deed.but(declared=True)
    if deed.area:
        ruling = area_ruling(play.game, deed.area)
        deed = deed.but(caught=ruling.caught, splashed=ruling.splashed)
    play.change_fight(declared=(*play.fight.declared, deed))
    aimed = play.present(deed.aimed_at)
    play.say(f"{plan.who.name} announces {plan.label} at {', '.join(c.name for c in aimed) or 'nobody'}.")
