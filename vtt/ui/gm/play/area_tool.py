"""Areas of any shape and size, aimed by the GM."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.play.areas import MoveArea
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.area import Area, Shape
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea
from vtt.ui.gm.play.aiming import AimingTool
from vtt.ui.gm.play.area_form import AreaForm
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import LengthBox, Segments, button, frame, label, row
from vtt.view.turn import AreaTemplate

_SHAPES: tuple[tuple[Shape, str, str], ...] = (
    ("blast", "Blast", "mdi6.circle-outline"),
    ("burst", "Burst", "mdi6.radiobox-marked"),
    ("cone", "Cone", "mdi6.wifi-strength-outline"),
    ("line", "Line", "mdi6.ray-start-arrow"),
    ("cube", "Cube", "mdi6.square-outline"),
)
_LARGEST = 500
_RESIZE: dict[int, int] = {Qt.Key.Key_BracketLeft: -FEET_PER_SQUARE, Qt.Key.Key_BracketRight: FEET_PER_SQUARE}


class AreaTool(AimingTool):
    name = "Area"
    icon = "mdi6.flare"
    key = "A"
    takes = (Qt.Key.Key_Space, Qt.Key.Key_A)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, AreaTemplate("blast", 20))

    def hint(self) -> str:
        return f"{super().hint()} A changes the shape, [ and ] the size."

    def options(self) -> QWidget:
        grid, template = self.desk.game.rules.grid, self.template
        return frame(
            row(
                Segments(_SHAPES, template.shape, lambda shape: self._change(shape=shape)),
                label("Size", "muted"),
                LengthBox("Size", grid, template.feet, FEET_PER_SQUARE, _LARGEST, lambda feet: self._change(feet=feet)),
                label("Splash", "muted"),
                LengthBox("Splash", grid, template.splash, 0, _LARGEST, lambda feet: self._change(splash=feet)),
                label("Height", "muted"),
                self.height_box(),
                button("Best placement", self.best_placement, icon="mdi6.target", tip="Most foes and no ally (Tab)"),
            )
        )

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in _RESIZE:
            self._change(feet=min(_LARGEST, max(FEET_PER_SQUARE, self.template.feet + _RESIZE[event.key()])))
        elif event.key() == Qt.Key.Key_A:
            shapes = [shape for shape, _, _ in _SHAPES]
            self._change(shape=shapes[(shapes.index(self.template.shape) + 1) % len(shapes)])
        else:
            return super().key_press(event)
        self.desk.tools.refresh_options()
        return True

    def commit(self, area: Area) -> None:
        before = self.desk.game

        def closed() -> None:
            self.frozen = False
            if self.desk.game is not before:
                self.desk.tools.use()

        self.frozen = True
        AreaForm(self.desk, area).closed.connect(closed)

    def _change(self, **changes: object) -> None:
        self.retemplate(replace(self.template, **changes))


class AreaMoveTool(AimingTool):
    name = "Move the area"

    def __init__(self, desk: Desk, placed: PlacedArea) -> None:
        super().__init__(
            desk, AreaTemplate(placed.area.shape, placed.area.feet, placed.area.splash, width=placed.area.width)
        )
        self._id = placed.id
        self.height = placed.area.elevation

    @property
    def caster(self) -> Creature | None:
        return None

    def hint(self) -> str:
        return "Click where it goes. Esc cancels."

    def commit(self, area: Area) -> None:
        self.desk.tools.use()
        if area.at:
            self.desk.do(MoveArea(self._id, area.at))
