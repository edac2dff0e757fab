"""Correcting a draft of traced walls, and accepting it."""

import math
from typing import NamedTuple

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.command import Command
from vtt.engine.map.building import DrawWalls
from vtt.engine.map.gaps import find_gaps, loose_ends
from vtt.engine.map.picking import wall_near
from vtt.engine.map.tracing import (
    AcceptTracedWalls,
    DiscardTracedWalls,
    InTheDraft,
    StrikeOut,
    as_accepted,
    as_drafted,
    counted,
    inside,
    stretch,
)
from vtt.engine.map.wall_merging import Segment
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.ui.gm.draw.base import DrawingTool, box_mark, dot, reach, smoothed, unsnapped
from vtt.ui.gm.draw.bold_walls import runs, traced
from vtt.ui.gm.draw.controls import WALL_ICONS, bar, divider
from vtt.ui.gm.draw.door_tool import doorway_marks, doorway_under, opening_for, place
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.keys import ENTER
from vtt.ui.widgets import Segments, button, label
from vtt.view.marks import Badge, Legend, Mark, Path, Ring

_WIDEST_LEAK = 2.1  # squares: a pair of doors that was missed
_RING = 0.3
_MOST_LEAKS_SHOWN = 300
_TO_CORNER = 0.25
_LEGEND = Legend((("selected", "Wall"), ("warning", "Door"), ("bad", "Sight gets through")))


class _Edit(NamedTuple):
    command: Command
    marks: list[Mark]


class _Leak(NamedTuple):
    ends: tuple[Point, ...]  # two across a gap; one where a wall ends far from any other

    @property
    def middle(self) -> Point:
        return _middle(self.ends[0], self.ends[-1])


