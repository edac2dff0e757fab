"""Telling creatures of one kind apart: Goblin 1, Goblin 2."""

import re
from collections.abc import Iterable
from functools import lru_cache

from vtt import limits

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,6})")


@lru_cache(limits.CREATURES)
def split_number(name: str) -> tuple[str, int]:
    """`Goblin 3` is Goblin and 3. A name without a number has 0."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


class TakenNames:
    """Those that are taken, kept so that each further one costs no more than the first."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._numbers: set[tuple[str, int]] = set()
        self._highest: dict[str, int] = {}
        for name in taken:
            self.take(name)

    def take(self, name: str) -> None:
        stem, number = split_number(name)
        self._numbers.add((kind := stem.casefold(), number))
        self._highest[kind] = max(number, self._highest.get(kind, 1))

    def unused(self, name: str) -> str:
        """The name itself if that tells it from the others of its kind, or else with the next number."""
        stem, own = split_number(name)
        kind = stem.casefold()
        free = kind not in self._highest or (own and (kind, own) not in self._numbers)
        return name if free else f"{stem} {self._highest[kind] + 1}"


def unused_name(name: str, taken: Iterable[str]) -> str:
    return TakenNames(taken).unused(name)
