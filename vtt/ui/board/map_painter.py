"""Draws any part of a map's static layer."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from vtt.geometry.terrain import SOLID
from vtt.ui.board.backdrop import pyramid_of
from vtt.ui.board.ink import polyline, tint
from vtt.ui.board.scenery.chunk import SIDE, Chunk, Coat
from vtt.ui.board.scenery.distant import paint_squares, paint_walls
from vtt.ui.board.scenery.fittings import fitting_coats, guide_coats
from vtt.ui.board.scenery.ground import ground_coats, overlay_coats
from vtt.ui.board.scenery.props import draw_prop
from vtt.ui.board.scenery.rock import crag_squares, rock_coats
from vtt.ui.board.scenery.shapes import spread
from vtt.ui.board.scenery.styles import style_named
from vtt.ui.board.scenery.survey import Survey
from vtt.ui.board.scenery.textures import resolution, texture
from vtt.ui.board.stamps import saved
from vtt.ui.board.writing import draw_heights, draw_label, draw_stroke, label_box, stroke_box
from vtt.view.board import MapView, PropView, StrokeView

DISTANT = 13  # device pixels a square, below which detail would be lost
_SMALL_MAP = 2500  # squares: cheap enough to keep its detail for longer, as in a thumbnail
_VOID = "#16171c"


@lru_cache(maxsize=512)
def _coats(chunk: Chunk, pictured: bool) -> tuple[list[Coat], list[Coat]]:
    """What goes under the grid, and what goes over it."""
    if pictured:
        return list(overlay_coats(chunk)), []
    return list(ground_coats(chunk)), [*fitting_coats(chunk), *rock_coats(chunk)]


@lru_cache(maxsize=64)
def _trees(chunk: Chunk) -> list[PropView]:
    """Those at the edge of a wood. Its inside is a texture."""
    woods = chunk.mask(SOLID) & ~crag_squares(chunk)
    edge = np.argwhere((woods & spread(~woods)).T) + chunk.origin
    return [PropView("tree", (x, y), (1, 1)) for x, y in edge.tolist()]


class MapPainter:
    def __init__(self, map: MapView, grid: bool) -> None:
        self.map, self.grid = map, grid
        self.picture = pyramid_of(map.backdrop.picture) if map.backdrop else None
        self._style = style_named(map.style)
        self._survey = Survey(map)
        self._distant = DISTANT if map.columns * map.rows > _SMALL_MAP else DISTANT / 2

    @property
    def pictured(self) -> bool:
        """A picture that can't be decoded is replaced by the drawn map."""
        return self.picture is not None and not self.picture.damaged

    def prepare(self, pixels: QRect, scale: float) -> Iterator[None]:
        """Fill the caches that `paint` will use, with a pause after each step that may have been slow."""
        detail, names = resolution(scale), set() if self.pictured else {self._style.floor}
        for chunk, _ in self._chunks_under(pixels, scale) if scale >= self._distant else ():
            under, over = _coats(chunk, self.pictured)
            names.update(coat.paint for coat in under + over if isinstance(coat.paint, str))
            yield
        for name in names:
            texture(name, detail)
            yield

    def paint(self, painter: QPainter, pixels: QRect, scale: float) -> None:
        """`painter` works in device pixels from the map's corner."""
        box = QRectF(pixels.x() / scale, pixels.y() / scale, pixels.width() / scale, pixels.height() / scale)
        detail = resolution(scale)
        self._paint_floor(painter, pixels, scale, box)
        (self._paint_far if scale < self._distant else self._paint_near)(painter, pixels, scale, box)
        painter.scale(scale, scale)
        for prop in self._survey.props(box):
            draw_prop(painter, prop, detail)
        if self.map.heights and scale >= 28:
            draw_heights(painter, self._survey.heights, dict(self.map.height_names), box)
        for stroke, path, reach in self._strokes:
            if reach.intersects(box):
                draw_stroke(painter, stroke, path)
        for label in self.map.labels:
            if label_box(label).intersects(box):
                draw_label(painter, label)

    def _paint_near(self, painter: QPainter, pixels: QRect, scale: float, box: QRectF) -> None:
        detail, near = resolution(scale), box.adjusted(-1.5, -1.5, 0.5, 0.5)
        for chunk in self._chunks(painter, pixels, scale):
            _apply(painter, _coats(chunk, self.pictured)[0], detail, box)
        self._paint_grid(painter, pixels, scale)
        for chunk in self._chunks(painter, pixels, scale):
            _apply(painter, _coats(chunk, self.pictured)[1], detail, box)
            if self.pictured:
                _apply(painter, list(guide_coats(chunk, scale)), detail, box)
            elif self._style.solid == "grown":
                for tree in _trees(chunk):
                    if near.contains(*tree.at):
                        draw_prop(painter, tree, detail)

    def _paint_far(self, painter: QPainter, pixels: QRect, scale: float, box: QRectF) -> None:
        self._paint_grid(painter, pixels, scale)
        with saved(painter):
            painter.scale(scale, scale)
            paint_squares(painter, self._survey, self._style, box, self.pictured)
            paint_walls(painter, self._survey, self._style, box, scale, self.pictured)

    def _paint_floor(self, painter: QPainter, pixels: QRect, scale: float, box: QRectF) -> None:
        painter.fillRect(pixels, QColor(_VOID))
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.scale(scale, scale)
            if self.picture and self.map.backdrop and self.pictured:
                self.picture.draw(painter, self.map.backdrop, scale)
            else:
                painter.fillRect(box.adjusted(-1, -1, 1, 1), texture(self._style.floor, resolution(scale)))

    def _chunks_under(self, pixels: QRect, scale: float) -> Iterator[tuple[Chunk, QRect]]:
        step = SIDE * scale
        for row in range(int(pixels.top() / step), int((pixels.bottom() + 1) / step) + 1):
            for column in range(int(pixels.left() / step), int((pixels.right() + 1) / step) + 1):
                left, top, right, bottom = (round(n * step) for n in (column, row, column + 1, row + 1))
                clip = QRect(left, top, right - left, bottom - top) & pixels
                if not clip.isEmpty():
                    yield self._survey.chunk(column, row), clip

    def _chunks(self, painter: QPainter, pixels: QRect, scale: float) -> Iterator[Chunk]:
        """Each chunk under the pixels, while the painter is clipped to it and works in squares."""
        for chunk, clip in self._chunks_under(pixels, scale):
            with saved(painter):
                painter.setClipRect(clip)
                painter.scale(scale, scale)
                yield chunk

    def _paint_grid(self, painter: QPainter, pixels: QRect, scale: float) -> None:
        """A dark line beside a pale one, so that one of them shows on any ground."""
        strength, width = min(1.0, (scale - 6) / 22), max(1, round(scale / 90))
        if strength <= 0 or not self.grid:
            return
        columns = range(int(pixels.left() / scale), math.ceil(pixels.right() / scale) + 2)
        rows = range(int(pixels.top() / scale), math.ceil(pixels.bottom() / scale) + 2)
        for shift, colour, alpha in ((0, "white", 0.17 if self.pictured else 0.09), (-width, "black", 0.33)):
            ink = tint(colour, alpha * strength)
            for x in columns:
                painter.fillRect(round(x * scale) + shift, pixels.top(), width, pixels.height(), ink)
            for y in rows:
                painter.fillRect(pixels.left(), round(y * scale) + shift, pixels.width(), width, ink)

    @cached_property
    def _strokes(self) -> list[tuple[StrokeView, QPainterPath, QRectF]]:
        return [(s, polyline(s.points), stroke_box(s)) for s in self.map.strokes if s.points]


def _apply(painter: QPainter, coats: list[Coat], detail: int, box: QRectF) -> None:
    near = box.adjusted(-1, -1, 1, 1)
    for path, paint in coats:
        if path.controlPointRect().adjusted(-0.1, -0.1, 0.1, 0.1).intersects(near):
            if isinstance(paint, QPen):
                painter.strokePath(path, paint)
            else:
                painter.fillPath(path, texture(paint, detail) if isinstance(paint, str) else paint)
