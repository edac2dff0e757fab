"""What the party has seen happen in this turn: ids and figures, for `projection.players.story` to put into words."""

from typing import Literal

from vtt.geometry.squares import Point, Square
from vtt.model.record import Record

BeatKind = Literal[
    "attack",
    "use",  # of any other ability, or of an attack on an area
    "begin",  # it is announced, or takes time
    "check",
    "save",
    "concentration",  # a save to keep it
    "defence",
    "foiled",  # a hit is turned aside
    "damage",
    "heal",
    "wound",
    "down",
    "death",
    "rise",
    "endure",  # a blow that should have felled it has not
    "condition",
]
Reach = Literal["", "melee", "ranged"]


class Beat(Record, frozen=True):
    """It holds only what the party could tell at the time."""

    kind: BeatKind
    who: int | None = None  # the doer, if they saw one
    target: int | None = None  # whom it happened to
    source: Point | None = None  # where the doer was
    at: Point | None = None  # where the target was, or where an area landed
    amount: int = 0
    success: bool = False
    critical: bool = False
    reach: Reach = ""
    types: tuple[str, ...] = ()  # of damage
    squares: tuple[Square, ...] = ()  # of an area; only in `Told`, as there may be thousands
    shape: str = ""  # of an area
    look: str = ""  # a `rules.looks.Look`
    label: str = ""  # the name of an ability, a save, a condition, or what a wound is taken from
    noun: bool = False  # a condition that one has, and not one that one is
    was_down: bool = False  # before its death
    astray: bool = False  # a shot or an area that has not gone where it was aimed
    trap: bool = False  # the doer is a trap, which `label` names


class OpenRoll(Record, frozen=True):
    """A roll that the players may see, if they know of who made it."""

    who: int | None
    text: str  # holds no name
    opening: bool = False  # made as the fight or the turn began, so the first deed sweeps it away


class Story(Record, frozen=True):
    beats: tuple[Beat, ...] = ()
    rolls: tuple[OpenRoll, ...] = ()
    old: tuple[int, int] = (0, 0)  # while a turn is passing: how many of each belong to the one that is over


class Told(Record, frozen=True):
    """The beats that a command has added. Undo and loading bring none, so nothing is played twice."""

    beats: tuple[Beat, ...]
    scene: int
