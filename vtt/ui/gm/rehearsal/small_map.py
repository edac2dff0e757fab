"""The rehearsed scene, close on the fight, with a disc wherever heroes fell."""

import math
from collections.abc import Iterable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from vtt.geometry.squares import Square, centre, square_label
from vtt.ui.board.camera import Camera
from vtt.ui.board.canvas import Canvas
from vtt.ui.theme import theme

_AROUND = 2  # squares
_CLOSEST = 56.0  # pixels a square
_ROOM_FOR_A_COUNT = 8  # a disc's radius, in pixels


class SmallMap(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._falls: dict[Square, int] = {}
        self._interest = QRectF(0, 0, 1, 1)
        self.setAccessibleName("Rehearsal map")
        self.setMinimumSize(280, 180)
        self.set_background(theme().backdrop)

    def show_falls(self, falls: dict[Square, int]) -> None:
        if falls != self._falls:
            self._falls = falls
            most = sorted(falls, key=lambda square: -falls[square])[:5]
            self.setAccessibleDescription(", ".join(f"{falls[at]} at {square_label(at)}" for at in most))
            self.update()

    def take_in(self, squares: Iterable[Square]) -> None:
        """Unless the GM has moved the view."""
        self._interest = QRectF()
        for x, y in squares:
            self._interest |= QRectF(x - _AROUND, y - _AROUND, 2 * _AROUND + 1, 2 * _AROUND + 1)
        if self.fitted:
            self.fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.set_background(theme().backdrop)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        most = max(self._falls.values(), default=1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            font = painter.font()
            font.setBold(True)
            font.setPixelSize(11)
            painter.setFont(font)
            for square in sorted(self._falls, key=self._falls.__getitem__):
                count, at = self._falls[square], self.camera.to_screen(centre(square))
                radius = max(3, max(11, self.camera.scale * 0.48) * math.sqrt(count / most))
                painter.setPen(QPen(QColor("white"), 1.2))
                painter.setBrush(QColor(20, 16, 24, 225))  # not red, which would pass for a foe
                painter.drawEllipse(at, radius, radius)
                if radius >= _ROOM_FOR_A_COUNT:
                    painter.drawText(QRectF(at.x() - 20, at.y() - 10, 40, 20), Qt.AlignmentFlag.AlignCenter, str(count))

    def _fitting(self) -> Camera:
        if self.view is None:
            return self.camera
        whole, box = super()._fitting(), self._interest
        scale = min(self.width() / max(1, box.width()), self.height() / max(1, box.height()), _CLOSEST)
        if scale <= whole.scale:
            return replace(whole, scale=min(whole.scale, _CLOSEST))

        def within(middle: float, pixels: int, squares: int) -> float:
            half = pixels / scale / 2
            return squares / 2 if 2 * half >= squares else min(max(middle, half), squares - half)

        x = within(box.center().x(), self.width(), self.view.map.columns)
        return replace(whole, centre=(x, within(box.center().y(), self.height(), self.view.map.rows)), scale=scale)
