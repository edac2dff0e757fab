"""Keeping an ability's own conditions in step with the effects that give them."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.rules.abilities import Ability

_NAMING = ("add", "lower", "remove", "inside", "implies", "of")
_ASKING = ("when", "requires", "shown_if", "unless", "affects", "proof", "forbids", "times", "ends_if", "immune_when")


def renamed(value: Any, old: str, new: str, key: str = "") -> Any:
    """Wherever an effect or a fact names the condition."""
    if isinstance(value, Struct):
        return replace(value, **{k: renamed(getattr(value, k), old, new, k) for k in value.__struct_fields__})
    if isinstance(value, dict):
        return {name: renamed(inner, old, new) for name, inner in value.items()}
    if isinstance(value, tuple):
        return tuple(renamed(inner, old, new, key) for inner in value)
    if isinstance(value, str) and key in _ASKING:
        return re.sub(rf"(?<=:){re.escape(old)}(?=$|>| or | and )", lambda _: new, value)
    return new if key in _NAMING and value == old else value


def tidied(before: Ability, after: Ability) -> Ability:
    """Without the conditions that were named `before`, and no longer are."""
    while lost := [name for name in after.conditions if not _is_named(after, name) and _is_named(before, name)]:
        after = _without(after, lost[0])
    return after


def _is_named(ability: Ability, name: str) -> bool:
    rest = _without(ability, name)
    return bool(renamed(rest, name, "") != rest)


def _without(ability: Ability, name: str) -> Ability:
    return replace(
        ability,
        conditions={key: rule for key, rule in ability.conditions.items() if key != name},
        follow_ups={key: given for key, given in ability.follow_ups.items() if key != name},
    )
