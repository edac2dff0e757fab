"""Pens, fonts, icons and paths that every layer shares."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from vtt.geometry.squares import Point
from vtt.ui.glyphs import glyph

INK = "#14161c"
PAPER = "#f7f4ec"
GOLD = "#ffd24a"


def tint(colour: str | QColor, alpha: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(alpha)
    return result


def pen(colour: str | QColor | QBrush, width: float, dashes: Sequence[float] = (), flat: bool = False) -> QPen:
    """Round unless `flat`. Dashes are in the same units as the width."""
    result = QPen(QBrush(QColor(colour)) if isinstance(colour, str) else QBrush(colour), width)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if flat else Qt.PenCapStyle.RoundCap)
    result.setJoinStyle(Qt.PenJoinStyle.MiterJoin if flat else Qt.PenJoinStyle.RoundJoin)
    if dashes:
        result.setDashPattern([length / width for length in dashes])
    return result


def font(pixels: float, bold: bool = False) -> QFont:
    result = QFont()
    result.setPixelSize(max(1, round(pixels)))
    result.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


def polyline(points: Iterable[Point], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
    if closed:
        path.closeSubpath()
    return path


def box_round(points: Iterable[Point]) -> QRectF:
    xs, ys = zip(*points, strict=True)
    return QRectF(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def disc(x: float, y: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


def slab(x: float, y: float, width: float, height: float, corner: float = 0.0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(QRectF(x, y, width, height), corner, corner)
    return path


def outlined(painter: QPainter, path: QPainterPath, fill: str | QColor | QBrush, edge: QPen) -> None:
    painter.fillPath(path, QColor(fill) if isinstance(fill, str) else fill)
    painter.strokePath(path, edge)


def _unit(path: QPainterPath) -> QPainterPath:
    box = path.boundingRect()
    side = max(box.width(), box.height(), 1e-6)
    return QTransform().scale(1 / side, 1 / side).translate(-box.center().x(), -box.center().y()).map(path)


@lru_cache(maxsize=512)
def icon_shape(name: str) -> QPainterPath | None:
    """A qtawesome icon, centred in a unit square. None if there is no such icon, as a file may name any."""
    if (found := glyph(name, 96)) is None:
        return None
    character, face = found
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, face, character)
    return _unit(path)


@lru_cache(maxsize=512)
def text_shape(text: str) -> QPainterPath:
    """A few bold characters, centred in a unit square."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font(96, bold=True), text)
    return _unit(path)


def draw_shape(painter: QPainter, shape: QPainterPath, at: Point, size: float, colour: str | QColor) -> None:
    painter.fillPath(QTransform(size, 0, 0, size, *at).map(shape), QColor(colour))


def draw_symbol(painter: QPainter, icon: str, text: str, at: Point, size: float, colour: str | QColor) -> None:
    """The icon, or the text where there is none."""
    shape = icon_shape(icon)
    if shape is None:
        shape, size = text_shape(text), size * (0.8 if len(text) < 2 else 1.05)
    draw_shape(painter, shape, at, size, colour)
