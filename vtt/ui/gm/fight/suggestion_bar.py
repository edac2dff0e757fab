"""The suggested turn in words, above the map: there it takes no room from the stat block, whichever panel is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.ui.gm.fight.suggester import ANOTHER_KEY, PLAY_KEY, Suggester
from vtt.ui.gm.fight.temperament_button import TemperamentButton
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, button, icon_button, plain_tip, row

_SMALL = 11  # pixels


class _TwoLines(ElidedLabel):
    """What is too long for one line takes two, in smaller letters."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.fontMetrics().horizontalAdvance(self.text()) <= self.width():
            super().paintEvent(event)
            return
        small = QFont(self.font())
        small.setPixelSize(_SMALL)
        metrics = QFontMetrics(small)

        def elided(text: str) -> str:
            return metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())

        whole, first = self.text(), elided(self.text())
        first = first if first == whole else first.rpartition(" ")[0]
        with QPainter(self) as painter:
            painter.setFont(small)
            painter.drawText(self.rect(), self.alignment(), f"{first}\n{elided(whole[len(first) + 1 :])}".strip())


class SuggestionBar(QWidget):
    def __init__(self, desk: Desk, suggester: Suggester) -> None:
        super().__init__()
        self.setAccessibleName("Suggested turn")
        self._desk, self._suggester = desk, suggester
        self._why = _TwoLines()
        self._why.setAccessibleName("Why it is suggested")
        self._why.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        tip = "Play the suggested turn, and pass it if it is over. The key is the full stop."
        self._play = button("Play the suggestion", suggester.play, icon="mdi6.play", tip=tip)
        tip = "Show the next best. The key is the comma."
        self._another = icon_button(
            "", "Another suggestion", suggester.another, tip=tip, text=f"Another ( {ANOTHER_KEY} )"
        )
        self._temperament = TemperamentButton(desk)
        layout = row(self._why, self._temperament, self._another, self._play, spacing=4)
        layout.setContentsMargins(8, 0, 12, 0)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()
        suggester.updated.connect(self._refresh)
        desk.tools.switched.connect(self._refresh)

    def _refresh(self) -> None:
        suggester, scene = self._suggester, self._desk.game.scene
        cast, proposal, pending = suggester.cast, suggester.proposal, scene.pending
        due = cast and (cast.in_turn or proposal) and (pending is None or pending.prompt.passing)
        if not (cast and due and suggester.wanted and suggester.usable()):
            self._set_shown(False)
            return
        who = proposal.who if proposal else cast.who
        name, idle = scene.creature(who[0]).name, proposal is not None and proposal.idle
        if proposal is None:
            why = "Go on with the turn." if pending else f"{name}…"
        elif not proposal.why:
            done = any(creature.so_far.acted or creature.so_far.moved for creature in map(scene.creature, who))
            why = f"{f'These {len(who)} have' if who[1:] else f'{name} has'} {'finished' if done else 'nothing to do'}."
        else:
            choice = f", choice {proposal.rank + 1}" if proposal.rank else ""
            why = f"{name}{choice}: {' '.join(proposal.why)}"
        self._why.setText(why)
        self._why.setToolTip(plain_tip(why))
        self._play.setText(f"{'Pass' if idle else f'Play all {len(who)}' if who[1:] else 'Play'}  ( {PLAY_KEY} )")
        self._another.setEnabled(not idle)
        self._temperament.show_creature(scene.creature(who[0]))
        self._set_shown(True)

    def _set_shown(self, shown: bool) -> None:
        """It takes only the room that the tool's options leave."""
        options = self._desk.tools.options_bar
        options.setMinimumWidth(options.sizeHint().width() if shown else 0)
        self.setVisible(shown)
