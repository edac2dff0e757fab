"""What can be done to the selected creatures, in the menu bar and on a right click."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.creatures.roster import AddCreature, DuplicateCreatures, RemoveCreatures, SetHidden
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.areas import RemoveArea
from vtt.engine.play.move import Elevate
from vtt.geometry.squares import Square, square_at
from vtt.limits import FEET
from vtt.model.creature import Creature, Side
from vtt.model.fight import PlacedArea
from vtt.tactics.areas.catch import area_ruling
from vtt.ui.gm.play.area_tool import AreaMoveTool
from vtt.ui.gm.play.harm import ConditionPopup, HealthForm
from vtt.ui.gm.play.pointing import creature_at, door_at
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import LengthBox, button, no_mnemonic, row

_MOST_COPIED_AT_ONCE = 30
_NEWCOMERS: dict[Side, tuple[str, str]] = {
    "party": ("Add a party member", "Hero"),
    "foe": ("Add a foe", "Foe"),
    "npc": ("Add an NPC", "Ally"),
}


def install(desk: Desk) -> None:
    def on_selection(
        text: str, run: Callable[[], object], key: str, icon: str, group: int, checked: Callable[[], bool] | None = None
    ) -> Action:
        keys = tuple(key.split())
        return Action("Creature", text, run, keys, icon, group, lambda: bool(desk.selection), checked)

    def hidden(known: bool) -> bool:
        return bool(desk.selection) and all(c.hidden and c.known == known for c in desk.selected)

    def hide(known: bool) -> None:
        now = all(c.hidden for c in desk.selected) if not known else hidden(known)
        desk.do(SetHidden(desk.selection, not now, known))

    def duplicate() -> None:
        command, count = DuplicateCreatures(desk.selection), len(desk.selection)

        def select_copies() -> None:
            desk.select(creature.id for creature in desk.game.scene.creatures[-count:])

        if count > _MOST_COPIED_AT_ONCE:
            desk.do_in_background("Duplicating", command, then=select_copies)
        elif desk.do(command):
            select_copies()

    def add_anywhere(side: Side) -> Callable[[], None]:
        return lambda: _add(desk, side, square_at(desk.canvas.camera.centre))

    desk.actions.add(
        *(Action("Creature", text, add_anywhere(side), group=0) for side, (text, _) in _NEWCOMERS.items()),
        on_selection("Damage or heal…", lambda: HealthForm(desk), "D", "mdi6.heart-pulse", 10),
        on_selection("Condition…", lambda: ConditionPopup(desk), "K", "mdi6.tag-outline", 10),
        on_selection("Gear…", lambda: _ask_gear(desk), "Shift+G", "mdi6.bag-personal-outline", 10),
        on_selection("Elevation…", lambda: _ask_elevation(desk), "Shift+E", "mdi6.arrow-up-down", 10),
        on_selection("Hidden", lambda: hide(False), "H", "", 20, lambda: hidden(False)),
        on_selection("Unseen, but known", lambda: hide(True), "Shift+H", "", 20, lambda: hidden(True)),
        on_selection("Edit…", lambda: desk.edit_creature(desk.selected[0]), "F2", "mdi6.pencil-outline", 30),
        on_selection("Duplicate", duplicate, "Ctrl+D", "mdi6.content-duplicate", 30),
        on_selection("Delete", lambda: desk.do(RemoveCreatures(desk.selection)), "Del Backspace", "mdi6.delete", 30),
        Action("Edit", "Select all", lambda: desk.select(c.id for c in desk.game.scene.creatures), ("Ctrl+A",)),
        Action(
            "Edit",
            "Select the party",
            lambda: desk.select(c.id for c in desk.game.scene.creatures if c.side == "party"),
            ("Ctrl+Shift+A",),
        ),
    )
    desk.menu_builders.append(lambda menu, pointer: _build_menu(desk, menu, pointer))


def fill_creature_menu(desk: Desk, menu: QMenu, creature: Creature) -> None:
    """The Creature menu, less the entries that don't concern the selection."""
    if creature.id not in desk.selection:
        desk.select((creature.id,))
    entries = desk.actions.menu("Creature").actions()
    menu.addActions(entries[entries.index(desk.actions.named("Damage or heal…")) :])


def _add(desk: Desk, side: Side, square: Square) -> None:
    scene = desk.game.scene
    inside = max(0, min(square[0], scene.columns - 1)), max(0, min(square[1], scene.rows - 1))
    if desk.do(AddCreature(Creature(0, _NEWCOMERS[side][1], side=side), inside)):
        desk.select((desk.game.scene.creatures[-1].id,))


def _ask_gear(desk: Desk) -> None:
    from vtt.ui.gm.play.gear_form import GearForm

    GearForm(desk)


def _ask_elevation(desk: Desk) -> None:
    creature = desk.selected[0]
    popup = Popup(desk, f"Elevation of {creature.name}")
    height = LengthBox("Elevation", desk.game.rules.grid, creature.elevation, -FEET, FEET)

    def apply() -> None:
        popup.do(Elevate(creature.id, height.feet))

    height.entered.connect(apply)
    popup.open(row(height, button("Set", apply, look="primary")), beside=creature.centre, clear=creature.span / 2)
    height.setFocus()
    height.selectAll()


def _build_menu(desk: Desk, menu: QMenu, pointer: Pointer) -> None:
    scene = desk.game.scene
    if door := door_at(scene, pointer):
        verb = "Close" if door.id in scene.opened else "Open"
        menu.addAction(f"{verb} the door", lambda: desk.do(ToggleDoor(door.id)))
    elif creature := creature_at(scene, pointer):
        fill_creature_menu(desk, menu, creature)
    elif scene.holds(pointer.square):
        for side, (text, _) in _NEWCOMERS.items():
            menu.addAction(f"{text} here", partial(_add, desk, side, pointer.square))
    for placed in scene.areas:
        ruling = area_ruling(desk.game, placed.area)
        if pointer.square in ruling.squares | ruling.splash and not placed.trap:
            _add_area_entries(desk, menu, placed)


def _add_area_entries(desk: Desk, menu: QMenu, placed: PlacedArea) -> None:
    name = no_mnemonic(placed.name or f"the {placed.area.shape}")
    menu.addSeparator()
    if placed.area.at is not None:
        menu.addAction(f"Move {name}", lambda: desk.tools.use(AreaMoveTool(desk, placed)))
    menu.addAction(f"Remove {name}", lambda: desk.do(RemoveArea(placed.id)))
