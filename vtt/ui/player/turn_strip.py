"""The turn order, as a strip to lie along one edge of the screen."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from vtt.ui.board.stamps import blank, painting
from vtt.ui.player.lettering import (
    CENTRE,
    CHIP,
    DARK,
    GOLD,
    INK,
    MUTED,
    SIDE_COLOURS,
    Type,
    plate,
    side_mark,
)
from vtt.view.turn import Meter, PublicSlot, PublicTurn

# Lengths are in the stage's units.
_HEIGHT, _PAD, _GAP, _INDENT, _PIP = 9.7, 0.8, 0.7, 4.0, 1.9
_LONGEST_NAME = 34
_SHRINKS = (1.0, 0.88, 0.76)
_MORE = 7
_MOST_PIPS = 6


def has_order(turn: PublicTurn | None) -> bool:
    """Out of a fight there may be open rolls, but no strip."""
    return turn is not None and turn.round > 0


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
    """Before anyone is left off, those who wait lose their meters and the type gets a little smaller."""
    full, brief = _trimmed(turn, waiting_meters=True), _trimmed(turn, waiting_meters=False)
    strips = [_Strip(full, room, unit), *(_Strip(brief, room, unit * shrink) for shrink in _SHRINKS)]
    return max(strips, key=lambda strip: len(strip.shown)).draw(ratio)


def _trimmed(turn: PublicTurn, *, waiting_meters: bool) -> PublicTurn:
    """Of someone who is waiting, only what they still have matters, such as a reaction."""
    slots = [
        slot if slot.ready else replace(slot, meters=tuple(m for m in slot.meters if waiting_meters and m.left))
        for slot in turn.slots
    ]
    return replace(turn, slots=tuple(slots))


class _Types(NamedTuple):
    name: Type
    acting: Type
    small: Type


@lru_cache(maxsize=16)
def _types(unit: float) -> _Types:
    return _Types(*(Type(size * unit, bold=True) for size in (2.7, 3.4, 2.0)))


class _Strip:
    def __init__(self, turn: PublicTurn, room: float, unit: float) -> None:
        self.turn, self.unit, types = turn, unit, _types(unit)
        self.lead = f"Round {turn.round}"
        words = max(types.acting.width(turn.phase.capitalize() or self.lead), types.small.width(self.lead.upper()))
        self.words = min(words, room * 0.35)
        self.party = PublicSlot("Party", "party", meters=turn.shared) if turn.shared else None
        self.head = self.words + 4 * unit + (_slot_width(self.party, unit) + 3 * _GAP * unit if self.party else 0)
        self.widths = [_slot_width(slot, unit) + _GAP * unit for slot in turn.slots]
        self.shown = slots_that_fit(turn.slots, self.widths, room - self.head, _MORE * unit)

    def draw(self, ratio: float) -> QImage:
        turn, unit, lead, head, widths, shown = self.turn, self.unit, self.lead, self.head, self.widths, self.shown
        more, types = len(turn.slots) - len(shown), _types(unit)
        width = head + sum(widths[index] for index in shown) + (_MORE * unit if more else 0)
        image = blank(width, _HEIGHT * unit, ratio)
        with painting(image) as painter:

            def put(slot: PublicSlot, left: float) -> None:
                corner = QPointF(round(left * ratio), round(_PAD * unit * ratio)) / ratio
                painter.drawImage(corner, _chip(slot, unit, ratio))

            plate(painter, QRectF(0, 0, width, _HEIGHT * unit), 1.8 * unit, edge=CHIP)
            box = QRectF(2 * unit, _PAD * unit, self.words, (_HEIGHT - 2 * _PAD) * unit)
            if turn.phase:
                types.small.line(painter, box.adjusted(0, 0, 0, -4.8 * unit), lead.upper(), GOLD)
            types.acting.line(
                painter, box.adjusted(0, 2.7 * unit if turn.phase else 0, 0, 0), turn.phase.capitalize() or lead, INK
            )
            if self.party:
                put(self.party, box.right() + 2 * unit)
            left = head
            for index in shown:
                put(turn.slots[index], left)
                left += widths[index]
            if more:
                types.name.line(painter, QRectF(left, box.top(), width - left, box.height()), f"+{more}", MUTED, CENTRE)
        return image


@lru_cache(maxsize=512)
def _slot_width(slot: PublicSlot, unit: float) -> float:
    types = _types(unit)
    name = min((types.acting if slot.ready else types.name).width(slot.name), _LONGEST_NAME * unit)
    return max(name + (_INDENT + 1.6) * unit, sum(_meter_width(meter, unit) for meter in slot.meters) + 1.8 * unit)


@lru_cache(maxsize=32)
def _chip(slot: PublicSlot, unit: float, ratio: float) -> QImage:
    """One creature's place in the strip. A step changes only one of them."""
    box = QRectF(0, 0, _slot_width(slot, unit), (_HEIGHT - 2 * _PAD) * unit)
    image, spent = blank(box.width(), box.height(), ratio), (slot.done or slot.down) and not slot.ready
    ink = DARK if slot.ready else MUTED if spent else INK
    with painting(image) as painter:
        plate(painter, box, 1.2 * unit, GOLD if slot.ready else QColor(0, 0, 0, 0) if spent else CHIP, CHIP)
        line = box.adjusted(_INDENT * unit, 0, -1.6 * unit, -3 * unit if slot.meters else 0)
        mark = QPointF(2.3 * unit, line.center().y())
        side_mark(painter, mark, 0.8 * unit, slot.side, DARK if slot.ready else SIDE_COLOURS[slot.side])
        lettering = _types(unit).acting if slot.ready else _types(unit).name
        lettering.line(painter, line, slot.name, ink)
        if slot.down:
            painter.setPen(QPen(ink, 0.25 * unit))
            length = min(line.width(), lettering.width(slot.name))
            painter.drawLine(QPointF(line.left(), mark.y()), QPointF(line.left() + length, mark.y()))
        left = 1.5 * unit
        for meter in slot.meters:
            width = _meter_width(meter, unit)
            _draw_meter(painter, meter, QRectF(left, box.bottom() - 3.6 * unit, width, 3 * unit), ink, unit)
            left += width
    return image


def _meter_width(meter: Meter, unit: float) -> float:
    words, pips = _reading(meter)
    return _types(unit).small.width(words) + (pips * _PIP + 1.6) * unit


def _draw_meter(painter: QPainter, meter: Meter, box: QRectF, ink: QColor, unit: float) -> None:
    (words, pips), small = _reading(meter), _types(unit).small
    small.line(painter, box, words, ink)
    painter.setPen(QPen(ink, 0.2 * unit))
    for pip in range(pips):
        painter.setBrush(ink if pip < meter.left else Qt.BrushStyle.NoBrush)
        x = box.left() + small.width(words) + (pip * _PIP + 1.3) * unit
        painter.drawEllipse(QPointF(x, box.center().y()), 0.62 * unit, 0.62 * unit)


def _reading(meter: Meter) -> tuple[str, int]:
    """A meter's words, and how many pips follow them."""
    most = max(meter.most, meter.left)
    if meter.text or not 0 < most <= _MOST_PIPS or meter.left < 0:
        return f"{meter.name} {meter.text or meter.left}", 0
    return meter.name, most
