"""Records as plain JSON values, whatever fields they have."""

from collections.abc import Iterator
from typing import Any

import msgspec

_AS_THEY_ARE = frozenset((int, float, str, bool, bytes, type(None)))


def fields_of(record: msgspec.Struct) -> Iterator[tuple[str, Any]]:
    """Each field's name in JSON, and its value."""
    return zip(record.__struct_encode_fields__, msgspec.structs.astuple(record), strict=True)  # type: ignore[attr-defined]


def plain(value: Any) -> Any:
    """Defaults are written out, so that changing one in the code can't change what an old file means."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {} if config.tag is None else {config.tag_field: config.tag}
        return tag | {name: part if type(part) in _AS_THEY_ARE else plain(part) for name, part in fields_of(value)}
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, tuple | list):
        return [part if type(part) in _AS_THEY_ARE else plain(part) for part in value]
    if isinstance(value, float):
        return float(value)  # numpy's floats are a subclass that msgspec refuses
    return value.item() if hasattr(value, "item") else value
