"""Asking for a file's name."""

import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QWidget

from vtt.errors import FileProblem
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.settings import settings

_OPENABLE = (
    "*.vttmap *.dd2vtt *.uvtt *.df2vtt *.png *.jpg *.jpeg *.webp *.json *.db *.zip *.toml *.csv *.tsv *.txt "
    "*.yml *.yaml *.md *.xml *.xlsx *.ods"
)


def ask_to_open(parent: QWidget) -> Path | None:
    from PySide6.QtWidgets import QFileDialog

    chosen, _ = QFileDialog.getOpenFileName(
        parent, "Open", str(_last_folder()), f"Maps and creatures ({_OPENABLE});;All files (*)"
    )
    return _remembered(chosen)


def ask_to_import(desk: Desk) -> None:
    if path := ask_to_open(desk.window):
        desk.import_path(path)


def ask_to_write(parent: QWidget, title: str, name: str, suffix: str, folder: Path | None = None) -> Path | None:
    from PySide6.QtWidgets import QFileDialog

    safe = re.sub(r'[\x00-\x1f\\/:*?"<>|]+', " ", name).strip(" .")[:60] or "Map"
    suggested = (folder or _last_folder()) / f"{safe}{suffix}"
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(suggested), f"{suffix[1:]} files (*{suffix})")
    path = _remembered(chosen)
    if path is None or path.suffix.lower() == suffix:
        return path
    path = path.with_name(path.name + suffix)
    if path.exists():  # the dialog asked about replacing the name as typed, not this one
        raise FileProblem(f"{path.name} already exists. To replace it, choose it by its full name.")
    return path


def _last_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    choices = (settings().value("files/folder"), documents)
    return next((Path(each) for each in choices if isinstance(each, str) and Path(each).is_dir()), Path.home())


def _remembered(chosen: str) -> Path | None:
    if not chosen:
        return None
    settings().setValue("files/folder", str(Path(chosen).parent))
    return Path(chosen)
