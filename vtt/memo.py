"""Caching on immutable values that are too big to hash."""

from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import repeat
from threading import Lock
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_BY_VALUE = (int, float, str, bytes, frozenset, type(None))
_caches: list[OrderedDict[Any, Any]] = []


def _key(value: object) -> object:
    if isinstance(value, _BY_VALUE):
        return value
    if type(value) is tuple and len(value) <= 4 and all(map(isinstance, value, repeat(_BY_VALUE))):
        return value
    return (type(value), id(value))


@lru_cache(1024)
def _by_identity(*kinds: type) -> bool:
    """The usual case, for which a key is quick to make."""
    return not any(kind is tuple or issubclass(kind, _BY_VALUE) for kind in kinds)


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
            key: object
            if kwargs or not _by_identity(*map(type, args)):
                key = (*map(_key, args), *((name, _key(value)) for name, value in kwargs.items()))
            else:
                key = (id, *map(id, args))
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
