"""The type and the colours of what is laid over the players' map. All text is drawn plain."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from vtt.ui.board.ink import font

INK = QColor("#f4efe4")
MUTED = QColor("#a7adba")
GOLD = QColor("#f2c14e")
DARK = QColor("#14161c")
PLATE = QColor(16, 18, 24, 238)
CHIP = QColor("#2a2f3b")
DANGER, THREAT, HEALING = QColor("#ff7d70"), QColor("#ffb85c"), QColor("#7fe0a0")

SMALL = 2.15  # the least type, in the stage's units: its capitals are over 8 mm tall on a 43-inch TV

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_WRAPPED = int(Qt.AlignmentFlag.AlignLeft) | int(Qt.TextFlag.TextWordWrap)


class Type:
    def __init__(self, pixels: float, *, bold: bool = False) -> None:
        self.font = font(math.ceil(pixels), bold)
        self.font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._metrics = QFontMetricsF(self.font)

    def width(self, text: str) -> float:
        return math.ceil(self._metrics.horizontalAdvance(text)) + 1

    def wrapped(self, text: str, width: float) -> QRectF:
        return self._metrics.boundingRect(QRectF(0, 0, width, 1e6), _WRAPPED, text)

    def line(self, painter: QPainter, box: QRectF, text: str, colour: QColor, align: Qt.AlignmentFlag = LEFT) -> None:
        painter.setFont(self.font)
        painter.setPen(colour)
        painter.drawText(box, int(align) | int(Qt.TextFlag.TextSingleLine), self._shortened(text, box.width() + 1))

    def _shortened(self, text: str, width: float) -> str:
        """A number at the end is kept, as it is all that tells one goblin from the next."""
        stem, _, last = text.rpartition(" ")
        stem, number = (stem, f" {last}") if stem and last.isdigit() else (text, "")
        room = width - self._metrics.horizontalAdvance(number)
        return self._metrics.elidedText(stem, Qt.TextElideMode.ElideRight, room) + number

    def paragraph(self, painter: QPainter, box: QRectF, text: str, colour: QColor) -> None:
        painter.setFont(self.font)
        painter.setPen(colour)
        painter.drawText(box, _WRAPPED, text)


@lru_cache(maxsize=32)
def type_of(units: float, unit: float, *, bold: bool = True) -> Type:
    return Type(units * unit, bold=bold)


def plate(painter: QPainter, box: QRectF, radius: float, fill: QColor = PLATE, edge: QColor | None = None) -> None:
    line = radius / 8
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, line))
    painter.setBrush(fill)
    painter.drawRoundedRect(box.adjusted(line / 2, line / 2, -line / 2, -line / 2), radius, radius)


def side_mark(painter: QPainter, at: QPointF, radius: float, side: str, colour: QColor) -> None:
    """The shape of that side's tokens, so that colour is never the only sign."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if side == "party":
        painter.drawEllipse(at, radius, radius)
    elif side == "foe":
        tips = [(1.2 * math.sin(n * math.tau / 6), 1.2 * math.cos(n * math.tau / 6)) for n in range(6)]
        painter.drawPolygon(QPolygonF([at + QPointF(x, y) * radius for x, y in tips]))
    else:
        painter.drawRect(QRectF(at - QPointF(radius, radius) * 0.9, at + QPointF(radius, radius) * 0.9))
