"""The controls of the grid-fitting tool."""

from collections.abc import Callable

from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from vtt import limits
from vtt.ui.widgets import button, describe, label, row, spin_box

_MOST_DRAGGED = 99


class _Number(QDoubleSpinBox):
    """Takes a decimal comma or a point, and shows no needless zeros."""

    def __init__(self, name: str, tip: str, most: float, changed: Callable[[float], object]) -> None:
        super().__init__()
        self.setLocale(QLocale.c())
        self.setDecimals(3)
        self.setRange(1, most)
        self.setFixedWidth(84)
        describe(self, name, tip)
        self.valueChanged.connect(changed)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)

    def textFromValue(self, value: float) -> str:
        return f"{round(value, 3):.8g}"

    def show_value(self, value: float) -> None:
        if abs(value - self.value()) >= 0.001:  # leaves what is being typed alone
            with QSignalBlocker(self):
                self.setValue(value)


class GridBar(QWidget):
    def __init__(
        self,
        *,
        dragged: int,
        set_columns: Callable[[float], object],
        set_rows: Callable[[float], object],
        set_square: Callable[[float], object],
        set_dragged: Callable[[int], object],
        search: Callable[[], object],
        confirm: Callable[[], object],
        cancel: Callable[[], object],
    ) -> None:
        super().__init__()
        self._keys = {Qt.Key.Key_Return: confirm, Qt.Key.Key_Enter: confirm, Qt.Key.Key_Escape: cancel}
        self.columns = _Number("Columns", "Squares across the whole picture", limits.MAP_SIDE, set_columns)
        self._rows = _Number("Rows", "Squares down the picture; this may make them oblong", limits.MAP_SIDE, set_rows)
        self._square = _Number("Pixels a square", "A square's width in the picture", limits.PICTURE_SIDE, set_square)
        span = spin_box("Squares in a drag", dragged, 1, _MOST_DRAGGED, set_dragged)
        span.setFixedWidth(56)
        self.setLayout(
            row(
                *(label("Columns", "muted"), self.columns, label("Rows", "muted"), self._rows),
                *(label("Pixels", "muted"), self._square, label("Drag over", "muted"), span),
                button("Find", search, icon="mdi6.auto-fix", tip="Look for the grid in the picture"),
                button("Done", confirm, tip="Use this grid (Enter)", look="primary"),
            )
        )

    def show_grid(self, pixels: tuple[int, int], square: tuple[float, float]) -> None:
        self.columns.show_value(pixels[0] / square[0])
        self._rows.show_value(pixels[1] / square[1])
        self._square.show_value(square[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if act := self._keys.get(Qt.Key(event.key())):
            act()
        else:
            event.ignore()
