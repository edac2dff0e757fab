"""Column letters and row numbers. They sit beside the map, and stay at the window's edge when it scrolls past."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter

from vtt.geometry.squares import column_label
from vtt.ui.board.ink import font, tint
from vtt.ui.board.stamps import Stamp, Surface, blank, painting

_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500)


def edge_stamps(columns: int, rows: int, background: QColor, surface: Surface) -> Iterator[Stamp]:
    camera, pixels = surface.camera, max(6, round(11 * surface.text_scale))
    on_map, seen = camera.transform.mapRect(QRectF(0, 0, columns, rows)), camera.bounds
    if not on_map.intersects(surface.rect):
        return
    high, wide = round(pixels * 1.6), round(pixels * (0.7 + 0.64 * max(2, len(str(rows)))))
    top = QRectF(on_map.left(), max(0, on_map.top() - high), on_map.width(), high) & surface.rect
    left = QRectF(max(0, on_map.left() - wide), on_map.top(), wide, on_map.height()) & surface.rect
    top.setLeft(max(top.left(), left.right()) if left.top() < top.bottom() else top.left())
    ink = "#4a4f5a" if background.lightnessF() > 0.5 else "#aab0bd"

    def strip(box: QRectF, across: bool) -> Stamp:
        first, last, count = (seen.left(), seen.right(), columns) if across else (seen.top(), seen.bottom(), rows)
        needed = pixels * ((1.0 + 0.8 * len(column_label(columns))) if across else 1.7)
        step = next((step for step in _STEPS if step * camera.scale >= needed), 1000)

        def draw(painter: QPainter) -> None:
            painter.fillRect(box.toRect(), tint(background, 0.8))
            for n in range(max(0, math.floor(first)), min(count, math.ceil(last))):
                if (n + 1) % step == 0:
                    at = camera.to_screen((n + 0.5, n + 0.5))
                    at = QPointF(at.x(), box.center().y()) if across else QPointF(box.center().x(), at.y())
                    label = surface.place(
                        _label(column_label(n) if across else str(n + 1), pixels, ink, surface.ratio), at
                    )
                    if box.adjusted(-2, -2, 2, 2).contains(label.box) and (
                        across or label.box.top() > top.bottom() - 3
                    ):
                        label.draw(painter)

        return Stamp(("edge", across, columns, rows), box.adjusted(-2, -2, 2, 2), draw)

    yield strip(top, True)
    yield strip(left, False)


@lru_cache(maxsize=1024)
def _label(text: str, pixels: int, ink: str, ratio: float) -> QImage:
    face = font(pixels)
    image = blank(QFontMetricsF(face).horizontalAdvance(text) + 1, pixels * 1.2, ratio)
    with painting(image) as painter:
        painter.setFont(face)
        painter.setPen(QColor(ink))
        painter.drawText(QPointF(0, pixels * 0.96), text)
    return image
