"""Rolls as the players are told of them: with the dice and bonuses that they know of, whatever else bore on them."""

from collections.abc import Callable
from typing import NamedTuple

from vtt.dice.notation import Dice, Term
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


def with_secrets(theirs: Roll, dice: Dice, own_roll: Callable[[Dice], Roll]) -> Roll:
    """The true roll, from the dice that a player was asked for. The app's own rolls give any that those lack."""
    shown = theirs.faces or _faces_behind(theirs, own_roll)
    if not shown:
        return Roll(dice, (), theirs.total - theirs.dice.constant + dice.constant)
    spare = list(zip(theirs.dice.sides, shown, strict=True))
    faces = []
    for place, sides in enumerate(dice.sides):
        die = next((die for die in spare if die[0] == sides), None)
        faces.append(spare.pop(spare.index(die))[1] if die else own_roll(dice).faces[place])
    rolled = from_faces(dice, faces)
    return rolled if theirs.faces or theirs.summed else Roll(dice, (), rolled.total)  # a total is never a critical


def _faces_behind(theirs: Roll, own_roll: Callable[[Dice], Roll]) -> tuple[int, ...]:
    """Of one die, or of two that one is kept from: any pair that gives what was typed, each as likely as the others."""
    term, kept = theirs.dice.terms[0] if theirs.dice.terms else Term(0), theirs.total - theirs.dice.constant
    if theirs.dice.count != term.count or term.kept != 1 or term.count > 2 or not 1 <= kept <= term.faces:
        return ()
    others = range(1, kept) if term.keep > 0 else range(kept + 1, term.faces + 1)
    pairs = [(kept, kept), *((kept, other) for other in others), *((other, kept) for other in others)]
    return pairs[own_roll(Dice((Term(1, len(pairs)),))).total - 1] if term.count == 2 else (kept,)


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
