"""The small shapes that tell one stuff from another. Each is drawn about the origin, within a radius of 1."""

import math
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, draw_symbol, outlined, pen, polyline, tint


class Stuff(NamedTuple):
    dark: str
    colour: str
    bright: str
    thickness: float  # how much of the floor it hides
    motif: "Callable[[QPainter, Stuff, Random], None] | None"
    size: float = 0.3  # of a motif, in squares
    spacing: float = 0.8
    rises: bool = False


def polar(angle: float, length: float) -> Point:
    return length * math.cos(angle), length * math.sin(angle)


def star(points: int, inner: float, outer: float = 1.0) -> QPainterPath:
    return polyline((polar(n * math.pi / points, inner if n % 2 else outer) for n in range(2 * points)), closed=True)


def jagged(a: Point, b: Point, chance: Random, step: float) -> QPainterPath:
    count, across = max(2, round(math.dist(a, b) / step)), math.atan2(b[1] - a[1], b[0] - a[0]) + math.pi / 2
    points = [a]
    for n in range(1, count):
        dx, dy = polar(across, step * chance.uniform(0.1, 0.6) * (-1) ** n)
        points.append((a[0] + (b[0] - a[0]) * n / count + dx, a[1] + (b[1] - a[1]) * n / count + dy))
    return polyline((*points, b))


def glowing(painter: QPainter, path: QPainterPath, stuff: Stuff, width: float) -> None:
    painter.strokePath(path, pen(tint(stuff.dark, 0.45), width * 3))
    painter.strokePath(path, pen(stuff.colour, width * 1.9))
    painter.strokePath(path, pen(stuff.bright, width))


