"""Rolls: made from a seed, or read from real dice."""

import hashlib
from collections.abc import Iterator, Sequence

from msgspec import Struct

from vtt.dice.notation import Dice, Term
from vtt.errors import BadLine


class Roll(Struct, frozen=True):
    dice: Dice
    faces: tuple[int, ...]  # of every die, dropped ones included; empty if only a total is known
    total: int

    def _by_term(self) -> Iterator[tuple[Term, tuple[int, ...]]]:
        at = 0
        for term in self.dice.terms if self.faces else ():
            yield term, self.faces[at : at + term.count]
            at += term.count

    @property
    def kept(self) -> list[tuple[int, int]]:
        """Each die that counts, as what it shows and how many faces it has."""
        return [(shown[i], term.faces) for term, shown in self._by_term() for i in _kept(term, shown)]

    @property
    def natural(self) -> int:
        """What the first dice show, or 0 if that isn't known."""
        return next((sum(shown[i] for i in _kept(term, shown)) for term, shown in self._by_term()), 0)

    def __str__(self) -> str:
        """`2d20kh1+3 [17, (4)] = 20`: a dropped die is in brackets."""
        if not self.dice.terms:
            return str(self.total)
        groups = []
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
        spread = _spread(dice, faces[0])
        if spread is None:
            raise BadLine(f"The dice of {dice} can't add up to {faces[0]}.")
        faces = spread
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
    """From a total with everything added. It is believed even if these dice can't give it."""
    spread = _spread(dice, total - dice.constant)
    if spread is not None and (rolled := from_faces(dice, spread)).total == total:
        return rolled
    return Roll(dice, (), total)


def _spread(dice: Dice, total: int) -> list[int] | None:
    """Faces with this sum, with as few ones and top faces as it allows, since those can trigger effects."""
    sides = [term.faces for term in dice.terms for _ in range(term.kept)]
    if not len(sides) <= total <= sum(sides):
        return None
    shown, left = [1] * len(sides), total - len(sides)
    for caps in ([min(2, s) for s in sides], [s - 1 for s in sides], sides):
        for index, cap in enumerate(caps):
            more = max(0, min(left, cap - shown[index]))
            shown[index] += more
            left -= more
    faces: list[int] = []
    for term in dice.terms:
        kept, shown = shown[: term.kept], shown[term.kept :]
        faces += kept + [min(kept) if term.keep > 0 else max(kept)] * (term.count - term.kept)
    return faces
