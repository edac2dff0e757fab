"""The base of everything that is saved."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import attrgetter, indexOf
from typing import Any, Protocol, Self, TypeVar

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """Immutable, dicts included: a change makes a new record that shares whatever it left alone."""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Identified(Protocol):
    @property
    def id(self) -> int: ...


T = TypeVar("T", bound=Identified)

_ID = attrgetter("id")


def find(items: Iterable[T], id: int | None) -> T | None:
    items = tuple(items)
    if id and 0 < id <= len(items) and (guess := items[id - 1]).id == id:  # as in `index_of`, for one call fewer
        return guess
    index = index_of(items, id)
    return None if index is None else items[index]


def index_of(items: tuple[T, ...], id: int | None) -> int | None:
    if id is None:
        return None
    # Ids are given out in order from 1, so most items are in the place that theirs suggests, or at least in order.
    if 0 < id <= len(items) and items[id - 1].id == id:
        return id - 1
    index = bisect_left(items, id, key=_ID)
    if index < len(items) and items[index].id == id:
        return index
    try:
        return indexOf(map(_ID, items), id)
    except ValueError:
        return None


def put(items: tuple[T, ...], new: T) -> tuple[T, ...]:
    """The items with `new` in place of the one that has its id, or at the end."""
    index = index_of(items, new.id)
    if index is None:
        return (*items, new)
    changed = list(items)
    changed[index] = new
    return tuple(changed)


def without(items: tuple[T, ...], ids: Iterable[int]) -> tuple[T, ...]:
    """The same tuple if none of the ids is in it, so that caches keyed on it stay valid."""
    gone = set(ids)
    kept = tuple(item for item in items if item.id not in gone)
    return items if len(kept) == len(items) else kept


def next_id(items: Iterable[Identified]) -> int:
    return max(map(_ID, items), default=0) + 1
