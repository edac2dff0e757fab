"""Draws light and fog. The small buffer is kept enlarged in tiles, so that a pan is only blending."""

import math

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from vtt.geometry.sight_mask import overlap
from vtt.ui.board.camera import Camera
from vtt.ui.board.shade.buffer import BLOCK, ShadeBuffer, blocks_under, changed_blocks, slices
from vtt.ui.board.shade.pixels import STONE, Box, as_image
from vtt.view.shade import Shade

# Device pixels of a tile. Qt would hand a taller one to other threads, which costs more than it saves.
_WIDE, _HIGH = 256, 92
_FEWEST_KEPT, _MOST_KEPT = 160, 800
# Pixels a square of the buffer, by the least scale on the screen that it serves.
_DETAIL = ((20, 16), (10, 8), (4.5, 4), (2.2, 2), (0, 1))


class _Tile(Struct):
    place: QRect  # device pixels from the map's corner
    source: Box  # the buffer's pixels under it, with the rim that smoothing reads
    pixels: bytes = b""  # what they were when it was last enlarged
    look: QImage | QColor | None = None  # a colour where it is opaque and even; None where it is clear
    stale: bool = True


class ShadeLayer:
    def __init__(self) -> None:
        self._buffer: ShadeBuffer | None = None
        self._scale = 0.0
        self._tiles: dict[tuple[int, int], _Tile] = {}  # the least lately drawn first

    def paint(self, painter: QPainter, shade: Shade, camera: Camera) -> None:
        ratio, origin = painter.device().devicePixelRatioF(), camera.to_screen((0, 0))
        buffer = self._show(shade, camera.scale * ratio)
        wanted = QRectF(0, 0, camera.width, camera.height)
        if painter.hasClipping():
            wanted &= painter.clipBoundingRect()
        wanted.translate(-origin)
        tiles = self._tiles_under(buffer, QRectF(wanted.topLeft() * ratio, wanted.size() * ratio).toAlignedRect())
        if stale := [tile for tile in tiles if tile.stale]:
            lefts, tops, rights, bottoms = zip(*(tile.source for tile in stale), strict=True)
            buffer.mix((min(lefts), min(tops), max(rights), max(bottoms)))
            for tile in stale:
                self._enlarge(buffer, tile)
        x, y = origin.x(), origin.y()
        for tile in tiles:
            if tile.look is None:
                continue
            corner = QPointF(x + tile.place.x() / ratio, y + tile.place.y() / ratio)
            if isinstance(tile.look, QImage):
                tile.look.setDevicePixelRatio(ratio)
                painter.drawImage(corner, tile.look)
            else:
                painter.fillRect(QRectF(corner, tile.place.size().toSizeF() / ratio), tile.look)
        on_screen = (camera.width * ratio / _WIDE + 3) * (camera.height * ratio / _HIGH + 3)
        while len(self._tiles) > min(max(_FEWEST_KEPT, on_screen), _MOST_KEPT):
            del self._tiles[next(iter(self._tiles))]

    def _show(self, shade: Shade, scale: float) -> ShadeBuffer:
        buffer, detail = self._buffer, _detail(scale)
        if scale != self._scale:
            self._scale, self._tiles = scale, {}
        if buffer and buffer.detail == detail:
            if buffer.shade is shade:
                return buffer
            if (changed := changed_blocks(buffer.shade, shade, detail)) is not None:
                buffer.change(shade, changed)
                for tile in self._tiles.values():
                    tile.stale = tile.stale or bool(changed[slices(blocks_under(tile.source))].any())
                return buffer
        self._buffer, self._tiles = ShadeBuffer(shade, detail), {}
        return self._buffer

    def _tiles_under(self, buffer: ShadeBuffer, pixels: QRect) -> list[_Tile]:
        # Rounded up: not a sliver of the map may stick out from under its fog.
        width, height = (math.ceil(squares * self._scale - 1e-6) for squares in buffer.shade.size)
        whole, shrink = QRect(0, 0, width, height), buffer.detail / self._scale
        pixels &= whole
        tiles = []
        for y in range(pixels.top() // _HIGH, pixels.bottom() // _HIGH + 1):
            for x in range(pixels.left() // _WIDE, pixels.right() // _WIDE + 1):
                tile = self._tiles.pop((x, y), None)
                if tile is None:
                    left, top = int(x * _WIDE * shrink) - 1, int(y * _HIGH * shrink) - 1
                    box = left, top, left + int(_WIDE * shrink) + 4, top + int(_HIGH * shrink) + 4
                    place = QRect(x * _WIDE, y * _HIGH, _WIDE, _HIGH) & whole
                    tile = _Tile(place, overlap(box, buffer.limit) or buffer.limit)
                self._tiles[x, y] = tile
                tiles.append(tile)
        return tiles

    def _enlarge(self, buffer: ShadeBuffer, tile: _Tile) -> None:
        left, top, right, bottom = tile.source
        data, tile.stale = buffer.view(tile.source).tobytes(), False
        if data == tile.pixels:
            return
        tile.pixels = data
        pixels = np.frombuffer(data, np.uint32).reshape(bottom - top, right - left)
        if pixels[0, 0] in (0, 0xFF000000, STONE) and data == data[:4] * pixels.size:
            tile.look = QColor.fromRgb(int(pixels[0, 0])) if pixels[0, 0] else None
            return
        if right == buffer.limit[2]:
            pixels = np.hstack((pixels, pixels[:, -1:], pixels[:, -1:]))
        if bottom == buffer.limit[3]:
            pixels = np.vstack((pixels, pixels[-1:], pixels[-1:]))
        if not isinstance(tile.look, QImage):
            tile.look = QImage(tile.place.size(), QImage.Format.Format_ARGB32_Premultiplied)
        tile.look.setDevicePixelRatio(1)
        grow, (height, width) = self._scale / buffer.detail, pixels.shape
        with QPainter(tile.look) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            target = QRectF(left * grow - tile.place.x(), top * grow - tile.place.y(), width * grow, height * grow)
            painter.drawImage(target, as_image(pixels))


def shade_damage(old: Shade | None, new: Shade | None, camera: Camera, ratio: float) -> QRegion:
    """The part of the screen in which two shades may look different."""
    screen, detail = QRect(0, 0, camera.width, camera.height), _detail(camera.scale * ratio)
    if old is new:
        return QRegion()
    changed = changed_blocks(old, new, detail) if old and new else None
    if changed is None:
        return QRegion(screen)
    rows, columns = np.flatnonzero(changed.any(axis=1)).tolist(), np.flatnonzero(changed.any(axis=0)).tolist()
    if not rows:
        return QRegion()
    box = QRectF(QPointF(columns[0], rows[0]) * BLOCK, QPointF(columns[-1] + 1, rows[-1] + 1) * BLOCK).adjusted(
        -1, -1, 1, 1
    )
    on_screen = camera.transform.mapRect(QRectF(box.topLeft() / detail, box.size() / detail))
    return QRegion((on_screen & QRectF(screen)).toAlignedRect().adjusted(-1, -1, 1, 1) & screen)


def _detail(scale: float) -> int:
    return next(detail for least, detail in _DETAIL if scale >= least)
