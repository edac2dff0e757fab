"""The box under a form that says what its attack or ability does, or what is wrong with it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from vtt.ui.widgets import column, frame, label

_HEIGHT = 88


class InWords(QScrollArea):
    """Its height is fixed, so that the form doesn't jump as the GM types."""

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self._words, self._problem = label(wrap=True), label(look="danger", wrap=True)
        self._words.setAccessibleName(name)
        self.setWidget(frame(column(self._problem, self._words, None, spacing=2, margin=8), "card"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(_HEIGHT)

    def say(self, words: str, problem: str) -> None:
        for widget, text in ((self._words, words), (self._problem, problem)):
            widget.setText(text)
            widget.setVisible(bool(text))
