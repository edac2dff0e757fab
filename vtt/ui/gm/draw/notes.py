"""Reading a note by pointing at it, whatever the tool."""

import textwrap

from vtt.engine.map.selection import feature_near
from vtt.model.features import Note
from vtt.ui.gm.draw.base import reach
from vtt.ui.gm.shell.desk import Desk
from vtt.view.marks import Caption

_LINE_LENGTH = 56
_MOST_LINES = 22


def note_lines(note: Note) -> tuple[str, ...]:
    heading = textwrap.shorten(note.title, _LINE_LENGTH, placeholder="…") or "Note"
    lines = [line for paragraph in note.text.splitlines() for line in textwrap.wrap(paragraph, _LINE_LENGTH) or [""]]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = ["… Right-click to read the rest."]
    return (heading, *lines)


def show_note_under_pointer(desk: Desk) -> None:
    pointer, scene = desk.canvas.pointer, desk.game.scene
    note = feature_near(scene, Note, pointer.point, reach(pointer)) if pointer and scene.notes else None
    captions = [Caption(note.at, note_lines(note))] if isinstance(note, Note) else []
    desk.mark(*captions, owner="note")
