"""Small cards that float on the map, for typing a label or a note in place."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit, QWidget

from vtt.model.features import Label, Note
from vtt.ui.gm.shell.map_canvas import MapCanvas
from vtt.ui.keys import ENTER
from vtt.ui.widgets import button, column, describe, label, row

_WIDTH = 300


class TextCard(QFrame):
    """Calls `closed` with True to keep what was typed, and with False to throw it away."""

    def __init__(self, canvas: MapCanvas, feature: Label | Note, closed: Callable[[bool], object]) -> None:
        super().__init__(canvas)
        self.setProperty("look", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setFixedWidth(_WIDTH)
        self.feature, self._closed = feature, closed
        self._line = QLineEdit(feature.text if isinstance(feature, Label) else feature.title)
        self._body = QPlainTextEdit(feature.text, self, tabChangesFocus=True, placeholderText="Only you will see this.")
        first: QWidget = self._line
        if isinstance(feature, Label):
            describe(self._line, "Text of the label")
            self._line.setPlaceholderText("Type, then Enter")
            self._line.selectAll()
            self._body.hide()
            self.setLayout(column(self._line, margin=6))
        else:
            describe(self._line, "Title of the note")
            describe(self._body, "Text of the note")
            self._line.setPlaceholderText("Title (optional)")
            self._body.setFixedHeight(130)
            self._body.moveCursor(QTextCursor.MoveOperation.End)
            done = button("Done", lambda: closed(True), look="primary")
            self.setLayout(column(self._line, self._body, row(label("Ctrl+Enter", "small"), None, done), margin=8))
            first = self._body
        self.adjustSize()
        corner = canvas.camera.to_screen(feature.at).toPoint() + QPoint(-_WIDTH // 2, 18)
        self.move(
            max(0, min(corner.x(), canvas.width() - _WIDTH)), max(0, min(corner.y(), canvas.height() - self.height()))
        )
        self.show()
        first.setFocus()

    @property
    def typed(self) -> Label | Note:
        line = self._line.text().strip()
        if isinstance(self.feature, Label):
            return self.feature.but(text=line)
        return self.feature.but(title=line, text=self._body.toPlainText().strip())

    def restyle(self, **changes: object) -> None:
        self.feature = self.feature.but(**changes)
        self._line.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key goes on to the map."""
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self._closed(event.key() in ENTER)
