"""Where each token and its name go."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGuiApplication, QImage, QPainter, QPixmap

from vtt.geometry.squares import Point, centre
from vtt.ui.board.ink import GOLD, INK, PAPER, font, slab, tint
from vtt.ui.board.stamps import Stamp, Surface, blank, painting
from vtt.ui.board.tokens.art import draw_body, token_sprite
from vtt.ui.board.tokens.leaders import set_aside
from vtt.view.board import TokenView
from vtt.view.marks import Ghost

_NAMED = 26  # pixels a token must be across to have its name shown


class Seat(NamedTuple):
    token: TokenView
    centre: Point
    size: float  # squares across


def token_icon(token: TokenView, size: int) -> QPixmap:
    """For lists and menus: the token without its badges, `size` logical pixels across."""
    screens = QGuiApplication.screens()
    ratio = max((screen.devicePixelRatio() for screen in screens), default=1.0)
    return QPixmap.fromImage(_icon(replace(token, at=(0, 0), acting=False), size, ratio))


@lru_cache(maxsize=256)
def _icon(token: TokenView, size: int, ratio: float) -> QImage:
    image = blank(size, size, ratio)
    with painting(image, centred=True) as painter:
        painter.scale(size * 0.94, size * 0.94)
        painter.setOpacity(0.6 if token.faint else 1)
        draw_body(painter, token, size * ratio, shadow=False)
    return image


def seats(tokens: Iterable[TokenView]) -> list[Seat]:
    """In drawing order. Tokens of one size in one space shrink to share it, and a smaller one lies on a larger."""
    groups = defaultdict(list)
    for token in tokens:
        groups[token.at, token.span].append(token)
    result = []
    for (at, span), group in groups.items():
        (x, y), across = centre(at, span), math.ceil(math.sqrt(len(group)))
        if len(group) == 1:
            result.append(Seat(group[0], (x, y), span * group[0].scale))
            continue
        share = 0.68 if len(group) == 2 else 1.08 / across
        places = [(n % across, n // across) for n in range(len(group))] if len(group) > 2 else [(0, 0), (1, 1)]
        for token, place in zip(group, places, strict=True):
            dx, dy = ((n / (across - 1) - 0.5) * (1.04 - share) * span for n in place)
            result.append(Seat(token, (x + dx, y + dy), span * min(share, token.scale)))
    return sorted(result, key=lambda seat: (-seat.size, not seat.token.down, seat.token.acting))


def token_at(tokens: tuple[TokenView, ...], point: Point) -> TokenView | None:
    """The token drawn at a point, or else the nearest one whose space holds it."""
    x, y = point
    here = seats(token for token in tokens if 0 <= x - token.at[0] < token.span and 0 <= y - token.at[1] < token.span)
    hit = [seat for seat in here if math.dist(seat.centre, point) <= seat.size / 2]
    return hit[-1].token if hit else min(here, key=lambda seat: math.dist(seat.centre, point)).token if here else None


def _seats_in_view(tokens: tuple[TokenView, ...], walkers: dict[int, Point], surface: Surface) -> list[Seat]:
    seen = surface.camera.bounds
    left, top, right, bottom = seen.left(), seen.top(), seen.right(), seen.bottom()
    goals = {token.at for token in tokens if token.key in walkers} if walkers else ()
    placed = seats(
        token
        for token in tokens
        if token.at in goals
        or (
            left - 2 * token.span - 1 < token.at[0] < right + token.span + 1
            and top - 2 * token.span - 1 < token.at[1] < bottom + token.span + 1
        )
    )
    standing = [seat for seat in placed if seat.token.key not in walkers]
    for seat in placed if walkers else ():
        if (place := walkers.get(seat.token.key)) is not None:
            (x, y), (goal_x, goal_y) = seat.centre, seat.token.at
            token = replace(seat.token, at=(round(place[0]), round(place[1])))  # so it sets out as the seat that it was
            standing.append(Seat(token, (x + place[0] - goal_x, y + place[1] - goal_y), seat.size))
    return [
        seat
        for seat in standing
        if left - seat.size - 1 < seat.centre[0] < right + seat.size + 1
        and top - seat.size - 1 < seat.centre[1] < bottom + seat.size + 1
    ]


class _Figure:
    """A seated token's pieces on one surface, each laid out when it is first needed."""

    def __init__(self, seat: Seat, surface: Surface) -> None:
        self.seat, self._surface = seat, surface

    @cached_property
    def body(self) -> Stamp:
        (token, at, size), camera = self.seat, self._surface.camera
        sprite = token_sprite(token, max(6, round(size * camera.scale)), self._surface.ratio)
        return self._surface.place(sprite, camera.to_screen(at))

    @cached_property
    def face(self) -> QRectF:
        return _body_box(self.seat, self._surface, 0.7 if self._surface.least_name else 0.5)

    @cached_property
    def short_name(self) -> Stamp:
        return self._plate(max(self.seat.size, 1) * self._surface.camera.scale - 1)

    @cached_property
    def whole_name(self) -> Stamp:
        return self._plate(max((self.seat.size + 1.4) * self._surface.camera.scale, 12 * self._surface.least_name))

    @cached_property
    def reach(self) -> tuple[float, ...]:
        """Left, top, right and bottom of all that it may keep another name off."""
        box = self.face | (self.whole_name if self._surface.least_name else self.short_name).box | self.whole_name.box
        return box.left(), box.top(), box.right(), box.bottom()

    def _plate(self, width: float) -> Stamp:
        (token, at, size), surface, scale = self.seat, self._surface, self._surface.camera.scale
        pixels = max(surface.least_name, round(min(max(9, scale * 0.21), 13 * surface.text_scale + scale * 0.04)))
        drop = size * scale * (0.66 if token.ring else 0.385) + pixels * 0.62
        name = token.name if surface.least_name else token.name.removesuffix(f" {token.number.partition(' ')[0]}")
        sprite = _plate_sprite(name, int(width), pixels, token.acting, token.down or token.faint, surface.ratio)
        return surface.place(sprite, surface.camera.to_screen(at) + QPointF(0, drop))


