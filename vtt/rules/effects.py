"""The words in which a ruleset says what happens, and when."""

from typing import Annotated, Literal

from msgspec import Meta

from vtt.rules.grid import Table

Side = Literal["party", "foe", "npc"]
EVERYONE: tuple[Side, ...] = ("party", "foe", "npc")

Count = Annotated[int, Meta(ge=0, le=10_000)]
Number = Annotated[int, Meta(ge=-10_000, le=10_000)]
Share = Annotated[float, Meta(ge=0, le=100)]
Formula = Annotated[str, Meta(max_length=200)]  # dice notation, which may name fields

Duration = Literal["turn", "own_next_start", "own_next_end", "next_start", "next_end", "round", "full_round"]
Mechanism = Literal[
    "kill",
    "drop",
    "push",
    "stagger",
    "fall",
    "land",
    "sink",
    "mount",
    "hold",
    "release",
    "delay",
    "end_turn",
    "catch",
    "draw_attacks",
    "hide",
    "reveal",
    "notice",
    "move_area",
    "opportunity",
    "interrupt",
    "usage_die",
    "clear_conditions",
    "revert",
]


class Effect(Table, frozen=True):
    """One thing that happens. Formulas are worked out for whoever acts, or holds the condition."""

    to: Literal["self", "target", "adjacent", "nearest"] = "self"
    when: tuple[str, ...] = ()
    of_subject: bool = False  # its formulas are worked out for the one whom it affects
    add: str = ""  # a condition
    level: Formula = ""
    at_least: Count = 0  # the level; a level of 0 or less adds nothing
    until: Duration | None = None
    lower: str = ""  # a condition whose level falls by `level`, or by 1
    remove: tuple[str, ...] = ()
    damage: Formula = ""
    dice_times: Formula = ""  # multiplies the number of damage dice
    type: str = ""
    direct: bool = False  # the damage ignores damage reduction
    heal: Formula = ""
    gain: dict[str, Formula] = {}  # by pool
    change: dict[str, Formula] = {}  # added to fields
    perform: str = ""  # an action, at no cost
    do: Mechanism | None = None
    of: str = ""  # the condition that `usage_die` rolls, or the trigger that `opportunity` offers
    roll: Formula = ""  # shown after the note; picks from `table` if there is one
    table: tuple[str, ...] = ()
    note: str = ""  # for the log; {who} and {target} stand for the names


Effects = tuple[Effect, ...]
