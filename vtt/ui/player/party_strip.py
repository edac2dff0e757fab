"""A card for each of the party, side by side along one edge of the screen."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from vtt.ui.board.stamps import blank, painting
from vtt.ui.board.tokens.art import bar_colour, token_colour
from vtt.ui.player.gauges import Gauge, draw_face, gauge_of
from vtt.ui.player.lettering import CHIP, DANGER, DARK, GOLD, INK, MUTED, PLATE, SMALL, THREAT, plate, type_of
from vtt.view.turn import HeroCard

# Lengths are in the stage's units.
_HEIGHT, _PAD, _GAP, _FACE, _ROW, _SPACE, _NAME = 11.9, 1.0, 0.6, 4.4, 2.8, 1.5, 2.6
_ROWS = 2
_NARROWEST, _WIDEST = 17, 44
_TONES = {"plain": QColor("#d9c2ff"), "threat": THREAT, "danger": DANGER}
_DYING = QColor(70, 14, 16, 244)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Item(NamedTuple):
    gauge: Gauge
    ink: QColor


@lru_cache(maxsize=8)
def party_strip(party: tuple[HeroCard, ...], room: float, unit: float, ratio: float) -> list[tuple[float, QImage]]:
    """Each card and its left edge. They are of one width until one needs more; a host has cards for those that fit."""
    most = max(1, int(room / unit // _NARROWEST))
    if len(party) > most:
        urgent = sorted(party, key=lambda hero: (not hero.ready, hero.health))[:most]
        party = tuple(hero for hero in party if hero in urgent)[:most]
    room = room / unit - _GAP * (len(party) - 1)
    even, needs = min(_WIDEST, room / len(party)), [_need(hero, unit) for hero in party]
    widths = [max(even, need) for need in needs]
    if (excess := sum(widths) - room) > 0:
        spare = [width - need for width, need in zip(widths, needs, strict=True)]
        taken = min(1.0, excess / sum(spare)) if any(spare) else 0
        widths = [width - each * taken for width, each in zip(widths, spare, strict=True)]
        widths = [width * min(1.0, room / sum(widths)) for width in widths]
    lefts = accumulate((width + _GAP for width in widths), initial=(room - sum(widths)) / 2)
    return [
        (left * unit, _card(hero, int(width * unit), unit, ratio))
        for hero, width, left in zip(party, widths, lefts, strict=False)
    ]


def _items(hero: HeroCard) -> list[_Item]:
    tags = [_Item(Gauge(tag.text, *tag.marks, bold=not tag.marks[1]), _TONES[tag.tone]) for tag in hero.tags]
    return tags + [_Item(gauge_of(meter), INK if meter.left else MUTED) for meter in hero.meters]


@lru_cache(maxsize=64)
def _need(hero: HeroCard, unit: float) -> float:
    """The least width at which nothing is cut."""
    widths = [item.gauge.width(unit) / unit + _SPACE for item in _items(hero)]
    rows = min(max(sum(widths[:n]), sum(widths[n:])) for n in range(len(widths) + 1)) - _SPACE
    head = (type_of(_NAME, unit).width(hero.token.name) + type_of(SMALL, unit).width(hero.health_text)) / unit
    return max(_NARROWEST, rows + 2 * _PAD + 0.3, min(_WIDEST, head + _FACE + 3.5 * _PAD))


@lru_cache(maxsize=32)
def _card(hero: HeroCard, width: int, unit: float, ratio: float) -> QImage:
    image, box = blank(width, _HEIGHT * unit, ratio), QRectF(0, 0, width, _HEIGHT * unit)
    dying = any(tag.tone == "danger" for tag in hero.tags)
    with painting(image) as painter:
        plate(painter, box, 1.2 * unit, GOLD if hero.ready else token_colour(hero.token))
        rim = (0.5 if hero.ready else 0.22) * unit
        plate(painter, box.adjusted(rim, rim, -rim, -rim), unit, _DYING if dying else QColor(PLATE.rgb()))
        draw_face(painter, hero.token, QPointF(_PAD + _FACE / 2 - 0.2, 0.8 + _FACE / 2) * unit, _FACE * unit, ratio)
        line = QRectF((_PAD + _FACE + 0.3) * unit, 0.6 * unit, 0, 3.2 * unit)
        line.setRight(width - _PAD * unit)
        figures = type_of(SMALL, unit)
        figures.line(painter, line, hero.health_text, INK, _RIGHT)
        name = line.adjusted(0, 0, -figures.width(hero.health_text) - 0.5 * unit, 0)
        type_of(_NAME, unit).line(painter, name, hero.token.name, GOLD if hero.ready else INK)
        _draw_health(painter, hero, QRectF(line.left(), 3.95 * unit, line.width(), 1.2 * unit), unit)
        _draw_items(painter, _items(hero), box.adjusted(_PAD * unit, 5.5 * unit, -_PAD * unit, 0), unit)
    return image


def _draw_health(painter: QPainter, hero: HeroCard, bar: QRectF, unit: float) -> None:
    colour = bar_colour(min(hero.health, hero.wellness))
    painter.fillRect(bar, CHIP.lighter(140))
    painter.fillRect(QRectF(bar.left(), bar.top(), bar.width() * hero.health, bar.height()), colour)
    for slot in range(1, min(hero.slots, 40)):
        x = bar.left() + bar.width() * slot / hero.slots
        painter.fillRect(QRectF(x - 0.2 * unit, bar.top(), 0.4 * unit, bar.height()), DARK)


def _draw_items(painter: QPainter, items: list[_Item], box: QRectF, unit: float) -> None:
    """Row by row. What there is no room for is counted."""
    left, row = box.left(), 0
    for index, (gauge, ink) in enumerate(items):
        if left > box.left() and left + gauge.width(unit) > box.right() + 1:
            if row == _ROWS - 1:
                more = Gauge(f"+{len(items) - index}")
                left = min(left, box.right() - more.width(unit))
                cell = QRectF(left, box.top() + row * _ROW * unit, more.width(unit), _ROW * unit)
                painter.fillRect(cell, DARK)
                more.draw(painter, cell, MUTED, unit)
                return
            left, row = box.left(), row + 1
        gauge.draw(painter, QRectF(left, box.top() + row * _ROW * unit, box.right() - left, _ROW * unit), ink, unit)
        left += gauge.width(unit) + _SPACE * unit
