"""Controls that know whether the GM has changed them, so that saving touches nothing else."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QCompleter, QFormLayout, QLayout, QLineEdit, QSpinBox, QWidget

from vtt.limits import FEET
from vtt.rules.grid import GridRules
from vtt.rules.ruleset import Ruleset
from vtt.ui.theme import icon
from vtt.ui.widgets import LengthBox, check_box, combo_box, context_menu, describe, label, no_mnemonic, spin_box

W = TypeVar("W", bound=QWidget)
Row = tuple[str, QWidget | QLayout]  # a label, and its controls

_LONGEST_FORMULA = 200


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


_wheel_guard = cache(_WheelGuard)


def steady(control: W) -> W:
    """The wheel scrolls the page past it, where it would have changed its value unnoticed."""
    control.installEventFilter(_wheel_guard())
    return control


def _split_damage(text: str, rules: Ruleset) -> tuple[str, str]:
    """The formula, and the type that ends it. A word that the rules don't list counts only after plain dice."""
    found = re.fullmatch(r"(.*?[\w)])(?<!\bper)\s+([a-z]+)(?: damage)?", text, re.IGNORECASE)
    if found and (found[2].lower() in rules.damage.types or re.fullmatch(r"[\dd+\- ]*\d", found[1])):
        return found[1], found[2].lower()
    return text, ""


class Form:
    def __init__(self, grid: GridRules, edited: Callable[[], object]) -> None:
        self.grid = grid
        self.edited = edited
        self._readers: dict[str, Callable[[], Any]] = {}
        self._first: dict[str, Any] = {}
        self._lines: dict[str, QLineEdit] = {}

    @property
    def changes(self) -> dict[str, Any]:
        return {key: value for key, read in self._readers.items() if (value := read()) != self._first[key]}

    @property
    def values(self) -> dict[str, Any]:
        return {key: read() for key, read in self._readers.items()}

    def watch(self, key: str, read: Callable[[], Any]) -> None:
        self._readers[key] = read
        self._first[key] = read()

    def follow(self, key: str, box: QSpinBox | LengthBox, value: int) -> None:
        """Show a value that follows from others, unless the GM has set this one. It does not count as a change."""
        if self._readers[key]() == self._first[key] != value:
            box.blockSignals(True)
            if isinstance(box, LengthBox):
                set_feet(box, value)
            else:
                box.setValue(value)
            box.blockSignals(False)
            self._first[key] = self._readers[key]()

    def line(self, key: str, name: str, text: str, example: str = "", tip: str = "") -> QLineEdit:
        line = self._lines[key] = self._line(name, text, example, tip)
        self.watch(key, lambda: line.text().strip())
        return line

    def formula(self, key: str, name: str, text: str, example: str, width: int, tip: str = "") -> QLineEdit:
        line = self.line(key, name, text, example, tip)
        line.setMaxLength(_LONGEST_FORMULA)
        line.setCursorPosition(0)
        line.setFixedWidth(width)
        return line

    def words(
        self, key: str, name: str, words: Sequence[str], example: str = "", tip: str = "", known: Sequence[str] = ()
    ) -> QLineEdit:
        """A list, parted by commas. Those that are `known` can be ticked in a menu."""
        line = self._line(name, ", ".join(words), example, tip)

        def read() -> tuple[str, ...]:
            parts = line.text().lower().replace(";", ",").split(",")
            return tuple(dict.fromkeys(filter(None, map(str.strip, parts))))

        def toggle(word: str) -> None:
            line.setText(", ".join([each for each in read() if each != word] + [word] * (word not in read())))

        def offer() -> None:
            menu = context_menu(line)
            for word in known:
                entry = menu.addAction(no_mnemonic(word), partial(toggle, word))
                entry.setCheckable(True)
                entry.setChecked(word in read())
            menu.popup(line.mapToGlobal(line.rect().bottomLeft()))

        if known:
            action = line.addAction(icon("mdi6.menu-down"), QLineEdit.ActionPosition.TrailingPosition)
            action.setToolTip("Pick from a list")
            action.triggered.connect(offer)
        self.watch(key, read)
        return line

    def damage_type(self, key: str, name: str, text: str, rules: Ruleset, dice: str) -> QLineEdit:
        """`dice` is the key of the box before it, in which the type may be typed too: "2d8 slashing"."""
        line = self.formula(key, name, text, "type", 100)
        line.setCompleter(QCompleter(list(rules.damage.types), line))
        typed = self._lines[dice]

        def read() -> tuple[str, str]:
            amount, kind = _split_damage(typed.text().strip(), rules)
            return amount, kind or line.text().strip().lower()

        def tidy() -> None:
            amount, kind = read()
            if amount != typed.text().strip():
                line.setText(kind)
                typed.setText(amount)

        typed.editingFinished.connect(tidy)
        self.watch(dice, lambda: read()[0])
        self.watch(key, lambda: read()[1])
        return line

    def number(self, key: str, name: str, value: int, least: int, most: int) -> QSpinBox:
        box = steady(spin_box(name, value, least, most, lambda _: self.edited()))
        self.watch(key, box.value)
        return box

    def length(self, key: str, name: str, feet: int, nothing: str = "") -> LengthBox:
        box = steady(LengthBox(name, self.grid, feet, 0, FEET, lambda _: self.edited()))
        box.setSpecialValueText(nothing)
        self.watch(key, lambda: box.feet)
        return box

    def flag(self, key: str, name: str, on: bool, tip: str = "") -> QCheckBox:
        box = check_box(name, on, lambda _: self.edited(), tip)
        self.watch(key, box.isChecked)
        return box

    def choice(self, key: str, name: str, choices: Sequence[tuple[Any, str]], value: Any) -> QComboBox:
        """A value that these rules don't list is offered too, and so kept."""
        if all(each != value for each, _ in choices):
            choices = [*choices, (value, str(value))]
        box = steady(combo_box(name, choices, value, lambda _: self.edited()))
        self.watch(key, lambda: choices[box.currentIndex()][0])
        return box

    def _line(self, name: str, text: str, example: str, tip: str) -> QLineEdit:
        line = QLineEdit(text, placeholderText=example)
        line.setCursorPosition(0)
        describe(line, name, tip)
        line.textChanged.connect(lambda _: self.edited())
        return line


def set_feet(box: LengthBox, feet: int) -> None:
    box.setValue(feet * box.maximum() / FEET)


def show_all(widgets: Sequence[QWidget], shown: bool) -> None:
    for widget in widgets:
        widget.setVisible(shown)


def start_naming(form: QWidget, name: QLineEdit) -> None:
    """What is typed next replaces the stand-in name of something new."""
    form.show()
    name.setFocus()
    name.selectAll()


def rows(*lines: Row | str) -> QFormLayout:
    """Labelled controls. A bare string is a heading."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(10)
    layout.setVerticalSpacing(6)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for line in lines:
        if isinstance(line, str):
            heading = label(line.upper(), "heading")
            heading.setContentsMargins(0, 8 if layout.rowCount() else 0, 0, 0)
            layout.addRow(heading)
        else:
            layout.addRow(label(line[0]), line[1])
    return layout
