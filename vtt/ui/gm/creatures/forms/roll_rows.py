"""An ability's attack or save, and its damage."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFormLayout, QLayout

from vtt.rules.abilities import Ability, Part
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms.damage_parts import DamageParts
from vtt.ui.gm.creatures.forms.form import Form, Row, show_all
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.widgets import label, row

SAVE = "save:"
_ATTACKS = (("melee", "Melee attack"), ("ranged", "Ranged attack"), ("weapon", "Attack with a weapon"))


class RollRows:
    """`chosen` is called when the GM picks another roll."""

    def __init__(self, kit: Kit, form: Form, first: Ability, chosen: Callable[[], object]) -> None:
        self._form, self._whole, self._rules = form, kit.ability, kit.rules
        self._kind = edits.kind_of(kit.rules, first)
        self._upcasting = (
            label(f"Each higher {kit.rules.tier_name} adds"),
            form.formula("upcast", f"Each higher {kit.rules.tier_name}", kit.ability.upcast, "dice", 90),
        )
        self._harm = DamageParts(kit, "Ability's damage", kit.ability.damage, *self._upcasting)
        attacks = [(key, text) for key, text in _ATTACKS if key != "weapon" or not kit.ownerless]
        self.rows: list[Row] = [("Roll", self._rolling(attacks, chosen)), ("Damage", self._harm)]

    def values(self, changes: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        if "dc" in changes:  # a plain 10 is what stands for the kind's own
            values["dc"] = "10 + 0" if changes["dc"] == "10" != self._kind.dc else changes["dc"] or "10"
        if "roll" in changes:
            values |= _roll(now["roll"])
        if "roll" in changes or self._harm.changed:
            values["damage"] = self._damage(now["roll"])
        return values

    def arrange(self, rows: QFormLayout, roll: str, tiered: bool) -> None:
        rows.setRowVisible(self._harm, roll != "weapon")
        show_all(self._saving, roll.startswith(SAVE))
        show_all(self._hitting, roll in ("melee", "ranged"))
        show_all(self._upcasting, tiered and roll != "weapon")

    def _rolling(self, attacks: list[tuple[str, str]], chosen: Callable[[], object]) -> QLayout:
        form, whole, kind = self._form, self._whole, self._kind
        roll = f"{SAVE}{whole.save}" if whole.save else "weapon" if whole.needs_weapon else whole.attack or ""
        nothing = [] if kind.attack or kind.save else [("", "Only its kind's check" if kind.roll else "No roll")]
        saves = [(f"{SAVE}{key}", f"Target rolls {save.label}") for key, save in self._rules.saves.items()]
        box = form.choice("roll", "Roll", [*nothing, *attacks, *saves], roll)
        box.activated.connect(lambda _: chosen())
        tip = f"The roll is {self._rules.attack.roll}."
        self._hitting = (label("To hit"), form.formula("bonus", "Ability's bonus", whole.bonus, "0", 110, tip))
        self._saving = (
            label("DC"),
            form.formula("dc", "Ability's DC", whole.dc, "10", 110, "A number, or a formula that names its stats."),
            form.flag("half", "Half on a save", whole.half, "Otherwise a save cancels the damage."),
        )
        return row(box, *self._hitting, *self._saving, None)

    def _damage(self, roll: str) -> tuple[Part, ...]:
        """An attack with no damage at all is made with a weapon, so a harmless one has an empty part."""
        attacks = roll in ("melee", "ranged") or self._kind.attack
        given = self._harm.parts or ((Part(""),) if attacks else ())
        return () if roll == "weapon" else given


def _roll(roll: str) -> dict[str, Any]:
    if roll.startswith(SAVE):
        return {"attack": None, "save": roll.removeprefix(SAVE)}
    return {"attack": "any" if roll == "weapon" else roll or None, "save": ""}
