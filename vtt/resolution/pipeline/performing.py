"""The first stage: whom it reaches, the roll, and each one's degree."""

from msgspec.structs import replace

from vtt.advice.aiming import why_not_aimed
from vtt.advice.allowed import happens_by_itself, why_banned, why_not_at_hand
from vtt.advice.areas import unaimed
from vtt.combat.conditions.lifetime import end_sustained, gain, lose
from vtt.combat.conditions.timers import after_rounds
from vtt.combat.play import Play
from vtt.combat.rolls.deeds import deed_of
from vtt.combat.rolls.modifiers import degree_name
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import Trial, hits
from vtt.combat.rolls.victims import (
    Victim,
    against,
    aimed,
    blows_of,
    bystanders,
    caught_unseen,
    judged,
    scattered,
    scatters,
    stray_faces,
    victims,
    why_passed_by,
)
from vtt.combat.triggers import emit
from vtt.dice.notation import Dice, Term, parse
from vtt.geometry.squares import square_label
from vtt.model.abilities import abilities_of, carried_on
from vtt.model.conditions import MOST_LEVELS
from vtt.model.creature import ANY_ACTION, Condition
from vtt.model.events import Attacked, Missed, Shot, Used, WasAttacked
from vtt.model.fight import Underway
from vtt.model.tasks import Blow, Deal, Defend, Perform, Use
from vtt.model.traits import traits
from vtt.resolution.effects.areas import leave_area
from vtt.resolution.effects.detection import give_away, unhide
from vtt.resolution.movement.forced import roll_direction
from vtt.resolution.picking import another_target, narrowed
from vtt.resolution.pipeline.gates import past_gates
from vtt.resolution.reactions import remind
from vtt.resolution.trials import Result, at_degree, attempt, report
from vtt.rules.abilities import Ability
from vtt.rules.effects import Effects
from vtt.rules.rolls import Degree
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.wording import listed
from vtt.turns.limits import refund_slot
from vtt.turns.underway import put_off


def perform(play: Play, task: Perform) -> None:
    use, play.draft.in_sight = task.use, None
    known = use.given or use.action in abilities_of(play.rules, play.creature(use.who))
    if not known:
        return
    plan = Plan(play.game, use)
    if use.target is not None and not use.area and not plan.target:
        if task.late:
            play.say(f"{plan.full_name} comes to nothing: its target is gone.")
        return
    willed = not (happens_by_itself(plan) or plan.ability.timing == "gm" or use.overruled)
    if willed and not traits(play.rules, plan.who).can_act and plan.ability.trigger != "brought_down":
        play.say(f"{plan.full_name} comes to nothing.")
    elif plan.who.so_far.disrupted in (ANY_ACTION, *plan.ability.tags) and not happens_by_itself(plan):
        play.change(use.who, so_far=plan.who.so_far.but(disrupted=""))
        play.say(f"{plan.full_name} is disrupted, and comes to nothing.")
        if play.rules.turns.refunds_slot:
            refund_slot(play, plan)
    elif willed and task.late and (why := why_not_at_hand(plan) or why_not_aimed(plan) or _why_blind(plan)):
        play.say(f"{plan.full_name} comes to nothing: {why}")
    elif task.slow_die:
        rolled = play.roll("slow", use.who, parse(task.slow_die), "Turns that the action takes")
        put_off(play, Underway(use, "turns", max(1, rolled.total)))
    elif task.one_blow:
        _carry_out(play, plan, task.let_through)
    elif not (happens_by_itself(plan) and plan.use.area and not plan.ability.stays and not victims(plan)):
        plan = _begin(play, plan)
        if len(blows := blows_of(plan)) > 1:
            together = {} if plan.is_attack else {blow.use.target: blow for blow in blows}
            passed = {id: past_gates(play, blow) is not None for id, blow in together.items()}
            for each in (blow.use.but(targets=()) for blow in blows):
                play.then(Perform(each, late=each.struck > 0, one_blow=True, let_through=passed.get(each.target)))
        else:
            _carry_out(play, plan)


