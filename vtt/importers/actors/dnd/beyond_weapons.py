"""The weapons and the other attacks of a D&D Beyond character."""

import re
from collections.abc import Iterator

from vtt import dice
from vtt.dice.notation import Dice
from vtt.importers.actors.card import distinct, entries, title
from vtt.importers.actors.dnd.beyond_sheet import Character, dice_of
from vtt.importers.actors.dnd.figures import MASTERIES, Weapon, says_more_than_its_bonus
from vtt.importers.actors.markup import plain
from vtt.importers.common.values import Value
from vtt.model.abilities import ability_key
from vtt.rules.abilities import Part

DAMAGE_TYPES = dict(
    enumerate(
        [
            "bludgeoning",
            "piercing",
            "slashing",
            "necrotic",
            "acid",
            "cold",
            "fire",
            "lightning",
            "thunder",
            "poison",
            "psychic",
            "radiant",
            "force",
        ],
        1,
    )
)

_TAGS = ("light", "finesse", "heavy", "thrown", "two_handed", "versatile")
_NAME, _MORE_DAMAGE, _MORE_TO_HIT, _TO_HIT, _SILVERED, _PACT_WEAPON, _HEX_WEAPON = 8, 10, 12, 13, 20, 28, 29


def weapons(hero: Character) -> Iterator[Weapon]:
    """Those in hand first."""
    for item in sorted(hero.items, key=lambda each: not each["equipped"].flag()):
        if item["definition"]["filterType"].words() == "Weapon":
            yield _weapon(hero, item)
    for _, listed in hero.data["actions"].members():
        yield from (_natural(hero, action) for action in entries(listed) if is_attack(action))


def is_attack(action: Value) -> bool:
    """Claws, horns and the like."""
    plain_action = action["activation"]["activationType"].raw == 1 and not action["limitedUse"].given
    return plain_action and action["attackTypeRange"].raw in (1, 2) and bool(dice_of(action["dice"]).terms)


def _weapon(hero: Character, item: Value) -> Weapon:
    kind, id, own = item["definition"], item["id"].words(), hero.granted(item)
    properties = {ability_key(each["name"].words()): each["notes"].words() for each in entries(kind["properties"])}
    melee, base = kind["attackType"].raw != 2, ability_key(kind["type"].words()).replace("_", "-")
    martial = _martial_die(hero) if kind["isMonkWeapon"].flag() else None
    scores = ["str", "dex"] if "finesse" in properties or martial else ["str" if melee else "dex"]
    scores += ["cha"] * (hero.custom(_HEX_WEAPON, id).flag() or _is_pact_weapon(hero, id))
    magic = sum(hero.amount(each) for each in own if (each["type"].raw, each["subType"].raw) == ("bonus", "magic"))
    mod, how = max(hero.mods[score] for score in scores) + magic, "melee" if melee else "ranged"
    subjects = "weapon-attacks", f"{how}-attacks", f"{how}-weapon-attacks"
    group = {1: "simple-weapons", 2: "martial-weapons"}.get(kind["categoryId"].whole(0), "firearms")
    skilled = bool(hero.having("proficiency", group, base)) or hero.custom(_PACT_WEAPON, id).flag()
    bonus = mod + hero.proficiency * skilled + hero.bonus(*subjects) + hero.custom(_MORE_TO_HIT, id).whole(0)
    flat = mod + hero.custom(_MORE_DAMAGE, id).whole(0) + sum(map(hero.amount, hero.having("damage", *subjects)))
    one_hand = hero.having("damage", "one-handed-melee-attacks") if melee and "two_handed" not in properties else []

    def damage(die: Dice, more: int = 0) -> str:
        return str(max(die, martial or die, key=lambda each: each.most) + Dice((), flat + more))

    die = dice_of(kind["damage"]) + Dice((), 0 if kind["damage"].given else kind["fixedDamage"].whole(0))
    parts = [Part(damage(die, sum(map(hero.amount, one_hand))), kind["damageType"].words().lower())]
    for extra in (each for each in own if each["type"].raw == "damage" and not each["restriction"].words()):
        if extra["subType"].words() in DAMAGE_TYPES.values():
            more = dice_of(extra["dice"]) if extra["dice"].given else Dice((), hero.amount(extra))
            parts.append(Part(str(more), extra["subType"].words()))
    versatile = re.fullmatch(r"[1-9]d[1-9][0-9]?", properties.get("versatile", ""))
    text, thrown = plain(kind["description"].words()), not melee or "thrown" in properties
    tags = [tag for tag in _TAGS if tag in properties] + ["magical"] * kind["magic"].flag()
    tags += ["silvered"] * hero.custom(_SILVERED, id).flag()
    special = "special" in properties or (kind["magic"].flag() and says_more_than_its_bonus(text))
    return Weapon(
        title(hero.custom(_NAME, id)) or title(kind["name"], "Weapon"),
        Dice((), hero.custom(_TO_HIT, id).whole(bonus)),
        parts if die.most else [],
        distinct((*tags, _mastery(hero, kind["type"].words()))),
        melee,
        10 if "reach" in properties else 5,
        kind["range"].whole(0) * thrown,
        kind["longRange"].whole(0) * thrown,
        damage(dice.parse(versatile[0])) if versatile else "",
        text if special else "",
    )


