"""Picking bundled spells, features and traits. It stays open, as a caster has many."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from vtt.rules.abilities import Ability
from vtt.rulesets.compendium import Section
from vtt.tactics.wording import listed
from vtt.ui.gm.creatures import catalogue
from vtt.ui.gm.creatures.catalogue import Listed
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.keys import ENTER
from vtt.ui.theme import theme
from vtt.ui.widgets import Segments, button, column, describe, frame, label, row, scrolling

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}
_WIDTHS = (230, 56, 100)


class BundledPicker(QWidget):
    """`take` adds one to the creature, and says what came of it."""

    def __init__(
        self,
        shelf: Shelf,
        tier_name: str,
        words: Callable[[Ability], str],
        take: Callable[[Listed], str],
        done: Callable[[], object],
    ) -> None:
        super().__init__()
        self._shelf, self._tier_name, self._words, self._take, self._done = shelf, tier_name, words, take, done
        self._found: list[Listed] = []
        self.search = QLineEdit(placeholderText=f"Name, class or {tier_name}, as wizard 3", clearButtonEnabled=True)
        describe(self.search, "Search the bundled abilities", "The arrows pick one, and Enter adds it.")
        sections: list[tuple[Section | None, str, str]] = [(None, "All", "")]
        sections += [(key, name, "") for key, name in catalogue.SECTIONS.items()]
        self._section = Segments(sections, None, lambda _: self._list_matches())
        self._list = QTreeWidget()
        self._list.setHeaderLabels(["Name", tier_name.capitalize(), "Play", "For"])
        self._list.setRootIsDecorated(False)
        self._list.setUniformRowHeights(True)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setAccessibleName("Bundled abilities")
        for place, width in enumerate(_WIDTHS):
            self._list.setColumnWidth(place, width)
        self._text, self._news = label(wrap=True), label(look="small")
        self._text.setAccessibleName("The bundled ability in words")
        card = scrolling(frame(column(self._text, None, margin=8), "card"))
        card.setFixedHeight(120)
        self._add = button("Add to the creature", self._add_current, icon="mdi6.plus")
        foot = row(self._news, None, self._add, button("Done", done))
        self.setLayout(column(row(self.search, self._section), self._list, card, foot))
        self.search.textChanged.connect(self._list_matches)
        self._list.currentItemChanged.connect(self._describe)
        self._list.itemDoubleClicked.connect(self._add_current)
        shelf.grown.connect(self._list_matches)
        self._list_matches()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS:
            self._go_to(self._list.currentIndex().row() + _STEPS[key])
        elif key in ENTER:
            self._add_current()
        elif key == Qt.Key.Key_Escape:
            self._done()
        else:
            super().keyPressEvent(event)

    @property
    def _current(self) -> Listed | None:
        index = self._list.currentIndex()
        return self._found[index.row()] if index.isValid() else None

    def _list_matches(self, *_: object) -> None:
        every = self._shelf.catalogue()
        wanted = [each for each in every or () if self._section.value in (None, each.section)]
        self._list.clear()
        self._found = catalogue.search(wanted, self.search.text(), self._tier_name)
        self._list.addTopLevelItems([*map(_item, self._found)])
        self._news.setText("Reading them…" if every is None else f"{len(self._found)} of {len(every)}")
        self._go_to(0)
        self._describe()

    def _go_to(self, place: int) -> None:
        if item := self._list.topLevelItem(max(0, min(place, len(self._found) - 1))):
            self._list.setCurrentItem(item)

    def _describe(self, *_: object) -> None:
        self._add.setEnabled(self._current is not None)
        if self._current is None:
            self._text.clear()
            return
        first, *brought = self._current.bundle.abilities.values()
        along = listed([*(each.label for each in brought), *self._current.bundle.forms])
        self._text.setText(self._words(first) + (f"\nIt brings {along}." if along else ""))

    def _add_current(self, *_: object) -> None:
        if self._current:
            self._news.setText(self._take(self._current))
            self.search.setFocus()
            self.search.selectAll()


def _item(each: Listed) -> QTreeWidgetItem:
    tier = str(each.ability.tier) if each.section == "spells" else ""
    mark = catalogue.mark(*each.bundle.abilities.values())
    item = QTreeWidgetItem([each.name, tier, mark or "runs whole", each.about])
    item.setForeground(2, QColor(theme().accent if mark else theme().muted))
    return item
