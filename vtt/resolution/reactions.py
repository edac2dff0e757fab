"""Offering a creature the actions that a trigger allows."""

from collections.abc import Callable, Iterable

from vtt.combat.play import Play
from vtt.combat.rolls.odds import chance_of
from vtt.combat.rolls.plans import Plan
from vtt.model.tasks import Deed, Option, Perform, React
from vtt.resolution.acting import charge
from vtt.resolution.allowed import bill_for, weapons_for, why_not
from vtt.turns.bills import Bill
from vtt.turns.pools import cost_text

DECLINE = "decline"


def offer_key(deed: Deed) -> str:
    return deed.action if deed.weapon is None else f"{deed.action}:{deed.weapon}"


def answers(play: Play, who: int, target: int | None, trigger: str) -> list[Plan]:
    """What it could do, and pay for, in answer to this trigger."""
    creature = play.creature(who)
    actions = [(key, action) for key, action in play.rules.actions.items() if action.trigger == trigger]
    deeds = [Deed(who, key, w, target) for key, action in actions for w in weapons_for(play.game, creature, action)]
    return [Plan(play.game, deed) for deed in deeds if not why_not(play.game, deed)]


def _chance_to_hit(plan: Plan) -> str:
    return chance_of(plan.trial) if plan.attack and plan.trial and not (plan.unrolled or plan.attack.save) else ""


def choose(
    play: Play,
    key: str,
    plans: list[Plan],
    text: str,
    decline: str,
    why: Iterable[str] = (),
    due: Bill | None = None,
    worth: Callable[[Plan], str] = _chance_to_hit,
) -> Plan | None:
    """Ask which of these, if any, and charge for it. `worth` says what each gives for its price."""
    if not plans:
        return None
    options = []
    for plan in plans:
        label = f"{plan.action.label}: {plan.attack.name}" if plan.attack else plan.label
        dice = f" Rolls {plan.trial.dice}." if plan.trial and plan.attack else ""
        price = cost_text(play.rules, (due or bill_for(plan)).spend)
        label += f" ({', '.join(filter(None, (price or 'free', worth(plan))))})"
        options.append(Option(offer_key(plan.deed), label, plan.action.text + dice, plan.action.icon))
    chosen = play.ask(key, plans[0].who.id, text, (*options, Option(DECLINE, decline)), why)
    picked = next((plan for plan in plans if offer_key(plan.deed) == chosen), None)
    if picked:
        charge(play, picked, due)
    return picked


def react(play: Play, task: React) -> None:
    who, target = play.creature(task.who), play.creature(task.target)
    plans = answers(play, who.id, target.id, task.trigger) if target.hp > 0 else []
    plan = choose(play, "react", plans, f"{task.reason}. Does {who.name} react?", "Let it go")
    if plan:
        play.then(Perform(plan.deed))
    elif plans:
        play.say(f"{task.reason}, and {who.name} lets it go.")
