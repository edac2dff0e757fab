"""An ability: an attack, a manoeuvre, a reaction, a spell or a hazard. A ruleset, a creature or an area owns it."""

from typing import Annotated, Literal

from msgspec import Meta

from vtt.rules.effects import EVERYONE, Count, Effects, Formula, Happening, Side
from vtt.rules.grid import Table

Shape = Literal["blast", "burst", "cone", "line", "cube"]
RollKind = Literal["attack", "check", "save", "defence", "initiative"]
# The moments at which play waits for an answer; "automatic" is for `perform`.
Opening = Literal["provoked", "hit", "near_miss", "opportunity", "falling", "readied", "automatic"]
Few = Annotated[int, Meta(ge=0, le=10)]


class Part(Table, frozen=True):
    """Damage of one type. Several types, parted by commas, share it evenly."""

    dice: Formula
    type: str = ""


class Template(Table, frozen=True):
    shape: Shape
    feet: Count
    splash: Count = 0


class Variant(Table, frozen=True):
    label: str
    text: str = ""
    requires: tuple[str, ...] = ()
    no_damage: bool = False
    pierces: bool = False
    all_in_reach: bool = False
    weapons: Few = 1  # strikes once with each of up to this many
    effects: Effects = ()  # when it is chosen
    on_hit: Effects = ()


class Ability(Table, frozen=True):
    label: str
    text: str = ""
    icon: str = ""
    group: str = "Actions"
    like: str = ""  # one of the ruleset's `kinds`, which gives whatever this leaves out
    tier: Count = 0  # it can be used at a higher one
    tags: tuple[str, ...] = ()

    cost: dict[str, Count | Formula] = {}  # by pool, or by a field such as mana
    feet_cost: Formula = ""  # paid from movement
    uses: Count = 0  # until they are restored; 0 is no limit

    sides: tuple[Side, ...] = EVERYONE
    phases: tuple[str, ...] = ()  # by default, any in which it is its turn to act
    timing: Literal["turn", "any", "reaction", "gm"] = "turn"  # the GM's doing needs no turn and no ability to act
    trigger: Opening | Happening | None = None  # offered only when this happens
    shown_if: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    provokes: bool = False
    long: bool = False  # takes as many minutes as the number given

    target: Literal["none", "creature", "square", "text", "number"] = "none"
    optional: bool = False  # the target may be left out: a creature is then its user, and a number 1
    ask: str = ""
    most: Count = 0  # the highest number that may be given
    range: Formula = ""  # feet, or "anywhere"; by default the creature's reach
    area: Template | None = None

    attack: Literal["any", "melee", "ranged"] | None = None  # with no `damage`, made with one of its weapons
    bonus: Formula = ""
    roll: Formula = ""
    kind: RollKind | Literal["flat"] = "check"
    against: Formula = ""  # worked out for the target, if there is one; with dice in it, a contest
    unless: tuple[str, ...] = ()  # when these hold it succeeds without a roll
    scale: str = ""
    save: str = ""  # one of the ruleset's, made against `dc` in place of an attack roll
    dc: Formula = "10"
    half: bool = True  # a save halves the damage; otherwise it cancels it

    damage: tuple[Part, ...] = ()
    upcast: Formula = ""  # more damage for each tier above its own
    no_damage: bool = False
    sure_hit: bool = False
    damage_times: Few = 1
    armour: Formula = ""  # for a `hit` reaction: added to damage reduction
    effects: Effects = ()  # once, whatever the roll
    on_hit: Effects = ()  # for each who is hit, fails the save, or is reached with no roll
    outcomes: dict[str, Effects] = {}  # by degree, or by "success" and "failure"; "hurt" after `armour`
    variants: dict[str, Variant] = {}

    @property
    def needs_weapon(self) -> bool:
        return self.attack is not None and not self.damage

    @property
    def is_reaction(self) -> bool:
        return self.timing == "reaction" or self.trigger is not None


class Ban(Table, frozen=True):
    """Refuses any ability while its facts hold."""

    when: tuple[str, ...]
    text: str  # {who} and {target} stand for the names
