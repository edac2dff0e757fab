"""The picture of one token. The party is round, foes have six sides and everyone else four.

A token with a picture is round, and keeps the corners of its side as points on its rim.
"""

import math
from functools import cache, lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPainterPath, QTransform

from vtt.errors import FileProblem
from vtt.pictures.decoding import decode
from vtt.ui.board.ink import (
    GOLD,
    INK,
    PAPER,
    disc,
    draw_shape,
    draw_symbol,
    icon_shape,
    outlined,
    pen,
    polyline,
    slab,
    text_shape,
    tint,
)
from vtt.ui.board.scenery.pieces import glow
from vtt.ui.board.stamps import blank, painting, saved
from vtt.ui.board.tokens.emblems import emblem, initials
from vtt.ui.image_cache import image_cache
from vtt.view.board import Picture, TokenView

SIDE_COLOURS = {"party": "#2f74d8", "foe": "#c9352f", "npc": "#1f9a78"}
# None is red, which is the foes'. They differ in lightness as well as in hue.
_HERO_COLOURS = ("#2f74d8", "#d98a00", "#7a3fc4", "#4c9a1f", "#0aa5b8", "#d955a8", "#7d5430", "#5b6b86")
_RIMS = {"party": "#d6e8ff", "foe": "#ffd2c4", "npc": "#d2f7e6"}
# The points on a pictured token's rim: how many, the first one's angle, and their reach.
_POINTS = {"party": (0, 0, 0), "foe": (6, 0, 1.18), "npc": (4, 45, 1.28)}
_DETAILED = 22  # pixels across, below which badges would be specks
_FIGURES = 76  # and below which hit points would be
_PORTRAIT = 256
_LARGEST = 1024  # pixels across; a bigger token is enlarged from this
_SPRITE_SPAN = 1.62  # of the token's width: room for its glow and its badges


@lru_cache(maxsize=512)
def _look(token: TokenView, detailed: bool, figures: bool) -> TokenView:
    """Only what shows in its picture."""
    icon = token.icon or emblem(token.name)
    look = replace(
        token,
        key=0,
        at=(0, 0),
        health_text=token.health_text if figures else "",
        icon=icon,
        name="" if icon_shape(icon) is not None else " ".join(initials(token.name)),
    )
    return look if detailed else replace(look, number="", health=None, conditions=(), elevation="")


def token_sprite(token: TokenView, size: int, ratio: float) -> QImage:
    """For a token `size` logical pixels across. Tokens that look alike share one."""
    look = _look(token, size * ratio >= _DETAILED, size >= _FIGURES and not token.ring)
    if size * ratio > _LARGEST:
        ratio = _LARGEST / size
    return (_small_sprite if size * ratio <= 128 else _large_sprite)(look, size, ratio)


def _sprite(token: TokenView, size: int, ratio: float) -> QImage:
    body = replace(token, health_text="", number="", health=None, conditions=(), elevation="")
    if body != token:
        # A horde's members share one body, which is the slow part.
        image = (_small_sprite if size * ratio <= 128 else _large_sprite)(body, size, ratio).copy()
        with painting(image, centred=True) as painter:
            painter.scale(size, size)
            _draw_details(painter, token)
        return image
    image = blank(size * _SPRITE_SPAN, size * _SPRITE_SPAN, ratio)
    with painting(image, centred=True) as painter:
        painter.scale(size, size)
        if token.ring:
            _draw_ring(painter, token)
        else:
            draw_body(painter, token, size * ratio)
        if token.faint:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
            painter.fillRect(QRectF(-1, -1, 2, 2), tint("black", 0.55))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            painter.strokePath(_outline(token, 0.62 if token.ring else 0.45), pen(PAPER, 0.035, (0.07, 0.09)))
            if size * ratio >= _DETAILED:
                _draw_details(painter, token)
    return image


_small_sprite = image_cache(megabytes=24)(_sprite)
_large_sprite = image_cache(megabytes=24)(_sprite)


