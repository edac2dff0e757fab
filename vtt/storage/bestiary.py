"""What the Creatures panel lists: the GM's own library, laid over the starter creatures of the game's rules."""

import hashlib
import math
import re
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
from vtt.rules.harm import FieldRule
from vtt.rules.ruleset import Ruleset
from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.storage.library import Entries, LibraryEdit

_FIGURE = r"[0-9]{1,4}(?:/[1-9][0-9]{0,2}|\.[0-9]{1,3})?"
_RATED = re.compile(rf"([a-z]+) ({_FIGURE})\b")
_PARTY = 4
_ASKED = re.compile(rf"\b([a-z]+) ?({_FIGURE})(?: ?(?:-|\u2013|to) ?({_FIGURE})|(\+))?(?!\S)")


class Listing(NamedTuple):
    creature: Creature  # its `kind` is its key in the library
    own: bool
    name: str  # folded, for searching
    words: str
    about: str  # such as "CR 5, giant"
    ratings: dict[str, float]  # such as its challenge, under each of its names


def nearest_bundled(rules: Ruleset) -> str:
    """House rules go by a name of their own, but have most of the fields of what they were made from."""
    names = bundled_names()
    if known := next((name for name in (rules.name, rules.based_on) if name in names), None):
        return known
    return min(names, key=lambda name: len(load_ruleset(name).fields.keys() ^ rules.fields.keys()))


@cache
def starters(ruleset: str) -> dict[str, Creature]:
    tables = _starter_tables(ruleset)
    own = {name: compendium.read_creature(ruleset, _listed(name, table)) for name, table in tables.items()}
    listed = {name: compendium.creature(ruleset, name) for name in compendium.names(ruleset, "creatures")}
    return {bundled_key(ruleset, name): creature for name, creature in (own | listed).items()}


@cache
def _starter_tables(ruleset: str) -> dict[str, dict[str, Any]]:
    path = ASSETS / "creatures" / f"{ruleset}.toml"
    return msgspec.toml.decode(path.read_bytes()) if path.is_file() else {}


def _starter_names(ruleset: str) -> list[str]:
    return [*compendium.names(ruleset, "creatures"), *_starter_tables(ruleset)]


def starter_named(ruleset: str, name: str) -> Creature | None:
    """Reads only the files that it is made from."""
    name = next((each for each in _starter_names(ruleset) if each.casefold() == name.casefold()), "")
    if name in compendium.names(ruleset, "creatures"):
        return compendium.creature(ruleset, name).but(kind=bundled_key(ruleset, name))
    if name:
        made = compendium.read_creature(ruleset, _listed(name, _starter_tables(ruleset)[name]))
        return made.but(kind=bundled_key(ruleset, name))
    return None


def starter_heroes(entries: Entries, ruleset: str) -> list[Creature]:
    """The last four that are listed, but for any that the GM has changed. Read without the other starters."""
    names = [name for name, table in _starter_tables(ruleset).items() if table.get("side") == "party"][-_PARTY:]
    heroes = (starter_named(ruleset, name) for name in sorted(names) if bundled_key(ruleset, name) not in entries)
    return [hero for hero in heroes if hero]


def bundled_key(ruleset: str, name: str) -> str:
    return _digest(f"{ruleset}/{name}".encode())


def _listed(name: str, table: dict[str, Any]) -> dict[str, Any]:
    """A starter may have a table for each ability, where the compendium has a list of them."""
    abilities = table.get("abilities", [])
    forms = {key: _listed(key, form) for key, form in table.get("forms", {}).items()}
    listed = list(abilities.values()) if isinstance(abilities, dict) else abilities
    return table | {"name": name, "abilities": listed, "forms": forms}


def listing(entries: Entries, ruleset: str, whole: bool = True) -> tuple[Listing, ...]:
    """In order of name. Unless it is `whole` it lacks the starters, which may take seconds to read."""
    return _listing(entries, ruleset, whole)