class Crowd:
    """The tokens in view and their names. It takes what it can from the last on the same surface: most stand still."""

    def __init__(
        self, tokens: tuple[TokenView, ...], walkers: dict[int, Point], surface: Surface, last: "Crowd | None" = None
    ) -> None:
        self.given, self._surface = (tokens, walkers), surface
        known = {figure.seat: figure for figure in last._figures} if last else {}
        shown = _seats_in_view(tokens, walkers, surface)
        self._figures: list[_Figure] = [known.get(seat) or _Figure(seat, surface) for seat in shown]
        self._named: list[_Figure] = _named(self._figures, surface)
        self.bodies = [figure.body for figure in self._figures]
        same = last and self._named == last._named and set(self._figures) == set(last._figures)
        self.names: list[Stamp] = last.names if last and same else _name_stamps(self._named, shown, surface)

    @cached_property
    def boxes(self) -> list[QRectF]:
        return [_body_box(figure.seat, self._surface) for figure in self._figures] + [name.box for name in self.names]


def ghost_stamps(ghost: Ghost, tokens: Sequence[TokenView], surface: Surface) -> Iterator[Stamp]:
    for token in tokens:
        if token.key == ghost.token:
            bare = replace(token, acting=False, conditions=(), health=None)
            seat = Seat(bare, centre(ghost.at, token.span), token.span * token.scale)
            solid = _Figure(seat, surface).body

            def draw(painter: QPainter, solid: Stamp = solid) -> None:
                painter.setOpacity(0.7)
                solid.draw(painter)
                painter.setOpacity(1)

            yield Stamp(("ghost", solid.key), solid.box, draw)


