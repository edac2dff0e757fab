"""The note of the room that the party enters comes up, on a card that leaves the keyboard where it is."""

from vtt.model.draft import Event, Rewound
from vtt.model.features import Note
from vtt.model.scene import Scene
from vtt.projection.gm.notes import note_title, party_notes
from vtt.tactics.barriers import barriers
from vtt.ui.gm.shell.desk import Desk

_KEY = "room note"
_LONGEST, _MOST_LINES = 420, 7
_MOST_WALLS_AT_ONCE = 800


class RoomNotes:
    def __init__(self, desk: Desk, panel: str) -> None:
        self._desk, self._panel = desk, panel
        self._places: object = None
        self._scene = 0
        self._among: set[int] = set()  # the notes of the rooms that heroes are in
        self._elsewhere: dict[int, set[int]] = {}  # the same by scene, as the GM goes back and forth between floors
        self._heroes: set[int] = set()  # those in that scene
        self._shown: set[int] = set()
        self._searching = False
        desk.opened.connect(self._forget)

    def _forget(self) -> None:
        self._places, self._scene, self._searching = None, 0, False
        self._elsewhere.clear()
        self._desk.toasts.dismiss(_KEY)

    def follow(self, events: tuple[Event, ...]) -> None:
        """A move that is taken back has entered nothing."""
        scene = self._desk.game.scene
        heroes = [creature.centre for creature in scene.creatures if creature.side == "party"] if scene.notes else []
        if self._places == (scene.id, heroes) or self._searching:
            return
        self._places, quiet = (scene.id, heroes), any(isinstance(event, Rewound) for event in events)
        if not heroes or len(barriers(scene).layout.segments) <= _MOST_WALLS_AT_ONCE:
            self._arrive(scene, party_notes(scene), quiet)
            return

        def done(notes: tuple[Note, ...]) -> None:
            self._searching = False
            if scene.id == self._desk.game.current:
                self._arrive(scene, notes, quiet)
            self.follow(())

        self._searching = True
        self._desk.jobs.run("", lambda _: party_notes(scene), done)

    def _arrive(self, scene: Scene, notes: tuple[Note, ...], quiet: bool) -> None:
        heroes = {creature.id for creature in scene.creatures if creature.side == "party"}
        if scene.id != self._scene:
            self._elsewhere[self._scene] = self._among
            entered = heroes & self._heroes and not (scene.fight and scene.fight.floors)
            among = set() if entered else self._elsewhere.get(scene.id, set())
            self._scene, self._among, self._shown = scene.id, among, set()
        new = [note for note in notes if note.id not in self._among]
        self._among, self._heroes = {note.id for note in notes}, heroes
        if new and not quiet:
            self._shown = {note.id for note in new}
            self._desk.toasts.show(_card(new), ("Read", lambda: self._read(scene.id, new[0].id)), stay=True, key=_KEY)
        elif self._shown.isdisjoint(self._among):
            self._desk.toasts.dismiss(_KEY)

    def _read(self, scene: int, note: int) -> None:
        from vtt.ui.gm.exploring.panel import NotesPanel

        if isinstance(panel := self._desk.panels.open(self._panel), NotesPanel):
            panel.open_note(scene, note)


def _card(notes: list[Note]) -> str:
    whole = "\n".join(f"{note_title(note).upper()}\n{note.text}" if note.title else note.text for note in notes)
    lines = [line for line in whole[:_LONGEST].splitlines() if line.strip()]
    cut = len(whole) > _LONGEST or len(lines) > _MOST_LINES
    return "\n".join(lines[:_MOST_LINES]) + "…" * cut or "An empty note"
