"""Pictures to show in place of the map: adding them, and their list in the panel."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from vtt.engine.play.table import AddHandout, RemoveHandout, ShowHandout
from vtt.errors import FileProblem
from vtt.model.table import Handout
from vtt.pictures.decoding import decode
from vtt.pictures.turning import upright
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, button, clear, column, frame, icon_button, row

_MOST_BYTES = 64 << 20


def choose_handouts(desk: Desk) -> None:
    names, _ = QFileDialog.getOpenFileNames(desk.window, "Add handouts", "", "Pictures (*.png *.jpg *.jpeg *.webp)")
    for name in names:
        _add(desk, Path(name))


def _add(desk: Desk, path: Path) -> None:
    def added(data: bytes) -> None:
        if desk.do(AddHandout(path.stem, data)):
            show = ShowHandout(desk.game.table.handouts[-1].id)
            desk.toasts.show(f"{path.stem} is ready as a handout.", ("Show it", lambda: desk.do(show)))

    desk.jobs.run(f"Reading {path.name}", lambda progress: _read(path), added)


def _read(path: Path) -> bytes:
    """Decoded once here, so that a bad picture is refused now and not in front of the players."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise FileProblem(f"{path.name} is too big for a handout: the limit is {_MOST_BYTES >> 20} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise FileProblem(f"{path.name} can't be read: {error.strerror}.") from error
    decode(data, 256)
    return upright(data)


class HandoutList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: object = None
        self._rows = column(spacing=2)
        self.setLayout(self._rows)

    def refresh(self) -> None:
        table = self._desk.game.table
        if (table.handouts, table.handout) != self._shown:
            self._shown = (table.handouts, table.handout)
            clear(self._rows)
            for handout in table.handouts:
                self._rows.addWidget(self._row(handout, handout.id == table.handout))

    def _row(self, handout: Handout, shown: bool) -> QWidget:
        do, verb = self._desk.do, "Put away" if shown else "Show"
        show = button(verb, lambda: do(ShowHandout(None if shown else handout.id)), look="primary" if shown else "")
        show.setAccessibleName(f"{verb} {handout.name}")
        remove = icon_button("mdi6.delete-outline", f"Remove {handout.name}", lambda: do(RemoveHandout(handout.id)))
        return frame(row(ElidedLabel(handout.name), show, remove))
