"""A map as one audience may see it. What they may not see is absent, not flagged."""

from typing import Literal

from msgspec import Struct

from vtt.geometry.squares import Point, Square
from vtt.geometry.terrain import Terrain
from vtt.geometry.walls import Wall
from vtt.rules.effects import Side
from vtt.view.marks import Mark
from vtt.view.shade import Shade
from vtt.view.story import BeatView


class Picture(Struct, frozen=True):
    key: str
    data: bytes  # the encoded file


class BackdropView(Struct, frozen=True):
    picture: Picture
    pixels: tuple[int, int]
    square: tuple[float, float]
    offset: Point


class PropView(Struct, frozen=True):
    kind: str
    at: Square
    size: tuple[int, int]
    turns: int = 0


class StrokeView(Struct, frozen=True):
    points: tuple[Point, ...]
    colour: str
    width: float
    faint: bool = False


class LabelView(Struct, frozen=True):
    at: Point
    text: str
    colour: str
    height: float
    faint: bool = False


class MapView(Struct, frozen=True):
    """What rarely changes. A projection hands back the same object until it does, and the board keeps tiles of it."""

    terrain: Terrain
    style: str
    heights: tuple[tuple[int, int, int], ...] = ()
    backdrop: BackdropView | None = None
    walls: tuple[Wall, ...] = ()  # none that opens; over a backdrop they are drawn as thin guides
    props: tuple[PropView, ...] = ()
    strokes: tuple[StrokeView, ...] = ()
    labels: tuple[LabelView, ...] = ()
    height_names: tuple[tuple[int, str], ...] = ()  # each height's feet without its sign, and the table's words for it

    @property
    def columns(self) -> int:
        return len(self.terrain[0])

    @property
    def rows(self) -> int:
        return len(self.terrain)


class DoorView(Struct, frozen=True):
    a: Point
    b: Point
    kind: Literal["door", "secret", "bars", "window"]
    open: bool = False
    locked: bool = False


class LinkView(Struct, frozen=True):
    """One end of a link."""

    at: Square
    kind: Literal["stairs", "ladder", "trapdoor", "portal"]
    down: bool
    secret: bool = False
    arrival: bool = False  # the far end of one that goes one way
    text: str = ""  # where it leads


class ConditionView(Struct, frozen=True):
    name: str
    icon: str = ""
    text: str = ""


class TokenView(Struct, frozen=True):
    key: int  # the creature's id in the GM's view; in the players', a number that gives nothing away
    at: Square
    span: int
    name: str
    side: Side
    number: str = ""  # tells it from others of its kind
    scale: float = 1.0  # of its space: less for Small and Tiny creatures and for riders
    icon: str = ""
    picture: Picture | None = None
    hero: int = 0  # which of the party's colours it has
    health: float | None = None  # 0 to 1
    health_text: str = ""
    wellness: float = 1.0  # its bar is coloured as if no fuller than this: hit points come back as a Wound is lost
    conditions: tuple[ConditionView, ...] = ()
    elevation: str = ""
    acting: bool = False
    down: bool = False
    dying: bool = False  # down, but it can still be saved
    faint: bool = False  # the other audience can't see it
    ring: bool = False  # drawn as a ring round a real miniature


class Pin(Struct, frozen=True):
    """A handle on something that has no body: a note or a light."""

    at: Point
    icon: str
    text: str = ""
    colour: str = ""


class BoardView(Struct, frozen=True):
    map: MapView
    doors: tuple[DoorView, ...] = ()
    shade: Shade | None = None
    faces: Shade | None = None  # laid over a picture, under the doors, to hide what is painted behind its walls
    areas: tuple[Mark, ...] = ()  # lingering areas and declared attacks
    pins: tuple[Pin, ...] = ()
    tokens: tuple[TokenView, ...] = ()
    marks: tuple[Mark, ...] = ()
    beats: tuple[BeatView, ...] = ()  # what the party has seen happen in this turn
    links: tuple[LinkView, ...] = ()
