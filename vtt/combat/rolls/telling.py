"""Rolls as the players are told of them: with the dice and bonuses that they know of, whatever else bore on them."""

from collections.abc import Callable
from typing import NamedTuple

from vtt.dice.notation import Dice
from vtt.dice.rolling import Roll, from_faces
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.knowledge.game import believed
from vtt.tactics.sight.party import visible_ids


class Expected(NamedTuple):
    """How to work a roll's dice out again on the game as the party believes it to be."""

    dice: Callable[[Game], Dice]
    involved: tuple[int | None, ...]  # these are there even if unseen


def is_open(game: Game, roller: Creature | None) -> bool:
    """Whether the players see its rolls. Those of a stranger would push the last ones that they saw off the list."""
    if roller is None:
        return game.rolls.open_rolls
    if roller.hidden or roller.side == "party":
        return not roller.hidden
    return game.rolls.open_rolls and (roller.known or roller.id in visible_ids(game))


def expected_dice(game: Game, roller: Creature | None, expected: Expected) -> Dice:
    """An open roll shows the roller's own figures."""
    known = believed(game, visible_ids(game).union(id for id in expected.involved if id is not None))
    if roller and roller.side != "party":
        known = known.with_creature(roller.but(conditions=known.scene.creature(roller.id).conditions))
    return expected.dice(known)


def with_secrets(theirs: Roll, dice: Dice, own_roll: Callable[[], Roll]) -> Roll:
    """The true roll, from the dice that a player was asked for. The app's own roll gives any that those lack."""
    lone = len(theirs.dice.terms) == 1 and theirs.dice.terms[0].kept == 1
    shown = theirs.faces or ((theirs.summed,) * theirs.dice.count if theirs.summed and lone else ())
    if not shown:
        return Roll(dice, (), theirs.total - theirs.dice.constant + dice.constant)
    spare = list(zip(theirs.dice.sides, shown, strict=True))
    faces = []
    for place, sides in enumerate(dice.sides):
        die = next((die for die in spare if die[0] == sides), None)
        faces.append(spare.pop(spare.index(die))[1] if die else own_roll().faces[place])
    return from_faces(dice, faces)


def told(rolled: Roll, expected: Dice) -> str:
    """`2d20kh1+3 [17 kept] = 20`. Dropped dice are never given: a missing one would tell of a lost advantage."""
    total, groups, kept = expected.constant, [], rolled.kept
    if not rolled.faces:
        return f"{expected} = {rolled.total - rolled.dice.constant + total}"
    for term in expected.terms:
        faces = []
        for _ in range(term.kept):
            # Where a secret changed a die's size or took it away, the nearest thing to it stands in.
            die = min(kept, key=lambda die: abs(die[1] - term.faces), default=None)
            faces.append(min(kept.pop(kept.index(die))[0], term.faces) if die else (term.faces + 1) // 2)
        total += term.scaled(sum(faces))
        groups.append(f"[{', '.join(map(str, faces))}{' kept' if term.keep else ''}]")
    return " ".join((str(expected), *groups, f"= {total}"))
