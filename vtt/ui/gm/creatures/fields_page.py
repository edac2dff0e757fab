"""The lines of a stat block that the ruleset declares."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from vtt.errors import BadLine
from vtt.model.creature import Creature
from vtt.model.stats import field_value
from vtt.rules.harm import FieldRule
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.form import Form
from vtt.ui.widgets import column, describe, label, number_line

_COLUMNS = 3


class FieldsPage(QWidget):
    def __init__(self, rules: Ruleset, creature: Creature, edited: Callable[[], object]) -> None:
        super().__init__()
        self._rules = rules
        self._form = Form(rules.grid, edited)
        self._numbers: dict[str, QLineEdit] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(6)
        depth = -(-len(rules.fields) // _COLUMNS)
        for index, (key, rule) in enumerate(rules.fields.items()):
            across, down = divmod(index, depth)
            control = self._control(key, rule, creature)
            if rule.type == "flag":
                grid.addWidget(control, down, 3 * across, 1, 2)
            else:
                grid.addWidget(label(rule.label, wrap=True), down, 3 * across)
                grid.addWidget(control, down, 3 * across + 1)
            grid.setColumnStretch(3 * across, 1)
            if across:
                grid.setColumnMinimumWidth(3 * across - 1, 8)
        advice = "A grey number is the ruleset's own, and follows the others. Empty a box to go back to it."
        self.setLayout(
            column(grid, None, label(advice if rules.fields else "These rules add no stats.", "small"), margin=12)
        )

    def applied(self, creature: Creature) -> Creature:
        if not (changes := self._form.changes):
            return creature
        return creature.but(fields={k: v for k, v in (creature.fields | changes).items() if v is not None})

    def reflect(self, creature: Creature) -> str:
        for key, line in self._numbers.items():
            unset = creature.but(fields={other: value for other, value in creature.fields.items() if other != key})
            with suppress(BadLine):  # a default that leans on a text of another ruleset
                line.setPlaceholderText(str(field_value(self._rules, unset, key)))
        return ""

    def _control(self, key: str, rule: FieldRule, creature: Creature) -> QWidget:
        form = self._form
        if rule.type == "flag":
            return form.flag(key, rule.label, bool(field_value(self._rules, creature, key)), rule.help)
        control: QWidget
        if rule.type == "text":
            text = str(field_value(self._rules, creature, key))
            choices = [(choice, choice or "none") for choice in rule.choices]
            control = form.choice(key, rule.label, choices, text) if choices else form.line(key, rule.label, text)
        else:
            line = control = self._numbers[key] = number_line(rule.label)
            own = creature.fields.get(key)
            line.setText(str(int(own)) if isinstance(own, int) else "")
            line.textChanged.connect(lambda _: form.edited())
            form.watch(key, lambda: int(line.text()) if line.text().strip("-") else None)
        control.setFixedWidth(76)
        describe(control, rule.label, rule.help)
        return control
