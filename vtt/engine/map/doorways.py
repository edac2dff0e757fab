"""Where one click puts a door, and the command that puts it there."""

import math
from itertools import pairwise

import shapely

from vtt.engine.checks import check_point
from vtt.engine.command import Command
from vtt.engine.map.picking import wall_near, walls_meeting
from vtt.engine.map.terrain import carve
from vtt.engine.map.wall_merging import NEAR, Segment, breach, lay
from vtt.engine.map.walls import retyped, set_walls
from vtt.errors import Refusal
from vtt.geometry.squares import Point, Square, square_at
from vtt.geometry.terrain import SOLID
from vtt.geometry.walls import Wall, WallKind
from vtt.model.draft import Draft
from vtt.model.record import Record
from vtt.model.scene import Scene
from vtt.tactics.barriers import barriers

WIDEST_CORRIDOR = 3
THICKEST_ROCK = 2
_SHORTEST_STUB = 0.25
_CROOKED_RADIUS = 0.75


class Doorway(Record, frozen=True):
    a: Point
    b: Point
    tunnel: tuple[Square, ...] = ()  # the rock between the door and open ground behind it
    bends: tuple[Point, ...] = ()  # the corners of the crooked wall that it replaces, from `a` to `b`


def doorway_at(scene: Scene, point: Point, reach: float = 0.25) -> Doorway | None:
    """On the wall or rock face within `reach`; failing that across the corridor, or on what is a little further."""
    if not scene.holds(square_at(point)):
        return _on_wall(scene, point, reach)
    return (
        _on_wall(scene, point, reach)
        or _on_rock_face(scene, point, reach)
        or _across_corridor(scene, point)
        or _on_wall(scene, point, 0.5)
        or _on_rock_face(scene, point, 0.5)
    )


def grid_edges(point: Point) -> list[Segment]:
    """The nearest upright edge and the nearest level edge of the point's square, the nearer first."""
    x, y = square_at(point)
    column, row = float(round(point[0])), float(round(point[1]))
    edges: list[Segment] = [((column, y), (column, y + 1)), ((x, row), (x + 1, row))]
    return edges if abs(point[0] - column) <= abs(point[1] - row) else edges[::-1]


def _on_wall(scene: Scene, point: Point, reach: float) -> Doorway | None:
    wall = wall_near(scene, point, reach)
    if wall is None or math.dist(wall.a, wall.b) <= NEAR:
        return None
    a, b = _one_square_of(wall, point) if wall.kind == "wall" else (wall.a, wall.b)
    doorway = Doorway(a, b, _tunnel(scene, (a, b)))
    if wall.kind == "wall" and max(abs(a[0] - b[0]), abs(a[1] - b[1])) < 1 - NEAR:
        doorway = _through_crooked_wall(scene, wall, point) or doorway
    return doorway if all(0 <= x <= scene.columns and 0 <= y <= scene.rows for x, y in (doorway.a, doorway.b)) else None


def _through_crooked_wall(scene: Scene, wall: Wall, point: Point) -> Doorway | None:
    """A cave's wall is made of pieces too short to walk through, so the door takes the place of several."""
    foot = shapely.Point(shapely.shortest_line(shapely.LineString((wall.a, wall.b)), shapely.Point(point)).coords[0])
    near = [(w.a, w.b) for w in walls_meeting(scene.walls, foot, _CROOKED_RADIUS) if w.kind == "wall"]
    runs = shapely.line_merge(shapely.MultiLineString(near).intersection(foot.buffer(_CROOKED_RADIUS)))
    run = min(shapely.get_parts(runs), key=foot.distance)
    a, *bends, b = ((x, y) for x, y in run.coords)
    return Doorway(a, b, bends=tuple(bends)) if bends and math.dist(a, b) > math.dist(wall.a, wall.b) else None


def _one_square_of(wall: Wall, point: Point) -> Segment:
    """The part of a wall between two grid lines, so that a creature can step through it."""
    axis = 0 if abs(wall.b[0] - wall.a[0]) >= abs(wall.b[1] - wall.a[1]) else 1
    start, end = sorted((wall.a, wall.b), key=lambda corner: corner[axis])
    foot = shapely.shortest_line(shapely.LineString((start, end)), shapely.Point(point)).coords[0][axis]
    low = max(start[axis], min(math.floor(foot), end[axis] - 1))

    def at(value: float) -> Point:
        other = start[1 - axis] + (end[1 - axis] - start[1 - axis]) * (value - start[axis]) / (end[axis] - start[axis])
        return (value, other) if axis == 0 else (other, value)

    return (
        start if low - start[axis] < _SHORTEST_STUB else at(low),
        end if end[axis] - (low + 1) < _SHORTEST_STUB else at(low + 1),
    )


