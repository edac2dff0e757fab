"""One creature pointing at another, and the ruler."""

from contextlib import suppress

from vtt.combat.rolls.plans import Plan
from vtt.errors import VttError
from vtt.geometry.squares import Point
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.projection.previews import Checking
from vtt.tactics.check import check
from vtt.tactics.cover.grades import cover_words
from vtt.tactics.distance import measure
from vtt.tactics.rulings import Check, Line
from vtt.tactics.wording import listed
from vtt.view.marks import Badge, Caption, Mark, Path, Ring, Role


def checking_marks(game: Game, checking: Checking) -> tuple[Mark, ...]:
    attacker, target = game.scene.creature(checking.who), game.scene.creature(checking.target)
    ruling = check(game, attacker, target)
    clear = _clear_role(game, checking, attacker, ruling)
    blocked = ruling.cover.grade == "total" or clear == "bad"
    role: Role = "bad" if blocked else clear if ruling.cover.grade == "none" else "warning"
    marks: list[Mark] = []
    if ruling.flank:
        ally, line = game.scene.creature(ruling.flank.ally), ruling.flank.line
        marks += [Path((line.a, line.b), "good"), Ring(ally.centre, ally.span / 2 + 0.05, "good")]
    if not ruling.flank or ruling.cover.grade != "none":
        lines = ruling.cover.lines
        marks += [mark for line in lines for mark in _cover_line(line, role, clear, alone=len(lines) == 1)]
    caption = (*summary(game, ruling), *checking.notes)
    return (*marks, Caption(target.centre, caption, role, target.span / 2))


def _clear_role(game: Game, checking: Checking, attacker: Creature, ruling: Check) -> Role:
    """A line with nothing in its way is green only if an attack could go along it."""
    if checking.refused is not None:
        return "bad" if checking.refused else "good"
    if checking.attempt and attacker.side == "party":  # the players know too little of anyone else's abilities
        with suppress(VttError):
            plan = Plan(game, checking.attempt.but(switches={}).use(game))
            return "bad" if plan.situation.why_out_of_reach(plan.label) else "good"
    carries = any(max(each.reach or 0, each.range, each.long_range) >= ruling.feet for each in attacker.attacks)
    return "good" if ruling.in_reach or carries else "measure"


def summary(game: Game, ruling: Check) -> tuple[str, ...]:
    heading = f"{game.rules.grid.length(ruling.feet)} {'· in reach' if ruling.in_reach else 'away'}"
    flanking = [f"Flanking with {game.scene.creature(ruling.flank.ally).name}"] if ruling.flank else []
    words = cover_words(ruling.cover.grade)
    causes = [line.blocked_by for line in ruling.cover.lines if line.blocked_by]
    if ruling.cover.from_light:
        causes = ["darkness" if ruling.cover.grade == "total" else "dim light"]
    return (heading, *flanking, words[0].upper() + words[1:] + (f": {listed(causes)}" if causes else ""))


def measuring_marks(game: Game, points: tuple[Point, ...]) -> tuple[Mark, ...]:
    length, totals = game.rules.grid.length, measure(game.rules.grid, points)
    turns = [Badge(at, "measure", text=length(feet).split()[0]) for at, feet in zip(points[1:-1], totals, strict=False)]
    line = Ring(points[0], 0.1, "measure", filled=True), Path(points, "measure", arrow=True)
    return (*line, *turns, Caption(points[-1], (length(totals[-1]),), "measure", 0.2))


def _cover_line(line: Line, role: Role, clear: Role, *, alone: bool) -> list[Mark]:
    """One of a fan of four stops at whatever blocks it, so that the clear ones stand out."""
    if line.blocked_at is None:
        return [Path((line.a, line.b), clear)]
    if alone:
        return [Path((line.a, line.b), role), Badge(line.blocked_at, role, "mdi6.shield")]
    return [Path((line.a, line.blocked_at), role), Ring(line.blocked_at, 0.07, "bad", filled=True)]
