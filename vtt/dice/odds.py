"""Exact distributions."""

from collections import defaultdict
from functools import lru_cache
from math import comb

import numpy as np

from vtt.dice.notation import Dice, Term
from vtt.errors import BadLine

# Past these a forecast would hold up the window.
_MOST_TOTALS = 5000
_MOST_KEEP_WORK = 20_000_000
_LONGEST_CHAIN, _NEGLIGIBLE = 10, 1e-12


@lru_cache(256)
def distribution(dice: Dice) -> dict[int, float]:
    """The chance of each total."""
    if sum(term.count * term.faces for term in dice.terms) > _MOST_TOTALS:
        raise BadLine(f"{dice} has too many outcomes to list.")
    totals = {dice.constant: 1.0}
    for term in dice.terms:
        following: dict[int, float] = defaultdict(float)
        for shown, chance in _sums(term).items():
            value = term.scaled(shown)
            for total, before in totals.items():
                following[total + value] += before * chance
        totals = dict(following)
    return totals


def naturals(dice: Dice) -> list[tuple[int, int, float]]:
    """Each pair of what the first dice show and the total, with its chance."""
    if not dice.terms:
        return [(0, dice.constant, 1.0)]
    first, rest = dice.terms[0], distribution(Dice(dice.terms[1:], dice.constant))
    shows = distribution(Dice((Term(first.count, first.faces, first.keep),)))
    return [(n, first.scaled(n) + more, p * q) for n, p in shows.items() for more, q in rest.items()]


def _sums(term: Term) -> dict[int, float]:
    if not term.keep:
        chances = np.ones(1)
        for _ in range(term.count):
            chances = np.convolve(chances, np.full(term.faces, 1 / term.faces))
        return dict(enumerate(chances.tolist(), term.count))
    if (term.faces * term.count) ** 2 * term.kept > _MOST_KEEP_WORK:
        raise BadLine(f"{term} has too many outcomes to list.")
    # Faces are dealt out from the best down, so the first dice placed are the ones kept.
    ways = {(0, 0): 1}
    for face in range(term.faces, 0, -1) if term.keep > 0 else range(1, term.faces + 1):
        following: dict[tuple[int, int], int] = defaultdict(int)
        for (placed, total), count in ways.items():
            for more in range(term.count - placed + 1):
                kept = max(0, min(more, term.kept - placed))
                following[placed + more, total + kept * face] += count * comb(term.count - placed, more)
        ways = following
    return {total: count / term.faces**term.count for (placed, total), count in ways.items() if placed == term.count}


@lru_cache(64)
def exploding(dice: Dice, faces: int) -> dict[int, float]:
    """Where each die of that size that shows its top face adds another. Chains too long to matter are left out."""
    bursts = [t for t in dice.terms if t.faces == faces > 1 and not t.keep and t.scaled(1) == 1]
    totals = distribution(Dice(tuple(term for term in dice.terms if term not in bursts), dice.constant))
    if sum(term.count for term in bursts) * faces > _MOST_TOTALS // _LONGEST_CHAIN:
        raise BadLine(f"{dice} has too many outcomes to list.")
    one = np.array([faces ** -(total // faces + 1.0) * bool(total % faces) for total in range(faces * _LONGEST_CHAIN)])
    chances = np.array([totals.get(total, 0) for total in range(min(totals), max(totals) + 1)])
    for _ in range(sum(term.count for term in bursts)):
        chances = np.convolve(chances, one)
    return {total: p for total, p in enumerate(chances.tolist(), min(totals)) if p > _NEGLIGIBLE}
