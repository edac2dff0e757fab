"""Comparing traced walls with known ones."""

from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from vtt.pictures.decoding import encode

WITHIN = 0.3  # squares


class Agreement(NamedTuple):
    """Lengths."""

    right: float
    found: float
    met: float
    known: float

    @property
    def precision(self):
        return self.right / max(self.found, 1e-9)

    @property
    def recall(self):
        return self.met / max(self.known, 1e-9)

    @property
    def f1(self):
        return 2 * self.precision * self.recall / max(self.precision + self.recall, 1e-9)


def agreement(found, known):
    found, known = shapely.union_all([found]), shapely.union_all([known])
    right, met = found.intersection(known.buffer(WITHIN)), known.intersection(found.buffer(WITHIN))
    return Agreement(right.length, found.length, met.length, known.length)


def lines_of(walls):
    return shapely.MultiLineString([(wall.a, wall.b) for wall in walls])


def drawn(pixels):
    """An array of RGB as a PNG."""
    height, width, _ = pixels.shape
    data = np.ascontiguousarray(pixels).tobytes()
    return encode(QImage(data, width, height, 3 * width, QImage.Format.Format_RGB888))


# Two rooms with a door between them, on a picture of 12 by 9 squares.
ROOMS = [((1, 1), (11, 1)), ((11, 1), (11, 8)), ((11, 8), (1, 8)), ((1, 8), (1, 1)), ((6, 1), (6, 4)), ((6, 5), (6, 8))]
DOOR = ((6, 4), (6, 5))


def inn(square=(40, 40), margin=(0, 0), inked=False):
    """A picture of `ROOMS` with a table in one, painted apart from the training maps. The margin is in pixels."""
    image = QImage(12 * square[0] + margin[0], 9 * square[1] + margin[1], QImage.Format.Format_RGB32)
    image.fill(QColor("white" if inked else "#55703a"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(*margin)
        painter.scale(*square)

        def rule(lines, colour, width):
            painter.setPen(QPen(QColor(colour), width))
            painter.drawLines([QLineF(*a, *b) for a, b in lines])

        painter.fillRect(QRectF(1, 1, 10, 7), QColor("white" if inked else "#b09a78"))
        rule([((n, 0), (n, 9)) for n in range(13)] + [((0, n), (12, n)) for n in range(10)], "#60000000", 0.04)
        rule(ROOMS, "black", 0.16 if inked else 0.34)
        if not inked:
            rule(ROOMS, "#85858a", 0.24)
        painter.setPen(QPen(QColor("black"), 0.04))
        painter.setBrush(QColor("white" if inked else "#8a5524"))
        painter.drawRects([QRectF(5.9, 4.08, 0.2, 0.84), QRectF(2.5, 3.5, 2.2, 1.1)])
    return encode(image)
