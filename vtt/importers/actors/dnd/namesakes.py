"""Giving a sheet's spells and features the mechanics of their bundled namesakes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from vtt.importers.actors.card import Card, lore
from vtt.importers.actors.dnd.figures import MASTERIES, SYSTEM
from vtt.importers.creatures.editions import admission, newer_spell
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature
from vtt.model.stats import field_value
from vtt.rules.abilities import Ability
from vtt.rulesets import compendium
from vtt.rulesets.loading import load_ruleset

_WORDS = ("label", "text", "manual", "note", "ask")
_BY_CHARACTER_LEVEL = ("level", "proficiency", "cantrip")


class Feature(NamedTuple):
    ability: Ability  # as far as the sheet's own figures go
    owner: str = ""  # the class that gave it
    level: int = 0  # in that class
    old: bool = False  # of the 2014 rules


class Spell(NamedTuple):
    ability: Ability  # with `dc` and `bonus` only if they are not its caster's usual ones
    ready: bool = True  # prepared, or known


@cache
def _bundled(section: compendium.Section) -> dict[str, str]:
    return {ability_key(name): name for name in compendium.names(SYSTEM, section)}


@cache
def _keys(heading: str) -> frozenset[str]:
    return frozenset(map(ability_key, lore(SYSTEM)[heading]))


def _spellings(name: str, owner: str) -> list[str]:
    """ "Fighting Style: Archery" and "Expertise (Rogue)" are known by a part, and some features with their class."""
    bare = re.sub(r" *\(.*", "", name)
    return [ability_key(each) for each in (f"{bare} {owner}", name, bare, bare.rpartition(":")[2])]


def needs_effect(name: str) -> bool:
    return bool(_keys("by_effect").intersection(_spellings(name, "")))


def is_listed(name: str) -> bool:
    """All that it does shows in the sheet's figures."""
    keys = _spellings(name, "")
    return bool(_keys("listed").intersection(keys) or re.fullmatch(r"core_\w+_traits|\w+_subclass", keys[0]))


def namesake(feature: Feature) -> str:
    """Empty if it has none."""
    name = feature.ability.label
    keys = _spellings(name, feature.owner)
    if is_listed(name) or (feature.old and _keys("unlike_in_2014").intersection(keys)):
        return ""
    aliases = {ability_key(alias): bundled for alias, bundled in lore(SYSTEM)["aliases"].items()}
    found = (known.get(key) for key in keys for known in (aliases, _bundled("features")))
    # A monster's trait of the same name may be another thing, unless a class has it.
    traits = (_bundled("traits").get(key) for key in keys if feature.owner)
    return next(filter(None, (*found, *traits)), "")


def add_features(card: Card, features: Sequence[Feature]) -> None:
    for feature in features:
        if name := namesake(feature):
            _add_bundled(card, name, feature)
    for feature in features:
        own = feature.ability
        if is_listed(own.label):
            card.remark("In its figures", own.label)
        elif not namesake(feature):
            card.add(own)
    if any(feature.old for feature in features):
        card.note("Made for the 2014 rules, but bundled spells and features play as in the SRD 5.2")
        card.abilities |= admission("spells and features")


def _add_bundled(card: Card, name: str, feature: Feature) -> None:
    bundle, own = compendium.bundle(SYSTEM, name, "features"), feature.ability
    abilities = {key: _without_listed_figures(each) for key, each in bundle.abilities.items()}
    if feature.level and feature.level != card.fields["level"]:
        abilities = {key: _at_class_level(card, each, feature) for key, each in abilities.items()}
    first = next(iter(abilities.values()))
    if feature.old and own.uses and first.uses:  # the editions count them differently
        for key, each in abilities.items():
            if each is first or (first.counter and each.counter == first.counter):
                abilities[key] = replace(each, uses=own.uses, refresh=own.refresh)
    for key, cases in lore(SYSTEM)["fields_in_2014"].get(name, {}).items() if feature.old else ():
        card.fields[key] = by_level(cases, feature.level)
    card.abilities |= abilities
    card.forms |= bundle.forms


def by_level(cases: dict[str, Any], level: int) -> Any:
    return cases[max((step for step in cases if int(step) <= max(1, level)), key=int)]


