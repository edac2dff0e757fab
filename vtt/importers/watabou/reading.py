"""Watabou's One Page Dungeon JSON."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.squares import Point, Square
from vtt.geometry.terrain import outline
from vtt.geometry.walls import Wall, WallKind
from vtt.importers.common import cells, layout
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.model.features import Note
from vtt.model.game import Game
from vtt.model.scene import Scene

_LEAVES: dict[int, WallKind] = {1: "door", 4: "bars", 5: "door", 6: "secret", 7: "door"}
_OPENINGS, _STAIRS, _ENTRANCE = (0, 2), (3, 8, 9), 3
_PILLAR = 0.14  # half its width, in squares
_MOST_ROOMS = 20_000
_MOST_ROUND = 3000


class _Room(NamedTuple):
    x: int
    y: int
    width: int
    depth: int
    round: bool


def is_watabou(document: Any) -> bool:
    return isinstance(document, dict) and isinstance(document.get("rects"), list)


def read_watabou(document: Any, job: Import) -> Game:
    file = Value(document)
    rooms = [_room(rect) for rect in file["rects"].items(_MOST_ROOMS)]
    if not rooms:
        raise FileProblem("The dungeon has no rooms.")
    left, top = min(room.x for room in rooms), min(room.y for room in rooms)
    rooms = [room._replace(x=room.x - left, y=room.y - top) for room in rooms]
    columns, rows = max(room.x + room.width for room in rooms), max(room.y + room.depth for room in rooms)
    layout.check_size(columns, rows)

    def place(value: Value) -> Point:
        x, y = value.point()
        return x - left, y - top

    def cell(value: Value) -> Square:
        x, y = place(value)
        return round(x), round(y)

    floor, inside, drawn = _floor_and_walls(rooms, columns, rows)
    flights, entrance, strange, astray = [], (rooms[0].x, rooms[0].y), 0, 0
    for door in file["doors"].items(_MOST_ROOMS):
        at, type = cell(door), door["type"].whole(1)
        if not cells.is_marked(floor, *at):
            astray += 1
        elif type in _LEAVES:
            drawn.append(cells.leaf(at, _travel(door, at, floor), _LEAVES[type]))
        elif type in _STAIRS:
            flights.append((at, _travel(door, at, floor)))
            entrance = at if type == _ENTRANCE else entrance
        else:
            strange += type not in _OPENINGS
    job.tell(astray, "door", "Left out {} not on any floor.")
    job.tell(strange, "doorway", "Left {} of an unknown type open.")
    for column in file["columns"].items(_MOST_ROOMS):
        drawn += _pillar(place(column))

    water = np.zeros_like(floor)
    pools = [cell(each) for each in file["water"].items(limits.MAP_SIDE**2)]
    wet = [(x, y) for x, y in pools if cells.is_marked(inside, x, y)]
    for x, y in wet:
        water[y, x] = True
    job.tell(len(pools) - len(wet), "water square", "Left out {} under the rock.")

    name = file["title"].words(job.name)
    notes = [Note(0, place(note["pos"]), note["text"].words(), note["ref"].words()) for note in file["notes"].items()]
    if story := file["story"].words():
        notes.append(Note(0, (entrance[0] + 0.5, entrance[1] + 0.5), story, name))
    scene = Scene(1, name, cells.terrain_of(floor, water), props=cells.stairs(flights))
    scene = layout.with_walls(scene, drawn, (), job, sealed=True)
    return job.game(scene.but(notes=layout.on_map(scene, notes, "note", job)))


def _room(rect: Value) -> _Room:
    width, depth = (math.ceil(rect[key].positive()) for key in "wh")
    return _Room(rect["x"].whole(), rect["y"].whole(), width, depth, rect["rotunda"].flag() and min(width, depth) > 2)


def _travel(door: Value, at: Square, floor: NDArray[np.bool_]) -> cells.Step:
    dx, dy = door["dir"].point() if door["dir"].given else (0, 0)
    if not dx and not dy:
        dx = cells.is_marked(floor, at[0] - 1, at[1]) or cells.is_marked(floor, at[0] + 1, at[1])
    return (1 if dx > 0 else -1, 0) if abs(dx) > abs(dy) else (0, -1 if dy < 0 else 1)


def _floor_and_walls(
    rooms: list[_Room], columns: int, rows: int
) -> tuple[NDArray[np.bool_], NDArray[np.bool_], list[Wall]]:
    """The cells with any floor, those whose middle is on it, and the walls round it."""
    floor = np.zeros((rows, columns), bool)
    for room in rooms:
        floor[room.y : room.y + room.depth, room.x : room.x + room.width] = True
    rotundas = [room for room in rooms if room.round]
    if not rotundas:
        return floor, floor, cells.walls_of(outline(floor))
    if sum(room.width + room.depth for room in rotundas) > 2 * _MOST_ROUND:
        raise FileProblem(f"The dungeon's round rooms are more than {_MOST_ROUND:,} squares across in all, the limit.")
    boxes = [shapely.box(r.x, r.y, r.x + r.width, r.y + r.depth) for r in rooms if not r.round]
    shape = shapely.union_all(boxes + [part for room in rotundas for part in _rotunda(room, floor)], grid_size=1e-4)
    shapely.prepare(shape)
    ys, xs = np.nonzero(floor)
    inside = floor.copy()
    inside[ys, xs] = shapely.contains_xy(shape, xs + 0.5, ys + 0.5)
    floor[ys, xs] = shapely.intersects(shape, shapely.box(xs + 0.01, ys + 0.01, xs + 0.99, ys + 0.99))
    rings = shapely.get_rings(shapely.get_parts(shapely.simplify(shape, 1e-6)))
    corners = [shapely.get_coordinates(ring) for ring in rings]
    return floor, inside, cells.walls_of(np.concatenate([np.hstack((ring[:-1], ring[1:])) for ring in corners]))


def _rotunda(room: _Room, floor: NDArray[np.bool_]) -> list[shapely.Polygon]:
    """The circle through the jambs of a doorway in the middle of each side, and a way to every doorway there is."""
    x, y, width, depth, _ = room
    mid_x, mid_y = x + width / 2, y + depth / 2
    jamb = math.atan2(1, width)
    arc = np.linspace(jamb, math.pi / 2 - jamb, min(width + 1, 12))
    angles = np.concatenate([arc + quarter * math.pi / 2 for quarter in range(4)])
    radius = math.hypot(width, 1) / 2
    circle = np.column_stack((mid_x + radius * np.cos(angles), mid_y + radius * depth / width * np.sin(angles)))
    parts = [shapely.Polygon(circle)]
    for side, edge in ((y - 1, y), (y + depth, y + depth)):
        doorways = [at for at in range(x, x + width) if cells.is_marked(floor, at, side)]
        parts += [shapely.box(at, edge, at + 1, mid_y) for at in doorways]
    for side, edge in ((x - 1, x), (x + width, x + width)):
        doorways = [at for at in range(y, y + depth) if cells.is_marked(floor, side, at)]
        parts += [shapely.box(edge, at, mid_x, at + 1) for at in doorways]
    return parts


def _pillar(at: Point) -> list[Wall]:
    """Pillars stand on grid corners and on circles, so they are outlines and not props, which fill a square."""
    corners = [
        (at[0] + dx * _PILLAR, at[1] + dy * _PILLAR) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    ]
    return [Wall(0, a, b, outline=True) for a, b in itertools.pairwise(corners)]
