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
from vtt.ui.board.stamps import BAND, Surface, in_map_pixels
from vtt.view.shade import Shade

T = TypeVar("T")

_WIDE, _HIGH = 64, BAND  # device pixels of a cell
_AHEAD = 4 * _WIDE  # so much of a row is made at a time, so that a pan doesn't leave it in slivers
_MOST_PIXELS = 7680 * 4320  # a picture larger than any screen is kept only a part at a time
# Pixels a square of the buffer, by the least scale on the screen that it serves.
_DETAIL = ((20, 16), (10, 8), (4.5, 4), (2.2, 2), (0, 1))
_PLAIN = (0, BLACK, STONE)


def detail_at(scale: float) -> int:
    return next(detail for least, detail in _DETAIL if scale >= least)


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
                    x = place.x()
                    painter.drawImage(x, place.y(), look.image, x - look.left, 0, place.width(), place.height())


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
        old, self._buffer = self._buffer, None  # after a fault part of the way through, no old fog may be trusted
        if shade is None:
            self._cells.clear()
            return QRegion(seen) if old else QRegion()
        detail, changed = detail_at(scale), QRegion()
        buffer = old if old and old.suits(shade, detail) else ShadeBuffer(shade, detail)
        if buffer is not old or scale != self._scale:
            # Rounded up: not a sliver of the map may stick out from under its fog.
            width, height = (math.ceil(squares * scale - 1e-6) for squares in shade.size)
            self._across = Axis(width, _WIDE, scale / detail, buffer.limit[2])
            self._down = Axis(height, _HIGH, scale / detail, buffer.limit[3])
            self._scale, changed = scale, QRegion(seen)
            self._cells.clear()
        self._look_at(seen if seen.width() * seen.height() <= _MOST_PIXELS else QRect())
        if shade is not buffer.shade:
            if drawn := self._drawn():
                for part, differs in buffer.change(shade, drawn):
                    changed += self._forget(part, differs)
            else:
                buffer, changed = ShadeBuffer(shade, detail), QRegion(seen)
        self._buffer = buffer
        return changed

    def patch(self, pixels: QRegion) -> Patch:
        """Ready to lay over these."""
        box, pieces = pixels.boundingRect(), list[tuple[QRect, _Look]]()
        columns, rows = self._under(box)
        if self._buffer is None or not columns or not rows:
            return Patch(pieces)
        across, down = self._seen
        if not (columns[0] in across and columns[-1] in across and rows[0] in down and rows[-1] in down):
            self._look_at(box)
        self._fill(self._buffer, columns, rows)
        for row in rows:
            for look, start, stop in _runs(columns, self._cells[row].get):
                if look and pixels.intersects(place := self._place(start, stop, row)):
                    pieces.append((place, look))
        return Patch(pieces)

    def _under(self, box: QRect) -> tuple[range, range]:
        """The columns and the rows."""
        left, right = box.left() // _AHEAD * _AHEAD, (box.right() // _AHEAD + 1) * _AHEAD
        return self._across.under(left, right), self._down.under(box.top(), box.bottom() + 1)

    def _place(self, start: int, stop: int, row: int) -> QRect:
        """Of a run of cells."""
        xs, ys = self._across.edges, self._down.edges
        return QRect(xs[start], ys[row], xs[stop] - xs[start], ys[row + 1] - ys[row])

    def _source(self, columns: range, rows: range) -> Box:
        across, down = self._across, self._down
        return across.firsts[columns[0]], down.firsts[rows[0]], across.ends[columns[-1]], down.ends[rows[-1]]

    def _drawn(self) -> Box | None:
        """The buffer's pixels under the cells that it has, which are few where another layer hides this one."""
        rows = {row: cells for row, cells in self._cells.items() if cells}
        if not rows:
            return None
        columns = range(min(map(min, rows.values())), max(map(max, rows.values())) + 1)
        return self._source(columns, range(min(rows), max(rows) + 1))

    def _look_at(self, box: QRect) -> None:
        """Forget the cells outside it."""
        columns, rows = self._under(box)
        if (columns, rows) != self._seen:
            self._seen, old, self._cells = (columns, rows), self._cells, defaultdict(dict)
            for row in old.keys() & rows:
                self._cells[row] = {column: look for column, look in old[row].items() if column in columns}

    def _forget(self, part: Box, differs: Flags) -> QRegion:
        """The cells that were made from those pixels of a part of the buffer."""
        (left, top, right, bottom), across, down, region = part, self._across, self._down, QRegion()
        columns = across.readers(left, right)
        reads = [(column, max(0, across.firsts[column] - left), across.ends[column] - left) for column in columns]
        for row in down.readers(top, bottom):
            cells = self._cells[row]
            line = differs[max(0, down.firsts[row] - top) : down.ends[row] - top].any(axis=0).tobytes()
            gone = {column: cells.pop(column) for column, a, b in reads if 1 in line[a:b] and column in cells}
            for spoiled, start, stop in _runs(columns, gone.__contains__) if gone else ():
                if spoiled:
                    region += self._place(start, stop, row)
        return region

    def _fill(self, buffer: ShadeBuffer, columns: range, rows: range) -> None:
        lacking = [
            (start, stop, row)
            for row in rows
            for held, start, stop in _runs(columns, self._cells[row].__contains__)
            if not held
        ]
        if lacking:
            starts, stops, rows_lacking = zip(*lacking, strict=True)
            buffer.hold(self._source(*self._seen))
            buffer.mix(self._source(range(min(starts), max(stops)), range(rows_lacking[0], rows_lacking[-1] + 1)))
        for start, stop, row in lacking:
            self._enlarge(buffer, range(start, stop), row)

    def _enlarge(self, buffer: ShadeBuffer, columns: range, row: int) -> None:
        firsts, ends, down = self._across.firsts, self._across.ends, self._down.stretch(row, row + 1)
        left = firsts[columns[0]]
        band = buffer.view((left, down.first, ends[columns[-1]], down.end))

        def plain(column: int) -> int | None:
            first = firsts[column] - left
            if (colour := band.item(0, first)) not in _PLAIN:
                return None
            data = band[:, first : ends[column] - left].tobytes()
            return colour if data == data[:4] * (len(data) // 4) else None

        for colour, start, stop in _runs(columns, plain):
            look: _Look | None = colour
            if look is None:
                across = self._across.stretch(start, stop)
                pixels = enlarged(band[:, across.first - left : across.end - left], across, down)
                look = _Strip(as_image(pixels), start * _WIDE)
            self._cells[row].update(dict.fromkeys(range(start, stop), look))


def _runs(cells: range, key: Callable[[int], T]) -> Iterator[tuple[T, int, int]]:
    """Neighbours for which the key is the same: its value, and where they start and stop."""
    for value, group in groupby(cells, key):
        run = list(group)
        yield value, run[0], run[-1] + 1
