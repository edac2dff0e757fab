"""Choosing the library creature that an ability summons, or turns its user into."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

from vtt.errors import VttError
from vtt.model.creature import Creature
from vtt.ui.gm.creatures.entry_list import EntryList, SearchBox
from vtt.ui.gm.creatures.forms.ability_edits import forms_named
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.widgets import column, label

_WIDTH, _HEIGHT = 340, 330


def as_form(entry: Creature) -> Creature:
    """A stat block inside another has no picture, as nothing would keep one for it."""
    forms = {name: as_form(form) for name, form in entry.forms.items()}
    return entry.but(picture="", kind="", hp=entry.max_hp, forms=forms)


class Forms:
    """Those that have been copied in during an edit."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.copied: dict[str, Creature] = {}

    def pick(self, beside: QWidget, take: Callable[[str], None]) -> None:
        def copy(form: Creature) -> None:
            self.copied[form.name] = form
            take(form.name)

        FormPicker(beside, self._shelf, copy)

    def applied(self, before: Creature, after: Creature) -> Creature:
        """A form goes with the last ability that named it. One that none ever named stays."""
        if not (self.copied or before.forms):
            return after
        named = forms_named((after.abilities, after.attacks))
        copied = {name: form for name, form in self.copied.items() if name.casefold() in named}
        lost = forms_named((before.abilities, before.attacks)) - named | {name.casefold() for name in copied}
        return after.but(
            forms={name: form for name, form in after.forms.items() if name.casefold() not in lost} | copied
        )


class FormPicker(QFrame):
    def __init__(self, beside: QWidget, shelf: Shelf, chosen: Callable[[Creature], object]) -> None:
        super().__init__(beside, Qt.WindowType.Popup)
        self.setProperty("look", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._shelf, self._chosen = shelf, chosen
        found = EntryList(shelf)
        found.chosen.connect(self._take)
        search = SearchBox(found, "Search for a form")
        found.follow(search)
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
