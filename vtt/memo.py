"""Caching on immutable values that are too big to hash."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from inspect import CO_VARARGS
from operator import call
from types import UnionType
from typing import Any, Generic, Literal, TypeVar, TypeVarTuple, Union, get_args, get_origin

Ts = TypeVarTuple("Ts")
R = TypeVar("R")

_PLAIN = (int, float, bool, str, bytes, type(None))
_NEVER = object()
_forgetters: list[Callable[[], None]] = []


def memo(size: int) -> Callable[[Callable[[*Ts], R]], Callable[[*Ts], R]]:
    """Remember the last `size` results.

    What is annotated as a number, a string, a point or a frozenset matches by value, and all else by identity. An entry
    keeps its arguments alive, so an id is never reused, and undo finds the old results again.
    """

    def decorate(function: Callable[..., Any]) -> Any:
        entry_for, code = _entries(size), function.__code__
        if code.co_flags & CO_VARARGS:
            raise TypeError(f"{function.__name__} must name each of its arguments.")
        kinds = map(function.__annotations__.get, code.co_varnames[: code.co_argcount])
        keyers = [_itself if _is_plain(kind) else id for kind in kinds]
        latest: tuple[object, object, object] = _NEVER, _NEVER, None

        def worked_out(entry: list[Any], *arguments: object) -> object:
            entry[:] = function(*arguments), arguments
            return entry[0]

        def forget_latest() -> None:
            nonlocal latest
            latest = _NEVER, _NEVER, None

        # These two are asked thousands of times a turn, and more often than not the same as the time before.
        def of_one(only: object) -> object:
            nonlocal latest
            was, _, result = latest
            if was is not only:
                result = entry[0] if (entry := entry_for(id(only))) else worked_out(entry, only)
                latest = only, None, result
            return result

        def of_two(first: object, second: object) -> object:
            nonlocal latest
            one, two, result = latest
            if two is not second or one is not first:
                result = entry[0] if (entry := entry_for(id(first), id(second))) else worked_out(entry, first, second)
                latest = first, second, result
            return result

        def of_any(*arguments: object) -> object:
            entry = entry_for(*map(call, keyers, arguments))
            return entry[0] if entry else worked_out(entry, *arguments)

        _forgetters.append(forget_latest)
        cached: Any = of_one if keyers == [id] else of_two if keyers == [id, id] else of_any
        return wraps(function)(cached)

    return decorate


def memo_by(key: Callable[..., Hashable], size: int) -> Callable[[Callable[[*Ts], R]], Callable[[*Ts], R]]:
    """For a function that reads only a little of its arguments, all of which `key` gives. They are not kept alive."""

    def decorate(function: Callable[[*Ts], R]) -> Callable[[*Ts], R]:
        entry_for = _entries(size)

        @wraps(function)
        def cached(*arguments: *Ts) -> R:
            entry: list[R] = entry_for(key(*arguments))
            if not entry:
                entry[:] = [function(*arguments)]
            return entry[0]

        return cached

    return decorate


class Steady(Generic[R]):
    """Hands back a recent value in place of an equal one, so that what is cached on its identity is found again."""

    def __init__(self, size: int = 1) -> None:
        self._recent: deque[tuple[R, object]] = recent(size)

    def keep(self, value: R) -> R:
        return self._entry(value)[0]

    def stamp(self, value: R) -> Hashable:
        """Stands for the value in a key, and keeps nothing alive."""
        return self._entry(value)[1]

    def _entry(self, value: R) -> tuple[R, object]:
        for earlier in tuple(self._recent):
            if earlier[0] is value or earlier[0] == value:
                return earlier
        self._recent.appendleft(entry := (value, object()))
        return entry


def recent(size: int) -> deque[Any]:
    """For the last few results of something, which are forgotten with all the caches."""
    kept = deque[Any](maxlen=size)
    _forgetters.append(kept.clear)
    return kept


def forget_all() -> None:
    """Empty every cache: frees a closed game, and lets tests compare cached results with fresh ones."""
    for forget in _forgetters:
        forget()


def _entries(size: int) -> Callable[..., list[Any]]:
    """An entry is filled in one step, so threads that race for it at worst work it out twice."""
    entry_for = lru_cache(size)(lambda *_key: [])
    _forgetters.append(entry_for.cache_clear)
    return entry_for


def _is_plain(kind: object) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (tuple, Union, UnionType):
        return parts == (int, ...) or all(map(_is_plain, parts))
    if fields := getattr(kind, "_fields", None):
        return all(_is_plain(kind.__annotations__[name]) for name in fields)
    return kind in _PLAIN or origin in (frozenset, Literal)


def _itself(value: object) -> object:
    return value


@memo(128)
def stamp(_value: object) -> Hashable:
    """Stands for that very object in a key, and keeps nothing alive."""
    return object()
