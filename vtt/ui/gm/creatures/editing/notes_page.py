"""The GM's notes on a creature, and the injuries that have stayed with it."""

from collections import Counter

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.model.creature import Creature
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.forms.form import Form
from vtt.ui.widgets import column, describe, label


class NotesPage(QWidget):
    def __init__(self, rules: Ruleset, creature: Creature) -> None:
        super().__init__()
        self._first = creature
        self._form = Form(rules.grid, lambda: None)
        notes = _text("Notes", creature.notes, "For the GM alone. The library's search reads the first line.")
        injuries = _text("Injuries", "\n".join(creature.injuries), "One to a line. They stay until you take them off.")
        self._form.watch("notes", notes.toPlainText)
        self._form.watch("injuries", lambda: tuple(filter(None, map(str.strip, injuries.toPlainText().splitlines()))))
        layout = column(label("NOTES", "heading"), notes, label("INJURIES", "heading"), injuries, margin=12)
        layout.setStretchFactor(notes, 3)
        layout.setStretchFactor(injuries, 1)
        self.setLayout(layout)

    def applied(self, creature: Creature) -> Creature:
        changes = self._form.changes
        if "injuries" in changes:
            since = Counter(creature.injuries) - Counter(self._first.injuries)
            changes["injuries"] += tuple(since.elements())
        return creature.but(**changes)

    def reflect(self, creature: Creature) -> str:
        return ""


def _text(name: str, text: str, example: str) -> QPlainTextEdit:
    box = QPlainTextEdit(placeholderText=example)
    box.setPlainText(text)
    box.setTabChangesFocus(True)
    describe(box, name)
    return box
