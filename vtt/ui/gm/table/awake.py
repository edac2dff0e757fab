"""Keeping the display awake, as the table may talk for a long while with no key pressed."""

from contextlib import suppress
from threading import Event, Thread

from PySide6.QtCore import QObject, Signal

from vtt.ui.gm.table.displays import Displays


class KeepAwake(QObject):
    """For as long as the players' screen is open."""

    refused = Signal()

    def __init__(self, displays: Displays) -> None:
        super().__init__(displays)
        self._displays = displays
        self._release: Event | None = None
        displays.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._displays.is_open and self._release is None:
            self._release = Event()
            Thread(target=self._hold, args=(self._release,), name="keep awake", daemon=True).start()
        elif not self._displays.is_open and self._release is not None:
            self._release.set()
            self._release = None

    def _hold(self, release: Event) -> None:
        """On a thread of its own: the desktop may be slow to answer, and wakepy must let go where it took hold."""
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            if not mode.active:
                with suppress(RuntimeError):  # the window has gone meanwhile
                    self.refused.emit()
            release.wait()
