"""Before a fight: who takes part, who is surprised, and the players' own rolls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from vtt.engine.play.fight import StartFight
from vtt.model.creature import Creature
from vtt.tactics.sight.party import visible_ids
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, button, clear, column, combo_box, label, number_line, row
from vtt.view.turn import TurnView

_WHO = (("auto", "All who aren't under fog"), ("all", "Everyone on the map"), ("selected", "Party and selected"))
_SURPRISED = (("", "Nobody"), ("foe", "The foes"), ("party", "The party"), ("selected", "The selected"))


class Muster(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._choices = {"who": "auto", "surprised": ""}
        self._lines: dict[int, QLineEdit] = {}
        self._asked: object = None
        self._heading = label(look="small", wrap=True)
        self._left_out = label(look="small", wrap=True)
        self._rolls = column(spacing=3)
        self._start = button("Start the fight", self.start, icon="mdi6.sword-cross", tip="F5", look="primary")
        form = QFormLayout(verticalSpacing=4)
        self._surprise = combo_box("Surprised", _SURPRISED, "", lambda key: self._choices.update(surprised=key))
        who = combo_box("Who fights", _WHO, "auto", self._choose_who)
        form.addRow(label("Who", "muted"), who)
        form.addRow(label("Surprised", "muted"), self._surprise)
        self.setLayout(column(self._start, self._heading, self._rolls, form, self._left_out))

    def show_view(self, view: TurnView) -> None:
        creatures = self._desk.game.scene.creatures
        self._start.setEnabled(bool(creatures))
        asked = view.opening_roll and "party" in view.opening_sides and not view.free_order
        rollers = [(c.id, c.name) for c in creatures if asked and c.side == "party"]
        if not creatures:
            self._heading.setText("Put some creatures on the map first: right-click it, or use the Creatures panel.")
        else:
            self._heading.setText(
                f"{view.opening_roll}: type the players' totals. Blanks are rolled." if rollers else ""
            )
        self._heading.setVisible(bool(self._heading.text()))
        self._show_left_out()
        if rollers != self._asked:
            self._asked = rollers
            clear(self._rolls)
            self._lines = {id: self._add_line(name) for id, name in rollers}

    def begin(self) -> None:
        """Go to the first of the players' rolls, or start if that is done or not needed."""
        if self._desk.game.rolls.players_roll and self._lines and not any(w.hasFocus() for w in self._lines.values()):
            next(iter(self._lines.values())).setFocus()
        else:
            self.start()

    def start(self) -> None:
        fighters = self._fighters()
        ids = tuple(creature.id for creature in fighters)
        totals = {id: int(line.text()) for id, line in self._lines.items() if line.hasAcceptableInput() and id in ids}
        side = self._choices["surprised"]
        surprised = tuple(
            c.id for c in fighters if c.side == side or (side == "selected" and c.id in self._desk.selection)
        )
        if self._desk.do(StartFight(totals=totals, surprised=surprised, who=ids)):
            self._choices["surprised"] = ""
            self._surprise.setCurrentIndex(0)
            for line in self._lines.values():
                line.clear()
            self._desk.canvas.setFocus()

    def _fighters(self) -> list[Creature]:
        scene, who = self._desk.game.scene, self._choices["who"]
        if who == "selected":
            return [c for c in scene.creatures if c.side == "party" or c.id in self._desk.selection]
        seen, clear = visible_ids(self._desk.game), scene.fog.mode == "off"
        met = (c for c in scene.creatures if c.side == "party" or c.known or c.id in seen or (clear and not c.hidden))
        return list(met if who == "auto" else scene.creatures)

    def _choose_who(self, key: str) -> None:
        self._choices["who"] = key
        self._show_left_out()

    def _show_left_out(self) -> None:
        out = len(self._desk.game.scene.creatures) - len(self._fighters()) if self._choices["who"] == "auto" else 0
        self._left_out.setText(f"{out} hidden or under fog can join when seen.")
        self._left_out.setVisible(out > 0)

    def _add_line(self, name: str) -> QLineEdit:
        line = number_line(f"Roll of {name}", "roll")
        line.setFixedWidth(64)
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        line.entered.connect(lambda: self._after(line))
        self._rolls.addLayout(row(ElidedLabel(name), line))
        return line

    def _after(self, line: QLineEdit) -> None:
        lines = list(self._lines.values())
        if line is lines[-1]:
            self.start()
        else:
            lines[lines.index(line) + 1].setFocus()
