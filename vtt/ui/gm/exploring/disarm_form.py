"""Asks who tries to disarm a trap, and with what."""

import math

from vtt.engine.play.traps import TryToDisarm
from vtt.model.draft import Event
from vtt.model.fight import PlacedArea, Trap
from vtt.model.log import LogEntry
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import button, combo_box, label, narrowed, row


def skills(rules: Ruleset) -> list[tuple[str, str]]:
    numbers = {key: rule for key, rule in rules.fields.items() if rule.type == "number" and not rule.derived}
    return sorted(((key, rule.label) for key, rule in numbers.items() if not rule.meter), key=lambda each: each[1])


class DisarmForm(Popup):
    """It opens with the selected creature, or else the nearest hero."""

    def __init__(self, desk: Desk, placed: PlacedArea) -> None:
        game, trap, at = desk.game, placed.trap or Trap(), placed.area.at or (0, 0)
        super().__init__(desk, f"Disarm {placed.name}, DC {trap.disarm}")
        near = sorted(
            game.scene.creatures, key=lambda c: (c.id not in desk.selection, c.side != "party", math.dist(c.centre, at))
        )
        self._command = TryToDisarm(placed.id, near[0].id, trap.skill or game.rules.traps.disarm)
        choices = [*([] if self._command.skill else [("", "Choose a stat…")]), *skills(game.rules)]
        who = combo_box("Who tries", [(c.id, c.name) for c in near], near[0].id, lambda id: self._set(who=id))
        skill = combo_box("Check", choices, self._command.skill, lambda key: self._set(skill=key))
        roll = button("Roll", self._roll, icon="mdi6.dice-d20-outline", look="primary")
        roll.setDefault(True)
        self.open(row(narrowed(who, 130), label("rolls"), narrowed(skill, 150)), roll, beside=at)
        roll.setFocus()

    def _set(self, **changes: object) -> None:
        self._command = self._command.but(**changes)

    def _roll(self) -> None:
        def tell(events: tuple[Event, ...]) -> None:
            if said := [event.text for event in events if isinstance(event, LogEntry)]:
                self.desk.toasts.show("\n".join(said), key="disarming")

        self.desk.changed.connect(tell)
        self.do(self._command)
        self.desk.changed.disconnect(tell)
