"""An area of effect, as aimed."""

import math
from collections.abc import Iterable

from vtt.geometry.squares import FEET_PER_SQUARE, Point, Square, centre
from vtt.model.record import Record
from vtt.rules.abilities import Shape as Shape


class Area(Record, frozen=True):
    """With `at` it starts at that point; without, from the space of `caster`."""

    shape: Shape
    feet: int
    at: Point | None = None
    caster: int | None = None
    toward: Point | None = None
    splash: int = 0
    elevation: int = 0  # of `at`, above the ground
    pointer: Point | None = None  # settles ties, such as the side of a wall, where there is no caster
    width: int = 5  # of a line
    high: int = 0  # it stands so tall from its level, as a cylinder or a wall does
    painted: tuple[Square, ...] = ()  # it is just these squares, whatever its shape


def painted_area(squares: Iterable[Square]) -> Area:
    """It starts from the square nearest to their middle."""
    painted = tuple(sorted(set(squares)))
    middle = [sum(axis) / len(painted) for axis in zip(*painted, strict=True)]
    return Area("cube", FEET_PER_SQUARE, centre(min(painted, key=lambda at: math.dist(at, middle))), painted=painted)
