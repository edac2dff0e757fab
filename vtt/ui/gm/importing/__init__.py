"""Opening and importing files, drops and pasted pictures, and fitting a grid to a picture."""

from vtt.ui.gm.files.pickers import ask_to_import
from vtt.ui.gm.importing.decoding import report_decoding
from vtt.ui.gm.importing.grid_tool import GridTool
from vtt.ui.gm.importing.opener import Opener
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk


def install(desk: Desk) -> None:
    opener = Opener(desk)
    desk.open_path = lambda path: opener.open([path])
    desk.import_path = lambda path: opener.open([path], joining=True)
    desk.drop_handlers.append(opener.take_drop)
    report_decoding(desk)

    desk.actions.add(
        Action("File", "Import…", lambda: ask_to_import(desk), ("Ctrl+I",), "mdi6.import", 15, needs_game=False),
        Action(
            "File",
            "Last import report",
            opener.reports.show_all,
            group=15,
            enabled=lambda: bool(opener.reports.texts),
            needs_game=False,
        ),
        Action(
            "Map",
            GridTool.name,
            lambda: GridTool.start(desk),
            ("Ctrl+G",),
            GridTool.icon,
            25,
            enabled=lambda: desk.game.scene.backdrop is not None,
        ),
        Action(
            "Map",
            "Choose the map's picture…",
            lambda: opener.pictures.choose(desk.game.current),
            icon="mdi6.image-outline",
            group=25,
        ),
    )
