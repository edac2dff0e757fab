"""Maps as cards to click, in as many columns as fit."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from vtt.ui.gm.files.thumbnails import paint_thumbnail
from vtt.ui.keys import ENTER
from vtt.ui.theme import theme
from vtt.ui.widgets import describe

SMALL, LARGE = 215, 280  # the narrowest that a card may be
_GAP = 16
_CAPTION = 54


class MapCard(QAbstractButton):
    def __init__(self, path: Path, title: str) -> None:
        super().__init__()
        self.path = path
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.fill(title, "", None)

    def fill(self, title: str, facts: str, image: QImage | None) -> None:
        self.title, self.facts, self.image = title, facts, image
        describe(self, title, "\n".join(filter(None, (title, facts, str(self.path)))))
        self.setAccessibleDescription(facts)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = theme(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        outline = QPainterPath()
        outline.addRoundedRect(box, 9, 9)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(colours.card))
            painter.setClipPath(outline)
            paint_thumbnail(painter, box.adjusted(0, 0, 0, -_CAPTION), self.image)
            painter.setClipping(False)
            lit = self.underMouse() or self.hasFocus()
            painter.strokePath(outline, QPen(QColor(colours.accent if lit else colours.line), 2 if lit else 1))
            font = self.font()
            for text, colour, pixels, up in ((self.title, colours.text, 14, 31), (self.facts, colours.muted, 11, 12)):
                font.setPixelSize(pixels)
                font.setBold(text is self.title)
                painter.setFont(font)
                painter.setPen(QColor(colour))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() - 24)
                painter.drawText(12, self.height() - up, shown)


class CardGrid(QWidget):
    def __init__(self, cards: Sequence[MapCard], narrowest: int) -> None:
        super().__init__()
        self._cards, self._narrowest = cards, narrowest
        for card in cards:
            card.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = max(1, (self.width() + _GAP) // (self._narrowest + _GAP))
        width = (self.width() + _GAP) // columns - _GAP
        size = QSize(width, width * 9 // 16 + _CAPTION)
        for index, card in enumerate(self._cards):
            card.resize(size)
            card.move(index % columns * (width + _GAP), index // columns * (size.height() + _GAP))
        rows = -(-len(self._cards) // columns)
        self.setFixedHeight(max(0, rows * (size.height() + _GAP) - _GAP))
