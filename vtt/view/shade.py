"""Light and fog, ready to draw."""

from msgspec import Struct

from vtt.geometry.sight_mask import MapSize, Mask
from vtt.geometry.squares import Point


class Glow(Struct, frozen=True):
    """One light, or one eye's darkvision. Radii are in squares."""

    at: Point
    bright: float
    dim: float
    region: Mask  # where it falls, as far as this audience can tell
    colour: str = ""  # no tint if empty
    darkvision: bool = False  # it adds a level to whatever light is there


class Shade(Struct, frozen=True):
    """What is laid over the map to darken and to hide it."""

    size: MapSize
    ambient: float = 1.0  # 0 is dark and 1 is bright
    glows: tuple[Glow, ...] = ()
    explored: Mask | None = None  # None where there is no fog
    in_view: Mask | None = None  # explored ground outside it is only remembered; None if all of it is in view
    sheer: bool = False  # fog and darkness are marked, but hide nothing
    stone: bool = False  # all that is outside `explored` is plain stone, and nothing is darkened
