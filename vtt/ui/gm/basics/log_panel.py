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
from vtt.projection.gm.log import log_entries, log_length, log_markdown
from vtt.storage.atomic import write_atomically
from vtt.ui.gm.files.pickers import ask_to_write
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.theme import icon, theme
from vtt.ui.widgets import button, column, frame, icon_button, label, row

_SHOWN = 300  # at a time
_REASONS = Qt.ItemDataRole.UserRole
_OPEN = Qt.ItemDataRole.UserRole + 1
_GUTTER, _PAD = 24, 4
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


class LogPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._entries: list[LogEntry] = []
        self._end: int | None = None  # of the stretch on show; None follows the latest entry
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
        self._place = label(look="muted")
        self._back = (
            icon_button("mdi6.page-first", "First entries", lambda: self._go_to(0)),
            icon_button("mdi6.chevron-left", "Earlier entries", lambda: self._turn(-_SHOWN)),
        )
        self._on = (
            icon_button("mdi6.chevron-right", "Later entries", lambda: self._turn(_SHOWN)),
            icon_button("mdi6.page-last", "Latest entries", lambda: self._go_to(log_length(desk.game))),
        )
        self._pager = frame(row(*self._back, None, self._place, None, *self._on, spacing=0))
        self.setLayout(column(self._empty, self._list, self._pager, row(None, export), margin=8))
        desk.opened.connect(self._follow)

    def refresh(self) -> None:
        game = self._desk.game
        length = log_length(game)
        if self._end is not None and self._end >= length:
            self._end = None
        end = self._end or length
        start = max(0, end - _SHOWN)
        self._place.setText(f"{start + 1:,}–{end:,} of {length:,}")
        self._pager.setVisible(length > _SHOWN)
        for buttons, enabled in ((self._back, start > 0), (self._on, end < length)):
            for each in buttons:
                each.setEnabled(enabled)
        wanted = list(log_entries(game, start, end))
        if wanted != self._entries:
            self._show(wanted)
        self._empty.setVisible(not wanted)

    def _follow(self) -> None:
        self._end = None

    def _turn(self, by: int) -> None:
        self._go_to((self._end or log_length(self._desk.game)) + by)

    def _go_to(self, end: int) -> None:
        self._end = max(_SHOWN, end)
        self.refresh()

    def _show(self, wanted: list[LogEntry]) -> None:
        """The rows of entries that stay are left alone, and so stay open."""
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
        game = desk.game
        desk.session.inputs.protect(path, game)
        desk.jobs.run(
            "Exporting the log",
            lambda _: write_atomically(path, log_markdown(game).encode(errors="replace")),
            lambda _: desk.toasts.show(f"The log is in {path.name}."),
            cancellable=False,
        )
