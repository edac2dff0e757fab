"""Stones, plants and shadows, from which textures and props are made. Light comes from the upper left."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPainterPath, QRadialGradient

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, outlined, pen, tint

LEAVES = ("#2f5d35", "#3b6b36", "#2b5a41", "#4a7235")
_BRIGHTEST = 124  # per cent of a rock's colour, on the side that faces the light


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


def rocks(painter: QPainter, each: Sequence[tuple[Sequence[Point], QColor]], edge: float, top: float = 0.6) -> None:
    """Outlines that don't overlap, seen from above as sloping sides round a flat top.

    All faces that are lit alike are shaded in one stroke, as a texture has a thousand.
    """
    faces: defaultdict[int, QPainterPath] = defaultdict(QPainterPath)
    bodies = []
    for points, colour in each:
        x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
        size = math.dist(points[0], (x, y))
        left, up = x * (1 - top) - size * 0.08, y * (1 - top) - size * 0.1
        crown = [(left + px * top, up + py * top) for px, py in points]
        body = _add_polygon(QPainterPath(), points)
        painter.fillPath(body, colour.lighter(_BRIGHTEST))
        bodies.append(body)
        _add_polygon(faces[110], crown)
        for n, (px, py) in enumerate(points):
            qx, qy = points[n - 1]
            facing = math.cos(math.atan2(py + qy - 2 * y, px + qx - 2 * x) + math.pi * 0.72)
            _add_polygon(faces[96 + 4 * round(7 * facing)], (points[n - 1], points[n], crown[n], crown[n - 1]))
    for light, path in faces.items():
        painter.fillPath(path, tint("black", 1 - light / _BRIGHTEST))
    rim = pen(tint(each[0][1].darker(300), 0.85), edge, flat=True)
    for body in bodies:  # as one path they would be several times slower
        painter.strokePath(body, rim)


def _add_polygon(path: QPainterPath, points: Sequence[Point]) -> QPainterPath:
    path.moveTo(*points[-1])
    for x, y in points:
        path.lineTo(x, y)
    return path


def stones(painter: QPainter, chance: Random, places: Sequence[Point], radii: tuple[float, float], colour: str) -> None:
    """Loose ones with their shadows, from the least radius to the most."""
    each = []
    for x, y in places:
        radius = chance.uniform(*radii)
        glow(painter, (x + radius * 0.2, y + radius * 0.3), radius * 1.25, tint("black", 0.45), 0.55)
        corners = chance.randint(5, 7) + (2 if radius > 0.25 else 0)
        each.append((lump(chance, (x, y), radius, corners), varied(colour, chance, 12)))
    rocks(painter, each, min(0.028, sum(radii) * 0.08))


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
