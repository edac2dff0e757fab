"""A stat block as loose text under known headings, which is what every source is first turned into."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from vtt.importers.common.terms import MODES

Section = Literal["traits", "actions", "bonus_actions", "reactions", "legendary_actions", "other"]

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
ATTACK_PARTS = ("attack", "to_hit", "damage", "damage_type", "range")
ATTACK_SUFFIXES = ("", *(f"_{number}" for number in range(1, 10)))

# What other people call each heading, in the spelling of `slug`. The earlier spelling wins.
_SPELLINGS = {
    "name": "name monster_name creature_name character_name npc_name monster creature character npc enemy "
    "nom nombre nome characters monsters hero heroes pc player_name player players",
    "hp": "max_hp hp_max maximum_hp max_hit_points hit_point_maximum hp hit_points average_hp avg_hp hp_avg hp_average "
    "health hit_point hits hp_number total_hp tp trefferpunkte pv points_de_vie pg puntos_de_golpe",
    "hit_dice": "hit_points_roll hit_dice hp_dice hp_formula hp_roll hit_die hd",
    "ac": "ac armor_class armour_class armor armour rk rustungsklasse ca classe_d_armure clase_de_armadura",
    "size": "size creature_size size_category grosse taille tamano taglia",
    "type": "type creature_type monster_type meta race typ tipo",
    "cr": "challenge_rating cr challenge challenge_rating_text challenge_rating_decimal hg fp",
    "speed": "speed speeds movement move spd movement_speed base_speed bewegungsrate bewegung vitesse velocidad",
    "initiative": "initiative init initiative_bonus initiative_modifier init_bonus init_mod",
    "proficiency": "proficiency_bonus prof_bonus pb",
    "saves": "saving_throws saves sav_throws saving_throw proficiencies",
    "skills": "skills skill_bonuses",
    "senses": "senses sense vision",
    "darkvision": "darkvision darkvision_range",
    "resist": "damage_resistances damage_resistance resistances resistance resist resists",
    "vulnerable": "damage_vulnerabilities damage_vulnerability vulnerabilities vulnerability vulnerable weaknesses",
    "immune": "damage_immunities damage_immunity immunities immunity immune",
    "immune_conditions": "condition_immunities condition_immunity",
    "defence_codes": "wri",
    "dr": "dr damage_reduction",
    "reach": "reach",
    "side": "side",
    "attack": "attack weapon attack_name",
    "to_hit": "to_hit attack_bonus hit_bonus atk",
    "damage": "damage damage_dice dmg",
    "damage_type": "damage_type",
    "range": "range",
    "actions": "actions attacks action",
    **{mode: f"{mode} {mode}_speed speed_{mode} {mode}ing_speed {mode}ming_speed" for mode in MODES},
    **{short: f"{short} {long} {short}_score {long}_score" for short, long in ABILITIES.items()},
    **{f"{short}_save": f"{short}_save {long}_save {short}_saving_throw" for short, long in ABILITIES.items()},
    **{f"{short}_mod": f"{short}_mod {long}_mod {short}_modifier {long}_modifier" for short, long in ABILITIES.items()},
}
_HEADINGS = {
    spelling.replace("_", ""): (heading, rank)
    for heading, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
_QUALIFIERS = ("0", "value", "base", "total", "ft", "feet", "m", "metres", "meters", "squares", "in", "name")
_MEASURED = ("hp", "ac", "size", "speed", "reach", "darkvision", *MODES)
_LATE = 50  # added to a spelling's rank, so that any plain spelling wins
_NAMES_SHOWN, _LONGEST_SHOWN = 3, 100


@lru_cache(4096)
def slug(text: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "_".join(re.findall(r"[^\W_]+", plain))


@lru_cache(1024)
def heading(title: str) -> tuple[str, int] | None:
    """The known heading that a column or a key stands for, and how good a spelling of it that is."""
    for text in (title, re.sub(r"[(\[].*", "", title)):
        if found := _HEADINGS.get(slug(text).replace("_", "")):
            return found
    words = re.findall(r"[^\W\d_]+|\d+", slug(title))
    return _numbered_attack(words) or _qualified(words)


def _qualified(words: list[str]) -> tuple[str, int] | None:
    """As in "Speed ft", and in "armor_class/0/value" from JSON that was flattened."""
    stem = "".join(word for word in words if word not in _QUALIFIERS)
    found = _HEADINGS.get(stem)
    return (found[0], found[1] + _LATE) if found and found[0] in _MEASURED else None


def _numbered_attack(words: list[str]) -> tuple[str, int] | None:
    """As in "Attack 2 damage" and "dmg2"."""
    numbers = [word for word in words if f"_{word}" in ATTACK_SUFFIXES]
    stem = "".join(word for word in words if word not in numbers)
    found = _HEADINGS.get(stem)
    if not found and stem.startswith("attack"):
        found = _HEADINGS.get(stem.removeprefix("attack"))
    return (f"{found[0]}_{numbers[0]}", found[1]) if len(numbers) == 1 and found and found[0] in ATTACK_PARTS else None


class Paragraph(NamedTuple):
    section: Section  # "other" is for lair and mythic actions and the like, which are kept as text
    name: str  # as printed, with any "(Recharge 5-6)"; empty for the words that open a section
    text: str


@dataclass
class Sheet:
    place: str  # in the file, for warnings
    cells: dict[str, str] = field(default_factory=dict)  # by known heading
    paragraphs: list[Paragraph] = field(default_factory=list)
    remarks: list[tuple[str, str]] = field(default_factory=list)  # titles and texts, for the notes
    numbers: dict[str, int] = field(default_factory=dict)  # stats that some ruleset may know
    old: bool | None = None  # of the rules of 2014; None where only its wording tells

    def text(self, key: str) -> str:
        return self.cells.get(key, "")


class Troubles:
    """One warning for each kind of trouble, however many creatures have it."""

    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}
        self._counts = Counter[str]()

    def note(self, trouble: str, subject: str) -> None:
        self._subjects.setdefault(trouble, {})[subject[:_LONGEST_SHOWN] + "…" * (len(subject) > _LONGEST_SHOWN)] = None

    def count(self, trouble: str, subject: str) -> None:
        """The same, where the warning says how many there are."""
        self.note(trouble, subject)
        self._counts[trouble] += 1

    @property
    def warnings(self) -> tuple[str, ...]:
        lines = []
        for trouble, subjects in self._subjects.items():
            more = len(subjects) - _NAMES_SHOWN
            shown = "; ".join(list(subjects)[:_NAMES_SHOWN])
            total = f" ({self._counts[trouble]:,})" if trouble in self._counts else ""
            end = f" and {more:,} more." if more > 0 else "" if shown.endswith("…") else "."
            lines.append(f"{trouble}{total}: {shown}{end}")
        return tuple(lines)
