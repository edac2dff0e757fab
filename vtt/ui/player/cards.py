"""Words for the whole table to read: a ruling and its reasons, what is awaited, how to move the minis."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPolygonF

from vtt.geometry.squares import Square
from vtt.ui.board.stamps import blank, painting
from vtt.ui.image_cache import image_cache
from vtt.ui.player.lettering import CHIP, DARK, GOLD, INK, Type, plate, side_mark

_SHRINKS = (1.0, 0.88, 0.76, 0.66, 0.56)
_ARROW = ((-1, -0.3), (0.1, -0.3), (0.1, -0.8), (1, 0), (0.1, 0.8), (0.1, 0.3), (-1, 0.3))


@image_cache(megabytes=16)
def text_card(heading: str, lines: tuple[str, ...], room: tuple[float, float], unit: float, ratio: float) -> QImage:
    """As large as fits the room. If even small type won't do, the last lines are counted instead of shown."""
    card = next((card for s in _SHRINKS if (card := _Card(heading, lines, room[0], unit * s)).height <= room[1]), None)
    kept = min(len(lines), 40)
    while card is None or (card.height > room[1] and kept > 0):
        kept = max(0, kept - 1)
        more = (f"and {len(lines) - kept} more",) if lines else ()
        card = _Card(heading, (*lines[:kept], *more), room[0], unit * _SHRINKS[-1])
    return card.draw(min(card.height, room[1]), ratio)


class _Card:
    def __init__(self, heading: str, lines: tuple[str, ...], room: float, unit: float) -> None:
        self.unit = unit
        self.rows: list[tuple[Type, str, QRectF]] = []
        self.large, body = Type(4.2 * unit, bold=True), Type(3.2 * unit)
        pad, top, right = 2.6 * unit, 1.8 * unit, 0.0
        for lettering, text in ([(self.large, heading)] if heading else []) + [(body, line) for line in lines]:
            left = pad + 2.4 * unit if lettering is body else pad
            size = lettering.wrapped(text, room - left - pad)
            box = QRectF(left, top, min(size.width() + 2, room - left - pad), size.height())
            self.rows.append((lettering, text, box))
            top, right = box.bottom() + 0.9 * unit, max(right, box.right())
        self.width, self.height = right + pad, top + unit

    def draw(self, height: float, ratio: float) -> QImage:
        image, unit = blank(self.width, height, ratio), self.unit
        with painting(image) as painter:
            plate(painter, QRectF(0, 0, self.width, height), 1.8 * unit, edge=CHIP)
            for lettering, text, box in self.rows:
                lettering.paragraph(painter, box, text, GOLD if lettering is self.large else INK)
                if lettering is not self.large:
                    side_mark(painter, box.topLeft() + QPointF(-1.7, 2.0) * unit, 0.4 * unit, "party", GOLD)
        return image


@lru_cache(maxsize=8)
def notice_card(text: str, arrow: Square | None, room: float, unit: float, ratio: float) -> QImage:
    """One line on gold. The arrow points the way that the minis go."""
    lead = 9 if arrow else 3
    unit *= min(1.0, room / (Type(4 * unit, bold=True).width(text) + (lead + 5) * unit))
    lettering = Type(4 * unit, bold=True)
    box = QRectF(0, 0, lettering.width(text) + (lead + 3) * unit, 8.5 * unit)
    image = blank(box.width(), box.height(), ratio)
    with painting(image) as painter:
        plate(painter, box, 1.8 * unit, GOLD, DARK)
        lettering.line(painter, box.adjusted(lead * unit, 0, 0, 0), text, DARK)
        if arrow:
            painter.translate(4.8 * unit, box.center().y())
            painter.rotate(math.degrees(math.atan2(arrow[1], arrow[0])))
            painter.setBrush(DARK)
            painter.drawPolygon(QPolygonF([QPointF(x, y) * 2.5 * unit for x, y in _ARROW]))
    return image
