"""Who is in the fight, in order. Drag to reorder; double-click a number to type over it."""

from msgspec.structs import replace
from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import (
    QColor,
    QDropEvent,
    QFont,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
)
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QStyledItemDelegate, QStyleOptionViewItem

from vtt.engine.play.fight import NextTurn, Reorder
from vtt.model.floors import everyone
from vtt.model.record import find
from vtt.model.traits import traits
from vtt.projection.players.party import bare_token
from vtt.ui.board.tokens.seats import token_icon
from vtt.ui.gm.fight.initiative_forms import ask_initiative
from vtt.ui.gm.fight.meters import paint_pips, reading
from vtt.ui.gm.play.creature_actions import fill_creature_menu
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.theme import icon, theme
from vtt.ui.widgets import context_menu, plain_tip
from vtt.view.board import TokenView
from vtt.view.turn import OrderSlot

ROW_HEIGHT = 30
_TIGHT_ROW, _ROOMY_ROWS = 21, 7  # with more rows than that, each takes less room
_LEAD = 30  # the column of initiative totals
_HEALTH = 52
_PICK = 26
_PIP, _MOST_PIPS = 9, 5
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
Index = QModelIndex | QPersistentModelIndex


class OrderList(QListWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.slots: tuple[OrderSlot, ...] = ()
        self.exposed = QRegion()  # what is being painted
        self._chosen: set[int] = set()
        self._faces: dict[int, TokenView] = {}
        self.setAccessibleName("Turn order")
        self.setItemDelegate(_SlotDelegate(self))
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._menu)
        self.itemSelectionChanged.connect(self._selected)

    @property
    def row_height(self) -> int:
        return ROW_HEIGHT if len(self.slots) <= _ROOMY_ROWS else _TIGHT_ROW

    def sizeHint(self) -> QSize:
        return QSize(100, self.row_height * len(self.slots) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, self.row_height * min(len(self.slots), 3) + 2)

    def show_slots(self, slots: tuple[OrderSlot, ...]) -> None:
        before, self.slots = self.slots, slots
        self.blockSignals(True)
        if len(slots) != len(before):
            self.clear()
            self.addItems([slot.name for slot in slots])
            self.updateGeometry()
            before = ()
        chosen = set(self.desk.selection)
        tokens = self.desk.canvas.view.tokens if self.desk.canvas.view else ()
        faces, self._faces = self._faces, {token.key: token for token in tokens}
        selected = {index.row() for index in self.selectedIndexes()}
        for index, slot in enumerate(slots):
            if (index in selected) != (slot.id in chosen):
                self.item(index).setSelected(slot.id in chosen)
            if before and not (_same_row(before[index], slot) and _alike(faces.get(slot.id), self._faces.get(slot.id))):
                item = self.item(index)
                self.viewport().update(self.visualItemRect(item))
                item.setText(slot.name)
        ready = [index for index, slot in enumerate(slots) if slot.ready]
        if ready and ready != [index for index, slot in enumerate(before) if slot.ready]:
            self.setCurrentRow(ready[0], QItemSelectionModel.SelectionFlag.NoUpdate)
            self._reveal(self.item(min(ready[0] + 1, len(slots) - 1)))
            self._reveal(self.item(ready[0]))
        if len(chosen) == 1 and chosen != self._chosen and (items := self.selectedItems()):
            self._reveal(items[0])
        self._chosen = chosen
        self.blockSignals(False)
        if any(slot.can_pick for slot in slots) != any(slot.can_pick for slot in before):
            self.viewport().update()

    def viewportEvent(self, event: QEvent) -> bool:
        """A row's tooltip is written when it is wanted: setting one lays the whole list out again."""
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            self.item(index.row()).setToolTip(_tip(self.slots[index.row()]))
        elif isinstance(event, QPaintEvent):
            self.exposed = event.region()
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        slot = self._slot_at(event.position().toPoint())
        on_pick = event.position().x() > self.viewport().width() - _PICK
        if slot and slot.can_pick and on_pick and event.button() == Qt.MouseButton.LeftButton:
            self.desk.do(NextTurn(slot.id, sparing=True))
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if slot := self._slot_at(event.position().toPoint()):
            if event.position().x() < _LEAD:
                ask_initiative(self.desk, slot.id)
            else:
                self.desk.canvas.centre_on(self.desk.game.anyone(slot.id).centre)

    def dropEvent(self, event: QDropEvent) -> None:
        # The list is redrawn from the game, so Qt must not move the row as well.
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        below = self._slot_at(event.position().toPoint() + QPoint(0, self.row_height // 2))
        moved = self.slots[self.currentRow()]
        if below is None or below.id != moved.id:
            self.desk.do(Reorder(moved.id, below.id if below else None))

    def _reveal(self, item: QListWidgetItem) -> None:
        """Qt would paint a row again although it is in view already."""
        if not self.viewport().rect().contains(self.visualItemRect(item)):
            self.scrollToItem(item)

    def _slot_at(self, pixel: QPoint) -> OrderSlot | None:
        index = self.indexAt(pixel)
        return self.slots[index.row()] if index.isValid() else None

    def _selected(self) -> None:
        ids = [self.slots[index.row()].id for index in self.selectedIndexes()]
        here = [id for id in ids if find(self.desk.game.scene.creatures, id)]
        if ids and not here:
            self.desk.seek(ids[0])
        else:
            self.desk.select(here)

    def _menu(self, pixel: QPoint) -> None:
        if (slot := self._slot_at(pixel)) and find(self.desk.game.scene.creatures, slot.id):
            menu = context_menu(self)
            fill_creature_menu(self.desk, menu, self.desk.game.scene.creature(slot.id))
            self.desk.actions.refresh()
            self.desk.actions.draw_icons()
            menu.popup(self.viewport().mapToGlobal(pixel))


def _same_row(one: OrderSlot, other: OrderSlot) -> bool:
    """Of its meters a row shows at most the first, and only where there is no fixed order."""
    if one == other:
        return True
    shown = 1 if other.initiative is None else 0
    return replace(one, meters=one.meters[:shown]) == replace(other, meters=other.meters[:shown])


def _alike(one: TokenView | None, other: TokenView | None) -> bool:
    """A face is the same wherever its token stands."""
    return one == other or (one is not None and other is not None and replace(one, at=other.at) == other)


def _tip(slot: OrderSlot) -> str:
    meters = [f"{meter.name}: {reading(meter)}" for meter in slot.meters]
    held = [f"{condition.name}: {condition.text}" for condition in slot.conditions]
    return plain_tip("\n".join(filter(None, (slot.name, slot.note, *meters, *held))))


def _unwounded(slot: OrderSlot) -> bool:
    return slot.wounds is None or slot.wounds.left >= slot.wounds.most


def _wound_colour(slot: OrderSlot) -> str:
    """Its hit points may be full again, but it is not well."""
    return theme().accent if slot.wounds and slot.wounds.left > 1 else theme().danger


def health_colour(share: float) -> QColor:
    return QColor(theme().good if share > 0.5 else theme().accent if share > 0.25 else theme().danger)


def portrait(desk: Desk, id: int, size: int) -> QPixmap:
    tokens = desk.canvas.view.tokens if desk.canvas.view else ()
    token = next((token for token in tokens if token.key == id), None)
    if token is None and desk.game.home_of(id):  # on another floor
        creature = desk.game.anyone(id)
        token = bare_token(desk.game, creature, creature.name)
    return token_icon(token, size) if token else QPixmap()


class _SlotDelegate(QStyledItemDelegate):
    def __init__(self, view: OrderList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, self._view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        slot, box, colours = self._view.slots[index.row()], option.rect, theme()
        # Qt asks for every row between the first and the last that changed. A dragged row goes on a pixmap.
        if not self._view.exposed.intersects(box) and not isinstance(painter.device(), QPixmap):
            return
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        selected = self._view.selectionModel().isSelected(index)  # `option.state` would have PySide build all of QStyle
        painter.setPen(QColor(colours.muted) if selected else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent_wash if slot.ready else colours.panel))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 1.5, -0.5, -0.5), 6, 6)
        self._paint_lead(painter, slot, box)
        middle, side = box.center().y() + 1, box.height() - 4
        face = QRect(box.left() + _LEAD, middle - side // 2, side, side)
        painter.setOpacity(colours.spent if (slot.done or slot.down) and not slot.ready else 1)
        painter.drawPixmap(face, portrait(self._view.desk, slot.id, 50))
        right = box.right() - 4
        if slot.can_pick:
            icon("mdi6.play-circle-outline", "accent").paint(painter, QRect(right - 19, middle - 10, 20, 20))
        right -= _PICK - 2 if any(each.can_pick for each in self._view.slots) else 0
        self._paint_health(
            painter, slot, QRect(right - _HEALTH, middle - min(12, side // 2 + 1), _HEALTH, min(23, side + 1))
        )
        right -= _HEALTH + 4
        if slot.initiative is None and slot.meters and slot.meters[0].most <= _MOST_PIPS:
            # With no fixed order, what each has left decides who goes next.
            right -= _PIP * slot.meters[0].most + 4
            paint_pips(painter, slot.meters[0], QPointF(right + _PIP / 2, box.center().y() + 1), _PIP)
        for condition in slot.conditions[:3]:
            right -= 16
            icon(condition.icon, "muted").paint(painter, QRect(right, middle - 7, 15, 15))
        self._paint_name(painter, slot, QRect(QPoint(face.right() + 6, box.top()), QPoint(right, box.bottom())))
        painter.restore()

    def _font(self, pixels: int, bold: bool = False) -> QFont:
        font = QFont(self._view.font())
        font.setPixelSize(pixels)
        font.setBold(bold)
        return font

    def _paint_lead(self, painter: QPainter, slot: OrderSlot, box: QRect) -> None:
        lead = QRect(box.left(), box.top(), _LEAD, box.height())
        if slot.initiative is not None:
            painter.setFont(self._font(12, slot.ready))
            painter.setPen(QColor(theme().accent if slot.ready else theme().muted))
            painter.drawText(lead, Qt.AlignmentFlag.AlignCenter, str(slot.initiative))
        elif slot.answers:
            icon("mdi6.lightning-bolt", "accent").paint(painter, QRect(lead.center() - QPoint(8, 8), QSize(18, 18)))
        elif slot.ready or slot.done:
            mark = icon("mdi6.chevron-right", "accent") if slot.ready else icon("mdi6.check", "muted")
            mark.paint(painter, QRect(lead.center() - QPoint(8, 8), QSize(18, 18)))
        if slot.group:
            painter.fillRect(QRect(box.left(), box.top(), 2, box.height()), QColor(theme().muted))

    def _paint_health(self, painter: QPainter, slot: OrderSlot, box: QRect) -> None:
        colours = theme()
        text = f"{slot.hp}+{slot.temp_hp}" if slot.temp_hp else f"{slot.hp}/{slot.max_hp}"
        painter.setFont(self._font(11))
        painter.setPen(QColor(colours.text))
        painter.drawText(box.adjusted(-12, 0, 0, -5), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
        bar = QRectF(box.left(), box.bottom() - 3, box.width(), 3)
        share = min(1, max(0, slot.hp / max(1, slot.max_hp)))
        painter.fillRect(bar, QColor(colours.line))
        bar.setWidth(bar.width() * share)
        painter.fillRect(bar, health_colour(share) if _unwounded(slot) else QColor(_wound_colour(slot)))

    def _paint_name(self, painter: QPainter, slot: OrderSlot, box: QRect) -> None:
        name = self._font(12, slot.ready)
        game = self._view.desk.game
        creature = find(everyone(game), slot.id) if slot.down else None
        name.setStrikeOut(creature is not None and traits(game.rules, creature).gone)
        first, second = box.adjusted(0, 2, -4, -2), QRect()
        if slot.note and box.height() < ROW_HEIGHT:
            second = first.adjusted(QFontMetrics(name).horizontalAdvance(f"{slot.name} "), 0, 0, 0)
        elif slot.note:
            first.setHeight(first.height() // 2)
            second = first.translated(0, first.height())
        parts = (slot.name, name, theme().text, first), (slot.note, self._font(10), theme().muted, second)
        for text, font, colour, place in parts:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, place.width())
            painter.drawText(place, _LEFT, shown)
