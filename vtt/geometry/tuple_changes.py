"""Comparing two versions of a long tuple, such as the walls, by identity: an edit shares all that it leaves alone."""

from collections.abc import Hashable
from typing import TypeVar

import numpy as np

from vtt.geometry.arrays import Ints
from vtt.memo import memo

T = TypeVar("T", bound=Hashable)
V = TypeVar("V")

_LONG = 500


def places_in(old: tuple[object, ...], new: tuple[object, ...]) -> Ints:
    """For each of the new items, its place among the old ones, or -1."""
    if not (old and new):
        return np.full(len(new), -1)
    (ids, order), (wanted, places) = _sorted_ids(old), _sorted_ids(new)
    nearest, found = np.searchsorted(ids, wanted).clip(max=len(old) - 1), np.empty(len(new), np.intp)
    found[places] = np.where(ids[nearest] == wanted, order[nearest], -1)
    return found


@memo(8)
def differing(old: tuple[T, ...], new: tuple[T, ...]) -> frozenset[T]:
    """The items that only one of them has."""
    if old is new:
        return frozenset()
    went, came = (np.flatnonzero(places_in(other, own) < 0).tolist() for own, other in ((old, new), (new, old)))
    return frozenset(map(old.__getitem__, went)).symmetric_difference(map(new.__getitem__, came))


def unshared(old: tuple[V, ...], new: tuple[V, ...]) -> tuple[tuple[V, ...], tuple[V, ...]]:
    """The very objects that went, and those that came. One may be there many times, as a row of plain floor is."""
    if old is new:
        return (), ()
    return (_spare(old, new), _spare(new, old)) if old and new else (old, new)


def _spare(own: tuple[V, ...], other: tuple[V, ...]) -> tuple[V, ...]:
    (ids, order), (theirs, _) = _sorted_ids(own), _sorted_ids(other)
    earlier = np.arange(len(ids)) - np.searchsorted(ids, ids)
    matches = np.searchsorted(theirs, ids, "right") - np.searchsorted(theirs, ids)
    return tuple(map(own.__getitem__, np.sort(order[earlier >= matches]).tolist()))


def _sorted_ids(items: tuple[object, ...]) -> tuple[Ints, Ints]:
    """And the place of each. Short tuples would only crowd the long ones out of the cache."""
    return (_remembered_ids if len(items) > _LONG else _ids)(items)


def _ids(items: tuple[object, ...]) -> tuple[Ints, Ints]:
    ids = np.fromiter(map(id, items), np.intp, len(items))
    order = np.argsort(ids, kind="stable")
    return ids[order], order


_remembered_ids = memo(16)(_ids)
