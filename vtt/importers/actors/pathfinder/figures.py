"""What the readers of Pathfinder share: its stats, a Strike with its traits, and features that come down to a field."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vtt.importers.actors.card import Card, lore
from vtt.model.abilities import ability_key
from vtt.model.creature import Attack
from vtt.rules.abilities import Ability, Part
from vtt.rules.effects import Add, Damage, Effects
from vtt.rulesets.loading import load_ruleset

SYSTEM = "pf2e"
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
SKILLS = {
    **{"athletics": "str", "acrobatics": "dex", "stealth": "dex", "thievery": "dex"},
    **dict.fromkeys(("arcana", "crafting", "occultism", "society"), "int"),
    **dict.fromkeys(("medicine", "nature", "religion", "survival"), "wis"),
    **dict.fromkeys(("deception", "diplomacy", "intimidation", "performance"), "cha"),
}
DARKVISION = 120  # the game gives it no range, and the map needs one

_RENAMED = {"b": "bludgeoning", "p": "piercing", "s": "slashing", "positive": "vitality", "negative": "void"}
_RENAMED |= {"all-damage": "all", "flat-footed": "off-guard"}
_TAGS = ("agile", "finesse")
_FOR_THE_GM = (
    "backstabber backswing fatal forceful jousting nonlethal reload sweep twin two-hand versatile volley splash"
)


class Strike(NamedTuple):
    name: str
    bonus: int
    damage: Sequence[Part]
    traits: Sequence[str]  # as Foundry spells them, such as "thrown-20"
    persistent: Sequence[Part] = ()
    more: Sequence[str] = ()  # what else it does, by name
    deadly_dice: int = 1


def renamed(word: str) -> str:
    return _RENAMED.get(word.lower(), word.lower())


def trained(rank: int, level: int) -> int:
    """`rank` is from 0, untrained, to 4."""
    return 2 * rank + level if rank > 0 else 0


def _figure(traits: Sequence[str], name: str) -> int | None:
    return next((int(found[1]) for each in traits if (found := re.fullmatch(rf"{name}-d?([0-9]{{1,3}})", each))), None)


def arm(card: Card, strike: Strike) -> None:
    traits, conditions = strike.traits, load_ruleset(SYSTEM).conditions
    first, *further = strike.damage or [Part("0")]
    far, thrown = _figure(traits, "range-increment") or _figure(traits, "range"), _figure(traits, "thrown")
    more = [each.replace("-", " ") for each in traits if re.match(rf"({'|'.join(_FOR_THE_GM.split())})\b", each)]
    lasting = [part for part in strike.persistent if f"persistent {part.type}" in conditions]
    more += [
        *strike.more,
        *(f"{part.dice} persistent {part.type}" for part in strike.persistent if part not in lasting),
    ]

    def burning(times: str) -> Effects:
        return tuple(Add(f"persistent {part.type}", to="target", amount=part.dice + times) for part in lasting)

    faces = _figure(traits, "deadly")
    count = next((int(found[1]) for each in traits if (found := re.fullmatch(r"deadly-([1-9])d[0-9]{1,2}", each))), 0)
    faces = faces or next(
        (int(each.rpartition("d")[2]) for each in traits if count and each.startswith(f"deadly-{count}d")), 0
    )
    deadly = (Damage(f"{count or strike.deadly_dice}d{faces}", type=first.type, to="target"),) if faces else ()
    outcomes = {"success": burning(""), "critical": (*deadly, *burning("*2"))}
    rider = Ability(
        damage=tuple(further),
        outcomes={degree: effects for degree, effects in outcomes.items() if effects},
        manual=f"{', '.join(more).capitalize()}." if more else "",
    )
    if more:
        card.note("Strikes with traits or effects that are left to the GM", strike.name)
    tags = [tag for tag in _TAGS if tag in traits] + ["natural"] * ("unarmed" in traits)
    tags += ["thrown"] * (bool(thrown) or "thrown" in traits) + ["reach"] * ("reach" in traits)
    attack = Attack(
        strike.name,
        str(strike.bonus),
        first.dice,
        first.type,
        reach=_figure(traits, "reach"),
        range=far or thrown or 0,
        tags=tuple(tags),
        rider=None if rider == Ability() else rider,
    )
    card.arm(attack)


def melee_traits(traits: Sequence[str]) -> list[str]:
    return [each for each in traits if not each.startswith("thrown-")]


class Features:
    """Sorts out those that the ruleset has a field for from those that stay as text."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self.known: set[str] = set()

    def add(self, ability: Ability) -> None:
        meanings = {ability_key(name): meaning for name, meaning in lore(SYSTEM)["features"].items()}
        if meaning := meanings.get(ability_key(ability.label)):
            self.known.add(meaning)
            self._card.remark("In its figures", ability.label)
        else:
            self._card.add(ability)

    def finish(self, shield: Sequence[int] | None) -> int:
        """Sets the fields, and gives its darkvision. `shield` is its bonus, its Hardness and its hit points."""
        fields = self._card.fields
        fields |= dict.fromkeys(sorted(self.known & {"reactive_strike", "low_light"}), True)
        fields["shield"] = shield[0] if shield else 0
        if shield and "shield_block" in self.known:
            fields |= {"hardness": shield[1], "shield_hp": shield[2], "shield_bt": shield[2] // 2}
        if "darkvision" in self.known:
            fields["low_light"] = True
        return DARKVISION * ("darkvision" in self.known)
