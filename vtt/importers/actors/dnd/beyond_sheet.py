"""A D&D Beyond character, which stores no totals: each is a base, and the modifiers that bear on it."""

import re

from vtt import dice
from vtt.dice.notation import Dice
from vtt.importers.actors.card import Card, entries, level_of, title
from vtt.importers.actors.dnd.figures import proficiency
from vtt.importers.common.terms import SCORES
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import ABILITIES

_HIGHEST_SCORE = 20


class Character:
    def __init__(self, data: Value, card: Card) -> None:
        self.data, self.card = data, card
        self.classes = entries(data["classes"])
        if not self.classes:
            raise data["classes"].wrong("a list of at least one class")
        self.level = sum(level_of(each["level"]) for each in self.classes)
        self.proficiency = proficiency(self.level)
        self.items = entries(data["inventory"])
        self.in_use = [item for item in self.items if item["equipped"].flag()]
        replaced = {each["affectedClassFeatureId"].words() for each in entries(data["optionalClassFeatures"])}
        self.class_features = [
            (each, feature["definition"])
            for each in self.classes
            for feature in entries(each["classFeatures"])
            if feature["definition"]["requiredLevel"].whole(1) <= each["level"].whole()
            and feature["definition"]["id"].words("none") not in replaced
        ]
        # Each class of 2024 opens with such a feature.
        self.old = not any(re.match(r"Core \w+ Traits", each["name"].words()) for _, each in self.class_features)
        self.modifiers = self._modifiers()
        self.mods = {key: (self._score(place) - 10) // 2 for place, key in enumerate(SCORES, 1)}

    def _modifiers(self) -> list[Value]:
        """Without those of levels yet to come, those that only a first class gives, and those of items not in use."""
        had = {feature["id"].words(): each for each, feature in self.class_features}
        every = {f["definition"]["id"].words() for each in self.classes for f in entries(each["classFeatures"])}
        found = []
        for source, listed in self.data["modifiers"].members():
            for each in entries(listed) if source not in ("item", "condition") else ():
                id = each["componentId"].words()
                later = id in had and not had[id]["isStartingClass"].flag(True)
                barred = id in every - had.keys() or (later and not each["availableToMulticlass"].flag(True))
                found += [] if source == "class" and barred else [each]
        for item in self.in_use:
            if not item["definition"]["isConsumable"].flag():
                own = item["definition"]["filterType"].words() == "Weapon"
                found += [m for m in self.granted(item) if not (own and m["type"].words() == "damage")]
        return found

    def granted(self, item: Value) -> list[Value]:
        modifiers = entries(item["definition"]["grantedModifiers"])
        return [each for each in modifiers if item["isAttuned"].flag() or not each["requiresAttunement"].flag()]

    def having(self, kind: str, *subjects: str) -> list[Value]:
        """Those that always hold."""
        named = (m for m in self.modifiers if m["type"].words() == kind and m["subType"].words() in subjects)
        return [each for each in named if not each["restriction"].words() or each["subType"].words().endswith("-score")]

    def amount(self, modifier: Value) -> int:
        own = modifier["value"].otherwise(modifier["fixedValue"]).whole(0)
        by_proficiency = any(each.raw == 1 for each in entries(modifier["bonusTypes"]))
        return own + self.mod(modifier["statId"]) + self.proficiency * by_proficiency

    def bonus(self, *subjects: str) -> int:
        return sum(map(self.amount, self.having("bonus", *subjects)))

    def highest(self, kinds: tuple[str, ...], *subjects: str) -> int:
        return max((self.amount(each) for kind in kinds for each in self.having(kind, *subjects)), default=0)

    def mod(self, stat: Value) -> int:
        return self.mods.get(score_named(stat), 0)

    def _score(self, place: int) -> int:
        def stored(key: str) -> Value:
            found = (each["value"] for each in entries(self.data[key]) if each["id"].raw == place)
            return next(found, self.data[key][SCORES[place - 1]])

        subject = f"{ABILITIES[SCORES[place - 1]]}-score"
        base, bonuses = stored("stats").whole(), self.having("bonus", subject)
        raised = (m for m in self.having("bonus", "ability-score-maximum") if m["statId"].raw in (place, None))
        most = _HIGHEST_SCORE + sum(each["value"].whole(0) for each in raised)
        most = max([most, *(int(n) for m in bonuses for n in re.findall(r"\b([23][0-9])\b", m["restriction"].words()))])
        score = min(base + sum(each["value"].whole(0) for each in bonuses), max(base, most))
        fixed = [each["value"].whole(0) for each in self.having("set", subject)]
        return stored("overrideStats").whole(0) or max([score + stored("bonusStats").whole(0), *fixed])

    def custom(self, kind: int, of: object = None) -> Value:
        """What the player has typed over the sheet. The kinds are D&D Beyond's numbers."""
        found = (each for each in entries(self.data["characterValues"]) if each["typeId"].raw == kind)
        return next((each["value"] for each in found if of is None or each["valueId"].words() == str(of)), Value(None))

    def class_level(self, modifier: Value) -> int:
        """0 unless a class gave it."""
        owners = (each for each, feature in self.class_features if ("class", feature["id"].words()) == origin(modifier))
        return next((each["level"].whole() for each in owners), 0)

    def worn(self, *kinds: int) -> list[Value]:
        """1 to 3 are light, medium and heavy armour, and 4 is a shield."""
        return [item["definition"] for item in self.in_use if item["definition"]["armorTypeId"].raw in kinds]


def origin(given: Value) -> tuple[str, str]:
    """What gave a modifier or an action. Ids repeat between the lists of class, race and feats."""
    return given.place.rpartition(".")[2].partition("[")[0], given["componentId"].words()


def score_named(stat: Value) -> str:
    return SCORES[stat.raw - 1] if type(stat.raw) is int and 1 <= stat.raw <= len(SCORES) else ""


def class_name(taken: Value) -> str:
    return title(taken["definition"]["name"])


def dice_of(die: Value) -> Dice:
    count, faces = die["diceCount"].whole(0), die["diceValue"].whole(0)
    return dice.parse(f"{count}d{faces}" if count > 0 and faces > 0 else "0") + Dice((), die["fixedValue"].whole(0))
