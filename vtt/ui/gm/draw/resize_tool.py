"""Grows or crops the map, by dragging its edges or by typing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt import limits
from vtt.engine.map.resizing import ResizeMap
from vtt.ui.gm.draw.base import DrawingTool, box_mark
from vtt.ui.gm.draw.controls import bar, named, number_box
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.keys import ENTER
from vtt.ui.widgets import Item, button
from vtt.view.marks import Badge, Caption, Mark

_SIDES = ("left", "top", "right", "bottom")
_HANDLE_PIXELS = 24


class ResizeTool(DrawingTool):
    name = "Resize"
    icon = "mdi6.crop"
    cursor = Qt.CursorShape.SizeAllCursor
    takes = ENTER

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.more = dict.fromkeys(_SIDES, 0)
        self._before_drag = self.more
        self._grabbed: list[str] = []

    def enter(self) -> None:
        super().enter()
        self.desk.canvas.fit()
        self.desk.canvas.zoom_by(0.7)

    def hint(self) -> str:
        return "Drag an edge or a corner, or type the squares to add on each side. Enter resizes; Esc cancels."

    def options(self) -> QWidget:
        return bar(*map(self._side_box, _SIDES), button("Resize", self._apply, look="primary"))

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        left, top, right, bottom = self._edges().values()
        x, y = (left + right) / 2, (top + bottom) / 2
        return [
            box_mark((left, top), (right, bottom), filled=False),
            *(Badge((edge, y), "edit", "mdi6.arrow-left-right") for edge in (left, right)),
            *(Badge((x, edge), "edit", "mdi6.arrow-up-down") for edge in (top, bottom)),
            Caption((x, y), (f"{right - left} × {bottom - top} squares",), "edit", clear=0),
        ]

    def begin(self, pointer: Pointer) -> None:
        away = {side: abs(edge - pointer.point[_SIDES.index(side) % 2]) for side, edge in self._edges().items()}
        nearest = (min(pair, key=away.__getitem__) for pair in (_SIDES[::2], _SIDES[1::2]))
        self._grabbed = [side for side in nearest if away[side] * pointer.scale <= _HANDLE_PIXELS]
        self._before_drag = dict(self.more)

    def carry_on(self, pointer: Pointer) -> None:
        assert self.pressed
        for side in self._grabbed:
            index = _SIDES.index(side)
            travel = round(pointer.point[index % 2] - self.pressed.point[index % 2])
            rest = (self.scene.columns, self.scene.rows)[index % 2] + self.more[_SIDES[index - 2]]
            wanted = self._before_drag[side] + (travel if index > 1 else -travel)
            self.more[side] = max(1 - rest, min(wanted, limits.MAP_SIDE - rest))

    def finish(self, pointer: Pointer) -> None:
        self.desk.tools.refresh_options()

    def cancel(self) -> bool:
        if self.pressed:
            self.more = self._before_drag
        return super().cancel()

    def leave(self) -> None:
        super().leave()
        self.more = dict.fromkeys(_SIDES, 0)
        self.desk.canvas.fit()

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in self.takes:
            self._apply()
        return event.key() in self.takes

    def _edges(self) -> dict[str, int]:
        left, top, right, bottom = self.more.values()
        return {"left": -left, "top": -top, "right": self.scene.columns + right, "bottom": self.scene.rows + bottom}

    def _side_box(self, side: str) -> Item:
        def changed(squares: int) -> None:
            self.more[side] = squares
            self.show()

        bounds = -limits.MAP_SIDE, limits.MAP_SIDE
        return named(
            side.capitalize(), number_box(self.desk, f"Squares to add: {side}", self.more[side], bounds, changed)
        )

    def _apply(self) -> None:
        desk = self.desk
        desk.canvas.setFocus()  # so that a number still being typed counts
        changes = any(self.more.values())
        if desk.do(ResizeMap(**self.more)):
            desk.tools.use()
            if changes:
                desk.toasts.show(desk.game.log[-1].text, key="resized")
