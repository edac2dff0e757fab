"""Draws any part of a map's static layer."""

from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from vtt.ui.board.ink import pen
from vtt.view.board import MapView


class MapPainter:
    def __init__(self, map: MapView, grid: bool) -> None:
        self.map, self.grid = map, grid
        self.bounds = QRectF(0, 0, map.columns, map.rows)
        self.plain_colour = QColor("#8d877b")

    def paint(self, painter: QPainter, pixels: QRect, scale: float) -> None:
        painter.fillRect(pixels, self.plain_colour)
        painter.scale(scale, scale)
        for y in range(int(pixels.top() / scale), min(self.map.rows, int(pixels.bottom() / scale) + 1)):
            for x in range(int(pixels.left() / scale), min(self.map.columns, int(pixels.right() / scale) + 1)):
                colour = {".": "#b9b2a2", "#": "#23242a"}.get(self.map.terrain[y][x], "#8a7550")
                painter.fillRect(QRectF(x, y, 0.98, 0.98), QColor(colour))
        painter.setPen(pen("#23242a", 0.15))
        painter.drawLines([QLineF(*wall.a, *wall.b) for wall in self.map.walls])