def _body_box(seat: Seat, surface: Surface, part: float = 1.0) -> QRectF:
    at, side = surface.camera.to_screen(seat.centre), seat.size * surface.camera.scale * part
    return QRectF(at.x() - side / 2, at.y() - side / 2, side, side)


def _named(figures: list[_Figure], surface: Surface) -> list[_Figure]:
    """Those whose names are wanted, the most important first."""
    scale = surface.camera.scale
    named = [each for each in figures if each.seat.token.name and max(each.seat.size, 0.8) * scale >= _NAMED]
    if surface.least_name:  # in such large type, the names of the dead would bury the living
        named = [each for each in named if each.seat.token.dying or not each.seat.token.down]
    return sorted(named, key=lambda each: (not each.seat.token.acting, each.seat.token.down))


def _name_stamps(figures: list[_Figure], shown: Sequence[Seat], surface: Surface) -> list[Stamp]:
    """Each name under its token: whole if there is room, shortened if not, left out rather than piled up.

    Where names are read from afar, one with no room is set aside instead.
    """
    near, placed = _neighbours(figures), dict[_Figure, Stamp]()

    def fits(figure: _Figure, plate: Stamp) -> bool:
        names = (placed[other].box for other in near[figure] if other in placed)
        faces = (other.face for other in near[figure] if surface.least_name or other.seat.size <= figure.seat.size)
        return not any(map(plate.box.intersects, chain(names, faces)))

    if surface.least_name:
        for figure in figures:
            if fits(figure, figure.whole_name):
                placed[figure] = figure.whole_name
        crowded = [figure for figure in figures if figure not in placed]
        if not crowded:
            return list(placed.values())
        taken = [*(plate.box for plate in placed.values()), *(_body_box(seat, surface, 0.9) for seat in shown)]
        wanted = [(figure.whole_name, _body_box(figure.seat, surface)) for figure in crowded]
        return [*set_aside(wanted, taken, surface), *placed.values()]
    # Every name gets its own width first, so that a long one can't crowd out its neighbour's.
    for figure in figures:
        if fits(figure, figure.short_name):
            placed[figure] = figure.short_name
    for figure, short in placed.items():
        if figure.whole_name.box == short.box or fits(figure, figure.whole_name):
            placed[figure] = figure.whole_name
    return list(placed.values())


def _neighbours(figures: list[_Figure]) -> dict[_Figure, list[_Figure]]:
    boxes = np.array([figure.reach for figure in figures]).reshape(-1, 4)
    starts_before_end = (boxes[:, None, :2] < boxes[:, 2:]).all(axis=2)
    near: dict[_Figure, list[_Figure]] = {figure: [] for figure in figures}
    for one, other in np.argwhere(starts_before_end & starts_before_end.T).tolist():
        if figures[one] is not figures[other]:
            near[figures[one]].append(figures[other])
    return near


@lru_cache(maxsize=1024)
def _plate_sprite(name: str, room: int, pixels: int, acting: bool, dim: bool, ratio: float) -> QImage:
    face = font(pixels, bold=acting)
    metrics, padding = QFontMetricsF(face), pixels * 0.3
    name = " ".join(name.split())
    if metrics.horizontalAdvance(name) > room - 2 * padding:
        face.setStretch(88)
        metrics, padding = QFontMetricsF(face), pixels * 0.15
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room - 2 * padding)
    advance = metrics.horizontalAdvance(name)
    width, height = min(room, advance + 2 * padding), round(pixels * 1.3)
    image = blank(width, height, ratio)
    with painting(image, centred=True) as painter:
        painter.fillPath(
            slab(-width / 2, -height / 2, width, height, height * 0.3),
            tint(GOLD if acting else INK, 0.6 if dim else 0.9),
        )
        painter.setFont(face)
        painter.setPen(QColor(INK if acting else PAPER))
        painter.drawText(QPointF(-advance / 2, pixels * 0.35), name)
    return image
