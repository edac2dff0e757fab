"""Where two versions of a map look different."""

from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QRectF

from vtt.geometry.terrain import codes
from vtt.geometry.tuple_changes import differing
from vtt.ui.board.scenery.noise import Field
from vtt.ui.board.scenery.shapes import row_runs
from vtt.ui.board.writing import label_box, stroke_box
from vtt.view.board import MapView

T = TypeVar("T", bound=Hashable)

INFLUENCE = 3  # squares: how far shadows, rounded corners and tree tops reach from their cause
_MOST_BOXES = 64
_CELL = 2  # squares


def changed_boxes(old: MapView, new: MapView, drawn: bool) -> list[QRectF] | None:
    """Boxes of squares outside which both are drawn alike. None if they are different maps.

    `drawn` says that no picture stands for the ground.
    """
    if (old.columns, old.rows, old.style, old.backdrop) != (new.columns, new.rows, new.style, new.backdrop):
        return None
    reach = INFLUENCE if drawn or old.heights or new.heights else 1
    ends = np.array([(*wall.a, *wall.b) for wall in differing(old.walls, new.walls)]).reshape(-1, 2, 2)
    others = np.array([box.getCoords() for box in _causes(old, new)]).reshape(-1, 4)
    boxes = np.vstack((np.hstack((ends.min(axis=1), ends.max(axis=1))), others)) + np.array((-1, -1, 1, 1)) * reach
    if len(boxes) > _MOST_BOXES:
        return _coarsened(boxes, new.columns, new.rows)
    return [QRectF(left, top, right - left, bottom - top) for left, top, right, bottom in boxes.tolist()]


def _coarsened(boxes: Field, columns: int, rows: int) -> list[QRectF]:
    """Fewer boxes that hold these, as far as they are on the map. The ground between far-flung ones is left out."""
    wide, high = columns // _CELL + 1, rows // _CELL + 1
    left, top, right, bottom = (boxes // _CELL + (0, 0, 1, 1)).clip(0, (wide, high) * 2).astype(np.intp).T
    # Each box counts up at two of its corners and down at the others, so running sums fill it.
    corners = np.zeros((high + 1, wide + 1), np.intp)
    for y, x, count in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
        np.add.at(corners, (y, x), count)
    ys, lefts, rights = row_runs(corners.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0)
    runs = np.column_stack((lefts, ys, rights - lefts, np.ones_like(ys))) * _CELL
    return [QRectF(*run) for run in runs.tolist()]


def _causes(old: MapView, new: MapView) -> Iterator[QRectF]:
    """All but the walls, of which there may be thousands."""
    if old.terrain != new.terrain:
        differs = codes(old.terrain) != codes(new.terrain)
        for y in np.flatnonzero(differs.any(axis=1)).tolist():
            xs = np.flatnonzero(differs[y]).tolist()
            yield QRectF(xs[0], y, xs[-1] - xs[0] + 1, 1)
    for x, y, _ in _changed(old.heights, new.heights):
        yield QRectF(x, y, 1, 1)
    for prop in _changed(old.props, new.props):
        yield QRectF(*prop.at, *prop.size)
    for stroke in _changed(old.strokes, new.strokes):
        if stroke.points:
            yield stroke_box(stroke)
    for label in _changed(old.labels, new.labels):
        yield label_box(label)
    if old.height_names != new.height_names or _reordered(old.strokes, new.strokes):
        yield QRectF(0, 0, new.columns, new.rows)


def _reordered(old: Sequence[T], new: Sequence[T]) -> bool:
    return old is not new and old != new and not _changed(old, new)


def _changed(old: Sequence[T], new: Sequence[T]) -> set[T]:
    return set() if old is new else set(old).symmetric_difference(new)
