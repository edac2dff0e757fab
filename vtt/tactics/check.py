"""Distance, reach, flanking and cover between two creatures, in one ruling."""

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance, gaps, spaces
from vtt.tactics.flanking import flank, partners
from vtt.tactics.reach import near_enough
from vtt.tactics.rulings import Check, Flank
from vtt.tactics.wording import DIAGONAL_WORDS, counted, listed


def check(game: Game, attacker: Creature, target: Creature) -> Check:
    grid, reach = game.rules.grid, traits(game.rules, attacker).reach
    feet, between = distance(game, attacker, target), gaps(game.scene, *spaces(game, attacker, target))
    shelter = cover(game, attacker, target)
    near = bool(near_enough(grid, between, reach)[0])
    reached = near and shelter.grade != "total"
    flanked = flank(game, attacker, target) if reached else None

    why = [_distance_words(game, target, feet, *(int(axis[0]) for axis in between))]
    its_reach = f"{attacker.name}'s reach of {grid.length(reach)}"
    if not near:
        why.append(f"That is beyond {its_reach}.")
    elif not reached:
        why.append(f"That is within {its_reach}, but nothing reaches through total cover.")
    else:
        why.append(f"That is within {its_reach}{', which takes in two diagonals' if feet > reach else ''}.")
    if reached and grid.flanking:
        why.append(_flank_words(game, attacker, target, flanked))
    return Check(feet, reached, flanked, shelter, (*why, *shelter.why))


def _distance_words(game: Game, target: Creature, feet: float, across: int, down: int, up: int) -> str:
    grid = game.rules.grid
    words = f"{target.name} is {grid.length(feet)} away"
    if not up and (not across or not down or across == down == 1):
        return f"{words}."
    flat = f"{across} by {down} squares" if across and down else counted(across or down, "square")
    parts = [flat] if across or down else []
    if up:
        parts.append(f"{grid.length(up * FEET_PER_SQUARE)} of height")
    return f"{words}: {' and '.join(parts)}, where {DIAGONAL_WORDS[grid.diagonals]}."


def _flank_words(game: Game, attacker: Creature, target: Creature, flanked: Flank | None) -> str:
    if flanked:
        ally = game.scene.creature(flanked.ally)
        return (
            f"Flanking: the line from {attacker.name} to {ally.name} crosses opposite edges of {target.name}'s space."
        )
    if not traits(game.rules, attacker).threatens:
        return f"No flanking: {attacker.name} can't make a melee attack."
    if allies := partners(game, attacker, target):
        names = listed(ally.name for ally in allies)
        return f"No flanking: the line to {names} doesn't cross opposite edges of {target.name}'s space."
    return f"No flanking: no ally that can attack has {target.name} in reach."