@cache
def _shape(side: str, radius: float) -> QPainterPath:
    if side == "party":
        return disc(0, 0, radius)
    if side == "npc":
        half = radius * 0.92
        return slab(-half, -half, 2 * half, 2 * half, radius * 0.3)
    corners = [QPointF(math.sin(n * math.tau / 6), math.cos(n * math.tau / 6)) * radius * 1.11 for n in range(6)]
    path = QPainterPath(corners[0] * 0.87 + corners[-1] * 0.13)
    for corner, following in zip(corners, corners[1:] + corners[:1], strict=True):
        path.quadTo(corner, corner * 0.87 + following * 0.13)
        path.lineTo(corner * 0.13 + following * 0.87)
    path.closeSubpath()
    return path


@cache
def _pointed_disc(side: str, radius: float) -> QPainterPath:
    count, first, length = _POINTS[side]
    path = disc(0, 0, 96)  # large, as uniting flattens curves to a fixed tolerance
    point = polyline(((-27, 84), (0, 100 * length), (27, 84)), closed=True)
    for n in range(count):
        path = path.united(QTransform().rotate(first + n * 360 / count).map(point))
    return QTransform.fromScale(radius / 100, radius / 100).map(path)


def _outline(token: TokenView, radius: float) -> QPainterPath:
    pictured = token.picture is not None and not token.ring and middle_square(token.picture) is not None
    return (_pointed_disc if pictured else _shape)(token.side, radius)


@lru_cache(maxsize=256)
def middle_square(picture: Picture) -> QImage | None:
    try:
        image = decode(picture.data, 2 * _PORTRAIT)
    except FileProblem:
        return None
    side = min(image.width(), image.height())
    image = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    return image.scaled(_PORTRAIT, _PORTRAIT, mode=Qt.TransformationMode.SmoothTransformation)


def _portrait(picture: Picture, pixels: int, grey: bool) -> QImage | None:
    if (image := middle_square(picture)) is None:
        return None
    image = image.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)
    return image.convertToFormat(QImage.Format.Format_Grayscale8) if grey else image


def token_colour(token: TokenView) -> QColor:
    return QColor(_HERO_COLOURS[token.hero % len(_HERO_COLOURS)] if token.side == "party" else SIDE_COLOURS[token.side])


def draw_body(painter: QPainter, token: TokenView, pixels: float, shadow: bool = True) -> None:
    """In a unit square round the origin, which will be about `pixels` across."""
    colour, rim = token_colour(token), QColor(_RIMS[token.side])
    if token.down:
        colour, rim = QColor.fromHsvF(colour.hueF(), 0.22, 0.4), QColor("#96969a")
    if token.acting:
        glow(painter, (0, 0), 0.74, tint(GOLD, 0.85), 0.6)
        outlined(painter, _outline(token, 0.52), GOLD, pen("#5c4300", 0.022))
    elif shadow:
        glow(painter, (0.025, 0.05), 0.56, tint("black", 0.6), 0.68)
    face = QLinearGradient(0, -0.45, 0, 0.45)
    face.setColorAt(0, colour.lighter(116))
    face.setColorAt(1, colour.darker(150))
    painter.fillPath(_outline(token, 0.455), QColor(INK))
    painter.fillPath(_outline(token, 0.43), rim)
    painter.fillPath(_outline(token, 0.385), face)
    detail = min(_PORTRAIT, math.ceil(pixels))
    portrait = _portrait(token.picture, detail, token.down) if token.picture else None
    if portrait is not None:
        brush, step = QBrush(portrait), 0.72 / detail
        brush.setTransform(QTransform(step, 0, 0, step, -0.36, -0.36))
        painter.fillPath(_outline(token, 0.43), face)
        outlined(painter, disc(0, 0, 0.355), brush, pen(rim, 0.022))
    elif pixels >= 11:
        icon, text = token.icon or emblem(token.name), initials(token.name)
        draw_symbol(painter, icon, text, (0, -0.005), 0.46, tint("black", 0.35))
        draw_symbol(painter, icon, text, (0, -0.025), 0.46, "#b5b5ba" if token.down else "white")
    if token.down and not token.dying:
        for edge in (pen(INK, 0.12), pen("#f0e6e0", 0.06)):
            for way in (0.26, -0.26):
                painter.strokePath(polyline(((-way, -0.26), (way, 0.26))), edge)


