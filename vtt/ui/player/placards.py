"""Laying out the strips and cards for each side of the table that is faced."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from vtt.ui.board.stamps import Stamp, saved
from vtt.ui.player.cards import notice_card, text_card
from vtt.ui.player.mount import Side
from vtt.ui.player.party_strip import party_strip
from vtt.ui.player.stage import PARTY_UNITS, Stage, shift_words
from vtt.ui.player.staging import Staging
from vtt.ui.player.story_card import story_card
from vtt.ui.player.turn_strip import has_strips, turn_strip
from vtt.view.turn import PublicTurn

_ROLLS = 2
_SMALLER = 0.75  # for a card that would otherwise cover some of the action
_CARD_ON_HERO = 10
_SLIDES = 8  # steps across the picture, for a card that covers a hero in every corner
_CARD_ON_CARD = 20  # how much worse it is to cover words than to cover the action


def lay_out(
    stage: Stage,
    staging: Staging,
    turn: PublicTurn | None,
    explanation: tuple[str, ...],
    action: Iterable[QRectF],
    ratio: float,
    heroes: Sequence[QRectF] = (),
) -> list[Stamp]:
    """Cards take whichever corner covers least of each other and of the `action`, which is in the picture's space."""
    strips = staging.turn_order and has_strips(turn)
    seats = [_seat(stage, side, strips) for side in stage.mount.facing]
    unit = stage.unit * (1.0 if len(seats) < 3 else 0.8)
    placed: list[Stamp] = []
    avoided = list(action)

    def on_heroes(placard: Stamp) -> float:
        return sum(_overlap(placard.box, box) for box in heroes)

    def harm(placard: Stamp) -> float:
        bounds = placard.box
        on_cards = sum(_overlap(bounds, other.box) for other in placed)
        return (
            _CARD_ON_CARD * on_cards
            + _CARD_ON_HERO * on_heroes(placard)
            + sum(_overlap(bounds, box) for box in avoided)
        )

    for seat in seats if strips else ():
        placed += _strips(stage, seat, turn, ratio) if turn else ()
    for seat in seats if staging.shift or staging.notice else ():
        step = stage.seen_from(seat.side, staging.shift) if staging.shift else None
        text = shift_words(step) if step else staging.notice
        notice = notice_card(text, step, seat.free.width() * 0.7, unit, ratio)
        placed.append(min((seat.place(notice, along, seat.free.bottom()) for along in (0.5, 1, 0)), key=harm))

    if not (explanation or (turn and (turn.waiting or turn.rolls or turn.story) and not staging.shift)):
        return placed
    for seat in seats:
        options: list[Stamp] = []
        for size in (unit, unit * _SMALLER):
            part = 0.48 if len(seats) > 1 else 1.0
            room = min(seat.free.width() * part, 80 * size), min(seat.free.height() * part, 70 * size)
            if turn and not explanation:
                words = turn.story, turn.rolls[-_ROLLS:], turn.waiting
                card = story_card(*words, room, stage.unit, size / stage.unit, ratio)
            else:
                card = text_card(explanation[0], explanation[1:], room, size, ratio)
            bottoms = [seat.free.bottom()]
            if len(seats) == 1:
                bottoms.append(seat.free.top() + card.deviceIndependentSize().height())
            elif staging.shift or staging.notice:
                bottoms.append(seat.free.bottom() - 9.5 * unit)
            options += [seat.place(card, along, bottom) for bottom in bottoms for along in (1, 0)]
            if len(seats) > 1 or min(map(harm, options)) == 0:
                break
        if on_heroes(min(options, key=harm)):
            cards = [card]
            if explanation:
                cards.append(text_card(explanation[0], explanation[1:], (room[0] * 0.6, room[1]), size, ratio))
            options += [option for each in cards for option in seat.anywhere(each)]
        placed.append(min(options, key=harm))
    return placed


def _strips(stage: Stage, seat: "_Seat", turn: PublicTurn, ratio: float) -> Iterator[Stamp]:
    """Each hero's card is a stamp of its own, as a step changes only one."""
    unit, room, bottom = stage.unit, seat.free.width(), seat.table.bottom() - 0.6 * stage.unit
    if turn.party and seat.side == stage.mount.facing[0]:
        for left, card in party_strip(turn.party, room, unit, ratio):
            yield seat.put(card, seat.free.left() + left, bottom)
        bottom -= PARTY_UNITS * unit
    if turn.round:
        order = turn_strip(replace(turn, waiting="", rolls=(), party=(), story=()), room, unit, ratio)
        yield seat.place(order, 0.5, bottom)


class _Seat:
    def __init__(self, stage: Stage, side: Side, strips: bool) -> None:
        self.side = side
        self.table, to_table = stage.seat(side)
        self.to_picture = to_table * stage.table_to_picture
        margin = stage.unit
        clear = self.to_picture.inverted()[0].mapRect(stage.clear(strips))
        self.free = clear.adjusted(margin, margin, -margin, -margin)

    def place(self, image: QImage, along: float, bottom: float) -> Stamp:
        spare = self.free.width() - image.deviceIndependentSize().width()
        return self.put(image, self.free.left() + spare * along, bottom)

    def anywhere(self, image: QImage) -> Iterator[Stamp]:
        spare = self.free.height() - image.deviceIndependentSize().height()
        for up, along in product(range(_SLIDES + 1), repeat=2):
            yield self.place(image, along / _SLIDES, self.free.bottom() - spare * up / _SLIDES)

    def put(self, image: QImage, left: float, bottom: float) -> Stamp:
        size = image.deviceIndependentSize()
        at = QPointF(round(left), round(bottom - size.height()))

        def draw(painter: QPainter) -> None:
            with saved(painter):
                painter.setTransform(self.to_picture, True)
                painter.drawImage(at, image)

        return Stamp((image.cacheKey(), at.toTuple(), self.side), self.to_picture.mapRect(QRectF(at, size)), draw)


_seat = lru_cache(16)(_Seat)


def _overlap(a: QRectF, b: QRectF) -> float:
    shared = a.intersected(b)
    return shared.width() * shared.height()
