"""A file names an effect by its first key, as in `{ add = "prone" }`. This spells its kind out for the decoder."""

from typing import Any, get_args

from vtt.rules.effects import AnyEffect, Effect, Together

KINDS: dict[str, type[Effect]] = {kind.__name__.lower(): kind for kind in get_args(AnyEffect)}
# Several in one table happen in this order.
_ORDER = ("note", "remove", "add", "lower", "damage", "heal", "temp", "gain", "change", "gear", "light", "summon")
_HEADS = (*_ORDER, *(head for head in KINDS if head not in _ORDER and head != "perform"), "perform")
_FORMULAS: tuple[str, ...] = (
    "level",
    "rounds",
    "damage",
    "heal",
    "temp",
    "dc",
    "dice_times",
    "amount",
    "roll",
    "gain",
    "change",
)
_FORMULAS += ("feet", "sets")
_OF_A_MODIFIER = ("bonus", "defence", "damage", "gate", "aura", "dice")
_LISTS = ("effects", "on_hit", "top_face", "together", "worsens", "on_fall")
_TABLES_OF_LISTS = ("on", "on_source", "outcomes", "after_save")


def spelt_out(value: Any) -> Any:
    """A ruleset's tables, or an ability's, with every effect tagged. What is malformed is left for the decoder."""
    if isinstance(value, list):
        return [spelt_out(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: _under(key, inner) for key, inner in value.items()}


def shortened(value: Any) -> Any:
    """The same tables without the tags."""
    if isinstance(value, list):
        return [shortened(item) for item in value]
    if not isinstance(value, dict):
        return value
    tagged = isinstance(value.get("effect"), str) and value["effect"] in value
    return {key: shortened(inner) for key, inner in value.items() if not (tagged and key == "effect")}


def _under(key: str, value: Any) -> Any:
    if key in _LISTS and isinstance(value, list):
        return [_effect(item) for item in value]
    if key in _TABLES_OF_LISTS and isinstance(value, dict):
        return {name: _under("effects", inner) for name, inner in value.items()}
    if key in ("modifiers", "parts") and isinstance(value, list):
        return [_with_formulas(item) for item in spelt_out(value)]
    return spelt_out(value)


def _with_formulas(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {key: _as_formula(value) if key in _OF_A_MODIFIER else value for key, value in table.items()}


def _as_formula(value: Any) -> Any:
    """A plain number needs no quotes."""
    if isinstance(value, dict):
        return {key: _as_formula(inner) for key, inner in value.items()}
    return str(value) if type(value) is int else value


def _effect(table: Any) -> Any:
    if not isinstance(table, dict) or "effect" in table:
        return table
    table = {key: _as_formula(value) if key in _FORMULAS else value for key, value in spelt_out(table).items()}
    heads = [head for head in _HEADS if head in table]
    if len(heads) < 2:
        return {"effect": heads[0], **table} if heads else {"effect": "together", "together": [], **table}
    own = {head: [key for key in table if key in KINDS[head].__struct_fields__ and key != "when"] for head in heads}
    parts = [{"effect": head, **{key: table[key] for key in keys}} for head, keys in own.items()]
    rest = {key: value for key, value in table.items() if not any(key in keys for keys in own.values())}
    return {"effect": Together.__name__.lower(), "together": parts, **rest}
