"""The controls of the drawing tools' option bars."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractSpinBox, QButtonGroup, QColorDialog, QSpinBox, QWidget

from vtt.ui.gm.shell.desk import Desk
from vtt.ui.theme import theme
from vtt.ui.widgets import Item, LengthBox, Segments, combo_box, describe, frame, icon_button, label, row, spin_box

T = TypeVar("T")
Box = TypeVar("Box", bound=QAbstractSpinBox)

WALL_ICONS = {
    "wall": "mdi6.wall",
    "door": "mdi6.door",
    "locked door": "mdi6.door-closed-lock",
    "secret door": "mdi6.incognito",
    "window": "mdi6.window-closed-variant",
    "casement window": "mdi6.window-open-variant",
    "railing": "mdi6.ray-start-vertex-end",
    "bars": "mdi6.fence",
    "portcullis": "mdi6.gate",
    "curtain": "mdi6.curtains-closed",
    "archway": "mdi6.tunnel-outline",
}


def bar(*items: Item) -> QWidget:
    return frame(row(*items, spacing=8))


def divider() -> QWidget:
    line = frame(row(), "rule")
    line.setFixedSize(1, 20)
    return line


def named(text: str, control: QWidget) -> Item:
    return row(label(text, "muted"), control, spacing=4)


def palette(choices: Sequence[tuple[T, str, str]], value: T, chosen: Callable[[T], object]) -> QWidget:
    """A row of icons, followed by the name of the one that is down."""
    names = {each: name for each, name, _ in choices}
    caption = label(names[value])
    caption.setFixedWidth(max(map(caption.fontMetrics().horizontalAdvance, names.values())) + 4)

    def choose(each: T) -> None:
        caption.setText(names[each])
        chosen(each)

    return frame(row(Segments(choices, value, choose, names=False), caption))


def wall_palette(names: Sequence[str], value: str, chosen: Callable[[str], object]) -> QWidget:
    return palette([(name, name.capitalize(), WALL_ICONS[name]) for name in names], value, chosen)


def snap_box(step: float, chosen: Callable[[float], object]) -> Item:
    box = combo_box("Snap", ((1.0, "Grid"), (0.5, "Half squares"), (0.0, "Off")), step, chosen)
    describe(box, "Snap", "Where points land. Hold Ctrl or Alt to leave the grid for a moment.")
    return named("Snap", box)


def _settled(desk: Desk, box: Box) -> Box:
    """It reports whole values only, not each digit, and Enter hands the keyboard back to the map."""
    box.setKeyboardTracking(False)
    box.lineEdit().returnPressed.connect(desk.canvas.setFocus)
    return box


def number_box(
    desk: Desk, name: str, value: int, bounds: tuple[int, int], changed: Callable[[int], object]
) -> QSpinBox:
    return _settled(desk, spin_box(name, value, *bounds, changed))


def length_box(
    desk: Desk, name: str, feet: float, bounds: tuple[int, int], changed: Callable[[int], object]
) -> LengthBox:
    return _settled(desk, LengthBox(name, desk.game.rules.grid, round(feet), *bounds, changed))


def swatches(colours: dict[str, str], value: str, chosen: Callable[[str], object]) -> QWidget:
    """Named colours, and a button for any other."""
    strip = frame(row(spacing=0))
    layout, group = strip.layout(), QButtonGroup(strip)
    assert layout is not None

    def add(name: str, colour: str) -> None:
        swatch = icon_button("", name, lambda: chosen(colour))
        swatch.setIcon(_blob(colour or "#ffffff"))
        swatch.setIconSize(QSize(14, 14))
        swatch.setCheckable(True)
        swatch.setChecked(colour == value)
        group.addButton(swatch)
        layout.addWidget(swatch)

    def ask() -> None:
        dialog = QColorDialog(QColor(value or "#ffffff"), strip.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: chosen(colour.name()))
        dialog.open()

    for name, colour in (colours if value in colours.values() else {**colours, value or "White": value}).items():
        add(name, colour)
    layout.addWidget(icon_button("mdi6.palette-outline", "Another colour", ask))
    return strip


def _blob(colour: str) -> QPixmap:
    pixmap = QPixmap(42, 42)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme().muted))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(2, 2, 38, 38)
    return pixmap
