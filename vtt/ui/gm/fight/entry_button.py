"""One thing that a creature can do, as a button: a tile with its price and its figures, or a chip with its name."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QToolButton, QWidget

from vtt.ui.theme import icon, theme
from vtt.ui.widgets import describe, icon_button
from vtt.view.sheet import Entry, EntryState

Take = Callable[[Entry, bool], object]  # True to choose what it would otherwise go without
Judge = Callable[[Entry, bool], EntryState]  # True for its price and its figures too

TILE_HEIGHT, CHIP_HEIGHT = 31, 18
PARTLY = "*"  # after the name of something that is partly the GM's

_MORE = 18  # the width of the button for that
_PAD = 5
_NARROWER = (90, 80)  # per cent of its width, to which a label is squeezed before it is cut
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def sized(font: QFont, pixels: int) -> QFont:
    font = QFont(font)
    font.setPixelSize(pixels)
    return font


def chip_width(font: QFont, entry: Entry) -> int:
    mark = QFontMetrics(sized(font, 10)).horizontalAdvance(entry.mark) + 4 if entry.mark else 0
    return QFontMetrics(sized(font, 11)).horizontalAdvance(_name(entry)) + mark + 2 * _PAD + 1


def _name(entry: Entry) -> str:
    return entry.label + PARTLY * entry.partly


class EntryButton(QAbstractButton):
    """One that the rules forbid is dimmed but still answers, so that the GM can overrule."""

    def __init__(self, parent: QWidget, take: Take, judge: Judge) -> None:
        super().__init__(parent)
        self.entry = Entry("")
        self.number = 0  # of its key, if it has one
        self._chip = False
        self._state: EntryState | None = None
        self._picture, self._look = QPixmap(), tuple[object, ...]()
        self._take, self._judge = take, judge
        self._more: QToolButton | None = None
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: take(self.entry, False))

    @property
    def state(self) -> EntryState:
        """Worked out when it is first drawn, so one that is scrolled out of view costs nothing."""
        if self._state is None:
            self._state = self._judge(self.entry, not self._chip)
        return self._state

    def set_entry(self, entry: Entry, number: int, *, chip: bool) -> None:
        before, self.entry = replace(self.entry, who=entry.who), entry
        if (entry, number, chip) == (before, self.number, self._chip):
            return
        self.number, self._chip, self._state, self._look = number, chip, None, ()
        self.setAccessibleName(entry.label)
        self.update()
        if entry.more and not chip and self._more is None:
            self._more = icon_button("mdi6.dots-vertical", "", lambda: self._take(self.entry, True))
            self._more.setParent(self)
            self._place_more()
        if self._more:
            describe(self._more, f"More for {entry.label}", f"{entry.more} (or right-click {entry.label})")
            self._more.setVisible(bool(entry.more) and not chip)

    def recheck(self) -> None:
        before, self._state = self._state, None
        if before is not None and not self.visibleRegion().isEmpty() and self.state != before:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton and self.entry.more:
            self._take(self.entry, True)
        super().mouseReleaseEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_more()

    def paintEvent(self, event: QPaintEvent) -> None:
        allowed, colours, corner = not self.state.why_not, theme(), 4 if self._chip else 6
        fill = colours.hover if self.underMouse() else colours.card if allowed else colours.panel
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.text if self.hasFocus() else colours.line))
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner)
            painter.setClipRect(self.rect().adjusted(_PAD - 1, 1, 1 - _PAD, -1))
            painter.drawPixmap(0, 0, self._face(fill, allowed))

    def _face(self, fill: str, allowed: bool) -> QPixmap:
        """It is kept, as the whole sheet is painted again whenever it scrolls."""
        state, ratio, enabled = self.state, self.devicePixelRatioF(), self.isEnabled()
        look = state.cost, state.figures, fill, allowed, enabled, self.size(), ratio, self.font(), theme()
        if look != self._look:
            self._look, self._picture = look, QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(QColor(fill))
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setOpacity(1 if allowed and enabled else theme().spent)
                (self._paint_chip if self._chip else self._paint_tile)(painter)
        return self._picture

    def _paint_chip(self, painter: QPainter) -> None:
        box = self.rect().adjusted(_PAD, 0, -_PAD + 1, 0)
        mark = self._write_at_end(painter, self.entry.mark, box, theme().accent)
        self._write(painter, _name(self.entry), box.adjusted(0, 0, -mark, 0), 11, theme().text)

    def _paint_tile(self, painter: QPainter) -> None:
        entry, state, colours = self.entry, self.state, theme()
        width = self.width() - _MORE * bool(entry.more) - 33
        lit = entry.is_attack and not state.why_not
        icon(entry.icon, "accent" if lit else "text").paint(painter, QRect(6, 6, 18, 18))
        upper, lower = QRect(29, 1, width, 16), QRect(29, 16, width, 14)
        key = self._write_at_end(painter, str(self.number or ""), lower, colours.muted)
        lower.adjust(0, 0, -key, 0)
        if state.figures:
            upper.adjust(0, 0, -self._write_at_end(painter, state.cost, upper, colours.muted), 0)
            self._write(painter, state.figures, lower, 11, colours.text)
        elif state.cost:
            self._write(painter, state.cost, lower, 10, colours.muted)
        else:
            upper = QRect(29, 1, width - key, self.height() - 2)
        self._write(painter, _name(entry), upper, 12, colours.text, bold=bool(state.figures))

    def _place_more(self) -> None:
        if self._more:
            self._more.setGeometry(self.width() - _MORE - 1, 1, _MORE, self.height() - 2)

    def _write_at_end(self, painter: QPainter, text: str, box: QRect, colour: str) -> int:
        """Gives the width that it took, which is at most two thirds."""
        if not text:
            return 0
        width = min(QFontMetrics(sized(self.font(), 10)).horizontalAdvance(text) + 1, box.width() * 2 // 3)
        self._write(painter, text, QRect(box.right() - width + 1, box.top(), width, box.height()), 10, colour)
        return width + 3

    def _write(self, painter: QPainter, text: str, box: QRect, pixels: int, colour: str, *, bold: bool = False) -> None:
        font = sized(self.font(), pixels)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        for stretch in _NARROWER:
            if QFontMetrics(font).horizontalAdvance(text) <= box.width():
                break
            font.setStretch(stretch)
        else:
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, _LEFT | Qt.TextFlag.TextDontClip, text)
