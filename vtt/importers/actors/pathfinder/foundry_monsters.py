"""A Foundry pf2e monster, whose figures are all stored."""

import re

from vtt.importers.actors.card import Card, data_of, entries, level_of, title, words_in
from vtt.importers.actors.formulas import worked_out
from vtt.importers.actors.markup import plain
from vtt.importers.actors.pathfinder import figures
from vtt.importers.actors.pathfinder import foundry_items as items
from vtt.importers.actors.pathfinder.figures import SAVES, SKILLS, SYSTEM, Features, Strike
from vtt.importers.actors.pathfinder.foundry_items import figure, of_type
from vtt.importers.common.terms import SCORES
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles
from vtt.model.creature import Creature
from vtt.rules.abilities import Ability, Part
from vtt.rulesets.loading import load_ruleset


def read_monster(document: Value, report: Troubles) -> Creature:
    card, data = Card(document["name"], report, hero=False), data_of(document)
    body, traits = data["attributes"], words_in(data["traits"]["value"].otherwise(data["traits"]["traits"]["value"]))
    level = figure(data["details"]["level"])
    card.fields |= {"level": level_of(level, -1) if level.given else 0, "ac": body["ac"]["value"].whole()}
    if not level.given:
        card.note("No level, so 0")
    card.fields |= _checks(card, document)
    kinds = [each for each in traits if each in load_ruleset(SYSTEM).fields["type"].choices]
    card.fields |= {"type": "undead" if "undead" in kinds else kinds[0]} if kinds else {}
    if adjusted := body["adjustment"].words():
        card.note("Its adjustment is not in its figures", adjusted)
    for item in of_type(document, "melee"):
        _arm(card, item)
    features, senses = Features(card), _senses(data)
    for name in senses:
        card.remark("Senses", f"{name} {senses[name]} ft" if senses[name] else name)
        features.known |= {"darkvision"} if "darkvision" in name else {"low_light"} if "low-light" in name else set()
    for item in of_type(document, "action"):
        features.add(items.action(item))
    for key in ("allSaves", "hp", "ac", "speed"):
        if proviso := body[key]["value" if key == "allSaves" else "details"].words():
            card.add(Ability(title(Value(proviso)), proviso, like="trait"))
    ways = {each["_id"].words(): data_of(each)["spelldc"] for each in of_type(document, "spellcastingEntry")}
    dcs = {id: (way["dc"].whole(0), way["value"].whole(0) or way["dc"].whole(0) - 8) for id, way in ways.items()}
    slots = items.add_spells(card, document, dcs)
    card.remark(
        "Items",
        *(title(each["name"]) for each in of_type(document, "weapon", "armor", "shield", "equipment", "consumable")),
    )
    card.remark("About", plain(data["details"]["publicNotes"].words()))
    return card.creature(
        ", ".join((f"Level {card.fields['level']}", *traits)),
        body["hp"]["max"].otherwise(body["hp"]["value"]).whole(),
        size=card.size(figure(data["traits"]["size"]).words()),
        speed=items.feet(body["speed"]["value"]),
        speeds=items.speeds(body["speed"]["otherSpeeds"]),
        dr=figure(body["hardness"]).whole(0),
        darkvision=features.finish(items.shield(document)),
        senses={"tremorsense": far} if (far := senses.get("tremorsense")) else {},
        slots=slots,
        **{key: items.defences(card, listed) for key, listed in items.stated_defences(data).items()},
    )


def _checks(card: Card, document: Value) -> dict[str, int]:
    data = data_of(document)
    stored = {f"{key}_mod": data["abilities"][key]["mod"] for key in SCORES}
    stored |= {key: data["saves"][key]["value"] for key in SAVES}
    stored["perception"] = data["perception"]["mod"].otherwise(data["attributes"]["perception"]["value"])
    if not all(stored[key].given for key in (*SAVES, "perception")):
        card.note("No saves or Perception, so those are its bare modifiers")
    old = {each["name"].words().lower(): data_of(each)["mod"]["value"] for each in of_type(document, "lore")}
    stored |= {key: data["skills"][key]["base"].otherwise(old.get(key, Value(None))) for key in SKILLS}
    return {key: value.whole() for key, value in stored.items() if value.given}


def _senses(data: Value) -> dict[str, int]:
    """With the range of each, or 0."""
    found = {each["type"].words(): each["range"].whole(0) for each in entries(data["perception"]["senses"])}
    for words in filter(None, map(str.strip, figure(data["traits"]["senses"]).words().lower().split(","))):
        far = re.search(r"([0-9]{1,3}) f", words)
        found[re.sub(r" *[(0-9].*", "", words)] = int(far[1]) if far else 0
    return found


def _arm(card: Card, item: Value) -> None:
    data, name = data_of(item), title(item["name"], "Strike")
    damage, persistent = list[Part](), list[Part]()
    more = [each.replace("-", " ") for each in words_in(data["attackEffects"]["value"])]
    for roll in entries(data["damageRolls"]):
        total, kind = worked_out(roll["damage"].words("?")), figures.renamed(roll["damageType"].words())
        category = "persistent" if kind == "bleed" else roll["category"].words()
        if total is None or category not in ("", "persistent"):
            more.append(f"{roll['damage'].words()} {category} {kind}")
        else:
            (persistent if category else damage).append(Part(str(total), kind))
    traits = words_in(data["traits"]["value"])
    if far := data["range"]["increment"].otherwise(data["range"]["max"]).whole(0):
        traits.append(f"range-{far}")
    if figure(data["weaponType"]).raw == "ranged" and not any(re.match("(range|thrown)-", each) for each in traits):
        card.add(
            Ability(
                name, f"A ranged Strike at {data['bonus']['value'].whole():+}, with no range given.", like="one_action"
            )
        )
    else:
        figures.arm(card, Strike(name, data["bonus"]["value"].whole(), damage, traits, persistent, more))
