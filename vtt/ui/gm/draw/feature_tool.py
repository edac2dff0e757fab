"""Tools that set one kind of feature down, and change those that are already there."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from vtt.engine.map.adjusting import Erase
from vtt.engine.map.features import FEATURE_NAMES, PutFeature, features_of
from vtt.engine.map.selection import feature_near, picking
from vtt.model.features import Light, Prop
from vtt.model.record import find
from vtt.ui.gm.draw.base import DrawingTool, reach
from vtt.ui.gm.draw.outlines import feature_mark
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.view.marks import Mark, Role

F = TypeVar("F", Light, Prop)


class PlacingTool(DrawingTool, Generic[F]):
    """The options are those of the picked feature if there is one, and otherwise of the next to be placed."""

    takes = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)

    def __init__(self, desk: Desk, template: F) -> None:
        super().__init__(desk)
        self.template: F = template
        self._picked: int | None = None
        self._held: F | None = None
        self._in_options: F = template

    def placed(self, pointer: Pointer) -> F:
        """The new one that a release here would add."""
        raise NotImplementedError

    def moved(self, feature: F, pointer: Pointer) -> F:
        raise NotImplementedError

    def marks_for(self, feature: F, role: Role) -> list[Mark]:
        raise NotImplementedError

    @property
    def picked(self) -> F | None:
        feature = find(features_of(self.scene, type(self.template)), self._picked)
        return feature if isinstance(feature, type(self.template)) else None

    @property
    def subject(self) -> F:
        return self.picked or self.template

    def pick(self, id: int | None) -> None:
        self._picked = id
        self.refresh_options()
        self.show()

    def change(self, **changes: Any) -> None:
        self._in_options = self.subject.but(**changes)
        if self.picked is None:
            self.template = self._in_options
        elif not self.desk.do(PutFeature(self._in_options)):
            self.refresh_options()
        self.show()

    def refresh_options(self) -> None:
        self._in_options = self.subject
        self.desk.tools.refresh_options()

    def picked_hint(self) -> str:
        name = FEATURE_NAMES[type(self.template)]
        return f"The options now change this {name}. Drag to move it; Delete erases it; Esc lets go of it."

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        if pointer and self.pressed and self._held:
            return self.marks_for(self.moved(self._held, pointer) if self.dragging else self._held, "selected")
        marks: list[Mark] = self.marks_for(self.picked, "selected") if self.picked else []
        if pointer and not self.pressed and (there := self._under(pointer)):
            return [*marks, feature_mark(there, "edit")]
        if pointer and not self.picked and self.scene.holds((self.pressed or pointer).square):
            return self.marks_for(self.placed(pointer), "edit")
        return marks

    def begin(self, pointer: Pointer) -> None:
        self._held = self._under(pointer)

    def finish(self, pointer: Pointer) -> None:
        if self._held and self.dragging:
            self.desk.do(PutFeature(self.moved(self._held, pointer)))
        elif self._held or self.picked:
            self.pick(self._held.id if self._held else None)
        elif self.pressed and self.scene.holds(self.pressed.square):
            self.desk.do(PutFeature(self.placed(pointer)))

    def forget(self) -> bool:
        had, self._picked = self.picked is not None, None
        if had:
            self.refresh_options()
        return had

    def game_changed(self) -> None:
        super().game_changed()
        if self.picked is None:
            self._picked = None
        if self.subject != self._in_options:
            self.refresh_options()

    def key_press(self, event: QKeyEvent) -> bool:
        pointer = self.desk.canvas.pointer
        doomed = self.picked or (self._under(pointer) if pointer else None)
        if event.key() in self.takes and doomed:
            self.desk.do(Erase(picking(doomed)))
        return event.key() in self.takes

    def _under(self, pointer: Pointer) -> F | None:
        feature = feature_near(self.scene, type(self.template), pointer.point, reach(pointer))
        return feature if isinstance(feature, type(self.template)) else None
