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
    # "damage" is any ability that deals some, "aimed" any that is aimed at another creature, and "use" any at all.
    on: tuple[RollKind | Literal["damage", "aimed", "use"], ...] = ("attack",)
    when: tuple[str, ...] = ()  # a ruleset's own, with none, is only ever switched on by the GM
    against: bool = False  # it bears on rolls made against its owner
    aura: Formula = ""  # and on those of its owner's allies within so many feet
    edge: Literal[-1, 0, 1] = 0
    bonus: Formula = ""
    defence: Formula = ""
    damage: Formula = ""
    parts: tuple[Part, ...] = ()  # more damage dice, by default of the first part's type
    once: str = ""  # those count once a turn, under this name
    dice: Formula = ""  # in place of the dice of the first part of the damage
    type: str = ""  # in place of its type
    tags: tuple[str, ...] = ()  # more for the damage to have, against a defence that yields to them
    least_damage: Count = 0
    potent: bool = False  # a miss, or a save that is made, still leaves half the damage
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
    retarget: bool = False  # after failing that, it may be aimed at another creature
    trait_only: bool = False  # the attack's own bonus is lost
    spare_damage: bool = False  # a bonus that the roll didn't need goes to damage
