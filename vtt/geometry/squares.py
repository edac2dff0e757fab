"""Squares, points and the labels on the map's edge. Square (x, y) covers x..x+1 and y..y+1; y runs down."""

import math
import re

Square = tuple[int, int]
Point = tuple[float, float]

FEET_PER_SQUARE = 5


def square_at(point: Point) -> Square:
    return math.floor(point[0]), math.floor(point[1])


def centre(at: Square, span: int = 1) -> Point:
    return at[0] + span / 2, at[1] + span / 2


def block(at: Square, span: int) -> tuple[Square, ...]:
    """The squares of a space whose top-left square is `at`."""
    return (at,) if span == 1 else tuple((at[0] + dx, at[1] + dy) for dy in range(span) for dx in range(span))


def column_label(x: int) -> str:
    """A, B, ... Z, AA, AB, as in a spreadsheet."""
    label = ""
    while x >= 0:
        label = chr(ord("A") + x % 26) + label
        x = x // 26 - 1
    return label


def square_label(square: Square) -> str:
    return f"{column_label(square[0])}{square[1] + 1}"


def parse_label(text: str) -> Square | None:
    """The square that a label such as `C7` names."""
    match = re.fullmatch(r"([A-Za-z]{1,3})([0-9]{1,4})", text)
    if match is None:
        return None
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(match[2]) - 1


def squares_at(point: Point) -> list[Square]:
    """A point on a grid line belongs to every square beside it."""
    x, y = square_at(point)
    columns, rows = (x, x - 1) if point[0] == x else (x,), (y, y - 1) if point[1] == y else (y,)
    return [(column, row) for column in columns for row in rows]
