"""What must hold of a creature's own abilities under any rules. They may name the stats of other rules."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

import msgspec

from vtt.combat.facts.predicates import alternatives
from vtt.dice.notation import parse
from vtt.errors import BadLine
from vtt.memo import memo
from vtt.rules.effects import Formula
from vtt.rulesets.set_keys import set_keys

_FACTS = frozenset(("when", "requires", "shown_if", "unless", "finds"))


@memo(256)
def unreadable_part(rules: object) -> str:
    """The key of the first fact or formula that doesn't parse, and why. Empty if there is none."""
    for table, key, value, path in set_keys(rules, longest=40):
        if key in _FACTS or key in _formula_keys(type(table)):
            for mistake in _unparsed(value, path, are_facts=key in _FACTS):
                return mistake
    return ""


def _unparsed(value: Any, path: str, *, are_facts: bool) -> Iterator[str]:
    texts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
    try:
        for text in texts:
            if are_facts:
                alternatives(text)
            elif isinstance(text, str):
                parse(text.strip() or "0", lambda _: 0)
    except BadLine as error:
        yield f"{path}: {str(error)[:200]}"


@cache
def _formula_keys(table: type[msgspec.Struct]) -> frozenset[str]:
    return frozenset(field.name for field in msgspec.structs.fields(table) if _holds_formula(field.type))


def _holds_formula(kind: Any) -> bool:
    return kind == Formula or any(map(_holds_formula, get_args(kind)))
