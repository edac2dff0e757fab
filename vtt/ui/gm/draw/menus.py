"""What a right-click offers for the wall or the feature under the pointer."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from vtt.engine.command import Command
from vtt.engine.map.adjusting import Erase
from vtt.engine.map.features import FEATURE_NAMES, Feature, PutFeature
from vtt.engine.map.selection import picking, thing_near
from vtt.engine.map.walls import WALL_TYPES, RetypeWall, WallType, wall_name
from vtt.geometry.walls import Wall
from vtt.model.features import Label, Light, Note, Stroke
from vtt.ui.gm.draw.base import reach
from vtt.ui.gm.draw.controls import WALL_ICONS
from vtt.ui.gm.draw.door_tool import doorway_under, place
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.theme import icon


def add_entries(desk: Desk, edit: Callable[[Feature], object], menu: QMenu, pointer: Pointer) -> None:
    def offer(text: str, picture: str, command: Command) -> None:
        menu.addAction(icon(picture), text, lambda: desk.do(command))

    scene = desk.game.scene
    thing = thing_near(scene, pointer.point, reach(pointer))
    if thing is None:
        if scene.holds(pointer.square) and not any(pointer.square in c.squares for c in scene.creatures):
            menu.addAction(icon("mdi6.note-plus-outline"), "Pin a note here", lambda: edit(Note(0, pointer.point, "")))
        return
    if isinstance(thing, Wall):
        for entry in _wall_entries(desk, thing, pointer):
            offer(*entry)
        name = wall_name(thing)
    else:
        name = FEATURE_NAMES[type(thing)]
        if isinstance(thing, Light):
            text = "Put the light out" if thing.on else "Light it"
            offer(text, "mdi6.lightbulb-outline", PutFeature(thing.but(on=not thing.on)))
        if isinstance(thing, Stroke | Label):
            text = f"Show the {name} to the players" if thing.secret else f"Keep the {name} secret"
            offer(text, "mdi6.eye-outline", PutFeature(thing.but(secret=not thing.secret)))
        if not isinstance(thing, Stroke):
            menu.addAction(icon("mdi6.pencil"), f"Change the {name}", lambda: edit(thing))
    offer(f"Erase the {name}", "mdi6.eraser", Erase(picking(thing)))


def _wall_entries(desk: Desk, wall: Wall, pointer: Pointer) -> list[tuple[str, str, Command]]:
    if wall.kind == "wall":
        doorway = doorway_under(desk.game.scene, pointer)
        names = ("door", "secret door", "window")
        return [(f"Put a {name} here", WALL_ICONS[name], place(doorway, name)) for name in names] if doorway else []
    entries: list[tuple[str, str, Command]] = []
    if wall.opens:
        lock = RetypeWall((wall.id,), wall.kind, not wall.locked, wall.gate)
        entries.append(("Unlock it", "mdi6.lock-open-variant", lock) if wall.locked else ("Lock it", "mdi6.lock", lock))
    for name, type in WALL_TYPES.items():
        if not type.locked and type != WallType(wall.kind, gate=wall.gate):
            text = "Reveal the secret door" if (wall.kind, name) == ("secret", "door") else f"Turn into {name}"
            entries.append((text, WALL_ICONS[name], RetypeWall((wall.id,), type.kind, wall.locked, type.gate)))
    return entries
