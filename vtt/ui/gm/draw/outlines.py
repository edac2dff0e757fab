"""How a wall or a feature is marked while it is picked, moved or about to be placed."""

from collections.abc import Sequence

import numpy as np

from vtt.engine.map.features import Feature
from vtt.engine.map.selection import extent
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.geometry.walls import Wall
from vtt.model.features import Light, Note, Stroke
from vtt.ui.gm.draw.base import box_mark
from vtt.ui.gm.draw.bold_walls import MOST_TRACED, runs
from vtt.view.marks import Mark, Path, Ring, Role


def wall_marks(walls: Sequence[Wall], role: Role) -> list[Mark]:
    """One mark for each run of walls. So many that they would slow a drag get one box round them."""
    if not walls:
        return []
    ends = np.array([(*wall.a, *wall.b) for wall in walls]).reshape(-1, 2, 2)
    if len(walls) > MOST_TRACED:
        return [box_mark(tuple(ends.min(axis=(0, 1)).tolist()), tuple(ends.max(axis=(0, 1)).tolist()), role)]
    paths = runs(walls, role)
    tips = {tip for path in paths for tip in (path.points[0], path.points[-1])}
    return [*paths, *(Ring(tip, 0.12, role, filled=True) for tip in sorted(tips))]


def feature_mark(feature: Feature, role: Role) -> Mark:
    if isinstance(feature, Stroke):
        return Path(feature.points, role)
    if isinstance(feature, Light | Note):
        return Ring(feature.at, 0.4, role)
    left, top, right, bottom = extent(feature).bounds
    return box_mark((left, top), (right, bottom), role, filled=False)


def light_marks(light: Light, role: Role) -> list[Mark]:
    return [Ring(light.at, feet / FEET_PER_SQUARE, role) for feet in {light.bright, light.dim} if feet]


def outline(thing: Wall | Feature, role: Role) -> Mark:
    return Path((thing.a, thing.b), role) if isinstance(thing, Wall) else feature_mark(thing, role)
