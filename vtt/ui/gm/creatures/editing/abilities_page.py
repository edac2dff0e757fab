"""A stat block's spells and special abilities: a list, a form for the chosen one, and what it does in words."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from vtt.memo import memo
from vtt.model.abilities import ability_key, of_its_kind, takes_slot
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.gear import weapons_of
from vtt.rules.abilities import Ability
from vtt.tactics.wording import listed
from vtt.ui.gm.creatures.catalogue import Listed, has_catalogue, mark
from vtt.ui.gm.creatures.editing.bundled_picker import BundledPicker
from vtt.ui.gm.creatures.editing.form_picker import Forms
from vtt.ui.gm.creatures.editing.in_words import InWords
from vtt.ui.gm.creatures.editing.stowing import STOWED_TIP, is_stowed, regeared
from vtt.ui.gm.creatures.forms.ability_edits import kind_of, knowing, new_ability, problem_with
from vtt.ui.gm.creatures.forms.ability_form import AbilityForm
from vtt.ui.gm.creatures.forms.form import Form, start_naming
from vtt.ui.gm.creatures.forms.pieces import Kit, scrolling_form
from vtt.ui.gm.creatures.forms.wording import ability_words, kept_effect_words
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.widgets import button, check_box, clear, column, describe, frame, icon_button, label, row

_MOST_SLOTS = 99
_whole = memo(256)(of_its_kind)  # asked of every ability at every keystroke
_ADVICE = (
    "Spells, potions, breath weapons, auras and the like. Add one, and it is among the creature's actions in the "
    "Fight panel, with its price, its rolls and its effects worked out."
)


class _Entry(Struct):
    ability: Ability
    original: Ability | None = None
    old_key: str = ""
    stowed: bool | None = None  # None leaves it to play
    bundled: Ability | None = None  # what a new one started from

    @property
    def key(self) -> str:
        named = self.original and self.original.label == self.ability.label
        return self.old_key if named else ability_key(self.ability.label)


class AbilitiesPage(QWidget):
    def __init__(
        self, game: Game, shelf: Shelf, creature: Creature, forms: Forms, edited: Callable[[], object]
    ) -> None:
        super().__init__()
        self._game, self._shelf, self._creature, self._forms, self._edited = game, shelf, creature, forms, edited
        self._now = creature  # with every page's edits
        self._entries = [_Entry(ability, ability, key) for key, ability in creature.abilities.items()]
        self._form: AbilityForm | None = None
        self._picker: BundledPicker | None = None
        self._list = QListWidget()
        self._list.setFixedWidth(190)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self._list, "Abilities")
        self._list.addItems([entry.ability.label for entry in self._entries])
        self._list.currentRowChanged.connect(lambda _: self._open())
        self._list.clicked.connect(lambda _: self._open() if self._picking else None)
        self._remove = icon_button("mdi6.delete-outline", "Remove the ability", self._remove_chosen)
        self._stowed = check_box("Stowed", False, self._stow, STOWED_TIP)
        self._summary = InWords("The ability in words")
        self._place = column()
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(scrolling_form(self._place), self._summary)))
        tools = row(button("Add ability", self._add, icon="mdi6.plus"), None, self._remove, spacing=2)
        tip = "Spells, class features and traits. You can change one once it is added."
        bundled = (
            [button("Pick bundled…", self._pick, icon="mdi6.book-open-variant", tip=tip)]
            if has_catalogue(shelf.ruleset)
            else []
        )
        self._slots = Form(game.rules.grid, edited)
        self._slot_row = self._slot_boxes()
        left = column(self._list, self._stowed, tools, *bundled)
        layout = row(left, column(self._slot_row, self._stack), spacing=14, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def showEvent(self, _: object) -> None:
        """Most edits never come to this page, so its form waits until one does. Attacks may have changed since."""
        if self._chosen is None and not self._picking:
            self._choose(0)
        elif self._chosen and self._chosen.ability.multiattack and not self._picking:
            self._open()

    @property
    def renamed(self) -> dict[str, str]:
        """New names, by the keys of the old."""
        return {e.old_key: e.ability.label for e in self._entries if e.original and e.key not in ("", e.old_key)}

    def open_multiattack(self) -> None:
        """The one that it has, or else a new one."""
        found = [place for place, entry in enumerate(self._entries) if entry.ability.multiattack]
        if not found:
            first = tuple(attack.name for attack in self._now.attacks[:1])
            self._append(_Entry(Ability("Multiattack", multiattack=(first * 2,))))
        self._choose(found[0] if found else len(self._entries))

    def applied(self, creature: Creature) -> Creature:
        first = self._creature.abilities
        if self._slots.changes:
            slots = list(self._slots.values.values())
            creature = creature.but(
                slots=tuple(slots[: max((n for n, most in enumerate(slots, 1) if most), default=0)])
            )
        changed = [entry for entry in self._entries if entry.ability != entry.original or entry.stowed is not None]
        removed = first.keys() - {entry.old_key for entry in self._entries}
        if not (changed or removed):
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
            spent={new: n for key, n in creature.spent.items() if (new := moved.get(key, key))},
            gear=regeared(creature, moved, stowed),
        )

    def reflect(self, creature: Creature) -> str:
        problems, self._now = [], creature
        for index, entry in enumerate(self._entries):
            ability = creature.abilities.get(entry.key, entry.ability)
            problem = self._problem_with(entry) or self._missing(creature, entry, ability)
            gist = "⚠ needs a fix" if problem else self._gist(creature, entry)
            self._list.item(index).setText(f"{entry.ability.label}\n{gist}")
            if index == self._list.currentRow():
                self._stowed.setChecked(is_stowed(creature, entry.key))
                words = "" if problem else self._in_words(creature, entry.key, ability)
                self._summary.say(words, problem or self._lack_of_slots(creature, ability))
            if problem:
                problems.append(f"{entry.ability.label or 'An ability'}. {problem}")
        casts = any(takes_slot(_whole(self._game.rules, entry.ability)) for entry in self._entries)
        self._slot_row.setVisible(bool(casts or self._creature.slots or creature.slots))
        return next(iter(problems), "")

    @property
    def _picking(self) -> bool:
        return self._stack.currentIndex() > 0

    @property
    def _chosen(self) -> _Entry | None:
        return self._entries[self._list.currentRow()] if self._list.currentRow() >= 0 else None

    def _slot_boxes(self) -> QWidget:
        rules, slots = self._game.rules, self._creature.slots
        line = row(label(f"Spell slots by {rules.tier_name}"), spacing=4)
        for tier in range(1, max((len(slots), *(kind.most for kind in rules.kinds.values() if kind.slot))) + 1):
            most = slots[tier - 1] if tier <= len(slots) else 0
            box = self._slots.number(str(tier), f"Slots of {rules.tier_name} {tier}", most, 0, max(most, _MOST_SLOTS))
            box.setFixedWidth(50)
            line.addSpacing(4)
            line.addWidget(label(str(tier), "muted"))
            line.addWidget(box)
        line.addStretch()
        return frame(line)

    def _gist(self, creature: Creature, entry: _Entry) -> str:
        rules, ability = self._game.rules, entry.ability
        kind = kind_of(rules, ability).label or ("Several attacks" if ability.multiattack else "Ability")
        warning = "⚠ no slot" if self._lack_of_slots(creature, ability) else mark(ability, rules=rules)
        what = f"{rules.tier_name.capitalize()} {ability.tier}" if ability.tier else kind
        return ", ".join(filter(None, (what.partition(",")[0], warning, "stowed" * is_stowed(creature, entry.key))))

    def _lack_of_slots(self, creature: Creature, ability: Ability) -> str:
        whole = _whole(self._game.rules, ability)
        if takes_slot(whole) and not any(creature.slots[whole.tier - 1 :]):
            return "It has no slot to cast this with. Give it slots above, or give this uses, or tick At will."
        return ""

    def _problem_with(self, entry: _Entry) -> str:
        if entry.ability == entry.original:
            return ""
        if not entry.key:
            return "Give it a name, with a letter or a digit in it."
        if any(other.key == entry.key for other in self._entries if other is not entry):
            return "Another ability has this name."
        if entry.ability == entry.bundled:
            return ""
        rules = knowing(self._game.rules, (other.ability for other in self._entries))
        return problem_with(rules, entry.ability, entry.original or entry.bundled)

    def _missing(self, creature: Creature, entry: _Entry, ability: Ability) -> str:
        """An attack that it names, which the creature doesn't have, unless that was so before."""

        def lack(owner: Creature, own: Ability) -> str:
            usable = {*self._game.rules.actions, *map(ability_key, self._strikes(owner, every=True))}
            names = (name for routine in own.multiattack for slot in routine for name in slot.split("|"))
            return next(
                (f'It has no attack or ability called "{n}".' for n in names if ability_key(n) not in usable), ""
            )

        if not ability.multiattack or (entry.original and lack(self._creature, entry.original)):
            return ""
        return lack(creature, ability)

    def _strikes(self, creature: Creature, every: bool = False) -> list[str]:
        """What a multiattack could be made of. Any but `every` one leaves out what is never done on a turn."""
        rules = self._game.rules
        own = [_whole(rules, each) for each in creature.abilities.values()]
        own += [given for each in own for some in each.follow_ups.values() for given in some if every]
        done = (
            each.label for each in own if every or (each.timing == "turn" and not (each.trigger or each.multiattack))
        )
        return list(dict.fromkeys((*(attack.name for attack in weapons_of(rules, creature)), *done)))

    def _in_words(self, creature: Creature, key: str, ability: Ability) -> str:
        words, hidden = ability_words(self._game, creature, ability), self._game.rules.actions.get(key)
        return f"{words} For this creature it takes the place of the ruleset's {hidden.label}." if hidden else words

    def _choose(self, index: int) -> None:
        self._list.blockSignals(True)
        self._list.setCurrentRow(min(index, len(self._entries) - 1))
        self._list.blockSignals(False)
        self._open()

    def _open(self) -> None:
        clear(self._place)
        self._stack.setCurrentIndex(0)
        self._form, entry = None, self._chosen
        for widget in (self._summary, self._stowed):
            widget.setVisible(entry is not None)
        self._remove.setEnabled(entry is not None)
        if entry is None:
            self._place.addWidget(label(_ADVICE, "muted", wrap=True), 0, Qt.AlignmentFlag.AlignTop)
        else:
            if entry.ability.multiattack:  # with the names that its attacks now have
                routines = self._now.abilities.get(entry.key, entry.ability).multiattack
                entry.ability = replace(entry.ability, multiattack=routines or entry.ability.multiattack)
            whole = of_its_kind(self._game.rules, entry.ability)
            words = partial(kept_effect_words, self._game, self._now, whole)
            kit = Kit(self._game.rules, whole, words, self._forms.pick, self._form_edited, set())
            self._form = AbilityForm(
                kit, entry.ability, self._strikes(self._now), self._reshape, self._place.parentWidget()
            )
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

    def _pick(self) -> None:
        def words(ability: Ability) -> str:
            return ability_words(self._game, self._now, ability)

        def done() -> None:
            self._choose(max(0, self._list.currentRow()))

        if self._picker is None:
            self._picker = BundledPicker(self._shelf, self._game.rules.tier_name, words, self._take, done)
            self._stack.addWidget(self._picker)
        self._stack.setCurrentWidget(self._picker)
        self._picker.search.setFocus()
        self._picker.search.selectAll()

    def _take(self, picked: Listed) -> str:
        had = {entry.key for entry in self._entries}
        new = [ability for key, ability in picked.bundle.abilities.items() if key not in had]
        if not new:
            return f"It has {picked.name} already. Rename that one to add another."
        self._forms.copied |= picked.bundle.forms
        for ability in new:
            self._append(_Entry(ability, bundled=ability))
        self._form = None  # it is of the one that was chosen before
        self._list.blockSignals(True)
        self._list.setCurrentRow(len(self._entries) - len(new))
        self._list.blockSignals(False)
        self._remove.setEnabled(True)
        self._edited()
        return f"Added {listed(ability.label for ability in new)}."

    def _append(self, entry: _Entry) -> None:
        self._entries.append(entry)
        self._list.addItem("")

    def _stow(self, stowed: bool) -> None:
        if entry := self._chosen:
            entry.stowed = stowed
            self._edited()

    def _add(self) -> None:
        taken = {entry.key for entry in self._entries}
        number = next(n for n in range(1, len(taken) + 2) if ability_key(f"Ability {n}") not in taken)
        self._append(_Entry(new_ability(self._game.rules, f"Ability {number}")))
        self._choose(len(self._entries))
        if self._form:
            start_naming(self._form, self._form.name)

    def _remove_chosen(self) -> None:
        index = self._list.currentRow()
        self._list.blockSignals(True)
        self._list.takeItem(index)
        self._list.blockSignals(False)
        del self._entries[index]
        self._choose(index)
