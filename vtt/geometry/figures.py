"""The exact shapes of areas, and how much of a square each one covers."""

import math
from functools import lru_cache
from typing import Literal

import numpy as np
import shapely
from msgspec import Struct

from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Point

HALF_DIAGONAL = math.sqrt(0.5)
# Chords to a quarter turn. At 512 a 60-ft circle is out by a thousandth of an inch.
_FINE = 512
_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.float64)


class Rounded(Struct, frozen=True):
    """Everything within `radius` of a box: a circle if the box is a point, a square if the radius is 0."""

    box: tuple[float, float, float, float]
    radius: float

    def offsets(self, points: Floats) -> tuple[Floats, Floats]:
        """How far each point is outside the box, on each axis."""
        left, top, right, bottom = self.box
        x, y = points[..., 0], points[..., 1]
        return np.maximum(0, np.maximum(left - x, x - right)), np.maximum(0, np.maximum(top - y, y - bottom))

    def gap(self, points: Floats) -> Floats:
        return np.maximum(0, np.hypot(*self.offsets(points)) - self.radius)

    def polygon(self, grown: float, detail: int) -> shapely.Geometry:
        left, top, right, bottom = self.box
        core = shapely.Point(left, top) if left == right else shapely.box(left, top, right, bottom)
        return shapely.buffer(core, self.radius + grown, quad_segs=detail)


class Profile(Struct, frozen=True):
    """A shape that starts at 0, 0 and runs along the first axis."""

    kind: Literal["strip", "sector", "triangle"]
    length: float
    half_angle: float = 0.0
    half_width: float = 0.5  # of a strip

    def gap(self, along: Floats, across: Floats) -> Floats:
        across = np.abs(across)
        if self.kind == "strip":
            beyond = np.maximum(0, np.maximum(-along, along - self.length))
            return np.asarray(np.hypot(beyond, np.maximum(0, across - self.half_width)))
        cos, sin = math.cos(self.half_angle), math.sin(self.half_angle)
        side = self.length if self.kind == "sector" else self.length / cos
        nearest = np.clip(along * cos + across * sin, 0, side)
        to_side = np.hypot(along - nearest * cos, across - nearest * sin)
        inside = np.arctan2(across, along) <= self.half_angle
        if self.kind == "sector":
            return np.where(inside, np.maximum(0, np.hypot(along, across) - self.length), to_side)
        to_end = np.hypot(np.maximum(0, along - self.length), np.maximum(0, across - side * sin))
        return np.asarray(np.where(inside, to_end, to_side))

    def faces(self, along: Floats, across: Floats) -> Floats:
        """The gap to the same shape with no far end."""
        return Profile(self.kind, 1e6, self.half_angle, self.half_width).gap(along, across)

    def outline(self, detail: int) -> Floats:
        length = self.length
        if self.kind == "strip":
            half = self.half_width
            return np.array([(0, -half), (length, -half), (length, half), (0, half)])
        if self.kind == "triangle":
            half = length * math.tan(self.half_angle)
            return np.array([(0, 0), (length, -half), (length, half)])
        angles = np.linspace(-self.half_angle, self.half_angle, 2 * math.ceil(detail * self.half_angle / 1.5) + 1)
        arc = np.column_stack((np.cos(angles), np.sin(angles))) * length
        return arc if self.half_angle >= math.pi else np.concatenate(([(0, 0)], arc))


class Aimed(Struct, frozen=True):
    profile: Profile
    start: Point
    heading: Point  # of length 1

    def local(self, points: Floats) -> tuple[Floats, Floats]:
        x, y = points[..., 0] - self.start[0], points[..., 1] - self.start[1]
        return x * self.heading[0] + y * self.heading[1], y * self.heading[0] - x * self.heading[1]

    def offsets(self, points: Floats) -> tuple[Floats, Floats]:
        return np.abs(points[..., 0] - self.start[0]), np.abs(points[..., 1] - self.start[1])

    def gap(self, points: Floats) -> Floats:
        return self.profile.gap(*self.local(points))

    def polygon(self, grown: float, detail: int) -> shapely.Geometry:
        x, y = self.heading
        exact = shapely.Polygon(self.profile.outline(detail) @ np.array([(x, y), (-y, x)]) + self.start)
        return shapely.buffer(exact, grown, quad_segs=detail) if grown else exact


Figure = Rounded | Aimed


def shares(figure: Figure, squares: Ints, grown: float = 0) -> Floats:
    """How much of each square, from 0 to 1, is within `grown` of the figure."""
    near = figure.gap(squares + 0.5) <= grown + HALF_DIAGONAL
    convex = isinstance(figure, Rounded) or figure.profile.half_angle <= math.pi / 2
    whole = convex & (figure.gap(squares[:, None] + _CORNERS) <= grown + SLACK).all(axis=1)
    result: Floats = np.where(whole, 1.0, 0.0)
    for index in np.flatnonzero(near & ~whole):
        x, y = squares[index].tolist()
        result[index] = shapely.clip_by_rect(_fine_polygon(figure, grown), x, y, x + 1, y + 1).area
    return result


@lru_cache(64)
def outline_of(figure: Figure) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in shapely.get_coordinates(figure.polygon(0, 16))[:-1].tolist())


@lru_cache(8)
def _fine_polygon(figure: Figure, grown: float) -> shapely.Geometry:
    return figure.polygon(grown, _FINE)
