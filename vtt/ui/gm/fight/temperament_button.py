"""Says how a creature fights on suggestions, and lets the GM change that."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from vtt.engine.creatures.roster import EditCreature
from vtt.model.creature import Creature, Temperament
from vtt.model.record import find
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import context_menu, describe

_MEANINGS: dict[Temperament, str] = {
    "brute": "takes risks to hit hard",
    "skirmisher": "minds its own skin",
    "archer": "keeps its distance",
    "guardian": "defends its allies",
    "coward": "keeps off, and flees when hurt",
}


class TemperamentButton(QToolButton):
    def __init__(self, desk: Desk, before: str = "") -> None:
        super().__init__()
        self._desk, self._before, self._who = desk, before, 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, "Temperament", "How it fights on suggestions. Click to change.")
        self.clicked.connect(self._offer)

    def show_creature(self, creature: Creature) -> None:
        from vtt.tactician.temperament import temperament_of

        self._who = creature.id
        self.setText(f"{self._before}{temperament_of(self._desk.game.rules, creature).title()} ▾")

    def _offer(self) -> None:
        from vtt.tactician.temperament import guessed

        game, menu = self._desk.game, context_menu(self)
        creature = game.scene.creature(self._who)
        own = ((key, f"{key.title()}: {text}") for key, text in _MEANINGS.items())
        for key, text in ((None, f"As its stat block hints: {guessed(game.rules, creature)}"), *own):
            entry = menu.addAction(text, partial(self._set, creature.id, key))
            entry.setCheckable(True)
            entry.setChecked(key == creature.temperament)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _set(self, id: int, temperament: Temperament | None) -> None:
        if creature := find(self._desk.game.scene.creatures, id):
            self._desk.do(EditCreature(creature.but(temperament=temperament)))
