"""Furniture, rocks and plants, seen from above."""

import math
from collections.abc import Callable
from itertools import product
from random import Random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QTransform

from vtt.ui.board.ink import disc, draw_symbol, outlined, pen, polyline, slab, tint
from vtt.ui.board.scenery.noise import pick
from vtt.ui.board.scenery.pieces import LEAVES, foliage, glow, lit, lump, shadow, stones, varied
from vtt.ui.board.stamps import blank, painting
from vtt.ui.image_cache import image_cache
from vtt.view.board import PropView

_SPILL = 0.5  # squares by which a prop's drawing may pass its space
_VARIANTS = 8
_EDGE = pen("#24190f", 0.028)
_STONE_EDGE = pen("#1f2026", 0.028)
_IRON = "#3b3d45"


def draw_prop(painter: QPainter, prop: PropView, pixels: int) -> None:
    """`painter` works in squares."""
    (x, y), (width, height) = prop.at, prop.size
    pixels = min(pixels, max(4, 1024 // max(width, height)))
    sprite = _sprite(prop.kind, prop.size, prop.turns % 4, pick(x, y, _VARIANTS), pixels)
    painter.drawImage(QRectF(x - _SPILL, y - _SPILL, width + 2 * _SPILL, height + 2 * _SPILL), sprite)


@image_cache(megabytes=32)
def _sprite(kind: str, size: tuple[int, int], turns: int, variant: int, pixels: int) -> QImage:
    image = blank((size[0] + 2 * _SPILL) * pixels, (size[1] + 2 * _SPILL) * pixels)
    artist, chance = _ARTISTS.get(kind, _crate), Random(variant)
    with painting(image, centred=True) as painter:
        painter.scale(pixels, pixels)
        if artist in (_table, _chest, _stairs):
            width, height = size[::-1] if turns % 2 else size
            if artist is not _stairs:
                shadow(painter, QTransform().rotate(90 * turns).map(_top(artist, width, height)), 0.08)
            painter.rotate(90 * turns)
            artist(painter, chance, width, height)
        else:
            # Round and square things are repeated along a long space, not stretched.
            side = 1 if artist in (_crate, _barrel) else min(size)
            across, down = min(size[0] // side, 16), min(size[1] // side, 16)
            if across * down == 1:
                artist(painter, chance, side, turns)
            else:
                reach = side / 2 + _SPILL
                for row, column in product(range(down), range(across)):
                    x, y = ((column + 0.5) / across - 0.5) * size[0], ((row + 0.5) / down - 0.5) * size[1]
                    one = _sprite(kind, (side, side), turns, chance.randrange(_VARIANTS), pixels)
                    painter.drawImage(QRectF(x - reach, y - reach, 2 * reach, 2 * reach), one)
    return image


def _top(artist: object, width: float, height: float) -> QPainterPath:
    across, down = (0.14, 0.23) if artist is _chest else (0.09, 0.13)
    return slab(across - width / 2, down - height / 2, width - 2 * across, height - 2 * down, 0.05)


def _planks(painter: QPainter, chance: Random, box: QRectF, colour: str, width: float) -> None:
    count = max(2, round(box.height() / width))
    for n in range(count):
        plank = slab(box.left(), box.top() + box.height() * n / count, box.width(), box.height() / count, 0.015)
        outlined(painter, plank, lit(plank, varied(colour, chance, 7), 7), pen(tint("#24190f", 0.55), 0.014))


def _crate(painter: QPainter, chance: Random, _side: int, _turns: int) -> None:
    painter.rotate(chance.uniform(-7, 7))
    body = slab(-0.38, -0.38, 0.76, 0.76, 0.03)
    shadow(painter, body, 0.09)
    outlined(painter, body, lit(body, "#b88a50"), _EDGE)
    _planks(painter, chance, QRectF(-0.28, -0.28, 0.56, 0.56), "#94693a", 0.14)
    brace = polyline(((-0.28, 0.2), (0.2, -0.28), (0.28, -0.28), (0.28, -0.2), (-0.2, 0.28), (-0.28, 0.28)), True)
    outlined(painter, brace, "#b88a50", pen("#4a331c", 0.016))
    for x in (-0.33, 0.33):
        for y in (-0.33, 0.33):
            painter.fillPath(disc(x, y, 0.018), QColor(_IRON))


def _barrel(painter: QPainter, chance: Random, _side: int, _turns: int) -> None:
    body = disc(0, 0, 0.37)
    shadow(painter, body, 0.09)
    outlined(painter, body, lit(body, "#85582f", 30), _EDGE)
    lid = disc(0, 0, 0.27)
    outlined(painter, lid, lit(lid, "#ad7f48"), pen(_IRON, 0.05))
    painter.rotate(chance.uniform(0, 180))
    for y in (-0.125, 0, 0.125):
        half = math.sqrt(0.25**2 - y * y)
        painter.strokePath(polyline(((-half, y), (half, y))), pen(tint("#24190f", 0.55), 0.014))
    painter.fillPath(disc(0.1, 0.06, 0.03), QColor("#4a331c"))


def _table(painter: QPainter, chance: Random, width: int, height: int) -> None:
    if height > width:
        painter.rotate(90)
        width, height = height, width
    top = _top(_table, width, height)
    _planks(painter, chance, top.boundingRect(), "#8d5f36", 0.19)
    painter.strokePath(top, _EDGE)
    for n in range(width):
        x, y = n + 0.5 - width / 2 + chance.uniform(-0.12, 0.04), chance.uniform(-0.1, 0.1) * height
        outlined(painter, disc(x, y, 0.11), "#d9d5c8", pen("#55524a", 0.014))
        painter.strokePath(disc(x, y, 0.065), pen("#aaa698", 0.012))
        outlined(painter, disc(x + 0.21, y - 0.12, 0.045), "#5a2a1a", pen("#b9bcc4", 0.022))


def _chest(painter: QPainter, chance: Random, width: int, height: int) -> None:
    top = _top(_chest, width, height)
    box = top.boundingRect()
    _planks(painter, chance, box, "#7d4526", 0.14)
    for x in (box.left() + 0.09, box.right() - 0.17):
        outlined(painter, slab(x, box.top(), 0.08, box.height()), "#d1a93f", pen("#4a3510", 0.014))
    painter.strokePath(top, _EDGE)
    outlined(painter, slab(-0.06, box.bottom() - 0.1, 0.12, 0.14, 0.02), "#ecc85a", pen("#4a3510", 0.018))


def _stairs(painter: QPainter, _chance: Random, width: int, height: int) -> None:
    steps = height * 5
    for n in range(steps):
        tread = QRectF(0.04 - width / 2, height * (n / steps - 0.5), width - 0.08, height / steps)
        colour = QColor("#b9b4a8").darker(round(100 + 190 * (1 - n / (steps - 1)) ** 1.6))
        painter.fillRect(tread, colour)
        painter.fillRect(tread.adjusted(0, height / steps - 0.05, 0, 0), colour.darker(150))
    painter.strokePath(slab(0.04 - width / 2, -height / 2, width - 0.08, height), pen("#1f2026", 0.05, flat=True))


def _boulder(painter: QPainter, chance: Random, side: int, _turns: int) -> None:
    stones(painter, chance, [(0, 0)], (side * 0.49, side * 0.49), "#88857f")
    stones(painter, chance, lump(chance, (0, 0), side * 0.44, 3, 0.1), (side * 0.06, side * 0.11), "#88857f")


def _tree(painter: QPainter, chance: Random, side: int, _turns: int) -> None:
    at = chance.uniform(-0.07, 0.07), chance.uniform(-0.07, 0.07)
    foliage(
        painter, chance, at, min(side * 0.5 + chance.uniform(0.08, 0.2), (side / 2 + 0.45) / 1.4), chance.choice(LEAVES)
    )


def _bush(painter: QPainter, chance: Random, side: int, _turns: int) -> None:
    for at in lump(chance, (0, 0), side * 0.2, 3, 0.1):
        foliage(painter, chance, at, side * 0.27, "#55823c")
    for x, y in lump(chance, (0, 0), side * 0.32, 7, 0.7):
        painter.fillPath(disc(x, y, 0.024), QColor("#e0584a"))


def _plinth(painter: QPainter, side: int) -> None:
    base = slab(-0.43 * side, -0.43 * side, 0.86 * side, 0.86 * side, 0.05)
    shadow(painter, base, 0.1)
    outlined(painter, base, lit(base, "#6f727b"), _STONE_EDGE)


def _pillar(painter: QPainter, _chance: Random, side: int, _turns: int) -> None:
    _plinth(painter, side)
    glow(painter, (0.06 * side, 0.08 * side), 0.46 * side, tint("black", 0.6), 0.6)
    shaft, cap = disc(0, 0, 0.35 * side), disc(0, 0, 0.25 * side)
    outlined(painter, shaft, lit(shaft, "#92959d", 40), _STONE_EDGE)
    for n in range(16):
        x, y = math.cos(n * math.tau / 16) * side, math.sin(n * math.tau / 16) * side
        painter.strokePath(polyline(((x * 0.27, y * 0.27), (x * 0.33, y * 0.33))), pen(tint("black", 0.3), 0.018))
    outlined(painter, cap, lit(cap, "#a4a7ae", 8), pen(tint("black", 0.4), 0.016))


def _statue(painter: QPainter, _chance: Random, side: int, turns: int) -> None:
    _plinth(painter, side)
    painter.strokePath(slab(-0.36 * side, -0.36 * side, 0.72 * side, 0.72 * side, 0.03), pen(tint("white", 0.2), 0.016))
    painter.rotate(90 * turns)
    for shift, colour in ((0.04, tint("black", 0.5)), (0, QColor("#d5d9d6"))):
        draw_symbol(painter, "mdi6.chess-knight", "", (shift * side, shift * side), 0.6 * side, colour)


_ARTISTS: dict[str, Callable[[QPainter, Random, int, int], None]] = {
    "crate": _crate,
    "barrel": _barrel,
    "table": _table,
    "chest": _chest,
    "stairs": _stairs,
    "boulder": _boulder,
    "tree": _tree,
    "bush": _bush,
    "pillar": _pillar,
    "statue": _statue,
}
