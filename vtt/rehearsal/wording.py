"""A rehearsal's report, in words and for scripts."""

from typing import Any

from vtt.model.game import Game
from vtt.rehearsal.report import Report
from vtt.rehearsal.run import Outcome
from vtt.tactics.wording import counted, listed

CAVEAT = "Both sides fought on suggestions. Real players do better or worse."


def percent(part: float, whole: float) -> str:
    """Never 0% of what happened, nor 100% of what once didn't."""
    share = part / whole
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def margin(report: Report) -> str:
    least, most = report.chance
    return f"likely {least:.0%} to {most:.0%}"


def headline(report: Report) -> str:
    return f"The party wins {percent(report.party_wins, report.runs)} ({margin(report)})"


def ending(game: Game, outcome: Outcome) -> str:
    result = {"party": "The party wins in", "foes": "The party loses in", "nobody": "Nobody has won by"}[outcome.winner]
    said = f"{result} round {outcome.rounds}."
    fallen = [hero for hero in game.scene.creatures if hero.side == "party" and hero.id in outcome.dropped]
    for verb, dead in (("die", True), ("drop", False)):
        if names := [hero.name for hero in fallen if (hero.id in outcome.died) == dead]:
            said += f" {listed(names)} {verb}{'s' if len(names) == 1 else ''}."
    return said


def as_lines(report: Report) -> list[str]:
    lines = [f"{headline(report)} of {counted(report.runs, 'fight')}, in {counted(report.median_rounds, 'round')}."]
    lines += [f"{report.undecided} were not decided."] if report.undecided else []
    for fate in report.fates:
        drops, dies = percent(fate.dropped, report.runs), percent(fate.died, report.runs)
        lines.append(f"  {fate.name}: drops {drops}, dies {dies}, deals {fate.dealt:.0f}")
    return [*lines, *([f"Left out: {', '.join(report.left_out)}."] if report.left_out else []), CAVEAT]


def as_data(report: Report) -> dict[str, Any]:
    """Its keys are public: scripts rely on them."""
    return {
        "runs": report.runs,
        "party_wins": report.party_wins,
        "foes_win": report.foes_win,
        "undecided": report.undecided,
        "rounds": report.median_rounds,
        "creatures": [{"name": fate.name, "dropped": fate.dropped, "died": fate.died} for fate in report.fates],
        "left_out": list(report.left_out),
    }
