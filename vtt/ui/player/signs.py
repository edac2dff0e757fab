"""What points at places on the map: pings, the GM's pointer, and the outlines in which the minis belong."""

import time
from functools import lru_cache

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, outlined, pen, slab, tint
from vtt.ui.board.stamps import Stamp, Surface, blank, painting
from vtt.ui.player.action import token_box
from vtt.ui.player.lettering import CENTRE, DARK, GOLD, INK, Type, plate
from vtt.view.board import TokenView

_PING_SECONDS = 1.8
_RIPPLES = 3
_LASER = "#ff3b30"


class Pings(QObject):
    stepped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._began: dict[Point, float] = {}
        self._timer = QTimer(self, interval=33)
        self._timer.timeout.connect(self._step)

    @property
    def active(self) -> bool:
        return bool(self._began)

    def add(self, at: Point) -> None:
        self._began[at] = time.monotonic()
        self._timer.start()
        self.stepped.emit()

    def clear(self) -> None:
        self._began.clear()

    def stamps(self, surface: Surface, unit: float) -> list[Stamp]:
        now = time.monotonic()
        return [
            _ping(surface.camera.to_screen(at), 11 * unit, (now - began) / _PING_SECONDS)
            for at, began in self._began.items()
        ]

    def _step(self) -> None:
        self._began = {at: began for at, began in self._began.items() if time.monotonic() - began < _PING_SECONDS}
        if not self._began:
            self._timer.stop()
        self.stepped.emit()


def _ping(at: QPointF, radius: float, done: float) -> Stamp:
    def draw(painter: QPainter) -> None:
        for ripple in range(_RIPPLES):
            spread = (done - ripple * 0.2) / 0.6
            if 0 < spread < 1:
                ring = disc(at.x(), at.y(), radius * spread * (2 - spread))
                painter.strokePath(ring, pen(tint(DARK, 0.7 * (1 - spread)), radius * 0.13))
                painter.strokePath(ring, pen(tint(GOLD, 1 - spread**2), radius * 0.08))
        outlined(painter, disc(at.x(), at.y(), radius * 0.1), GOLD, pen(DARK, radius * 0.03))

    reach = QPointF(radius, radius) * 1.1
    return Stamp(("ping", at.toTuple(), done), QRectF(at - reach, at + reach), draw)


def pointer_stamp(at: Point, surface: Surface, unit: float) -> Stamp:
    return surface.place(_pointer(unit, surface.ratio), surface.camera.to_screen(at))


@lru_cache(maxsize=4)
def _pointer(unit: float, ratio: float) -> QImage:
    image = blank(6 * unit, 6 * unit, ratio)
    with painting(image, centred=True) as painter:
        painter.fillPath(disc(0, 0, 2.8 * unit), tint(_LASER, 0.3))
        outlined(painter, disc(0, 0, 1.2 * unit), _LASER, pen(INK, 0.35 * unit))
    return image


def outline_stamps(tokens: tuple[TokenView, ...], surface: Surface, unit: float, turns: int) -> list[Stamp]:
    """Each name is drawn `turns` quarter turns from the map, toward its readers."""
    camera = surface.camera
    places = [(token, camera.transform.mapRect(token_box(token))) for token in tokens]
    places = [(token, box) for token, box in places if box.intersects(surface.rect)]
    outlines = [surface.place(_outline(box.width(), unit, surface.ratio), box.center()) for _, box in places]
    names = [
        surface.place(_name(_full_name(token), box.width(), unit, turns % 4, surface.ratio), box.center())
        for token, box in places
    ]
    return outlines + names


def _full_name(token: TokenView) -> str:
    return token.name if token.name.endswith(token.number) else f"{token.name} {token.number}"


@lru_cache(maxsize=16)
def _outline(side: float, unit: float, ratio: float) -> QImage:
    image = blank(side, side, ratio)
    line = min(0.45 * unit, side / 14)
    with painting(image) as painter:
        shape = slab(line, line, side - 2 * line, side - 2 * line, 2 * line)
        outlined(painter, shape, tint(DARK, 0.62), pen(DARK, 2 * line))
        painter.strokePath(shape, pen(GOLD, line, (3 * line, 2 * line)))
    return image


@lru_cache(maxsize=256)
def _name(name: str, side: float, unit: float, turns: int, ratio: float) -> QImage:
    """Within the mini's own space, so that the names of neighbours never overlap. A long one takes two lines."""
    first, _, last = name.rpartition(" ")
    lines = [first, last] if first else [name]
    pixels = min(2.6 * unit, side * 0.3)
    widest = max(Type(pixels, bold=True).width(line) for line in lines)
    pixels *= max(0.6, min(1.0, 0.88 * side / widest))
    lettering = Type(pixels, bold=True)
    image = blank(side, side, ratio)
    with painting(image, centred=True) as painter:
        painter.rotate(90 * turns)
        width, height = min(side, max(map(lettering.width, lines)) + pixels / 2), 1.2 * pixels
        top = -height * len(lines) / 2
        plate(painter, QRectF(-width / 2, top, width, -2 * top), pixels / 4)
        for index, line in enumerate(lines):
            lettering.line(painter, QRectF(-side / 2, top + index * height, side, height), line, INK, CENTRE)
    return image
