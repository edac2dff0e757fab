"""The turn order, as a strip to lie along one edge of the screen."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from vtt.ui.board.stamps import blank, painting
from vtt.ui.player.gauges import draw_face, gauge_of
from vtt.ui.player.lettering import CENTRE, CHIP, DANGER, DARK, GOLD, INK, MUTED, SMALL, plate, type_of
from vtt.view.board import TokenView
from vtt.view.turn import PublicSlot, PublicTurn

# Lengths are in the stage's units.
_HEIGHT, _PAD, _GAP, _FACE, _LARGE = 5.4, 0.5, 0.5, 3.8, 2.6
_LONGEST_NAME = 40
_MORE = 5.5


def has_strips(turn: PublicTurn | None) -> bool:
    """Out of a fight there is only the party."""
    return turn is not None and (turn.round > 0 or bool(turn.party))


def slots_that_fit(slots: tuple[PublicSlot, ...], widths: list[float], room: float, more: float) -> list[int]:
    """All of them; or, from the first who may act and round again, as many as leave room to count the rest."""
    if sum(widths) <= room:
        return list(range(len(slots)))
    first = next((index for index, slot in enumerate(slots) if slot.ready), 0)
    order = sorted(range(len(slots)), key=lambda index: (not slots[index].ready, (index - first) % len(slots)))
    shown: list[int] = []
    for index in order:
        room -= widths[index]
        if shown and room < more:
            break
        shown.append(index)
    return shown


@lru_cache(maxsize=8)
def turn_strip(turn: PublicTurn, room: float, unit: float, ratio: float) -> QImage:
    """The round, the order and who is next. Before anyone is left off, the heroes who wait go by their faces alone."""
    large, pad = type_of(_LARGE, unit), 1.5 * unit
    lead = f"Round {turn.round}" + (f": {turn.phase.capitalize()}" if turn.phase else "")
    tail = f"Next: {turn.next}" if turn.next else ""
    lead_width, tail_width = (min(large.width(text), room * 0.25) for text in (lead, tail))
    shared = list(map(gauge_of, turn.shared))
    head = lead_width + 2 * pad + sum(gauge.width(unit) + pad for gauge in shared)
    foot = tail_width + 2 * pad if tail else 0
    for brief in (False, True):
        words = ["" if brief and slot.side == "party" and not slot.ready else _words(slot) for slot in turn.slots]
        widths = [_chip_width(text, unit) + _GAP * unit for text in words]
        shown = slots_that_fit(turn.slots, widths, room - head - foot, _MORE * unit)
        if len(shown) == len(words):
            break
    more, height = len(turn.slots) - len(shown), _HEIGHT * unit
    width = head + sum(widths[index] for index in shown) + (_MORE * unit if more else 0) + foot
    image = blank(width, height, ratio)
    with painting(image) as painter:
        plate(painter, QRectF(0, 0, width, height), 1.4 * unit, edge=CHIP)
        large.line(painter, QRectF(pad, 0, lead_width, height), lead, INK)
        left = lead_width + 2 * pad
        for gauge in shared:
            gauge.draw(painter, QRectF(left, 0, gauge.width(unit), height), INK, unit)
            left += gauge.width(unit) + pad
        for index in shown:
            corner = QPointF(round(left * ratio), round(_PAD * unit * ratio)) / ratio
            painter.drawImage(corner, _chip(turn.slots[index], words[index], unit, ratio))
            left += widths[index]
        if more:
            type_of(SMALL, unit).line(painter, QRectF(left, 0, _MORE * unit, height), f"+{more}", MUTED, CENTRE)
        large.line(painter, QRectF(width - tail_width - pad, 0, tail_width, height), tail, GOLD)
    return image


def _words(slot: PublicSlot) -> str:
    return f"{slot.name}: {slot.note}" if slot.note else slot.name


@lru_cache(maxsize=512)
def _chip_width(words: str, unit: float) -> float:
    name = min(type_of(SMALL, unit).width(words), _LONGEST_NAME * unit) + unit if words else 0
    return (_FACE + 0.8) * unit + name


@lru_cache(maxsize=64)
def _chip(slot: PublicSlot, words: str, unit: float, ratio: float) -> QImage:
    """Gold for whoever may act, a gold rim for whoever is next, and dim once its turn is over."""
    box = QRectF(0, 0, _chip_width(words, unit), (_HEIGHT - 2 * _PAD) * unit)
    image, spent = blank(box.width(), box.height(), ratio), slot.done and not (slot.ready or slot.next)
    with painting(image) as painter:
        plate(painter, box, 1.1 * unit, GOLD if slot.ready or slot.next else QColor(0, 0, 0, 0) if spent else CHIP)
        if slot.next and not slot.ready:
            plate(painter, box.adjusted(0.3 * unit, 0.3 * unit, -0.3 * unit, -0.3 * unit), 0.9 * unit, CHIP)
        ink = DARK if slot.ready else DANGER if slot.down else MUTED if spent else INK
        type_of(SMALL, unit).line(painter, box.adjusted((_FACE + 0.8) * unit, 0, -unit, 0), words, ink)
        painter.setOpacity(0.5 if spent else 1)
        face = slot.token or TokenView(0, (0, 0), 1, slot.name, slot.side)
        draw_face(painter, face, QPointF((0.4 + _FACE / 2) * unit, box.center().y()), _FACE * unit, ratio)
    return image
