"""The tables of the game that every sheet's figures come from, and a weapon as an attack."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from vtt.dice.notation import Dice
from vtt.importers.actors.card import Card, without_trailing_zeros
from vtt.model.creature import Attack
from vtt.rules.abilities import Ability, Part, Shape, Template

SYSTEM = "dnd5e"
SKILLS = {
    **{"athletics": "str", "acrobatics": "dex", "sleight_of_hand": "dex", "stealth": "dex"},
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal_handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}
MASTERIES = ("cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex")
SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")

# By the caster's level, a digit for each level of slot.
_SLOTS = (
    "0 2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111 433331111 "
    "433332111 433332211"
)
_SHAPES: dict[str, Shape] = {"cone": "cone", "line": "line", "cube": "cube", "radius": "burst", "emanation": "burst"}


class Caster(NamedTuple):
    level: int
    divisor: int  # 1 for a full caster
    rounds_up: bool = False  # when its levels are added to those of other classes


class Weapon(NamedTuple):
    name: str
    bonus: Dice
    damage: Sequence[Part]
    tags: tuple[str, ...] = ()
    melee: bool = True
    reach: int = 5
    range: int = 0
    long_range: int = 0
    two_handed: str = ""  # the first part of its damage, if it is versatile
    rest: str = ""  # what else it does, in words


def proficiency(level: int) -> int:
    return 2 + (max(1, level) - 1) // 4


def spell_slots(casters: Sequence[Caster], pact_level: int = 0) -> tuple[int, ...]:
    if len(casters) == 1 and casters[0].level >= casters[0].divisor:
        casters = [casters[0]._replace(rounds_up=True)]
    level = sum((each.level + each.rounds_up * (each.divisor - 1)) // each.divisor for each in casters)
    slots = [int(digit) for digit in _SLOTS.split()[min(level, 20)].ljust(9, "0")]
    if pact_level:
        slots[min(5, (pact_level + 1) // 2) - 1] += sum(pact_level >= step for step in (1, 2, 11, 17))
    return without_trailing_zeros(slots)


def senses(feet: dict[str, int]) -> dict[str, Any]:
    """As a creature's keys."""
    return {
        "darkvision": feet.get("darkvision", 0),
        "senses": {name: far for name, far in feet.items() if far and name != "darkvision"},
    }


def speeds(feet: dict[str, int]) -> dict[str, Any]:
    return {"speed": feet["walk"], "speeds": {mode: far for mode, far in feet.items() if far and mode != "walk"}}


def area(shape: str, feet: int, distant: bool, width: int = 0) -> Template | None:
    """None for a shape that the map has no match for."""
    known = ("blast" if distant else "burst") if shape in ("sphere", "cylinder") else _SHAPES.get(shape)
    known = "blast" if known == "burst" and distant else known
    return Template(known, feet, width=width or 5) if known and feet > 0 else None


def halves(text: str) -> bool:
    return bool(re.search(r"\bhalf (as much|the|that|damage)", text, re.I))


def arm(card: Card, weapons: Iterable[Weapon], *, shield: bool) -> None:
    for weapon in weapons:
        if not weapon.damage:
            card.add(Ability(weapon.name, weapon.rest, like="action"))
            continue
        first, *more = weapon.damage
        manual = "The rest of its text." if weapon.rest else ""
        attack = Attack(
            weapon.name,
            str(weapon.bonus),
            first.dice,
            first.type,
            reach=weapon.reach if weapon.melee and weapon.reach != 5 else None,
            range=weapon.range,
            long_range=weapon.long_range if weapon.range else 0,
            tags=weapon.tags,
            melee_too=weapon.melee and bool(weapon.range),
            rider=Ability(damage=tuple(more), manual=manual) if more or manual else None,
        )
        card.arm(attack)
        if weapon.rest:
            card.add(Ability(f"{weapon.name} (text)", weapon.rest, like="trait"))
        if weapon.two_handed and not shield:
            both = attack.but(name=f"{weapon.name} (two hands)", damage=weapon.two_handed)
            card.arm(both.but(range=0, long_range=0, melee_too=False, tags=(*weapon.tags, "two_handed")))


def says_more_than_its_bonus(text: str) -> bool:
    """Of a magic weapon."""
    return any(each.strip() and "bonus to attack and damage" not in each for each in re.split(r"[.\n]", text))
