"""The second stage: each creature that an attack has hit may answer it, before any damage is rolled."""

from msgspec.structs import replace

from vtt.advice.choices import answers
from vtt.advice.odds import chance_of
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.rolls.modifiers import tally
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import Trial
from vtt.combat.rolls.victims import against, degree_of_blow
from vtt.dice.notation import Dice
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.tasks import Blow, Deal, Defend, Perform, Use
from vtt.resolution.pipeline.performing import effects_at
from vtt.resolution.reactions import as_aimed, choose
from vtt.resolution.trials import attempt, report
from vtt.turns.fighters import in_fight


def defend(play: Play, task: Defend) -> None:
    """One answer at a time, so that each shows in the log before the next is asked for."""
    play.creature(task.use.who)
    plan, blows = Plan(play.game, task.use), task.blows
    for place in range(task.settled, len(blows)):
        for victim in play.present([blows[place].who]):
            if defences := _defences(play, plan, victim):
                after = _answered(play, plan, defences, blows[place], task.total)
                play.then(task.but(blows=(*blows[:place], *after, *blows[place + 1 :]), settled=place + len(after)))
                return
    if blows:
        play.then(Deal(task.use, blows, task.total))


def _incoming(plan: Plan, victim: Creature, use: Use) -> Situation:
    attacker = plan.who.but(detection={victim.id: "unobserved"}) if victim.id in plan.use.unseen_by else plan.who
    return Situation(plan.game, victim, attacker, plan.ability, use, plan.weapon)


def _defences(play: Play, plan: Plan, victim: Creature) -> list[Plan]:
    asked = victim.side != "foe" or play.game.rolls.foes_defend
    if not (asked and in_fight(play.game, victim.id)) or victim.id == plan.who.id:
        return []
    found = answers(play.game, victim, "hit", plan.who.id, _incoming(plan, victim, Use(victim.id)))
    return [defence for defence in found if plan.deals_damage or not defence.ability.armour or defence.ability.roll]


def _answered(play: Play, plan: Plan, defences: list[Plan], blow: Blow, total: int) -> tuple[Blow, ...]:
    """The blow as the answer leaves it, if it is still coming."""

    def worth(defence: Plan) -> str:
        if _is_contest(defence):
            return chance_of(_contest(defence, plan, total))
        if defence.ability.armour and plan.pierces(degree):
            return "no use against this blow"
        return defence.ability.armour and f"{armour_of(defence):+} {play.rules.damage.dr_name}"

    degree = degree_of_blow(against(plan, blow.who), blow)
    text = f"{plan.full_name} hits {defences[0].who.name}{' critically' * degree.critical}, with a roll of {total}."
    defence = choose(play, "defend", defences, text, "Take the hit", worth=worth)
    if defence is None:
        return (blow,)
    with play.reacting():
        if not (_is_contest(defence) or defence.ability.armour):
            play.then(Perform(as_aimed(defence)))
            return (blow,)
        play.then_apply(defence.ability.effects, defence.use)
        if _is_contest(defence) and _wins(play, defence, plan, total):
            return ()
    return (blow.but(answer=defence.use) if defence.ability.armour else blow,)


def armour_of(defence: Plan) -> int:
    return defence.dice(defence.ability.armour).constant


def _is_contest(defence: Plan) -> bool:
    """Its roll is set against that of the attack."""
    return bool(defence.ability.roll) and not (defence.is_attack or defence.ability.against)


def _contest(defence: Plan, plan: Plan, total: int) -> Trial:
    situation = _incoming(plan, defence.who, defence.use)

    def remake(game: Game) -> Trial:
        return _contest(defence.within(game), plan.within(game), total)

    modifiers, scale = tally(situation, "defence"), defence.ability.scale or "contest"
    return Trial(
        situation, defence.label, modifiers, defence.dice(defence.ability.roll), Dice((), total), scale, remake
    )


def _wins(play: Play, defence: Plan, plan: Plan, total: int) -> bool:
    trial = _contest(defence, plan, total)
    result = attempt(play, trial, "defence")
    report(play, trial, result)
    use = defence.use.but(rolled_one=result.natural == 1)
    play.then_apply(replace(trial.situation, use=use).chosen(effects_at(defence.ability, result.degree)), use)
    return result.degree.success
