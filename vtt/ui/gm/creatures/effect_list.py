"""An ability's effects: a row for each, and a list to add from."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from vtt.rules.effects import AnyEffect
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.ability_edits import Placed, place_for
from vtt.ui.gm.creatures.effect_row import EffectRow, PickForm, new_effects
from vtt.ui.widgets import column, combo_box, frame, icon_button, row


class _Line(NamedTuple):
    first: Placed
    controls: EffectRow
    holder: QWidget


class EffectList(QWidget):
    def __init__(
        self,
        rules: Ruleset,
        placed: list[Placed],
        is_attack: bool,
        words: Callable[[AnyEffect], str],
        pick_form: PickForm,
        edited: Callable[[], object],
    ) -> None:
        super().__init__()
        self._rules, self._words, self._pick_form, self._edited = rules, words, pick_form, edited
        self._was_attack = is_attack
        self._lines: list[_Line] = []
        self._place = column(spacing=4)
        choices = [(None, "Add an effect…"), *((effect, name) for name, effect in new_effects(rules).items())]
        self._adder = combo_box("Add an effect", choices, None, self._add)
        self._adder.setMaxVisibleItems(len(choices))
        self.setLayout(column(self._place, row(self._adder, None), spacing=4))
        for each in placed:
            self._show(each)

    def placed(self, is_attack: bool) -> list[Placed]:
        """One that was put somewhere unusual stays there, unless it is now for someone else."""
        found: list[Placed] = []
        for (place, first), controls, _ in self._lines:
            effect = controls.effect
            moves = effect.to != first.to or place == place_for(first, self._was_attack)
            found.append((place_for(effect, is_attack) if moves else place, effect))
        return found

    def arrange(self) -> None:
        for line in self._lines:
            line.controls.arrange()

    def _show(self, placed: Placed) -> None:
        controls = EffectRow(self._rules, placed[1], self._words(placed[1]), self._pick_form, self._edited)
        remove = icon_button("mdi6.close", "Remove the effect", partial(self._remove, controls))
        line = _Line(placed, controls, frame(row(controls, remove, spacing=0)))
        self._lines.append(line)
        self._place.addWidget(line.holder)

    def _add(self, effect: AnyEffect | None) -> None:
        self._adder.setCurrentIndex(0)
        if effect:
            self._show((place_for(effect, self._was_attack), effect))
            self._edited()

    def _remove(self, controls: EffectRow) -> None:
        line = next(line for line in self._lines if line.controls is controls)
        self._lines.remove(line)
        line.holder.hide()
        line.holder.deleteLater()
        self._edited()
