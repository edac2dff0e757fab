"""The options that tables most often change, and what each choice means."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from msgspec.structs import replace

from vtt.rules.ruleset import Ruleset
from vtt.rulesets.loading import bundled_names, load_ruleset, ruleset_toml
from vtt.storage.bestiary import nearest_bundled


@dataclass(frozen=True)
class HouseOption:
    name: str
    key: str  # as in a ruleset file
    choices: Sequence[tuple[Any, str, str]]  # a value, its name and what it means
    fact: str = ""  # what a modifier must ask about for this option to change a roll

    def of(self, rules: Ruleset) -> Any:
        return reduce(getattr, self.key.split("."), rules)

    def set(self, rules: Ruleset, value: Any) -> Ruleset:
        changed: Ruleset = _replaced(rules, self.key.split("."), value)
        return changed

    def meaning(self, rules: Ruleset) -> str:
        value = self.of(rules)
        text = next((text for each, _, text in self.choices if each == value), "")
        if not (self.fact and value):
            return text
        asking = (m for m in rules.modifiers.values() if any(self.fact in fact for fact in m.when))
        if labels := list(dict.fromkeys(modifier.label for modifier in asking)):
            return f"{text} In rolls: {', '.join(labels)}."
        return f"{text} It is shown on the map, but these rules change no roll for it."


OPTIONS = (
    HouseOption(
        "Diagonals",
        "grid.diagonals",
        (
            ("equal", "Each is one square", "A diagonal step costs the same as a straight one."),
            ("alternating", "One, then two", "Every second diagonal step costs two squares."),
            ("euclidean", "True length", "A diagonal counts as long as it is, about 1.4 squares."),
            ("manhattan", "Each is two squares", "A diagonal step costs as much as going round the corner."),
        ),
    ),
    HouseOption(
        "Flanking",
        "grid.flanking",
        (
            (False, "Off", "Standing on opposite sides gives nothing."),
            (True, "On", "Allies on opposite sides of a foe flank it."),
        ),
        "flank",
    ),
    HouseOption(
        "Cover",
        "grid.cover.method",
        (
            ("centre", "Centre to centre", "One line, between the centres of the two creatures."),
            ("corners", "Corner to corners", "Four lines, from the attacker's best corner."),
        ),
        "cover",
    ),
    HouseOption(
        "Area squares",
        "grid.areas.squares",
        (
            ("centre", "Centre inside", "An area takes a square whose centre it holds."),
            ("half", "At least half inside", "An area takes a square that it covers at least half of."),
            ("touch", "Any part inside", "An area takes every square that it covers any of."),
            ("grid", "Counted in squares", "An area takes the squares within its size, counted along the grid."),
        ),
    ),
    HouseOption(
        "Units",
        "grid.units",
        (("feet", "Feet", "A square is 5 ft."), ("metres", "Metres", "A square is 1.5 m.")),
    ),
)


def _replaced(table: Any, path: Sequence[str], value: Any) -> Any:
    return replace(table, **{path[0]: _replaced(getattr(table, path[0]), path[1:], value)}) if path else value


def book_of(rules: Ruleset) -> Ruleset | None:
    """The bundled ruleset of the same name, as it comes."""
    return load_ruleset(rules.name) if rules.name in bundled_names() else None


def house_rules_toml(rules: Ruleset, name: str) -> str:
    """Only the differences from the nearest bundled ruleset, under a name of its own."""
    base = nearest_bundled(rules)
    renamed = replace(rules, name=name, title="") if rules.name == base else rules
    return ruleset_toml(renamed, extends=base)
