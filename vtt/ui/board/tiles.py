"""The map's static layer, kept as tiles at the scale on show, so that a pan is only copying."""

import math
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from vtt.ui.board.changes import changed_boxes
from vtt.ui.board.map_painter import MapPainter
from vtt.ui.board.stamps import Surface, painting, saved
from vtt.view.board import MapView

SIDE = 256  # device pixels
_LEVELS = 3
_UNDRAWN = QColor("#24262d")
_LEAST_TILES = 96

Index = tuple[int, int]


@dataclass
class _Level:
    scale: float  # device pixels a square
    tiles: OrderedDict[Index, QImage] = field(default_factory=OrderedDict)
    stale: set[Index] = field(default_factory=set)  # still shown, until there is time to draw them again

    def under(self, box: QRectF) -> list[Index]:
        """The tiles that a box of squares touches."""
        step = SIDE / self.scale
        columns = range(math.floor(box.left() / step), math.ceil(box.right() / step))
        return [(x, y) for y in range(math.floor(box.top() / step), math.ceil(box.bottom() / step)) for x in columns]

    def lacks(self, index: Index) -> bool:
        return index not in self.tiles or index in self.stale


class Tiles:
    def __init__(self) -> None:
        self._painter: MapPainter | None = None
        self._levels: list[_Level] = []  # the one on show is last
        self._shown: list[Index] = []
        self._around: list[Index] = []

    def show(self, map: MapView, grid: bool, surface: Surface) -> list[QRectF] | None:
        """Get ready to draw this. Gives the boxes of squares that have changed, or None if any may have."""
        old, boxes = self._painter, list[QRectF]()
        if old is None or old.map is not map or old.grid != grid:
            changed = changed_boxes(old.map, map) if old and old.grid == grid else None
            self._painter = MapPainter(map, grid)
            if changed is None:
                self._levels.clear()
                self._aim(map, surface)
                return None
            self._spoil(changed)
            boxes = changed
        self._aim(map, surface)
        return boxes

    def ready(self, seconds: float | None) -> bool:
        """Whether the map's picture is decoded, after waiting so long for it; with None, for as long as it takes."""
        assert self._painter is not None
        return self._painter.picture is None or self._painter.picture.wait(seconds)

    @property
    def complete(self) -> bool:
        """Whether every tile in view is sharp and up to date."""
        return not any(self._levels[-1].lacks(index) for index in self._shown)

    def draw_missing(self, seconds: float, ahead: bool = False) -> bool:
        """Draw tiles in view, or with `ahead` those just outside it, for about so long. True when none is left."""
        level, end = self._levels[-1], time.perf_counter() + seconds
        wanted = [index for index in (self._around if ahead else self._shown) if level.lacks(index)]
        if len(wanted) > 1:
            x, y = (sum(axis) / len(wanted) for axis in zip(*wanted, strict=True))
            wanted.sort(key=lambda index: -math.dist(index, (x, y)))
        while wanted and time.perf_counter() < end:
            self._draw(level, wanted.pop())
        while len(level.tiles) > max(_LEAST_TILES, len(self._around) * 3 // 2):
            level.stale.discard(level.tiles.popitem(last=False)[0])
        return not wanted

    @property
    def zooming(self) -> bool:
        """Whether the scale is new, and another's tiles can stand in."""
        return len(self._levels) > 1 and not self._levels[-1].tiles

    def paint(self, painter: QPainter, surface: Surface) -> None:
        assert self._painter is not None
        level, ratio, origin = self._levels[-1], surface.ratio, surface.camera.to_screen((0, 0))
        if any(index not in level.tiles for index in self._shown):
            self._paint_stand_ins(painter, surface, self._painter)
        for index in self._shown:
            if (tile := level.tiles.get(index)) is not None:
                level.tiles.move_to_end(index)
                tile.setDevicePixelRatio(ratio)
                painter.drawImage(origin + QPointF(*index) * (SIDE / ratio), tile)

    def _paint_stand_ins(self, painter: QPainter, surface: Surface, map_painter: MapPainter) -> None:
        seen = surface.camera.bounds & map_painter.bounds
        with saved(painter):
            painter.setRenderHints(painter.renderHints(), False)
            painter.setTransform(surface.camera.transform, True)
            painter.fillRect(seen, _UNDRAWN)
            for level in self._levels[:-1]:
                step = 1 / level.scale
                for (x, y), tile in level.tiles.items():
                    box = QRectF(x * SIDE * step, y * SIDE * step, tile.width() * step, tile.height() * step)
                    if (x, y) not in level.stale and box.intersects(seen):
                        painter.drawImage(box, tile)

    def _aim(self, map: MapView, surface: Surface) -> None:
        scale = surface.camera.scale * surface.ratio
        if not self._levels or self._levels[-1].scale != scale:
            level = next((level for level in self._levels if level.scale == scale), None) or _Level(scale)
            others = [other for other in self._levels if other is not level and other.tiles]
            if len(others) >= _LEVELS:
                # The one that covers most ground is the best stand-in, and is often the whole map.
                widest = max(others, key=lambda other: len(other.tiles) / other.scale**2)
                others = [widest, *[other for other in others if other is not widest][2 - _LEVELS :]]
            self._levels = [*others, level]
        whole, seen, step = QRectF(0, 0, map.columns, map.rows), surface.camera.bounds, SIDE / scale
        self._shown = self._levels[-1].under(seen & whole)
        self._around = self._levels[-1].under(seen.adjusted(-step, -step, step, step) & whole)

    def _spoil(self, boxes: list[QRectF]) -> None:
        for level in self._levels:
            step = SIDE / level.scale
            for x, y in level.tiles:
                tile = QRectF(x * step, y * step, step, step)
                if any(tile.intersects(box) for box in boxes):
                    level.stale.add((x, y))

    def _draw(self, level: _Level, index: Index) -> None:
        assert self._painter is not None
        map = self._painter.map
        whole = QRect(0, 0, max(1, round(map.columns * level.scale)), max(1, round(map.rows * level.scale)))
        pixels = QRect(index[0] * SIDE, index[1] * SIDE, SIDE, SIDE) & whole
        tile = QImage(pixels.size(), QImage.Format.Format_RGB32)
        if not pixels.isEmpty():
            with painting(tile) as painter:
                painter.translate(-pixels.topLeft())
                self._painter.paint(painter, pixels, level.scale)
        level.tiles[index] = tile
        level.stale.discard(index)
