"""The lines of a stat block that the ruleset declares."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QGridLayout, QLayout, QLineEdit, QWidget

from vtt.errors import BadLine
from vtt.model.creature import Creature
from vtt.model.stats import field_value
from vtt.rules.harm import FieldRule
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.forms.form import Form
from vtt.ui.theme import set_icon
from vtt.ui.widgets import ElidedLabel, column, describe, frame, icon_button, label, number_line, row

_COLUMNS = 3
_MOST_UNFOLDED = 8


def _fold(title: str, content: QWidget, gist: str) -> QLayout:
    def toggle() -> None:
        content.setVisible(content.isHidden())
        summary.setText(gist if content.isHidden() else "")
        set_icon(arrow, "mdi6.chevron-right" if content.isHidden() else "mdi6.chevron-down")

    arrow, summary = icon_button("mdi6.chevron-right", title, toggle, text=title), ElidedLabel(gist, "muted")
    content.hide()
    return row(arrow, summary)


class FieldsPage(QWidget):
    def __init__(self, rules: Ruleset, creature: Creature, edited: Callable[[], object]) -> None:
        super().__init__()
        self._rules = rules
        self._form = Form(rules.grid, edited)
        self._numbers: dict[str, QLineEdit] = {}
        self._creature = creature

    def showEvent(self, _: object) -> None:
        """Its many boxes wait until they are wanted."""
        if self.layout() is None:
            self._build(self._rules, self._creature)
            self._form.edited()

    def _build(self, rules: Ruleset, creature: Creature) -> None:
        groups: dict[str, dict[str, FieldRule]] = {}
        for key, rule in rules.fields.items():
            if not rule.derived:
                groups.setdefault(rule.group, {})[key] = rule
        page = column(margin=12)
        for title, fields in groups.items():
            grid = frame(self._grid(fields, creature))
            if title and len(fields) > _MOST_UNFOLDED:
                own = [f"{rule.label} {creature.fields[key]}" for key, rule in fields.items() if key in creature.fields]
                page.addLayout(_fold(title, grid, ", ".join(own)))
            elif title:
                page.addWidget(label(title.upper(), "heading"))
            page.addWidget(grid)
        advice = "A grey number is the ruleset's own, and follows the others. Empty a box to go back to it."
        page.addStretch()
        page.addWidget(label(advice if rules.fields else "These rules add no stats.", "small"))
        self.setLayout(page)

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

    def _grid(self, fields: dict[str, FieldRule], creature: Creature) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setHorizontalSpacing(24)
        grid.setVerticalSpacing(4)
        depth = -(-len(fields) // _COLUMNS)
        for index, (key, rule) in enumerate(fields.items()):
            across, down = divmod(index, depth)
            name = [] if rule.type == "flag" else [label(rule.label, wrap=True)]
            grid.addLayout(row(*name, self._control(key, rule, creature)), down, across)
        for across in range(_COLUMNS):
            grid.setColumnStretch(across, 1)
        return grid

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
        control.setFixedWidth(110)
        describe(control, rule.label, rule.help)
        return control
