"""The GM's side of the players' screen."""

from PySide6.QtWidgets import QMenu

from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.gm.table.awake import KeepAwake
from vtt.ui.gm.table.frame_tool import FrameTool
from vtt.ui.gm.table.menu import add_menu, toggle_screen
from vtt.ui.gm.table.pointer_tool import PointerTool
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.gm.table.status import StatusBar
from vtt.ui.gm.table.steering import Steering


def install(desk: Desk) -> None:
    presenter = Presenter(desk)
    steering = Steering(presenter)
    pointer_tool = PointerTool(presenter)
    desk.tools.add(FrameTool(presenter, steering), pointer_tool)
    add_menu(presenter, steering)
    status_bar = StatusBar(presenter, lambda: toggle_screen(presenter))
    KeepAwake(presenter.displays).refused.connect(status_bar.warn_of_sleep)

    def panel() -> Panel:
        from vtt.ui.gm.table.panel import TablePanel

        return TablePanel(presenter, steering)

    def offer(menu: QMenu, pointer: Pointer) -> None:
        if presenter.displays.is_open and presenter.on_stage:
            menu.addAction("Ping here", lambda: pointer_tool.ping(pointer.point))
            menu.addAction("Centre the players' screen here", lambda: steering.move_to(pointer.point))

    desk.panels.add("Table", "mdi6.television", panel, 40)
    desk.menu_builders.append(offer)
