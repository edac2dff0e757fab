"""Choosing a token's icon."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListView, QListWidget, QListWidgetItem, QWidget

from vtt.ui.board.tokens.emblems import emblem
from vtt.ui.glyphs import charmap
from vtt.ui.theme import icon
from vtt.ui.widgets import button, column, describe, label, row

_FONTS = ("mdi6", "fa6s")
_MOST = 120
_USUAL = (
    "knight fighter guard orc ogre goblin archer rogue wizard cleric druid bard monk cultist king commoner skeleton "
    "zombie ghost demon dragon golem elemental ooze fungus treant wolf dog cat horse rat bat spider beetle snake frog "
    "worm owl crow shark fish"
)


@cache
def _all_names() -> list[str]:
    return sorted((f"{font}.{name}" for font in _FONTS for name in charmap(font)), key=len)


def icons_for(text: str) -> list[str]:
    words = text.lower().split()
    if not words:
        return [emblem(word) for word in _USUAL.split()]
    named = (name for name in _all_names() if all(word in name[5:] for word in words))
    return list(dict.fromkeys(filter(None, (emblem(text), *named))))[:_MOST]


class IconPicker(QFrame):
    def __init__(self, beside: QWidget, chosen: Callable[[str], object]) -> None:
        super().__init__(beside, Qt.WindowType.Popup)
        self.setProperty("look", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._chosen = chosen
        self._search = QLineEdit(placeholderText="Search: skull, wolf, sword…")
        describe(self._search, "Search icons")
        self._icons = QListWidget()
        self._icons.setViewMode(QListView.ViewMode.IconMode)
        self._icons.setMovement(QListView.Movement.Static)
        self._icons.setIconSize(QSize(28, 28))
        self._icons.setGridSize(QSize(40, 40))
        describe(self._icons, "Icons")
        self._count = label(look="small")
        automatic = button("From its name", lambda: self._choose(""), tip="Let the creature's name pick the icon.")
        self.setLayout(column(self._search, self._icons, row(self._count, None, automatic), margin=8))
        self._search.textChanged.connect(self._list)
        self._search.returnPressed.connect(lambda: self._pick(self._icons.item(0)))
        self._icons.itemClicked.connect(self._pick)
        self._icons.itemActivated.connect(self._pick)
        self._list("")
        self.resize(400, 310)
        self.move(beside.mapToGlobal(beside.rect().bottomLeft()))
        self.show()
        self._search.setFocus()

    def _list(self, text: str) -> None:
        self._icons.clear()
        names = icons_for(text)
        for name in names:
            item = QListWidgetItem(icon(name), "", self._icons)
            item.setData(Qt.ItemDataRole.UserRole, name)
            for role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
                item.setData(role, name.partition(".")[2].replace("-", " "))
        self._count.setText("" if names else "No icon has that name.")

    def _pick(self, item: QListWidgetItem | None) -> None:
        if item:
            self._choose(item.data(Qt.ItemDataRole.UserRole))

    def _choose(self, name: str) -> None:
        self._chosen(name)
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter stops here, or the editor behind would take it as Save."""
        if event.key() == Qt.Key.Key_Escape:
            self.close()
