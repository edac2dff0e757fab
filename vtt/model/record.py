"""The base of everything that is saved."""

from collections.abc import Iterable
from typing import Any, Protocol, Self, TypeVar, cast

import msgspec


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """Immutable, dicts included: a change makes a new record that shares whatever it left alone."""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class Identified(Protocol):
    @property
    def id(self) -> int: ...


T = TypeVar("T", bound=Identified)


def find(items: Iterable[T], id: int | None) -> T | None:
    if id is None:
        return None
    # Ids are given out in order from 1, so most items are still in the place that theirs suggests.
    if isinstance(items, tuple) and 0 < id <= len(items) and (likely := items[id - 1]).id == id:
        return cast(T, likely)
    for item in items:
        if item.id == id:
            return item
    return None


def put(items: tuple[T, ...], new: T) -> tuple[T, ...]:
    """The items with `new` in place of the one that has its id, or at the end."""
    for index, item in enumerate(items):
        if item.id == new.id:
            return (*items[:index], new, *items[index + 1 :])
    return (*items, new)


def without(items: tuple[T, ...], ids: Iterable[int]) -> tuple[T, ...]:
    """The same tuple if none of the ids is in it, so that caches keyed on it stay valid."""
    gone = set(ids)
    kept = tuple(item for item in items if item.id not in gone)
    return items if len(kept) == len(items) else kept


def next_id(items: Iterable[Identified]) -> int:
    return max((item.id for item in items), default=0) + 1
