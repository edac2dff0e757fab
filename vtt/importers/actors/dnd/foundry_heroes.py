"""A Foundry dnd5e character."""

import re
from collections.abc import Iterator

from vtt import dice
from vtt.dice.notation import Dice
from vtt.errors import FileProblem
from vtt.importers.actors.card import Card, data_of, entries, title
from vtt.importers.actors.dnd import figures, namesakes
from vtt.importers.actors.dnd.figures import Weapon
from vtt.importers.actors.dnd.foundry_actor import Figures, identifier, in_use
from vtt.importers.actors.dnd.foundry_items import Item
from vtt.importers.actors.dnd.foundry_text import described
from vtt.importers.actors.dnd.namesakes import Feature
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles
from vtt.model.creature import Creature
from vtt.rules.abilities import Ability, Part


def read_hero(document: Value, report: Troubles) -> Creature:
    card = Card(document["name"], report, hero=True)
    actor = Figures(document, card)
    if not actor.classes:
        raise FileProblem("it has no class yet. Give it one in Foundry, and export it again.")
    feats = actor.of_type("feat")
    actor.apply_effects(
        [each for each in feats if namesakes.namesake(_feature(actor, each, Ability(title(each["name"]))))]
    )
    main = max(actor.classes, key=lambda each: data_of(each)["levels"].whole())
    card.fields |= {"level": actor.level, "hit_die": f"1d{_hit_die(main)}", **actor.fields()}
    for name in (title(each["name"]) for each in feats):
        if namesakes.needs_effect(name) and name not in actor.affecting:
            card.note("These have no effect set in Foundry, so their bonus may be missing from its figures", name)
    figures.arm(card, _weapons(actor), shield=actor.shield)
    items = [Item(actor, each) for each in feats]
    namesakes.add_features(card, [_feature(actor, each.item, each.feature(described(each))) for each in items])
    namesakes.add_masteries(card)
    spells = (Item(actor, each) for each in actor.of_type("spell"))
    namesakes.add_spells(card, [each.spell(described(each)) for each in spells], old=actor.old)
    for item in (Item(actor, each) for each in actor.of_type("equipment", "consumable")):
        if _is_magic(item) and (in_use(item.item) or item.item["type"].raw == "consumable"):
            card.add(Ability(item.name, described(item), like="trait"))
    hp = _hit_points(actor)
    card.wounds(actor.at("attributes.hp.value").whole(hp), hp)
    race = next((title(each["name"]) for each in actor.of_type("race")), title(actor.at("details.race")))
    classes = ", ".join(f"{title(each['name'])} {data_of(each)['levels'].whole()}" for each in actor.classes)
    return card.creature(f"{race} {classes}".strip(), hp, slots=actor.slots(), **actor.body())


def _is_magic(item: Item) -> bool:
    return "mgc" in item.properties or item.data["rarity"].words("common").lower() != "common"


def _feature(actor: Figures, item: Value, ability: Ability) -> Feature:
    """Its class is the one that granted it, or else the one that its requirements name."""
    granter = item["flags"]["dnd5e"]["advancementOrigin"].words().partition(".")[0]
    named = data_of(item)["requirements"].words().lower()
    givers = actor.of_type("class", "subclass")
    found = [each for each in givers if each["_id"].words("none") == granter]
    found += [each for each in givers if title(each["name"], "none").lower() in named]
    found += actor.classes if len(actor.classes) == 1 and data_of(item)["type"]["value"].raw == "class" else []
    keys = [data_of(each)["classIdentifier"].words(identifier(each)) for each in found]
    taken = next((each for key in keys for each in actor.classes if identifier(each) == key), Value(None))
    return Feature(ability, title(taken["name"]), data_of(taken)["levels"].whole(0), actor.old)


def _weapons(actor: Figures) -> Iterator[Weapon]:
    items = [Item(actor, each) for each in actor.of_type("weapon")]
    by_name = {item.name: item for item in items}
    for item in sorted(items, key=lambda each: not each.data["equipped"].flag()):
        # The ruleset has bare hands, and Martial Arts their die. Claws of that name are kept.
        rolled = any("d" in part.dice for part in item.damage() or ())
        if namesakes.is_listed(item.name) and (not rolled or _martial_die(actor)):
            continue
        # A copy for the other hand lacks the modifier, which the rules here take off by themselves.
        twin = by_name.get(re.sub(r" *\(off.?hand\)", "", item.name, flags=re.I), item)
        weapon, text = twin.weapon()._replace(name=item.name), described(item)
        special = "spc" in item.properties or (_is_magic(item) and figures.says_more_than_its_bonus(text))
        weapon = weapon._replace(rest=text if special or not weapon.damage else "")
        yield _with_martial_arts(actor, item, weapon) if item.attacks else weapon._replace(damage=[], rest=text)


def _martial_die(actor: Figures) -> object:
    return actor.lookup("scale.monk.die") or actor.lookup("scale.monk.martial-arts")


def _with_martial_arts(actor: Figures, item: Item, weapon: Weapon) -> Weapon:
    """Foundry leaves it to the player to set a monk's weapons to Dexterity and the larger die."""
    die = _martial_die(actor)
    fit = item.kind == "simpleM" and not {"two", "hvy"} & set(item.properties) if actor.old else item.kind == "simpleM"
    fit |= item.kind == "martialM" and "lgt" in item.properties and (not actor.old or "shortsword" in item.name.lower())
    if not (die and fit and weapon.damage) or actor.shield:
        return weapon
    more = Dice((), max(0, actor.mod("dex") - item.mod))

    def better(formula: str) -> str:
        own, martial = dice.parse(formula), dice.parse(str(die))
        return str(Dice(max(Dice(own.terms), martial, key=lambda each: each.most).terms, own.constant) + more)

    damage = [Part(better(weapon.damage[0].dice), weapon.damage[0].type), *weapon.damage[1:]]
    return weapon._replace(
        bonus=weapon.bonus + more, damage=damage, two_handed=weapon.two_handed and better(weapon.two_handed)
    )


def _hit_die(taken: Value) -> int:
    die = data_of(taken)["hd"]["denomination"].otherwise(data_of(taken)["hitDice"])
    if not (found := re.fullmatch(r"1?d([1-9][0-9]?)", die.words())):
        raise die.wrong("a die, such as d8")
    return int(found[1])


def _hit_points(actor: Figures) -> int:
    own = actor.at("attributes.hp")
    if most := own["max"].whole(0):
        return most
    total, each_level = actor.flat(own["bonuses"]["overall"]), actor.flat(own["bonuses"]["level"])
    for taken in actor.classes:
        faces, data = _hit_die(taken), data_of(taken)
        gains = next(
            (each["value"] for each in entries(data["advancement"]) if each["type"].raw == "HitPoints"), Value(None)
        )
        for level in range(1, data["levels"].whole() + 1):
            gain = gains[str(level)]
            if not gain.given:
                actor.card.note("Hit points were never chosen for a level, so it has the usual figure")
            first = gain.raw == "max" or (not gain.given and level == 1 and taken is actor.classes[0])
            rolled = faces if first else faces // 2 + 1 if gain.raw in ("avg", None) else gain.whole()
            total += max(1, rolled + actor.mod("con")) + each_level
    return total
