"""What the table's screen shows. How a display is measured and mounted belongs to the machine, not to the game."""

from typing import Literal

from vtt.geometry.squares import Point
from vtt.model.record import Record

FrameMode = Literal["auto", "fit", "follow", "free", "locked"]
Eyes = Literal["party", "acting"]

FEWEST_ACROSS = 4
MOST_ACROSS = 2000


class Frame(Record, frozen=True):
    """The part of a scene that is on the table's screen. `auto` leaves the choice to the display and the miniatures."""

    mode: FrameMode = "auto"
    centre: Point | None = None  # None is the middle of the map
    across: float | None = None  # squares from the frame's left to its right; None is true scale


class Handout(Record, frozen=True):
    id: int
    name: str
    picture: str  # a key of `Game.pictures`


class TableSettings(Record, frozen=True):
    miniatures: bool = False
    eyes: Eyes = "party"
    grid: bool = True
    edge_labels: bool = False
    turn_order: bool = True
    handouts: tuple[Handout, ...] = ()  # secret until shown
    handout: int | None = None  # the one on the screen
