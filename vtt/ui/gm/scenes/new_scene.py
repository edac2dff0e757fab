"""The form for a new scene. It unfolds in the panel, so the map stays in reach."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from vtt import limits
from vtt.engine.scenes import NewScene
from vtt.model.scene import Style
from vtt.ui.keys import ENTER
from vtt.ui.widgets import Segments, button, column, describe, label, row, spin_box

Ground = Literal["floor", "solid"]

_STYLES: tuple[tuple[Style, str, str], ...] = (
    ("dungeon", "Dungeon", ""),
    ("cave", "Cave", ""),
    ("outdoors", "Outdoors", ""),
)
_GROUNDS: tuple[tuple[Ground, str, str], ...] = (
    ("solid", "Solid, to dig out", "mdi6.square"),
    ("floor", "Open floor", "mdi6.square-outline"),
)


class NewSceneForm(QFrame):
    def __init__(self, create: Callable[[NewScene], object]) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._create = create
        self._name = QLineEdit(placeholderText="Name")
        describe(self._name, "Name of the new scene")
        self._ground = Segments[Ground](_GROUNDS, "solid", lambda _: None)
        self._style = Segments[Style](_STYLES, "dungeon", self._suggest_ground)
        self._columns = spin_box("Columns", 30, 1, limits.MAP_SIDE)
        self._rows = spin_box("Rows", 20, 1, limits.MAP_SIDE)
        self.setLayout(
            column(
                self._name,
                row(self._style, None),
                row(self._ground, None),
                row(self._columns, label("×"), self._rows, label("squares", "muted"), None),
                row(None, button("Cancel", self.hide), button("Create", self._submit, look="primary")),
                margin=10,
                spacing=8,
            )
        )
        self.hide()

    def unfold(self) -> None:
        self.show()
        self._name.clear()
        self._name.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            event.ignore()

    def _suggest_ground(self, style: Style) -> None:
        self._ground.set_value("floor" if style == "outdoors" else "solid")

    def _submit(self) -> None:
        name = self._name.text().strip() or self._style.value.capitalize()
        self._create(NewScene(name, self._columns.value(), self._rows.value(), self._ground.value, self._style.value))
