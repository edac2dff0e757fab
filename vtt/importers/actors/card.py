"""What every reader of a character or an actor gathers, and the lines that it adds to the report."""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from vtt.engine.creatures.naming import unused_name
from vtt.engine.creatures.roster import MOST_HIT_POINTS
from vtt.errors import BadLine, FileProblem
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles
from vtt.model.abilities import ability_key, runs
from vtt.model.creature import Attack, Creature, FieldValue
from vtt.resources import ASSETS
from vtt.rules.abilities import Ability
from vtt.rules.grid import Size
from vtt.storage.values import check_values

MOST_ENTRIES = 2000  # items, spells or features of one creature
BY_ITS_TEXT, BY_THE_BOOK, THE_REST = "By its text.", "By the book.", "The rest of its text."

_LONGEST_NAME, _LONGEST_TEXT, _LONGEST_NOTES, _HIGHEST_LEVEL = 80, 6000, 50_000, 30
_SIZES: dict[str, Size] = {
    **{"tiny": "tiny", "sm": "small", "small": "small", "med": "medium", "medium": "medium", "lg": "large"},
    **{"large": "large", "huge": "huge", "grg": "gargantuan", "gargantuan": "gargantuan"},
}


class Actor(NamedTuple):
    creature: Creature
    system: str  # the bundled ruleset that its figures belong to


class Card:
    def __init__(self, name: Value, report: Troubles, *, hero: bool) -> None:
        self.name = title(name)
        if not self.name:
            raise name.wrong("a name")
        self.report, self.hero = report, hero
        self.fields: dict[str, FieldValue] = {}
        self.attacks: list[Attack] = []
        self.abilities: dict[str, Ability] = {}
        self.forms: dict[str, Creature] = {}
        self._remarks: dict[str, dict[str, None]] = {}

    def note(self, trouble: str, thing: str = "") -> None:
        """Monsters come by the hundred, so each is named."""
        self.report.note(trouble, thing if thing and self.hero else f"{self.name}, {thing}" if thing else self.name)

    def remark(self, heading: str, *things: str) -> None:
        """For the notes."""
        self._remarks.setdefault(heading, {}).update(dict.fromkeys(filter(None, things)))

    def arm(self, attack: Attack) -> None:
        if attack not in self.attacks:
            self.attacks.append(attack.but(name=unused_name(attack.name, (other.name for other in self.attacks))))

    def add(self, ability: Ability) -> None:
        """One with no bundled rules. It has whatever the sheet's own figures gave it, and its text."""
        manual = BY_ITS_TEXT if ability.text else BY_THE_BOOK
        if len(ability.text) > _LONGEST_TEXT:
            self.note("Texts that were too long, and are cut short", ability.label)
            ability = replace(ability, text=f"{ability.text[:_LONGEST_TEXT]}…")
        partly = runs(replace(ability, manual=manual)) == "partly"
        if (key := ability_key(ability.label)) and key not in self.abilities:
            self.abilities[key] = replace(ability, manual=THE_REST if partly else manual)
            self.note("Only the roll and the damage are played" if partly else "Only text on the card", ability.label)

    def size(self, word: str) -> Size:
        if word.lower() not in _SIZES:
            self.note("No size that could be read, so Medium")
        return _SIZES.get(word.lower(), "medium")

    def wounds(self, left: int, most: int) -> None:
        if 0 <= left < most:
            self.note("The sheet's wounds are not brought in", f"{self.name} has {left} of {most} HP there")

    def creature(self, about: str, hp: int, **body: Any) -> Creature:
        lines = [f"{heading}: {', '.join(things)}" for heading, things in self._remarks.items() if things]
        return Creature(
            0,
            self.name,
            side="party" if self.hero else "foe",
            hp=hp,
            max_hp=hp,
            fields=self.fields,
            attacks=tuple(self.attacks),
            abilities=self.abilities,
            forms=self.forms,
            notes="\n".join((about, *lines))[:_LONGEST_NOTES],
            **body,
        )


def checked(read: Callable[[Value, Troubles], Actor]) -> Callable[[Any, Troubles], Actor]:
    """The reader, refusing what could not be saved, and naming whom it refuses."""

    def reading(document: Any, report: Troubles) -> Actor:
        try:
            actor = read(Value(document), report)
            if not 1 <= actor.creature.max_hp <= MOST_HIT_POINTS:
                raise FileProblem(f"Its hit points come to {actor.creature.max_hp:,}.")
            check_values(actor.creature)
        except (FileProblem, BadLine) as error:
            whole = Value(document)
            name = title(whole["name"].otherwise(whole["data"]["name"], whole["build"]["name"]), "A sheet")
            raise FileProblem(f"{name} can't be read: {error}") from error
        return actor

    return reading


@cache
def lore(system: str) -> dict[str, Any]:
    """What has to be known of a game to read its sheets."""
    return tomllib.loads((ASSETS / "importing" / f"{system}.toml").read_text("utf-8"))


def data_of(document: Value) -> Value:
    """Of a Foundry document, whose older versions say `data`."""
    return document["system"].otherwise(document["data"])


def title(name: Value, default: str = "") -> str:
    return " ".join(name.words().split())[:_LONGEST_NAME].strip() or default


def level_of(value: Value, least: int = 1) -> int:
    if not least <= (level := value.whole()) <= _HIGHEST_LEVEL:
        raise value.wrong(f"from {least} to {_HIGHEST_LEVEL}")
    return level


def entries(value: Value) -> list[Value]:
    """Of a list, or of a table whose keys are only ids."""
    return [each for _, each in value.members()] if isinstance(value.raw, dict) else value.items(MOST_ENTRIES)


def words_in(value: Value) -> list[str]:
    return [word for each in ([value] if isinstance(value.raw, str) else entries(value)) if (word := each.words())]


def distinct(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, words)))


def without_trailing_zeros(slots: Iterable[int]) -> tuple[int, ...]:
    kept = [max(0, each) for each in slots]
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)
