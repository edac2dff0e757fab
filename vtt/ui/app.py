"""Starts the application."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from vtt import __version__
from vtt.resources import ASSETS
from vtt.ui.faults import FaultReporter
from vtt.ui.gm.assembly import build_window
from vtt.ui.gm.shell.window import GmWindow
from vtt.ui.interpreter import prepare_to_play
from vtt.ui.settings import settings
from vtt.ui.theme import DARK, LIGHT, apply_theme

_QUICK_SECONDS = 0.06  # a file that is read this soon is in the first frame, with no bare page before it


def run(path: Path | None = None) -> int:
    app = _Application([*sys.argv[:1], "-style", "fusion"])  # `setStyle` would have PySide build all of QStyle
    app.setApplicationName("Fivefoot")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fivefoot")
    app.setWindowIcon(QIcon(str(ASSETS / "icon.svg")))
    window = start(path)
    prepare_to_play()
    sys.excepthook = FaultReporter(window.desk)
    app.file_handed_over.connect(lambda name: window.desk.open_path(Path(name)))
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


class _Application(QApplication):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    file_handed_over = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_handed_over.emit(event.file())
            return True
        return super().event(event)
