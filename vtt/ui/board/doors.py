"""Doors, secret doors, casements and portcullises. They change often, so they are drawn over the map's tiles."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from vtt.memo import memo
from vtt.ui.board.ink import GOLD, INK, disc, draw_symbol, outlined, pen, polyline, slab, tint
from vtt.ui.board.scenery.noise import Field
from vtt.ui.board.stamps import Stamp, Surface, blank, painting, saved
from vtt.ui.image_cache import image_cache
from vtt.view.board import DoorView

_SWING = 72  # degrees
_SECRET = "#b98cff"
_LARGEST_SPRITE = 400  # device pixels


@memo(4)
def _circles(doors: tuple[DoorView, ...]) -> Field:
    """The middle of each door, and how far from it the drawing may reach."""
    ends = np.array([(*door.a, *door.b) for door in doors], float).reshape(-1, 4)
    length = np.hypot(*(ends[:, 2:] - ends[:, :2]).T)
    return np.column_stack(((ends[:, :2] + ends[:, 2:]) / 2, length / 2 + np.minimum(length, 1.5) * 0.5 + 0.25))


def door_stamps(doors: tuple[DoorView, ...], surface: Surface) -> Iterator[Stamp]:
    camera, circles = surface.camera, _circles(doors)
    reach = circles[:, 2:] + np.array((camera.width, camera.height)) / 2 / camera.scale
    for n in np.flatnonzero((np.abs(circles[:, :2] - camera.centre) < reach).all(axis=1)).tolist():
        x, y, radius = circles[n].tolist()
        yield _stamp(doors[n], x, y, radius, surface)


@lru_cache(maxsize=128)
def _stamp(door: DoorView, x: float, y: float, radius: float, surface: Surface) -> Stamp:
    camera = surface.camera
    at, radius = camera.to_screen((x, y)), radius * camera.scale
    half = round((door.b[0] - door.a[0]) / 2, 3), round((door.b[1] - door.a[1]) / 2, 3)
    centred = DoorView((-half[0], -half[1]), half, door.kind, door.open, door.locked)
    if 2 * radius * surface.ratio <= _LARGEST_SPRITE:
        return surface.place(_sprite(centred, round(radius), camera.scale, surface.ratio), at)
    box = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
    return Stamp(door, box, partial(_draw, door=centred, at=at, scale=camera.scale))


@image_cache(megabytes=8)
def _sprite(door: DoorView, radius: int, scale: float, ratio: float) -> QImage:
    image = blank(2 * radius + 2, 2 * radius + 2, ratio)
    with painting(image, centred=True) as painter:
        _draw(painter, door, QPointF(), scale)
    return image


def _draw(painter: QPainter, door: DoorView, at: QPointF, scale: float) -> None:
    half = math.hypot(*door.b)
    with saved(painter):
        painter.translate(at)
        painter.scale(scale, scale)
        with saved(painter):
            painter.rotate(math.degrees(math.atan2(door.b[1], door.b[0])))
            if door.kind == "bars":
                _draw_gate(painter, half, door.open)
            else:
                _draw_leaves(painter, half, door)
            for x in (-half, half):
                outlined(painter, slab(x - 0.085, -0.14, 0.17, 0.28, 0.025), "#8d909a", pen(INK, 0.03))
        if not door.open and (door.locked or door.kind == "secret"):
            colour = GOLD if door.locked else _SECRET
            outlined(painter, disc(0, 0, 0.18), INK, pen(colour, 0.03))
            draw_symbol(painter, "mdi6.lock" if door.locked else "", "S", (0, 0), 0.24, colour)


def _draw_leaves(painter: QPainter, half: float, door: DoorView) -> None:
    double = half > 0.75
    length = max(0.05, half - 0.07) * (1 if double else 2)
    if door.open:
        painter.strokePath(polyline(((-half, 0), (half, 0))), pen(tint(INK, 0.4), 0.03, (0.07, 0.07), flat=True))
        length = min(length, 1.0)
    for way in (1, -1) if double else (1,):
        with saved(painter):
            painter.scale(way, 1)
            painter.translate(0.07 - half, 0)
            painter.rotate(_SWING if door.open else 0)
            leaf = slab(0, -0.085, length, 0.17, 0.02)
            painter.strokePath(leaf, pen(tint("black", 0.2), 0.11))
            if door.kind == "window":
                outlined(painter, leaf, "#b9793a", pen("#21150a", 0.03))
                outlined(painter, slab(0.06, -0.04, max(0.01, length - 0.12), 0.08), "#aee3f7", pen("#27566e", 0.02))
                continue
            outlined(painter, leaf, "#6f5a9c" if door.kind == "secret" else "#b9793a", pen("#21150a", 0.03))
            painter.fillRect(QRectF(0.02, -0.065, length - 0.04, 0.04), tint("white", 0.2))
            for part in (0.22, 0.78):
                painter.fillRect(QRectF(length * part - 0.025, -0.085, 0.05, 0.17), QColor("#33343b"))


def _draw_gate(painter: QPainter, half: float, raised: bool) -> None:
    """Raised, only the sockets of its bars are left in the floor."""
    if not raised:
        outlined(painter, slab(-half, -0.035, 2 * half, 0.07), "#6a707c", pen(INK, 0.03))
    count = min(200, max(2, round(half * 9)))
    for x in (half * (2 * (n + 1) / (count + 1) - 1) for n in range(count)):
        if raised:
            outlined(painter, disc(x, 0, 0.035), tint(INK, 0.6), pen(tint("white", 0.35), 0.015))
        else:
            bar = polyline(((x - 0.055, 0), (x, -0.11), (x + 0.055, 0), (x, 0.11)), closed=True)
            outlined(painter, bar, "#c3c9d4", pen(INK, 0.025))
