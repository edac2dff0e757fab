"""How a display is measured and mounted, and how that is remembered for each display."""

import hashlib
import math
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta, Struct
from PySide6.QtGui import QGuiApplication, QScreen

from vtt.errors import Refusal
from vtt.geometry.squares import Point
from vtt.ui.settings import settings

Side = Literal["bottom", "left", "top", "right"]
Corners = tuple[Point, Point, Point, Point]

SIDES: tuple[Side, ...] = ("bottom", "left", "top", "right")  # by the quarter turns of lettering that faces them
UNSKEWED: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
MM_PER_INCH = 25.4
SMALLEST_DIAGONAL, LARGEST_DIAGONAL = 7, 300
# While each corner keeps this near its own, the picture stays convex and can't fold over.
CORNER_TRAVEL = 0.24


class Mount(Struct, frozen=True):
    """The diagonal is the GM's own figure. What a display reports is often wrong, so it is never used."""

    diagonal: float | None = None  # inches
    stretch: float = 1.0  # how much taller the picture is in the room than its pixels say
    metric: bool = False  # squares of 25 mm
    turns: Annotated[int, Meta(ge=0, le=3)] = 0  # of the map, clockwise
    mirrored: bool = False
    corners: Corners = UNSKEWED  # clockwise from the top left as the table sees them, in fractions of the screen
    facing: Annotated[tuple[Side, ...], Meta(min_length=1, max_length=4)] = ("bottom",)

    def __post_init__(self) -> None:
        if self.diagonal is not None and not SMALLEST_DIAGONAL <= self.diagonal <= LARGEST_DIAGONAL:
            raise Refusal(f"A screen's diagonal can be from {SMALLEST_DIAGONAL} to {LARGEST_DIAGONAL} inches.")
        if not 0.5 <= self.stretch <= 2:
            raise Refusal("That would stretch the picture out of shape. Measure it again.")
        if any(_near_corner(index, point) != point for index, point in enumerate(self.corners)):
            raise Refusal("A corner of the picture is too far from the screen's own.")

    def but(self, **changes: Any) -> Self:
        return type(self)(**{**msgspec.structs.asdict(self), **changes})

    @property
    def square_inches(self) -> float:
        return 25 / MM_PER_INCH if self.metric else 1.0

    def with_corner(self, index: int, point: Point) -> Self:
        corners = list(self.corners)
        corners[index] = _near_corner(index, point)
        return self.but(corners=tuple(corners))


def _near_corner(index: int, point: Point) -> Point:
    x, y = (
        min(max(value, home - CORNER_TRAVEL, 0.0), home + CORNER_TRAVEL, 1.0) if math.isfinite(value) else home
        for value, home in zip(point, UNSKEWED[index], strict=True)
    )
    return x, y


def display_key(screen: QScreen) -> str:
    """The same for one display on any socket. One that can't be told from another goes by its socket."""
    identity = _identity(screen)
    twins = sum(_identity(other) == identity for other in QGuiApplication.screens()) > 1
    socket = screen.name() if twins or not screen.model() else ""
    return hashlib.sha256((identity + socket).encode()).hexdigest()[:16]


def _identity(screen: QScreen) -> str:
    return "|".join((screen.manufacturer(), screen.model(), screen.serialNumber()))


def display_name(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    return f"{screen.model() or screen.name() or 'Display'} ({size.width()}×{size.height()})"


def load_mount(screen: QScreen) -> Mount:
    try:
        return msgspec.json.decode(str(settings().value(f"displays/{display_key(screen)}", "{}")), type=Mount)
    except (msgspec.DecodeError, Refusal):
        return Mount()


def save_mount(screen: QScreen, mount: Mount) -> None:
    settings().setValue(f"displays/{display_key(screen)}", msgspec.json.encode(mount).decode())
