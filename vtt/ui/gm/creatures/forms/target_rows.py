"""Whom an ability is aimed at: its target, its range, how many, and its area."""

from typing import Any

from PySide6.QtWidgets import QFormLayout, QLayout

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.rules.abilities import Ability
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms import provisos
from vtt.ui.gm.creatures.forms.area_rows import AreaRows
from vtt.ui.gm.creatures.forms.form import Form, Row, set_feet, show_all
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.widgets import label, row

_TARGETS = (
    ("none", "Its user"),
    ("creature", "A creature"),
    ("either", "Its user, or a creature"),
    ("area", "An area"),
    ("square", "A square"),
)
_OF_A_TRAP = (("none", "All on its squares"), ("creature", "Whoever sets it off"), ("area", "An area round it"))
_FIRST_RANGE = 30


class TargetRows:
    def __init__(self, kit: Kit, form: Form, first: Ability) -> None:
        self._form, self._whole, self._rules, self._ownerless = form, kit.ability, kit.rules, kit.ownerless
        self._kind, self._area = edits.kind_of(kit.rules, first), AreaRows(kit)
        anyone = provisos.of_targets(kit.rules, "everyone in it")
        self._affects = row(
            provisos.proviso_box(kit, form, "affects", "Whom the area affects", anyone, first.affects, 380), None
        )
        self.rows: list[Row] = [
            ("Target", self._aiming()),
            ("How many", self._counting()),
            *self._area.rows,
            ("Affects", self._affects),
        ]

    def values(self, changes: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        if "range" in changes:
            values["range"] = str(changes["range"] or "")
        if changes.keys() & {"many", "manner"}:
            values |= {"targets": "", "darts": "", now["manner"]: now["many"]}
        if "aim" in changes:
            values |= _aim(now["aim"])
        if now["aim"] == "area":
            values |= self._area.changes("aim" in changes)
        return values

    def arrange(self, rows: QFormLayout, now: dict[str, Any], tiered: bool) -> None:
        aim, owned = now["aim"], not self._ownerless
        self._area.arrange(rows, aim == "area", tiered)
        rows.setRowVisible(self._several, owned and (aim in ("creature", "either") or bool(now["many"])))
        rows.setRowVisible(self._affects, aim == "area" or bool(now["affects"]))
        show_all(self._ranging, owned and aim != "none" and now["roll"] != "weapon")
        written = "" if self._whole.range.isdecimal() else self._whole.range
        nothing = written or {"area": "from its user", "square": "anywhere in view"}.get(aim, "its reach")
        self._range.setSpecialValueText("" if self._range.minimum() else nothing)

    def suit_the_roll(self) -> None:
        """A roll needs someone to be rolled at, and a shot needs a range."""
        now = self._form.values
        if now["roll"] and now["aim"] == "none":
            self._aim_box.setCurrentIndex(max(0, self._aim_box.findText(dict(_TARGETS)["creature"])))
        if now["roll"] == "ranged" and not (self._range.feet or self._whole.range or now["aim"] == "area"):
            set_feet(self._range, _FIRST_RANGE)

    def _aiming(self) -> QLayout:
        form, whole, kind = self._form, self._whole, self._kind
        aimed = whole.target == "creature" or whole.attack
        aim = "area" if whole.area else ("either" if whole.optional else "creature") if aimed else whole.target
        barred = {"none": kind.target != "none" or kind.attack, "creature": kind.optional}
        offered = _OF_A_TRAP if self._ownerless else _TARGETS
        targets = [(key, text) for key, text in offered if key == "area" or not (barred.get(key) or kind.area)]
        self._aim_box = form.choice("aim", "Target", targets, aim)
        self._range = form.length("range", "Ability range", int(whole.range) if whole.range.isdecimal() else 0)
        if kind.range.isdecimal():
            self._range.setMinimum(self._range.singleStep() * min(1, int(whole.range or 0) // FEET_PER_SQUARE))
        self._range.setMinimumWidth(130)
        self._ranging = (label("Range"), self._range, form.flag("sighted", "Must see it", whole.sighted))
        return row(self._aim_box, *self._ranging, None)

    def _counting(self) -> QLayout:
        form, whole = self._form, self._whole
        tip = f"A number, or a formula such as 3 + upcast: one more for each higher {self._rules.tier_name}."
        many = form.formula("many", "How many targets", whole.darts or whole.targets, "1", 130, tip)
        manners = (("targets", "different creatures"), ("darts", "darts or rays, each on its own"))
        manner = form.choice("manner", "Targets or darts", manners, "darts" if whole.darts else "targets")
        self._several = row(many, manner, None)
        return self._several


def _aim(aim: str) -> dict[str, Any]:
    alone = {} if aim in ("creature", "either") else {"darts": ""} if aim == "area" else {"targets": "", "darts": ""}
    if aim == "area":
        return alone | {"target": "none", "optional": False}
    either = aim == "either"
    return alone | {"area": None, "stays": None, "target": "creature" if either else aim, "optional": either}
