"""The map's side of the window: where heroes fall, or one run turn by turn."""

from typing import Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QSlider, QWidget

from vtt.errors import VttError
from vtt.model.game import Game
from vtt.projection.gm.log import log_entries, log_length
from vtt.projection.gm.rehearsed import rehearsed_view
from vtt.rehearsal.pool import replay
from vtt.rehearsal.wording import ending
from vtt.tactics.wording import counted
from vtt.ui.gm.rehearsal.rehearsals import Rehearsal, Rehearsals
from vtt.ui.gm.rehearsal.small_map import SmallMap
from vtt.ui.jobs import Jobs
from vtt.ui.widgets import Segments, column, describe, frame, icon_button, label, row

Subject = Literal["falls", "typical", "worst"]
_SUBJECTS: tuple[tuple[Subject, str, str], ...] = (
    ("falls", "Where heroes fall", ""),
    ("typical", "A typical run", ""),
    ("worst", "The worst run", ""),
)


class MapPane(QWidget):
    def __init__(self, rehearsals: Rehearsals) -> None:
        super().__init__()
        self._rehearsals = rehearsals
        self._shown: Rehearsal | None = None
        self._latest: Rehearsal | None = None
        self._turns: tuple[Game, ...] = ()
        self._jobs = Jobs(self)
        self._subject = Segments[Subject](_SUBJECTS, "falls", lambda _: self._choose())
        self._which = Segments([(False, "Before", ""), (True, "Now", "")], True, lambda _: self._choose())
        self._map = SmallMap()
        self._caption = label(look="muted", wrap=True)
        self._caption.setAccessibleName("On the rehearsal map")
        self._place = label()
        self._place.setAccessibleName("Rehearsed turn")
        self._slider = QSlider(Qt.Orientation.Horizontal)
        self._slider.setPageStep(1)
        describe(self._slider, "Turn of the run")
        self._slider.valueChanged.connect(self._show_turn)
        self._log = QPlainTextEdit(readOnly=True)
        self._log.setAccessibleName("What happened in the turn")
        self._log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._log.setFixedHeight(7 * self.fontMetrics().height() + 12)
        back = icon_button("mdi6.chevron-left", "A turn back", lambda: self._step(-1), tip="A turn back (Left)")
        on = icon_button("mdi6.chevron-right", "A turn on", lambda: self._step(1), tip="A turn on (Right)")
        self._stepper = frame(column(row(back, on, self._slider, self._place), self._log))
        self._stepper.hide()
        for key, by in (("Left", -1), ("Right", 1)):
            QShortcut(QKeySequence(key), self).activated.connect(lambda by=by: self._step(by))
        layout = column(row(self._subject, None, self._which), self._map, self._caption, self._stepper)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        rehearsals.changed.connect(self._refresh)

    def reset(self) -> None:
        """Back to the latest falls. No worker is left when this returns."""
        self._subject.set_value("falls")
        self._which.set_value(True)
        self._choose()

    def _refresh(self) -> None:
        self._which.setVisible(self._rehearsals.before is not None)
        if self._rehearsals.now is not self._latest:
            self._latest = self._rehearsals.now
            self.reset()
        elif self._subject.value == "falls":
            self._show_falls()

    def _choose(self) -> None:
        self._jobs.finish()
        shown = self._shown = self._rehearsals.now if self._which.value else self._rehearsals.before
        self._turns, self._map.fitted = (), True
        self._stepper.hide()
        if shown is None or shown.report is None:
            self._subject.set_value("falls")
        self._show_falls()
        if shown is None or shown.report is None or self._subject.value == "falls":
            return
        # The run stays as it was chosen, though later fights may bring a more typical or a worse one.
        seed, runs = shown.report.typical if self._subject.value == "typical" else shown.report.worst, shown.report.runs
        outcome = next(each for each in shown.outcomes if each.seed == seed)

        def arrived(turns: tuple[Game, ...]) -> None:
            self._turns = turns
            self._caption.setText(f"Chosen from {counted(runs, 'fight')}. {ending(shown.game, outcome)}")
            self._stepper.show()
            self._slider.setValue(0)
            self._slider.setRange(0, len(turns) - 1)
            self._show_turn()
            self._map.take_in({creature.at for turn in turns for creature in turn.scene.creatures})

        self._map.show_falls({})
        self._caption.setText("Playing that run again…")
        self._jobs.run(
            "", lambda progress: replay(shown.game, seed, lambda: progress(0, "")), arrived, failed=self._fail
        )

    def _fail(self, error: VttError) -> None:
        self._caption.setText(str(error))

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(1, self, self._refresh)  # the window and its map together would be too much for one frame

    def _show_falls(self) -> None:
        if not self.isVisible():
            return
        if (shown := self._shown) is None:
            return
        self._subject.setEnabled(shown.report is not None)
        falls = shown.report.falls if shown.report else {}
        self._map.show_view(rehearsed_view(shown.board, shown.game))
        self._map.show_falls(falls)
        self._map.take_in([*falls, *(creature.at for creature in shown.game.scene.creatures)])
        fights = counted(shown.report.runs if shown.report else 0, "fight")
        said = f"A disc counts the heroes who fell there in {fights}." if falls else f"No hero fell in {fights}."
        self._caption.setText(said if shown.report else "Everyone starts where they stand.")

    def _step(self, by: int) -> None:
        self._slider.setValue(self._slider.value() + by)

    def _show_turn(self) -> None:
        if not self._turns or self._shown is None:
            return
        index = self._slider.value()
        game, last = self._turns[index], self._turns[index - 1] if index else None
        self._map.show_view(rehearsed_view(self._shown.board, game, last))
        round = f"Round {game.scene.fight.round}, " if game.scene.fight else ""
        self._place.setText(f"{round}turn {index} of {len(self._turns) - 1}" if index else "The start")
        self._log.setPlainText("\n".join(entry.text for entry in log_entries(game, log_length(last) if last else 0)))
