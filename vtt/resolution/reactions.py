"""Offering a creature the abilities that a trigger allows."""

from collections.abc import Callable, Iterable

from vtt.advice.allowed import bill_for, happens_by_itself
from vtt.advice.areas import area_at
from vtt.advice.choices import answers, offer_key
from vtt.advice.odds import chance_of
from vtt.combat.conditions.bonds import riders_of
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.model.abilities import ability_key
from vtt.model.tasks import Option, Perform, React, Use
from vtt.resolution.acting import charge, provoke
from vtt.turns.bills import Bill
from vtt.turns.pools import cost_text

DECLINE = "decline"


def _chance_to_hit(plan: Plan) -> str:
    return chance_of(plan.trial) if plan.is_attack and plan.trial and not plan.unrolled else ""


def choose(
    play: Play,
    key: str,
    plans: list[Plan],
    text: str,
    decline: str,
    why: Iterable[str] = (),
    *,
    due: Bill | None = None,
    worth: Callable[[Plan], str] = _chance_to_hit,
    passing: bool = False,
) -> Plan | None:
    """Ask which of these, if any, and charge for it. `worth` says what each gives for its price."""
    if not plans:
        return None
    first, options = plans[0], {}
    for plan in plans:
        name, label = offer_key(plan.use), f"{plan.ability.label}: {plan.weapon.name}" if plan.weapon else plan.label
        if any(other.who.id != first.who.id for other in plans):
            label = f"{plan.who.name}: {label}"
            name += "" if plan.who.id == first.who.id else f"@{ability_key(plan.who.name)}"
        elif plan.target and plan.use.target != first.use.target:
            name, label = f"{name}@{ability_key(plan.target.name)}", f"{label} at {plan.target.name}"
        dice = f" Rolls {plan.trial.dice}." if plan.is_attack and plan.trial else ""
        bill = due or bill_for(plan)
        price = bill.grant[0].name if bill.grant else cost_text(play.rules, bill.spend | bill.fields)
        label += f" ({', '.join(filter(None, (price or 'free', worth(plan))))})"
        options[name] = plan, Option(name, label, plan.ability.text + dice, plan.ability.icon)
    offered = (*(option for _, option in options.values()), Option(DECLINE, decline))
    chosen = play.ask(key, first.who.id, text, offered, why, passing=passing)
    if chosen == DECLINE:
        return None
    charge(play, options[chosen][0], due)
    return options[chosen][0]


def react(play: Play, task: React) -> None:
    who, target = play.creature(task.who), play.creature(task.target)
    targets = [target, *riders_of(play.game, target)] if task.trigger in ("provoked", "readied") else [target]
    standing = [each for each in targets if each.hp > 0 or each.id == who.id]
    plans = [plan for each in standing for plan in answers(play.game, who, task.trigger, each.id)]
    choices = [plan for plan in plans if not happens_by_itself(plan)]
    chosen = choose(play, "react", choices, f"{task.reason}. Does {who.name} react?", "Let it go")
    if choices and not chosen:
        play.say(f"{task.reason}, and {who.name} lets it go.")
    with play.reacting():
        for plan in (plan for plan in plans if plan is chosen or plan not in choices):
            if plan is chosen and task.trigger == "readied":
                provoke(play, plan)
            play.then(Perform(as_aimed(plan, keeps_target=task.trigger in ("opportunity", "readied"))))


def as_aimed(plan: Plan, *, keeps_target: bool = False) -> Use:
    """A reaction that isn't aimed at a creature is for its user, whoever set it off."""
    aim = plan.target if plan.is_attack or plan.ability.target == "creature" else None
    use = plan.use if aim or keeps_target else plan.use.but(target=None)
    return use.but(area=area_at(plan.ability, plan.who.id, aim))
