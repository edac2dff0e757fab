"""The part of a stat block that every ruleset has: health, defences, movement, light and sight."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt import dice
from vtt.engine.creatures.roster import MOST_HIT_POINTS
from vtt.engine.map.features import LIGHT_PRESETS
from vtt.errors import BadLine
from vtt.model.creature import Creature
from vtt.model.traits import reach_of, walking_speed
from vtt.rules.conditions import Sense
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.forms.defence_rows import DefenceRows
from vtt.ui.gm.creatures.forms.form import Form, rows, set_feet
from vtt.ui.widgets import column, combo_box, label, row

_MODES = ("fly", "swim", "climb", "burrow")
SENSES: dict[Sense, str] = {
    "blindsight": "Blindsight",
    "truesight": "Truesight",
    "tremorsense": "Tremorsense",
    "see_invisible": "Sees the invisible",
    "see_in_darkness": "Sees in any darkness",
}
_LIGHTS = {(round(light.bright), round(light.dim)): name for name, light in LIGHT_PRESETS.items() if name != "campfire"}
_DARK = (0, 0)


class BodyPage(QWidget):
    def __init__(self, rules: Ruleset, creature: Creature, edited: Callable[[], object]) -> None:
        super().__init__()
        self._rules = rules
        form = self._form = Form(rules.grid, edited)
        self._speeds, self._light = Form(rules.grid, edited), Form(rules.grid, edited)

        most = form.number("max_hp", "Most hit points", creature.max_hp, 1, MOST_HIT_POINTS)
        self._hp = form.number("hp", "Hit points now", creature.hp, -MOST_HIT_POINTS, MOST_HIT_POINTS)
        self._hit_dice = form.line("hit_dice", "Hit dice", creature.hit_dice, "such as 2d8+2")
        self._dice_problem = label(look="danger", wrap=True)
        self._defences, self._senses = DefenceRows(rules, creature, edited), Form(rules.grid, edited)
        health = rows(
            "Health",
            ("Hit points", most),
            ("Now", self._hp),
            ("Hit dice", column(self._hit_dice, self._dice_problem, spacing=2)),
            "Defences",
            (rules.damage.dr_name, form.number("dr", "Damage reduction", creature.dr, -1000, 1000)),
            *self._defences.rows,
        )
        if not creature.id:
            self._hp.setEnabled(False)

        bright, dim = creature.light or _DARK
        self._bright = self._light.length("bright", "Bright light", bright)
        self._dim = self._light.length("dim", "Dim light", dim)
        presets = [(_DARK, "No light"), *((radii, name.title()) for radii, name in _LIGHTS.items()), (None, "Other")]
        self._preset = combo_box("Carried light", presets, None, self._carry)
        self._reach = form.length("reach", "Reach", reach_of(rules, creature))
        speed = walking_speed(rules, creature)
        moving = rows(
            "Movement",
            ("Speed", form.length("speed", "Speed", speed)),
            *(
                (mode.title(), self._speeds.length(mode, f"{mode.title()} speed", creature.speeds.get(mode, 0), "none"))
                for mode in _MODES
            ),
            ("Reach", self._reach),
            "Light",
            ("Carries", self._preset),
            ("Bright to", row(self._bright, label("dim to"), self._dim)),
        )
        senses = rows(
            "Senses",
            ("Darkvision", form.length("darkvision", "Darkvision", creature.darkvision, "none")),
            *(
                (name, self._senses.length(key, name, creature.senses.get(key, 0), "none"))
                for key, name in SENSES.items()
            ),
        )
        layout = row(health, moving, senses, spacing=24, margin=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def applied(self, creature: Creature) -> Creature:
        changes = self._form.changes | self._defences.changes
        if edits := self._senses.changes:
            senses = creature.senses | {key: edits[key] for key in SENSES if key in edits}
            changes["senses"] = {key: feet for key, feet in senses.items() if feet}
        if "max_hp" in changes and "hp" not in changes:
            most = changes["max_hp"]
            changes["hp"] = most if creature.hp >= creature.max_hp else min(creature.hp, most)
        if speeds := self._speeds.changes:
            changes["speeds"] = {mode: feet for mode, feet in (creature.speeds | speeds).items() if feet}
        if self._light.changes:
            bright, dim = self._bright.feet, max(self._bright.feet, self._dim.feet)
            changes["light"] = (bright, dim) if dim else None
            if preset := _LIGHTS.get((bright, dim)):
                changes["light_colour"] = LIGHT_PRESETS[preset].colour
        return creature.but(**changes)

    def reflect(self, creature: Creature) -> str:
        """Bring what follows from other controls up to date, and say what is wrong, if anything is."""
        self._defences.reflect()
        self._form.follow("hp", self._hp, creature.hp)
        self._form.follow("reach", self._reach, reach_of(self._rules, creature))
        radii, known = (self._bright.feet, self._dim.feet), [_DARK, *_LIGHTS]
        self._preset.setCurrentIndex(known.index(radii) if radii in known else len(known))
        problem = ""
        try:
            dice.parse(self._hit_dice.text().strip() or "0")
        except BadLine as error:
            problem = str(error)
        self._dice_problem.setText(problem)
        self._dice_problem.setVisible(bool(problem))
        return problem and f"Hit dice: {problem}"

    def _carry(self, radii: tuple[int, int] | None) -> None:
        if radii:
            set_feet(self._bright, radii[0])
            set_feet(self._dim, radii[1])
        else:
            self._bright.setFocus()
