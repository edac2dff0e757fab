"""Finding and revealing rooms. Among thousands of walls that takes a moment, and goes to the background."""

import shapely

from vtt.engine.knowledge.fog import FogAll, FogChange, FogRoom
from vtt.geometry.squares import Point
from vtt.tactics.barriers import FixedBarriers, barriers
from vtt.tactics.sight.rooms import room_at
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.previewing import PointerWork

_MOST_AT_ONCE = 800  # wall segments


def fog_room(desk: Desk, point: Point, *, cover: bool = False) -> None:
    _do(desk, "Finding the room", FogRoom(point, cover=cover))


def reveal_all(desk: Desk) -> None:
    _do(desk, "Revealing the map", FogAll())


def _do(desk: Desk, title: str, command: FogChange) -> None:
    if len(barriers(desk.game.scene).layout.segments) <= _MOST_AT_ONCE:
        desk.do(command)
    else:
        desk.do_in_background(title, command)


class PointedRoom:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._search = PointerWork[tuple[FixedBarriers, Point, shapely.Polygon | None]](desk)

    def at(self, point: Point) -> shapely.Polygon | None:
        """None, too, until it is found."""
        scene = self._desk.game.scene
        walls = barriers(scene).layout
        if len(walls.segments) <= _MOST_AT_ONCE:
            return room_at(scene, point)
        if self._search.latest:
            among, asked, room = self._search.latest
            if among is walls and (point == asked or (room is not None and shapely.contains_xy(room, *point))):
                return room
        self._search.start(lambda: (walls, point, room_at(scene, point)))
        return None
