"""Painting pictures that are turned, mirrored or laid side by side into one."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from vtt.geometry.squares import Point
from vtt.pictures.decoding import decode, encode
from vtt.pictures.formats import picture_format

_QUALITY = 92


class Placement(NamedTuple):
    at: Point  # where its anchor lies
    anchor: Point  # in its own pixels
    scale: Point  # negative to mirror it
    degrees: float  # clockwise, about the anchor


def composed(layers: Iterable[tuple[bytes, Placement]], pixels: tuple[int, int], size: Point) -> bytes:
    """A picture of so many `pixels` that shows the places from 0, 0 to `size`. Later layers lie on top."""
    image, lossless = QImage(*pixels, QImage.Format.Format_RGB32), True
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for data, (at, anchor, scale, degrees) in layers:
            painter.resetTransform()
            painter.scale(pixels[0] / size[0], pixels[1] / size[1])
            painter.translate(*at)
            painter.rotate(degrees)
            painter.scale(*scale)
            painter.drawImage(-QPointF(*anchor), decode(data))
            lossless &= picture_format(data) == "PNG"
    return encode(image) if lossless else encode(image, "jpeg", _QUALITY)
