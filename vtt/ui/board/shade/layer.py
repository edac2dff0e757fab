"""Draws light and fog. The small buffer is kept enlarged in tiles, so that a pan is only blending."""

import math

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from vtt.geometry.sight_mask import overlap
from vtt.ui.board.camera import Camera
from vtt.ui.board.scenery.shapes import row_runs
from vtt.ui.board.shade.buffer import BLOCK, ShadeBuffer, blocks_under, changed_blocks
from vtt.ui.board.shade.enlarging import Stretch, enlarged, stretch
from vtt.ui.board.shade.pixels import STONE, Box, as_image, slices
from vtt.ui.board.stamps import map_pixels
from vtt.view.shade import Shade

# Device pixels of a tile. Qt would hand a taller one to other threads, which costs more than it saves.
_WIDE, _HIGH = 256, 92
_FEWEST_KEPT, _MOST_KEPT = 160, 800
# Pixels a square of the buffer, by the least scale on the screen that it serves.
_DETAIL = ((20, 16), (10, 8), (4.5, 4), (2.2, 2), (0, 1))


class _Tile(Struct):
    place: QRect  # device pixels from the map's corner
    across: Stretch
    down: Stretch
    source: Box  # the buffer's pixels that it is made from
    blocks: tuple[slice, slice]  # of the map, under those
    pixels: bytes = b""  # what they were when it was last enlarged
    look: QImage | QColor | None = None  # a colour where it is opaque and even; None where it is clear
    stale: bool = True


class Patch(Struct, frozen=True):
    """The shade over the part of a frame that is being painted."""

    tiles: list[_Tile]
    origin: QPointF
    ratio: float

    def showing(self, pixels: QRegion) -> QRegion:
        """Those of the map's pixels that it doesn't quite hide."""
        hidden = QRegion()
        for tile in self.tiles:
            if isinstance(tile.look, QColor):
                hidden += tile.place
        return pixels - hidden

    def paint(self, painter: QPainter) -> None:
        x, y, ratio = self.origin.x(), self.origin.y(), self.ratio
        for tile in self.tiles:
            if tile.look is None:
                continue
            corner = QPointF(x + tile.place.x() / ratio, y + tile.place.y() / ratio)
            if isinstance(tile.look, QImage):
                tile.look.setDevicePixelRatio(ratio)
                painter.drawImage(corner, tile.look)
            else:
                painter.fillRect(QRectF(corner, tile.place.size().toSizeF() / ratio), tile.look)


class ShadeLayer:
    def __init__(self) -> None:
        self._buffer: ShadeBuffer | None = None
        self._scale = 0.0
        self._tiles: dict[tuple[int, int], _Tile] = {}  # the least lately drawn first

    def paint(self, painter: QPainter, shade: Shade, camera: Camera) -> None:
        ratio, screen = painter.device().devicePixelRatioF(), QRegion(0, 0, camera.width, camera.height)
        self.patch(shade, camera, ratio, map_pixels(screen, camera, ratio)).paint(painter)

    def patch(self, shade: Shade | None, camera: Camera, ratio: float, pixels: QRegion) -> Patch:
        """Ready to lay over these pixels of the map."""
        tiles = []
        if shade is not None:
            buffer = self._show(shade, camera.scale * ratio)
            tiles = self._tiles_under(buffer, pixels)
            if stale := [tile for tile in tiles if tile.stale]:
                lefts, tops, rights, bottoms = zip(*(tile.source for tile in stale), strict=True)
                buffer.mix((min(lefts), min(tops), max(rights), max(bottoms)))
                for tile in stale:
                    _enlarge(buffer, tile)
        on_screen = (camera.width * ratio / _WIDE + 3) * (camera.height * ratio / _HIGH + 3)
        while len(self._tiles) > min(max(_FEWEST_KEPT, on_screen), _MOST_KEPT):
            del self._tiles[next(iter(self._tiles))]
        return Patch(tiles, camera.to_screen((0, 0)), ratio)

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
                    tile.stale = tile.stale or 1 in changed[tile.blocks].tobytes()
                return buffer
        self._buffer, self._tiles = ShadeBuffer(shade, detail), {}
        return self._buffer

    def _tiles_under(self, buffer: ShadeBuffer, pixels: QRegion) -> list[_Tile]:
        # Rounded up: not a sliver of the map may stick out from under its fog.
        width, height = (math.ceil(squares * self._scale - 1e-6) for squares in buffer.shade.size)
        whole = QRect(0, 0, width, height)
        box, tiles = pixels.boundingRect() & whole, []
        for y in range(box.top() // _HIGH, box.bottom() // _HIGH + 1):
            for x in range(box.left() // _WIDE, box.right() // _WIDE + 1):
                tile = self._tiles.get((x, y))
                place = tile.place if tile else QRect(x * _WIDE, y * _HIGH, _WIDE, _HIGH) & whole
                if pixels.intersects(place):
                    self._tiles[x, y] = tile = self._tiles.pop((x, y), None) or self._new_tile(buffer, place)
                    tiles.append(tile)
        return tiles

    def _new_tile(self, buffer: ShadeBuffer, place: QRect) -> _Tile:
        growth = self._scale / buffer.detail
        across = stretch(place.x(), place.width(), growth, buffer.limit[2])
        down = stretch(place.y(), place.height(), growth, buffer.limit[3])
        source = across.first, down.first, across.end, down.end
        return _Tile(place, across, down, source, slices(blocks_under(source)))


def _enlarge(buffer: ShadeBuffer, tile: _Tile) -> None:
    pixels = buffer.view(tile.source)
    data, tile.stale = pixels.tobytes(), False
    if data == tile.pixels:
        return
    tile.pixels, first = data, int(pixels[0, 0])
    if first in (0, 0xFF000000, STONE) and data == data[:4] * pixels.size:
        tile.look = QColor.fromRgb(first) if first else None
    else:
        tile.look = as_image(enlarged(pixels, tile.across, tile.down))


def shade_damage(old: Shade | None, new: Shade | None, camera: Camera, ratio: float) -> QRegion:
    """The part of the screen in which two shades may look different."""
    if old is new:
        return QRegion()
    screen, detail = QRect(0, 0, camera.width, camera.height), _detail(camera.scale * ratio)
    changed = changed_blocks(old, new, detail) if old and new else None
    if changed is None:
        return QRegion(screen)
    seen, squares = camera.bounds, BLOCK / detail
    blocks = QRectF(seen.topLeft() / squares, seen.size() / squares).toAlignedRect()
    in_view = blocks.left(), blocks.top(), blocks.right() + 1, blocks.bottom() + 1
    region = QRegion()
    if near := overlap(in_view, (0, 0, changed.shape[1], changed.shape[0])):
        side, corner = squares * camera.scale, camera.to_screen((0, 0))
        rows, starts, ends = row_runs(changed[slices(near)])
        runs = np.column_stack((starts, rows, ends, rows + 1)) + near[:2] * 2
        for x1, y1, x2, y2 in np.round(runs * side + (corner.x(), corner.y()) * 2).astype(int).tolist():
            region += QRect(x1 - 1, y1 - 1, x2 - x1 + 2, y2 - y1 + 2)
    return region & screen


def _detail(scale: float) -> int:
    return next(detail for least, detail in _DETAIL if scale >= least)
