"""A game keeps the name of a bundled ruleset and its differences from it, so that later corrections reach it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from vtt.errors import FileProblem
from vtt.memo import memo
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.checking import check_ruleset
from vtt.rulesets.loading import bundled_names, converted, load_ruleset
from vtt.rulesets.tables import Tables
from vtt.storage.plain import plain

Key = tuple[str, ...]


@memo(8)
def stored_rules(rules: Ruleset) -> Tables:
    """`extends` and `changes`, in which null takes a key out; or the whole of one that is based on none."""
    if rules.based_on not in bundled_names():
        return dict(plain(rules))
    changes = {} if rules is load_ruleset(rules.based_on) else _changes(_book(rules.based_on), plain(rules))
    # The numbers are the state of the game, even while they are what the book starts with.
    numbers = {"numbers": changes.get("numbers", {}) | rules.numbers} if rules.numbers else {}
    return {"extends": rules.based_on, "changes": changes | numbers}


def restored_rules(stored: Tables) -> Ruleset:
    if "extends" not in stored:
        return _converted(stored)
    name, changes = stored["extends"], stored.get("changes")
    if name not in bundled_names():
        raise FileProblem(f"its rules extend {str(name)[:40]}, which this Fivefoot doesn't have. Update it.")
    if not isinstance(changes, dict):
        raise FileProblem("rules.changes is not a table.")
    if not changes:
        return load_ruleset(name)
    book = _book(name)
    if (tables := _changed(book, changes)) == book:
        return load_ruleset(name)
    try:
        return _sound(tables)
    except FileProblem:
        with suppress(FileProblem):
            return _keeping_what_is_needed(book, changes)
        raise


def _keeping_what_is_needed(book: Tables, changes: Tables) -> Ruleset:
    """A later correction may refer to something that the GM took out. That comes back, or the game wouldn't open."""
    needed = set(_removals(book, changes, ()))
    rules = _sound(_changed(book, changes, needed))
    while True:
        before = len(needed)
        for key in sorted(needed):
            with suppress(FileProblem):
                rules = _sound(_changed(book, changes, needed - {key}))
                needed.remove(key)
        if len(needed) == before:
            return rules


@cache
def _book(name: str) -> Tables:
    return dict(plain(load_ruleset(name)))


def _changes(book: Tables, own: Tables) -> Tables:
    changes: Tables = {key: None for key in book if key not in own}
    for key, value in own.items():
        if key not in book or book[key] != value:
            nested = isinstance(value, dict) and isinstance(book.get(key), dict)
            changes[key] = _changes(book[key], value) if nested else value
    return changes


def _changed(book: Tables, changes: Tables, kept: set[Key] | None = None, path: Key = ()) -> Tables:
    tables = dict(book)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(book.get(key), dict):
            tables[key] = _changed(book[key], value, kept, (*path, key))
        elif value is not None:
            tables[key] = value
        elif (*path, key) not in (kept or ()):
            tables.pop(key, None)
    return tables


def _removals(book: Tables, changes: Tables, path: Key) -> Iterator[Key]:
    for key, value in changes.items():
        if isinstance(book.get(key), dict) and value is None:
            yield (*path, key)
        elif isinstance(book.get(key), dict) and isinstance(value, dict):
            yield from _removals(book[key], value, (*path, key))


def _converted(tables: Tables) -> Ruleset:
    try:
        return converted(tables, Ruleset)
    except FileProblem as error:
        raise FileProblem(f"rules: {str(error)[:300]}") from error


def _sound(tables: Tables) -> Ruleset:
    rules = _converted(tables)
    check_ruleset(rules, "rules")
    return rules
