"""Rolling a trial, with the chance for an ally, or the roller, to rescue it."""

from msgspec import Struct
from msgspec.structs import replace

from vtt.advice.choices import answers, answers_for
from vtt.combat.play import Play
from vtt.combat.rolls.modifiers import degree_name
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import Trial
from vtt.combat.triggers import emit
from vtt.dice.odds import distribution
from vtt.model.events import Checked, Tested
from vtt.resolution.reactions import choose, remind
from vtt.rules.effects import Effects
from vtt.rules.rolls import Degree
from vtt.turns.fighters import fighters_here
from vtt.turns.limits import refund_use


class Result(Struct, frozen=True):
    degree: Degree
    natural: int
    total: int
    against: int
    why: list[str]
    rolled: bool = True


def at_degree(outcomes: dict[str, Effects], degree: Degree) -> Effects:
    return outcomes.get(degree.key, outcomes.get("success" if degree.success else "failure", ()))


def attempt(play: Play, trial: Trial, key: str = "roll") -> Result:
    who, target, why = trial.situation.who, trial.situation.target, trial.tally.why
    if trial.tally.fails or trial.tally.succeeds:
        return _rescued(play, trial, Result(trial.degree(0, 0), 0, 0, 0, why, rolled=False), key)
    about = f"{trial.about} ({trial.against})" if trial.about else ""
    purpose, expected = _purpose(trial), trial.expected()
    rolled = play.roll(key, who.id, trial.dice, trial.label, why, about=about, purpose=purpose, expected=expected)
    opponent, label = target.id if target else None, f"Against {trial.label}"
    opposed = play.roll(f"{key} opposed", opponent, trial.against, label, expected=trial.expected(opposing=True))
    why = [f"Roll: {rolled}.", *([f"Opposed by {opposed}."] if trial.against.terms else []), *why]
    why += [f"{target.name} fails without a roll."] if trial.unopposed and target else []
    result = Result(
        trial.degree(rolled.natural, rolled.total - opposed.total), rolled.natural, rolled.total, opposed.total, why
    )
    return _rescued(play, trial, _helped(play, trial, result, key) if result.degree.aid else result, key)


def _purpose(trial: Trial) -> str:
    if trial.tally.kind == "attack":
        return "attack"
    return f"{trial.label} save" if trial.scale_name == "save" and " " not in trial.label else trial.label


def _rescued(play: Play, trial: Trial, result: Result, key: str) -> Result:
    """By an ability, the roller's or another's, such as one that turns a failed save into a success."""
    who = trial.situation.who
    others = play.present(play.draft.census.witnesses_of("failing"))
    if result.degree.success or not (who.abilities or who.conditions or others) or not play.present([who.id]):
        return result

    def could_matter(plan: Plan) -> bool:
        if trial.tally.kind not in plan.ability.rescues or plan.ability.rescue == "succeed":
            return trial.tally.kind in plan.ability.rescues
        more = plan.dice(plan.ability.roll).most
        best = (trial.dice.most + more, 0) if plan.ability.rescue == "reroll" else (result.total + more, result.natural)
        return result.rolled and trial.degree(best[1], best[0] - result.against).success

    own = answers(play.game, play.creature(who.id), "failing", None, trial.situation)
    theirs = answers_for(play.game, others, who, "failing", trial.situation)
    plans = list(filter(could_matter, (*(plan for plan in own if plan.ability.whose == "self"), *theirs)))
    figures = f", {result.total} against {result.against}" if result.rolled else ""
    text = f"{who.name} fails: {trial.label}{trial.about}{figures}."
    if (plan := choose(play, f"{key} rescue", plans, text, "Accept it", result.why)) is None:
        return result
    with play.reacting():
        play.then_apply(plan.ability.effects, plan.use)
        remind(play, plan)
        result = _after_rescue(play, trial, result, plan, f"{key} rescue")
    if plan.ability.refunds and not result.degree.success:
        refund_use(play, plan)
    return result


def _after_rescue(play: Play, trial: Trial, result: Result, plan: Plan, key: str) -> Result:
    play.say(f"{plan.who.name}: {plan.label}.")
    if plan.ability.rescue == "succeed":
        least = next(degree for degree in reversed(trial.scale) if degree.success)
        return replace(result, degree=least, why=[*result.why, f"{plan.label} makes it a success."])
    anew, more = plan.ability.rescue == "reroll", plan.dice(plan.ability.roll)
    rolled = play.roll(key, plan.who.id, trial.dice + more if anew else more, plan.label)
    natural, total = (rolled.natural, rolled.total) if anew else (result.natural, result.total + rolled.total)
    why = [*result.why, f"{plan.label}: {rolled}."]
    return Result(trial.degree(natural, total - result.against), natural, total, result.against, why)


def _helped(play: Play, trial: Trial, result: Result, key: str) -> Result:
    """One question for all the allies whose help could matter, asked again after each who gives it."""
    who, helped = trial.situation.who, [trial.situation.who.id]

    def chance(plan: Plan) -> float:
        margin, dice = result.total - result.against, plan.dice(plan.ability.roll)
        costly = result.degree.effects or result.degree.bonus
        degrees = ((trial.degree(result.natural, margin + more), p) for more, p in distribution(dice).items())
        return sum(p for degree, p in degrees if degree.success or (costly and degree != result.degree))

    while result.degree.aid:
        allies = (ally for ally in fighters_here(play.game) if ally.id not in helped and not ally.opposes(who))
        named = trial.situation.use.text
        plans = [p for ally in allies for p in answers(play.game, ally, "near_miss", who.id, text=named) if chance(p)]
        names = " or ".join(dict.fromkeys(plan.who.name for plan in plans))
        text = f"{who.name}'s {trial.label} falls short, {result.total} against {result.against}. Does {names} help?"
        step = f"{key} aid {len(helped)}"
        plan = choose(play, step, plans, text, "Leave it", result.why, worth=lambda p: f"{chance(p):.0%}", passing=True)
        if plan is None:
            break
        helped.append(plan.who.id)
        with play.reacting():
            added = play.roll(step, plan.who.id, plan.dice(plan.ability.roll), plan.label)
        play.say(f"{plan.who.name}, {plan.label}: {added}.")
        total, why = result.total + added.total, [*result.why, f"{plan.who.name} adds {added.total}."]
        result = Result(
            trial.degree(result.natural, total - result.against), result.natural, total, result.against, why
        )
    return result


def report(play: Play, trial: Trial, result: Result, at: str = "", verdict: str = "", cause: str = "") -> None:
    who, target, degree = trial.situation.who, trial.situation.target, result.degree
    figures = f"{result.total} against {result.against}" if result.rolled else "no roll"
    figures = f"{figures}, " if trial.dice.terms or trial.against.constant else ""
    aimed = target.id if target else None
    if len(trial.scale) == 1:  # it can't fail, and its total is all that matters
        figures, verdict = "", str(result.total)
    tested = Tested(
        who.id, trial.label, aimed, result.total, result.against, degree.key, degree.success, degree.critical
    )
    common = any(
        trial.label == rule.label for rules in (play.rules.saves, play.rules.actions) for rule in rules.values()
    )
    play.tell(tested.but(kind=trial.tally.kind, common=common, cause=cause))
    roller = f"{who.name}, " if who.id else ""
    play.say(f"{roller}{trial.label}{at or trial.about}: {figures}{verdict or degree_name(degree)}.", result.why)
    if trial.tally.listing:
        emit(play, Checked(who.id), trial.situation.use)
