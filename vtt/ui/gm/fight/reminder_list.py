"""What is pending, above the order: each line stays until it is dealt with."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from vtt.engine.play.fight import JoinFight, LeaveOut, StartFight
from vtt.projection.turn.reminders import reminders
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import button, clear, column, describe, frame, icon_button, label, row
from vtt.view.turn import Reminder


class ReminderList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: tuple[Reminder, ...] = ()
        self._lines = column(spacing=3)
        self.setLayout(self._lines)
        self.hide()

    def refresh(self) -> None:
        if (pending := reminders(self._desk.game)) != self._shown:
            self._shown = pending
            clear(self._lines)
            for reminder in pending:
                self._lines.addWidget(self._card(reminder))
            self.setVisible(bool(pending))

    def _card(self, reminder: Reminder) -> QFrame:
        desk, who = self._desk, reminder.who
        show = icon_button(
            "mdi6.crosshairs-gps", "Show who", partial(self._show, who), tip="Select, and show on the map"
        )
        head = row(label(reminder.text, "words", wrap=True), show, spacing=2)
        head.setStretch(0, 1)
        parts = column(head, spacing=2)
        parts.setContentsMargins(8, 0, 2, 0)
        answers = []
        if reminder.kind == "seen":
            answers.append(button("Join the fight", partial(desk.do, JoinFight(who))))
            answers.append(button("Leave out", partial(desk.do, LeaveOut(who))))
        elif reminder.kind == "dying":
            answers.append(button("Count the rounds", self._count, tip="Start a fight with only the party in it"))
        if answers:
            parts.addLayout(row(*answers, None, spacing=4))
            parts.setContentsMargins(8, 0, 2, 6)
        card = frame(parts, "notice" if answers else "card")
        describe(card, reminder.text)
        return card

    def _count(self) -> None:
        self._desk.do(StartFight(who=tuple(c.id for c in self._desk.game.scene.creatures if c.side != "foe")))

    def _show(self, who: tuple[int, ...]) -> None:
        """Each in turn."""
        desk = self._desk
        now = next((place for place, id in enumerate(who) if id in desk.selection), -1)
        desk.seek(who[(now + 1) % len(who)])
