"""Paints the squares of traps."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QWidget

from vtt.engine.map.terrain import squares_between
from vtt.engine.play.areas import RemoveArea
from vtt.engine.play.traps import SetTrap
from vtt.geometry.squares import Square
from vtt.model.fight import PlacedArea
from vtt.rulesets.ready_traps import ready_trap, trap_names
from vtt.ui.gm.draw.base import DrawingTool, unsnapped
from vtt.ui.gm.draw.controls import bar
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import Segments
from vtt.view.marks import Mark, Squares


class TrapTool(DrawingTool):
    name = "Trap"
    icon = "mdi6.alert-outline"

    def __init__(self, desk: Desk, edit: Callable[[PlacedArea], object]) -> None:
        super().__init__(desk)
        self.kind, self._edit = trap_names()[0], edit

    def hint(self) -> str:
        return "Click or drag to lay it. Click a trap to edit it; drag from one to add squares, with Ctrl to remove."

    def options(self) -> QWidget:
        return bar(Segments([(name, name, "") for name in trap_names()], self.kind, self._choose))

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        return [Squares(self._box(pointer), "bad" if unsnapped(pointer) else "edit")] if pointer else []

    def finish(self, pointer: Pointer) -> None:
        box, start = self._box(pointer), self.square_on_map(self.pressed or pointer)
        placed = next((each for each in reversed(self.scene.areas) if each.trap and start in each.area.painted), None)
        if placed is None or placed.trap is None:
            if not unsnapped(pointer) and self.scene.holds((self.pressed or pointer).square):
                self.lay(box)
        elif len(box) == 1 and not unsnapped(pointer):
            self._edit(placed)
        elif squares := {*placed.area.painted} - box if unsnapped(pointer) else box.union(placed.area.painted):
            self.desk.do(SetTrap(tuple(squares), placed.name, placed.trap, placed.ability, placed.hidden, placed.id))
        else:
            self.desk.do(RemoveArea(placed.id))

    def lay(self, squares: Collection[Square]) -> None:
        """A trigger with no words would say nothing, so it opens for them."""
        name, trap, ability = ready_trap(self.desk.game.rules, self.kind)
        if self.desk.do(SetTrap(tuple(squares), name, trap, ability)) and not (ability or trap.text):
            self._edit(self.scene.areas[-1])

    def _box(self, pointer: Pointer) -> frozenset[Square]:
        return squares_between(self.square_on_map(self.pressed or pointer), self.square_on_map(pointer))

    def _choose(self, kind: str) -> None:
        self.kind = kind
