"""The difference between two values that share most of their parts, found by identity and guided by their types.

A patch is `[WHOLE, value]`, `[RECORD, {field: patch}]`, `[MAPPING, [[key, patch]], [removed key]]` or
`[SEQUENCE, [piece]]`. A piece is `[start, stop]` of the old tuple, or `[old index or None, patch]`.
"""

from functools import cache
from itertools import compress, count
from operator import is_not
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec

from vtt.storage.plain import plain

WHOLE, RECORD, MAPPING, SEQUENCE = range(4)

Patch = list[Any]


def diff(old: Any, new: Any, kind: Any) -> Patch:
    if type(old) is not type(new):
        return [WHOLE, plain(new)]
    if isinstance(new, msgspec.Struct):
        pairs = ((name, getattr(old, name), getattr(new, name), part) for name, part in field_types(type(new)).items())
        return [RECORD, {name: diff(was, now, part) for name, was, now, part in pairs if was is not now}]
    match new, _parts(kind):
        case tuple(), (item, rest) if rest is Ellipsis:
            return [SEQUENCE, _pieces(old, new, item)]
        case dict(), (_, item):
            put = [[k, diff(old.get(k), v, item)] for k, v in new.items() if k not in old or old[k] is not v]
            gone = [key for key in old if key not in new]
            if list(new) == [key for key in old if key in new] + [key for key in new if key not in old]:
                return [MAPPING, put, gone]
    return [WHOLE, plain(new)]


def patched(old: Any, patch: Patch, kind: Any) -> Any:
    """The new value. It shares with `old` whatever the two shared when the patch was made."""
    how, body, *more = patch
    if how == WHOLE:
        return msgspec.convert(body, kind)
    if how == RECORD:
        kinds = field_types(old.__class__)
        changes = {name: patched(getattr(old, name), part, kinds[name]) for name, part in body.items()}
        return msgspec.structs.replace(old, **changes)
    if how == MAPPING:
        key_kind, item = _parts(kind)
        gone = {msgspec.convert(key, key_kind) for key in more[0]}
        result = {key: value for key, value in old.items() if key not in gone}
        for written, part in body:
            key = msgspec.convert(written, key_kind)
            result[key] = patched(old.get(key), part, item)
        return result
    items: list[Any] = []
    for start, rest in body:
        if isinstance(rest, int):
            items += old[start:rest]
        else:
            items.append(patched(None if start is None else old[start], rest, _parts(kind)[0]))
    return tuple(items)


def patched_plain(old: Any, patch: Patch) -> Any:
    """The same on plain values, for a patch that was made when the records had another shape."""
    how, body, *more = patch
    if how == WHOLE:
        return body
    if how == RECORD:
        return old | {name: patched_plain(old[name], part) for name, part in body.items()}
    if how == MAPPING:
        kept = {key: value for key, value in old.items() if key not in more[0]}
        return kept | {key: patched_plain(old.get(key), part) for key, part in body}
    items: list[Any] = []
    for start, rest in body:
        items += (
            old[start:rest] if isinstance(rest, int) else [patched_plain(None if start is None else old[start], rest)]
        )
    return items


def shared_ends(old: tuple[Any, ...], new: tuple[Any, ...]) -> tuple[int, int]:
    """How many items are the same objects at the start, and how many of the rest at the end. It is most of them."""
    most = min(len(old), len(new))
    start = next(compress(count(), map(is_not, old, new)), most)
    end = next(compress(count(), map(is_not, reversed(old), reversed(new))), most)
    return start, min(end, most - start)


def _pieces(old: tuple[Any, ...], new: tuple[Any, ...], kind: Any) -> list[Any]:
    start, end = shared_ends(old, new)
    middle = old[start : len(old) - end]
    same = dict(zip(map(id, middle), count(start)))
    by_id: dict[int, int] | None = None
    pieces: list[Any] = [[0, start]] if start else []
    for place, item in enumerate(new[start : len(new) - end], start):
        stop = pieces[-1][1] if pieces else None
        if isinstance(stop, int) and stop < len(old) and old[stop] is item:
            pieces[-1][1] += 1
        elif (index := same.get(id(item))) is not None:
            pieces.append([index, index + 1])
        elif hasattr(item, "id"):
            by_id = by_id or {getattr(was, "id", -1): index for index, was in enumerate(middle, start)}
            index = by_id.get(item.id)
            pieces.append([index, diff(None if index is None else old[index], item, kind)])
        elif isinstance(item, tuple) and place < len(old):
            pieces.append([place, diff(old[place], item, kind)])
        else:
            pieces.append([None, [WHOLE, plain(item)]])
    return [*pieces, [len(old) - end, len(old)]] if end else pieces


@cache
def field_types(record: type[msgspec.Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(record)}


@cache
def _parts(kind: Any) -> tuple[Any, ...]:
    """The arguments of a tuple or dict type, optional or not. Empty for any other type."""
    if get_origin(kind) in (Union, UnionType):
        options = [option for option in get_args(kind) if option is not NoneType]
        return _parts(options[0]) if len(options) == 1 else ()
    return get_args(kind) if get_origin(kind) in (tuple, dict) else ()
