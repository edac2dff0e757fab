"""What one game holds in place of another's parts, found by identity, so that the rest is never looked into."""

from collections.abc import Iterator
from itertools import compress
from operator import is_not
from typing import Any, NamedTuple, get_args

import msgspec

from vtt.geometry.tuple_changes import unshared
from vtt.model.creature import Creature
from vtt.model.scene import Scene
from vtt.rules.grid import Table
from vtt.storage.patches import field_types


class ChangedPart(NamedTuple):
    """A field of a record. Of a list, `old` and `new` hold only the items that went and came."""

    record: type[msgspec.Struct]
    field: str
    depth: int  # how many lists and objects hold it in the JSON
    old: Any
    new: Any
    kept: int = 0  # the other items of the list


def changed_parts(old: msgspec.Struct, new: msgspec.Struct, depth: int = 1) -> Iterator[ChangedPart]:
    record = type(new)
    for field in compress(record.__struct_fields__, map(is_not, *map(msgspec.structs.astuple, (old, new)))):
        was, now = getattr(old, field), getattr(new, field)
        if isinstance(now, msgspec.Struct) and type(was) is type(now) and not isinstance(now, Table):
            yield from changed_parts(was, now, depth + 1)
        elif type(was) is type(now) is tuple and Ellipsis in (kind := get_args(field_types(record)[field])):
            went, came = unshared(was, now)
            if Scene in kind or Creature in kind:  # too large to be taken whole
                gone = {item.id: item for item in went}
                edited = [(gone.pop(item.id), item) for item in came if item.id in gone]
                for before, after in edited:
                    yield from changed_parts(before, after, depth + 2)
                ids = {after.id for _, after in edited}
                went, came = (tuple(item for item in items if item.id not in ids) for items in (went, came))
            if went or came:
                yield ChangedPart(record, field, depth, went, came, len(now) - len(came))
        else:
            yield ChangedPart(record, field, depth, was, now)
