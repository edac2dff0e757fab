"""The GM's map: a canvas that hands the pointer and the keys to the active tool."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from vtt.geometry.squares import Point
from vtt.ui.board.canvas import Canvas
from vtt.ui.board.tokens.seats import token_at
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.gm.shell.tools import Tools

_LEFT = Qt.MouseButton.LeftButton


class MapCanvas(Canvas):
    handled = Signal()  # a tool has had an event
    menu_wanted = Signal(object)  # a Pointer

    def __init__(self, tools: Tools) -> None:
        super().__init__()
        self.pointer: Pointer | None = None
        self._tools = tools
        self._held_by: Tool | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.right_clicked.connect(self._right_click)
        tools.switched.connect(self._tool_switched)

    def pointer_at(self, pixel: QPointF, modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> Pointer:
        keys = Qt.KeyboardModifier
        shift, ctrl, alt = (
            bool(modifiers & key) for key in (keys.ShiftModifier, keys.ControlModifier, keys.AltModifier)
        )
        point = self.camera.to_map(pixel)
        token = token_at(self.view.tokens, point) if self.view else None
        return Pointer(point, pixel, self.camera.scale, shift, ctrl, alt, token.key if token else None)

    def reveal(self, point: Point) -> None:
        """Bring a point into view, if it isn't."""
        if not self.camera.bounds.adjusted(0.5, 0.5, -0.5, -0.5).contains(*point):
            self.centre_on(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._press(event, double=False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._press(event, double=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pointer = self._track(event)
        if self._held_by is self._tools.active:
            self._held_by.drag(pointer)
        elif not event.buttons():
            self._tools.active.hover(pointer)
        self.handled.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pointer = self._track(event)
        if event.button() == _LEFT:
            tool, self._held_by = self._held_by, None
            if tool is self._tools.active:
                tool.release(pointer)
        else:
            super().mouseReleaseEvent(event)
        self.handled.emit()

    def leaveEvent(self, event: QEvent) -> None:
        if self._held_by is None:
            self.pointer = None
            self._tools.active.pointer_left()
            self.handled.emit()

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in self._tools.active.takes:
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes to the tool, which steps through creatures. F6 leaves the map."""
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tool = self._tools.active
        if event.key() == Qt.Key.Key_Escape:
            self._held_by = None
            tool.escape()
        elif not tool.key_press(event):
            event.ignore()
        self.handled.emit()

    def _press(self, event: QMouseEvent, double: bool) -> None:
        self.setFocus()
        pointer = self._track(event)
        if event.button() == _LEFT:
            tool = self._held_by = self._tools.active
            (tool.double_click if double else tool.press)(pointer)
        else:
            super().mousePressEvent(event)
        self.handled.emit()

    def _right_click(self) -> None:
        if self.pointer and not self._tools.active.right_click(self.pointer) and self._held_by is None:
            self.menu_wanted.emit(self.pointer)

    def _track(self, event: QMouseEvent) -> Pointer:
        self.pointer = self.pointer_at(event.position(), event.modifiers())
        return self.pointer

    def _tool_switched(self) -> None:
        self._held_by = None
        self.setCursor(self._tools.active.cursor)
        self.setFocus()
        if self.pointer:
            self._tools.active.hover(self.pointer)
        self.handled.emit()
