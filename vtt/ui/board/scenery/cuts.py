"""Where a free wall runs beside solid ground, the rock follows the wall and not the squares."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.geometry.arrays import Flags
from vtt.geometry.squares import Square
from vtt.ui.board.scenery.noise import Field
from vtt.ui.board.scenery.shapes import NOTHING, as_lines, spread

_AROUND = np.array([(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)])


def exposed(walls: Field, solid: Flags, origin: Square) -> Field:
    """The walls less the stretches that line a face of rock, so that a secret door there looks like the rest."""
    if not solid.any():
        return walls
    local, rock = walls - origin * 2, np.pad(solid, 1)
    level, upright = ((local[:, n] == local[:, n + 2]) & (local[:, n] % 1 == 0) for n in (1, 0))
    parts = [local[~level & ~upright]]
    for rows, order, grid in ((level, [0, 1, 2, 3], rock), (upright & ~level, [1, 0, 3, 2], rock.T)):
        x1, y, x2, _ = local[rows][:, order].T
        left, right = np.minimum(x1, x2).clip(-1, grid.shape[1]), np.maximum(x1, x2).clip(-1, grid.shape[1])
        counts = (np.ceil(right) - np.floor(left)).astype(int)
        wall = np.repeat(np.arange(len(counts)), counts)
        x = np.floor(left)[wall] + np.arange(len(wall)) - (counts.cumsum() - counts)[wall]
        below = np.column_stack((x, y[wall])).astype(int) + 1
        pieces = np.column_stack((np.maximum(x, left[wall]), y[wall], np.minimum(x + 1, right[wall]), y[wall]))
        parts.append(pieces[~_at(grid, below) & ~_at(grid, below - (0, 1))][:, order])
    result: Field = np.vstack(parts) + origin * 2
    return result


def cut_squares(solid: Flags, origin: Square, walls: Field) -> tuple[Flags, BaseGeometry]:
    """The squares at the rock's edge that walls cut, and the parts of them that are open floor."""
    cut = np.zeros_like(solid)
    on_grid = ((walls[:, :2] == walls[:, 2:]) & (walls[:, :2] % 1 == 0)).any(axis=1)
    if on_grid.all() or solid.all() or not solid.any():
        return cut, NOTHING
    y, x = np.nonzero(spread(solid) & spread(~solid))
    lines = np.asarray(shapely.linestrings(walls.reshape(-1, 2, 2) - origin))
    square, wall = shapely.STRtree(lines).query(shapely.box(x + 0.01, y + 0.01, x + 0.99, y + 0.99), "intersects")
    if not len(square):
        return cut, NOTHING
    square, wall = np.flatnonzero(np.bincount(square)), np.flatnonzero(np.bincount(wall))  # each of them once
    x, y = x[square], y[square]
    cut[y, x] = True
    edges = shapely.union_all([*shapely.boundary(shapely.box(x, y, x + 1, y + 1)), *lines[wall]])
    pieces = shapely.get_parts(shapely.polygonize([edges]))
    inside = shapely.get_coordinates(shapely.point_on_surface(pieces))
    kept = _at(cut, inside.astype(int)) & (inside >= 0).all(axis=1) & (inside < cut.shape[::-1]).all(axis=1)
    pieces, inside = pieces[kept], inside[kept]
    squares = inside.astype(int)
    rock = _at(solid, squares) & shapely.contains_xy(pieces, *(squares + 0.5).T)
    rock |= _is_rock(inside, solid, cut, as_lines(walls - origin * 2))
    floor = shapely.coverage_union_all(pieces[~rock])
    return cut, NOTHING if floor.is_empty else shapely.transform(floor, lambda points: points + origin)


def _is_rock(points: Field, solid: Flags, cut: Flags, walls: BaseGeometry) -> Flags:
    """A piece is like the nearest whole square that it can see; failing that, like the nearest cut one."""
    squares = points.astype(int)[:, None] + _AROUND
    centres = squares + 0.5
    rays = shapely.linestrings(np.stack(np.broadcast_arrays(points[:, None] + 1e-6, centres), axis=2))
    shapely.prepare(walls)
    cost = np.hypot(*(centres - points[:, None]).T).T + 3 * _at(cut, squares) + 9 * shapely.intersects(walls, rays)
    return _at(solid, squares[np.arange(len(points)), cost.argmin(axis=1)])


def _at(mask: Flags, squares: np.typing.NDArray[np.int_]) -> Flags:
    found: Flags = mask[squares[..., 1].clip(0, mask.shape[0] - 1), squares[..., 0].clip(0, mask.shape[1] - 1)]
    return found
