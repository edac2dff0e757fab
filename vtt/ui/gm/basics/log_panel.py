"""The log. An entry opens to the reasons behind it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QListView,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from vtt.model.log import LogEntry
from vtt.projection.log import log_markdown
from vtt.storage.atomic import write_atomically
from vtt.ui.gm.files.pickers import ask_to_write
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.theme import icon, theme
from vtt.ui.widgets import button, column, label, row

_SHOWN = 300  # older entries are in the export
_REASONS = Qt.ItemDataRole.UserRole
_OPEN = Qt.ItemDataRole.UserRole + 1
_GUTTER, _PAD = 24, 4
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


class LogPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._entries: list[LogEntry] = []
        self._empty = label("Moves, rolls and rulings appear here. Click one to see why.", "muted", wrap=True)
        self._list = QListWidget()
        self._list.setAccessibleName("Log entries")
        self._list.setItemDelegate(_EntryDelegate(self._list))
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.itemClicked.connect(self._toggle)
        self._list.itemActivated.connect(lambda item: self._toggle(item) if self._list.hasFocus() else None)
        export = button("Export as Markdown…", lambda: export_log(desk), icon="mdi6.export")
        self.setLayout(column(self._empty, self._list, row(None, export), margin=8))

    def refresh(self) -> None:
        wanted = self._desk.game.log[-_SHOWN:]
        kept = {id(entry) for entry in wanted}
        for index in reversed(range(len(self._entries))):
            if id(self._entries[index]) not in kept:
                del self._entries[index]
                self._list.takeItem(index)
        listed = {id(entry) for entry in self._entries}
        for index, entry in enumerate(wanted):
            if id(entry) not in listed:
                self._entries.insert(index, entry)
                item = QListWidgetItem(entry.text)
                item.setData(_REASONS, "\n".join(entry.why))
                self._list.insertItem(index, item)
        self._empty.setVisible(not wanted)
        if listed != kept:
            self._list.scrollToBottom()

    def _toggle(self, item: QListWidgetItem) -> None:
        item.setData(_OPEN, not item.data(_OPEN))
        self._list.doItemsLayout()
        self._list.scrollToItem(item)


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(1, sum(height for *_, height in self._parts(index)) + 2 * _PAD)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.save()
        box = option.rect
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus) or index.data(_OPEN):
            painter.fillRect(box, QColor(theme().card))
        if index.data(_REASONS):
            chevron = icon("mdi6.chevron-down" if index.data(_OPEN) else "mdi6.chevron-right", "muted")
            chevron.paint(painter, QRect(box.left() + 3, box.top() + _PAD, 16, 16))
        top = box.top() + _PAD
        for text, font, colour, height in self._parts(index):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(QRect(box.left() + _GUTTER, top, self._width(), height), _WRAP, text)
            top += height
        painter.restore()

    def _width(self) -> int:
        return self._view.width() - _GUTTER - 12

    def _parts(self, index: QModelIndex | QPersistentModelIndex) -> list[tuple[str, QFont, str, int]]:
        small = self._view.font()
        small.setPixelSize(11)
        parts = [(index.data(), self._view.font(), theme().text)]
        if index.data(_OPEN) and index.data(_REASONS):
            parts.append((index.data(_REASONS), small, theme().muted))
        room = QRect(0, 0, self._width(), 0)
        return [
            (text, font, colour, QFontMetrics(font).boundingRect(room, _WRAP, text).height())
            for text, font, colour in parts
        ]


def export_log(desk: Desk) -> None:
    if path := ask_to_write(desk.window, "Export the log", f"{desk.session.title} log", ".md"):
        write_atomically(path, log_markdown(desk.game).encode())
        desk.toasts.show(f"The log is in {path.name}.")
