"""Column letters and row numbers. They sit beside the map, and stay at the window's edge when it scrolls past."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from vtt.geometry.squares import column_label
from vtt.ui.board.ink import font, tint
from vtt.ui.board.stamps import Stamp, Surface, blank, painting, saved

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_PIECE = 512  # device pixels of a strip that are drawn and kept together


def edge_stamps(columns: int, rows: int, background: QColor, surface: Surface) -> Iterator[Stamp]:
    camera, ratio, pixels = surface.camera, surface.ratio, max(6, round(11 * surface.text_scale))
    on_map = camera.transform.mapRect(QRectF(0, 0, columns, rows))
    if not on_map.intersects(surface.rect):
        return
    high, wide = round(pixels * 1.6), round(pixels * (0.7 + 0.64 * max(2, len(str(rows)))))
    x, y = max(surface.room.left(), on_map.left() - wide), max(surface.room.top(), on_map.top() - high)
    top = QRectF(QPointF(x + wide, y), QPointF(on_map.right(), y + high)) & surface.room
    left = QRectF(QPointF(x, y + high), QPointF(x + wide, on_map.bottom())) & surface.room
    ink = "#4a4f5a" if background.lightnessF() > 0.5 else "#b4bac6"

    def draw_strip(painter: QPainter, box: QRectF, across: bool) -> None:
        start, end = (box.left(), box.right()) if across else (box.top(), box.bottom())
        origin, length = on_map.left() if across else on_map.top(), _PIECE / ratio
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            painter.fillRect(box, tint(background, 0.8))
            for n in range(math.floor((start - origin) / length), math.ceil((end - origin) / length)):
                piece = _piece(
                    n, columns if across else rows, across, high if across else wide, camera.scale, pixels, ink, ratio
                )
                painter.drawImage(QPointF(origin + n * length, y) if across else QPointF(x, origin + n * length), piece)

    key = ("edges", columns, rows)
    yield Stamp((key, "top"), top, lambda painter: draw_strip(painter, top, True))
    yield Stamp((key, "left"), left, lambda painter: draw_strip(painter, left, False))
    corner = QRectF(x, y, wide, high)
    yield Stamp((key, "corner"), corner, lambda painter: painter.fillRect(corner.toRect(), tint(background, 0.8)))


@lru_cache(maxsize=96)
def _piece(n: int, count: int, across: bool, depth: int, scale: float, pixels: int, ink: str, ratio: float) -> QImage:
    length, room = _PIECE / ratio, pixels * ((1.0 + 0.8 * len(column_label(count))) if across else 1.7)
    step = next((step for step in _STEPS if step * scale >= room), 1000)
    image = blank(length, depth, ratio) if across else blank(depth, length, ratio)
    with painting(image) as painter:
        painter.setFont(font(pixels))
        painter.setPen(QColor(ink))
        first, last = math.floor((n * length - room) / scale), math.ceil(((n + 1) * length + room) / scale)
        for index in range(max(0, first) // step * step + step - 1, min(count, last), step):
            at = round((index + 0.5) * scale - room) - n * length
            box = QRectF(at, 0, 2 * room, depth) if across else QRectF(0, at, depth, 2 * room)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, column_label(index) if across else str(index + 1))
    return image
