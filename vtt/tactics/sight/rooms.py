"""The room round a point: as far as its walls, its windows and its doors, open or shut."""

from typing import cast

import numpy as np
import shapely

from vtt.geometry.sight_mask import Mask, of_shapes, sides
from vtt.geometry.squares import Point, square_at
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.tactics.barriers import FixedBarriers, barriers
from vtt.tactics.ground import ground
from vtt.tactics.sight.regions import optics

_OVERSHOOT = 0.03  # squares added to each end of a wall, so that a hairline gap doesn't join two rooms
_SEARCHES = (16, 64, 4096)  # squares round the point


def room_at(scene: Scene, point: Point) -> shapely.Polygon | None:
    """None off the map and in rock."""
    if not ground(scene).has_floor(point):
        return None
    x, y = square_at(point)
    for reach in _SEARCHES:
        # Searches start from a coarse lattice, so that a moving pointer finds the last one's rooms again.
        left, top = x // reach * reach - reach, y // reach * reach - reach
        box = max(0, left), max(0, top), min(scene.columns, left + 3 * reach), min(scene.rows, top + 3 * reach)
        rooms = _rooms(barriers(scene).layout, box)
        found = rooms.query(shapely.Point(point), predicate="intersects")
        if not len(found):
            return None
        room: shapely.Polygon = rooms.geometries[found[0]]
        edges = zip(room.bounds, box, (0, 0, scene.columns, scene.rows), strict=True)
        if not any(own == searched != limit for own, searched, limit in edges):
            return room
    return None


def room_region(scene: Scene, room: shapely.Polygon) -> Mask:
    """With the pillars that stand in it."""
    lens = optics(scene)
    shape = np.array([room])
    return of_shapes(shape, lens.size) | lens.objects.region(lens.objects.met_by(sides(shape)), lens.size)


@memo(8)
def _rooms(layout: FixedBarriers, box: tuple[int, int, int, int]) -> shapely.STRtree:
    frame = shapely.box(*box)
    rows = [
        row for row in layout.tree.query(frame).tolist() if row >= len(layout.walls) or not layout.walls[row].outline
    ]
    ends = layout.segments[rows].reshape(-1, 2, 2)
    along = ends[:, 1] - ends[:, 0]
    length = np.hypot(*along.T)
    overshoot = along[length > 0] / length[length > 0, None] * _OVERSHOOT
    lines = np.asarray(shapely.linestrings(ends[length > 0] + np.stack((-overshoot, overshoot), axis=1)))
    noded = shapely.union_all([*lines, frame.exterior], grid_size=1e-6)
    # Polygonizing holds up every other thread, so it is given few lines.
    faces = shapely.get_parts(shapely.polygonize([shapely.line_merge(_without_loose_ends(noded))]))
    return shapely.STRtree(faces[shapely.intersects(frame, shapely.point_on_surface(faces))])


def _without_loose_ends(noded: shapely.Geometry) -> shapely.MultiLineString:
    lines = shapely.get_parts(noded)
    after = shapely.get_num_coordinates(lines).cumsum()
    ends = shapely.get_coordinates(lines)[np.stack((np.append(0, after[:-1]), after - 1))] @ (1, 1j)
    _, node, meeting = np.unique(ends, return_inverse=True, return_counts=True)
    return cast(shapely.MultiLineString, shapely.multilinestrings(lines[(meeting[node] > 1).all(axis=0)]))
