"""Doors, windows and archways, one click each."""

from PySide6.QtWidgets import QWidget

from vtt.engine.command import Command
from vtt.engine.map.doorways import Doorway, PlaceDoor, doorway_at, grid_edges
from vtt.engine.map.picking import wall_near
from vtt.engine.map.walls import WALL_TYPES, WallType
from vtt.model.scene import Scene
from vtt.ui.gm.draw.base import DrawingTool, reach
from vtt.ui.gm.draw.controls import WALL_ICONS, bar, wall_palette
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.view.marks import Badge, Mark, Path, Squares

OPENINGS = [name for name in WALL_ICONS if name != "wall"]


def doorway_under(scene: Scene, pointer: Pointer) -> Doorway | None:
    return doorway_at(scene, pointer.point, max(0.25, min(reach(pointer), 0.4)))


def opening_for(scene: Scene, doorway: Doorway, name: str) -> str:
    """A second click on a door of the same type bricks it up again."""
    there = wall_near(scene, ((doorway.a[0] + doorway.b[0]) / 2, (doorway.a[1] + doorway.b[1]) / 2), 0.01)
    if there is None or {there.a, there.b} != {doorway.a, doorway.b}:
        return name
    return "wall" if WALL_TYPES.get(name) == WallType(there.kind, there.locked, there.gate) else name


def place(doorway: Doorway, name: str) -> Command:
    return PlaceDoor(doorway, None) if name == "archway" else PlaceDoor(doorway, *WALL_TYPES[name])


def doorway_marks(doorway: Doorway, name: str) -> list[Mark]:
    middle = (doorway.a[0] + doorway.b[0]) / 2, (doorway.a[1] + doorway.b[1]) / 2
    tunnel = [Squares(frozenset(doorway.tunnel), "edit")] if doorway.tunnel else []
    return [*tunnel, Path((doorway.a, doorway.b), "edit"), Badge(middle, "edit", WALL_ICONS[name])]


class DoorTool(DrawingTool):
    name = "Door"
    icon = "mdi6.door"
    key = "O"
    traces_walls = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.opening = "door"

    def hint(self) -> str:
        return (
            "Click a wall, a rock face or a corridor. Drag along a wall for a wider one. Click it again to wall it up."
        )

    def options(self) -> QWidget:
        return bar(wall_palette(OPENINGS, self.opening, lambda name: setattr(self, "opening", name)))

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        plan = self._plan(pointer) if pointer else None
        return doorway_marks(*plan) if plan else []

    def finish(self, pointer: Pointer) -> None:
        if plan := self._plan(pointer):
            self.desk.do(place(*plan))

    def double_click(self, pointer: Pointer) -> None:
        """The second click would only take the door away again."""

    def _plan(self, pointer: Pointer) -> tuple[Doorway, str] | None:
        scene = self.scene
        if self.pressed and self.dragging:
            a, b = self.snapped(self.pressed, 1), self.snapped(pointer, 1)
            if a != b:
                return Doorway(a, b), self.opening
        doorway = doorway_under(scene, pointer)
        if doorway is None and scene.holds(pointer.square):
            doorway = Doorway(*grid_edges(pointer.point)[0])
        return (doorway, opening_for(scene, doorway, self.opening)) if doorway else None