def _begin(play: Play, plan: Plan) -> Plan:
    """What happens once, however many blows it strikes."""
    ability, use, name = plan.ability, plan.use, play.rules.turns.concentration
    if ability.area and ability.targets:
        use = narrowed(play, plan)
        plan = Plan(play.game, use)
    if not use.given:
        remind(play, plan)
    if plan.who.hidden and _assails_without_a_roll(plan):
        unhide(play, use.who)
    if ability.sole:
        end_sustained(play, use.who, {use.action})
    if ability.concentration and name and not use.given:
        lose(play, use.who, lambda condition: condition.name == name)
        rounds = min(plan.dice(ability.lasts).constant, MOST_LEVELS)
        until = after_rounds(play.game, rounds) if rounds > 0 else None
        gain(play, use.who, Condition(name, until=until, note=ability.label, maker=use.who, by=use.action), quiet=True)
    if ability.stays and not use.given:
        leave_area(play, Plan(play.game, use), plan.dice(ability.lasts).constant)
    return plan if play.game is plan.game else Plan(play.game, use)


def _assails_without_a_roll(plan: Plan) -> bool:
    """An area that is laid where nobody stands is a trap, and gives nothing away."""
    ability = plan.ability
    if plan.is_attack or _is_unwilled(plan) or not (ability.save or plan.deals_damage):
        return False
    return any(plan.who.opposes(plan.game.scene.creature(victim.id)) for victim in victims(plan))


def _is_unwilled(plan: Plan) -> bool:
    return bool(plan.use.given or plan.use.harmless or plan.ability.timing == "gm" or happens_by_itself(plan))


def _carry_out(play: Play, plan: Plan, let_through: bool | None = None) -> None:
    if plan.target and not plan.use.area and not plan.ability.targets and (why := why_passed_by(plan, plan.target)):
        play.say(f"{plan.full_name}: {why}")
    elif through := past_gates(play, plan) if let_through is None else plan if let_through else None:
        _land(play, through)
    elif (gate := plan.tally.gates.get(True)) and gate.rule.retarget and (use := another_target(play, plan)):
        play.then(Perform(use, one_blow=True))
    elif plan.is_attack:
        _made(play, plan)


def _land(play: Play, plan: Plan) -> None:
    if plan.is_attack:
        _attack(play, plan)
        _carry_on(play, plan)
    elif plan.ability.needs_weapon:
        return  # the weapon has been taken out of its stat block
    elif plan.trial:
        check(play, plan, plan.trial)
    else:
        _announce(play, plan)
        _take_effect(play, plan, None)
        _carry_on(play, plan)


def _carry_on(play: Play, plan: Plan) -> None:
    if plan.ability.then is None:
        return
    sequel = replace(carried_on(plan.ability, plan.ability.then), stays=None)
    use = Use(plan.use.who, plan.use.action, target=plan.use.target, tier=plan.use.tier, given=sequel)
    area = unaimed(Plan(play.game, use))
    if area and plan.target:
        area = area.but(caster=plan.target.id)
        use = use.but(caught=(plan.target.id, *area_ruling(play.game, area).caught))
    play.then(Perform(use.but(area=area)))


def _why_blind(plan: Plan) -> str:
    """It may have been blinded since it chose its target."""
    return why_banned(plan) if traits(plan.rules, plan.who).blind else ""


def effects_at(ability: Ability, degree: Degree) -> Effects:
    return at_degree(ability.outcomes, degree)


def _announce(play: Play, plan: Plan) -> None:
    use = plan.use
    aimed_at = play.present((use.target, *use.targets))
    at = f" on {listed(c.name for c in aimed_at)}" if any(c.id != use.who for c in aimed_at) else ""
    if not (use.given or use.struck or use.harmless or plan.ability.trigger == "automatic"):
        done = ", finished" if plan.ability.long else ""
        play.say(f"{plan.who.name}: {plan.label}{at}{f' ({use.text})' if use.text else ''}{done}.")


def check(play: Play, plan: Plan, trial: Trial) -> Degree:
    result = attempt(play, trial)
    named = f" ({plan.use.text})" if plan.use.text else ""
    report(play, trial, result, f" on {plan.target.name}" if plan.target else named)
    _take_effect(play, Plan(play.game, plan.use.but(rolled_one=result.natural == 1, total=result.total)), result.degree)
    return result.degree


def _take_effect(play: Play, plan: Plan, degree: Degree | None) -> None:
    """Of anything but an attack. With no roll there is no degree, and it succeeds."""
    ability, use = plan.ability, plan.use
    if use.area or degree is None:
        _tell_use(play, plan, use)
    if not use.struck:
        play.then_apply(ability.effects + plan.variant.effects, use)
    reaches = plan.deals_damage or ability.save or ability.on_hit or plan.variant.on_hit
    if reaches and not plan.waits and (degree is None or degree.success):
        play.then((Defend if ability.answerable else Deal)(use, _plain_blows(victims(plan)), 0))
    play.then_apply(
        effects_at(ability, degree) + degree.effects if degree else ability.outcomes.get("success", ()), use
    )


