"""Fitting the grid to a picture by hand. Nothing changes until it is confirmed, and then as one step."""

import math
from functools import partial
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt import limits
from vtt.engine.map.grid_fit import FitGrid
from vtt.geometry.squares import Point
from vtt.model.features import Backdrop
from vtt.ui.gm.importing import report
from vtt.ui.gm.importing.grid_bar import GridBar
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.jobs import Progress
from vtt.ui.keys import ARROWS, ENTER, shifted
from vtt.view.marks import Mark, Path

if TYPE_CHECKING:
    from vtt.pictures.grid_finding import Grid

_SEARCH = "grid search"
_MOST_LINES = 300  # on an axis; a finer grid is only a haze


class GridTool(Tool):
    name = "Fit the grid"
    icon = "mdi6.grid"
    takes = (*map(Qt.Key, ARROWS), *ENTER, *(Qt.Key(Qt.Key.Key_0 + digit) for digit in range(10)))

    def __init__(self, desk: Desk, backdrop: Backdrop) -> None:
        super().__init__(desk)
        self.square, self.line = backdrop.square, backdrop.offset  # the proposal, in the picture's pixels
        self._backdrop = backdrop
        self._dragged = 3
        self._bar: GridBar | None = None
        self._pressed: Pointer | None = None
        self._before = self.square, self.line
        self._grid_was_drawn = True

    @classmethod
    def start(cls, desk: Desk) -> None:
        if backdrop := desk.game.scene.backdrop:
            desk.tools.use(cls(desk, backdrop))

    def hint(self) -> str:
        return (
            f"Drag over {self._dragged} × {self._dragged} squares of the picture, or type its columns. "
            "Shift-drag or the arrows slide the grid. Enter keeps it, Esc cancels."
        )

    def options(self) -> QWidget:
        width, height = self._backdrop.pixels
        self._bar = GridBar(
            dragged=self._dragged,
            set_columns=lambda columns: self._propose((width / columns,) * 2, (0, 0)),
            set_rows=lambda rows: self._propose((self.square[0], height / rows), (self.line[0], 0)),
            set_square=lambda side: self._propose((side, side), self.line),
            set_dragged=self._set_dragged,
            search=self._search,
            confirm=self._confirm,
            cancel=self.desk.tools.use,
        )
        self._bar.show_grid(self._backdrop.pixels, self.square)
        return self._bar

    def enter(self) -> None:
        renderer = self.desk.canvas.renderer
        self._grid_was_drawn, renderer.grid = renderer.grid, False  # the old grid would only confuse the new
        self.desk.canvas.refresh()
        self.show()

    def leave(self) -> None:
        self.desk.jobs.cancel_key(_SEARCH)
        self.desk.canvas.renderer.grid = self._grid_was_drawn
        self.desk.canvas.refresh()

    def cancel(self) -> bool:
        if self._pressed is None:
            return False
        self._pressed = None
        self._propose(*self._before)
        return True

    def game_changed(self) -> None:
        if self.desk.game.scene.backdrop != self._backdrop:
            self.desk.tools.use()

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._before = pointer, (self.square, self.line)

    def drag(self, pointer: Pointer) -> None:
        if self._pressed is None or not pointer.dragged_from(self._pressed):
            return
        (x1, y1), (x2, y2) = self._pixel(self._pressed.point), self._pixel(pointer.point)
        if self._pressed.shift:
            square, (x, y) = self._before
            self._propose(square, (x + x2 - x1, y + y2 - y1))
            return
        short, long = sorted((abs(x2 - x1), abs(y2 - y1)))
        side = ((short + long) / 2 if short > 0.8 * long else long) / self._dragged
        self._propose((side, side), (x1, y1))
        far = x1 + math.copysign(side * self._dragged, x2 - x1), y1 + math.copysign(side * self._dragged, y2 - y1)
        box = tuple(map(self._place, ((x1, y1), (far[0], y1), far, (x1, far[1]))))
        self.desk.mark(*self._lines(), Path(box, "edit", closed=True, filled=True))

    def release(self, pointer: Pointer) -> None:
        start, self._pressed = self._pressed, None
        self.show()
        if start and pointer.dragged_from(start) and not (start.shift or pointer.alt):
            # No hand is steady enough for a few squares to hold across a whole map, so the picture's lines finish it.
            work = partial(_snap, self.desk.game.pictures[self._backdrop.picture], self.square[0])
            self.desk.jobs.run("Matching the picture's lines", work, self._snapped, key=_SEARCH)

    def key_press(self, event: QKeyEvent) -> bool:
        key = Qt.Key(event.key())
        if key in ARROWS:
            pixels = 10 if shifted(event) else 1
            (dx, dy), (x, y) = ARROWS[key], self.line
            self._propose(self.square, (x + dx * pixels, y + dy * pixels))
        elif key in ENTER:
            self._confirm()
        elif event.text().isdecimal() and self._bar:
            self._bar.columns.setFocus()
            self._bar.columns.selectAll()
            self._bar.columns.keyPressEvent(event)
        else:
            return False
        return True

    def show(self) -> None:
        self.desk.mark(*self._lines())

    def _propose(self, square: tuple[float, float], line: Point) -> None:
        self.desk.jobs.cancel_key(_SEARCH)
        across, down = (max(1.0, side / (limits.MAP_SIDE - 4)) for side in self._backdrop.pixels)
        self.square, self.line = (max(square[0], across), max(square[1], down)), line
        if self._bar and shiboken6.isValid(self._bar):
            self._bar.show_grid(self._backdrop.pixels, self.square)
        self.show()

    def _set_dragged(self, squares: int) -> None:
        self._dragged = squares
        self.desk.redraw()

    def _search(self) -> None:
        work = partial(_find, self.desk.game.pictures[self._backdrop.picture])
        self.desk.jobs.run("Looking for the grid", work, self._found, key=_SEARCH)

    def _found(self, grid: "Grid | None") -> None:
        if grid:
            self._propose(grid.square, grid.offset)
        text = "Found the picture's grid. Enter keeps it." if grid else "No grid was found in the picture."
        self.desk.toasts.show(text, key=report.KEY)

    def _snapped(self, grid: "Grid | None") -> None:
        if grid:
            self._propose(grid.square, grid.offset)
            self.desk.toasts.show("Matched to the picture's lines. Hold Alt as you drag to do without.", key=report.KEY)

    def _confirm(self) -> None:
        if self.desk.do(FitGrid(self.square, self.line)):
            self.desk.toasts.dismiss(report.KEY)
            self.desk.tools.use()
            self.desk.settled.emit()  # the canvas must hold the map at its new size before it can be fitted
            self.desk.canvas.fit()
            if not (self.desk.game.scene.walls or self.desk.game.scene.tracing):
                offer = "Trace the walls", self.desk.trace_walls
                self.desk.toasts.show("The grid is fitted. The map has no walls yet.", offer, key=report.KEY)

    def _pixel(self, point: Point) -> Point:
        (left, top), (across, down) = self._backdrop.offset, self._backdrop.square
        return left + point[0] * across, top + point[1] * down

    def _place(self, pixel: Point) -> Point:
        (left, top), (across, down) = self._backdrop.offset, self._backdrop.square
        return (pixel[0] - left) / across, (pixel[1] - top) / down

    def _lines(self) -> list[Mark]:
        width, height = self._backdrop.pixels
        xs, ys = (
            [start % side + index * side for index in range(min(_MOST_LINES, int((length - start % side) / side) + 1))]
            for start, side, length in zip(self.line, self.square, (width, height), strict=True)
        )
        ends = [((x, 0), (x, height)) for x in xs] + [((0, y), (width, y)) for y in ys]
        return [Path((self._place(a), self._place(b)), "guide") for a, b in ends]


def _find(data: bytes, progress: Progress) -> "Grid | None":
    from vtt.importers.picture import grid_in

    return grid_in(data, progress)


def _snap(data: bytes, square: float, progress: Progress) -> "Grid | None":
    from vtt.importers.picture import grid_near

    return grid_near(data, square, progress)
