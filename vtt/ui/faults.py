"""Exceptions that nothing caught: logged, reported, and stepped back from."""

import logging
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from vtt import __version__
from vtt.errors import VttError
from vtt.model.game import Game
from vtt.storage.home import home
from vtt.ui.gm.shell.desk import Desk

_LOG_BYTES = 1 << 20


class FaultReporter(QObject):
    """A command that fails changes nothing. One whose result can't be shown is undone."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._file = home() / "errors.log"
        self._good: Game | None = desk.game  # the last game that was shown without a fault
        self._troubled = False
        self._undone: Game | None = None
        self._text = ""
        # The fault may have struck in the middle of a change, so the game is left alone until that is over.
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._step_back)
        desk.settled.connect(self._shown)  # after the slots that draw

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, VttError):
            self._desk.report(error)
            return
        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(130)
            return
        where = self._log(logging.LogRecord("vtt", logging.ERROR, "", 0, __version__, (), (kind, error, trace)))
        self._desk.faulted.emit()
        self._text = f"Something went wrong ({kind.__name__}: {error}). {where}"
        self._troubled = True
        self._later.start()
        self._say("Play can go on.")

    def _shown(self) -> None:
        if not self._troubled:
            self._good = self._desk.game

    def _step_back(self) -> None:
        """Only once for a step, so that Redo overrules it."""
        self._troubled = False
        session = self._desk.session
        from_good = session.cursor and session.history[session.cursor - 1][1] is self._good
        if from_good and session.game is not self._undone:
            self._undone, label = session.game, session.undo_label
            session.undo()
            self._say(f"The last step ({label}) was undone. Redo brings it back.")
        self._desk.actions.refresh()  # which a failed drawing skips, and Undo and Redo are the ways out

    def _say(self, outcome: str) -> None:
        self._desk.toasts.show(f"{self._text} {outcome}", error=True, stay=True, key="fault")

    def _log(self, record: logging.LogRecord) -> str:
        from logging.handlers import RotatingFileHandler

        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self._file, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        except OSError as problem:
            return f"The details could not be written down: {problem.strerror}."
        handler.setFormatter(logging.Formatter("%(asctime)s Fivefoot %(message)s"))
        handler.emit(record)
        handler.close()
        return f"The details are in {self._file}."
