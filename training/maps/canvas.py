"""Painting shapes that are measured in squares."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF
from shapely.geometry.base import BaseGeometry as Shape

from training.maps.chance import BLACK, Colour

SIDE = 14  # squares
FINE = 32  # pixels a square, as painted

Paint = Colour | QBrush | None
Field = NDArray[np.float32]


def parts(shape: Shape) -> list[Shape]:
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if not part.is_empty]


def image_of(channels: Field) -> QImage:
    data = (np.clip(channels, 0, 1) * 255).astype(np.uint8).tobytes()
    height, width, depth = channels.shape
    format = QImage.Format.Format_RGBA8888 if depth == 4 else QImage.Format.Format_RGB888
    return QImage(data, width, height, width * depth, format).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _brush(paint: Paint, alpha: float = 1) -> QBrush:
    if paint is None:
        return QBrush()
    if isinstance(paint, QBrush):
        return paint
    red, green, blue = (min(1.0, max(0.0, value)) for value in paint.tolist())
    return QBrush(QColor.fromRgbF(red, green, blue, alpha))


def _path(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    for part in parts(shape):
        for line in shapely.get_rings(part) if part.geom_type == "Polygon" else [part]:
            path.addPolygon(QPolygonF([QPointF(x, y) for x, y in shapely.get_coordinates(line).tolist()]))
            if line.is_closed:
                path.closeSubpath()
    return path


class Canvas:
    def __init__(self, pixels: int = FINE) -> None:
        self._image = QImage(SIDE * pixels, SIDE * pixels, QImage.Format.Format_RGB32)
        self._image.fill(0)
        self.painter = QPainter(self._image)
        self.painter.setRenderHints(QPainter.RenderHint.Antialiasing)
        self.painter.scale(pixels, pixels)
        self.ink, self.nib = BLACK, 0.04  # of the outline round each thing

    def finished(self) -> Field:
        self.painter.end()
        side = self._image.width()
        pixels = np.frombuffer(self._image.constBits(), np.uint8).reshape(side, side, 4)
        return pixels[..., 2::-1].astype(np.float32) / np.float32(255)

    @contextmanager
    def placed(self, x: float, y: float, degrees: float = 0) -> Iterator[None]:
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(degrees)
        yield
        self.painter.restore()

    @contextmanager
    def within(self, shape: Shape) -> Iterator[None]:
        with self.placed(0, 0):
            self.painter.setClipPath(_path(shape))
            yield

    def fill(self, shape: Shape, paint: Paint, alpha: float = 1) -> None:
        self.painter.fillPath(_path(shape), _brush(paint, alpha))

    def stroke(self, shape: Shape, paint: Paint, width: float, alpha: float = 1, dashes: Sequence[float] = ()) -> None:
        pen = QPen(_brush(paint, alpha), width, c=Qt.PenCapStyle.FlatCap, j=Qt.PenJoinStyle.MiterJoin)
        if dashes:
            pen.setDashPattern([dash / width for dash in dashes])
        self.painter.strokePath(_path(shape), pen)

    def line(self, x: float, y: float, to_x: float, to_y: float, paint: Paint, width: float, alpha: float = 1) -> None:
        self.painter.setPen(QPen(_brush(paint, alpha), width, c=Qt.PenCapStyle.FlatCap))
        self.painter.drawLine(QPointF(x, y), QPointF(to_x, to_y))

    def box(self, x: float, y: float, width: float, height: float, paint: Paint, corner: float = 0) -> None:
        """Outlined, and centred on the point."""
        self._hold(paint)
        self.painter.drawRoundedRect(QRectF(x - width / 2, y - height / 2, width, height), corner, corner)

    def disc(self, x: float, y: float, radius: float, paint: Paint) -> None:
        self._hold(paint)
        self.painter.drawEllipse(QPointF(x, y), radius, radius)

    def polygon(self, points: Sequence[tuple[float, float]], paint: Paint) -> None:
        self._hold(paint)
        self.painter.drawPolygon([QPointF(x, y) for x, y in points])

    def wash(self, colour: Colour, strength: Field) -> None:
        """Lays a colour over the whole map, by a coarse field of strengths."""
        layer = np.empty((*strength.shape, 4), np.float32)
        layer[..., :3], layer[..., 3] = colour, strength
        with self.placed(0, 0):
            self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self.painter.drawImage(QRectF(0, 0, SIDE, SIDE), image_of(layer))

    def _hold(self, paint: Paint) -> None:
        self.painter.setPen(QPen(_brush(self.ink), self.nib) if self.nib else QPen(Qt.PenStyle.NoPen))
        self.painter.setBrush(_brush(paint))


def mask(shape: Shape, pixels: int, width: float = 0) -> Field:
    """Where a shape is; with a width, where its outline is."""
    canvas = Canvas(pixels)
    if width:
        canvas.stroke(shape, np.ones(3), width)
    else:
        canvas.fill(shape, np.ones(3))
    return canvas.finished()[..., 0]
