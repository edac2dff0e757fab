"""What a condition does. A ruleset has its own, and an ability can add to those, bring new ones, or be one for good."""

from typing import Literal

from vtt.rules.effects import Count, Duration, Effects, Formula, Happening, Number, Share
from vtt.rules.grid import Table
from vtt.rules.modifiers import Modifier

OwnHappening = Literal["gained", "changed", "lost", "expired", "at_zero", "at_limit"]
Sense = Literal["blindsight", "truesight", "tremorsense", "see_invisible", "see_in_darkness"]


class Hindrance(Table, frozen=True):
    """What a condition changes on the map. What it does to rolls is among the ruleset's modifiers."""

    from_level: Count = 0
    speed_factor: Share = 1.0
    speed_per_level: Number = 0
    speed_at_most: Count | None = None
    incapacitated: bool = False
    may_move: bool = False  # although it is incapacitated
    no_reactions: bool = False
    no_provoking: bool = False  # from its source or, if it has none, from anyone
    loses_turn: bool = False
    crawling: bool = False
    swimming: bool = False  # every square counts as water
    on_foot: bool = False  # a swim or a climb speed does nothing for it
    leaping: bool = False  # difficult ground costs nothing more
    groping: bool = False  # all ground is difficult
    shares_space: bool = False  # it can stop in anyone's space, and anyone in its own
    phasing: bool = False  # it passes through creatures and walls, as through difficult ground
    amorphous: bool = False  # squeezing costs it nothing more
    away: bool = False  # it is on another plane, yet keeps its turns
    revealed: bool = False  # being invisible does nothing for it
    blind: bool = False
    invisible: bool = False
    gone: bool = False
    bodiless: bool = False  # gone, yet it still sees


class ConditionRule(Hindrance, frozen=True):
    text: str = ""
    icon: str = ""
    also: tuple[str, ...] = ()  # other names that the GM may type for it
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
    ends_on: tuple[Happening | Literal["attack_source", "helpless", "hurt_by_source", "source_died"], ...] = ()
    ends_if: tuple[str, ...] = ()  # facts, with its source as the target
    stays: bool = False  # it outlasts the spell that gave it, as prone does
    needs_source: bool = False  # it ends when its source can't act, or leaves
    dc: Formula = ""  # of its source, where the effect that gives it has none
    repeat: tuple[Happening, ...] = ()  # the save is made again on these events, and ends it
    save: str = ""  # for that, if not the save of the ability that gave it
    worsens: Effects = ()  # in its place, when that save fails

    enclosed: bool = False  # it and everyone but its source have total cover from each other
    dragged: bool = False  # it goes where its source goes
    hides: bool = False  # when it ends, everyone observes the creature again
    befriends: bool = False  # it is no enemy of its source
    peeks: bool = False  # it looks and aims from the best square beside its own
    tracked: bool = False  # its source knows where it is, however it hides
    free_move: bool = False  # its next move costs nothing, if that is no more feet than its level
    light: tuple[Count, Count] | None = None  # outer radii of bright and dim light
    commanded: bool = False  # a mount or a summon may act
    no_approach: bool = False  # it can't move closer to the source
    slow_die: Formula = ""  # its actions take effect this many turns later
    absorbs_hits: bool = False  # each hit takes a level in place of hit points
    dr_per_level: Number = 0
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()  # to damage types and to conditions
    immune_when: tuple[str, ...] = ()  # to those conditions, only from an ability for which these facts hold
    soaks: dict[str, Formula] = {}  # once a turn, so much damage of that type
    shrugs: tuple[Literal["kill", "drain"], ...] = ()  # these effects do nothing to it; "kill" uses it up
    proof: tuple[str, ...] = ()  # an ability for which any of these facts holds passes it by
    forbids: tuple[str, ...] = ()  # it can't use an ability for which any of these facts holds
    no_healing: bool = False
    no_temp_hp: bool = False
    best_healing: bool = False  # dice that heal it show their top faces
    healing_bonus: Formula = ""  # added to the healing of its own abilities that have a tier
    lingers: bool = False  # it doesn't die at 0 hit points, whatever its side
    modifiers: tuple[Modifier, ...] = ()
    fields: dict[str, Formula] = {}  # added to these
    least: dict[str, Formula] = {}  # these are at least so much
    floor: dict[str, Formula] = {}  # and these, after everything is added
    sets: dict[str, Formula] = {}
    senses: dict[Sense, Count] = {}  # in feet
    speeds: dict[str, Formula] = {}  # such as fly; "speed" is its own
    range_bands: Count = 0  # its ranged attacks lose this many bands
    pools_per_level: dict[str, Number] = {}
    grants: str = ""  # a pool: each level pays one point of it, even on another's turn
    grant_once: bool = False  # one action uses up every level
    riposte: bool = False  # it pays only for dealing with its source, and lapses when that one goes on
    grant_cost: dict[str, Count] = {}  # paid as well when the grant is used

    on: dict[Happening | OwnHappening, Effects] = {}
    on_source: dict[Happening, Effects] = {}  # when that happens to its source
