"""Small things that the strips are made of: a token's face, and words with pips after them."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.ui.board.stamps import saved
from vtt.ui.board.tokens.art import draw_body
from vtt.ui.player.lettering import SMALL, Type, type_of
from vtt.view.board import TokenView
from vtt.view.turn import Meter

_PIP = 1.6  # units from one to the next
_MOST_PIPS = 6


class Gauge(NamedTuple):
    words: str
    filled: int = 0
    pips: int = 0
    bold: bool = False

    def lettering(self, unit: float) -> Type:
        return type_of(SMALL, unit, bold=self.bold)

    def width(self, unit: float) -> float:
        return self.lettering(unit).width(self.words) + (self.pips * _PIP + 0.4 * bool(self.pips)) * unit

    def draw(self, painter: QPainter, box: QRectF, ink: QColor, unit: float) -> None:
        """Where the box is too narrow the words are cut, and not the pips."""
        words = min(box.width(), self.width(unit)) - self.width(unit) + self.lettering(unit).width(self.words)
        self.lettering(unit).line(painter, QRectF(box.left(), box.top(), words, box.height()), self.words, ink)
        painter.setPen(QPen(ink, 0.2 * unit))
        for pip in range(self.pips):
            painter.setBrush(ink if pip < self.filled else Qt.BrushStyle.NoBrush)
            at = QPointF(box.left() + words + (pip * _PIP + 1.2) * unit, box.center().y())
            painter.drawEllipse(at, 0.56 * unit, 0.56 * unit)


def gauge_of(meter: Meter) -> Gauge:
    most = max(meter.most, meter.left)
    if meter.text or not 0 < most <= _MOST_PIPS or meter.left < 0:
        return Gauge(f"{meter.name} {meter.text or meter.left}")
    return Gauge(meter.name, meter.left, most)


def draw_face(painter: QPainter, token: TokenView, at: QPointF, size: float, ratio: float) -> None:
    """As it is on the map, so that the two can be matched without reading."""
    with saved(painter):
        painter.translate(at)
        painter.scale(size, size)
        draw_body(painter, token, size * ratio, shadow=False)
