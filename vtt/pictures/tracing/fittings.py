"""The doors in traced walls, and the pillars between them. All lengths are in squares."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from scipy import ndimage

from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.pictures.tracing.centre_lines import along
from vtt.pictures.tracing.network import PIXELS_OUT, Planes

_DOOR_EDGE, _DOOR_SURE = 0.35, 0.6
_NARROWEST, _WIDEST = 0.5, 3.3
_JAMB = 0.3  # a door's end this near a corner or a grid line is taken to be on it
_PILLAR_EDGE, _PILLAR_SURE = 0.5, 0.85


def with_doors(a: Point, b: Point, door: Planes) -> Iterator[Wall]:
    """One straight wall, parted at its doors."""
    likely, length = along(door, a, b), math.dist(a, b)
    step = length / (len(likely) - 1)
    axis = int(abs(b[1] - a[1]) > abs(b[0] - a[0]))
    slope = (b[axis] - a[axis]) / length

    def point(far: float) -> Point:
        x, y = (round(start + (end - start) * far / length, 9) for start, end in zip(a, b, strict=True))
        return x, y

    def jamb(far: float) -> float:
        if min(far, length - far) < _JAMB:
            return 0 if far < length / 2 else length
        to_grid = (round(point(far)[axis]) - point(far)[axis]) / slope
        return far + to_grid if abs(to_grid) < _JAMB and a[1 - axis] == b[1 - axis] else far

    stops = [0.0]
    for (run,) in ndimage.find_objects(ndimage.label(likely > _DOOR_EDGE)[0]):
        start, end = max(stops[-1], jamb(run.start * step)), jamb((run.stop - 1) * step)
        if likely[run].max() > _DOOR_SURE and _NARROWEST <= end - start <= _WIDEST:
            stops += [start, end]
    for index, (start, end) in enumerate(pairwise([*stops, length])):
        if end - start > 1e-6:
            yield Wall(0, point(start), point(end), "door" if index % 2 else "wall")


def pillars(pillar: Planes, walls: shapely.Geometry) -> Iterator[Wall]:
    patches, _ = ndimage.label(pillar > _PILLAR_EDGE)
    frame = shapely.box(0, 0, pillar.shape[1] / PIXELS_OUT, pillar.shape[0] / PIXELS_OUT)
    for number, (rows, columns) in enumerate(ndimage.find_objects(patches), 1):
        patch = patches[rows, columns] == number
        side = math.sqrt(patch.sum()) / PIXELS_OUT
        if pillar[rows, columns].max() < _PILLAR_SURE or not 0.4 <= side <= 1.5:
            continue
        y, x = (np.argwhere(patch).mean(axis=0) + np.array([rows.start, columns.start]) + 0.5) / PIXELS_OUT
        corners, reach = (4, side * 0.707) if patch.mean() > 0.93 else (8, side * 0.595)
        angles = (np.arange(corners) + 0.5) * math.tau / corners
        shape = shapely.Polygon(np.column_stack((x + reach * np.cos(angles), y + reach * np.sin(angles))).round(3))
        if frame.contains(shape) and not shape.intersects(walls):
            for (ax, ay), (bx, by) in pairwise(shape.exterior.coords):
                yield Wall(0, (ax, ay), (bx, by), outline=True)
