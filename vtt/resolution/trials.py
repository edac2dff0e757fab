"""Rolling a trial, with the chance for an ally to rescue a near miss."""

from msgspec import Struct

from vtt.combat.conditions.lifetime import end_on
from vtt.combat.play import Play
from vtt.combat.rolls.modifiers import degree_name
from vtt.combat.rolls.plans import Trial
from vtt.model.stats import formula
from vtt.resolution.reactions import answers, choose
from vtt.rules.actions import Degree
from vtt.turns.fighters import fighters


class Result(Struct, frozen=True):
    degree: Degree
    natural: int
    total: int
    margin: int
    text: str  # "17 against 14"
    why: list[str]


def attempt(play: Play, trial: Trial, key: str = "roll") -> Result:
    who, target, why = trial.situation.who, trial.situation.target, trial.tally.why
    if trial.tally.fails:
        return Result(trial.degree(0, 0), 0, 0, 0, "no roll", why)
    about = f"{trial.about} ({trial.against})" if trial.about else ""
    rolled = play.roll(key, who.id, trial.dice, trial.label, why, about=about, expected=trial.expected())
    opponent, label = target.id if target else None, f"Against {trial.label}"
    opposed = play.roll(f"{key} opposed", opponent, trial.against, label, expected=trial.expected(opposing=True))
    why = [f"Roll: {rolled}.", *([f"Opposed by {opposed}."] if trial.against.terms else []), *why]
    total, against = rolled.total, opposed.total
    degree = trial.degree(rolled.natural, total - against)
    for ally in fighters(play.game) if degree.aid else ():
        if degree.aid and ally.id != who.id and not ally.opposes(who):
            text = f"{who.name}'s {trial.label} falls short, {total} against {against}. Does {ally.name} help?"
            if plan := choose(
                play, f"{key} aid {ally.id}", answers(play, ally.id, who.id, "near_miss"), text, "Leave it", why
            ):
                added = play.roll(
                    f"{key} aid {ally.id}", ally.id, formula(play.rules, ally, plan.action.roll), plan.label
                )
                total += added.total
                why.append(f"{ally.name}, {plan.label}: {added}.")
                degree = trial.degree(rolled.natural, total - against)
    return Result(degree, rolled.natural, total, total - against, f"{total} against {against}", why)


def report(play: Play, trial: Trial, result: Result, at: str = "", verdict: str = "") -> None:
    who = trial.situation.who
    rolled = f"{result.text}, " if trial.dice.terms or trial.against.constant else ""
    play.say(
        f"{who.name}, {trial.label}{at or trial.about}: {rolled}{verdict or degree_name(result.degree)}.", result.why
    )
    if trial.tally.modifiers:
        end_on(play, who.id, "check")
