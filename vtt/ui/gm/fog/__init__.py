"""Fog of war, ambient light and whose eyes the players see through."""

from PySide6.QtWidgets import QMenu

from vtt.engine.command import Together
from vtt.engine.creatures.roster import EditCreature
from vtt.engine.knowledge.fog import FogAll, SetAmbient, SetFog
from vtt.engine.map.features import LIGHT_PRESETS
from vtt.engine.play.table import SetTable
from vtt.model.fog import FogMode
from vtt.model.scene import LightLevel
from vtt.model.table import Eyes
from vtt.ui.gm.fog.choices import FOG_MODES, LIGHT_LEVELS, choose
from vtt.ui.gm.fog.rooms import fog_room, reveal_all
from vtt.ui.gm.fog.tool import FogTool
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer

_GROUP = 60
_EYES: tuple[tuple[Eyes, str], ...] = (("party", "Whole party's eyes"), ("acting", "Acting creature's eyes"))


def install(desk: Desk) -> None:
    tool = FogTool(desk)
    desk.tools.add(tool)
    desk.actions.menu("Map/Fog", _GROUP)
    desk.actions.menu("Map/Ambient light", _GROUP)
    desk.actions.add(
        *(_fog_mode(desk, mode, text) for mode, text in FOG_MODES.items()),
        Action("Map/Fog", "Switch between sight and hand", lambda: _switch_mode(desk), ("Ctrl+Shift+F",), group=10),
        Action(
            "Map/Fog",
            "Reveal the room under the pointer",
            lambda: _reveal_pointed(desk, tool),
            ("Shift+F",),
            "mdi6.door-open",
            20,
        ),
        Action("Map/Fog", "Reveal all", lambda: reveal_all(desk), icon="mdi6.eye-outline", group=20),
        Action("Map/Fog", "Cover all", lambda: desk.do(FogAll(cover=True)), icon="mdi6.eye-off-outline", group=20),
        *(_eyes(desk, eyes, text) for eyes, text in _EYES),
        *(_ambient(desk, level, text) for level, text in LIGHT_LEVELS.items()),
        Action(
            "Creature",
            "Carries a light",
            lambda: _switch_torches(desk),
            group=20,
            enabled=lambda: bool(desk.selection),
            checked=lambda: bool(desk.selection) and all(creature.light for creature in desk.selected),
        ),
    )
    desk.menu_builders.append(lambda menu, pointer: _add_to_menu(desk, menu, pointer))


def _fog_mode(desk: Desk, mode: FogMode, text: str) -> Action:
    return Action(
        "Map/Fog", text, lambda: choose(desk, SetFog(mode)), group=10, checked=lambda: desk.game.scene.fog.mode == mode
    )


def _ambient(desk: Desk, level: LightLevel, text: str) -> Action:
    return Action(
        "Map/Ambient light",
        text,
        lambda: choose(desk, SetAmbient(level)),
        checked=lambda: desk.game.scene.ambient == level,
    )


def _eyes(desk: Desk, eyes: Eyes, text: str) -> Action:
    return Action(
        "Map/Fog", text, lambda: desk.do(SetTable(eyes=eyes)), group=30, checked=lambda: desk.game.table.eyes == eyes
    )


def _switch_torches(desk: Desk) -> None:
    """Those without a light get a torch. If all have one, they put it out."""
    torch = LIGHT_PRESETS["torch"]
    radii = round(torch.bright), round(torch.dim)
    lit = [creature.but(light=radii, light_colour=torch.colour) for creature in desk.selected if not creature.light]
    desk.do(Together(tuple(map(EditCreature, lit or [creature.but(light=None) for creature in desk.selected]))))


def _switch_mode(desk: Desk) -> None:
    """It goes between the two kinds, so that a slip of the finger never shows the players the whole map."""
    mode: FogMode = "hand" if desk.game.scene.fog.mode == "sight" else "sight"
    choose(desk, SetFog(mode), f"{FOG_MODES[mode]}.")


def _reveal_pointed(desk: Desk, tool: FogTool) -> None:
    pointer = desk.canvas.pointer
    if pointer is None:
        tool.take_up_rooms()
    else:
        fog_room(desk, pointer.point)


def _add_to_menu(desk: Desk, menu: QMenu, pointer: Pointer) -> None:
    scene = desk.game.scene
    if scene.fog.mode != "off" and scene.holds(pointer.square):
        cover = bool(scene.fog.explored.holds(pointer.point))
        menu.addSeparator()
        menu.addAction(
            "Cover this room" if cover else "Reveal this room", lambda: fog_room(desk, pointer.point, cover=cover)
        )
