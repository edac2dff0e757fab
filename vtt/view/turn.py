"""The state of a fight, in terms that fit every turn structure."""

from typing import Literal

from msgspec import Struct


class Meter(Struct, frozen=True):
    name: str
    left: int
    most: int
    text: str = ""  # shown in place of pips, as for movement


class PublicSlot(Struct, frozen=True):
    name: str
    side: Literal["party", "foe", "npc"]
    ready: bool = False
    done: bool = False
    down: bool = False
    meters: tuple[Meter, ...] = ()  # the party's only


class PublicTurn(Struct, frozen=True):
    round: int
    phase: str
    slots: tuple[PublicSlot, ...]
    waiting: str = ""  # what the table is waiting for, such as a player's roll
    rolls: tuple[str, ...] = ()  # the latest open rolls
