"""A picture shown in place of the map."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from vtt.memo import memo
from vtt.pictures.decoding import decode
from vtt.ui.board.stamps import SMOOTH, saved
from vtt.ui.player.stage import Stage
from vtt.view.board import Picture


def paint_handout(painter: QPainter, stage: Stage, picture: Picture) -> None:
    """Whole, and upright for the first side that the screen faces."""
    seat, to_table = stage.seat(stage.mount.facing[0])
    room = seat.size() - QSizeF(4, 4) * stage.unit
    image = _decoded(picture.data, round(max(room.width(), room.height()) * painter.device().devicePixelRatioF()))
    box = QRectF(seat.topLeft(), QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
    box.moveCenter(seat.center())
    with saved(painter):
        painter.setTransform(to_table * stage.table_to_picture, True)
        painter.fillRect(seat, Qt.GlobalColor.black)
        painter.setRenderHints(SMOOTH)
        painter.drawImage(box, image)


@memo(2)
def _decoded(data: bytes, longest: int) -> QImage:
    return decode(data, longest)
