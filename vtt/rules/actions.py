"""The `[actions]`, `[modifiers]`, `[degrees]`, `[saves]` and `[attack]` tables of a ruleset."""

from typing import Annotated, Literal

from msgspec import Meta

from vtt.rules.effects import EVERYONE, Count, Effects, Formula, Number, Share, Side
from vtt.rules.grid import Table

RollKind = Literal["attack", "check", "save", "defence", "initiative"]
Trigger = Literal["provoked", "hit", "near_miss", "opportunity", "falling", "automatic"]
Few = Annotated[int, Meta(ge=0, le=10)]


class Degree(Table, frozen=True):
    """One result of a roll. A scale lists them from best to worst."""

    key: str
    label: str = ""
    margin: Number | None = None  # the least by which the total beats the target number; the worst has none
    natural: tuple[Count, ...] = ()  # faces that give it whatever the total
    success: bool = False
    critical: bool = False
    aid: bool = False  # an ally may still add to the roll
    share: Share | None = None  # of the damage; by default a hit deals all of it, and a save takes half
    dice_times: Few = 1
    extra_dice: Few = 0
    bonus: Formula = ""  # more damage
    plain: bool = False  # the listed damage only, without the trait
    maximum: bool = False
    pierces: bool = False  # ignores damage reduction
    effects: Effects = ()


class Modifier(Table, frozen=True):
    label: str
    on: tuple[RollKind, ...] = ("attack",)
    when: tuple[str, ...] = ()  # with none, it is only ever switched on by the GM
    edge: Literal[-1, 0, 1] = 0
    bonus: Formula = ""
    defence: Formula = ""
    damage: Formula = ""
    damage_edge: Literal[-1, 0, 1] = 0
    die_step: Literal[-1, 0, 1] = 0  # the next larger or smaller damage dice, from d4 to d12
    times: str = ""  # a fact whose count multiplies `bonus` and `defence`
    most: Count = 0  # caps that count
    kind: str = ""  # of one kind, only the best bonus and the worst penalty count
    critical: bool = False  # any hit is a critical one
    fails: bool = False
    trait_only: bool = False  # the attack's own bonus is lost
    spare_damage: bool = False  # a bonus that the roll didn't need goes to damage


class Variant(Table, frozen=True):
    label: str
    text: str = ""
    requires: tuple[str, ...] = ()
    no_damage: bool = False
    pierces: bool = False
    all_in_reach: bool = False
    weapons: Few = 1  # strikes once with each of up to this many melee attacks
    effects: Effects = ()  # when it is chosen
    on_hit: Effects = ()


class ActionRule(Table, frozen=True):
    label: str
    text: str = ""
    icon: str = ""
    group: str = "Actions"
    cost: dict[str, Count] = {}
    cost_per_number: bool = False
    feet_cost: Formula = ""  # paid from movement
    sides: tuple[Side, ...] = EVERYONE
    phases: tuple[str, ...] = ()  # by default, any that is not kept for interrupts
    any_time: bool = False  # on anyone's turn
    bookkeeping: bool = False  # the GM's doing, so it needs no turn and no ability to act
    trigger: Trigger | None = None  # offered only when this happens
    shown_if: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    provokes: bool = False
    long: bool = False  # takes as many minutes as the number given

    target: Literal["none", "creature", "square", "text", "number"] = "none"
    ask: str = ""
    most: Count = 0  # the highest number that may be given
    range: Formula = ""  # feet; by default the creature's reach
    attack: Literal["any", "melee", "ranged"] | None = None  # made with one of the creature's attacks
    no_damage: bool = False
    sure_hit: bool = False
    damage_times: Few = 1
    variants: dict[str, Variant] = {}

    roll: Formula = ""
    kind: RollKind | Literal["flat"] = "check"
    against: Formula = ""  # worked out for the target, if there is one; with dice in it, a contest
    unless: tuple[str, ...] = ()  # when these hold it succeeds without a roll
    scale: str = ""
    armour: Formula = ""  # for a `hit` reaction: added to damage reduction
    effects: Effects = ()
    outcomes: dict[str, Effects] = {}  # by degree, or by "success" and "failure"; "hurt" after `armour`


class SaveRule(Table, frozen=True):
    label: str
    roll: Formula
    scale: str = "save"
    needs: str = ""  # a condition without which there is no roll
    bought_by: str = ""  # the action that gives that condition
    sides: tuple[Side, ...] = EVERYONE


class AttackRules(Table, frozen=True):
    roll: Formula = "1d20 + bonus"
    against: Formula = "10"
    defence_name: str = "defence"
    damage_bonus: Formula = ""
    least_damage: Count = 0
    traits: dict[str, str] = {}  # the field that `trait` stands for, by tag, then by "melee" or "ranged"
    damage_traits: dict[str, str] = {}  # the same for `damage_trait`
    per_action: Formula = "1"  # attacks that one payment buys on its own turn
    tags: dict[str, str] = {}  # what each tag of an attack means
    unarmed: str = "Strike"  # the attack of a creature that lists none
    unarmed_damage: Formula = "1d6"
    unarmed_type: str = ""
    unarmed_tags: tuple[str, ...] = ()
    tag_reach: dict[str, Count] = {}
    long_range_times: Count = 1
    any_range_tag: str = ""  # attacks with this tag can be tried at any distance
    range_bands: tuple[Count, ...] = ()
    requirement: str = ""
    needs_sight: bool = False
    ranged_provokes: bool = False
    stray_shots: Count = 0  # up to this many allies by the target each turn one low face into a hit on an ally
    ammunition: str = ""  # the field that falls when a ranged damage die shows 1
    unrolled_sides: tuple[Side, ...] = ()  # these don't roll: the target makes `unrolled_save` or is hit
    unrolled_save: str = ""
    unrolled_against: Formula = "10 + bonus"
    scatter_tag: str = ""
    scatter_squares: Formula = "1d4"
    edge: Literal["cancel", "count"] = "cancel"  # advantage against disadvantage: any of each cancels, or the more win
    edge_names: tuple[str, str] = ("advantage", "disadvantage")
    natural_shifts: bool = False  # the top and bottom faces move the result by one degree
