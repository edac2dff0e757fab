"""The map's static layer, kept as tiles at the scale on show, so that a pan is only copying."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from threading import Lock

from msgspec import Struct, field
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from vtt.ui.board.changes import changed_boxes
from vtt.ui.board.map_painter import DISTANT, MapPainter
from vtt.ui.board.stamps import BAND, Surface, fill_region, in_map_pixels, painting, rectangles, saved
from vtt.view.board import MapView

SIDE = 256  # device pixels
_LEVELS = 3
_UNDRAWN = QColor("#24262d")
_LEAST_TILES = 96

Index = tuple[int, int]

# An export in the background shares cached paths with the windows, and Qt fills a path's insides on first use.
_drawing = Lock()


class _Level(Struct):
    scale: float  # device pixels a square
    tiles: OrderedDict[Index, QImage] = field(default_factory=OrderedDict)
    stale: dict[Index, QRect] = field(default_factory=dict)  # pixels that are shown until they are drawn again
    owed: set[Index] = field(default_factory=set)  # tiles in view that a frame needed and lacked
    begun: bool = False

    def under(self, box: QRectF) -> list[Index]:
        """The tiles that a box of squares touches."""
        step = SIDE / self.scale
        columns = range(math.floor(box.left() / step), math.ceil(box.right() / step))
        return [(x, y) for y in range(math.floor(box.top() / step), math.ceil(box.bottom() / step)) for x in columns]

    def squares(self, pixels: QRect) -> QRectF:
        return QTransform.fromScale(1 / self.scale, 1 / self.scale).mapRect(QRectF(pixels))

    def whole(self, map: MapView) -> QRect:
        return QRect(0, 0, max(1, round(map.columns * self.scale)), max(1, round(map.rows * self.scale)))

    def pixels(self, index: Index, map: MapView) -> QRect:
        return _square(index) & self.whole(map)

    def lacks(self, index: Index) -> bool:
        return index not in self.tiles or index in self.stale

    def lacking(self, index: Index, map: MapView) -> QRect:
        """The part of a tile that is to be drawn."""
        return self.stale.get(index, _square(index)) & self.whole(map)

    def trim(self, most: int, keep: Sequence[Index] = ()) -> None:
        """Drop those that have gone longest unseen."""
        if len(self.tiles) > most:
            kept = set(keep)
            for index in [index for index in self.tiles if index not in kept][: len(self.tiles) - most]:
                del self.tiles[index]
                self.stale.pop(index, None)


class Tiles:
    def __init__(self) -> None:
        self._painter: MapPainter | None = None
        self._levels: list[_Level] = []  # the one on show is last
        self._seen = QRectF()  # squares
        self._around = QRectF()

    def show(self, map: MapView, grid: bool, surface: Surface) -> list[QRectF] | None:
        """Get ready to draw this. Gives the boxes of squares that have changed, or None if any may have."""
        old, boxes = self._painter, list[QRectF]()
        if old is None or old.map is not map or old.grid != grid:
            changed = changed_boxes(old.map, map, drawn=not old.pictured) if old and old.grid == grid else None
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

    def need(self, pixels: QRegion) -> None:
        """Note which tiles these pixels of the map lack. Those under black fog keep no frame waiting."""
        assert self._painter is not None
        level = self._levels[-1]
        for index in level.under(level.squares(pixels.boundingRect()) & self._seen):
            if level.lacks(index) and pixels.intersects(level.lacking(index, self._painter.map)):
                level.owed.add(index)

    def draw_missing(self, seconds: float, ahead: bool = False) -> bool:
        """Draw the tiles needed, or with `ahead` all in and round the view, for about so long. True if none is left."""
        level, end = self._levels[-1], time.perf_counter() + seconds
        level.begun = True
        wanted = list(filter(level.lacks, level.under(self._around)) if ahead else level.owed)
        if not wanted:
            return True
        x, y = (sum(axis) / len(wanted) for axis in zip(*wanted, strict=True))
        wanted.sort(key=lambda index: -math.dist(index, (x, y)))
        while wanted and time.perf_counter() < end and self._prepare(level, wanted[-1], end):
            self._draw(level, wanted.pop())
        around = level.under(self._around)
        level.trim(max(_LEAST_TILES, len(around) * 5 // 4), keep=around)
        return not wanted

    def lacking(self) -> list[QRectF]:
        """The squares that are needed and yet to be drawn."""
        level = self._levels[-1]
        return [level.squares(level.stale.get(index, _square(index))) for index in level.owed]

    @property
    def zooming(self) -> bool:
        """Whether the scale is new, and another's tiles can stand in."""
        return len(self._levels) > 1 and not self._levels[-1].begun

    def paint(self, painter: QPainter, surface: Surface, pixels: QRegion, blocking: bool) -> None:
        """The tiles under these pixels of the map. With `blocking`, any that are lacking are drawn now."""
        level = self._levels[-1]
        assert self._painter is not None
        pixels = pixels & level.whole(self._painter.map)
        band = BAND if pixels.rectCount() > 1 else SIDE
        parts = [part for rect in rectangles(pixels) for part in _cut(rect, band)]
        if not blocking and (holes := {index for index, *_ in parts} - level.tiles.keys()):
            self._paint_stand_ins(painter, surface, holes)
        with in_map_pixels(painter, surface):
            for index, x, y, width, height in sorted(parts):
                if blocking and level.lacks(index):
                    self._draw(level, index)
                    level.trim(2 * _LEAST_TILES)
                if (tile := level.tiles.get(index)) is not None:
                    level.tiles.move_to_end(index)
                    painter.drawImage(x, y, tile, x % SIDE, y % SIDE, width, height)

    def _paint_stand_ins(self, painter: QPainter, surface: Surface, holes: set[Index]) -> None:
        """Tiles of other scales, the latest first, each only where nothing better has gone."""
        to_screen, bare = surface.camera.transform.mapRect, QRegion()
        for index in holes:
            bare += to_screen(self._levels[-1].squares(_square(index)) & self._seen).toAlignedRect()
        bare &= QRegion(to_screen(self._seen).toRect())
        for level in reversed(self._levels[:-1]):
            with saved(painter):
                painter.setRenderHints(painter.renderHints(), False)
                painter.setClipRegion(bare, Qt.ClipOperation.IntersectClip)
                for index, tile in level.tiles.items():
                    place = to_screen(level.squares(QRect(_square(index).topLeft(), tile.size())))
                    if index not in level.stale and bare.intersects(
                        pixels := QRect(place.topLeft().toPoint(), place.bottomRight().toPoint() - QPoint(1, 1))
                    ):
                        painter.drawImage(pixels, tile)
                        bare -= QRegion(pixels)
        fill_region(painter, bare, _UNDRAWN)

    def _aim(self, map: MapView, surface: Surface) -> None:
        scale = surface.camera.scale * surface.ratio
        if not self._levels or self._levels[-1].scale != scale:
            level = next((level for level in self._levels if level.scale == scale), None) or _Level(scale)
            if self._levels:
                self._levels[-1].trim(0, keep=self._levels[-1].under(self._seen))
            others = [other for other in self._levels if other is not level and other.tiles]
            if len(others) >= _LEVELS:
                # The one that covers most ground is the best stand-in, and is often the whole map.
                widest = max(others, key=lambda other: len(other.tiles) / other.scale**2)
                others = [widest, *[other for other in others if other is not widest][2 - _LEVELS :]]
            self._levels = [*others, level]
        whole, seen, step = QRectF(0, 0, map.columns, map.rows), surface.camera.bounds, SIDE / scale
        self._seen, self._around = seen & whole, seen.adjusted(-step, -step, step, step) & whole
        if owed := self._levels[-1].owed:
            owed.intersection_update(self._levels[-1].under(self._seen))

    def _spoil(self, boxes: list[QRectF]) -> None:
        for level in self._levels:
            held = level.squares(reduce(or_, map(_square, level.tiles), QRect()))
            to_pixels = QTransform.fromScale(level.scale, level.scale)
            for box in filter(held.intersects, boxes):
                pixels = to_pixels.mapRect(box & held).toAlignedRect()
                for index in level.tiles.keys() & level.under(box & held):
                    # From afar, a square's edges would fall on other pixels in a part than in the whole.
                    part = _square(index) if level.scale < DISTANT else _square(index) & pixels
                    level.stale[index] = level.stale.get(index, QRect()) | part

    def _prepare(self, level: _Level, index: Index, end: float) -> bool:
        """Work out what a tile needs, a step at a time. False if time ran out first."""
        assert self._painter is not None
        with _drawing:
            steps = self._painter.prepare(level.lacking(index, self._painter.map), level.scale)
            return all(time.perf_counter() < end for _ in steps)

    def _draw(self, level: _Level, index: Index) -> None:
        assert self._painter is not None
        pixels, part = level.pixels(index, self._painter.map), level.lacking(index, self._painter.map)
        tile = level.tiles.get(index) or QImage(pixels.size(), QImage.Format.Format_RGB32)
        if not part.isEmpty():
            with _drawing, painting(tile) as painter:
                painter.translate(-pixels.topLeft())
                painter.setClipRect(part)
                self._painter.paint(painter, part, level.scale)
        level.tiles[index] = tile
        level.tiles.move_to_end(index)
        level.stale.pop(index, None)
        level.owed.discard(index)


def _square(index: Index) -> QRect:
    return QRect(index[0] * SIDE, index[1] * SIDE, SIDE, SIDE)


def _cut(rect: QRect, band: int) -> Iterator[tuple[Index, int, int, int, int]]:
    """In parts that are each within a tile and at most `band` high: the tile, then left, top, width and height."""
    left, y, end, bottom = rect.left(), rect.top(), rect.right() + 1, rect.bottom() + 1
    edges = [left, *range(left - left % SIDE + SIDE, end, SIDE), end]
    while y < bottom:
        high = min(band, SIDE - y % SIDE, bottom - y)
        for x, right in pairwise(edges):
            yield (x // SIDE, y // SIDE), x, y, right - x, high
        y += high
