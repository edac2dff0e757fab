"""Choosing the library creature that an ability summons, or turns its user into."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

from vtt.errors import VttError
from vtt.model.creature import Creature
from vtt.storage import bestiary
from vtt.ui.gm.creatures.entry_list import EntryList, SearchBox
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.widgets import column, label

_WIDTH, _HEIGHT = 340, 330


def as_form(entry: Creature) -> Creature:
    """A stat block inside another has no picture, as nothing would keep one for it."""
    forms = {name: as_form(form) for name, form in entry.forms.items()}
    return entry.but(picture="", kind="", hp=entry.max_hp, forms=forms)


class FormPicker(QFrame):
    def __init__(self, beside: QWidget, shelf: Shelf, chosen: Callable[[Creature], object]) -> None:
        super().__init__(beside, Qt.WindowType.Popup)
        self.setProperty("look", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._shelf, self._chosen = shelf, chosen
        entries, found = shelf.entries(), EntryList(shelf)
        found.show_entries(entries)
        found.chosen.connect(self._take)
        search = SearchBox(found, "Search for a form")
        search.textChanged.connect(lambda text: found.show_entries(bestiary.search(entries, text)))
        self._note = label("Its stat block is copied, without its picture.", "small", wrap=True)
        self.setLayout(column(search, found, self._note, margin=8))
        self.resize(_WIDTH, _HEIGHT)
        below = beside.mapToGlobal(beside.rect().bottomLeft())
        fits = below.y() + _HEIGHT <= beside.screen().availableGeometry().bottom()
        self.move(below if fits else below - QPoint(0, _HEIGHT + beside.height()))
        self.show()
        search.setFocus()

    def _take(self, entry: Creature) -> None:
        try:
            form = as_form(self._shelf.take(entry)[0])
        except VttError as error:
            self._note.setText(str(error))
            return
        self.close()
        self._chosen(form)
