"""What every desktop program has: undo, the view's settings, a log, a command box and help."""

from vtt.ui.gm.basics import help, history, view
from vtt.ui.gm.basics.command_box import CommandBox
from vtt.ui.gm.basics.log_panel import LogPanel, export_log
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import icon_button


def install(desk: Desk) -> None:
    def ask() -> None:
        CommandBox(desk).open()

    desk.header.insertWidget(0, icon_button("mdi6.magnify", "Command box", ask, tip="Find any command (Ctrl+K)"))
    history.install(desk)
    view.install(desk)
    help.install(desk)
    desk.panels.add("Log", "mdi6.script-text-outline", lambda: LogPanel(desk), order=90)
    desk.actions.add(
        Action("Edit", "Command box…", ask, ("Ctrl+K",), "mdi6.magnify", 90, needs_game=False),
        Action("Fight", "Export the log…", lambda: export_log(desk), group=90),
    )
