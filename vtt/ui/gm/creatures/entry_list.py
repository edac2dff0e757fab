"""A search box over a list of the library's creatures. Only the rows in view cost anything."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vtt.model.creature import Creature
from vtt.storage import bestiary
from vtt.storage.bestiary import Listing
from vtt.ui.gm.creatures.portraits import face
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.keys import ENTER
from vtt.ui.theme import theme
from vtt.ui.widgets import describe, plain_tip

Index = QModelIndex | QPersistentModelIndex

_ROW, _FACE, _MOST_FACES = 44, 34, 500
_DRAG_PIXELS = 8
_MOST_ROWS = 100  # more than any screen shows
_SHORT = 28  # letters
_SIDES = {"party": "hero", "foe": "foe", "npc": "NPC"}
_ROOT = QModelIndex()


def gist(entry: Listing) -> str:
    creature = entry.creature
    body = f"{creature.size.title()} {_SIDES[creature.side]} · {creature.max_hp} hp"
    rated = entry.ratings and len(entry.about) <= _SHORT
    return " · ".join(filter(None, (entry.about, body) if rated else (body, entry.about)))


class _Rows(QAbstractListModel):
    entries: Sequence[Listing] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        creature = entry.creature
        if role == Qt.ItemDataRole.ToolTipRole:
            attacks = (f"{attack.name}: {attack.damage} {attack.damage_type}" for attack in creature.attacks[:8])
            abilities = [ability.label for ability in creature.abilities.values()][:8]
            return plain_tip("\n".join((creature.name, gist(entry), *attacks, *abilities)))
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return gist(entry)
        return creature.name if role == Qt.ItemDataRole.DisplayRole else None


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, rows: _Rows, shelf: Shelf) -> None:
        super().__init__(view)
        self._rows, self._shelf = rows, shelf
        self._faces: dict[tuple[str, ...], QPixmap] = {}

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box, colours = self._rows.entries[index.row()], option.rect, theme()
        creature = entry.creature
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(QColor(colours.accent if chosen else colours.hover))
            painter.setBrush(QColor(colours.accent_wash if chosen else colours.hover))
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.drawPixmap(box.x() + 5, box.y() + (_ROW - _FACE) // 2, self._face(creature))
        small = QFont(option.font)
        small.setPixelSize(11)
        for text, font, colour, top in (
            (creature.name, option.font, colours.text, 4),
            (gist(entry), small, colours.muted, 22),
        ):
            line = QRect(box.x() + _FACE + 13, box.y() + top, box.width() - _FACE - 18, 18)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            painter.drawText(line, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
        painter.restore()

    def _face(self, creature: Creature) -> QPixmap:
        key = (creature.name, creature.side, creature.icon, creature.picture)
        if key not in self._faces:
            if len(self._faces) > _MOST_FACES:
                self._faces.clear()
            self._faces[key] = face(creature, self._shelf.library.picture(creature.picture), _FACE)
        return self._faces[key]


class EntryList(QListView):
    """It never takes the keyboard: the arrows and Enter work from its search box."""

    chosen = Signal(object)
    opened = Signal(object)
    dragged = Signal(object, QPoint)  # a creature, and the pointer on the screen
    dropped = Signal(QPoint)
    moved = Signal()  # another is the current one

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._rows, self._shelf, self._text = _Rows(self), shelf, ""
        self._pressed: tuple[Creature, QPoint] | None = None
        self._dragging = False
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self, self._rows, shelf))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setAccessibleName("Library")
        self.selectionModel().currentChanged.connect(self.moved)

    @property
    def creatures(self) -> list[Creature]:
        return [entry.creature for entry in self._rows.entries]

    @property
    def current(self) -> Creature | None:
        index = self.currentIndex()
        return self._rows.entries[index.row()].creature if index.isValid() else None

    @property
    def height_of_rows(self) -> int:
        return _ROW * max(2, min(len(self._rows.entries), _MOST_ROWS)) + 2 * self.frameWidth()

    def follow(self, search: QLineEdit) -> None:
        """List whatever in the library fits the search, now and when the bundled creatures are in."""
        search.textChanged.connect(self._find)
        self._shelf.grown.connect(self._find)
        self._find()

    def _find(self, text: str | None = None) -> None:
        self._text = self._text if text is None else text
        self.show_entries(bestiary.search(self._shelf.everything(), self._text))

    def show_entries(self, entries: Sequence[Listing], key: str = "") -> None:
        """The entry with that key is the current one, or else the first."""
        self._rows.beginResetModel()
        self._rows.entries = entries
        self._rows.endResetModel()
        self.go_to(next((row for row, entry in enumerate(entries) if entry.creature.kind == key), 0))

    def go_to(self, row: int) -> None:
        if self._rows.entries:
            self.setCurrentIndex(self._rows.index(max(0, min(row, len(self._rows.entries) - 1))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._pressed, self._dragging = None, False
        if index.isValid():
            self.setCurrentIndex(index)
            if event.button() == Qt.MouseButton.LeftButton:
                self._pressed = self._rows.entries[index.row()].creature, event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            if not event.buttons():
                super().mouseMoveEvent(event)
            return
        self._dragging |= (event.position().toPoint() - self._pressed[1]).manhattanLength() > _DRAG_PIXELS
        if self._dragging:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.dragged.emit(self._pressed[0], event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        self.unsetCursor()
        if pressed and self.rect().contains(event.position().toPoint()):
            self.chosen.emit(pressed[0])
        elif pressed:
            self.dropped.emit(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()) == self.currentIndex() and self.current:
            self.opened.emit(self.current)
        else:
            self.mousePressEvent(event)


class SearchBox(QLineEdit):
    def __init__(self, entries: EntryList, name: str) -> None:
        super().__init__(placeholderText="Name, type or challenge, as cr 3-5", clearButtonEnabled=True)
        describe(self, name, "The arrows pick a creature, and Enter takes it.")
        self._entries = entries

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entries, key = self._entries, Qt.Key(event.key())
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}.get(key):
            entries.go_to(entries.currentIndex().row() + step)
        elif key not in ENTER:
            super().keyPressEvent(event)
        elif entries.current:
            entries.chosen.emit(entries.current)
