"""Names for which a melee leaves no room: each goes to the nearest gap, with a line to its token."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from vtt.ui.board.ink import INK, PAPER, pen
from vtt.ui.board.stamps import Stamp, Surface, saved

_MOST = 20  # more would be a thicket of lines
# Squares from a token's centre to the nearest point of its name. Those above it come late, as figures rise there.
_STEPS = np.arange(-8, 9) * 0.31
_GAPS = np.array(sorted(product(_STEPS, _STEPS), key=lambda gap: np.hypot(*gap) + 0.7 * (gap[1] < 0))[1:])
_SIDES = np.sign(_GAPS)


def set_aside(wanted: Sequence[tuple[Stamp, QRectF]], taken: Sequence[QRectF], surface: Surface) -> Iterator[Stamp]:
    """`wanted` has each name with its token's box, the most important first."""
    boxes, scale = np.array([box.getCoords() for box in taken]), surface.camera.scale
    for plate, token in wanted[:_MOST]:
        middle, half = np.array(token.center().toTuple()), np.array(plate.box.size().toTuple()) / 2
        low, high = middle + _GAPS * scale + (_SIDES - 1) * half, middle + _GAPS * scale + (_SIDES + 1) * half
        near = boxes[((boxes[:, :2] < high.max(axis=0)) & (boxes[:, 2:] > low.min(axis=0))).all(axis=1)]
        across, down = ((low[:, n, None] < near[:, n + 2] + 2) & (high[:, n, None] > near[:, n] - 2) for n in (0, 1))
        clash = (across & down).any(axis=1)
        inside = ((low >= 0) & (high <= (surface.camera.width, surface.camera.height))).all(axis=1)
        for place in np.flatnonzero(inside & ~clash)[:1]:
            boxes = np.vstack((boxes, (*low[place], *high[place])))
            shift = (QPointF(*low[place]) - plate.box.topLeft()) * surface.ratio
            end = QPointF(*(middle + _GAPS[place] * scale))
            yield _led(plate, QPointF(shift.toPoint()) / surface.ratio, token, end)


def _led(plate: Stamp, shift: QPointF, token: QRectF, end: QPointF) -> Stamp:
    way, width = QLineF(token.center(), end), plate.box.height() * 0.08
    start = way.pointAt(min(1, token.width() * 0.38 / way.length()))

    def draw(painter: QPainter) -> None:
        with saved(painter):
            for ink, part in ((INK, 2), (PAPER, 1)):
                painter.setPen(pen(ink, width * part))
                painter.drawLine(start, end)
                painter.drawEllipse(start, width / 2, width / 2)
            painter.translate(shift)
            plate.draw(painter)

    line = QRectF(start, end).normalized().adjusted(-2 * width, -2 * width, 2 * width, 2 * width)
    return Stamp((plate.key, shift.toTuple(), start.toTuple()), plate.box.translated(shift) | line, draw)
