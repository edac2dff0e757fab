"""The tools that draw and change a map."""

from functools import partial
from typing import get_args

from vtt.engine.map.features import Feature
from vtt.engine.map.terrain import SetStyle
from vtt.model.features import Label, Light, Note, Prop
from vtt.model.scene import Style
from vtt.ui.gm.draw.adjust_tool import AdjustTool
from vtt.ui.gm.draw.clipboard import Clipboard
from vtt.ui.gm.draw.door_tool import DoorTool
from vtt.ui.gm.draw.gap_tool import GapTool
from vtt.ui.gm.draw.ground_tool import GroundTool
from vtt.ui.gm.draw.light_tool import LightTool
from vtt.ui.gm.draw.menus import add_entries
from vtt.ui.gm.draw.notes import show_note_under_pointer
from vtt.ui.gm.draw.prop_tool import PropTool
from vtt.ui.gm.draw.resize_tool import ResizeTool
from vtt.ui.gm.draw.room_tool import RoomTool
from vtt.ui.gm.draw.wall_tool import WallTool
from vtt.ui.gm.draw.writing_tool import WritingTool
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk


def install(desk: Desk) -> None:
    lights, props, writing = LightTool(desk), PropTool(desk), WritingTool(desk)

    def edit(feature: Feature) -> None:
        if isinstance(feature, Label | Note):
            writing.write(feature)
        elif isinstance(feature, Light | Prop):
            tool = lights if isinstance(feature, Light) else props
            desk.tools.use(tool)
            tool.pick(feature.id)

    adjust = AdjustTool(desk, edit)
    clipboard = Clipboard(desk, adjust)
    desk.tools.add(RoomTool(desk), WallTool(desk), DoorTool(desk), GroundTool(desk), lights, props, writing, adjust)
    desk.actions.add(
        Action("Edit", "Cut", clipboard.cut, ("Ctrl+X",), "mdi6.content-cut", 10),
        Action("Edit", "Copy", clipboard.copy, ("Ctrl+C",), "mdi6.content-copy", 10),
        Action("Edit", "Paste", clipboard.paste, ("Ctrl+V",), "mdi6.content-paste", 10, needs_game=False),
        Action("Tools", "Text tool", lambda: writing.use("text"), ("Shift+T",), "mdi6.format-text", 1),
        Action("Tools", "Note tool", lambda: writing.use("note"), ("Shift+N",), "mdi6.note-text-outline", 1),
        Action("Map", "Resize the map", lambda: desk.tools.use(ResizeTool(desk)), icon=ResizeTool.icon, group=20),
        Action("Map", "Find gaps in walls", lambda: desk.tools.use(GapTool(desk)), icon=GapTool.icon, group=20),
        *(_style_action(desk, style) for style in get_args(Style)),
    )
    desk.menu_builders.append(partial(add_entries, desk, edit))
    desk.canvas.handled.connect(lambda: show_note_under_pointer(desk))
    desk.changed.connect(lambda: show_note_under_pointer(desk))


def _style_action(desk: Desk, style: Style) -> Action:
    return Action(
        "Map/Style",
        f"{style.capitalize()} style",
        lambda: desk.do(SetStyle(style)),
        group=20,
        checked=lambda: desk.game.scene.style == style,
    )
