"""Checks that hold for every value in a game, whatever record it is in."""

from collections.abc import Iterable
from typing import Any

import msgspec

from vtt import limits
from vtt.errors import FileProblem
from vtt.rules.grid import Table

# Fields are known by name, in any record but a ruleset's, where a speed may well be a penalty.
_UNBOUNDED = frozenset(("seed", "pictures"))
_LENGTHS = frozenset(
    ("feet", "splash", "bright", "dim", "light", "darkvision", "speed", "speeds", "reach", "range", "long_range")
)
_NEVER_NEGATIVE = frozenset(("wide", "width", "size", "pixels", "max_hp", "temp_hp", "dice_rolled", "round", "struck"))
_RANGES = {
    **dict.fromkeys(_LENGTHS, (0, limits.FEET)),
    **dict.fromkeys(_NEVER_NEGATIVE, (0, limits.NUMBER)),
    **dict.fromkeys(("a", "b", "at", "points", "centre"), (-limits.PLACE, limits.PLACE)),
    "elevation": (-limits.FEET, limits.FEET),
    "heights": (-limits.FEET, limits.FEET),
}
_ANY = (-limits.NUMBER, limits.NUMBER)


class _Wrong(Exception):
    """Gathers its place on the way out, so that a sound game pays nothing for it."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.place = ""


def check_values(record: msgspec.Struct) -> None:
    """Refuse NaN, infinities, negative sizes, and numbers or texts past the limits."""
    try:
        _check(record, *_ANY)
    except _Wrong as wrong:
        raise FileProblem(f"{wrong.place.lstrip('.')} {wrong.what}.") from None


def _check(value: Any, least: int, most: int) -> None:
    if isinstance(value, int | float):
        if not least <= value <= most:
            shown = "not a number" if value != value else str(value)[:24]
            raise _Wrong(f"is {shown}; it must be from {least:,} to {most:,}")
    elif isinstance(value, str):
        if len(value) > limits.TEXT_LENGTH:
            raise _Wrong(f"is longer than {limits.TEXT_LENGTH:,} characters")
    elif isinstance(value, msgspec.Struct):
        ranges = {} if isinstance(value, Table) else _RANGES
        for name, part in zip(value.__struct_fields__, msgspec.structs.astuple(value), strict=True):
            if part and name not in _UNBOUNDED:
                try:
                    _check(part, *ranges.get(name, _ANY))
                except _Wrong as wrong:
                    wrong.place = f".{name}{wrong.place}"
                    raise
    elif isinstance(value, dict):
        _check_each(value.items(), least, most)
    elif isinstance(value, tuple | list | frozenset):
        _check_each(enumerate(value), least, most)


def _check_each(parts: Iterable[tuple[object, Any]], least: int, most: int) -> None:
    for key, part in parts:
        if type(part) in (int, float) and least <= part <= most:
            continue
        try:
            _check(part, least, most)
        except _Wrong as wrong:
            wrong.place = f"[{str(key)[:40]}]{wrong.place}"
            raise
