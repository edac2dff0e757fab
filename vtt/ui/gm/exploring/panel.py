"""The notes and the traps of every scene, to search, read and go to."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit

from vtt.engine.scenes import GoToScene
from vtt.geometry.squares import Point
from vtt.model.game import Game
from vtt.model.record import find
from vtt.projection.gm.notes import found_notes, has_words, note_title
from vtt.projection.marks.notes import trap_lines
from vtt.ui.gm.exploring.traps import Traps
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.theme import icon
from vtt.ui.widgets import button, clear, column, describe, label, row
from vtt.view.marks import Ring

_MOST_LISTED = 300
_ACROSS = 3


class _Entry(NamedTuple):
    scene: int
    id: int
    is_trap: bool
    at: Point
    title: str
    text: str


def _entries(game: Game, query: str) -> list[_Entry]:
    found = [(s, _Entry(s.id, n.id, False, n.at, note_title(n), n.text)) for s, n in found_notes(game, query)]
    for scene in game.scenes:
        for placed in scene.areas:
            if placed.trap and placed.area.at and has_words(query, "trap", scene.name, placed.name, placed.trap.text):
                title = placed.name + f" ({placed.trap.state})" * (placed.trap.state != "armed")
                found.append((scene, _Entry(scene.id, placed.id, True, placed.area.at, title, "")))
    several, places = len(game.scenes) > 1, {scene.id: place for place, scene in enumerate(game.scenes)}
    found.sort(key=lambda pair: places[pair[0].id])
    return [each._replace(title=f"{each.title}  ·  {scene.name}") if several else each for scene, each in found]


class NotesPanel(Panel):
    def __init__(self, desk: Desk, traps: Traps) -> None:
        super().__init__()
        self._desk, self._traps = desk, traps
        self._entries: list[_Entry] = []
        self._causes: object = None
        self._list = QListWidget()
        self._search = QLineEdit(placeholderText="Search notes and traps", clearButtonEnabled=True)
        describe(self._search, "Search notes and traps")
        self._search.textChanged.connect(lambda _: self.refresh())
        self._search.returnPressed.connect(lambda: self._go(max(0, self._list.currentRow())))
        self.setFocusProxy(self._search)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self._list, "Notes and traps", "A click goes to the place, on your screen only.")
        self._list.currentRowChanged.connect(lambda _: self._read())
        self._list.clicked.connect(lambda index: self._go(index.row()))
        self._list.activated.connect(lambda index: self._go(index.row()))
        self._count = label(look="muted", wrap=True)
        self._text = QPlainTextEdit(readOnly=True)
        self._text.setAccessibleName("Text of the chosen note")
        self._text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._deeds = column(spacing=4)
        self.setLayout(column(self._search, self._count, self._list, self._text, self._deeds, margin=8))

    def refresh(self) -> None:
        game, query = self._desk.game, self._search.text()
        causes = query, game.current, game.rules, [(s.id, s.name, s.notes, s.areas) for s in game.scenes]
        if causes == self._causes:
            return
        self._causes, chosen, found = causes, self._chosen, _entries(game, query)
        if chosen and len(found) > _MOST_LISTED:
            found.sort(key=lambda entry: entry[:3] != chosen[:3])
        if found[:_MOST_LISTED] != self._entries:
            self._fill(found[:_MOST_LISTED], chosen)
        none = "Nothing has those words." if query else "No notes yet. Shift+N pins one, and Shift+P lays a trap."
        self._count.setText(f"{_MOST_LISTED} of {len(found)}. Search for the others." if found else none)
        self._count.setVisible(not 0 < len(found) <= _MOST_LISTED)
        self._read()

    def open_note(self, scene: int, id: int) -> None:
        self._search.clear()
        found = _entries(self._desk.game, "")
        if wanted := next((entry for entry in found if entry[:3] == (scene, id, False)), None):
            self._fill(self._entries if wanted in self._entries else [wanted, *self._entries[:-1]], wanted)
            self._read()

    def hideEvent(self, _: object) -> None:
        self._desk.mark(owner="found")

    @property
    def _chosen(self) -> _Entry | None:
        place = self._list.currentRow()
        return self._entries[place] if 0 <= place < len(self._entries) else None

    def _fill(self, entries: list[_Entry], chosen: _Entry | None) -> None:
        self._list.blockSignals(True)
        self._list.clear()
        self._entries = entries
        for place, entry in enumerate(entries):
            picture = icon("mdi6.alert-outline" if entry.is_trap else "mdi6.note-text-outline")
            self._list.addItem(QListWidgetItem(picture, entry.title))
            if chosen and entry[:3] == chosen[:3]:
                self._list.setCurrentRow(place)
        self._list.blockSignals(False)

    def _read(self) -> None:
        clear(self._deeds)
        game, entry = self._desk.game, self._chosen
        here = entry is not None and entry.scene == game.current
        self._desk.mark(*([Ring(entry.at, 0.7, "selected")] if entry and here else []), owner="found")
        text = entry.text if entry else ""
        if entry and entry.is_trap and (placed := find(game.scene_by_id(entry.scene).areas, entry.id)):
            text = "\n".join(trap_lines(game, placed))
            buttons = [button(*deed) for deed in self._traps.deeds(placed)] if here else []
            for start in range(0, len(buttons), _ACROSS):
                self._deeds.addLayout(row(*buttons[start : start + _ACROSS], spacing=4))
        if text != self._text.toPlainText():
            self._text.setPlainText(text)

    def _go(self, place: int) -> None:
        if place >= len(self._entries):
            return
        desk, entry = self._desk, self._entries[place]
        self._list.setCurrentRow(place)
        if entry.scene == desk.game.current or desk.do(GoToScene(entry.scene)):
            desk.settled.emit()  # the other scene must be drawn first, as that fits the view to it
            desk.canvas.centre_on(entry.at)
            desk.canvas.setFocus()
