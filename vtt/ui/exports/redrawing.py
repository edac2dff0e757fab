"""Pictures for a players' copy. Each is painted onto a blank one, so no comment, thumbnail or hidden pixel comes along.

Safe in a worker thread.
"""

import math

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter

from vtt.errors import FileProblem
from vtt.geometry.sight_mask import CELLS, WORD, MapSize, Mask, whole_window
from vtt.pictures.decoding import decode, encode
from vtt.pictures.formats import picture_format
from vtt.projection.players.copy import Redrawing
from vtt.ui.board.tokens.art import middle_square
from vtt.view.board import BackdropView, Picture

_CLEAR, _BLACK = 0x00000000, 0xFF000000


def _map(backdrop: BackdropView, floor: Mask | None, size: MapSize) -> BackdropView | None:
    """Cut down to the pixels that are on the map. None if there are none, or if it can't be decoded."""
    (across, down), (x, y) = backdrop.square, backdrop.offset
    left, top = math.ceil(x), math.ceil(y)
    on_map = QRect(left, top, math.floor(x + size[0] * across) - left, math.floor(y + size[1] * down) - top)
    on_map &= QRect(0, 0, *backdrop.pixels)
    if on_map.isEmpty():
        return None
    try:
        source = decode(backdrop.picture.data)
    except FileProblem:
        return None
    result = QImage(on_map.size(), QImage.Format.Format_RGB32)
    result.fill(Qt.GlobalColor.black)
    with QPainter(result) as painter:
        painter.translate(-on_map.topLeft())
        painter.drawImage(QRect(0, 0, *backdrop.pixels), source)
        if floor is not None:
            window = whole_window(size)
            words = floor.within(window)
            stencil = QImage(words.data, window[2] * WORD, window[3], window[2] * 8, QImage.Format.Format_MonoLSB)
            stencil.setColorTable([_BLACK, _CLEAR])
            painter.drawImage(QRectF(x, y, window[2] * WORD * across / CELLS, size[1] * down), stencil)
    data = encode(result) if picture_format(backdrop.picture.data) == "PNG" else encode(result, "jpeg", 92)
    offset = float(x - on_map.x()), float(y - on_map.y())
    return replace(backdrop, picture=Picture("", data), pixels=(on_map.width(), on_map.height()), offset=offset)


def _portrait(data: bytes) -> bytes | None:
    """The disc that its token shows."""
    source = middle_square(Picture("", data))
    if source is None:
        return None
    result = QImage(source.size(), QImage.Format.Format_ARGB32_Premultiplied)
    result.fill(Qt.GlobalColor.transparent)
    with QPainter(result) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(source))
        painter.drawEllipse(result.rect())
    return encode(result)


REDRAWING = Redrawing(_map, _portrait)