def _is_pact_weapon(hero: Character, id: str) -> bool:
    """Only since 2024 is one wielded with Charisma."""
    return hero.custom(_PACT_WEAPON, id).flag() and not hero.old


def _martial_die(hero: Character) -> Dice | None:
    actions = (each for each in entries(hero.data["actions"]["class"]) if each["isMartialArts"].flag())
    ids = {each["componentId"].words() for each in actions}
    features = (each for taken in hero.classes for each in entries(taken["classFeatures"]))
    dice_ = (dice_of(each["levelScale"]["dice"]) for each in features if each["definition"]["id"].words() in ids)
    return None if hero.worn(1, 2, 3, 4) else next((each for each in dice_ if each.terms), None)


def mastered(hero: Character) -> list[tuple[str, str]]:
    """Each mastery with its weapon. The sheet words them as "Sap (Longsword)"."""
    names = [each["friendlySubtypeName"].words() for each in hero.modifiers if each["type"].raw == "weapon-mastery"]
    names += [each["name"].words() for _, listed in hero.data["actions"].members() for each in entries(listed)]
    return [found for name in names if (found := mastery_in(name))]


def mastery_in(name: str) -> tuple[str, str] | None:
    found = re.fullmatch(r"(.+) \((.+)\)", name.lower())
    pairs = ((found[1], found[2]), (found[2], found[1])) if found else ()
    return next((pair for pair in pairs if pair[0] in MASTERIES), None)


def _mastery(hero: Character, weapon: str) -> str:
    words = sorted(ability_key(weapon).split("_"))  # "Crossbow, Light" is "Light Crossbow"
    return next((mastery for mastery, name in mastered(hero) if sorted(ability_key(name).split("_")) == words), "")


def _natural(hero: Character, action: Value) -> Weapon:
    melee, stat = action["attackTypeRange"].raw == 1, action["abilityModifierStatId"]
    mod = hero.mod(stat) if stat.given else hero.mods["str" if melee else "dex"]
    kind = DAMAGE_TYPES.get(action["damageTypeId"].whole(0), "")
    return Weapon(
        title(action["name"], "Attack"),
        Dice((), action["fixedToHit"].whole(mod + hero.proficiency * action["isProficient"].flag())),
        [Part(str(dice_of(action["dice"]) + Dice((), mod)), kind)],
        ("natural",),
        melee,
        max(5, action["range"]["range"].whole(0)),
        0 if melee else action["range"]["range"].whole(0),
        action["range"]["longRange"].whole(0),
    )
