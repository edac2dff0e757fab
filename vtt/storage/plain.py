"""Records as plain JSON values, whatever fields they have."""

from functools import cache
from itertools import chain
from typing import Any, NamedTuple, Protocol, get_args, get_origin

import msgspec

_AS_THEY_ARE = frozenset((int, float, str, bool, bytes, type(None)))


class _Encode(Protocol):
    def __call__(self, value: Any, /, *, enc_hook: Any) -> bytes: ...


class _Layout(NamedTuple):
    tag: dict[Any, Any]
    nested: tuple[str, ...]  # the fields that may hold a record or a set; an encoder takes the others as they are
    flat: bool  # `asdict` gives all of it


def plain(value: Any) -> Any:
    """Defaults are written out, so that changing one in the code can't change what an old file means."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, msgspec.Struct):
        layout = _layout(type(value))
        fields = layout.tag.copy()
        fields.update(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
        for name in layout.nested:
            fields[name] = plain(fields[name])
        return fields
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(plain, value))
    if isinstance(value, tuple | list):
        return _plain_items(value)
    return value


def _plain_items(items: tuple[Any, ...] | list[Any]) -> list[Any]:
    """Walls and heights are nearly all of a large game, and take no Python call each."""
    kinds = set(map(type, items))
    if kinds == {tuple} and set(map(type, chain.from_iterable(items))) <= _AS_THEY_ARE:
        return list(items)
    flat = all(issubclass(kind, msgspec.Struct) and _layout(kind).flat for kind in kinds)
    each = msgspec.structs.asdict if flat else plain
    return [each(item) for item in items]  # not `map`, which would keep the window's thread waiting until it ended


def as_json(value: Any) -> bytes:
    return encoded(plain(value), msgspec.json.encode)


def encoded(value: Any, encode: _Encode) -> bytes:
    """Half a character, as in a name taken from a badly encoded file, becomes `?` and doesn't stop a save."""
    try:
        return encode(value, enc_hook=_from_numpy)
    except UnicodeError:
        return encode(_scrubbed(plain(value)), enc_hook=_from_numpy)


def _from_numpy(number: Any) -> Any:
    return number.item()


@cache
def _layout(record: type[msgspec.Struct]) -> _Layout:
    config, fields = record.__struct_config__, msgspec.structs.fields(record)
    tag = {} if config.tag is None else {config.tag_field: config.tag}
    nested = tuple(field.encode_name for field in fields if _nests(field.type))
    return _Layout(tag, nested, not tag and not nested and all(field.name == field.encode_name for field in fields))


def _nests(kind: Any) -> bool:
    if kind is Any or get_origin(kind) is frozenset or isinstance(kind, type(msgspec.Struct)):
        return True
    return any(map(_nests, get_args(kind)))


def _scrubbed(value: Any) -> Any:
    if isinstance(value, dict):
        return {_scrubbed(key): _scrubbed(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_scrubbed(part) for part in value]
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
