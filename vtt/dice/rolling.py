"""Rolls: made from a seed, or read from real dice."""

import hashlib
from collections.abc import Iterator, Sequence

from msgspec import Struct

from vtt.dice.notation import Dice, Term
from vtt.errors import BadLine


class Roll(Struct, frozen=True):
    dice: Dice
    faces: tuple[int, ...]  # of every die, dropped ones included; empty if only a sum or a total is known
    total: int
    summed: int = 0  # the sum of the dice that count, if that is all that is known

    def _by_term(self) -> Iterator[tuple[Term, tuple[int, ...]]]:
        at = 0
        for term in self.dice.terms if self.faces else ():
            yield term, self.faces[at : at + term.count]
            at += term.count

    @property
    def kept(self) -> list[tuple[int, int]]:
        """Each die that counts, as what it shows and how many faces it has. Of a sum, only what must be so."""
        if self.summed and len(self.dice.terms) == 1:
            return _certain(self.dice.terms[0], self.summed)
        return [(shown[i], term.faces) for term, shown in self._by_term() for i in _kept(term, shown)]

    @property
    def natural(self) -> int:
        """What the first dice show, or 0 if that isn't known."""
        if self.summed:
            return self.summed if len(self.dice.terms) == 1 else 0
        return next((sum(shown[i] for i in _kept(term, shown)) for term, shown in self._by_term()), 0)

    def __str__(self) -> str:
        """`2d20kh1+3 [17, (4)] = 20`: a dropped die is in brackets."""
        if not self.dice.terms:
            return str(self.total)
        groups = [f"[sum {self.summed}]"] if self.summed else []
        for term, shown in self._by_term():
            kept = set(_kept(term, shown))
            groups.append(f"[{', '.join(str(f) if i in kept else f'({f})' for i, f in enumerate(shown))}]")
        return " ".join((str(self.dice), *groups, f"= {self.total}"))


def _kept(term: Term, shown: Sequence[int]) -> list[int]:
    return sorted(range(len(shown)), key=shown.__getitem__, reverse=term.keep > 0)[: term.kept]


def roll(dice: Dice, seed: int, rolled: int = 0) -> Roll:
    """The same for the same seed and number of dice rolled before, on any machine."""
    sides = dice.sides
    digests = (hashlib.blake2b(f"{seed}:{rolled + n}".encode(), digest_size=16).digest() for n in range(len(sides)))
    return from_faces(dice, [int.from_bytes(d) % faces + 1 for d, faces in zip(digests, sides, strict=True)])


def from_faces(dice: Dice, faces: Sequence[int]) -> Roll:
    """From what real dice show: every face, or one number for the sum of those that count."""
    if len(faces) == 1 and dice.count > 1:
        return _from_sum(dice, faces[0])
    if len(faces) != dice.count:
        if dice.count == 1:
            raise BadLine(f"{dice} has one die, not {len(faces)}. Give its face.")
        raise BadLine(f"{dice} has {dice.count} dice, not {len(faces)}. Give each face, or their sum.")
    total, at = dice.constant, 0
    for term in dice.terms:
        shown = faces[at : at + term.count]
        at += term.count
        for face in shown:
            if not 1 <= face <= term.faces:
                raise BadLine(f"A d{term.faces} can't show {face}.")
        total += term.scaled(sum(shown[i] for i in _kept(term, shown)))
    return Roll(dice, tuple(faces), total)


def from_total(dice: Dice, total: int) -> Roll:
    """From a total with everything added. It may hold any bonus, so it tells nothing of the faces."""
    return Roll(dice, (), total)


def _from_sum(dice: Dice, summed: int) -> Roll:
    first, *others = dice.terms
    if others and any(term.scaled(1) != 1 or term.over != 1 for term in dice.terms):
        raise BadLine(f"The dice of {dice} aren't simply added. Give each face.")
    if not sum(term.kept for term in dice.terms) <= summed <= sum(term.kept * term.faces for term in dice.terms):
        raise BadLine(f"The dice of {dice} can't add up to {summed}.")
    return Roll(dice, (), dice.constant + first.scaled(summed), summed)


def _certain(term: Term, summed: int) -> list[tuple[int, int]]:
    """The faces that every way of making this sum has: a lone die's, and the top faces and ones that it forces."""
    if term.kept == 1:
        return [(summed, term.faces)]
    tops, ones = summed - term.kept * (term.faces - 1), 2 * term.kept - summed
    return [(term.faces, term.faces)] * max(0, tops) + [(1, term.faces)] * max(0, ones if term.faces > 1 else 0)
