"""Small widgets in the house style. All of them show text as it was typed, never as markup."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import delete

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.rules.grid import METRES_PER_SQUARE, GridRules
from vtt.ui.keys import ENTER
from vtt.ui.theme import set_icon

T = TypeVar("T")
Item = QWidget | QLayout | None  # None is a stretch

_WIDEST_LIST = 640
_AS_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "<br>"})


def plain_tip(text: str) -> str:
    """For `setToolTip`, which would otherwise guess at HTML."""
    return f"<qt>{text.translate(_AS_HTML)}</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    """For buttons and menus, where an ampersand would underline the next letter."""
    return text.replace("&", "&&")


def describe(widget: QWidget, name: str, tip: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip or name))


def label(text: str = "", look: str = "", *, wrap: bool = False) -> QLabel:
    """Looks: title, strong, heading, muted, small, words, urgent, danger, key."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("look", look)
    return widget


class ElidedLabel(QLabel):
    """One line that gives way to its neighbours and ends in an ellipsis."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def button(text: str, clicked: Callable[[], object], *, icon: str = "", tip: str = "", look: str = "") -> QPushButton:
    """Looks: primary, row. A click leaves the keyboard with the map."""
    widget = QPushButton(no_mnemonic(text))
    widget.setProperty("look", look)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(widget, text, tip)
    if icon:
        set_icon(widget, icon, "on_accent" if look == "primary" else "text")
    widget.clicked.connect(lambda: clicked())
    return widget


def icon_button(icon: str, name: str, clicked: Callable[[], object], *, tip: str = "", text: str = "") -> QToolButton:
    widget = QToolButton()
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setIconSize(QSize(18, 18))
    describe(widget, name, tip)
    if icon:
        set_icon(widget, icon)
    if text:
        widget.setText(no_mnemonic(text))
        style = Qt.ToolButtonStyle
        widget.setToolButtonStyle(style.ToolButtonTextBesideIcon if icon else style.ToolButtonTextOnly)
    widget.clicked.connect(lambda: clicked())
    return widget


def check_box(text: str, checked: bool, toggled: Callable[[bool], object], tip: str = "") -> QCheckBox:
    widget = QCheckBox(no_mnemonic(text))
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setChecked(checked)
    describe(widget, text, tip)
    widget.clicked.connect(lambda: toggled(widget.isChecked()))
    return widget


def spin_box(name: str, value: int, least: int, most: int, changed: Callable[[int], object] | None = None) -> QSpinBox:
    widget = QSpinBox()
    widget.setRange(least, most)
    widget.setValue(value)
    describe(widget, name)
    if changed:
        widget.valueChanged.connect(changed)
    return widget


def combo_box(name: str, choices: Sequence[tuple[T, str]], value: T, chosen: Callable[[T], object]) -> QComboBox:
    widget = QComboBox()
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.addItems([text for _, text in choices])
    widget.setCurrentIndex(next((index for index, (each, _) in enumerate(choices) if each == value), 0))
    describe(widget, name)
    widget.activated.connect(lambda index: chosen(choices[index][0]))
    return widget


def narrowed(box: QComboBox, width: int = 0) -> QComboBox:
    """So wide, or else as wide as there is room for. Its list still shows every choice whole."""
    box.view().setMinimumWidth(min(_WIDEST_LIST, box.sizeHint().width()))
    if width:
        box.setFixedWidth(width)
    else:
        box.setMinimumWidth(1)
    return box


class NumberLine(QLineEdit):
    """The keys of play go past it: letters always, and the others while it is blank."""

    entered = Signal()  # Enter, even while it is blank

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            typed = event.text()
            numeric = typed.isdigit() or typed in ("-", "=", "+") or event.key() == Qt.Key.Key_Backspace
            if not numeric and (typed.isalpha() or not self.text()):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER:
            self.entered.emit()


def number_line(name: str, example: str = "") -> NumberLine:
    """Takes a whole number, or is left blank."""
    widget = NumberLine(placeholderText=example)
    widget.setValidator(QRegularExpressionValidator("-?[0-9]{1,4}", widget))
    describe(widget, name)
    return widget


class LengthBox(QDoubleSpinBox):
    """Holds feet, shows the table's units, and steps by squares."""

    entered = Signal()

    def __init__(
        self,
        name: str,
        grid: GridRules,
        feet: int,
        least: int,
        most: int,
        changed: Callable[[int], object] | None = None,
    ) -> None:
        super().__init__()
        metric = grid.units == "metres"
        self._per_foot = METRES_PER_SQUARE / FEET_PER_SQUARE if metric else 1
        self.setDecimals(1 if metric else 0)
        self.setSuffix(" m" if metric else " ft")
        self.setRange(least * self._per_foot, most * self._per_foot)
        self.setSingleStep(FEET_PER_SQUARE * self._per_foot)
        self.setValue(feet * self._per_foot)
        describe(self, name)
        if changed:
            self.valueChanged.connect(lambda _: changed(self.feet))

    @property
    def feet(self) -> int:
        return round(self.value() / self._per_foot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER:
            self.entered.emit()


class Segments(QWidget, Generic[T]):
    """A row of buttons of which one is down. Each choice is a value, its name and an icon, which may be empty."""

    def __init__(
        self, choices: Sequence[tuple[T, str, str]], value: T, chosen: Callable[[T], object], *, names: bool = True
    ) -> None:
        super().__init__()
        self._values = [each for each, _, _ in choices]
        self._group = QButtonGroup(self)
        layout = row(spacing=2)
        self.setLayout(layout)
        for index, (_, name, icon) in enumerate(choices):
            segment = icon_button(icon, name, lambda: chosen(self.value), text=name if names or not icon else "")
            segment.setCheckable(True)
            self._group.addButton(segment, index)
            layout.addWidget(segment)
        self.set_value(value)

    @property
    def value(self) -> T:
        return self._values[self._group.checkedId()]

    def set_value(self, value: T) -> None:
        self._group.button(self._values.index(value)).setChecked(True)


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def frame(layout: QLayout, look: str = "") -> QFrame:
    """Looks: card, notice, float. Without one it only holds the layout."""
    widget = QFrame()
    widget.setProperty("look", look)
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def context_menu(parent: QWidget) -> QMenu:
    """For one showing: it is deleted when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def clear(layout: QLayout) -> None:
    """Safe inside a handler of one of the widgets that go."""
    while item := layout.takeAt(0):
        if inner := item.layout():
            clear(inner)
            inner.deleteLater()
            continue
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        delete(item)  # it is ours once taken, but PySide never frees it


def _filled(layout: QBoxLayout, items: Sequence[Item], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
