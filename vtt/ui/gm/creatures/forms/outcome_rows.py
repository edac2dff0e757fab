"""An ability's effects: on those that it reaches, and after each result of a save."""

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout

from vtt.rules.abilities import Ability
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms.effect_list import EffectList
from vtt.ui.gm.creatures.forms.effect_row import outcome_name
from vtt.ui.gm.creatures.forms.form import Row
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.gm.creatures.forms.roll_rows import SAVE
from vtt.ui.widgets import column, label


class OutcomeRows:
    def __init__(self, kit: Kit, first: Ability) -> None:
        self._whole, placed = kit.ability, edits.placed_effects(first)
        self._effects = EffectList(kit, tuple(effect for _, effect in placed))
        self._places = {line: place for line, (place, _) in zip(self._effects.lines, placed, strict=True)}
        self._after_save = {
            degree: EffectList(kit, first.after_save.get(degree, ()), f"{outcome_name(degree)}, add")
            for degree in dict.fromkeys((*first.after_save, "success"))
        }
        self._reached = label(look="small")
        self.rows: list[Row] = [
            ("Effects", column(self._reached, self._effects, spacing=2)),
            *((outcome_name(degree), each) for degree, each in self._after_save.items()),
        ]

    def applied(self, ability: Ability, is_attack: bool) -> Ability:
        lists = {degree: each.effects for degree, each in self._after_save.items()}
        after_save = {key: each for key, each in lists.items() if each or ability.after_save.get(key) == ()}
        return self.with_effects(replace(ability, after_save=after_save), is_attack)

    def with_effects(self, ability: Ability, is_attack: bool) -> Ability:
        """One that was put somewhere unusual stays there, unless it is now for someone else."""
        placed: list[edits.Placed] = []
        for line in self._effects.lines:
            effect, usual = line.effect, edits.place_for(line.first, bool(self._whole.attack))
            place = self._places.get(line, usual)
            moves = effect.to != line.first.to or place == usual
            placed.append((edits.place_for(effect, is_attack) if moves else place, effect))
        return edits.with_effects(ability, placed)

    def arrange(self, rows: QFormLayout, roll: str) -> None:
        saves = roll.startswith(SAVE)
        self._reached.setText(f"Each target is one who {'fails the save' if saves else 'is hit'}.")
        self._reached.setVisible(bool(roll and self._effects.lines))
        for each in self._after_save.values():
            rows.setRowVisible(each, saves or bool(each.lines))
