"""A map's picture with all that the players have not seen painted out."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from vtt.geometry.sight_mask import CELLS, WORD, Mask
from vtt.pictures.decoding import decode, encode
from vtt.pictures.formats import picture_format
from vtt.view.board import BackdropView

_CLEAR, _BLACK = 0x00000000, 0xFF000000


def blacked_out(backdrop: BackdropView, explored: Mask) -> bytes:
    """Encoded afresh, so no thumbnail or comment of the original comes along. Safe in a worker thread."""
    source = decode(backdrop.picture.data)
    result = QImage(source.size(), QImage.Format.Format_RGB32)
    result.fill(Qt.GlobalColor.black)
    if explored:
        left, top, right, bottom = explored.window
        stencil = QImage(
            explored.data, explored.wide * WORD, bottom - top, explored.wide * 8, QImage.Format.Format_MonoLSB
        )
        stencil.setColorTable([_BLACK, _CLEAR])
        across, down = (pixels / CELLS for pixels in backdrop.square)
        x, y = backdrop.offset
        place = QRectF(x + left * WORD * across, y + top * down, (right - left) * WORD * across, (bottom - top) * down)
        with QPainter(result) as painter:
            painter.setClipRect(
                place.toAlignedRect().adjusted(1, 1, -1, -1) if _between_pixels(place) else place.toRect()
            )
            painter.drawImage(0, 0, source)
            painter.drawImage(place, stencil)
    return encode(result) if picture_format(backdrop.picture.data) == "PNG" else encode(result, "jpeg", 92)


def _between_pixels(place: QRectF) -> bool:
    return QRectF(place.toRect()) != place
