"""What it takes to use an ability: its limited uses, and its cost."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from vtt.rules.abilities import Ability
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms.form import Form, Row, show_all, steady
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.widgets import column, combo_box, frame, label, narrowed, row

_REFRESHES = (
    ("long", "after a long rest"),
    ("short", "after any rest"),
    ("short_one", "one for a short rest"),
    ("turn", "as its turn starts"),
)
_RECHARGES = ((0, "never"), (6, "on a 6"), *((face, f"on {face} to 6") for face in (5, 4, 3, 2)))
_COSTS_ACROSS = 4


class PriceRows:
    """`add_cost` gets the key of a number that has no box yet."""

    def __init__(self, kit: Kit, form: Form, first: Ability, add_cost: Callable[[str], object]) -> None:
        self._form, self._first, self._whole, self._rules = form, first, kit.ability, kit.rules
        self._kind, self._costs, self._add_cost = edits.kind_of(kit.rules, first), kit.form(), add_cost
        self.rows: list[Row] = [("Uses", self._limiting()), ("Cost", self._costing())]

    def applied(self, ability: Ability) -> Ability:
        if not self._costs.changes:
            return ability
        cost = ability.cost | {key: int(n) if n.isdecimal() else n for key, n in self._costs.changes.items()}
        return replace(ability, cost={key: n for key, n in cost.items() if n != ""})

    def values(self, changes: dict[str, Any]) -> dict[str, Any]:
        if (uses := changes.get("uses")) is None:
            return {}
        return {"uses": int(uses or 0) if (uses or "0").isdecimal() else uses}

    def arrange(self, now: dict[str, Any]) -> None:
        show_all(self._refreshing, bool(now["uses"] or self._kind.uses))

    def _limiting(self) -> QLayout:
        form, whole, tip = self._form, self._whole, "A number, or a formula that names its stats."
        uses = form.formula("uses", "Uses", str(self._first.uses or ""), str(self._kind.uses or "no limit"), 130, tip)
        refreshes = [(key, text) for key, text in _REFRESHES if key != "long" or self._kind.refresh == key]
        self._refreshing = (label("back"), form.choice("refresh", "When uses come back", refreshes, whole.refresh))
        once = form.flag("cooldown", "Once a round", whole.cooldown, "Not again until its next turn starts.")
        recharge = form.choice("recharge", "Recharge", _RECHARGES, whole.recharge)
        return row(uses, *self._refreshing, label("Recharges"), recharge, once, None)

    def _costing(self) -> QLayout:
        rules, own, usual = self._rules, self._first.cost, self._kind.cost
        usual = {} if own and self._first.like not in rules.kinds else usual
        names = {key: pool.label for key, pool in rules.pools.items() if not (pool.shared and pool.pays_for)}
        numbers = {key: rule.label for key, rule in rules.fields.items() if rule.type == "number" and not rule.derived}
        names |= {key: name for key, name in numbers.items() if rules.fields[key].meter or key in own | usual}
        tip = "A number, or a formula such as tier. Left empty, it is the grey figure that its kind gives."
        cells: list[QWidget] = []
        for key, name in names.items():
            grey = str(usual.get(key, 0))
            grey = grey if grey.isdecimal() or grey == "tier" else "varies"
            box = self._costs.formula(key, f"Cost in {name}", str(own.get(key, "")), grey, 56, tip)
            cells.append(frame(row(label(name), box, spacing=4)))
        if others := [(key, name) for key, name in numbers.items() if key not in names]:
            cells.append(narrowed(steady(combo_box("Another cost", [("", "Other…"), *others], "", self._add_cost)), 90))
        across = _COSTS_ACROSS + (len(cells) == _COSTS_ACROSS + 1)
        return column(*(row(*cells[n : n + across], None, spacing=10) for n in range(0, len(cells), across)))
