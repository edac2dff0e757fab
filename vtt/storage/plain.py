"""Records as plain JSON values, whatever fields they have."""

from collections.abc import Callable
from typing import Any

import msgspec

_AS_THEY_ARE = frozenset((int, float, str, bool, bytes, type(None)))


def plain(value: Any) -> Any:
    """Defaults are written out, so that changing one in the code can't change what an old file means."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        tag = {} if config.tag is None else {config.tag_field: config.tag}
        fields = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return tag | {name: part if type(part) in _AS_THEY_ARE else plain(part) for name, part in fields}
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, tuple | list):
        return [part if type(part) in _AS_THEY_ARE else plain(part) for part in value]
    if isinstance(value, float):
        return float(value)  # numpy's floats are a subclass that msgspec refuses
    return value.item() if hasattr(value, "item") else value


def as_json(value: Any) -> bytes:
    return encoded(plain(value), msgspec.json.encode)


def encoded(value: Any, encode: Callable[[Any], bytes]) -> bytes:
    """Half a character, as in a name taken from a badly encoded file, becomes `?` and doesn't stop a save."""
    try:
        return encode(value)
    except UnicodeError:
        return encode(_scrubbed(plain(value)))


def _scrubbed(value: Any) -> Any:
    if isinstance(value, dict):
        return {_scrubbed(key): _scrubbed(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_scrubbed(part) for part in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
