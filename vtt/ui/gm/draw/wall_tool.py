"""Chains of walls of any type."""

import math

from PySide6.QtWidgets import QWidget

from vtt.engine.map.building import DrawWalls
from vtt.engine.map.walls import WALL_TYPES
from vtt.geometry.squares import Point
from vtt.ui.gm.draw.base import dot, reach, smoothed, unsnapped
from vtt.ui.gm.draw.chain import CHAIN_HINT, ChainTool
from vtt.ui.gm.draw.controls import bar, divider, snap_box, wall_palette
from vtt.ui.gm.draw.gap_tool import GapTool
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import button, icon_button
from vtt.view.marks import Caption, Mark, Path

_FREEHAND_TOLERANCE = 0.08


class WallTool(ChainTool):
    name = "Wall"
    icon = "mdi6.wall"
    key = "W"
    traces_walls = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.type = "wall"
        self._trail: list[Point] = []

    def hint(self) -> str:
        if self.points:
            return CHAIN_HINT
        if not self.step:
            return "Click from corner to corner, or drag to trace a wall freehand."
        return "Drag a wall, or click from corner to corner. Hold Ctrl or Alt to leave the grid."

    def options(self) -> QWidget:
        types = wall_palette(list(WALL_TYPES), self.type, lambda name: setattr(self, "type", name))
        gaps = button("Find gaps", lambda: self.desk.tools.use(GapTool(self.desk)), icon=GapTool.icon)
        trace = [icon_button("mdi6.auto-fix", "Trace the walls", self.desk.trace_walls)] if self.scene.backdrop else []
        return bar(types, divider(), snap_box(self.step, self.set_step), gaps, *trace)

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        points = self._dragged(pointer) if pointer else ()
        if not (pointer and points):
            return self.chain_marks(pointer)
        length = self.length(sum(map(math.dist, points, points[1:])))
        ends = [dot(point, pointer) for point in (points[0], points[-1])]
        return [Path(points, "edit"), *ends, Caption(points[-1], (length,), "edit")]

    def begin(self, pointer: Pointer) -> None:
        self._trail = [self.snapped(pointer, self.step)]

    def carry_on(self, pointer: Pointer) -> None:
        if unsnapped(pointer) or not self.step:
            self._trail.append(self.to_grid(pointer, 0))

    def finish(self, pointer: Pointer) -> None:
        if points := self._dragged(pointer):
            self.build(points)
        else:
            self.add_point(pointer)

    def build(self, points: tuple[Point, ...]) -> None:
        self.desk.do(DrawWalls(points, *WALL_TYPES[self.type]))

    def _dragged(self, pointer: Pointer) -> tuple[Point, ...]:
        """In the middle of a chain, a drag is only an unsteady click."""
        if self.points or not self.dragging:
            return ()
        start = self._trail[0]
        end = start if math.dist(start, pointer.point) <= reach(pointer) else self.snapped(pointer, self.step)
        points = smoothed([start, *self._trail[1:-1], end], _FREEHAND_TOLERANCE)
        return points if len(set(points)) > 1 else ()
