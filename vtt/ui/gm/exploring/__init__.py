"""Exploring: traps and triggers, and room notes. None of it loads until a game has one, or the GM asks."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from vtt.model.draft import Event, TrapNews
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.gm.shell.tool import Pointer

if TYPE_CHECKING:
    from vtt.ui.gm.exploring.room_notes import RoomNotes
    from vtt.ui.gm.exploring.trap_card import TrapCard
    from vtt.ui.gm.exploring.traps import Traps

_PANEL, _ICON = "Notes", "mdi6.note-text-outline"


def install(desk: Desk) -> None:
    @cache
    def traps() -> "Traps":
        from vtt.ui.gm.exploring.traps import Traps

        return Traps(desk)

    @cache
    def notes() -> "RoomNotes":
        from vtt.ui.gm.exploring.room_notes import RoomNotes

        return RoomNotes(desk, _PANEL)

    @cache
    def card() -> "TrapCard":
        from vtt.ui.gm.exploring.trap_card import TrapCard

        return TrapCard(desk)

    def build() -> Panel:
        from vtt.ui.gm.exploring.panel import NotesPanel

        return NotesPanel(desk, traps())

    def changed(events: tuple[Event, ...]) -> None:
        if card.cache_info().currsize or any(isinstance(event, TrapNews) for event in events):
            card().follow(events)
        if (events and desk.game.scene.notes) or notes.cache_info().currsize:
            notes().follow(events)

    def add_entries(menu: QMenu, pointer: Pointer) -> None:
        traps().add_entries(menu, pointer)

    desk.panels.add(_PANEL, _ICON, build, 35)
    desk.changed.connect(changed)
    desk.menu_builders.append(add_entries)
    desk.actions.add(
        Action("Tools", "Trap tool", lambda: traps().use_tool(), ("Shift+P",), "mdi6.alert-outline", 1),
        Action("Map", "Search the notes", lambda: desk.panels.open(_PANEL).setFocus(), ("Ctrl+F",), _ICON, 20),
    )
