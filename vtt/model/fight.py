"""A fight in progress, and what lingers on the map."""

from vtt.model.area import Area
from vtt.model.record import Record


class PlacedArea(Record, frozen=True):
    """An area that stays on the map. One from a caster follows it, as an aura."""

    id: int
    area: Area
    name: str = ""
    hidden: bool = False


class Pending(Record, frozen=True):
    """What is under way and waits for an answer."""


class Fight(Record, frozen=True):
    round: int = 1


class TableRolls(Record, frozen=True):
    """How this table rolls its dice."""

    players_roll: bool = False
