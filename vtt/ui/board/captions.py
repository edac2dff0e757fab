"""Marks that are read: badges, pins, captions and the legend. Their size doesn't follow the zoom."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter

from vtt.ui.board.ink import INK, PAPER, disc, draw_symbol, font, icon_shape, outlined, pen, slab, tint
from vtt.ui.board.marks import role_pens
from vtt.ui.board.roles import LOOKS, pattern_image
from vtt.ui.board.stamps import Stamp, Surface, blank, painting
from vtt.ui.image_cache import image_cache
from vtt.view.board import Pin
from vtt.view.marks import Badge, Caption, Legend, Role

_WIDEST = 340  # pixels of text in a caption, at a text scale of 1
_EDGE = 22  # kept free at the top and the left, for the edge labels
_SHADOW = 4
_WRAP = Qt.TextFlag.TextWordWrap
_DIRECTIONS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))


def badge_stamp(badge: Badge, surface: Surface) -> Stamp:
    size = round(min(max(11, surface.camera.scale * 0.42), 16 + 8 * surface.text_scale))
    sprite = _chip(badge.icon, badge.text, LOOKS[badge.role].colour, size, surface.ratio)
    return surface.place(sprite, surface.camera.to_screen(badge.at))


def pin_stamps(pins: Sequence[Pin], surface: Surface) -> Iterator[Stamp]:
    camera, seen = surface.camera, surface.camera.bounds.adjusted(-2, -1, 2, 1)
    size = round(min(max(7, camera.scale * 0.38), 21))
    for pin in pins:
        if seen.contains(*pin.at):
            text = pin.text[:24] if camera.scale >= 30 else ""
            yield surface.place(
                _chip(pin.icon, text, pin.colour or "#ffe2a0", size, surface.ratio), camera.to_screen(pin.at)
            )


@lru_cache(maxsize=512)
def _chip(icon: str, text: str, colour: str, size: int, ratio: float) -> QImage:
    face, text = font(size * 0.6, bold=True), " ".join(text.split())
    advance = QFontMetricsF(face).horizontalAdvance(text)
    lead = size * 0.75 if icon_shape(icon) is not None else 0
    width = max(size, lead + advance + size * 0.45) if text else size
    image = blank(width + 4, size + 4, ratio)
    with painting(image, centred=True) as painter:
        body = slab(-width / 2, -size / 2, width, size, size / 2)
        outlined(painter, body, tint(INK, 0.92), pen(colour, max(1, size / 16)))
        if lead:
            draw_symbol(painter, icon, "", ((size - width) / 2, 0), size * 0.62, colour)
        elif not text:
            painter.fillPath(disc(0, 0, size * 0.2), QColor(colour))
        painter.setFont(face)
        painter.setPen(QColor(PAPER))
        painter.drawText(QPointF((lead - advance) / 2, size * 0.22), text)
    return image


def caption_stamps(
    captions: Sequence[Caption], others: Sequence[QRectF], bodies: Sequence[QRectF], surface: Surface
) -> Iterator[Stamp]:
    """Each goes beside its point, on screen, off the `others` and each other, and off tokens' `bodies` if it can."""
    taken, camera = list(others), surface.camera
    room = surface.room.adjusted(_EDGE, _EDGE - _SHADOW, 0, 0)
    for caption in captions:
        widest = int(max(40, min(_WIDEST * surface.text_scale, room.width() - 40)))
        sprite = _card(caption.lines, caption.role, widest, surface.text_scale, surface.ratio)
        size, at, clear = sprite.deviceIndependentSize(), camera.to_screen(caption.at), caption.clear * camera.scale
        at = QPointF(min(max(at.x(), room.left()), room.right()), min(max(at.y(), room.top()), room.bottom()))
        clear = min(clear, room.height() / 3)
        kept_free = QRectF(at.x() - clear, at.y() - clear, 2 * clear, 2 * clear)
        best, least = QRectF(), float("inf")
        for n in range(len(_DIRECTIONS) * 4):
            (dx, dy), further = _DIRECTIONS[n % 8], n // 8 * size.height()
            x = at.x() + dx * (clear + size.width() / 2) - size.width() / 2
            y = at.y() + dy * (clear + size.height() / 2 + further) - size.height() / 2
            x, y = (
                max(room.left(), min(x, room.right() - size.width())),
                max(room.top(), min(y, room.bottom() - size.height())),
            )
            box = QRectF(QPointF(x, y), size)
            body = box.adjusted(_SHADOW, _SHADOW, -_SHADOW, -_SHADOW)
            cost = 1000 * _overlap(body, taken) + 4 * _overlap(body, [kept_free]) + 8 * _overlap(body, bodies)
            cost += n + n // 8 * camera.scale**2
            if cost < least:
                best, least = box, cost
            if least <= n + 1:
                break
        # With no free place left, one fewer caption is better than two that can't be read.
        body = best.adjusted(_SHADOW, _SHADOW, -_SHADOW, -_SHADOW)
        if not _overlap(body, taken[len(others) :]):
            taken.append(body)
            yield surface.place(sprite, best.center())