def flame(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    lean, path = chance.uniform(-0.3, 0.3), QPainterPath()
    path.moveTo(0, 0.85)
    path.cubicTo(-0.75, 0.8, -0.75, 0.1, -0.45, -0.35)
    path.quadTo(-0.38, -0.05, -0.22, 0)
    path.cubicTo(-0.35, -0.5, lean, -0.65, lean, -1)
    path.cubicTo(0.55, -0.6, 0.25, -0.25, 0.36, -0.05)
    path.quadTo(0.5, -0.12, 0.54, -0.3)
    path.cubicTo(0.8, 0.2, 0.65, 0.82, 0, 0.85)
    way = chance.choice((-1, 1))
    for size, colour in ((1, "#e8420f"), (0.74, stuff.colour), (0.44, stuff.bright)):
        painter.fillPath(QTransform(size * way, 0, 0, size, 0, 0.75 * (1 - size)).map(path), QColor(colour))


def crystal(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    arm, path = polyline(((0, 0), (0.9, 0))), QPainterPath()
    arm.addPath(polyline(((0.72, -0.24), (0.48, 0), (0.72, 0.24))))
    for n in range(6):
        path.addPath(QTransform().rotate(60 * n).map(arm))
    painter.rotate(chance.uniform(0, 60))
    painter.strokePath(path, pen(tint(stuff.dark, 0.6), 0.22))
    painter.strokePath(path, pen(stuff.bright, 0.1))


def bolt(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    painter.rotate(chance.uniform(0, 180))
    glowing(painter, jagged((-0.9, 0), (0.9, 0), chance, 0.36), stuff, 0.055)


def bubbles(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    painter.rotate(chance.uniform(0, 360))
    for x, y, radius in ((-0.25, -0.1, 0.55), (0.6, 0.35, 0.27), (0.5, -0.55, 0.16)):
        outlined(painter, disc(x, y, radius), tint(stuff.dark, 0.45), pen(tint(stuff.bright, 0.9), 0.09))
        painter.fillPath(disc(x - radius * 0.3, y - radius * 0.3, radius * 0.22), QColor(stuff.bright))


def twinkle(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    painter.rotate(chance.uniform(-12, 12))
    outlined(painter, star(4, 0.2, 0.92), stuff.bright, pen(stuff.colour, 0.07))


def skull(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    painter.rotate(chance.uniform(-25, 25))
    draw_symbol(painter, "mdi6.skull", "", (0, 0), 1.4, tint(stuff.bright, 0.7))


def cross(painter: QPainter, stuff: Stuff, _: Random) -> None:
    path = polyline(((-0.6, 0), (0.6, 0)))
    path.addPath(polyline(((0, -0.6), (0, 0.6))))
    glowing(painter, path, stuff, 0.24)


def swirl(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    painter.rotate(chance.uniform(0, 360))
    path = polyline(polar(n * 0.35, 0.08 + n * 0.027) for n in range(30))
    painter.strokePath(path, pen(tint(stuff.dark, 0.45), 0.2))
    painter.strokePath(path, pen(stuff.bright, 0.1))


def ripple(painter: QPainter, stuff: Stuff, _: Random) -> None:
    painter.strokePath(polyline((n / 10, math.sin(n * 0.7) * 0.14) for n in range(-9, 10)), pen(stuff.bright, 0.11))


def stone(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    path = polyline((polar(n * math.tau / 6, chance.uniform(0.55, 0.9)) for n in range(6)), closed=True)
    outlined(painter, path, stuff.colour, pen(stuff.dark, 0.13))
    painter.fillPath(QTransform(0.55, 0, 0, 0.5, -0.12, -0.18).map(path), QColor(stuff.bright))


def briar(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    painter.rotate(chance.uniform(0, 360))
    points = [(n / 10, math.sin(n * 0.36) * 0.28) for n in range(-9, 10)]
    for n, (x, y) in enumerate(points[1:-1:2]):
        thorn = polyline(((x - 0.06, y), (x + 0.05, y + 0.26 * (-1) ** n), (x + 0.06, y)), closed=True)
        outlined(painter, thorn, stuff.bright, pen(stuff.dark, 0.025))
    painter.strokePath(polyline(points), pen(stuff.dark, 0.14))
    painter.strokePath(polyline(points), pen(stuff.colour, 0.07))


def cobweb(painter: QPainter, stuff: Stuff, chance: Random) -> None:
    angles, path = [(n + chance.uniform(-0.2, 0.2)) * math.tau / 9 for n in range(9)], QPainterPath()
    for angle in angles:
        path.addPath(polyline(((0, 0), polar(angle, 0.98))))
    for radius in (0.2, 0.4, 0.6, 0.8):
        path.moveTo(*polar(angles[-1], radius))
        for angle in angles:
            path.quadTo(*polar(angle - math.tau / 18, radius * 0.8), *polar(angle, radius))
    painter.strokePath(path, pen(tint(stuff.dark, 0.5), 0.05))
    painter.strokePath(path, pen(stuff.bright, 0.024))


STUFFS = {
    "": Stuff("#5a4630", "#ffcf8a", "#ffffff", 0.35, None),
    "fire": Stuff("#8c1604", "#ff8f1f", "#ffe98a", 0.66, flame, 0.36, rises=True),
    "frost": Stuff("#3f7fb5", "#c4ecff", "#ffffff", 0.66, crystal),
    "lightning": Stuff("#1b1c66", "#6f8cff", "#fffbd0", 0.5, bolt, 0.6, 1),
    "acid": Stuff("#4a6604", "#c4ee18", "#f4ffb0", 0.62, bubbles, 0.26),
    "poison": Stuff("#173f22", "#62c043", "#d3f5a6", 0.68, skull, 0.24, 1.33, rises=True),
    "radiance": Stuff("#d39a16", "#ffe373", "#ffffff", 0.42, twinkle, rises=True),
    "decay": Stuff("#0c1210", "#4c5c55", "#b9d6c4", 0.72, skull, 0.28, 1, rises=True),
    "arcane": Stuff("#38209a", "#9a7bff", "#efe6ff", 0.42, twinkle, 0.26),
    "mind": Stuff("#7a1762", "#ff7ad1", "#ffe0f5", 0.42, swirl, 0.3, 1),
    "wind": Stuff("#4f6470", "#d3e2e6", "#ffffff", 0.36, swirl, 0.42, 1),
    "water": Stuff("#0f3f80", "#3c9be8", "#d8f1ff", 0.62, ripple, 0.34),
    "earth": Stuff("#33261a", "#8d7658", "#c5b294", 0.5, stone, 0.2, 0.57),
    "mire": Stuff("#1d160b", "#5c4a22", "#b7a46a", 0.74, bubbles, 0.2, 1),
    "thorns": Stuff("#14260e", "#4c8a2e", "#dfe8a8", 0.46, briar, 0.62, 0.67),
    "web": Stuff("#2a2a30", "#8f9098", "#ffffff", 0.45, cobweb, 1.5, 2),
    "darkness": Stuff("#020106", "#22123d", "#7c5cc4", 0.86, None),
    "fog": Stuff("#8d96a3", "#f4f6f9", "#ffffff", 0.8, None),
    "healing": Stuff("#12683a", "#4fe08b", "#eafff0", 0.32, cross, 0.2, 1, rises=True),
}