class ReviewTool(DrawingTool):
    name = "Traced walls"
    takes = (*ENTER, Qt.Key.Key_Tab)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._doors = False
        self._trail: list[Point] = []
        self._visits = 0

    @property
    def scene(self) -> Scene:
        """So that a new wall snaps to the draft as well as to what is there."""
        return as_accepted(self.desk.game.scene)

    @property
    def leaks(self) -> tuple[_Leak, ...]:
        return _leaks(self.desk.game.scene)

    def hint(self) -> str:
        if self._doors:
            return "Click a wall or a red gap to make it a door, or a door to make it wall. Drag to draw a door."
        return (
            "Click a wrong wall to strike it out, or Shift-drag over many. Drag to draw one. "
            "Right-click for a door. Click a red gap to close it."
        )

    def options(self) -> QWidget:
        modes = [(False, "Walls", WALL_ICONS["wall"]), (True, "Doors", WALL_ICONS["door"])]
        visit = button(f"Next leak ({len(self.leaks)})", self._visit, tip="Go to where sight gets through (Tab)")
        visit.setEnabled(bool(self.leaks))
        return bar(
            Segments(modes, self._doors, self._set_doors),
            divider(),
            label(counted(self.desk.game.scene.tracing), "muted"),
            visit,
            button("Discard", lambda: self.desk.do(DiscardTracedWalls())),
            button("Accept", self._accept, tip="Make the draft the map's walls (Enter)", look="primary"),
        )

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        scene, centre = self.desk.game.scene, self.desk.canvas.camera.centre
        marks = [*traced(scene.walls), *_drafted(scene.tracing), _LEGEND]
        for leak in sorted(self.leaks, key=lambda leak: math.dist(leak.middle, centre))[:_MOST_LEAKS_SHOWN]:
            marks += [Ring(leak.middle, _RING, "bad"), *([Path(leak.ends, "bad")] if leak.ends[1:] else [])]
        edit = self._edit(pointer) if pointer else None
        if pointer and self.pressed and self.dragging and self.pressed.shift:
            marks.append(box_mark(self.pressed.point, pointer.point, filled=False))
        return [*marks, *(edit.marks if edit else ())]

    def begin(self, pointer: Pointer) -> None:
        self._trail = [self._landing(pointer)]

    def carry_on(self, pointer: Pointer) -> None:
        if unsnapped(pointer) and not self._doors:
            self._trail.append(self.to_grid(pointer, 0))

    def finish(self, pointer: Pointer) -> None:
        self._make(self._edit(pointer))

    def double_click(self, pointer: Pointer) -> None:
        """The second click would take the next wall along, or undo the first."""

    def right_click(self, pointer: Pointer) -> bool:
        self._make(self._clicked(pointer, doors=True))
        return True

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in self.takes:
            (self._visit if event.key() == Qt.Key.Key_Tab else self._accept)()
        return event.key() in self.takes

    def game_changed(self) -> None:
        if self.desk.game.scene.tracing:
            super().game_changed()
            self.desk.tools.refresh_options()
        else:
            self.desk.tools.use()

    def _make(self, edit: _Edit | None) -> None:
        if edit:
            self.desk.do(InTheDraft(edit.command))

    def _edit(self, pointer: Pointer) -> _Edit | None:
        if not (self.pressed and self.dragging):
            return self._clicked(pointer, self._doors)
        if self.pressed.shift:
            pieces = inside(self.desk.game.scene.tracing, (*self.pressed.point, *pointer.point))
            return _Edit(StrikeOut(tuple(pieces)), _struck(pieces)) if pieces else None
        points = smoothed([*self._trail[:1], *self._trail[1:-1], self._landing(pointer)], 0.08)
        ends = [dot(point, pointer) for point in (points[0], points[-1])]
        return _drawn(points, self._doors, ends) if len(set(points)) > 1 else None

    def _clicked(self, pointer: Pointer, doors: bool) -> _Edit | None:
        draft, spot = as_drafted(self.desk.game.scene), shapely.Point(pointer.point)
        near = max(0.25, min(reach(pointer), 0.4))
        wall = wall_near(draft, pointer.point, near)
        near = spot.distance(shapely.LineString((wall.a, wall.b))) if wall else max(near, _RING)
        gaps = (leak.ends for leak in self.leaks if leak.ends[1:] and math.dist(leak.middle, pointer.point) < 2)
        gap = min(gaps, key=lambda ends: spot.distance(shapely.LineString(ends)), default=None)
        if gap and spot.distance(shapely.LineString(gap)) < near - 1e-6:
            return _drawn(gap, doors, [Badge(_middle(*gap), "edit", WALL_ICONS["door" if doors else "wall"])])
        if doors and (doorway := doorway_under(draft, pointer)):
            name = opening_for(draft, doorway, "door")
            return _Edit(place(doorway, name), doorway_marks(doorway, name))
        if wall and not doors:
            pieces = [(each.a, each.b) for each in stretch(draft.walls, wall)]
            return _Edit(
                StrikeOut(tuple(pieces)), [*_struck(pieces), Badge(_middle(wall.a, wall.b), "bad", "mdi6.close")]
            )
        return None

    def _landing(self, pointer: Pointer) -> Point:
        """A picture's walls needn't lie on the grid, so a corner of it attracts only from close by."""
        corner, free = self.to_grid(pointer, 1), self.snapped(pointer, 0)
        return self.snapped(pointer, 1) if math.dist(corner, pointer.point) < _TO_CORNER else free

    def _set_doors(self, doors: bool) -> None:
        self._doors = doors
        self.desk.canvas.setFocus()
        self.desk.redraw()

    def _visit(self) -> None:
        if leaks := self.leaks:
            self.desk.canvas.centre_on(leaks[self._visits % len(leaks)].middle)
            self._visits += 1
            self.show()

    def _accept(self) -> None:
        added = counted(self.desk.game.scene.tracing)
        if self.desk.do(AcceptTracedWalls()):
            self.desk.toasts.show(f"Added {added}. Undo brings the draft back.")


def _middle(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def _drawn(points: tuple[Point, ...], door: bool, marks: list[Ring] | list[Badge]) -> _Edit:
    return _Edit(DrawWalls(points, "door" if door else "wall"), [Path(points, "edit"), *marks])


def _struck(pieces: list[Segment]) -> list[Mark]:
    return [*runs([Wall(0, a, b) for a, b in pieces], "threat")]


@memo(1)
def _drafted(walls: tuple[Wall, ...]) -> tuple[Mark, ...]:
    doors = [Path((wall.a, wall.b), "warning") for wall in walls if wall.opens]
    return (*runs([wall for wall in walls if not wall.opens], "selected"), *doors)


@memo(1)
def _leaks(scene: Scene) -> tuple[_Leak, ...]:
    whole = as_accepted(scene)
    gaps = find_gaps(whole, _WIDEST_LEAK)
    ends = {end for gap in gaps for end in gap}
    return (*map(_Leak, gaps), *(_Leak((end,)) for end in loose_ends(whole) if end not in ends))
