"""Commands that draw walls and rooms."""

import math
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.checks import check_point
from vtt.engine.command import Command
from vtt.engine.map.picking import walls_meeting
from vtt.engine.map.terrain import carve
from vtt.engine.map.wall_merging import NEAR, Segment, breach, lay, segments_of
from vtt.engine.map.walls import WallType, retyped, set_walls, wall_name
from vtt.errors import Refusal
from vtt.geometry.squares import Point, Square, square_at
from vtt.geometry.terrain import SOLID
from vtt.geometry.wall_index import as_chains, wall_segments, wall_tree
from vtt.geometry.walls import Wall, WallKind
from vtt.model.draft import Draft
from vtt.model.scene import Scene

# How far from a new room to look for the rest of the rooms that it joins.
_ROOM_REACH = 60


class DrawWalls(Command, frozen=True):
    """A chain of walls through the points."""

    points: tuple[Point, ...]
    kind: WallKind = "wall"
    locked: bool = False
    gate: bool = False

    def run(self, draft: Draft) -> None:
        points = [check_point(draft.scene, point) for point in self.points]
        if not any(math.dist(*pair) > NEAR for pair in pairwise(points)):
            raise Refusal("A wall needs two different ends.")
        segments = segments_of(shapely.unary_union(shapely.LineString(points)))
        new = (retyped(Wall(0, a, b), self.kind, self.locked, self.gate) for a, b in segments)
        set_walls(draft, lay(draft.scene.walls, new))

    @property
    def label(self) -> str:
        return f"draw {wall_name(WallType(self.kind, gate=self.gate))}"


class DrawRoom(Command, frozen=True):
    """Walls round the corners, and floor in place of any rock inside."""

    corners: tuple[Point, ...]
    join: bool = False  # it becomes one with the rooms that it touches or overlaps

    def run(self, draft: Draft) -> None:
        scene = draft.scene
        corners = [check_point(scene, corner) for corner in self.corners]
        room = shapely.make_valid(shapely.Polygon(corners if len(corners) > 2 else None), method="structure")
        if room.area < 0.01:
            raise Refusal("A room needs some space between its walls.")
        room = shapely.MultiPolygon([part for part in shapely.get_parts(room) if isinstance(part, shapely.Polygon)])
        walls, outline = scene.walls, segments_of(room.boundary)
        if self.join:
            walls, outline = _joined(scene, room)
        set_walls(draft, lay(walls, (Wall(0, a, b) for a, b in outline)))
        carve(draft, _squares_under(scene, room))


def rectangle(first: Point, second: Point) -> tuple[Point, ...]:
    return first, (second[0], first[1]), second, (first[0], second[1])


def oval(first: Point, second: Point) -> tuple[Point, ...]:
    """Inside the box between the points. It has flat sides at the box's edges, which take a door or a corridor."""
    (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
    # The flat sides are one or two squares long, so that they end on grid lines.
    across, down = (max(0.0, (side - 2 + side % 2) / 2) for side in (right - left, bottom - top))
    steps = max(2, min(8, round(max(across, down) * 1.5)))
    centres = (right - across, bottom - down), (left + across, bottom - down), (left + across, top + down)
    corners = []
    for quarter, (x, y) in enumerate((*centres, (right - across, top + down))):
        for step in range(steps + 1):
            angle = (quarter + step / steps) * math.pi / 2
            corners.append((round(x + across * math.cos(angle), 4), round(y + down * math.sin(angle), 4)))
    return tuple(dict.fromkeys(corners))


def _squares_under(scene: Scene, shape: BaseGeometry) -> list[Square]:
    """Those of the map's squares that the shape covers any part of."""
    left, top, right, bottom = shape.bounds
    ys, xs = np.mgrid[
        max(0, math.floor(top)) : min(scene.rows, math.ceil(bottom)),
        max(0, math.floor(left)) : min(scene.columns, math.ceil(right)),
    ]
    shapely.prepare(shape)
    under = shapely.contains_xy(shape, xs + 0.5, ys + 0.5)
    rest_x, rest_y = xs[~under], ys[~under]
    under[~under] = shapely.intersects(shape, shapely.box(rest_x + 0.01, rest_y + 0.01, rest_x + 0.99, rest_y + 0.99))
    return list(zip(xs[under].tolist(), ys[under].tolist(), strict=True))


def _joined(scene: Scene, room: shapely.MultiPolygon) -> tuple[tuple[Wall, ...], list[Segment]]:
    """The walls that stay, and the outline to add, when a room opens into the spaces round it."""
    neighbours = _neighbours(scene, room)
    inside = shapely.unary_union([room, neighbours]).buffer(NEAR, join_style="mitre").buffer(-2 * NEAR)
    shapely.prepare(inside)

    def parted(line: BaseGeometry, by: BaseGeometry) -> list[Segment]:
        return segments_of(line.intersection(by)) + segments_of(line.difference(by))

    def within(segment: Segment) -> bool:
        return bool(inside.contains(shapely.LineString(segment).centroid))

    old = [shapely.LineString((wall.a, wall.b)) for wall in walls_meeting(scene.walls, room)]
    doomed = [piece for line in old for piece in segments_of(line.intersection(room)) if within(piece)]
    outline = [piece for piece in parted(room.boundary, neighbours) if not within(piece)]
    return breach(scene.walls, doomed, only_plain=True), outline


def _neighbours(scene: Scene, room: shapely.MultiPolygon) -> BaseGeometry:
    """The walled rooms that this one touches and, where it is dug out of rock, the open ground too."""

    def is_rock(square: Square) -> bool:
        return not scene.holds(square) or scene.terrain[square[1]][square[0]] == SOLID

    near = np.sort(wall_tree(scene.walls).query(room.envelope, predicate="dwithin", distance=_ROOM_REACH))
    lines = shapely.unary_union(as_chains(wall_segments(scene.walls)[near]))
    faces = shapely.get_parts(shapely.polygonize([lines]))
    faces = faces[shapely.intersects(faces, room)]
    rooms = shapely.unary_union([f for f in faces if not is_rock(square_at(f.representative_point().coords[0]))])
    if not any(map(is_rock, _squares_under(scene, room))):
        return rooms
    rim = _squares_under(scene, room.boundary.buffer(0.5))
    floor = [shapely.box(x, y, x + 1, y + 1) for x, y in rim if not is_rock((x, y))]
    return shapely.unary_union([rooms, *(box for box in floor if box.intersection(rooms).area < NEAR)])
