"""A ruleset as the nested tables of its file, and laying one set of tables over another."""

from typing import Any

Tables = dict[str, Any]


def merged(base: Tables, changes: Tables) -> Tables:
    """Tables are merged key by key, and anything else is replaced. `false` in place of a table removes it."""
    result = dict(base)
    for key, value in changes.items():
        if isinstance(base.get(key), dict) and isinstance(value, dict):
            result[key] = merged(base[key], value)
        elif key in base and not isinstance(base[key], bool) and value is False:
            del result[key]
        else:
            result[key] = value
    return result


def differences(base: Tables, own: Tables) -> Tables:
    """What `merged` needs to make `own` of `base`."""
    changes: Tables = {
        key: not value if isinstance(value, bool) else False for key, value in base.items() if key not in own
    }
    for key, value in own.items():
        if key not in base or base[key] != value:
            nested = isinstance(value, dict) and isinstance(base.get(key), dict)
            changes[key] = differences(base[key], value) if nested else value
    return changes


def table_at(tables: Any, *path: str) -> Tables:
    """An empty one where there is none, as a file may hold anything there."""
    for key in path:
        tables = tables.get(key) if isinstance(tables, dict) else None
    return tables if isinstance(tables, dict) else {}


def tables_in(items: Any) -> list[Tables]:
    """The tables of a list, passing over whatever else a file has put there."""
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
