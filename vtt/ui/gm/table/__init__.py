"""A feature of the GM's window."""

from vtt.ui.gm.shell.desk import Desk


def install(desk: Desk) -> None:
    pass
