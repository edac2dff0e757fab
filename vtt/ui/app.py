"""Starts the application."""

import logging
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from vtt import __version__
from vtt.errors import VttError
from vtt.resources import ASSETS
from vtt.ui.gm.assembly import build_window
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.window import GmWindow
from vtt.ui.interpreter import prepare_to_play
from vtt.ui.settings import home, settings
from vtt.ui.theme import DARK, LIGHT, apply_theme

_LOG_BYTES = 1 << 20
_QUICK_SECONDS = 0.06  # a file that is read this soon is in the first frame, with no bare page before it


def run(path: Path | None = None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Fivefoot")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fivefoot")
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    window = start(path)
    prepare_to_play()
    sys.excepthook = FaultReporter(window.desk)
    if sys.platform == "darwin":
        app.installEventFilter(_FinderOpens(window.desk))
    return app.exec()


def start(path: Path | None = None) -> GmWindow:
    apply_theme(LIGHT if settings().value("window/theme") == LIGHT.name else DARK)
    window = build_window()
    desk = window.desk
    if path is None:
        desk.show_page(playing=False)
        window.show()
    else:
        window.wait_for_file()
        window.show()
        desk.open_path(path)
        desk.jobs.wait(_QUICK_SECONDS)
    return window


class FaultReporter:
    """Takes the exceptions that nothing caught. A game only changes once a command has succeeded, so play goes on."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._file = home() / "errors.log"

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, VttError):
            self._desk.report(error)
            return
        if isinstance(error, KeyboardInterrupt):
            QApplication.exit(130)
            return
        where = self._log(logging.LogRecord("vtt", logging.ERROR, "", 0, __version__, (), (kind, error, trace)))
        self._desk.faulted.emit()
        text = f"Something went wrong ({kind.__name__}: {error}). The game is as it was before that step. {where}"
        self._desk.toasts.show(text, error=True, stay=True, key="fault")

    def _log(self, record: logging.LogRecord) -> str:
        from logging.handlers import RotatingFileHandler  # with its sockets and queues, too slow to load at the start

        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            handler = RotatingFileHandler(self._file, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
        except OSError as problem:
            return f"The details could not be written down: {problem.strerror}."
        handler.setFormatter(logging.Formatter("%(asctime)s Fivefoot %(message)s"))
        handler.emit(record)
        handler.close()
        return f"The details are in {self._file}."


class _FinderOpens(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._desk.open_path(Path(event.file()))
            return True
        return False
