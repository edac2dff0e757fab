"""Measures along one or more straight legs."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.geometry.squares import Point, centre
from vtt.projection.previews import Measuring
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.widgets import Segments

_AUDIENCES = (("gm", "Only you see it", "mdi6.eye-off-outline"), ("players", "Players see it", "mdi6.television"))


class RulerTool(Tool):
    name = "Ruler"
    icon = "mdi6.ruler"
    key = "R"
    takes = (Qt.Key.Key_Space,)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._points: list[Point] = []
        self._measuring = False
        self._audience = "gm"
        self._shifted = False

    def hint(self) -> str:
        who = "; with Shift the players see it" if self._audience == "gm" else "; the players see it too"
        return f"Drag to measure{who}. Space adds a corner, Alt leaves the grid, Esc clears."

    def options(self) -> QWidget:
        return Segments(_AUDIENCES, self._audience, self._set_audience)

    def cancel(self) -> bool:
        had, self._points, self._measuring = bool(self._points), [], False
        self.show()
        return had

    def press(self, pointer: Pointer) -> None:
        self._points, self._measuring = [self._place(pointer)] * 2, True
        self._shifted = pointer.shift
        self.show()

    def drag(self, pointer: Pointer) -> None:
        if self._measuring:
            self._points[-1] = self._place(pointer)
            self._shifted |= pointer.shift
            self.show()

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        self._measuring = False

    def right_click(self, pointer: Pointer) -> bool:
        return self._add_corner()

    def key_press(self, event: QKeyEvent) -> bool:
        return event.key() == Qt.Key.Key_Space and self._add_corner()

    def show(self) -> None:
        # Private unless the GM says, as either end may be on something that the players don't know of.
        ruler = Measuring(tuple(self._points), private=self._audience == "gm" and not self._shifted)
        self.desk.preview(*([ruler] if len(set(self._points)) > 1 else []))

    def _set_audience(self, audience: str) -> None:
        """The last measure is dropped, as it was made for other eyes."""
        self._audience = audience
        self.cancel()

    def _add_corner(self) -> bool:
        if self._measuring:
            self._points.append(self._points[-1])
        return self._measuring

    def _place(self, pointer: Pointer) -> Point:
        return pointer.point if pointer.alt else centre(pointer.square)
