"""Offering a creature the abilities that a trigger allows."""

from collections.abc import Callable, Iterable

from vtt.advice.allowed import bill_for, happens_by_itself
from vtt.advice.areas import area_at
from vtt.advice.choices import answers, offer_key
from vtt.advice.odds import chance_of, could_drop
from vtt.combat.conditions.bonds import riders_of
from vtt.combat.facts.situation import Situation, situation_of
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.model.abilities import ability_key, takes_slot
from vtt.model.tasks import Apply, Option, Perform, React, Use
from vtt.model.traits import traits
from vtt.resolution.acting import charge, provoke
from vtt.rules.effects import Note
from vtt.turns.bills import Bill
from vtt.turns.limits import spend, uses_left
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
        label += f", {plan.variant.label.lower()}" if plan.weapon and plan.variant.finishing else ""
        if any(other.use.action == plan.use.action and other.use.variant != plan.use.variant for other in plans):
            name += "" if name not in options else f"@{plan.use.variant}"
        if any(other.use == plan.use.but(tier=other.use.tier) and other.tier < plan.tier for other in plans):
            name += f"@{plan.tier}"
        elif any(other.who.id != first.who.id for other in plans):
            label = f"{plan.who.name}: {label}"
            name += "" if plan.who.id == first.who.id else f"@{ability_key(plan.who.name)}"
        elif plan.target and plan.use.target != first.use.target:
            name, label = f"{name}@{ability_key(plan.target.name)}", f"{label} at {plan.target.name}"
        dice = f" Rolls {plan.trial.dice}." if plan.is_attack and plan.trial else ""
        bill = due or bill_for(plan)
        price = bill.grant[0].name if bill.grant else cost_text(play.rules, bill.spend | bill.fields)
        price = ", ".join(filter(None, (price, plan.ability.price)))
        left = "a slot" if takes_slot(plan.ability) else "" if uses_left(plan) is None else f"{uses_left(plan)} left"
        label += f" ({', '.join(filter(None, (price or ('' if left else 'free'), left, worth(plan))))})"
        option = Option(
            name, label, (plan.variant.text if plan.variant.finishing else plan.ability.text) + dice, plan.ability.icon
        )
        options[name] = (
            plan,
            option.but(name=plan.ability.label, trigger=plan.ability.trigger or "", target=plan.use.target),
        )
    offered = (*(option for _, option in options.values()), Option(DECLINE, decline, name=decline))
    chosen = play.ask(key, first.who.id, text, offered, why, passing=passing)
    if chosen == DECLINE:
        return None
    charge(play, options[chosen][0], due)
    return options[chosen][0]


def remind(play: Play, plan: Plan) -> None:
    if plan.ability.manual:
        play.then(Apply(Note(f"For the GM, {plan.label}: {plan.ability.manual}", secret=True), plan.use))


def react(play: Play, task: React) -> None:
    who, plans = play.creature(task.who), _answers_to(play, task)
    choices = [plan for plan in plans if not happens_by_itself(plan)]
    choices += [each for plan in choices for each in _finishing(plan)]
    chosen = choose(play, "react", choices, f"{task.reason}. Does {who.name} react?", "Let it go")
    if choices and not chosen:
        play.say(f"{task.reason}, and {who.name} lets it go.")
    for plan in (plan for plan in plans if plan not in choices):
        spend(play, plan)
        play.then(Perform(as_aimed(plan)))
    if chosen:
        with play.reacting():
            if task.trigger == "readied":
                provoke(play, chosen)
            play.then(Perform(as_aimed(chosen, keeps_target=task.trigger in ("opportunity", "readied"))))


def _finishing(plan: Plan) -> list[Plan]:
    """Its variants that matter only to a last blow, if this could be one."""
    keys = [key for key, variant in plan.ability.variants.items() if variant.finishing and not plan.ability.choose]
    return [Plan(plan.game, plan.use.but(variant=key)) for key in keys] if keys and could_drop(plan) else []


def _answers_to(play: Play, task: React) -> list[Plan]:
    game, who, target = play.game, play.creature(task.who), play.creature(task.target)
    if task.about is None:
        targets = [target, *riders_of(game, target)] if task.trigger in ("provoked", "readied") else [target]
        return [plan for each in targets if each.hp > 0 for plan in answers(game, who, task.trigger, each.id)]
    # Its requirements are asked of what was being done, and its formulas may name the damage.
    about = task.about
    doing = situation_of(game, about) if play.present([about.who]) else Situation(game, who)
    incoming = Situation(game, who, target, doing.ability, about.but(who=who.id), doing.weapon)
    whose = ("other", "enemy" if who.opposes(target) else "ally") if task.witnessed else ("self",)
    found = (plan for plan in answers(game, who, task.trigger, target.id, incoming) if plan.ability.whose in whose)
    aimed = (plan for plan in found if not _lacks_target(plan))
    return [Plan(game, plan.use.but(amount=about.amount, types=about.types)) for plan in aimed]


def _lacks_target(plan: Plan) -> bool:
    """One that is for another creature finds none in an event that involves nobody else, or only the fallen."""
    if not (plan.is_attack or plan.ability.target == "creature") or plan.ability.optional or plan.target is None:
        return False
    return plan.target.id == plan.who.id or traits(plan.rules, plan.target).gone


def as_aimed(plan: Plan, *, keeps_target: bool = False) -> Use:
    """A reaction that isn't aimed at a creature is for its user, whoever set it off."""
    aim = plan.target if plan.is_attack or plan.ability.target == "creature" else None
    use = plan.use if aim or keeps_target else plan.use.but(target=None)
    return use.but(area=area_at(plan, aim))
