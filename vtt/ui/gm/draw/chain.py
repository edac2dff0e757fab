"""Tools that gather points click by click."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from vtt.geometry.squares import Point
from vtt.ui.gm.draw.base import DrawingTool, dot, reach
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.keys import ENTER
from vtt.view.marks import Caption, Mark, Path

CHAIN_HINT = "Click the next corner. Enter, a right-click or a double-click ends it; Backspace steps back; Esc cancels."


class ChainTool(DrawingTool):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.points: list[Point] = []
        self.step = 1.0

    @property
    def takes(self) -> tuple[Qt.Key, ...]:  # type: ignore[override]
        return (*ENTER, Qt.Key.Key_Backspace) if self.points else ()

    def build(self, points: tuple[Point, ...]) -> None:
        raise NotImplementedError

    def set_step(self, step: float) -> None:
        self.step = step

    def next_point(self, pointer: Pointer) -> Point:
        for point in (*self.points[:1], *self.points[-1:]):
            if math.dist(point, pointer.point) <= min(reach(pointer), 0.4):
                return point
        return self.snapped(pointer, self.step)

    def add_point(self, pointer: Pointer) -> None:
        """Coming back to the first point closes the chain, and a second click on the last one ends it."""
        point = self.next_point(pointer)
        again = point in self.points[-1:]
        if not again:
            self.points.append(point)
        if len(self.points) > 1 and (again or point == self.points[0]):
            self.end_chain()

    def end_chain(self) -> None:
        points, self.points = tuple(self.points), []
        if len(points) > 1:
            self.build(points)
        self.show()

    def chain_marks(self, pointer: Pointer | None, *, closed: bool = False) -> list[Mark]:
        points = (*self.points, self.next_point(pointer)) if pointer else tuple(self.points)
        marks: list[Mark] = [Path(points, "edit", closed=closed, filled=closed)] if len(points) > 1 else []
        if pointer:
            marks += [dot(point, pointer) for point in points]
            if self.points and points[-1] != points[-2]:
                marks.append(Caption(points[-1], (self.length(math.dist(*points[-2:])),), "edit"))
        return marks

    def forget(self) -> bool:
        points, self.points = self.points, []
        return bool(points)

    def double_click(self, pointer: Pointer) -> None:
        if self.points:
            self.add_point(pointer)
            self.end_chain()

    def right_click(self, pointer: Pointer) -> bool:
        under_way = bool(self.points)
        self.end_chain()
        return under_way

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() not in self.takes:
            return False
        if event.key() == Qt.Key.Key_Backspace:
            self.points.pop()
            self.show()
        else:
            self.end_chain()
        return True
