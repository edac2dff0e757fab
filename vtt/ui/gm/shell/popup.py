"""A small form beside the pointer. Escape or a click elsewhere closes it, so it never stands in the way."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QLineEdit, QWidget

from vtt.engine.command import Command
from vtt.errors import AgainstRules, VttError
from vtt.geometry.squares import Point
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.keys import ENTER
from vtt.ui.widgets import ElidedLabel, NumberLine, column, describe, label, number_line

_GAP = 12


class _ListsKeepEnter(QObject):
    """A list closes before Enter is delivered, which would then reach the form's field and send the form off."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._choosing = QTimer(self, singleShot=True, interval=0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.key() in ENTER):
            return False
        if isinstance(watched, QLineEdit):
            return self._choosing.isActive()
        if event.type() == QEvent.Type.ShortcutOverride:
            self._choosing.start()
        return False


class Popup(QFrame):
    closed = Signal()

    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk.window, Qt.WindowType.Popup)
        self.desk = desk
        self.setProperty("look", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setAccessibleName(title)
        self._problem = label(look="danger", wrap=True)
        self._problem.hide()
        self._title = ElidedLabel(title, "strong")
        self._first: QWidget | None = None
        self._enter = _ListsKeepEnter(self)

    def line(self, name: str, example: str) -> QLineEdit:
        """A field of the form; the first one gets the keyboard."""
        line = QLineEdit(placeholderText=example)
        describe(line, name)
        self._first = self._first or line
        return line

    def number_line(self, name: str, example: str) -> NumberLine:
        line = number_line(name, example)
        self._first = self._first or line
        return line

    def open(self, *parts: QWidget | QLayout, beside: Point | None = None, clear: float = 0.5) -> None:
        """Beside a point on the map, leaving `clear` squares round it in view."""
        self.setLayout(column(self._title, *parts, self._problem, spacing=7, margin=10))
        self.setFixedWidth(max(300, self.sizeHint().width()))
        self.adjustSize()
        canvas = self.desk.canvas
        spot = canvas.camera.to_screen(beside).toPoint() if beside else canvas.rect().center()
        gap = round(clear * canvas.camera.scale) + _GAP if beside else -self.width() // 2
        x = spot.x() + gap if spot.x() + gap + self.width() <= canvas.width() else spot.x() - gap - self.width()
        x = max(0, min(x, canvas.width() - self.width()))
        y = max(0, min(spot.y() - self.height() // 2, canvas.height() - self.height()))
        self.move(canvas.mapToGlobal(QPoint(x, y)))
        for box in self.findChildren(QComboBox):
            box.view().installEventFilter(self._enter)
        for line in self.findChildren(QLineEdit):
            line.installEventFilter(self._enter)
        self.show()
        (self._first or self).setFocus()

    def do(self, command: Command) -> None:
        """Apply it and close. Bad input is explained here, with what was typed still in place."""
        try:
            self.desk.session.do(command)
        except AgainstRules:
            self.desk.do(command)
        except VttError as error:
            self.complain(str(error))
            return
        self.close()

    def complain(self, text: str) -> None:
        self._problem.setText(text)
        self._problem.show()
        self.adjustSize()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