def _tell_use(play: Play, plan: Plan, use: Use, *, critical: bool = False, astray: bool = False) -> None:
    """What happens by itself, or is the GM's doing, is told only by what comes of it."""
    if happens_by_itself(plan) and use.area and all(caught_unseen(play.game, use, v.id) for v in victims(plan)):
        return  # with nobody to catch, it doesn't happen
    if not _is_unwilled(plan) or (use.area and not plan.ability.stays and (plan.deals_damage or use.trap)):
        aimed_at = tuple(id for id in (use.target, *use.targets) if id is not None)
        play.tell(Used(use.who, deed_of(plan), aimed_at, use.area, critical=critical, astray=astray))


def _tell_attack(play: Play, plan: Plan, target: int, *, hit: bool, critical: bool = False) -> None:
    play.tell(Shot(plan.use.who, deed_of(plan), target, hit, critical))


def _plain_blows(reached: list[Victim]) -> tuple[Blow, ...]:
    return tuple(Blow(victim.id, splashed=victim.splashed) for victim in reached)


def _attack(play: Play, plan: Plan) -> None:
    reached = victims(plan)
    plan = aimed(plan, reached)
    if not plan.use.struck:
        play.then_apply(plan.ability.effects + plan.variant.effects, plan.use)
    if plan.unrolled and plan.target and not plan.use.area:
        _evaded_or_hit(play, plan, plan.target.id)
    elif plan.trial and plan.target and not plan.unrolled:
        unseen = caught_unseen(play.game, plan.use, plan.target.id)
        (_rolled_unseen if unseen else _rolled)(play, plan, plan.trial, reached)
    else:
        _tell_use(play, plan, plan.use)
        blows = (
            b.but(evaded=True) if plan.use.caught_by and b.who == plan.use.target else b for b in _plain_blows(reached)
        )
        play.then(Deal(_made(play, plan), tuple(blows)))


def _made(play: Play, plan: Plan) -> Use:
    """Say that the attack has been made. One-off bonuses are used up by that, but still count when the damage comes."""
    use, who = plan.use.but(edge=plan.tally.edge, charge=plan.situation.charge), plan.who
    if not use.who:
        return use
    if who.so_far.run:
        play.change(who.id, so_far=play.creature(who.id).so_far.but(run=()))
    if use.weapon is not None and use.weapon < len(who.attacks):
        play.change(who.id, last_weapon=use.weapon)
    emit(play, Attacked(who.id, plan.label, use.target), use)
    if plan.target:
        emit(play, WasAttacked(plan.target.id), Use(plan.target.id, target=who.id))
    give_away(play, who.id, use.target)
    now, target = play.creature(who.id), next(iter(play.present([use.target])), None)
    if (now.conditions, now.detection, now.hidden, target) == (who.conditions, who.detection, who.hidden, plan.target):
        return use
    still_on = {modifier.key: modifier.on for modifier in Plan(play.game, use).tally.modifiers}
    used_up = {m.key: m.on for m in plan.tally.modifiers if m.on != still_on.get(m.key)}
    unseen_by = tuple(victim.id for victim in victims(plan)) if who.hidden else tuple(who.detection)
    return use.but(switches=use.switches | used_up, unseen_by=unseen_by)


def _evaded_or_hit(play: Play, plan: Plan, target: int) -> None:
    trial = None if plan.use.caught_by else plan.saving()
    if trial is None:
        _tell_attack(play, plan, target, hit=True)
        play.say(f"{plan.full_name} hits {play.creature(target).name}.")
        play.then(Deal(_made(play, plan), (Blow(target, evaded=True),)))
        return
    result = attempt(play, trial)
    result.why.extend(plan.tally.why)
    _tell_attack(play, plan, target, hit=not result.degree.success)
    report(play, trial, result)
    use = _made(play, plan)
    play.then_apply(result.degree.effects, Use(target, target=use.who))
    if not result.degree.success:
        play.then(Deal(use, (Blow(target, trial.scale_name, result.degree.key, evaded=True),)))


