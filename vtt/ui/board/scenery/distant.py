"""The map from far away, where a square is a few pixels: flat colours and plain lines."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from vtt.geometry.terrain import CLIMB, DIFFICULT, LOW, SOLID, WATER
from vtt.ui.board.ink import pen, tint
from vtt.ui.board.scenery.chunk import PILLAR, WALL_KINDS
from vtt.ui.board.scenery.cuts import exposed
from vtt.ui.board.scenery.fittings import GUIDES
from vtt.ui.board.scenery.ground import OVERLAYS
from vtt.ui.board.scenery.noise import wash
from vtt.ui.board.scenery.shapes import joined, segments_path, to_path
from vtt.ui.board.scenery.styles import Style
from vtt.ui.board.scenery.survey import Survey
from vtt.ui.board.stamps import saved

_THICK_FROM = 4  # pixels a square; below it a wall is one pixel wide, which Qt draws many times faster


@cache
def _palette(style: Style, pictured: bool) -> NDArray[np.uint32]:
    """By the code of a square's kind."""
    colours = {kind: tint(colour, alpha * 1.5) for kind, (colour, alpha, _) in OVERLAYS.items()}
    if not pictured:
        colours = {
            DIFFICULT: tint(style.rough_colour, 0.36),
            WATER: QColor(style.water),
            CLIMB: QColor("#7d6f58"),
            LOW: QColor("#66635e"),
            SOLID: QColor(style.solid_colour),
        }
    palette = np.zeros(256, np.uint32)
    for kind, colour in colours.items():
        palette[ord(kind)] = colour.rgba()
    return palette


def paint_squares(painter: QPainter, survey: Survey, style: Style, box: QRectF, pictured: bool) -> None:
    """`painter` works in squares."""
    rows, columns = survey.terrain.shape
    squares = box.toAlignedRect() & QRect(0, 0, columns, rows)
    window = np.s_[squares.top() : squares.bottom() + 1, squares.left() : squares.right() + 1]
    pixels = _palette(style, pictured)[survey.terrain[window]]
    with saved(painter):
        painter.setRenderHints(painter.renderHints(), False)
        if (heights := survey.heights[window]).any():
            painter.drawImage(squares, wash(-np.sign(heights) * np.minimum(0.3, 0.1 + np.abs(heights) * 0.008)))
        if pixels.any():
            image = QImage(pixels.data, squares.width(), squares.height(), QImage.Format.Format_ARGB32)
            painter.drawImage(squares, image)


def paint_walls(painter: QPainter, survey: Survey, style: Style, box: QRectF, scale: float, pictured: bool) -> None:
    reach = math.ceil(2 / scale)
    walls = survey.walls(box.adjusted(-reach, -reach, reach, reach))
    for code, kind in enumerate(WALL_KINDS):
        if len(segments := walls[walls[:, 4] % PILLAR == code, :4]):
            if kind != "wall" or pictured:
                painter.strokePath(segments_path(segments), pen(tint(GUIDES[kind][0], 0.8), 0))
            else:
                if style.solid != "grown":
                    segments = exposed(segments, survey.terrain == ord(SOLID), (0, 0))
                painter.strokePath(
                    to_path(joined(segments)), pen(style.wall, 0.3 if scale >= _THICK_FROM else 0, flat=True)
                )