def _draw_ring(painter: QPainter, token: TokenView) -> None:
    """Wholly outside the square's own circle, which a miniature's base covers."""
    colour = QColor("#77777c") if token.down else token_colour(token).lighter(120)
    if token.acting:
        painter.fillPath(_hollow(token.side, 0.665), QColor(GOLD))
    outlined(painter, _hollow(token.side, 0.6), colour, pen(_RIMS[token.side], 0.014))


def _hollow(side: str, radius: float) -> QPainterPath:
    path = QPainterPath(_shape(side, radius))
    path.addPath(disc(0, 0, 0.515))
    return path


def _draw_details(painter: QPainter, token: TokenView) -> None:
    # Badges grow more slowly than a big creature does, and keep off a miniature's base.
    unit, out = min(1.25, 1 / math.sqrt(token.span * token.scale)), 1.64 if token.ring else 1.0
    if token.health is not None and not token.down:
        _draw_health(painter, token, 0.59 if token.ring else 0.36 - 0.06 * unit, unit)
    shown = [(held.icon, held.name[:1].upper(), "#5b3a9e") for held in token.conditions]
    if len(shown) > 3:
        shown[2:] = [("", f"+{len(shown) - 2}", "#5b3a9e")]
    if token.faint:
        shown.insert(0, ("mdi6.eye-off", "", "#3a3f4c"))
    for n, (icon, text, colour) in enumerate(shown):
        angle = math.radians(228 - n * 36 * unit / out)
        at = 0.4 * out * math.cos(angle), 0.4 * out * math.sin(angle)
        outlined(painter, disc(*at, 0.135 * unit), colour, pen(PAPER, 0.02 * unit))
        draw_symbol(painter, icon, text, at, 0.18 * unit, "white")
    if token.number:
        _draw_tag(painter, token.number[:9], QPointF(0.31, -0.31) * out, 0.3 * unit, PAPER, INK)
    if token.elevation:
        text = token.elevation if token.elevation[0] in "▲▼↑↓+-−" else "↑" + token.elevation
        _draw_tag(
            painter,
            text.replace(" ", ""),
            QPointF(0, -0.65) if token.ring else QPointF(0.32, 0.1),
            0.24 * unit,
            "#17506e",
            "white",
        )


def bar_colour(health: float) -> QColor:
    return QColor("#5fd36b" if health > 0.5 else "#ffb52e" if health > 0.25 else "#ff5a4a")


def _draw_health(painter: QPainter, token: TokenView, y: float, unit: float) -> None:
    health, text = min(1.0, max(0.0, token.health or 0)), token.health_text
    height, colour = (0.14 if text else 0.075) * unit, bar_colour(min(health, token.wellness))
    outlined(painter, slab(-0.3, y - height / 2, 0.6, height, height / 2), "#3a3d46", pen(INK, 0.04 * unit))
    if health > 0:
        painter.fillPath(
            slab(-0.3, y - height / 2, max(height, 0.6 * health), height, height / 2),
            colour.darker(165 if text else 100),
        )
    if text:
        shape = text_shape(text)
        draw_shape(painter, shape, (0, y), min(0.54, height * 0.8 / max(0.05, shape.boundingRect().height())), "white")


def _draw_tag(painter: QPainter, text: str, at: QPointF, height: float, fill: str, ink: str) -> None:
    shape = text_shape(text)
    box = shape.boundingRect()
    size = min(height * 0.56 / max(box.height(), 0.05), 0.6)
    width = max(height, box.width() * size + height * 0.4)
    with saved(painter):
        painter.translate(max(0, min(at.x(), at.x() + 0.17 - width / 2)), at.y())
        outlined(painter, slab(-width / 2, -height / 2, width, height, height / 2), fill, pen(INK, height * 0.08))
        painter.fillPath(QTransform.fromScale(size, size).map(shape), QColor(ink))
