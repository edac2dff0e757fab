"""Damage, in a part for each type."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.rules.abilities import Part
from vtt.ui.gm.creatures.forms import provisos
from vtt.ui.gm.creatures.forms.form import Form
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.widgets import column, icon_button, row


class DamageParts(QWidget):
    """`beside` goes on the first line."""

    def __init__(self, kit: Kit, name: str, parts: tuple[Part, ...], *beside: QWidget) -> None:
        super().__init__()
        self._kit, self._name, self._first, self._beside = kit, name, parts, beside
        self._lines: list[tuple[Part, Form]] = []
        self._place = column(spacing=4)
        self.setLayout(self._place)
        for part in parts or (Part(""),):
            self._show(part)

    @property
    def changed(self) -> bool:
        return len(self._lines) > max(1, len(self._first)) or any(form.changes for _, form in self._lines)

    @property
    def parts(self) -> tuple[Part, ...]:
        """Without those that are empty."""
        return tuple(now for part, form in self._lines if (now := replace(part, **form.changes)).dice)

    def _show(self, part: Part) -> None:
        form, rules = self._kit.form(), self._kit.rules
        name = f"Damage {len(self._lines) + 1}" if self._lines else self._name
        line = row(
            form.formula("dice", name, part.dice, "such as 2d6+3", 200),
            form.damage_type("type", f"Type of {name.lower()}", part.type, rules, "dice"),
        )
        if self._lines or part.when:
            usual = provisos.of_targets(rules, "against anyone")
            line.addWidget(
                provisos.proviso_box(self._kit, form, "when", f"Whom {name.lower()} harms", usual, part.when, 170)
            )
        if not self._lines:
            for widget in (icon_button("mdi6.plus", "Add damage of another type", self._add), *self._beside):
                line.addWidget(widget)
        line.addStretch()
        self._lines.append((part, form))
        self._place.addLayout(line)

    def _add(self) -> None:
        self._show(Part("1d6"))
        self._kit.edited()
