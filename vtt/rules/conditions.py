"""The `[conditions]` tables of a ruleset."""

from typing import Literal

from vtt.rules.effects import Count, Duration, Effects, Formula, Happening, Number, Share
from vtt.rules.grid import Table

OwnHappening = Literal["gained", "lost", "expired", "at_zero", "at_limit"]


class Hindrance(Table, frozen=True):
    """What a condition changes on the map. What it does to rolls is among the ruleset's modifiers."""

    from_level: Count = 0
    speed_factor: Share = 1.0
    speed_per_level: Number = 0
    speed_at_most: Count | None = None
    incapacitated: bool = False
    no_reactions: bool = False
    no_provoking: bool = False  # from its source or, if it has none, from anyone
    loses_turn: bool = False
    crawling: bool = False
    swimming: bool = False  # every square counts as water
    leaping: bool = False  # difficult ground costs nothing more
    blind: bool = False
    invisible: bool = False
    gone: bool = False
    bodiless: bool = False  # gone, yet it still sees


class ConditionRule(Hindrance, frozen=True):
    text: str = ""
    icon: str = ""
    noun: bool = False  # the log says that a creature has it, not that it is so
    secret: bool = False  # not shown on the players' screen
    implies: tuple[str, ...] = ()
    stages: tuple[Hindrance, ...] = ()
    when: tuple[str, ...] = ()  # a creature has it for as long as these facts hold

    levels: Literal["none", "add", "highest"] = "none"
    first_level: Count = 1
    level_name: str = "{}"  # how a level is shown, such as "d{}"
    limit: Count = 0
    limit_less: Formula = ""
    until: Duration | None = None
    ends_on: tuple[Happening | Literal["attack_source"], ...] = ()
    needs_source: bool = False  # it ends when its source can't act, or leaves

    dragged: bool = False  # it goes where its source goes
    hides: bool = False  # when it ends, everyone observes the creature again
    befriends: bool = False  # it is no enemy of its source
    commanded: bool = False  # a mount or a summon may act
    no_approach: bool = False  # it can't move closer to the source
    slow_die: Formula = ""  # its actions take effect this many turns later
    absorbs_hits: bool = False  # each hit takes a level in place of hit points
    dr_per_level: Number = 0
    resist: tuple[str, ...] = ()
    range_bands: Count = 0  # its ranged attacks lose this many bands
    pools_per_level: dict[str, Number] = {}
    grants: str = ""  # a pool: each level pays one point of it, even on another's turn
    grant_once: bool = False  # one action uses up every level
    grant_cost: dict[str, Count] = {}  # paid as well when the grant is used

    on: dict[Happening | OwnHappening, Effects] = {}
