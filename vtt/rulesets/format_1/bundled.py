"""The bundled rulesets as the first release saved them, to tell a GM's changes from what came with Fivefoot."""

import zlib
from functools import cache

import msgspec

from vtt.resources import ASSETS
from vtt.rulesets.tables import Tables, table_at

_GZIP = 31
_OF_NAMED_ENTRIES = ("fields", "pools", "degrees", "modifiers", "saves", "actions", "conditions")


@cache
def first_editions() -> dict[str, Tables]:
    """With every default written out. Shared, so never changed in place."""
    packed = (ASSETS / "rulesets" / "format-1.json.gz").read_bytes()
    return msgspec.json.decode(zlib.decompress(packed, _GZIP), type=dict[str, Tables])


def made_from(saved: Tables) -> str:
    """An old save doesn't say what its rules extended: it is the one of which they keep most, if over half."""

    def share_kept(name: str) -> float:
        first = first_editions()[name]
        entries = [(table, key) for table in _OF_NAMED_ENTRIES for key in table_at(first, table)]
        return sum(table_at(saved, table).get(key) == first[table][key] for table, key in entries) / len(entries)

    nearest = max(first_editions(), key=share_kept)
    return nearest if share_kept(nearest) > 0.5 else ""
