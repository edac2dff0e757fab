"""Finding what lies under the pointer."""

import shapely

from vtt.geometry.squares import Point
from vtt.geometry.wall_index import wall_tree
from vtt.geometry.walls import Wall
from vtt.model.scene import Scene

Box = tuple[float, float, float, float]  # left, top, right, bottom


def walls_meeting(walls: tuple[Wall, ...], shape: shapely.Geometry, within: float = 1e-9) -> list[Wall]:
    rows = wall_tree(walls).query(shape, predicate="dwithin", distance=within)
    return [walls[row] for row in sorted(rows.tolist())]


def wall_near(scene: Scene, point: Point, radius: float, only_doors: bool = False) -> Wall | None:
    """The nearest wall within `radius` squares. A door wins a tie with the wall that it stands in."""
    spot = shapely.Point(point)
    near = [wall for wall in walls_meeting(scene.walls, spot, radius) if wall.opens or not only_doors]
    return min(near, key=lambda w: (round(spot.distance(shapely.LineString((w.a, w.b))), 6), not w.opens), default=None)
