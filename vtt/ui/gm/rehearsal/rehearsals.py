"""The latest rehearsal and the one before it, and the work that fills them."""

import random
from contextlib import closing

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.errors import VttError
from vtt.model.game import Game
from vtt.projection.gm.view import gm_view
from vtt.rehearsal.pool import check_sides, outcomes
from vtt.rehearsal.report import Report, report
from vtt.rehearsal.run import Outcome, staged
from vtt.ui.jobs import Jobs, Progress

RUNS = 400  # for a margin of 5 in 100 at the most
_REDRAW_MS = 250


class Rehearsal:
    def __init__(self, game: Game) -> None:
        self.game = staged(game)
        self.board = gm_view(game)
        self.outcomes: list[Outcome] = []
        self.wanted = 0
        self.report: Report | None = None

    def is_of(self, game: Game) -> bool:
        return staged(game) == self.game


class Rehearsals(QObject):
    changed = Signal()
    _played = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now: Rehearsal | None = None
        self.before: Rehearsal | None = None
        self.problem = ""
        self._work: object = None  # stands for the present batch, whose outcomes alone count
        self._jobs = Jobs(self)  # not the desk's, as nothing there should wait for minutes
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._add_up)
        self._played.connect(self._take)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(self, game: Game) -> None:
        """A changed scene is set beside the last one. The same scene gets the rest of its fights, or more."""
        check_sides(game)
        if self.now is None or not self.now.is_of(game):
            self.stop()
            self.before = self.now if self.now and self.now.report else self.before
            self.now = Rehearsal(game)
        elif self.running:
            return
        now, batch = self.now, object()
        if len(now.outcomes) >= now.wanted:
            now.wanted += RUNS
        runs, seed = now.wanted - len(now.outcomes), random.getrandbits(48)

        def work(progress: Progress) -> None:
            with closing(outcomes(now.game, runs, seed, heed=lambda: progress(0, ""))) as played:
                for outcome in played:
                    self._played.emit(batch, outcome)

        self._work, self.problem = batch, ""
        self._jobs.run("", work, lambda _: self.stop(), failed=self._fail)
        self.changed.emit()

    def stop(self) -> None:
        """The workers are gone when this returns. What they found is kept."""
        self._work = None
        self._jobs.finish()
        self._add_up()

    def forget(self) -> None:
        self.now = self.before = None
        self.stop()

    def _fail(self, error: VttError) -> None:
        self.problem = str(error)
        self.stop()

    def _take(self, batch: object, outcome: Outcome) -> None:
        if batch is not self._work or self.now is None:
            return
        self.now.outcomes.append(outcome)
        if self.now.report is None:
            self._add_up()
        elif not self._redraw.isActive():
            self._redraw.start()

    def _add_up(self) -> None:
        self._redraw.stop()
        if self.now and self.now.outcomes:
            self.now.report = report(self.now.game, self.now.outcomes)
        self.changed.emit()
