"""The ends of links: stairs, ladders, trapdoors and portals. They lie with the doors, under the shade."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QRadialGradient

from vtt.geometry.squares import centre
from vtt.ui.board.ink import INK, PAPER, disc, draw_symbol, outlined, pen, polyline, slab, tint
from vtt.ui.board.stamps import Stamp, Surface, blank, painting
from vtt.ui.image_cache import image_cache
from vtt.view.board import LinkView, Pin, TokenView

_SECRET, _WOOD, _DARK_WOOD = "#b98cff", "#b9793a", "#21150a"
_TREADS = 5


def link_stamps(links: tuple[LinkView, ...], surface: Surface) -> Iterator[Stamp]:
    camera, seen = surface.camera, surface.camera.bounds.adjusted(-1, -1, 1, 1)
    for link in links:
        if seen.contains(*link.at):
            sprite = _sprite(link.kind, link.down, link.secret, link.arrival, camera.scale, surface.ratio)
            yield surface.place(sprite, camera.to_screen(centre(link.at)))


def signposts(links: tuple[LinkView, ...], tokens: tuple[TokenView, ...]) -> list[Pin]:
    """Under each, unless tokens and their names are there."""
    taken = {(token.at[0] + dx, token.at[1] - dy) for token in tokens for dx in (-1, 0, 1) for dy in (0, 1)}
    named = {link.at: link for link in links if link.text and link.at not in taken}
    return [Pin((x + 0.5, y + 1.15), _arrow(link), link.text, _SECRET * link.secret) for (x, y), link in named.items()]


def _arrow(link: LinkView) -> str:
    way = "right" if link.kind == "portal" else "down" if link.down else "up"
    return "mdi6.location-enter" if link.arrival else f"mdi6.arrow-{way}-bold"


@image_cache(megabytes=4)
def _sprite(kind: str, down: bool, secret: bool, arrival: bool, scale: float, ratio: float) -> QImage:
    image = blank(scale + 4, scale + 4, ratio)
    with painting(image, centred=True) as painter:
        painter.scale(scale, scale)
        if arrival:
            outlined(painter, disc(0, 0, 0.36), tint(INK, 0.3), pen(tint(PAPER, 0.8), 0.04, (0.1, 0.09)))
            return image
        painter.setOpacity(0.6 if secret else 1)
        if kind == "portal":
            _portal(painter)
        elif kind == "stairs":
            _stairs(painter, down)
        elif kind == "trapdoor" and down:
            _hatch(painter)
        else:
            _ladder(painter, down)
        painter.setOpacity(1)
        if secret:
            painter.strokePath(slab(-0.46, -0.46, 0.92, 0.92, 0.06), pen(_SECRET, 0.05, (0.12, 0.09)))
            outlined(painter, disc(0, 0, 0.18), INK, pen(_SECRET, 0.03))
            draw_symbol(painter, "", "S", (0, 0), 0.22, _SECRET)
        elif kind != "portal":
            outlined(painter, disc(0.29, 0.29, 0.17), INK, pen(PAPER, 0.025))
            draw_symbol(painter, f"mdi6.arrow-{'down' if down else 'up'}-bold", "", (0.29, 0.29), 0.2, PAPER)
    return image


def _stairs(painter: QPainter, down: bool) -> None:
    """Going down they narrow into the dark; going up they widen into the light."""
    outlined(painter, slab(-0.46, -0.46, 0.92, 0.92, 0.04), "#14151a", pen("#8d909a", 0.05))
    for tread in range(_TREADS):
        height = (_TREADS - 1 - tread if down else tread) / (_TREADS - 1)
        half, grey = 0.26 + 0.15 * height, round((45 if down else 110) + 110 * height)
        shape = slab(-half, 0.255 - 0.168 * tread, 2 * half, 0.155, 0.015)
        outlined(painter, shape, QColor(grey, grey, grey + 8), pen(INK, 0.015))


def _ladder(painter: QPainter, down: bool) -> None:
    outlined(painter, disc(0, 0, 0.42), "#0b0c10" if down else tint("#fff3cf", 0.55), pen("#8d909a", 0.06))
    rails = [((x, -0.42), (x, 0.42)) for x in (-0.17, 0.17)]
    rungs = [((-0.17, y), (0.17, y)) for y in (-0.27, -0.09, 0.09, 0.27)]
    for colour, width in ((_DARK_WOOD, 0.1), (_WOOD, 0.055)):
        for line in (*rungs, *rails):
            painter.strokePath(polyline(line), pen(colour, width))


def _hatch(painter: QPainter) -> None:
    outlined(painter, slab(-0.44, -0.44, 0.88, 0.88, 0.04), "#4a4c55", pen(INK, 0.03))
    for plank in range(4):
        outlined(painter, slab(-0.38 + 0.19 * plank, -0.38, 0.19, 0.76), _WOOD, pen(_DARK_WOOD, 0.02))
    for y in (-0.26, 0.19):
        painter.fillPath(slab(-0.41, y, 0.6, 0.07, 0.02), QColor("#33343b"))
    painter.strokePath(disc(0.22, -0.02, 0.08), pen(INK, 0.04))


def _portal(painter: QPainter) -> None:
    glow = QRadialGradient(QPointF(), 0.44)
    glow.setStops([(0, QColor("#eafcff")), (0.35, QColor("#4fd0ff")), (1, QColor("#23308f"))])
    painter.fillPath(disc(0, 0, 0.43), glow)
    painter.strokePath(disc(0, 0, 0.43), pen(INK, 0.05))
    for radius in (0.2, 0.33):
        painter.strokePath(disc(0, 0, radius), pen(tint("white", 0.75), 0.03, (radius, 0.09)))
