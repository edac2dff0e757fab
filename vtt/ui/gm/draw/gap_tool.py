"""Shows the gaps in a map's walls, and seals them."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.map.gaps import WIDEST_GAP, SealGaps, find_gaps
from vtt.engine.map.wall_merging import Segment
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.ui.gm.draw.base import DrawingTool, reach
from vtt.ui.gm.draw.controls import bar, named
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.keys import ENTER
from vtt.ui.widgets import button, combo_box, label
from vtt.view.marks import Badge, Mark, Path, Ring

_WIDTHS = (0.2, WIDEST_GAP, 0.9)
_RING = 0.45
_MOST_SHOWN = 400
_MOST_BADGED = 60


class GapTool(DrawingTool):
    name = "Gaps"
    icon = "mdi6.magnify-scan"
    traces_walls = True
    cursor = Qt.CursorShape.ArrowCursor
    takes = (*ENTER, Qt.Key.Key_Tab)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.widest = WIDEST_GAP
        self._visits = 0

    @property
    def gaps(self) -> tuple[Segment, ...]:
        return find_gaps(self.scene, self.widest)

    def hint(self) -> str:
        if self.gaps:
            return (
                "Light and sight leak through the rings. Click one to seal it; Enter seals all; Tab goes to the next."
            )
        return "No wall stops just short of another. Esc goes back."

    def options(self) -> QWidget:
        count, grid = len(self.gaps), self.desk.game.rules.grid
        widths = [(width, grid.length(width * FEET_PER_SQUARE)) for width in _WIDTHS]
        seal, visit = button("Seal all", self._seal_all, look="primary"), button("Next gap", self._visit)
        for control in (seal, visit):
            control.setEnabled(count > 0)
        narrower = named("Up to", combo_box("Widest gap", widths, self.widest, self._set_widest))
        return bar(label(f"{count or 'None'} found"), narrower, visit, seal)

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        aimed, centre = self._under(pointer) if pointer else None, self.desk.canvas.camera.centre
        marks: list[Mark] = []
        for gap in sorted(self.gaps, key=lambda gap: math.dist(gap[0], centre))[:_MOST_SHOWN]:
            marks += [Ring(gap[0], _RING, "bad", filled=gap == aimed), Path(gap, "edit")]
            if len(self.gaps) <= _MOST_BADGED:  # a ring alone is lost on a busy picture
                marks.append(Badge((gap[0][0], gap[0][1] - 2 * _RING), "warning", "mdi6.arrow-down-bold"))
        return marks

    def finish(self, pointer: Pointer) -> None:
        if gap := self._under(pointer):
            self.desk.do(SealGaps(self.widest, gap[0]))

    def game_changed(self) -> None:
        super().game_changed()
        self.desk.tools.refresh_options()

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in self.takes:
            (self._visit if event.key() == Qt.Key.Key_Tab else self._seal_all)()
        return event.key() in self.takes

    def _under(self, pointer: Pointer) -> Segment | None:
        gap = min(self.gaps, key=lambda gap: math.dist(gap[0], pointer.point), default=None)
        return gap if gap and math.dist(gap[0], pointer.point) <= max(_RING, reach(pointer)) else None

    def _set_widest(self, widest: float) -> None:
        self.widest = widest
        self.game_changed()

    def _seal_all(self) -> None:
        self.desk.do(SealGaps(self.widest))

    def _visit(self) -> None:
        if gaps := self.gaps:
            self.desk.canvas.centre_on(gaps[self._visits % len(gaps)][0])
            self._visits += 1
            self.show()
