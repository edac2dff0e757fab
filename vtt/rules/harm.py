"""The `[damage]`, `[dying]` and `[fields]` tables of a ruleset."""

from typing import Literal

from vtt.rules.effects import EVERYONE, Count, Effects, Formula, Number, Side
from vtt.rules.grid import Size, Table

Stage = Literal["absorb", "immune", "resist", "vulnerable"]
DAMAGE_LISTS = ("resist", "vulnerable", "immune", "absorb")  # a creature's lists of damage types


class FieldRule(Table, frozen=True):
    """One line of a stat block."""

    label: str
    also: tuple[str, ...] = ()  # other names that the GM may type for it
    type: Literal["number", "flag", "text"] = "number"
    default: bool | Number | str = 0  # for a number, a string is a formula
    by_size: dict[Size, Number] = {}
    by_field: str = ""  # its value picks a default from `cases`: for a number, the highest that it reaches
    cases: dict[str, Formula] = {}
    best_of: tuple[str, ...] = ()  # by default, the highest of these formulas
    least_of: tuple[str, ...] = ()
    times: Formula = ""  # multiplies the default
    gear: bool = False  # it stands for an item, such as a shield, and is 0 while that is broken or out of hand
    derived: bool = False  # it follows from others, so the editor leaves it out
    group: str = ""  # the heading that it is shown under
    choices: tuple[str, ...] = ()
    help: str = ""
    meter: str = ""  # for a number that runs down: a formula for its most, which shows it in the turn order
    sides: tuple[Side, ...] = EVERYONE  # whose meter is shown


class DamageType(Table, frozen=True):
    group: str = ""  # a defence against the group counts against each of its types
    direct: bool = False  # ignores damage reduction
    harms_if: tuple[str, ...] = ()  # any other creature is untouched by it
    drains: str = ""  # a field that falls in place of hit points
    heals_if: tuple[str, ...] = ()
    die: Count = 0
    explodes: bool = False  # each such die that shows its highest face adds another
    top_face: Effects = ()  # once for each such die that shows its highest face


class Nature(Table, frozen=True):
    immune: tuple[str, ...] = ()
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()


class DamageRules(Table, frozen=True):
    order: tuple[Stage, ...] = ("absorb", "immune", "resist", "vulnerable")  # after damage reduction
    dr_name: str = "DR"
    dr_fields: tuple[str, ...] = ()  # a creature's own fields that add to it
    slots: Formula = ""  # hit points are lost in this many equal, whole slots
    even_split: bool = False  # damage of several types is added up, and shared evenly among them
    types: dict[str, DamageType] = {}
    proof_is_whole: bool = True  # immunity to all of a blow's damage keeps off its other effects too
    closed: bool = False  # the GM's own damage is refused if it is of any other type
    nature_field: str = ""
    natures: dict[str, Nature] = {}
    no_criticals: str = ""  # the field of those immune to critical hits


class DyingRules(Table, frozen=True):
    sides: tuple[Side, ...] = EVERYONE  # the others die at 0 hit points
    dead: str = "dead"
    conditions: tuple[str, ...] = ()  # those that end with healing or with death
    wounds: str = ""  # a field: each drop to 0 takes one and refills hit points, until none is left
    massive_excess: Count = 0  # damage past 0 of this many times the maximum kills outright
    massive_total: Count = 0  # and so does one blow of this many times the maximum
    revive_if: tuple[str, ...] = ()  # without these, hit points don't bring it round
