"""The features and the spells of a D&D Beyond character."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from vtt.importers.actors.card import entries, level_of, title
from vtt.importers.actors.dnd import figures
from vtt.importers.actors.dnd.beyond_sheet import Character, class_name, dice_of, score_named
from vtt.importers.actors.dnd.beyond_weapons import is_attack, mastery_in
from vtt.importers.actors.dnd.namesakes import Feature, Spell, namesake
from vtt.importers.actors.markup import plain
from vtt.importers.common.values import Value
from vtt.rules.abilities import Ability, Part

_ACTIONS = {1: "action", 3: "bonus_action", 4: "reaction"}
_CASTINGS = {1: "spell", 3: "bonus_spell", 4: "reaction_spell"}


def features(hero: Character) -> Iterator[tuple[tuple[str, str], Feature]]:
    """Each with the `origin` of its modifiers."""
    data = hero.data
    owners = {feature["id"].words(): taken for taken, feature in hero.class_features}
    found = [("class", feature, taken) for taken, feature in hero.class_features]
    for source, listed in (("race", data["race"]["racialTraits"]), ("feat", data["feats"])):
        found += [(source, each["definition"], Value(None)) for each in entries(listed)]
    for source, listed in data["options"].members():
        chosen = (each for each in entries(listed) if not re.match("Increase ", each["definition"]["name"].words()))
        found += [(source, each["definition"], owners.get(each["componentId"].words(), Value(None))) for each in chosen]
    for source, definition, taken in found:
        id, name = definition["id"].words(), title(definition["name"])
        name = re.sub(r"^[0-9]+: ", "", name)
        if definition["hideInSheet"].flag() or definition["requiredLevel"].whole(1) > hero.level or mastery_in(name):
            continue
        actions = [each for each in entries(data["actions"][source]) if each["componentId"].words() == id]
        own = Ability(name, plain(definition["description"].words()), like="trait")
        uses = next(filter(None, (_uses(hero, each["limitedUse"]) for each in actions)), {})
        feature = Feature(replace(own, **uses), class_name(taken), taken["level"].whole(0), hero.old)
        if namesake(feature) or not actions:
            yield (source, id), feature
            continue
        done = [_action(hero, each) for each in actions if not (is_attack(each) or mastery_in(each["name"].words()))]
        whole = next((replace(each, text=own.text) for each in done if each.label == name), own)
        for each in (whole, *(each for each in done if each.label != name)):
            yield (source, id), feature._replace(ability=each)
    # The file has the actions of every optional feature, taken or not, and nothing else of them.
    optional = {each["classFeatureId"].words() for each in entries(data["optionalClassFeatures"])}
    if optional:
        hero.card.note("Of optional class features, the file has only the actions")
    extra = [each for each in entries(data["actions"]["class"]) if each["componentId"].words("none") in optional]
    for action in (*extra, *entries(data["customActions"])):
        yield ("", ""), Feature(_action(hero, action))


def magic_items(hero: Character) -> Iterator[Ability]:
    for item in hero.items:
        kind = item["definition"]
        usable = item["equipped"].flag() or kind["isConsumable"].flag()
        if kind["magic"].flag() and usable and kind["filterType"].raw != "Weapon":
            yield Ability(title(kind["name"]), plain(kind["description"].words()), like="trait")


def _action(hero: Character, action: Value) -> Ability:
    text = plain(action["description"].words() or action["snippet"].words())
    like = _ACTIONS.get(action["activation"]["activationType"].whole(0), "trait")
    return Ability(title(action["name"]), text, like=like, **_uses(hero, action["limitedUse"]))


def _uses(hero: Character, limit: Value) -> dict[str, Any]:
    most = max(0, limit["maxUses"].whole(0)) + hero.mod(limit["statModifierUsesId"])
    if limit["useProficiencyBonus"].flag():
        most = most * hero.proficiency if limit["proficiencyBonusOperator"].raw == 2 else most + hero.proficiency
    if most <= 0 and not limit["statModifierUsesId"].given:
        return {}
    return {"uses": max(1, most), "refresh": "short" if limit["resetType"].raw in (1, "Short Rest") else "long"}


def casting_stat(taken: Value) -> Value:
    return taken["definition"]["spellCastingAbilityId"].otherwise(taken["subclassDefinition"]["spellCastingAbilityId"])


def spells(hero: Character) -> Iterator[Spell]:
    for listed in entries(hero.data["classSpells"]):
        taken = next((each for each in hero.classes if each["id"].raw == listed["characterClassId"].raw), Value(None))
        prepares = taken["definition"]["spellPrepareType"].given
        for each in entries(listed["spells"]):
            ready = each["prepared"].flag() or each["alwaysPrepared"].flag() or not prepares
            yield Spell(_spell(hero, each, casting_stat(taken)), ready)
    in_use = {item["definition"]["id"].words(): item for item in hero.in_use}
    for source, listed in hero.data["spells"].members():
        for each in entries(listed):
            item = in_use.get(each["componentId"].words()) if source == "item" else Value(None)
            if item is None or (item["definition"]["canAttune"].flag() and not item["isAttuned"].flag()):
                continue
            spell = _spell(hero, each, each["spellCastingAbilityId"])
            if limit := _uses(hero, item["limitedUse"]) if item.given else _uses(hero, each["limitedUse"]):
                takes = max(1, each["limitedUse"]["minNumberConsumed"].whole(1)) if item.given else 1
                shared = title(item["definition"]["name"]).lower()
                yield Spell(replace(spell, takes=takes, counter=shared, **limit))
            if each["usesSpellSlot"].flag() or not limit:
                yield Spell(replace(spell, at_will=bool(spell.tier) and not each["usesSpellSlot"].flag()))


def _spell(hero: Character, listed: Value, stat: Value) -> Ability:
    known = listed["definition"]
    text, reach = plain(known["description"].words()), known["range"]
    spell = Ability(
        title(known["name"]),
        text,
        like=_CASTINGS.get(known["activation"]["activationType"].whole(1), "long_spell"),
        tier=level_of(known["level"], 0),
        concentration=known["concentration"].flag(),
    )
    if stat.given and (more := hero.mod(stat) - int(hero.card.fields.get("spell_mod", 0))):
        spell = replace(spell, dc=f"spell_dc{more:+}", bonus=f"spell_attack{more:+}")
    if fixed := listed["overrideSaveDc"].whole(0):
        spell = replace(spell, dc=f"{fixed}+0" if str(fixed) == Ability().dc else str(fixed))
    harms = [each for each in entries(known["modifiers"]) if each["type"].raw == "damage"]
    save, attack = score_named(known["saveDcAbilityId"]), known["requiresAttackRoll"].flag()
    feet, shape = reach["rangeValue"].whole(0), reach["aoeType"].words().lower()
    area = figures.area(shape, reach["aoeValue"].whole(0), feet > 0)
    at_once = known["duration"]["durationType"].raw == "Instantaneous"
    if len(harms) != 1 or bool(save) == attack or not at_once or (shape and not area) or not (feet or area):
        return spell
    if harms[0]["restriction"].words() or harms[0]["usePrimaryStat"].flag() or not dice_of(harms[0]["die"]).terms:
        return spell
    damage = f"{dice_of(harms[0]['die'])}{'' if spell.tier else ' per cantrip'}"
    higher = entries(harms[0]["atHigherLevels"]["higherLevelDefinitions"])
    each_level = known["scaleType"].raw == "spellscale" and len(higher) == 1 and higher[0]["level"].raw == 1
    return replace(
        spell,
        damage=(Part(damage, harms[0]["subType"].words()),),
        upcast=str(dice_of(higher[0]["dice"])) if each_level else "",
        attack=("melee" if known["attackType"].raw == 1 else "ranged") if attack else None,
        save=save,
        half=figures.halves(text),
        range=str(feet or ""),
        area=area,
        target="none" if area or attack else "creature",
    )
