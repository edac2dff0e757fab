"""Brushes for the kind and the height of the ground."""

import math

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.map.terrain import PaintGround, SetHeight, squares_between, stretch_of_ground
from vtt.geometry import terrain
from vtt.geometry.squares import Point, Square
from vtt.ui.gm.draw.base import DrawingTool, box_mark
from vtt.ui.gm.draw.controls import bar, divider, length_box, named, number_box, palette
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import Item, Segments
from vtt.view.marks import Mark, Squares

_HEIGHT = "height"
_GROUNDS = (
    (terrain.FLOOR, "Floor", "mdi6.square-outline"),
    (terrain.SOLID, "Solid", "mdi6.square"),
    (terrain.DIFFICULT, "Difficult", "mdi6.grain"),
    (terrain.LOW, "Low obstacle", "mdi6.boom-gate-outline"),
    (terrain.WATER, "Water", "mdi6.waves"),
    (terrain.CLIMB, "Climbing", "mdi6.ladder"),
    (_HEIGHT, "Height", "mdi6.image-filter-hdr"),
)
_SHAPES = (
    ("brush", "Brush", "mdi6.brush"),
    ("box", "Box", "mdi6.selection"),
    ("fill", "Fill", "mdi6.format-color-fill"),
)
_WIDEST_BRUSH = 15


def brush(point: Point, size: int) -> list[Square]:
    """The squares under a round brush `size` squares across."""
    left, top = (math.floor(part - size / 2 + 0.5) for part in point)
    middle = (size - 1) / 2
    offsets = ((dx, dy) for dy in range(size) for dx in range(size))
    return [(left + dx, top + dy) for dx, dy in offsets if math.hypot(dx - middle, dy - middle) <= size / 2]


class GroundTool(DrawingTool):
    name = "Ground"
    icon = "mdi6.terrain"
    key = "G"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.kind = terrain.DIFFICULT
        self.shape = "brush"
        self.size = 1
        self.feet = 5
        self._squares: set[Square] = set()
        self._last: Point = (0, 0)

    def enter(self) -> None:
        """On a blank map, start with a brush that leaves a mark."""
        super().enter()
        kinds = set("".join(self.scene.terrain))
        if kinds == {terrain.SOLID}:
            self.kind, self.size = terrain.FLOOR, max(self.size, 3)
        elif kinds == {self.kind}:
            self.kind = terrain.DIFFICULT

    def hint(self) -> str:
        return {
            "brush": "Drag to paint; with Shift, a box. [ and ] change the brush's size.",
            "box": "Drag out a box to paint.",
            "fill": "Click to paint all the ground of that kind, as far as the walls.",
        }[self.shape]

    def options(self) -> QWidget:
        items: list[Item] = [palette(_GROUNDS, self.kind, lambda kind: self._set(kind=kind))]
        if self.kind == _HEIGHT:
            items.append(length_box(self.desk, "Height of the ground", self.feet, (-500, 500), self._set_feet))
        items += [divider(), Segments(_SHAPES, self.shape, lambda shape: self._set(shape=shape))]
        if self.shape == "brush":
            size = number_box(self.desk, "Brush size", self.size, (1, _WIDEST_BRUSH), self._set_size)
            items.append(named("Size", size))
        return bar(*items)

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        if pointer is None:
            return []
        if corners := self._corners(pointer):
            (left, right), (top, bottom) = (sorted(axis) for axis in zip(*corners, strict=True))
            box = (left, top), (right + 1, bottom + 1)
            return [box_mark(*box), self.size_caption(*box)]
        tip = brush(pointer.point, self.size if self.shape == "brush" else 1)
        return [Squares(frozenset(self._squares if self.pressed else filter(self.scene.holds, tip)), "edit")]

    def begin(self, pointer: Pointer) -> None:
        self._last = pointer.point
        self._squares = set(stretch_of_ground(self.scene, pointer.square) if self.shape == "fill" else ())
        self.carry_on(pointer)

    def carry_on(self, pointer: Pointer) -> None:
        if self.shape != "brush":
            return
        (x, y), (to_x, to_y), scene = self._last, pointer.point, self.scene
        steps = math.ceil(math.dist(self._last, pointer.point) * 4) or 1
        for step in range(steps + 1):
            there = x + (to_x - x) * step / steps, y + (to_y - y) * step / steps
            self._squares.update(filter(scene.holds, brush(there, self.size)))
        self._last = pointer.point

    def finish(self, pointer: Pointer) -> None:
        corners = self._corners(pointer)
        squares = squares_between(*corners) if corners else frozenset(self._squares)
        self.desk.do(SetHeight(squares, self.feet) if self.kind == _HEIGHT else PaintGround(squares, self.kind))

    def key_press(self, event: QKeyEvent) -> bool:
        if event.text() not in ("[", "]"):
            return False
        self._set(size=max(1, min(self.size + (1 if event.text() == "]" else -1), _WIDEST_BRUSH)))
        return True

    def _corners(self, pointer: Pointer) -> tuple[Square, Square] | None:
        if self.pressed and (self.shape == "box" or self.pressed.shift):
            return self.square_on_map(self.pressed), self.square_on_map(pointer)
        return None

    def _set(self, **settings: object) -> None:
        vars(self).update(settings)
        self.desk.tools.refresh_options()
        self.show()

    def _set_size(self, size: int) -> None:
        self.size = size

    def _set_feet(self, feet: int) -> None:
        self.feet = feet
