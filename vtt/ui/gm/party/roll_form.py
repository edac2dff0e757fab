"""Asking the selection, the party or the foes for a save or a check."""

from PySide6.QtGui import QKeyEvent

from vtt.combat.rolls.trial import save_for
from vtt.engine.play.groups import AskForRoll
from vtt.model.traits import traits
from vtt.projection.turn.party import checks
from vtt.ui.gm.party.results import Results
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.keys import ENTER
from vtt.ui.widgets import Segments, button, combo_box, label, row

_NAMED = 8
_USUAL_DC = "15"


class RollForm(Popup):
    def __init__(self, desk: Desk, results: Results) -> None:
        super().__init__(desk, "Ask for a save or a check")
        rules, self._results = desk.game.rules, results
        living = [c for c in desk.game.scene.creatures if not traits(rules, c).gone]
        groups = {
            "Selected": list(desk.selected),
            "Party": [c for c in living if c.side != "foe"],
            "Foes": [c for c in living if c.side == "foe"],
        }
        self._groups = {name: members for name, members in groups.items() if members} or {"Party": []}
        # One creature is nearly always selected, so that alone doesn't say that it is meant.
        first = "Party" if len(desk.selection) < 2 and "Party" in self._groups else next(iter(self._groups))
        self._who = Segments([(name, name, "") for name in self._groups], first, lambda _: self._name_them())
        self._names = label(look="small", wrap=True)
        self._rolls = [((key, True), save.label) for key, save in rules.saves.items()]
        self._rolls += [((key, False), f"{rules.fields[key].label} check") for key in checks(rules)]
        self._what = combo_box("Save or check", self._rolls, ("", False), lambda _: None)
        self._what.setMaxVisibleItems(20)
        self._search = self.line("Find a save or a check", "Type to find, such as perc")
        self._search.textEdited.connect(self._find)
        self._dc = self.number_line("Number to reach", _USUAL_DC)
        self._dc.setFixedWidth(56)
        self._name_them()
        go = button("Roll", self._ask, icon="mdi6.dice-d20-outline", tip="Enter", look="primary")
        what = row(self._what, label("against", "muted"), self._dc)
        what.setStretch(0, 1)
        self.open(row(self._who, None), self._names, self._search, what, go)
        self.setTabOrder(self._search, self._dc)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._ask()
        else:
            super().keyPressEvent(event)

    def _name_them(self) -> None:
        names = [creature.name for creature in self._groups[self._who.value]]
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        self._names.setText(", ".join(names[:_NAMED]) + more)

    def _matching(self, text: str) -> int | None:
        """Each word that was typed starts one of its words. A number among them is the one to reach."""
        words = [word for word in text.lower().split() if not word.isdecimal()]
        for index, (_, name) in enumerate(self._rolls):
            if all(any(part.startswith(word) for part in name.lower().split()) for word in words):
                return index if words else self._what.currentIndex()
        return None

    def _find(self, text: str) -> None:
        if (index := self._matching(text)) is not None:
            self._what.setCurrentIndex(index)
        if numbers := [word for word in text.split() if word.isdecimal()]:
            self._dc.setText(numbers[-1][:4])

    def _ask(self) -> None:
        who = tuple(creature.id for creature in self._groups[self._who.value])
        if not (who and self._rolls) or self._matching(self._search.text()) is None:
            self.complain("These rules have no save or check of that name." if who else "Nobody is here to ask.")
            return
        (key, save), _ = self._rolls[self._what.currentIndex()]
        if save and not any(save_for(self.desk.game, each, key) for each in self._groups[self._who.value]):
            self.complain("Under these rules none of them makes that save now. Ask for a check.")
            return
        asked = AskForRoll(who, key, int(self._dc.text() if self._dc.hasAcceptableInput() else _USUAL_DC), save)
        before = self.desk.game
        self._results.expect(asked)
        self.do(asked)
        if self.desk.game is before:
            self._results.expect(None)
