"""Actions, movement and the like, as rows of pips."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.ui.theme import theme
from vtt.ui.widgets import clear, describe
from vtt.view.turn import Meter

_MOST_PIPS = 8
_PIP = 13


def reading(meter: Meter) -> str:
    return meter.text or (f"{meter.left}/{meter.most}" if meter.most else str(meter.left))


def paint_pips(painter: QPainter, meter: Meter, first: QPointF, pitch: float) -> None:
    for index in range(min(max(meter.most, meter.left), _MOST_PIPS)):
        full = index < meter.left
        painter.setPen(QPen(QColor(theme().accent if full else theme().muted), 1.2))
        painter.setBrush(QColor(theme().accent) if full else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(first + QPointF(index * pitch, 0), pitch / 3, pitch / 3)


class _MeterButton(QAbstractButton):
    def __init__(self, meter: Meter, adjust: Callable[[Meter, int], object]) -> None:
        super().__init__()
        self._meter = meter
        self._adjust = adjust
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if meter.key else Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.clicked.connect(lambda: self._change(-1))
        self.set_meter(meter)

    def set_meter(self, meter: Meter) -> None:
        if meter == self._meter and self.accessibleName():
            return
        self._meter = meter
        how = "\nClick to take one off, right-click to give one back." if meter.key else ""
        describe(self, f"{meter.name}: {reading(meter)}", f"{meter.name}: {reading(meter)}{how}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(40, 30)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self._change(1)
        super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        meter, colours = self._meter, theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.text) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.field))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            font = QFont(self.font())
            font.setPixelSize(10)
            painter.setFont(font)
            painter.setPen(QColor(colours.muted))
            name = QFontMetrics(font).elidedText(meter.name, Qt.TextElideMode.ElideRight, self.width() - 4)
            painter.drawText(QRectF(0, 1, self.width(), 13), Qt.AlignmentFlag.AlignCenter, name)
            pips = max(meter.most, meter.left)
            if meter.text or not 0 < meter.most <= _MOST_PIPS or pips * _PIP > self.width():
                font.setPixelSize(12)
                font.setBold(True)
                painter.setFont(font)
                painter.setPen(QColor(colours.text if meter.left else colours.muted))
                painter.drawText(QRectF(0, 13, self.width(), 16), Qt.AlignmentFlag.AlignCenter, reading(meter))
                return
            paint_pips(painter, meter, QPointF((self.width() - (pips - 1) * _PIP) / 2, 21), _PIP)

    def _change(self, direction: int) -> None:
        if self._meter.key:
            in_feet = self._meter.text.endswith((" ft", " m"))
            self._adjust(self._meter, direction * (FEET_PER_SQUARE if in_feet else 1))


class MeterRow(QWidget):
    def __init__(self, adjust: Callable[[Meter, int], object]) -> None:
        super().__init__()
        self._adjust = adjust
        self._buttons: list[_MeterButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)

    def show_meters(self, meters: tuple[Meter, ...]) -> None:
        if len(meters) != len(self._buttons):
            clear(self._grid)
            self._buttons = [_MeterButton(meter, self._adjust) for meter in meters]
            across = len(meters) if len(meters) <= 5 else 4
            for index, button in enumerate(self._buttons):
                self._grid.addWidget(button, *divmod(index, across))
        for button, meter in zip(self._buttons, meters, strict=True):
            button.set_meter(meter)
        self.setVisible(bool(meters))
