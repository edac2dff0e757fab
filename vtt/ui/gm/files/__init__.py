"""The File menu, crash recovery and the start page."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.ui.gm.files import recent, share
from vtt.ui.gm.files.games import Games
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk


def install(desk: Desk) -> None:
    games = Games(desk)
    saver = games.saver
    desk.may_discard = saver.may_discard
    desk.build_start_page = partial(_start_page, desk, games)
    desk.actions.add(
        Action("File", "New map", games.new, ("Ctrl+N",), "mdi6.file-plus-outline", 10, needs_game=False),
        Action("File", "Open…", games.choose_file, ("Ctrl+O",), "mdi6.folder-open-outline", 10, needs_game=False),
    )
    recent.install(desk)
    desk.actions.add(
        Action("File", "Save", saver.save, ("Ctrl+S",), "mdi6.content-save-outline", 30),
        Action("File", "Save as…", saver.save_as, ("Ctrl+Shift+S",), group=30),
        Action("File", "Earlier versions…", games.browse_versions, (), "mdi6.history", 30, needs_game=False),
        Action("File", "Close", games.close, ("Ctrl+W",), group=90),
        Action("File", "Quit", desk.window.close, ("Ctrl+Q",), group=90, needs_game=False),
    )
    share.install(desk)


def _start_page(desk: Desk, games: Games) -> QWidget:
    from vtt.ui.gm.files.start_page import StartPage

    return StartPage(desk, games)
