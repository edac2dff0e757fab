"""The editor of a trap: what sets it off, and its ability, on the form that any ability has."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from vtt.engine.play.traps import HIGHEST_DC, SetTrap, trap_by_id
from vtt.engine.scenes import InScene
from vtt.errors import Refusal, VttError
from vtt.model.abilities import of_its_kind
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea, Trap
from vtt.rules.abilities import Ability, Part
from vtt.ui.gm.creatures.forms.ability_edits import problem_with
from vtt.ui.gm.creatures.forms.ability_form import AbilityForm
from vtt.ui.gm.creatures.forms.form import Form, rows
from vtt.ui.gm.creatures.forms.pieces import Kit, scrolling_form
from vtt.ui.gm.creatures.forms.wording import kept_effect_words
from vtt.ui.gm.exploring.disarm_form import skills
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.keys import ENTER
from vtt.ui.widgets import button, column, describe, label, narrowed, row

_SIDES = {"party": "The party", "npc": "NPCs", "foe": "Foes"}


class TrapEditor(QDialog):
    def __init__(self, desk: Desk, placed: PlacedArea) -> None:
        super().__init__(desk.window)
        self.setWindowTitle(f"Edit {placed.name}")
        self.setAccessibleName("Trap")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        desk.opened.connect(self.reject)
        rules, trap = desk.game.rules, placed.trap or Trap()
        self._desk, self._scene, self._placed = desk, desk.game.current, placed
        self._ability: AbilityForm | None = None
        self._problem = label(look="danger", wrap=True)
        form = self._form = Form(rules.grid, self._edited)
        self._sides = Form(rules.grid, self._edited)
        name = form.line("name", "Name of the trap", placed.name)
        self._text = QPlainTextEdit(trap.text, tabChangesFocus=True, placeholderText="Comes up when it goes off.")
        self._text.setFixedHeight(64)
        describe(self._text, "Text of the trap")
        form.watch("text", lambda: self._text.toPlainText().strip())
        notice = form.number("notice", "DC to notice", trap.notice, 0, HIGHEST_DC)
        disarm = form.number("disarm", "DC to disarm", trap.disarm, 0, HIGHEST_DC)
        for box in (notice, disarm):
            box.setSpecialValueText("none")
        usual = rules.fields[rules.traps.disarm].label if rules.traps.disarm in rules.fields else "Your choice then"
        skill = form.choice("skill", "Check to disarm", [("", usual), *skills(rules)], trap.skill)
        sides = [self._sides.flag(side, text, side in trap.sides) for side, text in _SIDES.items()]
        floor = form.flag("floor", "Fliers pass over it", trap.floor)
        resets = form.choice("resets", "Goes off", ((False, "Once"), (True, "Each time")), trap.resets)
        harms = form.flag("harms", "It does more than stop the move", placed.ability is not None)
        head = rows(
            ("Name", name),
            ("For you", self._text),
            ("Set off by", row(*sides, floor, None, spacing=12)),
            ("Goes off", row(resets, None)),
            ("DC", row(label("To notice"), notice, label("To disarm"), disarm, label("with"), narrowed(skill), None)),
        )
        ability = placed.ability or Ability(damage=(Part("1d6"),))
        words = partial(kept_effect_words, desk.game, Creature(0, placed.name), ability)
        kit = Kit(rules, of_its_kind(rules, ability), words, lambda *_: None, self._edited, set(), ownerless=True)
        layout = column(head, harms, scrolling_form(place := column()), spacing=8, margin=12)
        self.setLayout(layout)
        self._ability = AbilityForm(kit, ability, (), lambda _: None, place.parentWidget())
        place.addWidget(self._ability)
        foot = row(self._problem, button("Cancel", self.reject), button("Save", self._try_saving, look="primary"))
        foot.setStretch(0, 1)
        layout.addLayout(foot)
        self.resize(760, 640)
        self._edited()
        (name if placed.ability else self._text).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._try_saving()
        else:
            super().keyPressEvent(event)

    def _edited(self) -> None:
        if self._ability:
            self._ability.setVisible(self._form.values["harms"])
            self._ability.arrange()
            self._problem.clear()

    def _command(self) -> SetTrap:
        """Play goes on behind it, so the trap keeps its present squares and state."""
        game, now = self._desk.game, self._form.values
        placed, trap = trap_by_id(game.scene_by_id(self._scene), self._placed.id)
        ability = self._ability.ability if self._ability and now["harms"] else None
        if ability and ability != placed.ability:
            ranged = replace(ability, range=ability.range or "5")  # it needs none, which the check doesn't know
            if problem := problem_with(game.rules, ranged, placed.ability):
                raise Refusal(problem)
        changes = {key: value for key, value in self._form.changes.items() if key in Trap.__struct_fields__}
        trap = trap.but(**changes, sides=tuple(side for side, on in self._sides.values.items() if on))
        return SetTrap(placed.area.painted, now["name"], trap, ability, placed.hidden, placed.id)

    def _try_saving(self) -> None:
        try:
            self._desk.session.do(InScene(self._scene, self._command()))
        except VttError as error:
            self._problem.setText(f"Not saved. {error}")
        else:
            self.accept()
