"""A map's contents as arrays, from which the part near a tile is cut quickly."""

from functools import cached_property
from itertools import repeat
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from vtt.geometry.terrain import FLOOR, LOW, SOLID, codes
from vtt.geometry.wall_index import wall_segments
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.ui.board.changes import INFLUENCE
from vtt.ui.board.scenery.chunk import PILLAR, SIDE, WALL_KINDS, WINDOW, Chunk
from vtt.ui.board.scenery.noise import Field
from vtt.view.board import MapView, PropView

_CODES = {kind: code for code, kind in enumerate(WALL_KINDS)}


@memo(4)
def _wall_rows(walls: tuple[Wall, ...]) -> Field:
    segments = wall_segments(walls)
    kinds = np.fromiter(map(_CODES.get, map(attrgetter("kind"), walls), repeat(0)), float, len(walls))
    kinds[(kinds == 0) & np.fromiter(map(attrgetter("outline"), walls), bool, len(walls))] = PILLAR
    return np.column_stack((segments, kinds)).compress((segments[:, :2] != segments[:, 2:]).any(axis=1), axis=0)


def _touching(boxes: Field, box: QRectF) -> NDArray[np.intp]:
    """`boxes` is four rows: lefts, tops, rights and bottoms."""
    left, top, right, bottom = boxes
    return np.flatnonzero((left <= box.right()) & (right >= box.left()) & (top <= box.bottom()) & (bottom >= box.top()))


class Survey:
    def __init__(self, map: MapView) -> None:
        self._map = map
        self._chunks: dict[tuple[int, int], Chunk] = {}

    def chunk(self, column: int, row: int) -> Chunk:
        if (column, row) not in self._chunks:
            x, y = column * SIDE - INFLUENCE, row * SIDE - INFLUENCE
            # Past the map's edge its last squares go on, so the edge itself casts no shadow.
            window = np.ix_(
                np.arange(y, y + WINDOW).clip(0, self._map.rows - 1),
                np.arange(x, x + WINDOW).clip(0, self._map.columns - 1),
            )
            walls = self.walls(QRectF(x, y, WINDOW, WINDOW))
            parts = self.terrain[window].tobytes(), self.heights[window].tobytes(), walls.tobytes()
            self._chunks[column, row] = Chunk((x, y), self._map.style, *parts)
        return self._chunks[column, row]

    def walls(self, box: QRectF) -> Field:
        """Rows of x1, y1, x2, y2 and kind."""
        return _wall_rows(self._map.walls)[_touching(self._wall_boxes, box)]

    def props(self, box: QRectF) -> list[PropView]:
        return [self._map.props[n] for n in _touching(self._prop_boxes, box.adjusted(-1, -1, 1, 1))]

    @cached_property
    def heights(self) -> NDArray[np.int32]:
        grid = np.zeros((self._map.rows, self._map.columns), np.int32)
        x, y, feet = np.array(self._map.heights, int).reshape(-1, 3).T
        inside = (x >= 0) & (y >= 0) & (x < self._map.columns) & (y < self._map.rows)
        grid[y[inside], x[inside]] = feet[inside]
        return grid

    @cached_property
    def terrain(self) -> NDArray[np.uint8]:
        """A prop stands on floor, whatever its squares count as."""
        grid = codes(self._map.terrain).copy()
        for prop in self._map.props:
            (x, y), (width, height) = prop.at, prop.size
            under = grid[max(0, y) : y + height, max(0, x) : x + width]
            under[(under == ord(SOLID)) | (under == ord(LOW))] = ord(FLOOR)
        return grid

    @cached_property
    def _wall_boxes(self) -> Field:
        ends = _wall_rows(self._map.walls).T
        return np.vstack((np.minimum(ends[:2], ends[2:4]), np.maximum(ends[:2], ends[2:4])))

    @cached_property
    def _prop_boxes(self) -> Field:
        boxes = np.array([(*prop.at, *prop.size) for prop in self._map.props], float).reshape(-1, 4).T
        return np.vstack((boxes[:2], boxes[:2] + boxes[2:]))
