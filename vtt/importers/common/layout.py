"""From another tool's geometry, already in squares, to what a scene may hold."""

import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from vtt import limits
from vtt.engine.map.grid_fit import squares_across
from vtt.errors import FileProblem
from vtt.geometry.squares import Point
from vtt.geometry.terrain import filled
from vtt.geometry.walls import Wall
from vtt.importers.common.opened import Import
from vtt.importers.common.sealing import seal
from vtt.model.features import Light, Note
from vtt.model.scene import Scene

Placed = TypeVar("Placed", Light, Note)

# Exports stray a little past their own edge. What lies this close is moved onto it.
_STRAY = 0.5
_SHORTEST = 1e-6


def check_size(columns: float, rows: float) -> None:
    if max(columns, rows) > limits.MAP_SIDE:
        raise FileProblem(f"The map is {columns:,.0f} × {rows:,.0f} squares; the limit is {limits.MAP_SIDE} a side.")


def check_walls(segments: int) -> None:
    if segments > limits.WALLS:
        raise FileProblem(f"The map has more than {limits.WALLS:,} wall segments, which is the limit.")


def blank_scene(name: str, width: float, height: float) -> Scene:
    columns, rows = squares_across(width), squares_across(height)
    check_size(columns, rows)
    return Scene(1, name, filled(columns, rows))


def clip(segments: NDArray[np.float64], columns: int, rows: int) -> NDArray[np.float64]:
    """Rows of x1, y1, x2, y2 cut to the map. One that misses it comes back with no length."""
    start, step = segments[:, :2], segments[:, 2:] - segments[:, :2]
    size = np.array((columns, rows))
    level = np.abs(step) < 1e-12
    safe = np.where(level, 1.0, step)
    near, far = -start / safe, (size - start) / safe
    enter = np.where(level, 0, np.minimum(near, far)).max(axis=1, initial=0)[:, None]
    leave = np.where(level, 1, np.maximum(near, far)).min(axis=1, initial=1)[:, None]
    beside = (level & ((start < -_SHORTEST) | (start > size + _SHORTEST))).any(axis=1, keepdims=True)
    a = np.where(enter > 0, start + enter * step, start)
    b = np.where(leave < 1, start + leave * step, segments[:, 2:])
    cut: NDArray[np.float64] = np.hstack((a, np.where(beside | (enter >= leave), a, b)))
    return np.clip(cut, 0, np.tile(size, 2), out=cut)


def with_walls(
    scene: Scene, drawn: Sequence[Wall], opened: Iterable[int], job: Import, *, sealed: bool = False
) -> Scene:
    """The scene with the walls cut to its edge, hairline gaps closed and ids given. `opened` indexes `drawn`."""
    check_walls(len(drawn))
    whole = np.array([(*wall.a, *wall.b) for wall in drawn], np.float64).reshape(-1, 4)
    cut = clip(whole if sealed else whole.round(9), scene.columns, scene.rows)
    real, on_map = _lengths(whole) > _SHORTEST, _lengths(cut) > _SHORTEST
    opens = np.array([wall.opens for wall in drawn], bool)
    job.tell(int((~real).sum()), "wall", "Left out {} of no length.")
    job.tell(int((real & ~on_map & ~opens).sum()), "wall segment", "Left out {} beyond the map's edge.")
    job.tell(int((real & ~on_map & opens).sum()), "door", "Left out {} beyond the map's edge.")

    kept = np.flatnonzero(on_map).tolist()
    job.progress(0.8, "Joining the walls")
    ends, patches = cut[kept], np.empty((0, 4))
    if not sealed:
        ends, patches, gaps, finished = seal(ends, np.array([not drawn[index].outline for index in kept], bool))
        job.tell(gaps, "hairline gap", "Sealed {} between walls.")
        if not finished:
            job.warn("The walls are too tangled to check them all for gaps. Use Map > Find gaps in walls.")
    size = (scene.columns, scene.rows) * 2
    sources = [drawn[index] for index in kept] + [Wall(0, (0, 0), (0, 0))] * len(patches)
    rows = np.clip(np.concatenate((ends, patches)), 0, size).tolist()
    check_walls(len(rows))
    walls = tuple(
        replace(wall, id=id, a=(row[0], row[1]), b=(row[2], row[3]))
        for id, (wall, row) in enumerate(zip(sources, rows, strict=True), 1)
    )
    ajar = set(opened)
    return scene.but(
        walls=walls, opened=frozenset(id for id, index in enumerate(kept, 1) if index in ajar and drawn[index].opens)
    )


def _lengths(segments: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.hypot(segments[:, 2] - segments[:, 0], segments[:, 3] - segments[:, 1])


def on_map(scene: Scene, things: Sequence[Placed], thing: str, job: Import) -> tuple[Placed, ...]:
    """The lights or notes that are on the map, with ids given."""
    kept: list[Placed] = []
    for each in things:
        x, y = each.at
        at = min(max(x, 0.0), scene.columns), min(max(y, 0.0), scene.rows)
        if math.dist(at, each.at) <= _STRAY:
            kept.append(each.but(id=len(kept) + 1, at=(round(float(at[0]), 9), round(float(at[1]), 9))))
    job.tell(len(things) - len(kept), thing, "Left out {} beyond the map's edge.")
    return tuple(kept)


def lamp(at: Point, bright: float, dim: float, colour: str, *, on: bool = True) -> Light:
    """Radii in feet. Other tools let the bright radius be the larger, and either be negative."""
    bright, dim = (min(max(round(feet, 3), 0.0), limits.FEET) for feet in (bright, dim))
    return Light(0, at, bright, max(bright, dim), colour, on)
