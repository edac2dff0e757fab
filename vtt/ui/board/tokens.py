"""Tokens."""

from collections.abc import Sequence

from PySide6.QtGui import QImage, QPixmap

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, draw_symbol, outlined, pen
from vtt.ui.board.stamps import Stamp, Surface, blank, painting
from vtt.view.board import TokenView


def _sprite(token: TokenView, size: float, ratio: float) -> QImage:
    image = blank(size, size, ratio)
    with painting(image, centred=True) as painter:
        outlined(painter, disc(0, 0, size * 0.44), "#2f6fd0" if token.side == "party" else "#c03030", pen("white", 2))
        draw_symbol(painter, token.icon, token.name[:2], (0, 0), size * 0.5, "white")
    return image


def token_icon(token: TokenView, size: int) -> QPixmap:
    return QPixmap.fromImage(_sprite(token, size, 1))


def token_stamps(tokens: Sequence[TokenView], walkers: dict[int, Point], surface: Surface) -> list[Stamp]:
    camera = surface.camera
    return [
        surface.place(
            _sprite(t, camera.scale * t.span, surface.ratio),
            camera.to_screen((t.at[0] + t.span / 2, t.at[1] + t.span / 2)),
        )
        for t in tokens
    ]
