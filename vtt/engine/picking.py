"""Finding what lies under the pointer."""

import numpy as np
import shapely

from vtt.geometry.arrays import Floats
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.scene import Scene

Box = tuple[float, float, float, float]  # left, top, right, bottom


@memo(4)
def wall_segments(walls: tuple[Wall, ...]) -> Floats:
    """Rows of x1, y1, x2, y2, in the order of `walls`."""
    return np.array([(*wall.a, *wall.b) for wall in walls], np.float64).reshape(-1, 4)


@memo(4)
def wall_tree(walls: tuple[Wall, ...]) -> shapely.STRtree:
    """Indexed in the order of `walls`."""
    return shapely.STRtree(np.asarray(shapely.linestrings(wall_segments(walls).reshape(-1, 2, 2))))


def walls_meeting(walls: tuple[Wall, ...], shape: shapely.Geometry, within: float = 1e-9) -> list[Wall]:
    rows = wall_tree(walls).query(shape, predicate="dwithin", distance=within)
    return [walls[row] for row in sorted(rows.tolist())]


def wall_near(scene: Scene, point: Point, radius: float, only_doors: bool = False) -> Wall | None:
    """The nearest wall within `radius` squares. A door wins a tie with the wall that it stands in."""
    spot = shapely.Point(point)
    near = [wall for wall in walls_meeting(scene.walls, spot, radius) if wall.opens or not only_doors]
    return min(near, key=lambda w: (round(spot.distance(shapely.LineString((w.a, w.b))), 6), not w.opens), default=None)
