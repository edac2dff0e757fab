"""A stat block's spells and special abilities: a list, a form for the chosen one, and what it does in words."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from vtt.errors import VttError
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.projection.turn.describing import effect_words, in_full, supposed
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect
from vtt.ui.gm.creatures.ability_edits import forms_named, kind_of, new_ability, problem_with
from vtt.ui.gm.creatures.ability_form import AbilityForm
from vtt.ui.gm.creatures.form_picker import FormPicker
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.creatures.stowing import STOWED_TIP, is_stowed, regeared
from vtt.ui.widgets import button, check_box, clear, column, describe, frame, icon_button, label, row, scrolling

_ADVICE = (
    "Spells, potions, breath weapons, auras and the like. Add one, and it is among the creature's actions in the "
    "Fight panel, with its price, its rolls and its effects worked out."
)


class _Entry(Struct):
    ability: Ability
    original: Ability | None = None
    old_key: str = ""
    stowed: bool | None = None  # None leaves it to play

    @property
    def key(self) -> str:
        named = self.original and self.original.label == self.ability.label
        return self.old_key if named else ability_key(self.ability.label)


class AbilitiesPage(QWidget):
    def __init__(self, game: Game, shelf: Shelf, creature: Creature, edited: Callable[[], object]) -> None:
        super().__init__()
        self._game, self._shelf, self._creature, self._edited = game, shelf, creature, edited
        self._entries = [_Entry(ability, ability, key) for key, ability in creature.abilities.items()]
        self._copied: dict[str, Creature] = {}
        self._form: AbilityForm | None = None
        self._list = QListWidget()
        self._list.setFixedWidth(170)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self._list, "Abilities")
        self._list.addItems([entry.ability.label for entry in self._entries])
        self._list.currentRowChanged.connect(lambda _: self._open())
        self._remove = icon_button("mdi6.delete-outline", "Remove the ability", self._remove_chosen)
        self._stowed = check_box("Stowed", False, self._stow, STOWED_TIP)
        self._words, self._problem = label(wrap=True), label(look="danger", wrap=True)
        self._words.setAccessibleName("The ability in words")
        self._summary = frame(column(self._words, self._problem, spacing=2, margin=8), "card")
        self._place = column()
        self._place.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(frame(self._place))
        tools = row(button("Add ability", self._add, icon="mdi6.plus"), None, self._remove, spacing=2)
        layout = row(
            column(self._list, self._stowed, tools), column(self._scroll, self._summary), spacing=14, margin=12
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._built = False

    def showEvent(self, _: object) -> None:
        """Most edits never come to this page, so its form waits until one does."""
        if not self._built:
            self._built = True
            self._choose(0)

    def applied(self, creature: Creature) -> Creature:
        first = self._creature.abilities
        changed = [entry for entry in self._entries if entry.ability != entry.original or entry.stowed is not None]
        removed = first.keys() - {entry.old_key for entry in self._entries}
        if not (changed or removed or self._copied):
            return creature
        edited = {entry.old_key: entry for entry in changed if entry.ability != entry.original}
        pairs = [
            (edited[key].key, edited[key].ability) if key in edited else (key, ability)
            for key, ability in creature.abilities.items()
            if key not in removed
        ]
        abilities = dict(pairs) | {entry.key: entry.ability for entry in changed if entry.original is None}
        moved = dict.fromkeys(removed, "") | {entry.old_key: entry.key for entry in changed if entry.original}
        stowed = {entry.key: entry.stowed for entry in changed if entry.stowed is not None}
        return creature.but(
            abilities=abilities,
            forms=self._forms(creature, abilities),
            spent={new: n for key, n in creature.spent.items() if (new := moved.get(key, key))},
            gear=regeared(creature, moved, stowed),
        )

    def reflect(self, creature: Creature) -> str:
        problems = []
        for index, entry in enumerate(self._entries):
            chosen, words = index == self._list.currentRow(), ""
            problem = self._problem_with(entry) if entry.ability != entry.original else ""
            if chosen and not problem:
                words = self._in_words(creature, entry)
            kind = kind_of(self._game.rules, entry.ability).label or "Ability"
            gist = "⚠ needs a fix" if problem else kind + ", stowed" * is_stowed(creature, entry.key)
            self._list.item(index).setText(f"{entry.ability.label}\n{gist}")
            if chosen:
                self._stowed.setChecked(is_stowed(creature, entry.key))
                for widget, text in ((self._words, words), (self._problem, problem)):
                    widget.setText(text)
                    widget.setVisible(bool(text))
            if problem:
                problems.append(f"{entry.ability.label or 'An ability'}. {problem}")
        return next(iter(problems), "")

    @property
    def _chosen(self) -> _Entry | None:
        return self._entries[self._list.currentRow()] if self._list.currentRow() >= 0 else None

    def _forms(self, creature: Creature, abilities: dict[str, Ability]) -> dict[str, Creature]:
        """A form goes with the last ability that named it. One that none ever named stays."""
        named = {name for ability in abilities.values() for name in forms_named(ability)}
        lost = {name for ability in creature.abilities.values() for name in forms_named(ability)} - named
        copied = {name: form for name, form in self._copied.items() if name.casefold() in named}
        lost |= {name.casefold() for name in copied}
        return {name: form for name, form in creature.forms.items() if name.casefold() not in lost} | copied

    def _problem_with(self, entry: _Entry) -> str:
        if not entry.key:
            return "Give it a name, with a letter or a digit in it."
        if any(other.key == entry.key for other in self._entries if other is not entry):
            return "Another ability has this name."
        return problem_with(self._game.rules, entry.ability, entry.original)

    def _in_words(self, creature: Creature, entry: _Entry) -> str:
        try:
            words = in_full(supposed(self._game, creature, entry.ability))
        except VttError as error:
            return str(error)
        hidden = self._game.rules.actions.get(entry.key)
        return f"{words} For this creature it takes the place of the ruleset's {hidden.label}." if hidden else words

    def _effect_words(self, effect: AnyEffect) -> str:
        try:
            words = effect_words(supposed(self._game, self._creature, Ability("")), effect)
        except VttError:
            words = ""
        return f"{words[:1].upper()}{words[1:] or 'An effect that this form has no controls for'} (kept as it is)"

    def _choose(self, index: int) -> None:
        self._list.blockSignals(True)
        self._list.setCurrentRow(min(index, len(self._entries) - 1))
        self._list.blockSignals(False)
        self._open()

    def _open(self) -> None:
        clear(self._place)
        self._form, entry = None, self._chosen
        for widget in (self._summary, self._stowed):
            widget.setVisible(entry is not None)
        self._remove.setEnabled(entry is not None)
        if entry is None:
            self._place.addWidget(label(_ADVICE, "muted", wrap=True), 0, Qt.AlignmentFlag.AlignTop)
        else:
            rules, words = self._game.rules, self._effect_words
            self._form = AbilityForm(rules, entry.ability, words, self._pick_form, self._form_edited, self._reshape)
            self._place.addWidget(self._form)
        self._edited()

    def _form_edited(self) -> None:
        if self._form and self._chosen:
            self._chosen.ability = self._form.ability
            self._form.arrange()
            self._edited()

    def _reshape(self, ability: Ability) -> None:
        """The keyboard stays on the control that had it."""
        if self._chosen is None:
            return
        focused = self.focusWidget()
        self._chosen.ability, name = ability, focused.accessibleName() if focused else ""
        self._open()
        if self._form and name:
            self._form.show()
            for control in [each for each in self._form.findChildren(QWidget) if each.accessibleName() == name][:1]:
                control.setFocus()

    def _pick_form(self, beside: QWidget, take: Callable[[str], None]) -> None:
        def copy(form: Creature) -> None:
            self._copied[form.name] = form
            take(form.name)

        FormPicker(beside, self._shelf, copy)

    def _stow(self, stowed: bool) -> None:
        if entry := self._chosen:
            entry.stowed = stowed
            self._edited()

    def _add(self) -> None:
        taken = {entry.key for entry in self._entries}
        number = next(n for n in range(1, len(taken) + 2) if ability_key(f"Ability {n}") not in taken)
        self._entries.append(_Entry(new_ability(self._game.rules, f"Ability {number}")))
        self._list.addItem("")
        self._choose(len(self._entries))
        if self._form:
            self._form.show()
            self._form.name.setFocus()
            self._form.name.selectAll()

    def _remove_chosen(self) -> None:
        index = self._list.currentRow()
        self._list.blockSignals(True)
        self._list.takeItem(index)
        self._list.blockSignals(False)
        del self._entries[index]
        self._choose(index)
