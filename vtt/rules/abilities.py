"""An ability: an attack, a manoeuvre, a reaction, a spell or a hazard. A ruleset, a creature or an area owns it."""

from typing import Annotated, Literal

from msgspec import Meta

from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import EVERYONE, Count, Duration, Effects, Formula, Happening, Share, Side
from vtt.rules.grid import Table
from vtt.rules.looks import Look
from vtt.rules.modifiers import Modifier, RollKind
from vtt.rules.modifiers import Part as Part

Shape = Literal["blast", "burst", "cone", "line", "cube"]
# The moments at which play waits for an answer; "automatic" is for `perform`.
Opening = Literal[
    "provoked", "hit", "hitting", "failing", "near_miss", "opportunity", "falling", "readied", "automatic"
]
ZoneMoment = Literal["appears", "enter", "reached", "turn_start", "turn_end", "own_turn_start", "own_turn_end", "step"]
Few = Annotated[int, Meta(ge=0, le=10)]


class Template(Table, frozen=True):
    shape: Shape
    feet: Count
    splash: Count = 0
    more_feet: Count = 0  # for each higher tier
    width: Count = 5  # of a line
    high: Count = 0  # it stands so tall from its level, as a cylinder or a wall does
    placed: bool = False  # a line that starts from a point in range, as a wall does


class Zone(Table, frozen=True):
    """An area that stays on the map."""

    # When it does to a creature what the ability does: once a turn at most, but for "step", which is each square.
    on: tuple[ZoneMoment, ...] = ()
    later: "Ability | None" = None  # what it does once it has appeared, if that differs
    until: Duration | None = None  # by default, for as long as the ability lasts
    inside: str = ""  # a condition of those in it
    difficult: bool = False
    obscures: bool = False  # nobody sees into, out of or through it
    dark: bool = False  # the same, but for those who see in magical darkness
    light: tuple[Count, Count] | None = None  # outer radii of bright and dim light, from its middle
    drifts: Count = 0  # feet away from its owner, as each of that one's turns starts


class Higher(Table, frozen=True):
    """What changes from some tier up."""

    lasts: Formula | None = None
    concentration: bool | None = None


class Variant(Table, frozen=True):
    label: str
    text: str = ""
    requires: tuple[str, ...] = ()
    no_damage: bool = False
    pierces: bool = False
    all_in_reach: bool = False
    finishing: bool = False  # a reaction offers it too, when the blow could drop the target
    type: str = ""  # for the parts of the damage that have none
    weapons: Few = 1  # strikes once with each of up to this many
    effects: Effects = ()  # when it is chosen
    on_hit: Effects = ()


