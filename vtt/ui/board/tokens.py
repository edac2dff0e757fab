"""Where each token and its name go."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGuiApplication, QImage, QPainter, QPixmap

from vtt.geometry.squares import Point, centre
from vtt.memo import memo
from vtt.ui.board.ink import GOLD, INK, PAPER, font, slab, tint
from vtt.ui.board.stamps import Stamp, Surface, blank, painting
from vtt.ui.board.token_art import draw_body, token_sprite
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


@memo(8)
def seats(tokens: tuple[TokenView, ...]) -> list[Seat]:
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
    here = [s for s in seats(tokens) if 0 <= x - s.token.at[0] < s.token.span and 0 <= y - s.token.at[1] < s.token.span]
    hit = [seat for seat in here if math.dist(seat.centre, point) <= seat.size / 2]
    return hit[-1].token if hit else min(here, key=lambda seat: math.dist(seat.centre, point)).token if here else None


def seats_in_view(tokens: tuple[TokenView, ...], walkers: dict[int, Point], surface: Surface) -> list[Seat]:
    seen = surface.camera.bounds
    left, top, right, bottom = seen.left(), seen.top(), seen.right(), seen.bottom()
    standing = [seat for seat in seats(tokens) if seat.token.key not in walkers]
    for seat in seats(tokens) if walkers else ():
        if (place := walkers.get(seat.token.key)) is not None:
            (x, y), (goal_x, goal_y) = seat.centre, seat.token.at
            standing.append(seat._replace(centre=(x + place[0] - goal_x, y + place[1] - goal_y)))
    return [
        seat
        for seat in standing
        if left - seat.size - 1 < seat.centre[0] < right + seat.size + 1
        and top - seat.size - 1 < seat.centre[1] < bottom + seat.size + 1
    ]


def token_stamps(shown: Sequence[Seat], surface: Surface) -> Iterator[Stamp]:
    camera = surface.camera
    for token, at, size in shown:
        yield surface.place(
            token_sprite(token, max(6, round(size * camera.scale)), surface.ratio), camera.to_screen(at)
        )


def ghost_stamps(ghost: Ghost, tokens: Sequence[TokenView], surface: Surface) -> Iterator[Stamp]:
    for token in tokens:
        if token.key == ghost.token:
            bare = replace(token, acting=False, conditions=(), health=None)
            seat = Seat(bare, centre(ghost.at, token.span), token.span * token.scale)
            solid = next(token_stamps([seat], surface))

            def draw(painter: QPainter, solid: Stamp = solid) -> None:
                painter.setOpacity(0.7)
                solid.draw(painter)
                painter.setOpacity(1)

            yield Stamp(("ghost", solid.key), solid.box, draw)


def body_box(seat: Seat, surface: Surface, part: float = 1.0) -> QRectF:
    at, side = surface.camera.to_screen(seat.centre), seat.size * surface.camera.scale * part
    return QRectF(at.x() - side / 2, at.y() - side / 2, side, side)


def name_stamps(shown: Sequence[Seat], surface: Surface) -> list[Stamp]:
    """Each name under its token: whole if there is room, shortened if not, left out rather than piled up."""
    scale = surface.camera.scale
    named = [seat for seat in shown if seat.token.name and max(seat.size, 0.8) * scale >= _NAMED]
    if not named:
        return []
    pixels = round(min(max(9, scale * 0.21), 13 * surface.text_scale + scale * 0.04))
    faces = [(seat, body_box(seat, surface, 0.5)) for seat in named]
    spots, plates = [], []
    for seat, _ in sorted(faces, key=lambda face: (not face[0].token.acting, face[0].token.down)):
        token, (x, y) = seat.token, seat.centre
        drop = seat.size * scale * (0.66 if token.ring else 0.385) + pixels * 0.62
        spots.append((seat, surface.camera.to_screen((x, y)) + QPointF(0, drop)))
    # Every name gets its own width first, so that a long one can't crowd out its neighbour's.
    taken: list[QRectF] = []
    for seat, spot in spots:
        plate = _plate(seat, max(seat.size, 1) * scale - 1, pixels, spot, surface)
        covered = [box for other, box in faces if other.size <= seat.size and other is not seat]
        if not any(map(plate.box.intersects, taken + covered)):
            plates.append((seat, spot, plate, covered))
            taken.append(plate.box)
    result = []
    for n, (seat, spot, plate, covered) in enumerate(plates):
        whole = _plate(seat, (seat.size + 1.4) * scale, pixels, spot, surface)
        fits = whole.box == plate.box or not any(map(whole.box.intersects, taken[:n] + taken[n + 1 :] + covered))
        result.append(whole if fits else plate)
        taken[n] = result[-1].box
    return result


def _plate(seat: Seat, width: float, pixels: int, spot: QPointF, surface: Surface) -> Stamp:
    token = seat.token
    name = token.name.removesuffix(f" {token.number.partition(' ')[0]}")
    return surface.place(
        _plate_sprite(name, int(width), pixels, token.acting, token.down or token.faint, surface.ratio), spot
    )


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
