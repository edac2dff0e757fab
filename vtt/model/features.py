"""What a GM puts on a map besides walls and creatures. Ids are unique among their kind in a scene."""

from typing import Literal

from vtt.geometry.squares import Point, Square
from vtt.model.record import Record

PropKind = Literal["crate", "barrel", "table", "boulder", "tree", "bush", "pillar", "statue", "chest", "stairs"]
PropCover = Literal["none", "lower", "higher", "total"]


class Backdrop(Record, frozen=True):
    """A map's picture, and how the grid lies on it."""

    picture: str  # a key of `Game.pictures`
    pixels: tuple[int, int]
    square: tuple[float, float]  # pixels a square, on each axis
    offset: Point = (0.0, 0.0)  # the pixel at the map's top-left corner; negative where the picture starts later
    fitted: bool = True  # False until a grid is found or set
    lit: bool = False  # its light is painted in, so lamps add no tint


class Light(Record, frozen=True):
    id: int
    at: Point
    bright: float = 20  # outer radius, in feet
    dim: float = 40
    colour: str = ""  # #rrggbb
    on: bool = True
    area: int | None = None  # it shines from the area with this id, and goes with that


class Prop(Record, frozen=True):
    """With `lower` or `higher` cover its squares are low obstacles; with `total` they are solid."""

    id: int
    at: Square
    kind: PropKind = "crate"
    cover: PropCover = "lower"
    size: tuple[int, int] = (1, 1)
    turns: int = 0  # quarter turns of its drawing


class Stroke(Record, frozen=True):
    id: int
    points: tuple[Point, ...]
    colour: str = "#c0392b"
    width: float = 0.08
    secret: bool = False


class Label(Record, frozen=True):
    id: int
    at: Point
    text: str
    colour: str = "#ffffff"
    height: float = 0.5
    secret: bool = False


class Note(Record, frozen=True):
    """For the GM's eyes only."""

    id: int
    at: Point
    text: str
    title: str = ""
