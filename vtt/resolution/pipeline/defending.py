"""The second stage: each creature that an attack has hit may answer it, and then the attacker may add to it."""

from msgspec.structs import replace

from vtt.advice.allowed import happens_by_itself
from vtt.advice.choices import answers, answers_for
from vtt.advice.odds import chance_of
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import against, degree_of_blow
from vtt.model.creature import Creature
from vtt.model.events import Foiled
from vtt.model.tasks import Apply, Blow, Deal, Defend, Perform, Use
from vtt.resolution.pipeline.defences import contest, guarded, incoming, is_asked, is_contest, why_missing, why_useless
from vtt.resolution.pipeline.performing import check, effects_at, miss
from vtt.resolution.reactions import as_aimed, choose, remind
from vtt.resolution.trials import attempt, report
from vtt.rules.effects import Note
from vtt.turns.fighters import in_fight


def defend(play: Play, task: Defend) -> None:
    """One answer at a time, so that each shows in the log before the next is asked for."""
    if task.use.who:
        play.creature(task.use.who)
    plan, blows = Plan(play.game, task.use), task.blows
    for place in range(task.settled, len(blows)):
        for victim in play.present([blows[place].who]):
            if defences := _defences(play, plan, victim, blows[place], task):
                with play.behind_the_screen(play.caught_unseen(task.use, victim.id)):
                    after = _answered(play, plan, defences, blows[place], task)
                if not after:
                    play.tell(Foiled(victim.id, task.use.who))
                if not after and plan.is_attack and victim.id == task.use.target:
                    miss(play, plan, task.use)
                play.then(task.but(blows=(*blows[:place], *after, *blows[place + 1 :]), settled=place + len(after)))
                return
            if in_fight(play.game, victim.id) and (missing := why_missing(plan, victim, blows[place], task)):
                play.say(f"{victim.name} has no defence.", missing, secret=victim.side == "foe")
    seen = [blow for blow in blows if not play.caught_unseen(task.use, blow.who)]
    if len(seen) == 1 and plan.is_attack and (rider := _added_on_hitting(play, plan, seen[0])):
        play.then(task.but(use=task.use.but(riders=(*task.use.riders, rider)), settled=len(blows)))
    elif blows:
        play.then(Deal(task.use, blows, task.total))
        for rider in task.use.riders:
            play.then(Perform(rider.but(harmless=_adds_damage(Plan(play.game, rider)))))


def _added_on_hitting(play: Play, plan: Plan, blow: Blow) -> Use | None:
    """A smite, or the like: the attacker's own answer to its hit."""
    if not (plan.who.abilities or plan.who.conditions) or not play.present([blow.who]):
        return None
    own = against(plan, blow.who)
    known, taken = replace(own.situation, edge=own.tally.edge), {rider.action for rider in plan.use.riders}
    plans = [p for p in answers(play.game, plan.who, "hitting", blow.who, known) if p.use.action not in taken]
    critically = " critically" * degree_of_blow(own, blow).critical
    text = f"{plan.full_name} hits {play.creature(blow.who).name}{critically}. Does {plan.who.name} add to it?"
    chosen = choose(play, f"hitting {len(taken)}", plans, text, "Nothing more")
    if chosen and _adds_damage(chosen):
        play.say(f"{plan.who.name} adds {chosen.label}.")
    return chosen.use.but(harmless=False) if chosen else None


def _adds_damage(rider: Plan) -> bool:
    return rider.deals_damage and not rider.ability.save


def _defences(play: Play, plan: Plan, victim: Creature, blow: Blow, task: Defend) -> list[Plan]:
    """Those that could make a difference."""
    if victim.id == plan.who.id or not in_fight(play.game, victim.id):
        return []
    coming, others = incoming(plan, victim, Use(victim.id)), play.present(play.draft.census.witnesses_of("hit"))
    attacker = plan.who.id or None
    own = (each for each in answers(play.game, victim, "hit", attacker, coming) if each.ability.whose == "self")
    found = (*own, *answers_for(play.game, others, victim, "hit", coming))
    useful = (defence for defence in found if not why_useless(plan, defence, blow, task))
    return [defence for defence in useful if is_asked(play.game, victim) or happens_by_itself(defence)]


def _answered(play: Play, plan: Plan, defences: list[Plan], blow: Blow, task: Defend) -> tuple[Blow, ...]:
    """The blow as the answer leaves it, if it is still coming."""
    total, degree, name = task.total, degree_of_blow(against(plan, blow.who), blow), play.creature(blow.who).name

    def worth(defence: Plan) -> str:
        ability = defence.ability
        if is_contest(defence):
            return chance_of(contest(defence, plan, total))
        if ability.armour and plan.pierces(degree):
            return "no use against this blow"
        if ability.guard:
            return "a lesser hit" if guarded(plan, defence, blow, task) else "it misses"
        armour = f"{defence.dice(ability.armour)}" if ability.armour else ""
        return f"{'+' * (armour[0] != '-')}{armour} {play.rules.damage.dr_name}" if armour else ""

    for defence in filter(happens_by_itself, defences):
        if _foils(play, defence):
            return ()
    roll = f", with a roll of {total}" if plan.is_attack else ""
    text = f"{plan.full_name} hits {name}{' critically' * degree.critical}{roll}."
    choices, missing = (
        [d for d in defences if not happens_by_itself(d)],
        why_missing(plan, play.creature(blow.who), blow, task),
    )
    chosen = choose(play, "defend", choices, text, "Take the hit", missing, worth=worth)
    if chosen is None:
        return (blow,)
    ability = chosen.ability
    with play.reacting():
        if ability.foils:
            return () if _foils(play, chosen) else (blow,)
        if is_contest(chosen) or ability.armour:
            play.then_apply(ability.effects, chosen.use)
            remind(play, chosen)
        else:
            play.then(Perform(as_aimed(chosen)))
        if is_contest(chosen) and _wins(play, chosen, plan, total):
            return ()
    if ability.guard and not (after := guarded(plan, chosen, blow, task)):
        play.then(Apply(Note(f"{plan.full_name} misses {name}."), chosen.use))
    return after if ability.guard else (blow.but(answer=chosen.use) if ability.armour or ability.share < 1 else blow,)


def _foils(play: Play, defence: Plan) -> bool:
    with play.reacting():
        return defence.trial is not None and check(play, Plan(play.game, as_aimed(defence)), defence.trial).success


def _wins(play: Play, defence: Plan, plan: Plan, total: int) -> bool:
    trial = contest(defence, plan, total)
    result = attempt(play, trial, "defence")
    report(play, trial, result)
    use = defence.use.but(rolled_one=result.natural == 1)
    play.then_apply(replace(trial.situation, use=use).chosen(effects_at(defence.ability, result.degree)), use)
    return result.degree.success
