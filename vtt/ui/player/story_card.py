"""What has happened in this turn, the latest rolls, and on gold what the table is waiting for."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from vtt.ui.board.stamps import blank, painting
from vtt.ui.image_cache import image_cache
from vtt.ui.player.lettering import CHIP, DANGER, DARK, GOLD, HEALING, INK, MUTED, SMALL, Type, plate, type_of
from vtt.view.story import StoryLine

_TONES = {"plain": INK, "critical": GOLD, "fall": DANGER, "heal": HEALING, "miss": QColor("#c9ced8")}
_STORY, _CRITICAL, _PAD, _LEADING = 3.0, 4.6, 1.8, 0.35  # in the stage's units


class _Row(NamedTuple):
    text: str
    lettering: Type
    ink: QColor
    width: float
    height: float


@image_cache(megabytes=16)
def story_card(
    story: tuple[StoryLine, ...],
    rolls: tuple[str, ...],
    question: str,
    room: tuple[float, float],
    unit: float,
    scale: float,
    ratio: float,
) -> QImage:
    """Its type is never too small to read. Short of room, it loses its rolls, then its oldest lines."""
    pad = _PAD * unit

    def row(text: str, size: float, ink: QColor, *, bold: bool = True) -> _Row:
        lettering = type_of(max(SMALL, size * scale), unit, bold=bold)
        box = lettering.wrapped(text, room[0] - 2 * pad)
        return _Row(text, lettering, ink, min(box.width() + 2, room[0] - 2 * pad), box.height() + _LEADING * unit)

    told = [row(line.text, _CRITICAL if line.tone == "critical" else _STORY, _TONES[line.tone]) for line in story]
    dice = [row(text, SMALL, MUTED, bold=False) for text in rolls]
    asked = row(question, _STORY, DARK) if question else None
    foot = asked.height + pad if asked else 0
    while (dice or told[1:]) and sum(each.height for each in told + dice) + pad + foot > room[1]:
        del (dice or told)[0]
    rows = told + dice
    width = max(each.width for each in (*rows, *([asked] if asked else ()))) + 2 * pad if rows or asked else 1
    body = sum(each.height for each in rows) + pad * bool(rows)
    image = blank(width, max(1, min(body + foot, room[1])), ratio)
    with painting(image) as painter:
        plate(painter, QRectF(0, 0, width, body + foot), pad, edge=CHIP)
        top = pad / 2 + _LEADING * unit / 2
        for each in rows:
            each.lettering.paragraph(painter, QRectF(pad, top, each.width, each.height), each.text, each.ink)
            top += each.height
        if asked:
            plate(painter, QRectF(0, body, width, foot), pad, GOLD)
            box = QRectF(pad, body + pad / 2 + _LEADING * unit / 2, asked.width, asked.height)
            asked.lettering.paragraph(painter, box, asked.text, asked.ink)
    return image
