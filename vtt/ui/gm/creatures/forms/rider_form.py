"""What comes with a hit of an attack: more damage, a condition, a save."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.rules.abilities import Ability
from vtt.ui.gm.creatures.forms.damage_parts import DamageParts
from vtt.ui.gm.creatures.forms.effect_list import EffectList
from vtt.ui.gm.creatures.forms.effect_row import arrange_effects, with_conditions
from vtt.ui.gm.creatures.forms.pieces import Kit, kept


class RiderRows:
    """Rows for the form of `owner`."""

    def __init__(self, kit: Kit, owner: QWidget, rider: Ability | None) -> None:
        self._had, self._first, self._owner = rider, kit.ability, owner
        first, self._form = kit.ability, kit.form()
        self._parts = DamageParts(kit, "More damage on a hit", first.damage)
        self._effects = EffectList(kit, first.on_hit)
        self.rows: list[tuple[str, QWidget]] = [
            ("Plus", self._parts),
            ("On a hit", self._effects),
            ("Left to you", self._form.line("manual", "Left to the GM", first.manual, "any part that you rule on")),
        ]
        shown = ["damage", "on_hit", "manual", *("conditions", "follow_ups") * (first.conditions.keys() <= kit.shown)]
        self.rows += [("", line) for line in kept(first, shown)]

    @property
    def rider(self) -> Ability | None:
        damage = self._parts.parts if self._parts.changed else self._first.damage
        rider = replace(self._first, damage=damage, on_hit=self._effects.effects, **self._form.changes)
        rider = with_conditions(self._owner, self._first, rider)
        return self._had if rider == self._first else None if rider == Ability() else rider

    def arrange(self) -> None:
        arrange_effects(self._owner)
