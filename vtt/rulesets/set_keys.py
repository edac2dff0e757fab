"""Going through everything that a ruleset or an ability sets."""

from collections.abc import Iterator
from typing import Any

import msgspec

_LONGEST_NAME = 80  # in a path, which goes into a message


def set_keys(value: object, path: str = "") -> Iterator[tuple[msgspec.Struct, str, Any, str]]:
    """Each key that is set, at any depth: its table, its name, its value and its path."""
    if isinstance(value, msgspec.Struct):
        for key in value.__struct_fields__:
            inner, where = getattr(value, key), f"{path}.{key}".lstrip(".")
            if inner:
                yield value, key, inner, where
                yield from set_keys(inner, where)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from set_keys(inner, f"{path}.{key[:_LONGEST_NAME]}")
    elif isinstance(value, tuple):
        for index, inner in enumerate(value):
            yield from set_keys(inner, f"{path}[{index}]")
