"""What is drawn over the map for a while. A mark has a role, and the board picks its colour and its pattern."""

from typing import Literal

from msgspec import Struct

from vtt.geometry.squares import Point, Square

Role = Literal[
    "near",  # reachable at the first price
    "far",  # at the second
    "furthest",  # at any higher one
    "route",
    "good",  # a clear line, a flank, no cover
    "warning",  # cover, a step that provokes
    "bad",  # blocked, too far
    "area",
    "splash",
    "threat",  # foes reach it now
    "threat_soon",  # foes could reach it on their next turn
    "shelter",  # covered from every foe
    "suggested",  # the ghost of a turn
    "measure",
    "selected",
    "guide",  # a hairline that must not hide what is under it
    "edit",  # what a drawing tool is about to add or change
]


class Squares(Struct, frozen=True):
    squares: frozenset[Square]
    role: Role
    look: str = ""  # what fills an area, such as fire, in place of the role's pattern


class Path(Struct, frozen=True):
    points: tuple[Point, ...]
    role: Role
    closed: bool = False
    filled: bool = False
    arrow: bool = False
    dashed: bool = False


class Ring(Struct, frozen=True):
    at: Point
    radius: float  # squares
    role: Role
    filled: bool = False


class Badge(Struct, frozen=True):
    """A small icon or a few characters, centred on a point."""

    at: Point
    role: Role
    icon: str = ""  # a qtawesome name
    text: str = ""


class Caption(Struct, frozen=True):
    """A pill of text beside a point, the same size at any zoom. The first line is its heading."""

    at: Point
    lines: tuple[str, ...]
    role: Role = "measure"
    clear: float = 0.5  # squares to keep free round the point


class Ghost(Struct, frozen=True):
    """A faint copy of a token, where it would stand."""

    token: int  # `TokenView.key`
    at: Square


class Legend(Struct, frozen=True):
    """Says what the roles on show mean, in a corner of the canvas."""

    entries: tuple[tuple[Role, str], ...]


Mark = Squares | Path | Ring | Badge | Caption | Ghost | Legend
