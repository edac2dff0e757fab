"""Revealing and covering the map by hand."""

import math
from itertools import islice
from typing import Literal

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QWidget

from vtt.engine.knowledge.fog import FogAll, FogShape, FogStroke, SetAmbient, SetFog, brushed
from vtt.engine.map.building import rectangle
from vtt.geometry.squares import Point
from vtt.ui.gm.fog.choices import FOG_MODES, LIGHT_LEVELS, choose
from vtt.ui.gm.fog.rooms import PointedRoom, fog_room, reveal_all
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.keys import ENTER, shifted
from vtt.ui.widgets import Segments, button, combo_box, frame, row, spin_box
from vtt.view.marks import Mark, Path, Ring

Shape = Literal["room", "brush", "polygon"]

_SHAPES: tuple[tuple[Shape, str, str], ...] = (
    ("room", "Room or box", "mdi6.floor-plan"),
    ("brush", "Brush", "mdi6.brush"),
    ("polygon", "Polygon", "mdi6.vector-polygon"),
)
_NEAR_PIXELS = 10
_MOST_HOLES = 40  # outlined round pillars; a forest would have thousands


class FogTool(Tool):
    name = "Fog"
    icon = "mdi6.weather-fog"
    key = "F"
    group = 2
    takes = (*ENTER, Qt.Key.Key_Backspace)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._shape: Shape = "room"
        self._room = PointedRoom(desk)
        self._covering = False
        self._width = 2
        self._pointer: Pointer | None = None
        self._pressed: Pointer | None = None
        self._boxing = False
        self._points: list[Point] = []
        self._choices: tuple[QComboBox, QComboBox] | None = None

    def take_up_rooms(self) -> None:
        self._shape, self._covering = "room", False
        self.desk.tools.use(self)

    def hint(self) -> str:
        verb, other = ("cover", "reveal") if self._covering else ("reveal", "cover")
        if self._points and self._shape == "polygon":
            return "Click the next corner. Enter or a double click closes the shape. Backspace takes a corner back."
        how = {
            "room": f"Click a room to {verb} it, or drag a box. Alt: off the grid.",
            "brush": f"Drag to {verb}.",
            "polygon": f"Click the corners of a shape to {verb}. Alt: off the grid.",
        }
        return f"{how[self._shape]} Shift: {other}. The players can't see striped ground."

    def options(self) -> QWidget:
        desk, scene = self.desk, self.desk.game.scene
        ways = ((False, "Reveal", "mdi6.eye-outline"), (True, "Cover", "mdi6.eye-off-outline"))
        width = spin_box("Brush width in squares", self._width, 1, 20, self._set_width)
        width.setEnabled(self._shape == "brush")
        self._choices = (
            combo_box("Kind of fog", [*FOG_MODES.items()], scene.fog.mode, lambda mode: choose(desk, SetFog(mode))),
            combo_box(
                "Ambient light", [*LIGHT_LEVELS.items()], scene.ambient, lambda level: choose(desk, SetAmbient(level))
            ),
        )
        return frame(
            row(
                self._choices[0],
                Segments(ways, self._covering, self._set_covering),
                Segments(_SHAPES, self._shape, self._set_shape, names=False),
                width,
                button("Reveal all", lambda: reveal_all(desk)),
                button("Cover all", lambda: desk.do(FogAll(cover=True))),
                self._choices[1],
                spacing=10,
            )
        )

    def leave(self) -> None:
        self._choices = self._pointer = None
        self.cancel()

    def cancel(self) -> bool:
        busy = self._pressed is not None or bool(self._points)
        self._pressed, self._boxing, self._points = None, False, []
        self.show()
        return busy

    def game_changed(self) -> None:
        if self._choices:
            scene = self.desk.game.scene
            self._choices[0].setCurrentText(FOG_MODES[scene.fog.mode])
            self._choices[1].setCurrentText(LIGHT_LEVELS[scene.ambient])
        self.cancel()

    def show(self) -> None:
        self.desk.mark(*(self._marks(self._pointer) if self._pointer else ()))

    def hover(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self.show()

    def pointer_left(self) -> None:
        if self._pressed is None and not self._points:
            self._pointer = None
            self.show()

    def press(self, pointer: Pointer) -> None:
        if self._shape != "polygon":
            self._pressed, self._points = pointer, [pointer.point]
        elif len(self._points) > 2 and math.dist(pointer.point, self._points[0]) * pointer.scale < _NEAR_PIXELS:
            self._close(pointer.shift)
        elif _corner(pointer) not in self._points[-1:]:
            self._points.append(_corner(pointer))
        self.hover(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._pressed and self._shape == "room":
            self._boxing = self._boxing or pointer.dragged_from(self._pressed)
        elif self._pressed and math.dist(pointer.point, self._points[-1]) > self._width / 10:
            self._points.append(pointer.point)
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        pressed, boxing, points = self._pressed, self._boxing, (*self._points, pointer.point)
        if pressed is None:
            return
        self.cancel()
        cover = self._covering != pointer.shift
        if self._shape == "brush":
            self.desk.do(FogStroke(points, self._width / 2, cover=cover))
        elif boxing:
            self.desk.do(FogShape(_box(pressed, pointer), cover=cover))
        elif self.desk.game.scene.holds(pressed.square):
            fog_room(self.desk, pressed.point, cover=cover)

    def double_click(self, pointer: Pointer) -> None:
        if self._shape != "polygon":
            self.press(pointer)
        elif self._points:
            self._close(pointer.shift)

    def right_click(self, pointer: Pointer) -> bool:
        return self.cancel()

    def key_press(self, event: QKeyEvent) -> bool:
        if self._shape != "polygon" or not self._points or event.key() not in self.takes:
            return False
        if event.key() == Qt.Key.Key_Backspace:
            self._points.pop()
            self.show()
        else:
            self._close(shifted(event))
        return True

    def _close(self, other_way: bool) -> None:
        if self.desk.do(FogShape(tuple(self._points), cover=self._covering != other_way)):
            self.cancel()

    def _marks(self, pointer: Pointer) -> list[Mark]:
        if self._shape == "polygon":
            corners = (*self._points, _corner(pointer))
            marks: list[Mark] = [Ring(corner, 4 / pointer.scale, "edit", filled=True) for corner in corners]
            return [Path(corners, "edit", closed=len(corners) > 2, filled=len(corners) > 2), *marks]
        if self._shape == "brush":
            return _outline(brushed((*self._points, pointer.point), self._width / 2))
        if self._pressed and self._boxing:
            return [Path(_box(self._pressed, pointer), "edit", closed=True, filled=True)]
        room = self._room.at(pointer.point)
        return _outline(room) if room else []

    def _set_shape(self, shape: Shape) -> None:
        self._shape = shape
        self.cancel()
        self.desk.tools.refresh_options()

    def _set_covering(self, covering: bool) -> None:
        self._covering = covering

    def _set_width(self, width: int) -> None:
        self._width = width


def _corner(pointer: Pointer) -> Point:
    x, y = pointer.point
    return (x, y) if pointer.alt else (round(x * 2) / 2, round(y * 2) / 2)


def _box(start: Pointer, end: Pointer) -> tuple[Point, ...]:
    """Every square that the drag touches."""
    if end.alt:
        return rectangle(start.point, end.point)
    (left, right), (top, bottom) = map(sorted, zip(start.square, end.square, strict=True))
    return rectangle((left, top), (right + 1, bottom + 1))


def _outline(shape: shapely.Polygon) -> list[Mark]:
    edges = shape.exterior, *islice(shape.interiors, _MOST_HOLES)
    rings = [tuple((x, y) for x, y in ring.coords[:-1]) for ring in edges]
    return [Path(ring, "edit", closed=True, filled=not shape.interiors) for ring in rings]
