"""The button that passes the turn, and says to whom."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from vtt.ui.theme import set_icon
from vtt.ui.widgets import describe, no_mnemonic

_ICON = 16
_PADDING = 22  # with the border, as the style sheet has them
_ICON_GAP = 4


class NextButton(QPushButton):
    """Short of room it drops its icon, and then the middle of its words: a name may end in a number."""

    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__()
        self._words = ""
        self.setProperty("look", "primary")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, "Next", "Space")
        set_icon(self, "mdi6.skip-next", "on_accent")
        keeps_room = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        keeps_room.setRetainSizeWhenHidden(True)
        self.setSizePolicy(keeps_room)
        self.setMinimumWidth(1)
        self.clicked.connect(lambda: clicked())

    def show_words(self, words: str) -> None:
        self._words = words
        metrics, room = self.fontMetrics(), self.width() - _PADDING
        has_icon = metrics.horizontalAdvance(words) + _ICON + _ICON_GAP <= room
        size = QSize(_ICON * has_icon, _ICON)
        if size != self.iconSize():
            self.setIconSize(size)
        self.setText(no_mnemonic(metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, room - _ICON_GAP)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_words(self._words)
