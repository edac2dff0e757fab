"""The suggested turn in words. It stands at the foot of the panel, so that its coming moves nothing else."""

from PySide6.QtWidgets import QFrame

from vtt.ui.gm.fight.suggester import ANOTHER_KEY, PLAY_KEY, Suggester
from vtt.ui.gm.fight.temperament_button import TemperamentButton
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import button, column, icon_button, label, row


class SuggestionCard(QFrame):
    def __init__(self, desk: Desk, suggester: Suggester) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.setAccessibleName("Suggested turn")
        self._desk, self._suggester = desk, suggester
        self._why = label(wrap=True)
        tip = f"Play it, and pass the turn if it is over ( {PLAY_KEY} )"
        self._play = button("Play the suggestion", suggester.play, icon="mdi6.play", tip=tip)
        tip = f"Show the next best ( {ANOTHER_KEY} )"
        self._another = icon_button("", "Another suggestion", suggester.another, tip=tip, text="Another")
        self._temperament = TemperamentButton(desk)
        buttons = row(self._play, self._another, None, self._temperament, spacing=2)
        self.setLayout(column(self._why, buttons, spacing=3, margin=5))
        self.hide()
        suggester.updated.connect(self.refresh)

    def refresh(self) -> None:
        desk, cast, proposal = self._desk, self._suggester.cast, self._suggester.proposal
        pending = desk.game.scene.pending
        due = cast and (cast.in_turn or proposal) and (pending is None or pending.prompt.passing)
        if not (cast and due and self._suggester.wanted and self._suggester.usable()):
            self.hide()
            return
        who = proposal.who if proposal else cast.who
        first, idle = desk.game.scene.creature(who[0]), proposal is not None and not proposal.why
        if proposal is None:
            self._why.setText("Go on with the turn." if pending else f"{first.name}: …")
        elif idle:
            self._why.setText(f"{f'These {len(who)} have' if who[1:] else f'{first.name} has'} nothing more to do.")
        else:
            rest = f" Then {len(who) - 1} more." if who[1:] else ""
            self._why.setText(f"{first.name}: {' '.join(proposal.why)}{rest}")
        self._play.setText(f"{'Pass' if idle else f'Play all {len(who)}' if who[1:] else 'Play'}  ( {PLAY_KEY} )")
        self._another.setEnabled(not idle)
        self._temperament.show_creature(first)
        self.show()
