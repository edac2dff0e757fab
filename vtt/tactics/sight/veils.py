"""Areas that nobody sees into, out of or through, such as fog and magical darkness."""

from collections.abc import Collection

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.arrays import as_array
from vtt.geometry.lines import join
from vtt.geometry.squares import Square
from vtt.geometry.wall_index import as_lines
from vtt.memo import memo
from vtt.model.fight import PlacedArea
from vtt.model.scene import Scene

_GRAZE = 0.01  # squares: a line along its edge is not in it


def veil_between(scene: Scene, eyes: tuple[Square, ...], seen: tuple[Square, ...], *, pierces_dark: bool) -> str:
    """The name of an area that every line between the two spaces runs through, or else nothing."""
    veils = [(placed, shape) for placed, shape in _veils(scene.areas) if placed.zone.obscures or not pierces_dark]
    if not veils or eyes == seen:
        return ""
    lines = _lines(eyes, seen)
    met = np.array([shapely.intersects(shape, lines) for _, shape in veils])
    return (veils[int(met.any(axis=1).argmax())][0].name or "an area") if met.any(axis=0).all() else ""


def lies_between(area: Collection[Square], one: tuple[Square, ...], other: tuple[Square, ...]) -> bool:
    """Whether every line between the two spaces runs through those squares."""
    return bool(area) and one != other and bool(shapely.intersects(_shape(tuple(area)), _lines(one, other)).all())


def _lines(one: tuple[Square, ...], other: tuple[Square, ...]) -> NDArray[np.object_]:
    return as_lines(np.concatenate([join(start + 0.5, as_array(other) + 0.5) for start in as_array(one)]))


def has_veils(scene: Scene) -> bool:
    return bool(scene.areas and _veils(scene.areas))


@memo(8)
def _veils(areas: tuple[PlacedArea, ...]) -> list[tuple[PlacedArea, shapely.Geometry]]:
    return [(a, _shape(a.squares)) for a in areas if a.squares and (a.zone.obscures or a.zone.dark)]


@memo(16)
def _shape(squares: tuple[Square, ...]) -> shapely.Geometry:
    xs, ys = as_array(squares).T
    return shapely.union_all(shapely.box(xs, ys, xs + 1, ys + 1)).buffer(-_GRAZE)
