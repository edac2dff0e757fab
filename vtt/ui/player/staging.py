"""How the players' view is presented. Like the view, none of this holds a secret."""

from msgspec import Struct

from vtt.geometry.squares import Point, Square
from vtt.view.board import Picture


class Shot(Struct, frozen=True):
    """The part of the map to show."""

    centre: Point | None = None  # None fits the whole map
    across: float | None = None  # squares; None is true scale
    glide: bool = False  # slide there, so that the players keep their bearings
    part: tuple[int, int, int, int] | None = None  # what to fit in place of the whole: left, top, right, bottom


class Staging(Struct, frozen=True):
    shot: Shot = Shot()
    grid: bool = True
    edge_labels: bool = False
    turn_order: bool = True
    shift: Square | None = None  # how far the minis are to be moved, along the map's own axes
    notice: str = ""
    outlines: bool = False  # mark and name the place of every mini
    pointer: Point | None = None
    handout: Picture | None = None


class Pattern(Struct, frozen=True):
    """A test card, shown in place of the map while the display is set up."""

    corner: int | None = None  # the one being moved
