"""Checks that hold for every value in a game, whatever record it is in."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import chain, starmap
from operator import attrgetter, ne
from typing import Any

import msgspec

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.walls import Wall
from vtt.rules.grid import Table
from vtt.rulesets.own_abilities import unreadable_part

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
_OWN_RULES = frozenset(
    ("abilities", "ability", "given", "effect", "origin", "rider")
)  # of a creature, an area or a task
_ANY = (-limits.NUMBER, limits.NUMBER)
_NUMBERS = (float, int)
_MANY_ROWS = 100


class _Wrong(Exception):
    """Gathers its place on the way out, so that a sound game pays nothing for it."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.place = ""
        self.field = ""  # the innermost


def check_values(record: msgspec.Struct) -> None:
    """Refuse NaN, infinities, negative sizes, and numbers or texts past the limits."""
    try:
        _check(record, *_ANY)
    except _Wrong as wrong:
        raise FileProblem(f"{wrong.place.lstrip('.')} {wrong.what}.") from None


def check_field(record: type[msgspec.Struct], field: str, value: Any) -> None:
    """The same, for what an action has put in one field. The GM knows where that is, so no place is named."""
    try:
        for name, low, high in _bounded_fields(record):
            if name == field:
                _check(value, low, high)
        if value and field in _OWN_RULES and not issubclass(record, Table):
            _check_own_rules(value)
    except _Wrong as wrong:
        raise FileProblem(f"the value of {wrong.field or field} {wrong.what}.") from None


def _check(value: Any, least: int, most: int) -> None:
    if isinstance(value, msgspec.Struct):
        for name, low, high in _bounded_fields(type(value)):
            if (part := getattr(value, name)) and not _plainly_sound(part, low, high):
                try:
                    _check(part, low, high)
                    if name in _OWN_RULES and not isinstance(value, Table):
                        _check_own_rules(part)
                except _Wrong as wrong:
                    wrong.place, wrong.field = f".{name}{wrong.place}", wrong.field or name
                    raise
    elif isinstance(value, int | float):
        if not least <= value <= most:
            shown = "not a number" if value != value else str(value)[:24]
            raise _Wrong(f"is {shown}; it must be from {least:,} to {most:,}")
    elif isinstance(value, str):
        if len(value) > limits.TEXT_LENGTH:
            raise _Wrong(f"is longer than {limits.TEXT_LENGTH:,} characters")
    elif isinstance(value, dict):
        _check_each(value.items(), least, most)
    elif isinstance(value, tuple | list | frozenset) and not _sound_table(value, least, most):
        _check_each(enumerate(value), least, most)


def _check_own_rules(part: object) -> None:
    if problem := unreadable_part(part):
        raise _Wrong(f"has a mistake in {problem.rstrip('.')}")


@cache
def _bounded_fields(kind: type[msgspec.Struct]) -> list[tuple[str, int, int]]:
    ranges = {} if issubclass(kind, Table) else _RANGES
    return [(name, *ranges.get(name, _ANY)) for name in kind.__struct_fields__ if name not in _UNBOUNDED]


def _plainly_sound(value: Any, least: int, most: int) -> bool:
    """A short cut for numbers, words and points, which are nearly all of a large map."""
    kind = type(value)
    if kind is tuple and len(value) == 2:
        x, y = value
        return type(x) in _NUMBERS and type(y) in _NUMBERS and least <= x <= most and least <= y <= most
    return bool(least <= value <= most if kind in _NUMBERS else kind is str and len(value) <= limits.TEXT_LENGTH)


def _sound_table(rows: Collection[Any], least: int, most: int) -> bool:
    """A short cut for heights and walls, of which a map may have a million: they are checked a column at a time."""
    if len(rows) < _MANY_ROWS:
        return False
    kinds = set(map(type, rows))
    if kinds == {Wall}:
        columns = ((list(map(attrgetter(name), rows)), low, high) for name, low, high in _bounded_fields(Wall))
        return all(starmap(_sound_table, columns))
    if kinds == {tuple}:
        return _sound_table(list(chain.from_iterable(rows)), least, most)
    if kinds == {str}:
        return max(map(len, rows)) <= limits.TEXT_LENGTH
    return kinds <= {int, float, bool} and least <= min(rows) and max(rows) <= most and not any(map(ne, rows, rows))


def _check_each(parts: Iterable[tuple[object, Any]], least: int, most: int) -> None:
    for key, part in parts:
        if type(part) in _NUMBERS and least <= part <= most:
            continue
        try:
            _check(part, least, most)
        except _Wrong as wrong:
            wrong.place = f"[{str(key)[:40]}]{wrong.place}"
            raise
