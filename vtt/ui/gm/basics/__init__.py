"""What every desktop program has: undo, the view's settings, a log, a command box and help."""

from vtt.ui.gm.basics import help, history, view
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.widgets import icon_button


def install(desk: Desk) -> None:
    def ask() -> None:
        from vtt.ui.gm.basics.command_box import CommandBox

        CommandBox(desk).open()

    def log_panel() -> Panel:
        from vtt.ui.gm.basics.log_panel import LogPanel

        return LogPanel(desk)

    def export() -> None:
        from vtt.ui.gm.basics.log_panel import export_log

        export_log(desk)

    desk.header.insertWidget(0, icon_button("mdi6.magnify", "Command box", ask, tip="Find any command (Ctrl+K)"))
    history.install(desk)
    view.install(desk)
    help.install(desk)
    desk.panels.add("Log", "mdi6.script-text-outline", log_panel, order=90)
    desk.actions.add(
        Action("Edit", "Command box…", ask, ("Ctrl+K",), "mdi6.magnify", 90, needs_game=False),
        Action("Fight", "Export the log…", export, group=90),
    )
