"""A tool turns the pointer and the keys on the map into previews and commands."""

from typing import TYPE_CHECKING

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.geometry.squares import Point, Square, square_at

if TYPE_CHECKING:
    from vtt.ui.gm.shell.desk import Desk

_DRAG_PIXELS = 5


class Pointer(Struct, frozen=True):
    point: Point  # in squares; it may be off the map
    pixel: QPointF
    scale: float  # pixels a square, for sizing what counts as near
    shift: bool = False
    ctrl: bool = False
    alt: bool = False
    token: int | None = None  # the id of the creature that is drawn under it

    @property
    def square(self) -> Square:
        return square_at(self.point)

    def dragged_from(self, start: "Pointer") -> bool:
        return (self.pixel - start.pixel).manhattanLength() > _DRAG_PIXELS


class Tool:
    name = ""
    icon = ""
    key = ""
    group = 0  # its place on the rail: 0 play, 1 drawing, 2 fog and table
    cursor = Qt.CursorShape.CrossCursor
    takes: tuple[Qt.Key, ...] = ()  # keys that come here before any shortcut, such as Delete

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk

    def hint(self) -> str:
        """What to do next, for the hint line. Asked again after every event."""
        return ""

    def options(self) -> QWidget | None:
        """A fresh widget for the bar above the map, each time that the tool is picked."""
        return None

    def enter(self) -> None:
        """It was picked."""

    def leave(self) -> None:
        """Another was picked. Its previews and marks are then cleared for it."""
        self.cancel()

    def cancel(self) -> bool:
        """Escape: drop what is under way. If nothing was, answer False, and the select tool comes back."""
        return False

    def escape(self) -> None:
        if not self.cancel():
            self.desk.tools.use()

    def show(self) -> None:
        """Put up its previews and marks."""

    def game_changed(self) -> None:
        """A command, undo or redo changed the game, so ids that it holds may be gone."""

    def hover(self, pointer: Pointer) -> None: ...

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def double_click(self, pointer: Pointer) -> None:
        """In place of the second press; a release follows."""
        self.press(pointer)

    def right_click(self, pointer: Pointer) -> bool:
        """True if it was used; otherwise the context menu opens."""
        return False

    def pointer_left(self) -> None: ...

    def key_press(self, event: QKeyEvent) -> bool:
        return False
