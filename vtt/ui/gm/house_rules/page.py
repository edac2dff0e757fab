"""The house-rules page. Each change is made at once, and undoes like any other."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLabel, QSpinBox

from vtt.engine.play.rules import ChangeRules, SetNumber
from vtt.errors import VttError
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.storage.atomic import write_atomically
from vtt.ui.gm.files.pickers import ask_to_open, ask_to_write
from vtt.ui.gm.house_rules.options import OPTIONS, HouseOption, book_of, house_rules_toml
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.keys import ENTER
from vtt.ui.widgets import button, clear, column, combo_box, describe, frame, label, row, scrolling, spin_box

_MOST = 10_000
_CONTROL_WIDTH = 190


class HouseRulesPage(QDialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window)
        self.setWindowTitle("House rules")
        self.setAccessibleName("House rules")
        self._desk = desk
        self._shown: Ruleset | None = None
        self._ruleset = QComboBox()
        describe(self._ruleset, "Ruleset", "Creatures keep their stats. A fight ends if turns work differently.")
        self._ruleset.activated.connect(self._ruleset_chosen)
        load = button("Open a file…", partial(self._attempt, self._load), tip="A ruleset in TOML.")
        self._credit = label(look="small", wrap=True)
        self._options: list[tuple[HouseOption, QComboBox, QLabel]] = []
        self._number_boxes: dict[str, QSpinBox] = {}
        self._numbers = _grid()
        options = _grid()
        for line, option in enumerate(OPTIONS):
            choices = [(value, name) for value, name, _ in option.choices]
            box = combo_box(option.name, choices, None, partial(self._set, option))
            meaning = label(look="small", wrap=True)
            self._options.append((option, box, meaning))
            for place, widget in enumerate((label(option.name), box, meaning)):
                options.addWidget(widget, line, place)
            options.setRowMinimumHeight(line, 34)
        self._numbers_heading = label("NUMBERS OF THIS GAME", "heading")
        self._problem = label(look="danger", wrap=True)
        self._news = label(look="muted", wrap=True)
        self._reset = button("Back to the book", self._back_to_book, tip="Undo every house rule. The numbers stay.")
        save = button("Save as a file…", partial(self._attempt, self._save), tip="To use again, or to edit further.")
        picker = row(self._ruleset, load)
        picker.setStretch(0, 1)
        body = column(
            *(label("RULESET", "heading"), picker, self._credit),
            *(label("ON THE MAP", "heading"), options),
            *(self._numbers_heading, self._numbers, None),
            spacing=8,
        )
        foot = row(save, self._reset, None, button("Close", self.close, look="primary"))
        self.setLayout(column(scrolling(frame(body)), self._problem, self._news, foot, spacing=8, margin=14))
        self.resize(680, 540)
        for key, step in ((QKeySequence.StandardKey.Undo, "Undo"), (QKeySequence.StandardKey.Redo, "Redo")):
            QShortcut(key, self).activated.connect(partial(desk.actions.trigger, step))
        desk.changed.connect(self._game_changed)
        desk.page_changed.connect(self._page_changed)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._say()
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a number must not press whichever button Qt takes for the default."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)

    @property
    def _rules(self) -> Ruleset:
        return self._desk.game.rules

    def _game_changed(self, events: object) -> None:
        if self.isVisible() and self._rules is not self._shown:
            self._say()
            self._refresh()

    def _page_changed(self) -> None:
        if not self._desk.playing:
            self.close()

    def _refresh(self) -> None:
        rules = self._shown = self._rules
        book = book_of(rules)
        self._ruleset.clear()
        for name in bundled_names():
            self._ruleset.addItem(load_ruleset(name).title or name, name)
        if book is None:
            self._ruleset.addItem(f"{rules.title or rules.name} (from a file)", rules.name)
        self._ruleset.setCurrentIndex(self._ruleset.findData(rules.name))
        self._credit.setText(rules.credit)
        self._credit.setVisible(bool(rules.credit))
        self._reset.setEnabled(book is not None and self._by_the_book(book) != rules)
        for option, box, meaning in self._options:
            values = [value for value, _, _ in option.choices]
            box.setCurrentIndex(values.index(option.of(rules)) if option.of(rules) in values else -1)
            changed = book is not None and option.of(book) != option.of(rules)
            meaning.setText("House rule. " * changed + option.meaning(rules))
        self._show_numbers(rules.numbers)

    def _show_numbers(self, numbers: dict[str, int]) -> None:
        if list(numbers) != list(self._number_boxes):
            clear(self._numbers)
            self._number_boxes = {}
            for line, (key, value) in enumerate(numbers.items()):
                name = key.replace("_", " ").capitalize()
                box = self._number_boxes[key] = spin_box(name, value, -_MOST, _MOST, partial(self._set_number, key))
                box.setKeyboardTracking(False)
                self._numbers.addWidget(label(name, wrap=True), line, 0)
                self._numbers.addWidget(box, line, 1)
        for key, box in self._number_boxes.items():
            box.setValue(numbers[key])
        self._numbers_heading.setVisible(bool(numbers))

    def _say(self, news: str = "", problem: str = "") -> None:
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))
        self._news.setText(news or "Changes apply at once and are saved with the game. Undo takes each one back.")

    def _attempt(self, deed: Callable[[], object]) -> None:
        self._say()
        try:
            deed()
        except VttError as error:
            self._refresh()
            self._say(problem=str(error))

    def _change(self, rules: Ruleset) -> None:
        if rules != self._rules:
            fighting = self._desk.game.scene.fight is not None
            self._desk.session.do(ChangeRules(rules))
            if fighting and self._desk.game.scene.fight is None:
                self._say("Turns work differently under these rules, so the fight has ended. Undo brings it back.")

    def _set(self, option: HouseOption, value: Any) -> None:
        self._attempt(partial(self._change, option.set(self._rules, value)))

    def _set_number(self, key: str, value: int) -> None:
        if self._rules.numbers.get(key, value) != value:
            self._attempt(partial(self._desk.session.do, SetNumber(key, value)))

    def _ruleset_chosen(self, index: int) -> None:
        if (name := self._ruleset.itemData(index)) != self._rules.name:
            self._attempt(lambda: self._change(load_ruleset(name)))

    def _by_the_book(self, book: Ruleset) -> Ruleset:
        return replace(book, numbers={key: self._rules.numbers.get(key, value) for key, value in book.numbers.items()})

    def _back_to_book(self) -> None:
        if book := book_of(self._rules):
            self._attempt(partial(self._change, self._by_the_book(book)))

    def _load(self) -> None:
        if path := ask_to_open(self):
            self._change(load_ruleset(str(path)))

    def _save(self) -> None:
        if path := ask_to_write(self, "Save the rules", "House rules", ".toml"):
            self._desk.session.inputs.protect(path, self._desk.game, saving="rules")
            write_atomically(path, house_rules_toml(self._rules, path.stem).encode())
            self._say(f"Saved as {path}.")


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setColumnMinimumWidth(0, 100)
    grid.setColumnMinimumWidth(1, _CONTROL_WIDTH)
    grid.setColumnStretch(2, 1)
    return grid
