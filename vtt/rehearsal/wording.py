"""A rehearsal's report, in words and for scripts."""

from typing import Any

from vtt.rehearsal.report import Report
from vtt.tactics.wording import counted

CAVEAT = "Both sides fought on suggestions. Real players do better or worse."


def headline(report: Report) -> str:
    least, most = report.chance
    return f"The party wins {report.party_wins / report.runs:.0%} (likely {least:.0%} to {most:.0%})"


def as_lines(report: Report) -> list[str]:
    lines = [f"{headline(report)} of {counted(report.runs, 'fight')}, in {counted(report.median_rounds, 'round')}."]
    lines += [f"{report.undecided} were not decided."] if report.undecided else []
    for fate in report.fates:
        drops, dies = fate.dropped / report.runs, fate.died / report.runs
        lines.append(f"  {fate.name}: drops {drops:.0%}, dies {dies:.0%}, deals {fate.dealt:.0f}")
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