class Ability(Table, frozen=True):
    label: str = ""
    text: str = ""
    manual: str = ""  # the part of it that is left to the GM
    icon: str = ""
    look: Look = ""  # on the map; by default from its damage, its tags and what `stays`
    group: str = "Actions"
    like: str = ""  # one of the ruleset's `kinds`, which gives whatever this leaves out
    tier: Count = 0  # it can be used at a higher one
    tags: tuple[str, ...] = ()

    cost: dict[str, Count | Formula] = {}  # by pool, or by a field such as mana
    price: str = ""  # in words, where another rule takes it
    feet_cost: Formula = ""  # paid from movement
    uses: Count | Formula = 0  # until they are restored; 0 is no limit
    counter: str = ""  # abilities with the same one share their uses
    takes: Count | Formula = 1  # of those uses
    refresh: Literal["long", "short", "short_one", "turn"] = "long"  # the rest that restores them, or its turn's start
    recharge: Few = 0  # one use, restored as its turn starts by this face of a d6 or a higher one
    cooldown: bool = False  # not again until its next turn starts
    once: str = ""  # of the abilities with the same name here, one may be used in a turn
    slot: bool = False  # with a tier, it takes a slot of that tier, unless it has `uses` or is `at_will`
    at_will: bool = False
    at_tier: Count = 0  # it is always used at this one
    concentration: bool = False
    lasts: Formula = ""  # rounds, for whatever it leaves that has no end of its own
    higher: dict[str, Higher] = {}  # by the tier
    sole: bool = False  # using it again ends what it left before

    sides: tuple[Side, ...] = EVERYONE
    phases: tuple[str, ...] = ()  # by default, any in which it is its turn to act
    timing: Literal["turn", "any", "reaction", "gm", "always"] = (
        "turn"  # the GM's doing needs no turn and no ability to act
    )
    trigger: Opening | Happening | None = None  # offered only when this happens
    whose: Literal["self", "ally", "enemy", "other"] = "self"  # the event that triggers it
    shown_if: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    advised_if: tuple[str, ...] = ()  # the rest is the GM's to judge, so it is suggested only when these hold
    provokes: bool | Literal["after"] = False
    long: bool = False  # takes as many minutes as the number given

    target: Literal["none", "creature", "square", "text", "number"] = "none"
    optional: bool = False  # the target may be left out: a creature is then its user, and a number 1
    ask: str = ""
    most: Count = 0  # the highest number that may be given
    range: Formula = ""  # feet, or "anywhere"; by default the creature's reach
    sighted: bool = False  # it must see its target
    long_range: Count = 0  # of a ranged attack that needs no weapon
    from_area: bool = False  # the range is measured from the area that it keeps on the map
    targets: Formula = ""  # so many different creatures, if more than one; with an area, the most that it affects
    near_first: Count = 0  # the others must be within so many feet of the first, wherever its user is
    darts: Formula = ""  # it strikes so many times, at one creature or several
    area: Template | None = None
    affects: tuple[str, ...] = ()  # it passes by those for whom these don't hold
    stays: Zone | None = None

    attack: Literal["any", "melee", "ranged"] | None = None  # with no `damage`, made with one of its weapons
    weapon: str = ""  # only with those of these names, parted by |
    strike: bool = False  # it is one of the attacks that an action buys
    multiattack: tuple[tuple[str, ...], ...] = ()  # what one action buys: each a list of names, or of names parted by |
    modifiers: tuple[Modifier, ...] = ()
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
    explodes: Formula = ""  # each top face of its damage adds a die, up to so many
    on_miss: Share = 0  # of the damage
    no_damage: bool = False
    sure_hit: bool = False
    damage_times: Few = 1
    armour: Formula = ""  # for a `hit` reaction: added to damage reduction
    guard: Formula = ""  # for one: added to the number that the attack had to reach
    share: Share = 1  # for one: what is left of the damage
    foils: bool = False  # for one: success on its own roll turns the hit aside
    answerable: bool = False  # it has no attack roll, but a `guard` stops it
    rescue: Literal["succeed", "reroll", "add"] = "succeed"  # for a `failing` reaction; it adds its `roll`
    rescues: tuple[RollKind, ...] = ("save",)
    refunds: bool = False  # for one: its use is not spent if the roll still fails
    effects: Effects = ()  # once, whatever the roll
    on_hit: Effects = ()  # for each who is hit, fails the save, or is reached with no roll
    outcomes: dict[str, Effects] = {}  # by degree, or by "success" and "failure"; "hurt" after `armour`
    after_save: dict[str, Effects] = {}  # for each victim, by the degree of its save, or by "success" and "failure"
    then: "Ability | None" = None  # follows, hit or miss; its area is round the target, or else its user
    variants: dict[str, Variant] = {}
    choose: bool = False  # it takes one of its variants, by default the first

    conditions: dict[str, ConditionRule] = {}  # of its own, or what it adds to the ruleset's of the same name
    follow_ups: "dict[str, tuple[Ability, ...]]" = {}  # what whoever has one of those can use, by the condition
    by_others: bool = False  # for one of those: a neighbour can make its roll for the bearer
    passive: ConditionRule | None = None  # its owner always has this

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
    areas: bool = False  # it is asked of each whom an area would catch, too
