"""The creatures, spells, features and traits that come with a ruleset, and the tables that they are written in.

Only the file that holds a name is read for it, so a ruleset's size costs nothing until its list is opened.
"""

import difflib
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from vtt.errors import FileProblem
from vtt.model.abilities import ability_key, takes_slot
from vtt.model.creature import Creature
from vtt.resources import ASSETS
from vtt.rules.abilities import Ability
from vtt.rules.shorthand import spelt_out
from vtt.rulesets.loading import converted, load_ruleset

Section = Literal["creatures", "spells", "features", "traits"]
Table = dict[str, Any]

_OF_ABILITIES: tuple[Section, ...] = ("spells", "features", "traits")
_HEADING = re.compile(r'^\["([^"]+)"\]$', re.MULTILINE)
_FORMULAS = (
    "feet_cost",
    "range",
    "bonus",
    "roll",
    "against",
    "dc",
    "upcast",
    "armour",
    "guard",
    "lasts",
    "targets",
    "darts",
    "explodes",
)
_BESIDE_THE_ABILITY = ("from", "about", "brings", "forms")


class AbilityBundle(NamedTuple):
    """An ability, with the others that it brings, and the creatures that it summons or turns into."""

    abilities: dict[str, Ability]
    forms: dict[str, Creature]


def names(ruleset: str, section: Section) -> list[str]:
    return sorted(name for name, _ in _index(ruleset, section).values())


def about(ruleset: str, section: Section, name: str) -> str:
    """Words to find it by, such as its classes."""
    return str(_table(ruleset, (section,), name).get("about", ""))


@cache
def _index(ruleset: str, section: Section) -> dict[str, tuple[str, Path]]:
    files = sorted((ASSETS / "compendium" / ruleset / section).glob("*.toml"))
    return {ability_key(name): (name, file) for file in files for name in _HEADING.findall(file.read_text("utf-8"))}


@cache
def _file(path: Path) -> Table:
    return tomllib.loads(path.read_text("utf-8"))


def _table(ruleset: str, sections: Iterable[Section], name: str) -> Table:
    known = {key: place for section in reversed(tuple(sections)) for key, place in _index(ruleset, section).items()}
    if (place := known.get(ability_key(name))) is None:
        close = difflib.get_close_matches(ability_key(name)[:60], known, 1)
        hint = f' Did you mean "{known[close[0]][0]}"?' if close else ""
        raise FileProblem(f'the {ruleset} rules come with nothing called "{name}".{hint}')
    return {"name": place[0], **_file(place[1])[place[0]]}


def bundle(ruleset: str, given: str | Table, first: Section = "traits") -> AbilityBundle:
    """From a name, or from a table, which may start `from` a name. `first` is the section to look in first."""
    table = _whole(ruleset, {"from": given} if isinstance(given, str) else given, first)
    own = read_ability({key: value for key, value in table.items() if key not in _BESIDE_THE_ABILITY})
    forms = {name: read_creature(ruleset, {"name": name, **form}) for name, form in table.get("forms", {}).items()}
    return gathered(
        [
            AbilityBundle({ability_key(own.label): own}, forms),
            *(bundle(ruleset, each, first) for each in table.get("brings", ())),
        ]
    )


def gathered(bundles: Iterable[AbilityBundle]) -> AbilityBundle:
    whole = AbilityBundle({}, {})
    for each in bundles:
        whole.abilities.update(each.abilities)
        whole.forms.update(each.forms)
    return whole


def _whole(ruleset: str, table: Table, first: Section) -> Table:
    if "from" not in table:
        return table
    base = _whole(ruleset, _table(ruleset, (first, *_OF_ABILITIES), str(table["from"])), first)
    return base | {key: value for key, value in table.items() if key != "from"}


def read_ability(given: Table) -> Ability:
    return converted(spelt_out(_as_in_a_ruleset(given)), Ability)


def _as_in_a_ruleset(given: Any) -> Any:
    """It may be named by `name`, have plain `damage` and `damage_type` for one part, and numbers for formulas."""
    if not isinstance(given, dict):
        return given
    table = {key: str(value) if key in _FORMULAS and type(value) is int else value for key, value in given.items()}
    if "name" in table:
        table["label"] = table.pop("name")
    if isinstance(table.get("damage"), str):
        table["damage"] = [{"dice": table["damage"], "type": table.pop("damage_type", "")}]
    if "then" in table:
        table["then"] = _as_in_a_ruleset(table["then"])
    if isinstance(zone := table.get("stays"), dict) and "later" in zone:
        table["stays"] = zone | {"later": _as_in_a_ruleset(zone["later"])}
    if isinstance(tiers := table.get("higher"), dict):
        table["higher"] = {tier: _as_in_a_ruleset(changes) for tier, changes in tiers.items()}
    if isinstance(lists := given.get("follow_ups"), dict):
        table["follow_ups"] = {k: [*map(_as_in_a_ruleset, v)] if isinstance(v, list) else v for k, v in lists.items()}
    return table


def attack_table(given: Table) -> Table:
    """Ready to be converted."""
    table = given | {key: str(given[key]) for key in ("bonus", "damage") if type(given.get(key)) is int}
    return table | ({"rider": spelt_out(_as_in_a_ruleset(given["rider"]))} if "rider" in given else {})


@cache
def creature(ruleset: str, name: str) -> Creature:
    return read_creature(ruleset, _table(ruleset, ("creatures",), name))


def _first(ruleset: str, key: str, given: str | Table) -> Section:
    """Among features, a name that a spell has too means the feature."""
    name = ability_key(given if isinstance(given, str) else given.get("from", ""))
    if key == "features" and name not in _index(ruleset, "traits"):
        return "features"
    return "spells" if key == "spells" else "traits"


def read_creature(ruleset: str, given: Table) -> Creature:
    """One with no slots casts its spells at will, unless they have uses."""
    base = creature(ruleset, given["from"]) if "from" in given else Creature(0, "")
    sections = ("abilities", "features", "spells")
    own = gathered(bundle(ruleset, each, _first(ruleset, key, each)) for key in sections for each in given.get(key, ()))
    table = {key: value for key, value in given.items() if key not in ("from", "forms", *sections)}
    table |= {"attacks": [*map(attack_table, table["attacks"])]} if "attacks" in table else {}
    table |= {"max_hp": table["hp"]} if "hp" in table else {}
    if unknown := table.keys() - {*Creature.__struct_fields__}:
        raise FileProblem(f"{given['name']}: a creature has no key called {min(unknown)}.")
    made = converted(to_builtins(base) | table, Creature)
    forms = {name: read_creature(ruleset, {"name": name, **form}) for name, form in given.get("forms", {}).items()}
    kinds = load_ruleset(ruleset).kinds
    innate = {
        key: replace(each, at_will=True)
        for key, each in own.abilities.items()
        if not made.slots and takes_slot(replace(each, slot=kinds.get(each.like, each).slot))
    }
    abilities = base.abilities | own.abilities | innate
    return made.but(fields=base.fields | made.fields, abilities=abilities, forms=base.forms | own.forms | forms)
