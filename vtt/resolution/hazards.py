"""Areas: one roll for everyone caught, then each one's save."""

from msgspec.structs import replace

from vtt.combat.conditions.lifetime import gain, shown_in
from vtt.combat.facts.situation import Situation
from vtt.combat.harm.health import hurt, roll_damage
from vtt.combat.play import Play
from vtt.combat.rolls.odds import save_for, share_after_save
from vtt.combat.rolls.plans import Plan, save_trial
from vtt.combat.rolls.telling import Expected
from vtt.dice.notation import parse
from vtt.model.creature import Condition, Creature
from vtt.model.record import find
from vtt.model.stats import number
from vtt.model.tasks import Deed, Hazard, Save, Sweep
from vtt.model.traits import traits
from vtt.resolution.reactions import choose
from vtt.resolution.trials import attempt, report
from vtt.turns.bills import bill


def sweep(play: Play, task: Sweep) -> None:
    hazard = task.hazard
    struck = [c for c in play.present(task.caught + task.splashed) if not traits(play.rules, c).gone or not task.name]
    if not struck:
        play.say(f"{task.name} catches nobody.")
        return
    source = find(play.game.scene.creatures, task.source)
    label = task.name.removeprefix(f"{source.name}'s ") if source else task.name
    dice = parse(hazard.damage or "0")
    expected = Expected(lambda _: parse(task.public_damage), (task.source,)) if task.public_damage else None
    rolled, amount, tops, why = roll_damage(play, task.source, dice, hazard.damage_type, label, expected)
    if task.name:
        dealt = f": {amount} {hazard.damage_type} damage".replace("  ", " ") if hazard.damage else ""
        play.say(f"{task.name} catches {', '.join(c.name for c in struck)}{dealt}.", why)
    elif rolled.faces:
        play.say(f"Rolled {rolled}.", why[1:])
    splashed = set(task.splashed)
    play.then(*(Save(c.id, task.name, hazard, max(0, amount), task.source, c.id in splashed, tops) for c in struck))


def save(play: Play, task: Save) -> None:
    hazard, source = task.hazard, find(play.game.scene.creatures, task.source)
    amount, why = (task.amount // 2, ["In the splash: half."]) if task.splashed else (task.amount, [])
    _offer_save(play, task)
    creature, saved, verdict, lost = play.creature(task.who), False, "", 0
    since = len(play.draft.events)
    if rule := save_for(play.game, creature, hazard.save):
        trial = save_trial(Situation(play.game, creature, source, deed=Deed(task.who, hazard.save)), rule, hazard.dc)
        trial = replace(trial, about=f" against {task.name}")
        result = attempt(play, trial)
        report(play, trial, result)
        share, saved = share_after_save(result.degree, hazard.half), result.degree.success
        verdict = " saves" if saved else " fails"
        amount = int((amount + number(play.rules, creature, result.degree.bonus)) * share)
        why += [f"The save leaves {share:.0%}."] if share != 1 else []
        play.then_apply(result.degree.effects, Deed(task.who, "", target=task.source))
    if hazard.damage and saved and not amount:
        play.say(f"{creature.name} takes no damage.")
    elif hazard.damage:
        lost = hurt(play, task.who, amount, hazard.damage_type, why, source=task.source, tops=task.tops)
    if hazard.condition and not saved:
        gain(play, task.who, Condition(hazard.condition, source=task.source))
    if task.name:
        play.sum_up(since, f"{creature.name}{verdict}: {_result(play, hazard, creature, lost)}.")


def _result(play: Play, hazard: Hazard, before: Creature, lost: int) -> str:
    """Such as "25 fire, 23/48, prone"."""
    now = play.creature(before.id)
    parts = [f"{lost} {hazard.damage_type or 'damage'}" if lost else "no damage", f"{now.hp}/{now.max_hp}"]
    gained = [shown_in(play.rules, c) for c in now.conditions if c not in before.conditions]
    return ", ".join((parts if hazard.damage else []) + gained) or "no effect"


def _offer_save(play: Play, task: Save) -> None:
    """A save that has to be bought is offered, unless the phase for buying it has just gone by."""
    creature, rule = play.creature(task.who), play.rules.saves.get(task.hazard.save)
    if rule is None or not rule.bought_by or creature.has(rule.needs) or creature.side not in rule.sides:
        return
    plan = Plan(play.game, Deed(task.who, rule.bought_by))
    due = bill(play.game, creature, plan.action.cost, any_time=True)
    if task.hazard.announced or due.why_not or not traits(play.rules, creature).can_act:
        return
    if choose(play, "buy", [plan], f"{task.name} catches {creature.name}.", "Take it", due=due):
        gain(play, task.who, Condition(rule.needs), quiet=True)
