"""A character as Pathbuilder 2e's Export JSON gives it: totals and names, with no rules and no text."""

import re
from typing import Any

from vtt import dice
from vtt.importers.actors.card import (
    Actor,
    Card,
    distinct,
    entries,
    level_of,
    lore,
    title,
    without_trailing_zeros,
    words_in,
)
from vtt.importers.actors.pathfinder import figures
from vtt.importers.actors.pathfinder.figures import SAVES, SKILLS, SYSTEM, Features, Strike
from vtt.importers.common.terms import SCORES
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles
from vtt.model.abilities import ability_key
from vtt.rules.abilities import Ability, Part
from vtt.rules.grid import SIZES

_STRIKING = {"striking": 2, "greater_striking": 3, "greaterstriking": 3, "major_striking": 4, "majorstriking": 4}
_RESILIENT = {"resilient": 1, "greater_resilient": 2, "greaterresilient": 2, "major_resilient": 3, "majorresilient": 3}
_RANKS = 10


def is_character(document: Any) -> bool:
    build = Value(document)["build"].otherwise(Value(document))
    return build["attributes"]["ancestryhp"].given and build["abilities"].given


def read_character(document: Value, report: Troubles) -> Actor:
    build = document["build"].otherwise(document)
    card, level, body = Card(build["name"], report, hero=True), level_of(build["level"]), build["attributes"]
    mods = {key: (build["abilities"][key].whole() - 10) // 2 for key in SCORES}
    card.fields |= {"level": level, "ac": build["acTotal"]["acTotal"].whole()}
    card.fields |= {f"{key}_mod": mod for key, mod in mods.items()} | _checks(card, build, level, mods)
    for weapon in entries(build["weapons"]):
        _arm(card, weapon, mods)
    slots = _add_spells(card, build, level, mods)  # first, as the feat that gives a spell has its name
    features = Features(card)
    for feat in map(words_of, entries(build["feats"])):
        features.add(Ability(f"{feat[0]} ({feat[1]})" if feat[1] else feat[0], like="trait"))
    for special in entries(build["specials"]):
        features.add(Ability(title(special), like="trait"))
    card.remark("Equipment", *(words_of(each)[0] for each in entries(build["equipment"])))
    for key in ("pets", "familiars"):
        if entries(build[key]):
            card.note("Left out of the sheet", f"its {key}")
    each_level = body["classhp"].whole() + mods["con"] + body["bonushpPerLevel"].whole(0)
    creature = card.creature(
        f"{title(build['ancestry'])} {title(build['class'])} {level}".strip(),
        body["ancestryhp"].whole() + level * each_level + body["bonushp"].whole(0),
        size=card.size(build["sizeName"].words() or dict(enumerate(SIZES)).get(build["size"].whole(-1), "")),
        speed=body["speed"].whole() + body["speedBonus"].whole(0),
        darkvision=features.finish(_shield(card, build)),
        resist=distinct(each.lower() for each in words_in(build["resistances"])),
        slots=slots,
    )
    return Actor(creature, SYSTEM)


def words_of(row: Value) -> list[str]:
    return [*map(title, [row] if isinstance(row.raw, str) else entries(row)), "", ""]


def _checks(card: Card, build: Value, level: int, mods: dict[str, int]) -> dict[str, int]:
    if not build["proficiencies"].given:
        card.note("No proficiencies, so its saves and skills are untrained")
    worn = [each for each in entries(build["armor"]) if each["worn"].flag()]
    resilient = max((_RESILIENT.get(ability_key(each["res"].words()), 0) for each in worn), default=0)
    extras = {name.lower(): dict(kinds.members()) for name, kinds in build["mods"].members()}
    found = {}
    for key, score in (SAVES | SKILLS | {"perception": "wis"}).items():
        bonuses = {kind: value.whole(0) for kind, value in extras.get(key, {}).items()}
        if key in SAVES:
            bonuses["Item Bonus"] = max(resilient, bonuses.get("Item Bonus", 0))
        rank = build["proficiencies"][key].whole(0) // 2
        found[key] = mods[score] + figures.trained(rank, level) + sum(bonuses.values())
    return found


def _arm(card: Card, weapon: Value, mods: dict[str, int]) -> None:
    name = title(weapon["name"], "Weapon")
    known = {ability_key(each): traits.split() for each, traits in lore(SYSTEM)["weapons"].items()}
    if (traits := known.get(ability_key(name))) is None:
        card.note("Pathbuilder gives no traits or range, so these are plain melee Strikes until you edit them", name)
    count, kind = _STRIKING.get(ability_key(weapon["str"].words()), 1), figures.renamed(weapon["damageType"].words())
    if not re.fullmatch(r"d[1-9][0-9]?", die := weapon["die"].words()):
        card.add(Ability(name, like="one_action"))
        return
    damage, more = [Part(str(dice.parse(f"{count}{die}{weapon['damageBonus'].whole(0):+}")), kind)], []
    for extra in words_in(weapon["extraDamage"]):
        found = re.fullmatch(r"\+?([1-9]d[1-9][0-9]?|[1-9][0-9]?) ([a-z]+)", extra.lower())
        if found and found[2] != "precision":  # which it deals only at times
            damage.append(Part(found[1], figures.renamed(found[2])))
        else:
            more.append(extra)
    more += [f"{rune} rune" for rune in words_in(weapon["runes"])]
    strike = Strike(name, weapon["attack"].whole(), damage, traits or (), more=more, deadly_dice=max(1, count - 1))
    figures.arm(card, strike._replace(traits=(melee := figures.melee_traits(strike.traits))))
    if melee != list(strike.traits):
        used = max(mods["str"], mods["dex"]) if "finesse" in melee else mods["str"]
        figures.arm(card, strike._replace(name=f"{name} (thrown)", bonus=strike.bonus - used + mods["dex"]))


def _shield(card: Card, build: Value) -> list[int] | None:
    held = next(
        (each for each in entries(build["armor"]) if each["prof"].raw == "shield" and each["worn"].flag()), None
    )
    bonus = build["acTotal"]["shieldBonus"].whole(0)
    if held and (known := lore(SYSTEM)["shields"].get(held["name"].words())):
        return [bonus or known[0], *known[1:]]
    if held or bonus:
        card.note("Its shield's Hardness and hit points are not in the file, so set them in the editor")
    return [bonus or 2, 0, 0] if held or bonus else None


def _add_spells(card: Card, build: Value, level: int, mods: dict[str, int]) -> tuple[int, ...]:
    """Gives its slots."""
    slots, casters = [0] * _RANKS, entries(build["spellCasters"])
    for caster in casters:
        attack = mods.get(caster["ability"].words(), 0) + figures.trained(caster["proficiency"].whole(0) // 2, level)
        card.fields.setdefault("spell_dc", 10 + attack)
        innate, own = (
            caster["innate"].flag(),
            {} if card.fields["spell_dc"] == 10 + attack else {"dc": str(10 + attack)},
        )
        for rank, count in enumerate([] if innate else entries(caster["perDay"])[1 : _RANKS + 1]):
            slots[rank] += count.whole(0)
        known, prepared = _ranked(caster["spells"]), _ranked(caster["prepared"])
        for name, rank in (prepared or known).items():
            card.add(
                Ability(name, like="spell", tier=rank, uses=int(innate and rank > 0), dc=own.get("dc", Ability().dc))
            )
        for name in (name for name in known if prepared and name not in prepared):
            card.remark("Not prepared", name)
            card.note("Not prepared, so only named in the notes", name)
    if sum(not each["innate"].flag() and any(n.raw for n in entries(each["perDay"])[1:]) for each in casters) > 1:
        card.note("The slots of its several kinds of casting are counted together")
    if casters or build["focus"].raw:
        card.note("Pathbuilder gives no casting times, so each spell takes two actions until you edit it")
    points = max(1, build["focusPoints"].whole(0))
    pools = (each for _, tradition in build["focus"].members() for _, each in tradition.members())
    for pool in sorted(pools, key=lambda each: each.place):
        attack = pool["abilityBonus"].whole(0) + figures.trained(pool["proficiency"].whole(0) // 2, level)
        card.fields.setdefault("spell_dc", 10 + attack + pool["itemBonus"].whole(0))
        for cantrip in entries(pool["focusCantrips"]):
            card.add(Ability(title(cantrip), like="spell"))
        for spell in entries(pool["focusSpells"]):
            card.add(Ability(title(spell), like="spell", uses=points, counter="focus"))
    return without_trailing_zeros(slots)


def _ranked(lists: Value) -> dict[str, int]:
    """Each spell with the lowest rank that it is listed at."""
    found: dict[str, int] = {}
    for each in sorted(entries(lists), key=lambda each: level_of(each["spellLevel"], 0)):
        for name in entries(each["list"]):
            found.setdefault(title(name), each["spellLevel"].whole())
    return found
