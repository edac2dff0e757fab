"""What an edit must satisfy before it may enter a game."""

import math
import re

from vtt import limits
from vtt.errors import Refusal
from vtt.geometry.squares import Point, Square
from vtt.model.scene import Scene

LONGEST_NAME = 200


def check_point(scene: Scene, point: Point) -> Point:
    x, y = point
    if not (0 <= x <= scene.columns and 0 <= y <= scene.rows):
        raise Refusal("That place is off the map.")
    return float(x), float(y)


def check_square(scene: Scene, square: Square) -> Square:
    if not scene.holds(square):
        raise Refusal("That square is off the map.")
    return square


def check_range(what: str, value: float, least: float = 0, most: float = limits.FEET) -> None:
    if not (math.isfinite(value) and least <= value <= most):
        raise Refusal(f"{what} must be from {least:g} to {most:g}.")


def check_count(what: str, count: int, most: int) -> None:
    if count > most:
        raise Refusal(f"There is room for at most {most:,} {what}.")


def check_size(columns: int, rows: int) -> None:
    if not (1 <= columns <= limits.MAP_SIDE and 1 <= rows <= limits.MAP_SIDE):
        raise Refusal(f"A map is from 1 to {limits.MAP_SIDE} squares a side.")


def check_colour(colour: str) -> None:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise Refusal(f"A colour is written like #ffaa33, not {colour or 'as nothing'}.")


def check_name(name: str, of: str) -> str:
    """The name on one line, without stray spaces."""
    name = " ".join(name.split())
    if not name:
        raise Refusal(f"{of} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name has at most {LONGEST_NAME} characters.")
    return name
