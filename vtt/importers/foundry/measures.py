"""Foundry's measures, and ours."""

from typing import NamedTuple

from vtt.geometry.squares import Point


class Measures(NamedTuple):
    """From Foundry's padded canvas to our squares and feet."""

    corner: Point
    square: float
    feet_per_unit: float
    darkness: float

    def place(self, x: float, y: float) -> Point:
        return (x - self.corner[0]) / self.square, (y - self.corner[1]) / self.square


class PaddedCanvas(NamedTuple):
    """In the scene's pixels."""

    size: Point
    start: Point  # our map's top-left corner, from the scene's
    measures: Measures
