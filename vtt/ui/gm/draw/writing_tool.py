"""Freehand lines, labels and the GM's notes."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from vtt.engine.map.adjusting import Erase
from vtt.engine.map.features import PutFeature
from vtt.engine.map.selection import feature_near, picking
from vtt.engine.scenes import InScene
from vtt.geometry.squares import Point
from vtt.model.features import Label, Note, Stroke
from vtt.ui.gm.draw.base import DrawingTool, reach, smoothed
from vtt.ui.gm.draw.controls import bar, divider, swatches
from vtt.ui.gm.draw.outlines import feature_mark
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import Item, Segments, check_box, combo_box
from vtt.view.marks import Badge, Mark, Path

if TYPE_CHECKING:
    from vtt.ui.gm.draw.editors import TextCard

_MODES = (("pen", "Pen", "mdi6.draw"), ("text", "Text", "mdi6.format-text"), ("note", "Note", "mdi6.note-text-outline"))
_INKS = {
    "White": "#ffffff",
    "Black": "#1b1b1f",
    "Red": "#c0392b",
    "Yellow": "#f1c40f",
    "Green": "#2e9e5b",
    "Blue": "#3a86d4",
}
_WIDTHS = ((0.04, "Fine"), (0.08, "Medium"), (0.2, "Thick"))
_HEIGHTS = ((0.3, "Small"), (0.5, "Medium"), (0.8, "Large"), (1.4, "Huge"))


class WritingTool(DrawingTool):
    name = "Draw"
    icon = "mdi6.draw"
    key = "Y"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.mode = "pen"
        self.secret = False
        self._stroke = Stroke(0, ())
        self._label = Label(0, (0, 0), "")
        self._trail: list[Point] = []
        self._card: TextCard | None = None
        self._card_scene = 0

    def use(self, mode: str) -> None:
        self._close_card(keep=True)
        self.mode = mode
        self.desk.tools.use(self)

    def write(self, feature: Label | Note) -> None:
        """Open a label or a note for typing. One with no id yet is added once it has some text."""
        from vtt.ui.gm.draw.editors import TextCard

        self.use("text" if isinstance(feature, Label) else "note")
        self._card, self._card_scene = TextCard(self.desk.canvas, feature, self._close_card), self.scene.id
        self.desk.tools.refresh_options()
        self.show()

    def hint(self) -> str:
        if self._card:
            return "A click on the map keeps what you typed. Esc throws it away."
        return {
            "pen": "Drag to draw; with Shift, a straight line.",
            "text": "Click where the text goes, or click a label to change it.",
            "note": "Click to pin a note that only you see, or click one to change it. Point at a note to read it.",
        }[self.mode]

    def options(self) -> QWidget:
        items: list[Item] = [Segments(_MODES, self.mode, self.use)]
        if self.mode == "note":
            return bar(*items)
        if self.mode == "pen":
            colour, secret = self._stroke.colour, self.secret
            size = combo_box("Width of the line", _WIDTHS, self._stroke.width, lambda width: self._set(width=width))
        else:
            typed = self._card.feature if self._card else None
            shown = typed if isinstance(typed, Label) else self._label.but(secret=self.secret)
            colour, secret = shown.colour, shown.secret
            size = combo_box("Size of the text", _HEIGHTS, shown.height, lambda height: self._set(height=height))
        return bar(
            *items,
            divider(),
            swatches(_INKS, colour, lambda colour: self._set(colour=colour)),
            size,
            check_box("Secret", secret, self._set_secret, "Keep it off the players' screen"),
        )

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        if self._card:
            return [Badge(self._card.feature.at, "edit", "mdi6.pencil")]
        if self.mode == "pen":
            return [Path(tuple(self._trail), "edit")] if self.pressed and len(self._trail) > 1 else []
        there = self._under(pointer) if pointer else None
        return [feature_mark(there, "edit")] if there else []

    def begin(self, pointer: Pointer) -> None:
        self._trail = [self.to_grid(pointer, 0)]
        if self._card:
            self.pressed = None
            self._close_card(keep=True)

    def carry_on(self, pointer: Pointer) -> None:
        self._trail[1 if pointer.shift else len(self._trail) :] = [self.to_grid(pointer, 0)]

    def finish(self, pointer: Pointer) -> None:
        if self.mode == "pen":
            if self.dragging:
                points = smoothed(self._trail, 0.7 / pointer.scale)
                self.desk.do(PutFeature(self._stroke.but(points=points, secret=self.secret)))
        elif there := self._under(pointer):
            self.write(there)
        elif self.scene.holds(pointer.square):
            at = self.to_grid(pointer, 0.5)
            self.write(self._label.but(at=at, secret=self.secret) if self.mode == "text" else Note(0, at, ""))

    def leave(self) -> None:
        self._close_card(keep=True)
        super().leave()

    def forget(self) -> bool:
        had = self._card is not None
        self._close_card(keep=False)
        return had

    def _under(self, pointer: Pointer) -> Label | Note | None:
        there = feature_near(self.scene, Label if self.mode == "text" else Note, pointer.point, reach(pointer))
        return there if isinstance(there, Label | Note) else None

    def _set(self, **changes: object) -> None:
        if self.mode == "pen":
            self._stroke = self._stroke.but(**changes)
        else:
            self._label = self._label.but(**changes)
            if self._card:
                self._card.restyle(**changes)
        self.desk.tools.refresh_options()

    def _set_secret(self, secret: bool) -> None:
        self.secret = secret
        if self._card:
            self._card.restyle(secret=secret)

    def _close_card(self, keep: bool) -> None:
        """Emptying a label or a note erases it."""
        card, self._card = self._card, None
        if card is None:
            return
        self.desk.canvas.setFocus()
        card.hide()
        card.deleteLater()
        typed = card.typed
        if keep and (typed.text or (isinstance(typed, Note) and typed.title)):
            self.desk.do(InScene(self._card_scene, PutFeature(typed)))
        elif keep and typed.id:
            self.desk.do(InScene(self._card_scene, Erase(picking(typed))))
        self.desk.tools.refresh_options()
        self.show()
