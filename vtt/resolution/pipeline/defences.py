"""Which answers to a hit are worth asking about, and why each of the others is not."""

from vtt.advice.allowed import happens_by_itself, why_not
from vtt.advice.choices import candidates
from vtt.advice.odds import can_succeed
from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.modifiers import tally
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import Trial, hits
from vtt.combat.rolls.victims import against, degree_of_blow, judged
from vtt.dice.notation import Dice
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.tasks import Blow, Defend, Use
from vtt.model.traits import traits
from vtt.rules.effects import Gear


def incoming(plan: Plan, victim: Creature, use: Use) -> Situation:
    attacker = plan.who.but(detection={victim.id: "unobserved"}) if victim.id in plan.use.unseen_by else plan.who
    return Situation(plan.game, victim, attacker, plan.ability, use, plan.weapon)


def is_asked(game: Game, victim: Creature) -> bool:
    return victim.side != "foe" or game.rolls.foes_defend


def why_useless(plan: Plan, defence: Plan, blow: Blow, task: Defend) -> str:
    """Empty if it could make a difference."""
    ability, name = defence.ability, defence.label
    if ability.guard:
        return f"{name} would not turn a {task.total}." if guarded(plan, defence, blow, task) == (blow,) else ""
    if not plan.is_attack:
        return f"{name} answers only an attack."
    if task.standing:
        return ""
    if is_contest(defence) and not happens_by_itself(defence):
        trial = contest(defence, plan, task.total)
        return "" if can_succeed(trial) else f"{name} can't beat {task.total} with {trial.dice}."
    if (ability.armour or ability.share < 1) and not ability.roll and not plan.deals_damage:
        return f"{name} stops only damage."
    only_armour = ability.armour and ability.share == 1 and not (ability.roll or ability.effects)
    # One that stakes gear stays on offer, as a player may choose to let that break.
    stakes_gear = any(isinstance(effect, Gear) for effect in ability.outcomes.get("hurt", ()))
    if only_armour and not stakes_gear and defence.dice(ability.armour).most <= 0:
        return f"{name} would add no {plan.rules.damage.dr_name}."
    if only_armour and plan.pierces(degree_of_blow(against(plan, blow.who), blow)):
        return f"{name} is no use against a blow that ignores {plan.rules.damage.dr_name}."
    return ""


def why_missing(plan: Plan, victim: Creature, blow: Blow, task: Defend) -> list[str]:
    """For each defence that it has, and is not offered. Those that fail for one reason are named together."""
    if not (plan.is_attack and is_asked(plan.game, victim) and traits(plan.rules, victim).can_act):
        return []
    situation, found = incoming(plan, victim, Use(victim.id)), dict[str, list[str]]()
    for use in candidates(plan.game, victim, "hit", plan.who.id):
        defence = Plan(plan.game, use)
        if defence.ability.whose == "self" and not happens_by_itself(defence):
            why = why_not(defence, situation) or why_useless(plan, defence, blow, task)
            found.setdefault(why, []).append(defence.ability.label)
    found.pop("", None)
    return [
        why if why.startswith(names[0]) else f"{', '.join(dict.fromkeys(names))}: {why}" for why, names in found.items()
    ]


def guarded(plan: Plan, defence: Plan, blow: Blow, task: Defend) -> tuple[Blow, ...]:
    """The blow as it would be against a higher number."""
    own = against(plan, blow.who)
    if own.trial is None or not plan.is_attack:
        return ()
    trial = judged(plan, plan.trial or own.trial, own)
    degree = trial.degree(
        task.natural, task.total - trial.against.constant - defence.dice(defence.ability.guard).constant
    )
    return (blow.but(degree=degree.key),) if hits(degree) else ()


def is_contest(defence: Plan) -> bool:
    """Its roll is set against that of the attack."""
    return bool(defence.ability.roll) and not (defence.is_attack or defence.ability.against)


def contest(defence: Plan, plan: Plan, total: int) -> Trial:
    situation = incoming(plan, defence.who, defence.use)

    def remake(game: Game) -> Trial:
        return contest(defence.within(game), plan.within(game), total)

    modifiers, scale = tally(situation, "defence"), defence.ability.scale or "contest"
    return Trial(
        situation, defence.label, modifiers, defence.dice(defence.ability.roll), Dice((), total), scale, remake
    )