def _rolled(play: Play, plan: Plan, trial: Trial, reached: list[Victim]) -> None:
    result, at = attempt(play, trial), f" at {play.creature(plan.use.target).name}"
    if 0 < result.natural <= stray_faces(plan):
        allies = bystanders(plan)
        pick = play.roll("stray", plan.who.id, Dice((Term(1, len(allies)),)), "Which ally").total if allies[1:] else 1
        ally = allies[min(max(pick, 1), len(allies)) - 1]
        report(play, trial, result, at, f"the shot strays and hits {ally.name}")
        play.tell(Shot(plan.use.who, deed_of(plan), ally.id, hit=True, astray=True))
        play.then(Deal(_made(play, plan).but(target=ally.id), (Blow(ally.id),)))
        return
    degree = plan.counts(result.degree)
    report(play, trial, result, at, degree_name(degree))
    use, missed = _made(play, plan).but(rolled_one=result.natural == 1), not (hits(degree) or plan.ability.sure_hit)
    if not use.area or missed:
        _tell_attack(play, plan, play.creature(use.target).id, hit=not missed, critical=degree.critical)
    else:
        _tell_use(play, plan, use, critical=degree.critical)
    if missed and scatters(plan):
        landed = _scatter(play, plan, use, result)
        _tell_use(play, plan, landed, astray=True)
        play.then(Defend(landed, _plain_blows(victims(Plan(play.game, landed))), result.total))
    else:
        blows = _strike(play, plan, use, trial, result, reached)
        if missed and all(caught_unseen(play.game, use, blow.who) for blow in blows):
            miss(play, plan, use)
    play.then_apply((effects_at(plan.ability, degree) if missed else ()) + degree.effects, use)


def _rolled_unseen(play: Play, plan: Plan, trial: Trial, reached: list[Victim]) -> None:
    """To the party the area is empty and nothing is rolled, so it lands where it was aimed, with no fumble."""
    empty = plan.at(None)
    _tell_use(play, empty, empty.use)
    with play.behind_the_screen():
        result = attempt(play, trial)
    report(play, trial, result, f" at {play.creature(plan.use.target).name}", degree_name(plan.counts(result.degree)))
    use = _made(play, plan)
    if not _strike(play, plan, use, trial, result, reached) and plan.miss:
        play.then(Deal(use, (Blow(play.creature(use.target).id, missed=True),)))


def _strike(play: Play, plan: Plan, use: Use, trial: Trial, result: Result, reached: list[Victim]) -> tuple[Blow, ...]:
    blows = tuple(filter(None, (_blow(play, plan, trial, result, victim) for victim in reached)))
    if blows and plan.ability.sure_hit:
        play.then(Deal(use, blows, result.total))
    elif blows:
        play.then(Defend(use, blows, result.total, 0, result.natural))
    return blows


def miss(play: Play, plan: Plan, use: Use) -> None:
    if plan.miss and use.target is not None:
        play.then(Deal(use, (Blow(use.target, missed=True),)))
    emit(play, Missed(use.who), use)


def _blow(play: Play, plan: Plan, trial: Trial, result: Result, victim: Victim) -> Blow | None:
    own = against(plan, victim.id)
    theirs = judged(plan, trial, own)
    margin = result.total - (result.against if theirs is trial else theirs.against.constant)
    degree = theirs.degree(result.natural, margin)
    if degree != result.degree:
        figures = f"{result.total} against {theirs.against}"
        play.say(
            f"{plan.full_name} at {play.creature(victim.id).name}: {figures}, {degree_name(degree)}.", own.tally.why
        )
    if not (hits(degree) or plan.ability.sure_hit):
        return None
    return Blow(victim.id, trial.scale_name, degree.key, victim.splashed, theirs.spare(result.natural, margin))


def _scatter(play: Play, plan: Plan, use: Use, result: Result) -> Use:
    # The log has nothing of the attack until these are rolled, so the questions tell of the miss.
    why = (f"{plan.label} misses: {result.total} against {result.against}.",)
    _, way = roll_direction(play, use.who, "A miss scatters. Direction", why)
    far = play.roll("far", use.who, plan.dice(play.rules.attack.scatter_squares), "Squares that it scatters", why).total
    area = use.area and scattered(play.game, use.area, way, far)
    if area and area.at:
        play.say(f"{plan.label} scatters, and lands at {square_label((int(area.at[0]), int(area.at[1])))}.")
    return use.but(area=area, caught=None, splashed=())
