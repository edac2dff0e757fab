"""Laying out the strips and cards for each side of the table that is faced."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from vtt.ui.board.stamps import Stamp, saved
from vtt.ui.player.cards import notice_card, text_card
from vtt.ui.player.mount import Side
from vtt.ui.player.stage import STRIP_UNITS, Stage, shift_words
from vtt.ui.player.staging import Staging
from vtt.ui.player.turn_strip import has_order, turn_strip
from vtt.view.turn import PublicTurn

_ROLLS = 2
_SMALLER = 0.75  # for a card that would otherwise cover some of the action
_CARD_ON_CARD = 20  # how much worse it is to cover words than to cover the action


def lay_out(
    stage: Stage,
    staging: Staging,
    turn: PublicTurn | None,
    explanation: tuple[str, ...],
    action: Iterable[QRectF],
    ratio: float,
) -> list[Stamp]:
    """Cards take whichever corner covers least of each other and of the `action`, which is in the picture's space."""
    turn = turn if staging.turn_order else None
    seats = [_Seat(stage, side, has_order(turn)) for side in stage.mount.facing]
    unit = stage.unit * (1.0 if len(seats) < 3 else 0.8)
    placed: list[Stamp] = []
    avoided = list(action)

    def harm(placard: Stamp) -> float:
        bounds = placard.box
        on_cards = sum(_overlap(bounds, other.box) for other in placed)
        return _CARD_ON_CARD * on_cards + sum(_overlap(bounds, box) for box in avoided)

    if turn and has_order(turn):
        for seat in seats:
            strip = turn_strip(turn, seat.free.width(), stage.unit, ratio)
            placed.append(seat.place(strip, 0.5, seat.table.bottom() - 0.8 * stage.unit))
    for seat in seats if staging.shift or staging.notice else ():
        step = stage.seen_from(seat.side, staging.shift) if staging.shift else None
        text = shift_words(step) if step else staging.notice
        notice = notice_card(text, step, seat.free.width() * 0.7, unit, ratio)
        placed.append(min((seat.place(notice, along, seat.free.bottom()) for along in (0.5, 1, 0)), key=harm))

    if explanation:
        heading, lines, share = explanation[0], explanation[1:], 1.0
    elif turn and (turn.waiting or turn.rolls) and not staging.shift:
        heading, lines, share = turn.waiting, turn.rolls[-_ROLLS:], 0.8
    else:
        return placed
    for seat in seats:
        options: list[Stamp] = []
        for size in (unit * share, unit * share * _SMALLER):
            part = 0.48 if len(seats) > 1 else 1.0
            room = min(seat.free.width() * part, 80 * size), min(seat.free.height() * part, 70 * size)
            card = text_card(heading, lines, room, size, ratio)
            bottoms = [seat.free.bottom()]
            if len(seats) == 1:
                bottoms.append(seat.free.top() + card.deviceIndependentSize().height())
            elif staging.shift or staging.notice:
                bottoms.append(seat.free.bottom() - 9.5 * unit)
            options += [seat.place(card, along, bottom) for bottom in bottoms for along in (1, 0)]
            if len(seats) > 1 or min(map(harm, options)) == 0:
                break
        placed.append(min(options, key=harm))
    return placed


class _Seat:
    def __init__(self, stage: Stage, side: Side, strips: bool) -> None:
        self.side = side
        self.table, to_table = stage.seat(side)
        self.to_picture = to_table * stage.table_to_picture
        margin = stage.unit * STRIP_UNITS / 10
        clear = self.to_picture.inverted()[0].mapRect(stage.clear(strips))
        self.free = clear.adjusted(margin, margin, -margin, -margin)

    def place(self, image: QImage, along: float, bottom: float) -> Stamp:
        size = image.deviceIndependentSize()
        left = self.free.left() + (self.free.width() - size.width()) * along
        at = QPointF(round(left), round(bottom - size.height()))

        def draw(painter: QPainter) -> None:
            with saved(painter):
                painter.setTransform(self.to_picture, True)
                painter.drawImage(at, image)

        return Stamp((image.cacheKey(), at.toTuple(), self.side), self.to_picture.mapRect(QRectF(at, size)), draw)


def _overlap(a: QRectF, b: QRectF) -> float:
    shared = a.intersected(b)
    return shared.width() * shared.height()
