"""The `[degrees]`, `[saves]` and `[attack]` tables of a ruleset."""

from typing import Literal

from vtt.rules.abilities import Few
from vtt.rules.effects import EVERYONE, Count, Effects, Formula, Number, Share, Side
from vtt.rules.grid import Table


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


class SaveRule(Table, frozen=True):
    label: str
    roll: Formula
    either: tuple[str, ...] = ()  # it is whichever of these saves has the better chance
    scale: str = "save"
    needs: str = ""  # a condition without which there is no roll
    bought_by: str = ""  # the action that gives that condition
    sides: tuple[Side, ...] = EVERYONE


class AttackRules(Table, frozen=True):
    roll: Formula = "1d20 + bonus"
    against: Formula = "10"
    defence_name: str = "defence"
    damage_bonus: Formula = ""
    least_damage: Count | dict[str, Count] = 0  # for every attack, or by tag
    traits: dict[str, str] = {}  # the field that `trait` stands for, by tag, then by "melee" or "ranged"
    damage_traits: dict[str, str] = {}  # the same for `damage_trait`
    per_action: Formula = "1"  # attacks that one payment buys on its own turn
    tags: dict[str, str] = {}  # what each tag of an attack means
    unarmed: str = "Strike"  # the attack of a creature with no melee weapon in hand
    unarmed_bonus: Formula = "0"
    unarmed_damage: Formula = "1d6"
    unarmed_type: str = ""
    unarmed_tags: tuple[str, ...] = ()  # an attack with the first of these has the rest too
    always_armed: bool = False  # one who lists only ranged attacks still threatens, with bare hands
    tag_reach: dict[str, Count] = {}
    long_range_times: Count = 1
    any_range_tag: str = ""  # attacks with this tag can be tried at any distance
    range_bands: tuple[Count, ...] = ()
    requirement: str = ""
    ranged_provokes: bool = False
    stray_shots: Count = 0  # up to this many allies by the target each turn one low face into a hit on an ally
    one_check: bool = False  # an area hits all or none, by the defence of the one aimed at
    unrolled_sides: tuple[Side, ...] = ()  # these don't roll: the target makes `unrolled_save` or is hit
    unrolled_save: str = ""
    unrolled_against: Formula = "10 + bonus"
    scatter_tag: str = ""
    scatter_squares: Formula = "1d4"
    edge: Literal["cancel", "count"] = "cancel"  # advantage against disadvantage: any of each cancels, or the more win
    edge_names: tuple[str, str] = ("advantage", "disadvantage")
    natural_shifts: bool = False  # the top and bottom faces move the result by one degree

    def least_with(self, tags: tuple[str, ...]) -> int:
        """The least damage of an attack with these tags."""
        least = self.least_damage
        return least if isinstance(least, int) else max((least.get(tag, 0) for tag in tags), default=0)
