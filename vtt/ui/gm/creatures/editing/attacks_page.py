"""A stat block's attacks: a list, and a form for the chosen one."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from vtt.model.abilities import ability_key
from vtt.model.creature import Attack, Creature
from vtt.model.game import Game
from vtt.model.gear import is_item, weapon_keys
from vtt.rules.abilities import Ability
from vtt.ui.gm.creatures.editing.form_picker import Forms
from vtt.ui.gm.creatures.editing.in_words import InWords
from vtt.ui.gm.creatures.editing.stowing import STOWED_TIP, is_stowed, regeared
from vtt.ui.gm.creatures.forms.ability_edits import knowing, problem_with
from vtt.ui.gm.creatures.forms.attack_form import AttackForm, dice_problem
from vtt.ui.gm.creatures.forms.form import start_naming
from vtt.ui.gm.creatures.forms.pieces import Kit, scrolling_form
from vtt.ui.gm.creatures.forms.wording import attack_words, kept_effect_words
from vtt.ui.widgets import button, check_box, clear, column, describe, icon_button, label, row


class AttacksPage(QWidget):
    def __init__(
        self,
        game: Game,
        creature: Creature,
        forms: Forms,
        edited: Callable[[], object],
        multiattack: Callable[[], object],
    ) -> None:
        super().__init__()
        self._game, self._rules, self._creature, self._forms, self._edited = game, game.rules, creature, forms, edited
        self._attacks = list(creature.attacks)
        self._originals: list[Attack | None] = list(creature.attacks)
        self._old_keys = weapon_keys(creature)  # empty for a new one
        self._stowing: list[bool | None] = [None] * len(creature.attacks)  # None leaves it to play
        self._form: AttackForm | None = None
        self._stowed = check_box("Stowed", False, self._stow, STOWED_TIP)
        self._list = QListWidget()
        self._list.setFixedWidth(190)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self._list, "Attacks")
        self._list.currentRowChanged.connect(self._open)
        self._raise = icon_button("mdi6.arrow-up", "Move the attack up", self._move_up)
        self._remove = icon_button("mdi6.delete-outline", "Remove the attack", self._remove_chosen)
        tools = row(button("Add attack", self._add, icon="mdi6.plus"), None, self._raise, self._remove, spacing=2)
        self._place = column()
        self._summary = InWords("The attack in words")
        several = button("Multiattack…", multiattack, icon="mdi6.sword-cross", tip="Several attacks for one action.")
        left = column(self._list, self._stowed, tools, several)
        layout = row(left, column(scrolling_form(self._place), self._summary), spacing=14, margin=12)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._list.addItems([attack.name for attack in self._attacks])

    def showEvent(self, _: object) -> None:
        """Its form waits until it is wanted."""
        if self._list.currentRow() < 0:
            self._fill(0)

    @property
    def renamed(self) -> dict[str, str]:
        """New names, by the keys of the old."""
        pairs = zip(self._originals, self._attacks, strict=True)
        return {ability_key(old.name): new.name for old, new in pairs if old and old.name != new.name}

    def applied(self, creature: Creature) -> Creature:
        attacks = tuple(self._attacks)
        keys, moved = weapon_keys(creature.but(attacks=attacks)), {}
        if attacks != self._creature.attacks:
            kept = {old: new for old, new, each in zip(self._old_keys, keys, attacks, strict=True) if is_item(each)}
            creature, moved = creature.but(attacks=attacks), dict.fromkeys(weapon_keys(self._creature), "") | kept
        wanted = zip(keys, attacks, self._stowing, strict=True)
        stowed = {key: away for key, attack, away in wanted if away is not None and is_item(attack)}
        return creature.but(gear=regeared(creature, moved, stowed)) if moved or stowed else creature

    def reflect(self, creature: Creature) -> str:
        problems, keys = [], weapon_keys(creature)
        for index, (attack, original) in enumerate(zip(self._attacks, self._originals, strict=True)):
            problem = dice_problem(self._rules, creature, attack, original)
            if attack != original and not problem:
                problem = self._gap(attack, index) or self._rider_problem(creature, attack, original)
            stowed = is_stowed(creature, keys[index])
            gist = "⚠ needs a fix" if problem else self._gist(attack) + ", stowed" * stowed
            self._list.item(index).setText(f"{attack.name}\n{gist}")
            if self._form and index == self._list.currentRow():
                self._summary.say("" if problem else attack_words(self._game, creature, attack), problem)
                self._stowed.setChecked(stowed)
                self._stowed.setEnabled(is_item(attack))
            if problem:
                problems.append(f"{attack.name}. {problem}")
        return next(iter(problems), "")

    def _gap(self, attack: Attack, index: int) -> str:
        if attack.shape and not attack.feet:
            return "Give the area a size."
        if any(other.name.casefold() == attack.name.casefold() for other in self._attacks[:index]):
            return "Another attack has this name."
        return ""

    def _rider_problem(self, creature: Creature, attack: Attack, original: Attack | None) -> str:
        before = original.rider if original else None
        if attack.rider is None or attack.rider == before:
            return ""
        rules = knowing(self._rules, creature.abilities.values())
        return problem_with(
            rules, replace(attack.rider, save=attack.save), before and replace(before, save=attack.save)
        )

    def _gist(self, attack: Attack) -> str:
        length = self._rules.grid.length
        where = (
            f"{length(attack.feet)} {attack.shape}" if attack.shape else (length(attack.range) if attack.range else "")
        )
        return f"{attack.damage or 0} · {where or 'melee'}"

    def _fill(self, chosen: int) -> None:
        self._list.blockSignals(True)
        self._list.clear()
        self._list.addItems([attack.name for attack in self._attacks])
        self._list.setCurrentRow(min(chosen, len(self._attacks) - 1))
        self._list.blockSignals(False)
        self._open(self._list.currentRow())

    def _open(self, index: int) -> None:
        clear(self._place)
        self._form = None
        self._raise.setEnabled(index > 0)
        self._remove.setEnabled(index >= 0)
        self._stowed.setEnabled(index >= 0)
        self._summary.setVisible(index >= 0)
        if index < 0:
            usual = self._rules.attack
            text = f"With no attack of its own it has the ruleset's: {usual.unarmed}, for {usual.unarmed_damage}."
            self._place.addWidget(label(text, "muted", wrap=True), 0, Qt.AlignmentFlag.AlignTop)
        else:
            attack = self._attacks[index]
            rider = attack.rider or Ability()
            words = partial(kept_effect_words, self._game, self._creature, replace(rider, target="creature"))
            kit = Kit(self._rules, rider, words, self._forms.pick, self._form_edited, set())
            self._form = AttackForm(kit, self._creature, attack)
            self._place.addWidget(self._form)
        self._edited()

    def _form_edited(self) -> None:
        if self._form:
            self._attacks[self._list.currentRow()] = self._form.attack
            self._form.arrange()
            self._edited()

    def _stow(self, stowed: bool) -> None:
        self._stowing[self._list.currentRow()] = stowed
        self._edited()

    def _add(self) -> None:
        self._attacks.append(Attack(f"Attack {len(self._attacks) + 1}"))
        self._originals.append(None)
        self._old_keys.append("")
        self._stowing.append(None)
        self._fill(len(self._attacks))
        if self._form:
            start_naming(self._form, self._form.name)

    def _remove_chosen(self) -> None:
        index = self._list.currentRow()
        del self._attacks[index], self._originals[index], self._old_keys[index], self._stowing[index]
        self._fill(index)

    def _move_up(self) -> None:
        index = self._list.currentRow()
        self._attacks.insert(index - 1, self._attacks.pop(index))
        self._originals.insert(index - 1, self._originals.pop(index))
        self._old_keys.insert(index - 1, self._old_keys.pop(index))
        self._stowing.insert(index - 1, self._stowing.pop(index))
        self._fill(index - 1)
