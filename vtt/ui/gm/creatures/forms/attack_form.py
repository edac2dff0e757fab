"""One attack of a stat block."""

from typing import get_args

from PySide6.QtWidgets import QWidget

from vtt.errors import BadLine
from vtt.model.area import Shape
from vtt.model.creature import Attack, Creature
from vtt.model.stats import formula
from vtt.model.traits import reach_of
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.forms.form import Form, rows, set_feet
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.gm.creatures.forms.rider_form import RiderRows
from vtt.ui.widgets import Segments, column, label, row

_KINDS = (("melee", "Melee", "mdi6.sword"), ("ranged", "Ranged", "mdi6.bow-arrow"), ("area", "Area", "mdi6.flare"))
_FIRST_RANGE, _FIRST_AREA = 30, 15


def kind_of(attack: Attack) -> str:
    return "area" if attack.shape else "ranged" if attack.range else "melee"


def dice_problem(rules: Ruleset, creature: Creature, attack: Attack, before: Attack | None = None) -> str:
    """Dice that are as they were `before` may name the stats of another ruleset."""
    for name, key in (("To hit", "bonus"), ("Damage", "damage")):
        if before is None or getattr(attack, key) != getattr(before, key):
            try:
                formula(rules, creature, getattr(attack, key))
            except BadLine as error:
                return f"{name}: {error}"
    return ""


class AttackForm(QWidget):
    """The ability of its `kit` is the attack's rider."""

    def __init__(self, kit: Kit, creature: Creature, attack: Attack) -> None:
        super().__init__()
        rules, edited = kit.rules, kit.edited
        self._first = attack
        self._rider = RiderRows(kit, self, attack.rider)
        form = self._form = Form(rules.grid, edited)
        self._tags = Form(rules.grid, edited)
        self.name = form.line("name", "Attack name", attack.name)
        self._kind = Segments(_KINDS, kind_of(attack), self._kind_chosen)
        damage = form.formula("damage", "Damage", attack.damage, "such as 2d6+3", 200)
        damage_type = form.damage_type("damage_type", "Damage type", attack.damage_type, rules, "damage")
        self._reach = form.length("reach", "Attack reach", attack.reach or 0)
        self._reach.setSpecialValueText(f"its own ({rules.grid.length(reach_of(rules, creature))})")
        self._range = form.length("range", "Range", attack.range, "from itself")
        long_range = form.length("long_range", "Long range", attack.long_range, "usual")
        shapes = [(shape, shape.title()) for shape in get_args(Shape)]
        self._shape = form.choice("shape", "Shape", shapes, attack.shape or "cone")
        self._feet = form.length("feet", "Size of the area", attack.feet)
        splash = form.length("splash", "Splash", attack.splash, "none")
        saves = [("", "None: roll to hit"), *((key, save.label) for key, save in rules.saves.items())]
        self._against = (
            label("DC"),
            form.number("dc", "Save DC", attack.dc, 0, 1000),
            form.flag("half", "Half on a save", attack.half, "Otherwise a save cancels the damage."),
        )
        conditions = [("", "Nothing"), *((name, name.capitalize()) for name in sorted(rules.conditions))]
        cost = form.number("cost", "Cost", -1 if attack.cost is None else attack.cost, -1, 100)
        cost.setSpecialValueText("usual")
        extras = row(form.choice("inflicts", "Inflicts", conditions, attack.inflicts), label("Cost"), cost)
        if needed := rules.fields.get(rules.attack.requirement):
            extras.addWidget(label(f"Needs {needed.label}"))
            extras.addWidget(form.number("requires", f"Needs {needed.label}", attack.requires, 0, 100))
        extras.addStretch()
        tags = dict.fromkeys(attack.tags, "Means nothing under these rules.") | rules.attack.tags
        boxes = [
            self._tags.flag(tag, tag.replace("_", " ").capitalize(), tag in attack.tags, text)
            for tag, text in tags.items()
        ]
        tip = "Such as a spear: it is a melee attack on those within its reach."
        self._long = (label("long"), long_range, form.flag("melee_too", "Melee too", attack.melee_too, tip))
        self._lines = {
            "reach": row(self._reach, None),
            "range": row(self._range, *self._long, None),
            "area": row(self._shape, self._feet, label("splash"), splash, None),
        }
        self._rows = rows(
            ("Name", row(self.name, self._kind)),
            ("To hit", form.formula("bonus", "To hit", attack.bonus, "0", 200, f"The roll is {rules.attack.roll}.")),
            ("Damage", row(damage, damage_type, None)),
            self._rider.rows[0],
            *((name.title(), line) for name, line in self._lines.items()),
            ("Save", row(form.choice("save", "Saving throw", saves, attack.save), *self._against, None)),
            ("Inflicts", extras),
            *self._rider.rows[1:],
        )
        if boxes:
            self._rows.addRow(label("Tags"), column(*(row(*boxes[n : n + 6], None) for n in range(0, len(boxes), 6))))
        self.setLayout(column(self._rows, None))
        self.arrange()

    @property
    def attack(self) -> Attack:
        changes, kind = self._form.changes, self._kind.value
        if changes.get("reach") == 0:
            changes["reach"] = None
        if changes.get("cost") == -1:
            changes["cost"] = None
        if tags := self._tags.changes:
            changes["tags"] = tuple(tag for tag, on in (dict.fromkeys(self._first.tags, True) | tags).items() if on)
        attack = self._first.but(**changes, rider=self._rider.rider)
        attack = attack.but(name=attack.name or "Attack")
        if kind == "area":
            return attack.but(shape=attack.shape or "cone")
        if kind != kind_of(self._first) or "shape" in changes:
            attack = attack.but(shape=None, feet=0, splash=0)
            return attack.but(range=0, long_range=0, melee_too=False) if kind == "melee" else attack
        return attack

    def arrange(self) -> None:
        """Show only what this kind of attack uses."""
        kind, now = self._kind.value, self._form.values
        self._rider.arrange()
        close = kind == "melee" or (kind == "ranged" and now["melee_too"])
        for name, shown in (("reach", close), ("range", kind != "melee"), ("area", kind == "area")):
            self._rows.setRowVisible(self._lines[name], shown)
        self._range.setSpecialValueText("from itself" if kind == "area" else "none")
        for widget in self._long:
            widget.setVisible(kind == "ranged")
        for control in self._against:
            control.setVisible(bool(now["save"]))

    def _kind_chosen(self, kind: str) -> None:
        if kind == "ranged" and not self._range.feet:
            set_feet(self._range, _FIRST_RANGE)
        if kind == "area" and not self._feet.feet:
            set_feet(self._feet, _FIRST_AREA)
        self._form.edited()
