"""Comparing two versions of a long tuple, such as the walls, by identity: an edit shares all that it leaves alone."""

from collections.abc import Hashable
from typing import TypeVar

import numpy as np

from vtt.geometry.arrays import Ints
from vtt.memo import memo

T = TypeVar("T", bound=Hashable)


def places_in(old: tuple[object, ...], new: tuple[object, ...]) -> Ints:
    """For each of the new items, its place among the old ones, or -1."""
    if not (old and new):
        return np.full(len(new), -1)
    (ids, order), (wanted, _) = _identities(old), _identities(new)
    found = order[np.searchsorted(ids, wanted, sorter=order).clip(max=len(old) - 1)]
    return np.where(ids[found] == wanted, found, -1)


@memo(8)
def differing(old: tuple[T, ...], new: tuple[T, ...]) -> frozenset[T]:
    """The items that only one of them has."""
    if old is new:
        return frozenset()
    went, came = (np.flatnonzero(places_in(other, own) < 0).tolist() for own, other in ((old, new), (new, old)))
    return frozenset(map(old.__getitem__, went)).symmetric_difference(map(new.__getitem__, came))


@memo(16)
def _identities(items: tuple[object, ...]) -> tuple[Ints, Ints]:
    ids = np.fromiter(map(id, items), np.intp, len(items))
    return ids, np.argsort(ids, kind="stable")
