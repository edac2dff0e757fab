"""What a creature can do, as buttons with their price and their key."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QToolButton, QWidget

from vtt.ui.theme import icon, theme
from vtt.ui.widgets import clear, describe, icon_button, label
from vtt.view.turn import Offer

Take = Callable[[Offer, bool], object]  # True to choose what it would otherwise go without

KEYED = 9
_MORE = 18  # the width of the button for that
_TO_CHOOSE = {"creature": "Use it on another", "square": "Choose the square", "none": "Choose the tier"}
_NARROWER = (90, 80)  # per cent of its width, to which a label is squeezed before it is cut
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class _OfferButton(QAbstractButton):
    """One that the rules forbid is dimmed but still answers, so that the GM can overrule."""

    def __init__(self, offer: Offer, number: int, take: Take) -> None:
        super().__init__()
        self._number = number
        self._offer = offer
        self._take = take
        self._more: QToolButton | None = None
        self._keyed = number <= KEYED
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: take(self._offer, False))
        self._describe()

    def set_offer(self, offer: Offer, keyed: bool) -> None:
        if (offer, keyed) != (self._offer, self._keyed):
            self._offer, self._keyed = offer, keyed
            self._describe()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, 32)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton and self._offer.has_more:
            self._take(self._offer, True)
        super().mouseReleaseEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_more()

    def paintEvent(self, event: QPaintEvent) -> None:
        offer, colours = self._offer, theme()
        width = self.width() - _MORE * offer.has_more
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.text if self.hasFocus() else colours.line))
            painter.setBrush(
                QColor(colours.hover if self.underMouse() else colours.card if offer.enabled else colours.panel)
            )
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setOpacity(1 if offer.enabled and self.isEnabled() else 0.5)
            icon(offer.icon, "accent" if offer.is_attack and offer.enabled else "text").paint(
                painter, QRect(6, 7, 18, 18)
            )
            self._write(painter, offer.label, QRect(29, 2, width - 32, 16 if offer.cost else 26), 12, colours.text)
            self._write(painter, offer.cost, QRect(29, 17, width - 44, 13), 10, colours.muted)
            if self._keyed:
                self._write(painter, str(self._number), QRect(width - 12, 17, 10, 13), 10, colours.muted)

    def _describe(self) -> None:
        offer = self._offer
        key = f" ({self._number})" if self._keyed else ""
        describe(self, offer.label, "\n".join(filter(None, (offer.label + key, offer.cost, offer.text, offer.why_not))))
        if offer.has_more and self._more is None:
            self._more = icon_button("mdi6.dots-vertical", "", lambda: self._take(self._offer, True))
            self._more.setParent(self)
            self._place_more()
        if self._more:
            asks = _TO_CHOOSE.get(offer.target, offer.ask)
            describe(self._more, f"More for {offer.label}", f"{asks} (or right-click {offer.label})")
            self._more.setVisible(offer.has_more)

    def _place_more(self) -> None:
        if self._more:
            self._more.setGeometry(self.width() - _MORE - 1, 1, _MORE, self.height() - 2)

    def _write(self, painter: QPainter, text: str, box: QRect, pixels: int, colour: str) -> None:
        font = QFont(self.font())
        font.setPixelSize(pixels)
        for stretch in _NARROWER:
            if QFontMetrics(font).horizontalAdvance(text) > box.width():
                font.setStretch(stretch)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, _LEFT, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width()))


class OfferGrid(QWidget):
    def __init__(self, take: Take) -> None:
        super().__init__()
        self._take = take
        self._groups: list[str] = []
        self._buttons: list[_OfferButton] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 2, 0)
        self._grid.setSpacing(3)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for column in (0, 1):
            self._grid.setColumnStretch(column, 1)

    def show_offers(self, offers: tuple[Offer, ...], *, keyed: bool = True) -> None:
        """While a question is open, the number keys are its own."""
        groups = [offer.group for offer in offers]
        if groups != self._groups:
            self._groups = groups
            self._rebuild(offers)
        for number, (button, offer) in enumerate(zip(self._buttons, offers, strict=True), 1):
            button.set_offer(offer, keyed and number <= KEYED)

    def _rebuild(self, offers: tuple[Offer, ...]) -> None:
        clear(self._grid)
        self._buttons = [_OfferButton(offer, number, self._take) for number, offer in enumerate(offers, 1)]
        cell = 0
        for place, group in enumerate(dict.fromkeys(self._groups)):
            if place:
                cell += cell % 2
                self._grid.addWidget(label(group.upper(), "heading"), cell // 2, 0, 1, 2)
                cell += 2
            members = [button for button, its in zip(self._buttons, self._groups, strict=True) if its == group]
            for button in members:
                alone = button is members[-1] and cell % 2 == 0
                self._grid.addWidget(button, *divmod(cell, 2), 1, 2 if alone else 1)
                cell += 1