def _overlap(box: QRectF, others: Sequence[QRectF]) -> float:
    return sum((shared := box & other).width() * shared.height() for other in others if box.intersects(other))


def _panel(painter: QPainter, width: float, height: float, edge: QColor) -> None:
    painter.translate(_SHADOW, _SHADOW)
    for spread in (3, 1.5):
        painter.fillPath(
            slab(-spread, 1 - spread, width + 2 * spread, height + 2 * spread, 6 + spread), tint("black", 0.13)
        )
    outlined(painter, slab(0.5, 0.5, width - 1, height - 1, 6), tint("#171a21", 0.96), pen(edge, 1))


@image_cache(megabytes=12)
def _card(lines: tuple[str, ...], role: Role, widest: int, scale: float, ratio: float) -> QImage:
    faces = [font((12 if n else 13) * scale, bold=not n) for n in range(len(lines))]
    boxes = [
        QFontMetricsF(face).boundingRect(QRectF(0, 0, widest, 4000), _WRAP, line[:400])
        for face, line in zip(faces, lines, strict=True)
    ]
    across, down, gap = 8 * scale, 4 * scale, 2 * scale
    text_width = min(widest, max((box.width() for box in boxes), default=0)) + 1
    width, height = round(text_width + 2 * across), round(sum(box.height() + gap for box in boxes) - gap + 2 * down)
    image = blank(width + 2 * _SHADOW, height + 2 * _SHADOW, ratio)
    with painting(image) as painter:
        _panel(painter, width, height, tint(LOOKS[role].colour, 0.75))
        for n, (line, face, box) in enumerate(zip(lines, faces, boxes, strict=True)):
            painter.setFont(face)
            painter.setPen(QColor("#d9dce3") if n else QColor(LOOKS[role].colour).lighter(118))
            painter.drawText(QRectF(across, down, text_width, box.height()), _WRAP, line[:400])
            down += box.height() + gap
    return image


def legend_stamp(legends: Sequence[Legend], labels: Sequence[QRectF], surface: Surface) -> Stamp:
    """One box for them all, in the bottom left corner, clear of the edge `labels`."""
    entries = tuple(dict.fromkeys(entry for legend in legends for entry in legend.entries))
    sprite = _legend(entries, surface.text_scale, surface.ratio)
    size = sprite.deviceIndependentSize()
    box = QRectF(surface.room.bottomLeft() + QPointF(4, -4 - size.height()), size)
    for strip in labels:
        if strip.height() > strip.width() and strip.intersects(box):
            box.moveLeft(strip.right() + 1)
    return surface.place(sprite, box.center())


@image_cache(megabytes=6)
def _legend(entries: tuple[tuple[Role, str], ...], scale: float, ratio: float) -> QImage:
    face, (row, swatch, margin) = font(12 * scale), _legend_lengths(scale)
    roles, texts = zip(*entries, strict=True)
    width = round(max(map(QFontMetricsF(face).horizontalAdvance, texts))) + swatch + 3 * margin
    image = _wordless_legend(roles, width, scale, ratio).copy()
    with painting(image) as painter:
        painter.setFont(face)
        painter.setPen(QColor("#e6e8ee"))
        for n, text in enumerate(texts):
            painter.drawText(QPointF(_SHADOW + swatch + 2 * margin, _SHADOW + margin / 2 + (n + 0.71) * row), text)
    return image


@lru_cache(maxsize=16)
def _wordless_legend(roles: tuple[Role, ...], width: int, scale: float, ratio: float) -> QImage:
    """Most of the work, and a step usually changes only a figure."""
    row, swatch, margin = _legend_lengths(scale)
    height = row * len(roles) + margin
    image = blank(width + 2 * _SHADOW, height + 2 * _SHADOW, ratio)
    with painting(image) as painter:
        _panel(painter, width, height, tint("white", 0.16))
        for n, role in enumerate(roles):
            sample = slab(margin, margin / 2 + n * row + 3 * scale, swatch, row - 6 * scale)
            painter.fillPath(sample, QColor("#4a4a4c"))
            fill = QBrush(pattern_image(role, max(3, round(7 * scale))))
            outlined(painter, sample, fill, role_pens(role, 1.4 * scale)[1])
    return image


def _legend_lengths(scale: float) -> tuple[int, int, int]:
    """A row's height, a swatch's width, and the margin."""
    return round(20 * scale), round(24 * scale), round(8 * scale)
