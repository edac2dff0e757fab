"""The state of a fight, in terms that fit every turn structure."""

from typing import Literal

from msgspec import Struct

from vtt.geometry.squares import Point
from vtt.rules.effects import Side as Side
from vtt.view.board import ConditionView, TokenView
from vtt.view.story import StoryLine

Target = Literal["none", "creature", "area", "square", "text", "number"]


class Meter(Struct, frozen=True):
    name: str
    left: int
    most: int
    text: str = ""  # shown in place of pips, as for movement
    key: str = ""  # the pool, for `AdjustPool`; empty if it is not one


class PublicSlot(Struct, frozen=True):
    name: str
    side: Side
    ready: bool = False
    done: bool = False
    down: bool = False
    token: TokenView | None = None  # its bare look, with no place and no badges
    note: str = ""  # such as "3 frames to go"
    next: bool = False


class Tag(Struct, frozen=True):
    """Something that is the matter with a hero."""

    text: str
    tone: Literal["plain", "threat", "danger"] = "plain"
    marks: tuple[int, int] = (0, 0)  # of a count, such as failed death saves: how many, out of how many


class HeroCard(Struct, frozen=True):
    token: TokenView  # as in a `PublicSlot`
    health: float
    health_text: str
    slots: int = 0  # where the rules part the health bar into these
    ready: bool = False
    tags: tuple[Tag, ...] = ()  # the most urgent first
    meters: tuple[Meter, ...] = ()
    wellness: float = 1.0  # as in a `TokenView`


class PublicTurn(Struct, frozen=True):
    round: int
    phase: str
    slots: tuple[PublicSlot, ...]
    waiting: str = ""  # what the table is waiting for, such as a player's roll
    rolls: tuple[str, ...] = ()  # the latest open rolls
    shared: tuple[Meter, ...] = ()  # pools of the whole party
    next: str = ""  # who or what comes after those who may act
    party: tuple[HeroCard, ...] = ()
    story: tuple[StoryLine, ...] = ()


class OrderSlot(Struct, frozen=True):
    id: int
    name: str
    side: Side
    initiative: int | None
    ready: bool
    done: bool
    down: bool
    hp: int
    max_hp: int
    temp_hp: int = 0
    meters: tuple[Meter, ...] = ()
    conditions: tuple[ConditionView, ...] = ()
    group: int = 0  # creatures with the same number above 0 share a turn
    note: str = ""  # what it has declared or is in the middle of
    can_pick: bool = False  # `NextTurn(who=id)` would give it the turn
    answers: bool = False  # it could spend its side's points now, although the turn is another's
    wounds: Meter | None = None  # where hit points come back as each of these is lost


class Reminder(Struct, frozen=True):
    kind: Literal["seen", "points", "underway", "floor", "dying"]
    text: str
    who: tuple[int, ...]


class OptionView(Struct, frozen=True):
    key: str
    label: str
    text: str = ""
    icon: str = ""
    blows: int = 1  # of a variant: how many weapons it strikes with, each of which may have its own target
    tier: int = 0  # of a reaction that takes a slot
    higher: bool = False  # it is the option before it, at a higher tier
    figures: str = ""
    manual: str = ""


class PromptView(Struct, frozen=True):
    """Either a choice (`options`, of which the last declines) or a roll (`dice`) to make or to type."""

    who: int | None
    text: str
    why: tuple[str, ...] = ()
    options: tuple[OptionView, ...] = ()
    dice: str = ""
    passing: bool = False  # doing anything else declines it
    stakes: str = ""  # what comes of declining

    @property
    def numbered(self) -> tuple[OptionView, ...]:
        """Each once, at its lowest tier."""
        return tuple(option for option in self.options if not option.higher)


