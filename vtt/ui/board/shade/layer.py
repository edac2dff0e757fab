"""Draws light and fog. What is in view of the small buffer is kept enlarged, so that most frames only blend it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from vtt.ui.board.shade.buffer import Flags, ShadeBuffer
from vtt.ui.board.shade.enlarging import Axis, enlarged
from vtt.ui.board.shade.pixels import BLACK, STONE, Box, as_image
from vtt.ui.board.stamps import Surface, in_map_pixels
from vtt.view.shade import Shade

T = TypeVar("T")

# Device pixels of a cell. Qt would hand a taller one to other threads, which costs more than it saves.
_WIDE, _HIGH = 64, 92
_AHEAD = 4  # columns come into view so many at a time, so that a pan doesn't leave slivers
_MOST_PIXELS = 6144 * 3456  # a picture larger than any screen is kept only a part at a time
# Pixels a square of the buffer, by the least scale on the screen that it serves.
_DETAIL = ((20, 16), (10, 8), (4.5, 4), (2.2, 2), (0, 1))
_PLAIN = (0, BLACK, STONE)


class _Strip:
    """Cells side by side that were enlarged in one go, which is much quicker than one by one."""

    def __init__(self, image: QImage, left: int) -> None:
        self.image, self.left = image, left


_Look = _Strip | int  # a colour where a cell is even, and either opaque or clear


class Patch(NamedTuple):
    """The shade over the part of a frame that is being painted."""

    pieces: list[tuple[QRect, _Look]]

    def showing(self, pixels: QRegion) -> QRegion:
        """Those of the map's pixels that it doesn't quite hide."""
        hidden = QRegion()
        for place, look in self.pieces:
            if isinstance(look, int):
                hidden += place
        return pixels - hidden

    def paint(self, painter: QPainter, surface: Surface) -> None:
        if not self.pieces:
            return
        with in_map_pixels(painter, surface):
            for place, look in self.pieces:
                if isinstance(look, int):
                    painter.fillRect(place, QColor.fromRgb(look))
                else:
                    x, y, width, height = place.getRect()
                    painter.drawImage(x, y, look.image, x - look.left, 0, width, height)


class ShadeLayer:
    """It works in device pixels from the map's corner."""

    def __init__(self) -> None:
        self._buffer: ShadeBuffer | None = None
        self._scale = 0.0
        self._across = self._down = Axis(0, 1, 1, 0)
        self._seen = range(0), range(0)  # columns and rows of cells
        self._cells = defaultdict[int, dict[int, _Look]](dict)  # by row, then column

    def show(self, shade: Shade | None, scale: float, seen: QRect) -> QRegion:
        """Get ready to draw this, at `scale` pixels a square. Gives those that were drawn and now look different."""
        old, detail = self._buffer, next(detail for least, detail in _DETAIL if scale >= least)
        if shade is None:
            self._buffer = None
            self._cells.clear()
            return QRegion(seen) if old else QRegion()
        buffer = self._buffer = old if old and old.suits(shade, detail) else ShadeBuffer(shade, detail)
        changed = QRegion()
        if buffer is not old or scale != self._scale:
            # Rounded up: not a sliver of the map may stick out from under its fog.
            width, height = (math.ceil(squares * scale - 1e-6) for squares in shade.size)
            self._across = Axis(width, _WIDE, scale / detail, buffer.limit[2])
            self._down = Axis(height, _HIGH, scale / detail, buffer.limit[3])
            self._scale, changed = scale, QRegion(seen)
            self._cells.clear()
        self._look_at(seen if seen.width() * seen.height() <= _MOST_PIXELS else QRect())
        if shade is not buffer.shade:
            for part, differs in buffer.change(shade, self._source(*self._seen)):
                changed += self._forget(part, differs)
        return changed

    def patch(self, pixels: QRegion) -> Patch:
        """Ready to lay over these."""
        pieces: list[tuple[QRect, _Look]] = []
        columns, rows = self._under(pixels.boundingRect())
        if self._buffer is None or not columns or not rows:
            return Patch(pieces)
        if not all(
            part[0] in seen and part[-1] in seen for part, seen in zip((columns, rows), self._seen, strict=True)
        ):
            self._look_at(pixels.boundingRect())
        self._fill(self._buffer, columns, rows)
        for row in rows:
            for look, run in _runs(columns, self._cells[row].get):
                if look and pixels.intersects(place := self._place(run, row)):
                    pieces.append((place, look))
        return Patch(pieces)

    def _under(self, box: QRect) -> tuple[range, range]:
        """The columns and the rows."""
        left, top, width, height = box.getRect()
        across = left - left % (_AHEAD * _WIDE), left + width + -(left + width) % (_AHEAD * _WIDE)
        return self._across.cells(*across), self._down.cells(top, top + height)

    def _place(self, columns: range, row: int) -> QRect:
        (left, width), (top, height) = self._across.extent(columns), self._down.extent(range(row, row + 1))
        return QRect(left, top, width, height)

    def _source(self, columns: range, rows: range) -> Box:
        (left, right), (top, bottom) = self._across.source(columns), self._down.source(rows)
        return left, top, right, bottom

    def _look_at(self, box: QRect) -> None:
        """Forget the cells outside it."""
        columns, rows = self._under(box)
        if (columns, rows) != self._seen:
            self._seen, old, self._cells = (columns, rows), self._cells, defaultdict(dict)
            for row in old.keys() & rows:
                self._cells[row] = {column: look for column, look in old[row].items() if column in columns}

    def _forget(self, part: Box, differs: Flags) -> QRegion:
        """The cells that were made from those pixels of a part of the buffer."""
        region = QRegion()
        columns = self._across.readers(part[0], part[2])
        for row, top, bottom in self._down.readers(part[1], part[3]):
            cells, line = self._cells.get(row, {}), differs[top:bottom].any(axis=0).tobytes()
            spoiled = {column for column, left, right in columns if column in cells and 1 in line[left:right]}
            for gone, run in _runs(range(min(spoiled), max(spoiled) + 1), spoiled.__contains__) if spoiled else ():
                if gone:
                    region += self._place(run, row)
            for column in spoiled:
                del cells[column]
        return region

    def _fill(self, buffer: ShadeBuffer, columns: range, rows: range) -> None:
        lacking = [
            (run, row) for row in rows for held, run in _runs(columns, self._cells[row].__contains__) if not held
        ]
        if lacking:
            across = range(min(run.start for run, _ in lacking), max(run.stop for run, _ in lacking))
            buffer.hold(self._source(*self._seen))
            buffer.mix(self._source(across, range(lacking[0][1], lacking[-1][1] + 1)))
        for run, row in lacking:
            self._enlarge(buffer, run, row)

    def _enlarge(self, buffer: ShadeBuffer, columns: range, row: int) -> None:
        down = self._down.stretch(range(row, row + 1))
        left, right = self._across.source(columns)
        band = buffer.view((left, down.first, right, down.end))

        def plain(column: int) -> int | None:
            first, end = self._across.source(range(column, column + 1))
            if (colour := band.item(0, first - left)) not in _PLAIN:
                return None
            data = band[:, first - left : end - left].tobytes()
            return colour if data == data[:4] * (len(data) // 4) else None

        for colour, run in _runs(columns, plain):
            look: _Look | None = colour
            if look is None:
                across = self._across.stretch(run)
                pixels = enlarged(band[:, across.first - left : across.end - left], across, down)
                look = _Strip(as_image(pixels), run.start * _WIDE)
            self._cells[row].update(dict.fromkeys(run, look))


def _runs(cells: range, key: Callable[[int], T]) -> Iterator[tuple[T, range]]:
    """Neighbours for which the key is the same."""
    for value, group in groupby(cells, key):
        run = list(group)
        yield value, range(run[0], run[-1] + 1)
