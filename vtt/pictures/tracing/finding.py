"""The walls of a scene's picture, from its file to `Wall`s on the map."""

import math
from collections.abc import Callable
from itertools import product

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from vtt import limits
from vtt.engine.map.wall_merging import moved
from vtt.errors import Refusal
from vtt.geometry.squares import Square
from vtt.geometry.walls import Wall
from vtt.model.features import Backdrop
from vtt.pictures.decoding import decode
from vtt.pictures.tracing import network
from vtt.pictures.tracing.centre_lines import centre_lines
from vtt.pictures.tracing.fittings import pillars, with_doors
from vtt.pictures.tracing.network import PIXELS_IN, PIXELS_OUT, Pixels, Planes
from vtt.pictures.tracing.straightening import straightened

_TILE, _OVERLAP = 64, 6  # squares; a large map goes through the network in parts, to bound its memory


def find_walls(
    data: bytes, backdrop: Backdrop, size: tuple[int, int], progress: Callable[[float], object] = lambda done: None
) -> tuple[Wall, ...]:
    """`size` is the map's columns and rows. The walls have no ids yet."""
    (across, down), (x, y) = backdrop.square, backdrop.offset
    place = QRectF(-x / across, -y / down, backdrop.pixels[0] / across, backdrop.pixels[1] / down)
    shown = place.intersected(QRectF(0, 0, *size))
    if min(shown.width(), shown.height()) < 1:
        return ()
    if shown.width() * shown.height() > limits.TRACED_SQUARES:
        raise Refusal(
            f"The picture is {shown.width():.0f} × {shown.height():.0f} squares, and walls can be traced on at most "
            f"{limits.TRACED_SQUARES:,}. Check its grid, or crop the map."
        )
    pixels, (left, top) = _resampled(data, place, shown)
    found = walls_in(_likelihoods(pixels, progress))
    return tuple(moved(w, (w.a[0] + left, w.a[1] + top), (w.b[0] + left, w.b[1] + top)) for w in found)


def walls_in(likely: Planes) -> list[Wall]:
    size = likely.shape[1] // PIXELS_OUT, likely.shape[0] // PIXELS_OUT
    wall, door, pillar = (likely[..., channel].copy() for channel in (network.WALL, network.DOOR, network.PILLAR))
    lines, walls = straightened(centre_lines(wall), size), list[Wall]()
    for (ax, ay), (bx, by) in (line.coords for line in lines):
        walls += with_doors((ax, ay), (bx, by), door)
    return [*walls, *pillars(pillar, shapely.MultiLineString(lines))]


def _resampled(data: bytes, place: QRectF, shown: QRectF) -> tuple[Pixels, Square]:
    """The whole squares that the picture shows in, as the network takes them, and the first of them."""
    fine = 2 * PIXELS_IN  # halved afterwards, as Qt's painter blurs what it shifts by part of a pixel
    picture = decode(data, math.ceil(fine * max(place.width(), place.height())))
    left, top, right, bottom = (round(edge * PIXELS_IN) for edge in shown.getCoords())  # type: ignore[attr-defined]
    image = QImage(2 * (right - left), 2 * (bottom - top), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(-2 * left, -2 * top)
        painter.scale(fine, fine)
        painter.drawImage(place, picture)
    painted = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)[..., 2::-1]
    total = painted[::2, ::2].astype(np.uint16) + painted[1::2, ::2] + painted[::2, 1::2] + painted[1::2, 1::2]
    # The picture's own edge is no wall, so its last pixels run on to the grid line.
    margins = (top % PIXELS_IN, -bottom % PIXELS_IN), (left % PIXELS_IN, -right % PIXELS_IN), (0, 0)
    return np.pad(((total + 2) // 4).astype(np.uint8), margins, "edge"), (left // PIXELS_IN, top // PIXELS_IN)


def _likelihoods(pixels: Pixels, progress: Callable[[float], object]) -> Planes:
    rows, columns = pixels.shape[0] // PIXELS_IN, pixels.shape[1] // PIXELS_IN
    likely = np.empty((rows * PIXELS_OUT, columns * PIXELS_OUT, network.LAYERS["out"].outputs), np.float32)
    tiles = list(product(range(0, rows, _TILE), range(0, columns, _TILE)))
    for done, (y, x) in enumerate(tiles):
        progress((done + 0.3) / len(tiles))
        top, left, far = max(0, y - _OVERLAP), max(0, x - _OVERLAP), _TILE + _OVERLAP
        part = network.likelihoods(
            pixels[top * PIXELS_IN : (y + far) * PIXELS_IN, left * PIXELS_IN : (x + far) * PIXELS_IN]
        )
        part = part[(y - top) * PIXELS_OUT :, (x - left) * PIXELS_OUT :][: _TILE * PIXELS_OUT, : _TILE * PIXELS_OUT]
        likely[y * PIXELS_OUT : (y + _TILE) * PIXELS_OUT, x * PIXELS_OUT : (x + _TILE) * PIXELS_OUT] = part
    return likely
