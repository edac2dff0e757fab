"""The files that were lately opened or saved."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from vtt.resources import MAPS
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.settings import settings
from vtt.ui.widgets import no_mnemonic

_KEY = "files/recent"
_MOST = 8


def install(desk: Desk) -> None:
    menu = desk.actions.menu("File/Open recent", 10)
    menu.aboutToShow.connect(lambda: _fill(desk, menu))
    desk.opened.connect(lambda: remember(desk.session.path))


def recent_files() -> list[Path]:
    stored = settings().value(_KEY) or []
    names = stored if isinstance(stored, list) else [stored]  # a list of one comes back as its item
    return [Path(name) for name in names if isinstance(name, str)]


def remember(path: Path | None) -> None:
    if path and not path.is_relative_to(MAPS) and recent_files()[:1] != [path]:
        _store([path, *(other for other in recent_files() if other != path)])


def forget(path: Path) -> None:
    _store([other for other in recent_files() if other != path])


def _store(paths: list[Path]) -> None:
    settings().setValue(_KEY, [str(path) for path in paths[:_MOST]])


def _fill(desk: Desk, menu: QMenu) -> None:
    menu.clear()
    paths = recent_files()
    for path in paths:
        menu.addAction(no_mnemonic(f"{path.stem}  –  {path.parent}"), partial(desk.open_path, path))
    menu.addSeparator()
    menu.addAction("Clear this list" if paths else "No recent files", lambda: _store([])).setEnabled(bool(paths))
