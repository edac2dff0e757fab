"""What the Creatures panel lists: the GM's own library, laid over the starter creatures of the game's rules."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec

from vtt.engine.creatures.id_remapping import retied
from vtt.engine.creatures.naming import split_number
from vtt.engine.creatures.roster import afresh
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.resources import ASSETS
from vtt.rules.ruleset import Ruleset
from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.storage.library import Change, Entries


class Entry(NamedTuple):
    creature: Creature  # its `kind` is its key in the library
    own: bool
    name: str  # folded, for searching
    words: str


def nearest_bundled(rules: Ruleset) -> str:
    """House rules go by a name of their own, but have most of the fields of what they were made from."""
    names = bundled_names()
    if known := next((name for name in (rules.name, rules.based_on) if name in names), None):
        return known
    return min(names, key=lambda name: len(load_ruleset(name).fields.keys() ^ rules.fields.keys()))


@cache
def starters(ruleset: str) -> dict[str, Creature]:
    path = ASSETS / "creatures" / f"{ruleset}.toml"
    tables = msgspec.toml.decode(path.read_bytes()) if path.is_file() else {}
    own = {name: compendium.read_creature(ruleset, _listed(name, table)) for name, table in tables.items()}
    listed = {name: compendium.creature(ruleset, name) for name in compendium.names(ruleset, "creatures")}
    return {bundled_key(ruleset, name): creature for name, creature in (own | listed).items()}


def bundled_key(ruleset: str, name: str) -> str:
    return _digest(f"{ruleset}/{name}".encode())


def _listed(name: str, table: dict[str, Any]) -> dict[str, Any]:
    """A starter may have a table for each ability, where the compendium has a list of them."""
    abilities = table.get("abilities", [])
    forms = {key: _listed(key, form) for key, form in table.get("forms", {}).items()}
    listed = list(abilities.values()) if isinstance(abilities, dict) else abilities
    return table | {"name": name, "abilities": listed, "forms": forms}


@memo(2)
def listing(entries: Entries, ruleset: str) -> tuple[Entry, ...]:
    """In order of name."""
    found = []
    for key, creature in {**starters(ruleset), **entries}.items():
        if creature is not None:
            name = fold(creature.name)
            about = fold(creature.notes[:120].partition("\n")[0])
            block = creature.but(kind=key, forms=_without_pictures(creature.forms))
            found.append(Entry(block, key in entries, name, f"{name} {creature.size} {about}"))
    return tuple(sorted(found, key=lambda entry: entry.name))


def _without_pictures(forms: dict[str, Creature]) -> dict[str, Creature]:
    """Only an entry's own picture goes with it into the library and out again."""
    return {
        key: form.but(picture="", true_form=None, forms=_without_pictures(form.forms)) for key, form in forms.items()
    }


def search(entries: Sequence[Entry], text: str) -> list[Entry]:
    """Those with every word in their name, size or first line of notes. The closest names come first."""
    words = fold(text).split()
    found, whole = list(entries), " ".join(words)
    for word in words:
        found = [entry for entry in found if word in entry.words]
    return sorted(found, key=lambda entry: (not entry.name.startswith(whole), whole not in entry.name))


def party(entries: Sequence[Entry]) -> list[Creature]:
    """The GM's own heroes, or until there are any the starter ones."""
    heroes = [entry for entry in entries if entry.creature.side == "party"]
    return [entry.creature for entry in [hero for hero in heroes if hero.own] or heroes]


def stat_block(creature: Creature) -> Creature:
    """Without its number, its place and its wounds."""
    body = creature.true_form or creature
    name = creature.name if creature.side == "party" else split_number(creature.name)[0]
    bare = afresh(retied(body.but(max_hp=creature.max_hp, notes=creature.notes, fields=creature.fields), {}))
    placeless = bare.but(id=0, at=(0, 0), elevation=0, key="", kind="", squeezing=False, hidden=False)
    return placeless.but(name=name, side=creature.side, public_number=0, true_form=None)


def keeping(entries: Sequence[Entry], creatures: Iterable[Creature]) -> Change:
    """Each creature of a map replaces the entry of its name that it came from, or else the GM's own so named."""
    put: Entries = {}
    seen = set()
    for creature in creatures:
        block = stat_block(creature)
        name = fold(block.name)
        if name not in seen:
            seen.add(name)
            namesakes = [entry for entry in entries if entry.name == name]
            source = [entry for entry in namesakes if entry.creature.kind == creature.kind]
            match = source or [entry for entry in namesakes if entry.own and entry.creature.side == block.side]
            put[match[0].creature.kind if match else new_key()] = block
    return Change(put)


def importing(entries: Mapping[str, object], creatures: Iterable[Creature]) -> Change:
    """Keys come from the content, so a second import adds nothing and leaves the GM's edits alone."""
    keyed = {_digest(msgspec.json.encode(creature)): creature for creature in creatures}
    return Change({key: creature for key, creature in keyed.items() if key not in entries})


def deleting(keys: Sequence[str]) -> Change:
    bundled = {key for name in bundled_names() for key in starters(name)}
    return Change(dict.fromkeys(key for key in keys if key in bundled), tuple(k for k in keys if k not in bundled))


def new_key() -> str:
    return secrets.token_hex(8)


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
