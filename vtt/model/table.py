"""What the table's screen shows. How a display is measured and mounted belongs to the machine, not to the game."""

from typing import Literal

from vtt.geometry.squares import Point
from vtt.model.record import Record


class Frame(Record, frozen=True):
    """The part of a scene that is on the table's screen."""

    mode: Literal["fit", "follow", "free", "locked"] = "fit"
    centre: Point | None = None


class TableSettings(Record, frozen=True):
    miniatures: bool = False
    eyes: Literal["party", "acting"] = "party"
