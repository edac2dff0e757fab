"""Names for which a melee leaves no room: each goes to the nearest gap, with a line to its token."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from vtt.ui.board.ink import INK, PAPER, pen
from vtt.ui.board.stamps import Stamp, Surface, saved

_MOST = 20  # more would be a thicket of lines
# Squares from a token's centre to the nearest point of its name. Those above it come late, as figures rise there.
_STEPS = np.arange(-8, 9) * 0.31
_GAPS = sorted(product(range(17), repeat=2), key=lambda at: math.dist(at, (8, 8)) * 0.31 + 0.7 * (at[1] < 8))[1:]
_ORDER = np.array([x * len(_STEPS) + y for x, y in _GAPS])


def set_aside(wanted: Sequence[tuple[Stamp, QRectF]], taken: Sequence[QRectF], surface: Surface) -> Iterator[Stamp]:
    """`wanted` has each name with its token's box, the most important first."""
    wanted, camera = wanted[:_MOST], surface.camera
    # The gaps are a grid, so each axis is tried alone. These are indexed [name, axis, step].
    middles = np.array([token.center().toTuple() for _, token in wanted])[..., None]
    halves = np.array([plate.box.size().toTuple() for plate, _ in wanted])[..., None] / 2
    ends = middles + _STEPS * camera.scale
    lows, highs = ends + (np.sign(_STEPS) - 1) * halves, ends + (np.sign(_STEPS) + 1) * halves
    inside = (lows >= 0) & (highs <= ((camera.width,), (camera.height,)))
    boxes = np.array([box.getCoords() for box in taken]).T[:, None]
    across, down = ((lows[..., None] < boxes[2:] + 2) & (highs[..., None] > boxes[:2] - 2)).swapaxes(0, 1)
    clashes = across.astype(np.float32) @ down.astype(np.float32).swapaxes(1, 2)
    free = inside[:, 0, :, None] & inside[:, 1, None] & (clashes == 0)
    for (plate, token), gaps, low, high, end in zip(wanted, free, lows, highs, ends, strict=True):
        x, y = _GAPS[gaps.take(_ORDER).argmax()]
        if gaps[x, y]:
            left, top = low[0, x], low[1, y]
            crossed = (lows < ((high[0, x] + 2,), (high[1, y] + 2,))) & (highs > ((left - 2,), (top - 2,)))
            free &= ~(crossed[:, 0, :, None] & crossed[:, 1, None])
            shift = (QPointF(left, top) - plate.box.topLeft()) * surface.ratio
            yield _led(plate, QPointF(shift.toPoint()) / surface.ratio, token, QPointF(end[0, x], end[1, y]))


def _led(plate: Stamp, shift: QPointF, token: QRectF, end: QPointF) -> Stamp:
    way, width = QLineF(token.center(), end), plate.box.height() * 0.08
    start = way.pointAt(min(1, token.width() * 0.38 / way.length()))

    def draw(painter: QPainter) -> None:
        with saved(painter):
            for stroke in _pens(width):
                painter.setPen(stroke)
                painter.drawLine(start, end)
                painter.drawEllipse(start, width / 2, width / 2)
            painter.translate(shift)
            plate.draw(painter)

    line = QRectF(start, end).normalized().adjusted(-2 * width, -2 * width, 2 * width, 2 * width)
    return Stamp((plate.key, shift.toTuple(), start.toTuple()), plate.box.translated(shift) | line, draw)


@lru_cache(maxsize=8)
def _pens(width: float) -> tuple[QPen, QPen]:
    return pen(INK, 2 * width), pen(PAPER, width)
