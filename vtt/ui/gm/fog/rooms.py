"""Finding the room at a point. Among thousands of walls that takes a moment, and goes to the background."""

import shapely

from vtt.engine.fog import FogRoom
from vtt.geometry.squares import Point
from vtt.tactics.barriers import Layout, barriers
from vtt.tactics.sight_rooms import room_at
from vtt.ui.gm.shell.desk import Desk

_MOST_AT_ONCE = 800  # wall segments


def fog_room(desk: Desk, point: Point, *, cover: bool = False) -> None:
    scene, walls = desk.game.scene, _walls(desk)

    def change(_room: object) -> None:
        if desk.game.current == scene.id and _walls(desk) is walls:
            desk.do(FogRoom(point, cover=cover))

    if len(walls.segments) <= _MOST_AT_ONCE:
        change(None)
    else:
        # The search is remembered, so the command then finds the room at once.
        desk.jobs.run("Finding the room", lambda _: room_at(scene, point), change)


class PointedRoom:
    """The room under a moving pointer. One search runs at a time; the active tool previews again when it ends."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._searching = False
        self._found: tuple[Layout, Point, shapely.Polygon | None] | None = None

    def at(self, point: Point) -> shapely.Polygon | None:
        scene, walls = self._desk.game.scene, _walls(self._desk)
        if len(walls.segments) <= _MOST_AT_ONCE:
            return room_at(scene, point)
        if self._found and self._found[0] is walls:
            _, asked, room = self._found
            if point == asked or (room is not None and shapely.contains_xy(room, *point)):
                return room

        def done(room: shapely.Polygon | None) -> None:
            self._searching, self._found = False, (walls, point, room)
            self._desk.tools.active.show()

        if not self._searching:
            self._searching = True
            self._desk.jobs.run("", lambda _: room_at(scene, point), done)
        return None


def _walls(desk: Desk) -> Layout:
    return barriers(desk.game.scene).layout