def _is_rock(scene: Scene, square: Square) -> bool:
    return scene.holds(square) and scene.terrain[square[1]][square[0]] == SOLID


def _way_into_rock(scene: Scene, edge: Segment) -> tuple[Square, Square] | None:
    """For a grid edge with rock on just one side: the rock's square, and the step that leads deeper."""
    (x, y), far = sorted(edge)
    if x % 1 or y % 1 or far not in ((x + 1, y), (x, y + 1)):
        return None
    dx, dy = (1, 0) if far[0] == x else (0, 1)
    after, before = (int(x), int(y)), (int(x) - dx, int(y) - dy)
    if _is_rock(scene, after) == _is_rock(scene, before) or not (scene.holds(after) and scene.holds(before)):
        return None
    return (after, (dx, dy)) if _is_rock(scene, after) else (before, (-dx, -dy))


def _tunnel(scene: Scene, edge: Segment) -> tuple[Square, ...]:
    way = _way_into_rock(scene, edge)
    if way is None:
        return ()
    (x, y), (dx, dy) = way
    squares = [(x + dx * depth, y + dy * depth) for depth in range(THICKEST_ROCK + 1)]
    for depth, square in enumerate(squares):
        if scene.holds(square) and not _is_rock(scene, square):
            return tuple(squares[:depth])
    return ()


def _on_rock_face(scene: Scene, point: Point, reach: float) -> Doorway | None:
    for edge in grid_edges(point):
        if shapely.LineString(edge).distance(shapely.Point(point)) <= reach and _way_into_rock(scene, edge):
            return Doorway(*edge, _tunnel(scene, edge))
    return None


def _across_corridor(scene: Scene, point: Point) -> Doorway | None:
    if _is_rock(scene, square_at(point)):
        return None
    spans = [span for edge in grid_edges(point) if (span := _span(scene, edge))]
    return Doorway(*min(spans, key=lambda span: math.dist(*span))) if spans else None


def _span(scene: Scene, edge: Segment) -> Segment | None:
    """The grid line through this edge, as far as the first barrier each way."""
    (ax, ay), (bx, by) = edge
    middle = (ax + bx) / 2, (ay + by) / 2
    tree = barriers(scene).layout.tree
    ends = []
    for way in (-WIDEST_CORRIDOR, WIDEST_CORRIDOR):
        ray = shapely.LineString((middle, (middle[0] + (bx - ax) * way, middle[1] + (by - ay) * way)))
        met = shapely.intersection(ray, tree.geometries[tree.query(ray, predicate="intersects")])
        touches = [(x, y) for x, y in shapely.get_coordinates(met).tolist()]
        if not touches or shapely.dwithin(met, shapely.Point(middle), NEAR).any():
            return None
        ends.append(min(touches, key=lambda touch: math.dist(touch, middle)))
    return (ends[0], ends[1]) if 0.5 <= math.dist(*ends) <= WIDEST_CORRIDOR else None


class PlaceDoor(Command, frozen=True):
    """Whatever stood in the doorway gives way."""

    doorway: Doorway
    kind: WallKind | None = "door"  # None leaves an open archway
    locked: bool = False
    gate: bool = False

    def run(self, draft: Draft) -> None:
        scene, tunnel = draft.scene, self.doorway.tunnel
        a, b = check_point(scene, self.doorway.a), check_point(scene, self.doorway.b)
        if math.dist(a, b) <= NEAR:
            raise Refusal("A door needs two different ends.")
        crooked = pairwise((a, *(check_point(scene, bend) for bend in self.doorway.bends), b))
        walls = breach(scene.walls, [piece for piece in crooked if math.dist(*piece) > NEAR])
        if self.kind is not None:
            walls = lay(walls, [retyped(Wall(0, a, b), self.kind, self.locked, self.gate)], replace=True)
        if tunnel and self.kind != "wall" and (way := _way_into_rock(scene, (a, b))):
            dx, dy = (step * len(tunnel) for step in way[1])
            walls = breach(walls, [((a[0] + dx, a[1] + dy), (b[0] + dx, b[1] + dy))], only_plain=True)
            carve(draft, tunnel)
        set_walls(draft, walls)
