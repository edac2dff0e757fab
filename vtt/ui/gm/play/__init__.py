"""Playing on the map."""

from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Tool


def install(desk: Desk) -> None:
    tool = Tool(desk)
    tool.name, tool.icon = "Select", "mdi6.cursor-default"
    desk.tools.add(tool)
