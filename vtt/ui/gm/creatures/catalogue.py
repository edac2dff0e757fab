"""The spells, features and traits that come with a ruleset, as a list to search."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from vtt.model.abilities import runs
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.rulesets import compendium
from vtt.rulesets.compendium import AbilityBundle, Section
from vtt.storage.bestiary import fold
from vtt.ui.jobs import Progress

SECTIONS: dict[Section, str] = {"spells": "Spells", "features": "Features", "traits": "Traits"}
_MARKS = {"yes": "", "partly": "runs partly", "no": "left to you"}
_GAINED = re.compile(r"([a-z]+) ([0-9]{1,2})\b")


class Listed(NamedTuple):
    name: str
    section: Section
    about: str  # such as "rogue 5"
    bundle: AbilityBundle
    words: str

    @property
    def ability(self) -> Ability:
        return next(iter(self.bundle.abilities.values()))


def mark(*abilities: Ability, rules: Ruleset | None = None) -> str:
    """Empty if they all run whole."""
    found = {runs(ability, rules) for ability in abilities}
    return _MARKS[found.pop() if len(found) == 1 else "partly"]


@cache
def has_catalogue(ruleset: str) -> bool:
    return any(compendium.names(ruleset, section) for section in SECTIONS)


def read_catalogue(ruleset: str, progress: Progress) -> list[Listed]:
    found = []
    for section in SECTIONS:
        for name in compendium.names(ruleset, section):
            progress(0, "")
            about, bundle = compendium.about(ruleset, section, name), compendium.bundle(ruleset, name, section)
            first = next(iter(bundle.abilities.values()))
            found.append(Listed(name, section, about, bundle, fold(f"{name} {about} {first.like}")))
    return sorted(found, key=lambda each: fold(each.name))


def search(listed: Sequence[Listed], text: str, tier_name: str) -> list[Listed]:
    """A number is a spell's own tier, and for a feature the level by which its class has it: "fighter 5"."""
    words = fold(text).split()
    numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,2}", word)]
    if numbers:
        words = [word for word in words if not word.isdecimal() and word not in (tier_name, "level")]

    def fits(each: Listed, number: int) -> bool:
        if each.section == "spells":
            return each.ability.tier == number
        gained = _GAINED.findall(fold(each.about))
        named = [pair for pair in gained if any(pair[0].startswith(word) for word in words)]
        return any(int(level) <= number for _, level in named) if named else any(int(n) == number for _, n in gained)

    whole = " ".join(words)
    found = [e for e in listed if all(word in e.words for word in words) and all(fits(e, n) for n in numbers)]
    return sorted(found, key=lambda each: (not fold(each.name).startswith(whole), whole not in fold(each.name)))
