"""Stones, plants and shadows, from which textures and props are made. Light comes from the upper left."""

import math
from collections.abc import Sequence
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, outlined, pen, polyline, tint

LEAVES = ("#2f5d35", "#3b6b36", "#2b5a41", "#4a7235")


def varied(colour: str | QColor, chance: Random, spread: int = 8) -> QColor:
    return QColor(colour).lighter(100 + chance.randint(-spread, spread))


def lit(path: QPainterPath, colour: str | QColor, contrast: int = 18) -> QBrush:
    box = path.boundingRect()
    gradient = QLinearGradient(box.topLeft(), box.bottomRight())
    gradient.setColorAt(0, QColor(colour).lighter(100 + contrast))
    gradient.setColorAt(1, QColor(colour).darker(100 + contrast))
    return QBrush(gradient)


def glow(painter: QPainter, at: Point, radius: float, colour: QColor, solid_to: float = 0.0) -> None:
    gradient = QRadialGradient(QPointF(*at), radius)
    gradient.setColorAt(solid_to, colour)
    gradient.setColorAt(1, tint(colour, 0))
    painter.fillPath(disc(*at, radius), gradient)


def shadow(painter: QPainter, path: QPainterPath, height: float) -> None:
    cast = path.translated(height * 0.6, height * 0.8)
    painter.fillPath(cast, tint("black", 0.22))
    for width in (2.2, 1.4, 0.7):
        painter.strokePath(cast, pen(tint("black", 0.07), height * width))


def lump(chance: Random, at: Point, radius: float, corners: int, rough: float = 0.25) -> list[Point]:
    turn = chance.uniform(0, math.tau)
    spokes = [(turn + math.tau * (n + chance.uniform(-0.25, 0.25)) / corners) for n in range(corners)]
    reaches = [radius * chance.uniform(1 - rough, 1) for _ in spokes]
    return [(at[0] + r * math.cos(a), at[1] + r * math.sin(a)) for a, r in zip(spokes, reaches, strict=True)]


def facets(painter: QPainter, points: Sequence[Point], colour: QColor, edge: float, top: float = 0.6) -> None:
    """A rock seen from above: sloping sides round a flat top."""
    x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    size = math.dist(points[0], (x, y))
    left, up = x * (1 - top) - size * 0.08, y * (1 - top) - size * 0.1
    foot = [QPointF(px, py) for px, py in points]
    crown = [QPointF(left + px * top, up + py * top) for px, py in points]
    faces = [(foot, 100)]
    for n, (px, py) in enumerate(points):
        qx, qy = points[n - 1]
        facing = math.cos(math.atan2(py + qy - 2 * y, px + qx - 2 * x) + math.pi * 0.72)
        faces.append(([foot[n - 1], foot[n], crown[n], crown[n - 1]], round(96 + 28 * facing)))
    for corners, light in (*faces, (crown, 110)):  # a texture has a thousand, and a path for each is twice as slow
        painter.setBrush(colour.lighter(light))
        painter.drawPolygon(corners)
    painter.strokePath(polyline(points, closed=True), pen(tint(colour.darker(300), 0.85), edge))


def stone(painter: QPainter, chance: Random, at: Point, radius: float, colour: str) -> None:
    points = lump(chance, at, radius, chance.randint(5, 7) + 2 * (radius > 0.25))
    glow(painter, (at[0] + radius * 0.2, at[1] + radius * 0.3), radius * 1.25, tint("black", 0.45), 0.55)
    facets(painter, points, varied(colour, chance, 12), min(0.028, radius * 0.16))


def tuft(painter: QPainter, chance: Random, at: Point, height: float, colour: QColor, blades: int = 3) -> None:
    path = QPainterPath()
    for blade in range(blades):
        lean = (blade / (blades - 1) - 0.5) * 1.3 + chance.uniform(-0.15, 0.15)
        x, rise = at[0] + lean * height * 0.25, height * chance.uniform(0.7, 1) * math.cos(lean)
        path.moveTo(x - height * 0.08, at[1])
        path.quadTo(x, at[1] - rise * 0.7, x + lean * height * 0.7, at[1] - rise)
        path.quadTo(x + height * 0.1, at[1] - rise * 0.5, x + height * 0.08, at[1])
    painter.fillPath(path, colour)


def _scalloped(chance: Random, at: Point, radius: float, lobes: int) -> QPainterPath:
    points = lump(chance, at, radius * 0.9, lobes, 0.14)
    path = QPainterPath(QPointF(*points[-1]))
    for (px, py), (x, y) in zip(points[-1:] + points[:-1], points, strict=True):
        out_x, out_y = (y - py) * 0.42, (px - x) * 0.42
        path.cubicTo(px + out_x, py + out_y, x + out_x, y + out_y, x, y)
    return path


def foliage(painter: QPainter, chance: Random, at: Point, radius: float, colour: str) -> None:
    """A tree's crown or a bush."""
    (x, y), base = at, varied(colour, chance)
    glow(painter, (x + radius * 0.14, y + radius * 0.2), radius * 1.25, tint("#06120a", 0.6), 0.62)
    outlined(painter, _scalloped(chance, at, radius, 12), base.darker(125), pen(base.darker(260), 0.025))
    for shift, size, light in ((0.06, 0.8, 100), (0.15, 0.56, 122), (0.23, 0.3, 146)):
        layer = _scalloped(chance, (x - radius * shift, y - radius * shift), radius * size, round(5 + size * 7))
        painter.fillPath(layer, base.lighter(light))
    for px, py in lump(chance, at, radius * 0.72, 9, 0.6):
        painter.fillPath(_scalloped(chance, (px, py), radius * 0.11, 4), tint(base.lighter(165), 0.4))
