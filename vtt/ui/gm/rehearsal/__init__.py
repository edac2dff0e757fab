"""Rehearsing the scene's fight, in a window of its own."""

from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk

KEY = "F7"


def install(desk: Desk) -> None:
    def rehearse() -> None:
        from vtt.rehearsal.pool import check_sides
        from vtt.ui.gm.rehearsal.window import RehearsalWindow

        check_sides(desk.game)
        window = desk.window.findChild(RehearsalWindow) or RehearsalWindow(desk, KEY)
        window.rehearse()
        window.show()
        window.raise_()
        window.activateWindow()

    desk.actions.add(Action("Fight", "Rehearse the fight", rehearse, (KEY,), "mdi6.chart-box-outline", 15))
