"""Caching on immutable values that are too big to hash."""

from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import repeat
from operator import call
from threading import Lock
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_BY_VALUE = (int, float, str, bytes, frozenset)
_PLAIN = (*_BY_VALUE, type(None))
_caches: list[OrderedDict[Any, Any]] = []


def _tuple_key(value: tuple[object, ...]) -> object:
    return value if len(value) <= 4 and all(map(isinstance, value, repeat(_PLAIN))) else id(value)


def _keyer(kind: type) -> Callable[[Any], object]:
    """What gives an argument's part of a key. `int` and its like hand the value back, with no Python call."""
    return _tuple_key if kind is tuple else next((base for base in _BY_VALUE if issubclass(kind, base)), id)


@lru_cache(1024)
def _keyers(*kinds: type) -> tuple[Callable[[Any], object], ...]:
    """None at all in the usual case, where every argument goes by identity."""
    keyers = tuple(map(_keyer, kinds))
    return keyers if any(keyer is not id for keyer in keyers) else ()


def memo(size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Remember the last `size` results. Numbers, strings and points match by value, all else by identity.

    An entry keeps its arguments alive, so an id is never reused, and undo finds the old results again.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        cache: OrderedDict[object, tuple[object, R]] = OrderedDict()
        _caches.append(cache)
        lock = Lock()

        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> R:
            key: tuple[object, ...] = tuple(map(id, args))
            if kwargs or key not in cache:
                values = (*args, *kwargs.values(), *kwargs) if kwargs else args
                if keyers := _keyers(*map(type, values)):
                    key = (len(args), keyers, *map(call, keyers, values))
            try:
                cache.move_to_end(key)
                return cache[key][1]
            except KeyError:
                pass
            result = function(*args, **kwargs)
            with lock:
                cache[key] = ((args, kwargs), result)
                if len(cache) > size:
                    cache.popitem(last=False)
            return result

        return cached

    return decorate


def forget_all() -> None:
    """Empty every cache: frees a closed game, and lets tests compare cached results with fresh ones."""
    for cache in _caches:
        cache.clear()
