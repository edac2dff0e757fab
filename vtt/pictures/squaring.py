"""Redrawing a picture so that it covers its map exactly, for formats that know no offset."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from vtt import limits
from vtt.model.features import Backdrop
from vtt.pictures.decoding import decode, encode
from vtt.pictures.formats import picture_format

_QUALITY = 92


def squared(data: bytes, backdrop: Backdrop, columns: int, rows: int) -> tuple[bytes, int]:
    """The picture and its whole number of pixels a square: the same bytes if they already fit."""
    (across, down), (left, top), (width, height) = backdrop.square, backdrop.offset, backdrop.pixels
    square = max(1, min(round(max(across, down)), limits.PICTURE_SIDE // max(columns, rows)))
    if (across, down, left, top, width, height) == (square, square, 0, 0, columns * square, rows * square):
        return data, square
    picture = decode(data)
    image = QImage(columns * square, rows * square, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(square / across, square / down)
        painter.drawImage(QRectF(-left, -top, width, height), picture)
    return (encode(image) if picture_format(data) == "PNG" else encode(image, "jpeg", _QUALITY)), square