class TurnView(Struct, frozen=True):
    round: int  # 0 out of a fight
    phase: str = ""
    phase_text: str = ""  # what to do now, in one line
    phases: tuple[str, ...] = ()  # the steps of a round, where it has any
    slots: tuple[OrderSlot, ...] = ()
    next_label: str = ""
    next_pick: int | None = None  # the Next button sends `NextTurn(next_pick)`
    shared: tuple[Meter, ...] = ()  # pools of a whole side, and numbers of the whole game
    prompt: PromptView | None = None  # one can be open out of a fight too
    opening_roll: str = ""  # what `StartFight.totals` stand for, such as "Initiative"; empty if nothing is rolled
    opening_sides: tuple[Side, ...] = ()  # who makes that roll
    free_order: bool = False  # it is rolled only in a `Conflict`, not at the start


class AreaTemplate(Struct, frozen=True):
    shape: Literal["blast", "burst", "cone", "line", "cube"]
    feet: int
    splash: int = 0
    from_caster: bool = False  # it starts at the caster's space, not at a point
    width: int = 5  # of a line
    placed: bool = False  # a line that starts from a point, although it has a caster
    high: int = 0


class Offer(Struct, frozen=True):
    """Something that a creature might do now."""

    key: str
    label: str
    icon: str
    cost: str
    text: str
    group: str
    why_not: str = ""  # empty if it is allowed; the GM can still overrule
    target: Target = "none"
    area: AreaTemplate | None = None
    feet: int = 0  # how far it carries; 0 if that is not limited
    ask: str = ""  # what the text or the number stands for
    variants: tuple[OptionView, ...] = ()
    is_attack: bool = False
    optional: bool = False  # it can be taken with no target, text or number
    tiers: tuple[int, int] = (0, 0)  # the lowest and the highest at which it can be used
    uses_left: int | None = None
    at_once: bool = False  # choosing it takes it as it is; its target, words, number or tier are there for the asking
    helps: bool = False  # it is for friends
    choices: tuple[OptionView, ...] = ()  # what its text can name; each key is such a text
    other_weapons: tuple[tuple[int, str], ...] = ()  # for a variant of several blows: places and names, likest first
    manual: str = ""  # the part that is left to the GM
    slots: tuple[tuple[int, int], ...] = ()  # where it takes one: each tier that has any left, and how many
    choose: bool = False  # it always takes one of its variants
    targets: int = 1  # how many creatures, or darts, it can be aimed at
    darts: bool = False  # one creature can take several of those
    origin: Point | None = None  # where its range is measured from, if not from its user
    teleports: bool = False
    counted: bool = False  # what it asks for is a number, whatever its target
    weapons: tuple[tuple[str, str], ...] = ()  # where it is listed once for several: the key and the name of each

    @property
    def enabled(self) -> bool:
        return not self.why_not

    @property
    def has_tiers(self) -> bool:
        return self.tiers[1] > self.tiers[0]

    @property
    def has_more(self) -> bool:
        """Taking it at once passes over something that could have been chosen."""
        return self.at_once and (self.target != "none" or self.has_tiers) and len(self.choices) != 1


class ItemView(Struct, frozen=True):
    """A weapon, a shield or an ability, for `ChangeGear`."""

    key: str
    name: str
    place: Literal["held", "stowed", "dropped"]
    broken: bool
    unloaded: bool
    is_weapon: bool
    is_ability: bool
    uses_left: int | None = None
    uses: int = 0  # 0 where it has no limit, though it may be depleted


class ModifierView(Struct, frozen=True):
    key: str
    label: str  # "Flanking"
    effect: str  # "advantage", "+4 to the defence"
    source: str  # why it applies; empty for one that is only there to be switched on
    on: bool


class Forecast(Struct, frozen=True):
    """An attack or a check before it is rolled."""

    title: str
    roll: str  # "2d20kh1+3"; empty where the attacker doesn't roll
    defence: str  # "AC 14"
    modifiers: tuple[ModifierView, ...]  # those that apply by themselves come first
    chance: float  # 0 to 1, before any reaction of the defender's
    damage: str = ""
    expected: float = 0  # hit points lost per attempt, after defences
    why_not: str = ""
    lines: tuple[str, ...] = ()  # all of it as a short caption
    later: bool = False  # it runs on, so nothing is rolled yet
    reached: int = 1  # the creatures that `expected` is summed over; with none, the chance means nothing
