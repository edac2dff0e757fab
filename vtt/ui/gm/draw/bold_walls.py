"""Walls over a picture are faint, and fainter under fog, so the tools that build them trace them boldly."""

from collections.abc import Sequence

import numpy as np
import shapely

from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.view.marks import Mark, Path, Role

MOST_TRACED = 1500  # more would slow a drag


def runs(walls: Sequence[Wall], role: Role) -> list[Path]:
    """One line for each run of walls."""
    if not walls:
        return []
    merged = shapely.line_merge(shapely.multilinestrings(np.array([(wall.a, wall.b) for wall in walls])))
    return [Path(tuple(map(tuple, shapely.get_coordinates(run).tolist())), role) for run in shapely.get_parts(merged)]


@memo(1)
def traced(walls: tuple[Wall, ...]) -> tuple[Mark, ...]:
    if len(walls) > MOST_TRACED:
        return ()
    plain, openings = [w for w in walls if w.kind == "wall"], [w for w in walls if w.kind != "wall"]
    return (*runs(plain, "route"), *runs(openings, "warning"))


@memo(1)
def hairlines(walls: tuple[Wall, ...]) -> tuple[Mark, ...]:
    return tuple(runs(walls, "guide")) if len(walls) <= MOST_TRACED else ()
