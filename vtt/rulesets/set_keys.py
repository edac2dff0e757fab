"""Going through everything that a ruleset or an ability sets."""

from collections.abc import Iterator
from typing import Any

import msgspec


def set_keys(
    value: object, path: str = "", longest: int | None = None
) -> Iterator[tuple[msgspec.Struct, str, Any, str]]:
    """Each key that is set, at any depth: its table, its name, its value and its path.

    Names in the path are cut to the `longest`.
    """
    if isinstance(value, msgspec.Struct):
        for key in value.__struct_fields__:
            inner, where = getattr(value, key), f"{path}.{key}".lstrip(".")
            if inner:
                yield value, key, inner, where
                yield from set_keys(inner, where, longest)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from set_keys(inner, f"{path}.{key[:longest]}", longest)
    elif isinstance(value, tuple):
        for index, inner in enumerate(value):
            yield from set_keys(inner, f"{path}[{index}]", longest)
