"""A creature's stat block as the turn panel shows it, and the party at a glance."""

from typing import Literal

from msgspec import Struct


class Entry(Struct, frozen=True):
    """A button, or a few words. Its price and its tooltip are worked out only when they are on show."""

    label: str
    who: int = 0
    key: str = ""  # of the offer or the ability; empty for plain words
    icon: str = ""
    mark: str = ""  # a few characters after the label, such as the uses left
    is_attack: bool = False
    wide: bool = False  # it has figures to show
    partly: bool = False  # some of it is the GM's
    more: str = ""  # what one click passes over, if anything


class EntryState(Struct, frozen=True):
    cost: str = ""
    figures: str = ""
    why_not: str = ""


class Section(Struct, frozen=True):
    """Tiles are under their title and have number keys. Chips and words run on from theirs."""

    style: Literal["tiles", "chips", "words", "folded", "unfolded"]
    title: str = ""
    entries: tuple[Entry, ...] = ()
    runs_on: bool = False  # it shares a line with the section before, if it fits
    urgent: bool = False  # it is something left to use now


class HeldView(Struct, frozen=True):
    """A condition, for the GM."""

    name: str  # for `RemoveCondition`
    title: str
    icon: str
    text: str
    remove: str  # what to call ending it


class Member(Struct, frozen=True):
    id: int
    name: str
    hp: int
    max_hp: int
    temp_hp: int
    figures: tuple[str, ...]  # one for each column
    sections: tuple[Section, ...]  # slots, meters, conditions, and what it can spend in a rest


class PartyView(Struct, frozen=True):
    columns: tuple[str, ...]
    members: tuple[Member, ...]
    more: int = 0  # who were left out
