"""Picks, moves, retypes and erases whatever has been drawn."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.command import Together
from vtt.engine.map.adjusting import Erase, MoveCorner, Shift, plus, shifted, shifted_walls, with_corners_moved
from vtt.engine.map.features import Feature, PutFeature
from vtt.engine.map.selection import Picked, picked_along, picked_in, picking, thing_near
from vtt.engine.map.walls import WALL_TYPES, RetypeWall
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.model.features import Label, Stroke
from vtt.model.game import Game
from vtt.ui.gm.draw.base import DrawingTool, box_mark, dot, reach, unsnapped
from vtt.ui.gm.draw.controls import WALL_ICONS, bar, divider
from vtt.ui.gm.draw.outlines import feature_mark, outline, wall_marks
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.keys import ARROWS, ERASE
from vtt.ui.widgets import Item, Segments, check_box, icon_button, row
from vtt.view.marks import Mark, Role, Squares

_MODES = ((False, "Pick", "mdi6.cursor-move"), (True, "Eraser", "mdi6.eraser"))


class AdjustTool(DrawingTool):
    name = "Adjust"
    icon = "mdi6.vector-polyline-edit"
    key = "X"
    traces_walls = True
    cursor = Qt.CursorShape.ArrowCursor
    takes = (*ERASE, *map(Qt.Key, ARROWS))

    def __init__(self, desk: Desk, edit: Callable[[Feature], object]) -> None:
        super().__init__(desk)
        self.picked = Picked()
        self.erasing = False
        self.with_ground = False
        self.joined = True
        self._edit = edit
        self._picked_marks: list[Mark] = []
        # What the button went down on: a corner of the walls, something picked, or neither.
        self._corner: Point | None = None
        self._carrying = False
        self._swept = Picked()
        self._last: Point = (0, 0)
        self._nudged: tuple[Game, Picked, Shift] | None = None  # what the last arrow key left, and its move

    def pick(self, picked: Picked) -> None:
        self.picked, self._picked_marks = picked, self._marks(picked, "selected")
        self.desk.tools.refresh_options()
        self.show()

    def hint(self) -> str:
        if self.erasing:
            return "Click something to erase it, or sweep across several things."
        if self.picked:
            return f"{self.picked.summary()}. Drag or arrows move; Delete erases; Ctrl+C copies; Shift adds."
        return "Click a wall, light, prop, drawing or note, or drag a box round several. Drag a wall's end to move it."

    def options(self) -> QWidget:
        items: list[Item] = [Segments(_MODES, self.erasing, self._set_erasing)]
        if self.erasing:
            return bar(*items)
        ground_tip, joined_tip = "A box picks the squares in it too", "Walls that end on a moved wall stretch after it"
        items.append(check_box("Ground too", self.with_ground, lambda on: setattr(self, "with_ground", on), ground_tip))
        items.append(check_box("Stretch", self.joined, lambda on: setattr(self, "joined", on), joined_tip))
        if not self.picked:
            return bar(*items)
        items.append(divider())
        if self.picked.walls:
            items.append(row(*map(self._retype_button, WALL_TYPES), spacing=2))
        features = list(self.picked.features_in(self.scene))
        if written := [feature for feature in features if isinstance(feature, Stroke | Label)]:

            def keep_secret(secret: bool) -> None:
                self.desk.do(Together(tuple(PutFeature(feature.but(secret=secret)) for feature in written)))

            items.append(check_box("Secret", all(feature.secret for feature in written), keep_secret))
        if len(features) == 1 and not isinstance(features[0], Stroke):
            items.append(icon_button("mdi6.pencil", "Change it", lambda: self._edit(features[0])))
        return bar(*items, icon_button("mdi6.trash-can-outline", "Erase what is picked", self._erase))

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        if pointer is None:
            return self._picked_marks
        if self.pressed and self.erasing:
            return self._marks(self._swept, "bad")
        if self.pressed and self.dragging:
            return self._drag_marks(self.pressed, pointer)
        thing = thing_near(self.scene, pointer.point, reach(pointer))
        if not self.erasing and (corner := self._corner_of(thing, pointer)):
            return [*self._picked_marks, dot(corner, pointer)]
        return [*self._picked_marks, *([outline(thing, "bad" if self.erasing else "edit")] if thing else [])]

    def begin(self, pointer: Pointer) -> None:
        thing = thing_near(self.scene, pointer.point, reach(pointer))
        under = picking(thing) if thing else Picked()
        self._swept, self._last = under, pointer.point
        in_group = (bool(under) and self.picked.holds(under)) or pointer.square in self.picked.ground
        several = in_group and self.picked != under
        self._corner = None if pointer.shift or several else self._corner_of(thing, pointer)
        self._carrying = not pointer.shift and (in_group or bool(under))
        if under and not (self.erasing or pointer.shift or in_group):
            self.pick(under)

    def carry_on(self, pointer: Pointer) -> None:
        if self.erasing and self.dragging:
            self._swept |= picked_along(self.scene, self._last, pointer.point, reach(pointer))
            self._last = pointer.point

    def finish(self, pointer: Pointer) -> None:
        assert self.pressed
        if self.erasing:
            self.desk.do(Erase(self._swept))
        elif not self.dragging:
            self.pick(self.picked ^ self._swept if pointer.shift else self._swept)
        elif self._corner:
            self.desk.do(MoveCorner(self._corner, self.snapped(pointer, 0.5, but=self._corner)))
        elif self._carrying:
            self._shift(self._offset(self.pressed, pointer))
        else:
            (left, right), (top, bottom) = (sorted(a) for a in zip(self.pressed.point, pointer.point, strict=True))
            boxed = picked_in(self.scene, (left, top, right, bottom), ground=self.with_ground)
            self.pick(self.picked | boxed if pointer.shift else boxed)

    def double_click(self, pointer: Pointer) -> None:
        thing = thing_near(self.scene, pointer.point, reach(pointer))
        if thing is None or self.erasing or isinstance(thing, Wall | Stroke):
            self.press(pointer)
        else:
            self._edit(thing)

    def forget(self) -> bool:
        had = bool(self.picked)
        if had:
            self.pick(Picked())
        return had

    def game_changed(self) -> None:
        super().game_changed()
        if self.picked:
            self.pick(self.picked.still_in(self.scene))

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in ERASE:
            self._erase()
        elif event.key() in ARROWS:
            self._nudge(ARROWS[event.key()])
        return event.key() in self.takes

    def _corner_of(self, thing: Wall | Feature | None, pointer: Pointer) -> Point | None:
        if not isinstance(thing, Wall):
            return None
        end = min((thing.a, thing.b), key=lambda end: math.dist(end, pointer.point))
        return end if math.dist(end, pointer.point) <= min(reach(pointer), math.dist(thing.a, thing.b) / 3) else None

    def _offset(self, start: Pointer, pointer: Pointer) -> Point:
        """Whole squares for what belongs on the grid, and half squares for the rest."""
        picked = self.picked
        step = 1 if picked.props or picked.ground else 0.001 if unsnapped(pointer) else 1 if picked.walls else 0.5
        dx, dy = (round((pointer.point[axis] - start.point[axis]) / step) * step for axis in (0, 1))
        return dx, dy

    def _drag_marks(self, start: Pointer, pointer: Pointer) -> list[Mark]:
        scene = self.scene
        if self._corner:
            to = self.snapped(pointer, 0.5, but=self._corner)
            return [*wall_marks(with_corners_moved(scene.walls, {self._corner: to}), "edit"), dot(to, pointer)]
        if not self._carrying:
            kept = self._picked_marks if pointer.shift else []
            return [*kept, box_mark(start.point, pointer.point, "selected", dashed=True)]
        dx, dy = by = self._offset(start, pointer)
        return [
            Squares(frozenset((x + round(dx), y + round(dy)) for x, y in self.picked.ground), "edit"),
            *wall_marks(shifted_walls(scene, self.picked, by, self.joined), "edit"),
            *(feature_mark(shifted(feature, by), "edit") for feature in self.picked.features_in(scene)),
        ]

    def _marks(self, picked: Picked, role: Role) -> list[Mark]:
        ground = [Squares(picked.ground, role)] if picked.ground else []
        features = (feature_mark(feature, role) for feature in picked.features_in(self.scene))
        return [*ground, *wall_marks(picked.walls_in(self.scene), role), *features]

    def _shift(self, by: Point) -> bool:
        picked = self.picked
        if not (picked and by != (0, 0) and self.desk.do(Shift(picked, by, self.joined))):
            return False
        ground = frozenset((x + round(by[0]), y + round(by[1])) for x, y in picked.ground)
        self.pick(self.picked.but(ground=ground))
        return True

    def _nudge(self, by: Point) -> None:
        """A run of arrow keys is one move from where it began, so it leaves no holes in what it passes over."""
        desk, last, picked = self.desk, self._nudged, self.picked
        carries_on = last is not None and last[0] is desk.game and last[1] == picked
        if last and carries_on:
            desk.session.undo()
            self.pick(last[2].picked)
            by = plus(last[2].by, by)
        move = Shift(self.picked, by, self.joined)
        if self._shift(by):
            self._nudged = desk.game, self.picked, move
        elif carries_on and by != (0, 0):
            desk.session.redo()
            self.pick(picked)

    def _erase(self) -> None:
        if self.picked and self.desk.do(Erase(self.picked)):
            self.pick(Picked())

    def _set_erasing(self, erasing: bool) -> None:
        self.erasing = erasing
        self.pick(Picked())

    def _retype_button(self, name: str) -> QWidget:
        def retype() -> None:
            self.desk.do(RetypeWall(tuple(self.picked.walls), *WALL_TYPES[name]))

        return icon_button(WALL_ICONS[name], f"Turn into {name}", retype)