def _without_listed_figures(ability: Ability) -> Ability:
    """The sheet's speed has every bonus in it already."""
    passive = ability.passive
    return (
        replace(ability, passive=replace(passive, speed_per_level=0), text="")
        if passive and passive.speed_per_level
        else ability
    )


def _at_class_level(card: Card, ability: Ability, feature: Feature) -> Ability:
    """For a hero of several classes. The compendium's formulas take `level` for the level in the class."""
    rules, own = load_ruleset(SYSTEM), f"{ability_key(feature.owner.encode('ascii', 'ignore').decode())}_level"
    own = own.lstrip("0123456789")
    card.fields[own] = feature.level
    whole, part = (Creature(0, "", fields=card.fields | {"level": n}) for n in (card.fields["level"], feature.level))

    def change(text: str) -> str:
        for key in re.findall(r"[a-z_0-9]+", text):
            named = key in rules.fields and rules.fields[key].derived and key not in _BY_CHARACTER_LEVEL
            if named and (value := field_value(rules, part, key)) != field_value(rules, whole, key):
                card.fields[key] = value
        return re.sub(r"\blevel\b", own, text)

    return _rewritten(ability, change)


def _rewritten(ability: Ability, change: Callable[[str], str]) -> Ability:
    """With each of its formulas and facts changed."""

    def within(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: inner if key in _WORDS else within(inner) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [within(inner) for inner in value]
        return change(value) if isinstance(value, str) else value

    return msgspec.convert(within(msgspec.to_builtins(ability)), Ability)


def add_masteries(card: Card) -> None:
    """Those that its attacks are tagged with, and for those attacks alone."""
    for name in (each for each in MASTERIES if any(each in attack.tags for attack in card.attacks)):
        for key, ability in compendium.bundle(SYSTEM, name, "features").abilities.items():
            card.abilities[key] = _rewritten(ability, lambda text: re.sub(r"(?: or with:(?:(?! or ).)+)+", "", text))


def add_spells(card: Card, spells: Sequence[Spell], *, old: bool) -> None:
    """Those that are not prepared are named in the notes, unless none is."""
    levelled = [spell for spell in spells if spell.ability.tier and not (spell.ability.uses or spell.ability.at_will)]
    all_count = bool(levelled) and not any(spell.ready for spell in levelled)
    if all_count:
        card.note("No spell is prepared on the sheet, so all are offered")
    ready = [spell.ability for spell in spells if spell.ready or all_count or not spell.ability.tier]
    for own in _each_way_once(ready):
        _add_spell(card, own, old)
    names = {ability.label for ability in ready}
    for name in (spell.ability.label for spell in spells if spell.ability.label not in names):
        card.remark("Not prepared", name)
        card.note("Not prepared, so only named in the notes", name)


def _each_way_once(spells: Iterable[Ability]) -> Iterator[Ability]:
    """One that can be cast both with a slot and without comes twice."""
    ways = {(each.label, bool(each.tier and (each.uses or each.at_will))): each for each in reversed(list(spells))}
    for (name, free), each in reversed(ways.items()):
        yield replace(each, label=f"{name} (no slot)") if free and (name, False) in ways else each


def _add_spell(card: Card, own: Ability, old: bool) -> None:
    bare = re.sub(r" *\(.*", "", own.label)
    # The SRD leaves the wizard's name out of such as "Melf's Acid Arrow".
    keys = ability_key(own.label), ability_key(bare), ability_key(re.sub(r"^\w+['’]s ", "", bare))
    if not (name := next(filter(None, map(_bundled("spells").get, keys)), "")):
        card.add(own)
        return
    bundle, blank = compendium.bundle(SYSTEM, name, "spells"), Ability()
    keys_of_caster = ("dc", "bonus", "uses", "takes", "counter", "refresh", "at_will")
    figures = {key: getattr(own, key) for key in keys_of_caster if getattr(own, key) != getattr(blank, key)}
    first, *brought = bundle.abilities.values()
    if old:
        first, card.abilities = newer_spell(first), admission() | card.abilities
    label = own.label if own.label != bare else first.label
    for each in (replace(first, label=label, **figures), *brought):
        card.abilities.setdefault(ability_key(each.label), each)
    card.forms |= bundle.forms
