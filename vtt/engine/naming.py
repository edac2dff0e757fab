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


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name itself if that tells it from the others of its kind, or else with the next number."""
    stem, own = split_number(name)
    kind = stem.casefold()
    numbers = [number for other, number in map(split_number, taken) if other.casefold() == kind]
    return name if not numbers or (own and own not in numbers) else f"{stem} {max(1, *numbers) + 1}"