@memo(4)
def _listing(entries: Entries, ruleset: str, whole: bool) -> tuple[Listing, ...]:
    found, fields = [], load_ruleset(ruleset).fields if ruleset in bundled_names() else {}
    for key, creature in {**(starters(ruleset) if whole else {}), **entries}.items():
        if creature is not None:
            block = creature.but(kind=key, forms=_without_pictures(creature.forms))
            found.append(_entry(block, key in entries, fields))
    return tuple(sorted(found, key=lambda entry: entry.name))


def _entry(creature: Creature, own: bool, fields: Mapping[str, FieldRule]) -> Listing:
    """A text field that holds a figure is a rating, and so is a figure that the notes start with, as in "CR 2"."""
    name, note = fold(creature.name), creature.notes[:120].partition("\n")[0]
    texts = {key: text[:60] for key, text in creature.fields.items() if isinstance(text, str) and text}
    ratings = {rated[1]: _figure(rated[2])} if (rated := _RATED.match(fold(note))) else {}
    shown: list[str] = []
    for key, text in texts.items():
        rule = fields.get(key) or FieldRule(key.capitalize())
        if re.fullmatch(_FIGURE, text):
            ratings |= dict.fromkeys(map(fold, (key, rule.label, *rule.also)), _figure(text))
            shown.insert(0, f"{rule.also[0].upper() if rule.also else rule.label} {text}")
        elif rule.choices:
            shown.append(text)
    about = ", ".join(part for part in shown if fold(part) not in fold(note))
    words = fold(" ".join((name, creature.size, note, *texts.values())))
    return Listing(creature, own, name, words, " · ".join(filter(None, (about, note))), ratings)


def _figure(text: str) -> float:
    above, _, below = text.partition("/")
    return float(above) / int(below or 1)


def _without_pictures(forms: dict[str, Creature]) -> dict[str, Creature]:
    """Only an entry's own picture goes with it into the library and out again."""
    return {
        key: form.but(picture="", true_form=None, forms=_without_pictures(form.forms)) for key, form in forms.items()
    }


def search(entries: Sequence[Listing], text: str) -> list[Listing]:
    """Those with every word in their name, size, text fields or first line of notes. The closest names come first.

    A rating is asked for as "cr 5", "cr 1/4", "cr 3-5" or "cr 10+", and then the lowest come first.
    """
    found, text = list(entries), " ".join(fold(text).replace(",", " ").split())
    for asked in _ASKED.finditer(text):
        phrase, rating, first, last, upwards = asked[0], *asked.groups()
        if any(rating in entry.ratings for entry in entries):
            least, most = sorted((_figure(first), math.inf if upwards else _figure(last or first)))
            found = [e for e in found if least <= e.ratings.get(rating, -1) <= most or phrase in e.name]
            found.sort(key=lambda entry: entry.ratings.get(rating, -1))
            text = text.replace(phrase, "", 1)
    words = text.split()
    whole = " ".join(words)
    for word in words:
        found = [entry for entry in found if word in entry.words]
    return sorted(found, key=lambda entry: (not entry.name.startswith(whole), whole not in entry.name))


def party(entries: Sequence[Listing]) -> list[Creature]:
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


def keeping(entries: Sequence[Listing], creatures: Iterable[Creature]) -> LibraryEdit:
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
            bundled = any(creature.kind == bundled_key(ruleset, block.name) for ruleset in bundled_names())
            key = creature.kind if bundled else match[0].creature.kind if match else new_key()
            put[key] = block
    return LibraryEdit(put)


def deleting(keys: Sequence[str], ruleset: str) -> LibraryEdit:
    bundled = {bundled_key(ruleset, name) for name in _starter_names(ruleset)}
    return LibraryEdit(dict.fromkeys(key for key in keys if key in bundled), tuple(k for k in keys if k not in bundled))


def new_key() -> str:
    return secrets.token_hex(8)


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
