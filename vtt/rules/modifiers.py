"""What bears on a roll. A ruleset, a condition, a trait or an ability can own a modifier."""

from typing import Literal

from vtt.rules.effects import Count, Formula
from vtt.rules.grid import Table

RollKind = Literal["attack", "check", "save", "defence", "initiative"]


class Part(Table, frozen=True):
    """Damage of one type. Several types, parted by commas, share it evenly."""

    dice: Formula
    type: str = ""
    when: tuple[str, ...] = ()


class Modifier(Table, frozen=True):
    label: str = ""  # by default, that of its owner
    # "damage" is any ability that deals some, and "aimed" any that is aimed at another creature.
    on: tuple[RollKind | Literal["damage", "aimed"], ...] = ("attack",)
    when: tuple[str, ...] = ()  # a ruleset's own, with none, is only ever switched on by the GM
    against: bool = False  # it bears on rolls made against its owner
    aura: Formula = ""  # and on those of its owner's allies within so many feet
    edge: Literal[-1, 0, 1] = 0
    bonus: Formula = ""
    defence: Formula = ""
    damage: Formula = ""
    parts: tuple[Part, ...] = ()  # more damage dice, by default of the first part's type
    once: str = ""  # those count once a turn, under this name
    damage_edge: Literal[-1, 0, 1] = 0
    die_step: Literal[-1, 0, 1] = 0  # the next larger or smaller damage dice, from d4 to d12
    times: str = ""  # a fact whose count multiplies `bonus` and `defence`
    most: Count = 0  # caps that count
    kind: str = ""  # of one kind, only the best bonus and the worst penalty count
    critical: bool = False  # any hit is a critical one
    critical_from: Count = 0  # so is this natural roll, or a higher one
    fails: bool = False
    succeeds: bool = False
    evades: bool = False  # a save for half damage leaves none, and failing it leaves half
    gate: Formula = ""  # a d20 must first reach this, or the ability is wasted
    gate_save: str = ""  # a save in place of that d20
    trait_only: bool = False  # the attack's own bonus is lost
    spare_damage: bool = False  # a bonus that the roll didn't need goes to damage
