"""Saving in the background, and the question about unsaved changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import Literal

from PySide6.QtCore import QEventLoop, Qt

from vtt.errors import VttError
from vtt.resources import MAPS
from vtt.session.recorder import Recorder
from vtt.storage.saving import ChangedElsewhere, save_keeping_previous
from vtt.storage.versions import Versions
from vtt.storage.vttmap import SUFFIX
from vtt.ui.gm.files import recent
from vtt.ui.gm.files.pickers import ask_to_write
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.toasts import Choice
from vtt.ui.jobs import Job

_TOAST = "save"


class Saver:
    def __init__(self, desk: Desk, recorder: Recorder, versions: Versions) -> None:
        self._desk = desk
        self._recorder = recorder
        self._versions = versions
        self._job: Job | None = None
        self._next: Callable[[], None] | None = None
        desk.jobs.ended.connect(self._job_ended)
        desk.opened.connect(lambda: desk.toasts.dismiss(_TOAST))  # its buttons were about the last game

    def save(self) -> None:
        path = self._own_file()
        if path is None:
            self.save_as()
        else:
            self._write(path)

    def save_as(self) -> None:
        own = self._own_file()
        try:
            path = ask_to_write(self._desk.window, "Save as", self._desk.session.title, SUFFIX, own and own.parent)
        except VttError as error:
            self._desk.toasts.show(str(error), ("Save as…", self.save_as), error=True, stay=True, key=_TOAST)
            return
        if path:
            self._write(path, replace=True)

    def may_discard(self) -> bool:
        """Whether the open game may be closed: it is saved, or the GM has said that it needn't be."""
        self._wait()
        session = self._desk.session
        if not session.unsaved:
            return True
        answer = self._ask()
        if answer == "discard":
            self._recorder.discard()
            return True
        if answer == "save":
            self.save()
            self._wait()
        return not session.unsaved

    def _own_file(self) -> Path | None:
        path = self._desk.session.path
        return None if path is None or path.is_relative_to(MAPS) else path

    def _write(self, path: Path, *, replace: bool = False) -> None:
        if self._job:
            self._next = partial(self._write, path, replace=replace)
            return
        desk, session = self._desk, self._desk.session
        game, opening = session.game, session.openings
        expected = None if replace else session.fingerprint

        def saved(fingerprint: str) -> None:
            if session.openings == opening:
                session.mark_saved(game, path, fingerprint)
            recent.remember(path)
            desk.toasts.show(f"Saved {path.name}.", key=_TOAST)
            desk.redraw()
            self._go_on()

        def failed(error: VttError) -> None:
            conflict = isinstance(error, ChangedElsewhere)
            again = partial(self._write, path, replace=replace or conflict)
            choices: list[Choice] = [("Save as…", self.save_as), ("Replace it" if conflict else "Try again", again)]
            self._next = None
            same_game = session.openings == opening
            desk.toasts.show(str(error), *(choices if same_game else ()), error=True, stay=True, key=_TOAST)

        desk.toasts.dismiss(_TOAST)
        stop = Event()
        self._job = desk.jobs.run(
            f"Saving {path.name}",
            lambda _: save_keeping_previous(game, path, self._versions, expected, stop),
            saved,
            failed=failed,
            cancellable=False,
            stop=stop.set,
        )

    def _job_ended(self, job: Job) -> None:
        if job is self._job:
            self._job = None

    def _go_on(self) -> None:
        waiting, self._next = self._next, None
        if waiting:
            waiting()

    def _wait(self) -> None:
        """The window goes on painting, but takes no input, until the save under way is over."""
        flags = QEventLoop.ProcessEventsFlag
        while self._job:
            QEventLoop().processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)

    def _ask(self) -> Literal["save", "discard", "cancel"]:
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(self._desk.window)
        box.setWindowTitle("Unsaved changes")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Save the changes to {self._desk.session.title[:80]}?")
        box.setInformativeText("If you don't, a copy stays for a while under File > Earlier versions.")
        role = QMessageBox.ButtonRole
        save = box.addButton("Save", role.AcceptRole)
        box.addButton("Don't save", role.DestructiveRole)
        box.addButton("Cancel", role.RejectRole)
        box.setDefaultButton(save)
        save.setProperty("look", "primary")
        save.style().polish(save)  # the box styled it before it had a look
        box.exec()
        answer = box.buttonRole(box.clickedButton())
        box.deleteLater()
        return "save" if answer == role.AcceptRole else "discard" if answer == role.DestructiveRole else "cancel"
