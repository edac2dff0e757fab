"""An effect was one table in which any key could stand, whether or not it meant anything there."""

from collections.abc import Iterator
from typing import Any

from vtt.rules.shorthand import KINDS
from vtt.rulesets.tables import Tables, tables_in

_DEFAULTS: Tables = {
    **dict.fromkeys(("add", "level", "lower", "damage", "dice_times", "type", "heal", "perform"), ""),
    **dict.fromkeys(("of", "roll", "note"), ""),
    **dict.fromkeys(("until", "do")),
    **{"at_least": 0, "remove": [], "direct": False, "gain": {}, "change": {}, "table": []},
}
_LISTS = ("effects", "on_hit", "top_face")
_TABLES_OF_LISTS = ("on", "outcomes")


def effects_in(value: Any) -> Iterator[Tables]:
    """At any depth of a ruleset's tables, once they have their present keys."""
    for item in tables_in(value):
        yield from effects_in(item)
    for key, inner in value.items() if isinstance(value, dict) else ():
        if key in _LISTS and isinstance(inner, list):
            yield from tables_in(inner)
        elif key in _TABLES_OF_LISTS and isinstance(inner, dict):
            yield from (effect for effects in inner.values() for effect in tables_in(effects))
        else:
            yield from effects_in(inner)


def drop_idle_keys(effect: Tables) -> None:
    """Those left at their default, and those that did nothing beside the effect's other keys."""
    for key, default in _DEFAULTS.items():
        if key in effect and type(effect[key]) is type(default) and effect[key] == default:
            del effect[key]
    meant = {key for head, kind in KINDS.items() if head in effect for key in kind.__struct_fields__}
    for key in effect.keys() & _DEFAULTS.keys() - meant:
        del effect[key]


def direct_type(effect: Tables) -> str:
    """The damage type that now stands for `direct` on a usage die. Empty for any other effect."""
    is_direct = effect.get("do") == "usage_die" and effect.get("direct") is True
    return f"direct {effect.get('type', '')}".strip() if is_direct else ""
