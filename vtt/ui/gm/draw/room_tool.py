"""Rooms: a drag draws one, and a click on its wall puts in a door."""

from PySide6.QtWidgets import QWidget

from vtt.engine.map.building import DrawRoom, oval, rectangle
from vtt.geometry.squares import Point
from vtt.ui.gm.draw.base import dot
from vtt.ui.gm.draw.chain import CHAIN_HINT, ChainTool
from vtt.ui.gm.draw.controls import bar, divider, snap_box
from vtt.ui.gm.draw.door_tool import doorway_marks, doorway_under, opening_for, place
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import Segments, check_box
from vtt.view.marks import Mark, Path

_SHAPES = (
    ("rectangle", "Rectangle", "mdi6.rectangle-outline"),
    ("round", "Round", "mdi6.circle-outline"),
    ("polygon", "Polygon", "mdi6.pentagon-outline"),
)


class RoomTool(ChainTool):
    name = "Room"
    icon = "mdi6.floor-plan"
    key = "M"
    traces_walls = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shape = "rectangle"
        self.join = False

    def hint(self) -> str:
        if self.shape == "polygon":
            return CHAIN_HINT if self.points else "Click the room's corners one by one."
        return "Drag out a room or a corridor; with Shift it joins the rooms that it touches. Click a wall for a door."

    def options(self) -> QWidget:
        tip = "Open the new room into those that it touches, for corridors and L shapes. Or hold Shift."
        join = check_box("Join", self.join, lambda on: setattr(self, "join", on), tip)
        return bar(Segments(_SHAPES, self.shape, self._set_shape), divider(), join, snap_box(self.step, self.set_step))

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        if self.shape == "polygon":
            return self.chain_marks(pointer, closed=True)
        if pointer is None:
            return []
        if box := self._box(pointer):
            outline = Path(self._corners(*box), "edit", closed=True, filled=True, dashed=self.join or pointer.shift)
            return [outline, self.size_caption(*box)]
        doorway = None if self.dragging else doorway_under(self.scene, pointer)
        door = doorway_marks(doorway, opening_for(self.scene, doorway, "door")) if doorway else []
        return [*door, dot(self.snapped(pointer, self.step), pointer)]

    def finish(self, pointer: Pointer) -> None:
        if self.shape == "polygon":
            self.add_point(pointer)
        elif box := self._box(pointer):
            self.build(self._corners(*box))
        elif self.pressed and not self.dragging and (doorway := doorway_under(self.scene, self.pressed)):
            self.desk.do(place(doorway, opening_for(self.scene, doorway, "door")))

    def build(self, points: tuple[Point, ...]) -> None:
        pointer = self.desk.canvas.pointer
        self.desk.do(DrawRoom(points, self.join or (pointer is not None and pointer.shift)))

    def _set_shape(self, shape: str) -> None:
        self.shape = shape
        self.cancel()

    def _corners(self, first: Point, second: Point) -> tuple[Point, ...]:
        return (oval if self.shape == "round" else rectangle)(first, second)

    def _box(self, pointer: Pointer) -> tuple[Point, Point] | None:
        """A drag along a row of squares is a corridor of that row, though both ends snap to one grid line."""
        if not (self.pressed and self.dragging):
            return None
        first, second = list(self.snapped(self.pressed, self.step)), list(self.snapped(pointer, self.step))
        if first == second:
            return None
        for axis in (0, 1):
            if first[axis] == second[axis]:
                first[axis] = self.square_on_map(self.pressed)[axis]
                second[axis] = first[axis] + 1
        return (first[0], first[1]), (second[0], second[1])
