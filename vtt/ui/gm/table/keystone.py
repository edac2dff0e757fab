"""A small picture of the screen, whose corners are dragged or nudged until the real one is square."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.ui.board.ink import disc, draw_shape, outlined, pen, polyline, text_shape
from vtt.ui.gm.table.displays import Displays
from vtt.ui.keys import ARROWS, shifted
from vtt.ui.theme import theme
from vtt.ui.widgets import describe

_HANDLE = 11


class KeystonePad(QWidget):
    corner_chosen = Signal(int)

    def __init__(self, displays: Displays) -> None:
        super().__init__()
        self.corner = 0
        self._displays = displays
        self._grip: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        describe(self, "Keystone", "Drag a corner, or pick one with 1 to 4 and nudge it with the arrow keys")
        displays.changed.connect(self.update)

    def minimumSizeHint(self) -> QSize:
        return QSize(300, 180)

    def handle(self, index: int) -> QPointF:
        box, (x, y) = self._screen_box(), self._displays.stage.mount.corners[index]
        return box.topLeft() + QPointF(x * box.width(), y * box.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, points = theme(), [(self.handle(index).x(), self.handle(index).y()) for index in range(4)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self._screen_box(), colours.backdrop)
            outlined(painter, polyline(points, closed=True), colours.accent_wash, pen(colours.accent, 1.5))
            for index, point in enumerate(points):
                chosen = index == self.corner and self.hasFocus()
                fill, ink = (colours.accent, colours.on_accent) if chosen else (colours.card, colours.text)
                outlined(painter, disc(*point, _HANDLE + (2 if chosen else 0)), fill, pen(colours.accent, 1.5))
                draw_shape(painter, text_shape(str(index + 1)), point, 10, ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(min(range(4), key=lambda index: (self.handle(index) - event.position()).manhattanLength()))
        self._grip = self.handle(self.corner) - event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            box = self._screen_box()
            at = event.position() + self._grip - box.topLeft()
            self._move(at.x() / box.width(), at.y() / box.height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stage = self._displays.stage
        if event.text() in ("1", "2", "3", "4"):
            self._choose(int(event.text()) - 1)
        elif step := ARROWS.get(event.key()):
            pixels = 10 if shifted(event) else 1
            x, y = stage.mount.corners[self.corner]
            self._move(x + step[0] * pixels / stage.width, y + step[1] * pixels / stage.height)
        else:
            super().keyPressEvent(event)

    def _choose(self, corner: int) -> None:
        self.corner = corner
        self.corner_chosen.emit(corner)
        self.update()

    def _move(self, x: float, y: float) -> None:
        self._displays.mount(self._displays.stage.mount.with_corner(self.corner, (x, y)))

    def _screen_box(self) -> QRectF:
        stage, margin = self._displays.stage, _HANDLE + 4
        room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        factor = min(room.width() / stage.width, room.height() / stage.height)
        box = QRectF(0, 0, stage.width * factor, stage.height * factor)
        box.moveCenter(room.center())
        return box
