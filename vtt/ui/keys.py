"""Keys that mean the same everywhere."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from vtt.geometry.squares import Square

T = TypeVar("T")

ARROWS: dict[int, Square] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ERASE = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
CONFIRM = (*ENTER, Qt.Key.Key_Space)
TAB = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


def shifted(event: QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


def tabbed(items: Sequence[T], current: T | None, event: QKeyEvent) -> T | None:
    """The item after `current`, or before it with Shift."""
    if not items:
        return None
    step = -1 if shifted(event) or event.key() == Qt.Key.Key_Backtab else 1
    if current is None or current not in items:
        return items[min(step, 0)]
    return items[(items.index(current) + step) % len(items)]
