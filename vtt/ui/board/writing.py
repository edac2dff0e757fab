"""What the GM has drawn and written on a map. Painters here work in squares."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QTransform

from vtt.ui.board.ink import INK, PAPER, box_round, disc, font, pen, tint
from vtt.view.board import LabelView, StrokeView

_EM = 64


@lru_cache(maxsize=1024)
def _lettering(text: str) -> QPainterPath:
    """Centred on the origin, one unit a line."""
    face, path, lines = font(_EM, bold=True), QPainterPath(), text.splitlines()
    metrics = QFontMetricsF(face)
    path.setFillRule(Qt.FillRule.WindingFill)
    for n, line in enumerate(lines):
        baseline = (n - (len(lines) - 1) / 2) * _EM * 1.15 + metrics.capHeight() / 2
        path.addText(-metrics.horizontalAdvance(line) / 2, baseline, face, line)
    return QTransform.fromScale(1 / _EM, 1 / _EM).map(path)


def label_box(label: LabelView) -> QRectF:
    box = QTransform(label.height, 0, 0, label.height, *label.at).mapRect(_lettering(label.text).boundingRect())
    return box.adjusted(-label.height, -label.height, label.height, label.height)


def draw_label(painter: QPainter, label: LabelView) -> None:
    path = QTransform(label.height, 0, 0, label.height, *label.at).map(_lettering(label.text))
    colour = QColor(label.colour)
    painter.setOpacity(0.55 if label.faint else 1)
    painter.strokePath(path, pen(tint(INK if colour.lightnessF() > 0.35 else PAPER, 0.8), label.height * 0.18))
    painter.fillPath(path, colour)
    if label.faint:
        box = path.boundingRect().adjusted(*(label.height * 0.25 * way for way in (-1, -1, 1, 1)))
        frame = QPainterPath()
        frame.addRect(box)
        painter.strokePath(frame, pen(colour, 0.025, (0.1, 0.1)))
    painter.setOpacity(1)


@lru_cache(maxsize=4096)
def stroke_box(stroke: StrokeView) -> QRectF:
    reach = stroke.width + 0.1
    return box_round(stroke.points).adjusted(-reach, -reach, reach, reach)


def draw_stroke(painter: QPainter, stroke: StrokeView, path: QPainterPath) -> None:
    width, colour = max(stroke.width, 0.01), tint(stroke.colour, 0.6 if stroke.faint else 1)
    if path.boundingRect().isNull():
        painter.fillPath(disc(*stroke.points[0], width / 2), colour)
    else:
        painter.strokePath(path, pen(colour, width, (width * 2, width * 2.2) if stroke.faint else ()))


def draw_heights(painter: QPainter, heights: NDArray[np.int32], names: dict[int, str], box: QRectF) -> None:
    """A figure in each top-left corner of level ground."""
    left, top = max(0, int(box.left()) - 1), max(0, int(box.top()) - 1)
    rows, columns = np.nonzero(heights[top : int(box.bottom()) + 2, left : int(box.right()) + 2])
    for x, y in zip((columns + left).tolist(), (rows + top).tolist(), strict=True):
        feet = int(heights[y, x])
        if (x == 0 or heights[y, x - 1] != feet) and (y == 0 or heights[y - 1, x] != feet):
            text = ("+" if feet > 0 else "−") + names.get(abs(feet), str(abs(feet)))
            draw_label(painter, LabelView((x + 0.5, y + 0.24), text, PAPER, 0.22))
