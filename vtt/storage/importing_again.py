"""An imported list meets the library: what the list has changed is taken, and what the GM has changed is kept."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict

from vtt.model.creature import Creature
from vtt.storage.bestiary import fold, new_key
from vtt.storage.library import Entries, LibraryEdit, Origins
from vtt.tactics.wording import counted

Parts = dict[str, Any]

_BLANK = asdict(Creature(0, ""))
_TABLES = ("fields", "abilities", "speeds", "senses")
_LOOK = ("icon", "picture", "public_name", "light", "light_colour", "injuries")
_NAMES_SHOWN = 3


class Arrival(NamedTuple):
    change: LibraryEdit
    news: str
    met_edits: bool
    edits: str  # that part of the news


class Heroes(NamedTuple):
    change: LibraryEdit
    heroes: list[Creature]  # as the library then has them, each with its key for its `kind`
    earlier: list[Creature | None]
    edits: str


def importing(entries: Mapping[str, Creature | None], origins: Origins, creatures: Iterable[Creature]) -> Arrival:
    """A creature is the same as an earlier import of its name, even if the GM has renamed that."""
    own = {key: entry for key, entry in entries.items() if entry}
    # An earlier release kept no origins, but made an import's key from its content.
    known = {key: _digests(entry) for key, entry in own.items() if key not in origins and key == _content_key(entry)}
    known |= {key: parts for key, parts in origins.items() if key in own}
    arriving = {_content_key(each): (each, _digests(each)) for each in creatures}
    by_name: dict[str | None, list[str]] = {}
    for key, parts in known.items():
        by_name.setdefault(parts.get("name"), []).append(key)
    changed = []
    for key, (creature, parts) in arriving.items():
        namesakes = by_name.get(parts.get("name"), [])
        if same := next((each for each in namesakes if known[each] == parts), None):
            namesakes.remove(same)
        elif key in known or key not in own:
            changed.append((key, creature, parts))
    put: Entries = {}
    noted: Origins = {}
    updated, kept, beside = [], [], []
    handmade = {fold(entry.name) for key, entry in own.items() if key not in known}
    for key, creature, parts in changed:
        if namesakes := by_name.get(parts.get("name"), []):
            key = namesakes.pop(0)
            creature, edits = _merged(known[key], own[key], creature)
            updated.append(creature.name)
            kept += [f"{creature.name} ({', '.join(edits)})"] * bool(edits)
        else:
            key = new_key() if key in own else key
            beside += [creature.name] * (fold(creature.name) in handmade)
        put[key], noted[key] = creature, parts
    added = len(put) - len(updated)
    news = [f"{counted(added, 'new creature')} in the library."] * bool(added)
    news += [f"Updated in the library, but not on the map: {_some(updated)}."] * bool(updated)
    of_edits = [f"Your own edits were kept: {_some(kept)}."] * bool(kept)
    news += of_edits
    news += [f"Your own of the same name stay as they are: {_some(beside)}."] * bool(beside)
    return Arrival(LibraryEdit(put, origins=noted), " ".join(news), bool(kept or beside), "".join(of_edits))


def importing_heroes(entries: Entries, origins: Origins, heroes: Sequence[Creature]) -> Heroes:
    """A party has one hero of a name, so a sheet also takes the place of one that was typed in, and keeps its look."""
    found = importing(entries, origins, heroes)
    put, noted = dict(found.change.put), origins | found.change.origins
    party = {key: entry for key, entry in entries.items() if entry and entry.side == "party"}
    typed = {fold(entry.name): key for key, entry in party.items() if key not in noted}
    now, earlier, drop = [], [], []
    for hero in heroes:
        name = _digests(hero)["name"]
        key = next((key for key in (*put, *entries) if noted.get(key, {}).get("name") == name), "")
        entry = put.get(key) or entries.get(key) or hero
        if key in put and key not in entries and (replaced := typed.get(fold(hero.name))):
            own = party[replaced]
            look = {part: getattr(own, part) for part in _LOOK}
            entry = put[key] = entry.but(notes=f"{entry.notes}\n{own.notes}".strip(), **look)
            drop.append(replaced)
        now.append(entry.but(kind=key))
        earlier.append((was := entries.get(key)) and was.but(kind=key))
    return Heroes(found.change.but(put=put, drop=tuple(drop)), now, earlier, found.edits)


def _merged(origin: dict[str, str], edited: Creature, fresh: Creature) -> tuple[Creature, list[str]]:
    """And the names of the parts that are the GM's."""
    mine, now, parts = _parts(edited), _digests(edited), _parts(fresh)
    edits = [key for key in {**origin, **now} if origin.get(key) != now.get(key) and mine.get(key) != parts.get(key)]
    parts = {key: part for key, part in (parts | {key: mine.get(key) for key in edits}).items() if part is not None}
    keys: Parts = {table: {} for table in (*_TABLES, "attacks")}
    for key, part in parts.items():
        table, dot, name = key.partition(".")
        (keys[table] if dot else keys)[name if dot else key] = part
    merged = Creature(0, "").but(**keys | {"attacks": tuple(keys["attacks"].values())})
    names = (key.partition(".")[2] or key for key in edits)
    return merged, list(
        dict.fromkeys("hit points" if name in ("hp", "max_hp") else name.replace("_", " ") for name in names)
    )


def _parts(creature: Creature) -> Parts:
    parts = {key: part for key, part in asdict(creature).items() if part != _BLANK[key]}
    for table in _TABLES:
        parts |= {f"{table}.{key}": part for key, part in parts.pop(table, {}).items()}
    for attack in parts.pop("attacks", ()):
        key = f"attacks.{attack.name}"
        while key in parts:
            key += "'"
        parts[key] = attack
    return parts


def _digests(creature: Creature) -> dict[str, str]:
    parts = _parts(creature) | {"name": fold(creature.name)}
    return {
        key: hashlib.sha256(msgspec.json.encode(part, order="deterministic")).hexdigest()[:8]
        for key, part in parts.items()
    }


def _content_key(creature: Creature) -> str:
    return hashlib.sha256(msgspec.json.encode(creature)).hexdigest()[:16]


def _some(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return "; ".join(names[:_NAMES_SHOWN]) + f" and {more:,} more" * (more > 0)
