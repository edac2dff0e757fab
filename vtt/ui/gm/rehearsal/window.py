"""The rehearsal's window. It only reads the desk's game."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QGridLayout, QProgressBar

from vtt.errors import VttError
from vtt.rehearsal.wording import CAVEAT
from vtt.tactics.wording import counted
from vtt.ui.gm.rehearsal.charts import CHARTS
from vtt.ui.gm.rehearsal.rehearsals import Rehearsals
from vtt.ui.gm.rehearsal.replay import MapPane
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, button, column, frame, label, plain_tip, row, scrolling

_SIZE = QSize(1180, 680)
_MOST_NAMED = 250  # characters; the tip has the rest


class RehearsalWindow(QDialog):
    """Closing it stops the work, and keeps the results for the next rehearsal to be set beside."""

    def __init__(self, desk: Desk, key: str) -> None:
        super().__init__(desk.window)
        self._desk = desk
        self._rehearsals = Rehearsals(self)
        self._status = ElidedLabel(look="strong")
        self._status.setAccessibleName("Rehearsal status")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedWidth(220)
        self._progress.setAccessibleName("Fights played")
        self._cancel = button("Cancel", self._rehearsals.stop, tip="Stop, and keep what has been found")
        self._cancel.setAccessibleName("Cancel the rehearsal")
        tip = f"Set a changed scene beside this one, or play more fights of the same ({key})"
        self._again = button("Rehearse again", self._rehearse_again, tip=tip, look="primary")
        for each in (self._cancel, self._again):
            each.setAutoDefault(False)
        QShortcut(QKeySequence(key), self).activated.connect(self._rehearse_again)
        self._problem = label(look="danger", wrap=True)
        self._problem.setAccessibleName("Rehearsal problem")
        self._notes = label(look="muted", wrap=True)
        self._notes.setAccessibleName("Rehearsal notes")

        self._headings = ElidedLabel(look="strong"), ElidedLabel(look="strong")
        self._charts = [kind() for kind in CHARTS], [kind() for kind in CHARTS]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        for place, heading, charts in zip((1, 0), self._headings, self._charts, strict=True):
            for line, widget in enumerate((heading, *charts)):
                grid.addWidget(widget, line, place)
        for chart in self._charts[1]:
            chart.setAccessibleName(f"Before: {chart.title}")
        grid.setRowStretch(len(CHARTS), 1)
        self._pane = MapPane(self._rehearsals)
        self._body = row(scrolling(frame(grid)), self._pane, spacing=12)
        top = row(self._status, self._progress, self._cancel, self._again, spacing=10)
        layout = column(top, self._problem, self._body, self._notes, spacing=8, margin=12)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.setWindowTitle("Rehearsal")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(_SIZE.boundedTo(desk.window.screen().availableSize() * 0.95))

        self._rehearsals.changed.connect(self._refresh)
        self.finished.connect(self._stop)
        desk.closing.connect(self.close)
        desk.opened.connect(self._forget)
        desk.page_changed.connect(self._forget_if_closed)
        desk.changed.connect(self._game_changed)

    def rehearse(self) -> None:
        """A finished rehearsal of this very scene is only shown again."""
        now = self._rehearsals.now
        if now and now.is_of(self._desk.game) and len(now.outcomes) >= now.wanted:
            self._refresh()
        else:
            self._rehearsals.start(self._desk.game)

    def _rehearse_again(self) -> None:
        try:
            self._rehearsals.start(self._desk.game)
        except VttError as error:
            self._say_problem(str(error))

    def _stop(self) -> None:
        self._rehearsals.stop()
        self._pane.reset()

    def _forget(self) -> None:
        self.close()
        self._rehearsals.forget()

    def _forget_if_closed(self) -> None:
        if not self._desk.playing:
            self._forget()

    def _game_changed(self) -> None:
        if self.isVisible():
            self._show_status()

    def _say_problem(self, text: str) -> None:
        self._problem.setText(text)
        self._problem.setVisible(bool(text))

    def _refresh(self) -> None:
        now, before = self._rehearsals.now, self._rehearsals.before
        reports = [each.report for each in (now, before) if each and each.report]
        for word, shown, heading, charts in zip(
            ("Now", "Before"), (now, before), self._headings, self._charts, strict=True
        ):
            heading.setVisible(before is not None)
            if shown and now and before:
                scene = f": {shown.game.scene.name}" if now.game.current != before.game.current else ""
                heading.setText(f"{word}{scene}, {counted(len(shown.outcomes), 'fight')}")
            for chart in charts:
                chart.setVisible(shown is not None)
                chart.show_report(shown.report if shown else None, reports)
        self._body.setStretch(0, 11 if before else 7)
        self._body.setStretch(1, 10)
        names = ", ".join(now.report.left_out) if now and now.report else ""
        short = names if len(names) <= _MOST_NAMED else f"{names[:_MOST_NAMED].rpartition(', ')[0]} and more"
        self._notes.setText(f"{CAVEAT} Left out: {short}." if names else CAVEAT)
        self._notes.setToolTip(plain_tip(names))
        self._say_problem(self._rehearsals.problem)
        self._show_status()

    def _show_status(self) -> None:
        if (now := self._rehearsals.now) is None:
            return
        running, played, stale = self._rehearsals.running, len(now.outcomes), not now.is_of(self._desk.game)
        if running:
            state = f"{played} of {counted(now.wanted, 'fight')} played…"
        else:
            state = f"{'stopped after ' if played < now.wanted else ''}{counted(played, 'fight')}."
        start = f", from round {now.game.scene.fight.round}" if now.game.scene.fight else ""
        self._status.setText(f"{now.game.scene.name}{start}: {state}{' The scene has changed since.' if stale else ''}")
        self._progress.setRange(0, now.wanted)
        self._progress.setValue(played)
        self._progress.setVisible(running)
        self._cancel.setVisible(running)
        self._again.setVisible(stale or not running)
