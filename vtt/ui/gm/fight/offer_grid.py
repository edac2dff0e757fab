"""What a creature can do, as buttons with their price and their key."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from vtt.ui.theme import icon, theme
from vtt.ui.widgets import clear, describe, label
from vtt.view.turn import Offer

KEYED = 9
_NARROWER = (90, 80)  # per cent of its width, to which a label is squeezed before it is cut
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


class _OfferButton(QAbstractButton):
    """One that the rules forbid is dimmed but still answers, so that the GM can overrule."""

    def __init__(self, offer: Offer, number: int, take: Callable[[Offer], object]) -> None:
        super().__init__()
        self._number = number
        self._offer = offer
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: take(self._offer))
        self._describe()

    def set_offer(self, offer: Offer) -> None:
        if offer != self._offer:
            self._offer = offer
            self._describe()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, 32)

    def paintEvent(self, event: QPaintEvent) -> None:
        offer, colours = self._offer, theme()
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
            self._write(
                painter, offer.label, QRect(29, 2, self.width() - 32, 16 if offer.cost else 26), 12, colours.text
            )
            self._write(painter, offer.cost, QRect(29, 17, self.width() - 44, 13), 10, colours.muted)
            if self._number <= KEYED and self.isEnabled():
                self._write(painter, str(self._number), QRect(self.width() - 12, 17, 10, 13), 10, colours.muted)

    def _describe(self) -> None:
        offer = self._offer
        key = f" ({self._number})" if self._number <= KEYED else ""
        describe(self, offer.label, "\n".join(filter(None, (offer.label + key, offer.cost, offer.text, offer.why_not))))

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
    def __init__(self, take: Callable[[Offer], object]) -> None:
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

    def show_offers(self, offers: tuple[Offer, ...]) -> None:
        groups = [offer.group for offer in offers]
        if groups != self._groups:
            self._groups = groups
            self._rebuild(offers)
        for button, offer in zip(self._buttons, offers, strict=True):
            button.set_offer(offer)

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
