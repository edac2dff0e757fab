"""Room notes: those of the place where a hero stands, and a search of them all."""

import math

import shapely

from vtt.geometry.squares import Point
from vtt.memo import memo
from vtt.model.features import Note
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.tactics.barriers import FixedBarriers, barriers
from vtt.tactics.sight.rooms import room_at

# A cavern, a field or a web of corridors is no one room, so there a note has only the ground near it.
_LARGEST_ROOM, _MOST_NOTES, _NEAR = 400, 3, 6

_Room = tuple[shapely.Polygon, tuple[Note, ...]]


def party_notes(scene: Scene) -> tuple[Note, ...]:
    heroes = (creature.centre for creature in scene.creatures if creature.side == "party")
    return tuple({note.id: note for point in heroes for note in notes_at(scene, point)}.values())


def notes_at(scene: Scene, point: Point) -> tuple[Note, ...]:
    """A door parts two rooms whether or not it is open."""
    if not scene.notes or (found := _room(scene, point)) is None:
        return ()
    room, notes = found
    if room.area <= _LARGEST_ROOM and len(notes) <= _MOST_NOTES:
        return notes
    near = sorted(notes, key=lambda note: math.dist(note.at, point))[:1]
    return tuple(note for note in near if math.dist(note.at, point) <= _NEAR)


def _room(scene: Scene, point: Point) -> _Room | None:
    kept = _visited(barriers(scene).layout, scene.notes)
    if found := next((each for each in reversed(kept) if shapely.intersects_xy(each[0], *point)), None):
        return found
    if (room := room_at(scene, point)) is None:
        return None
    shapely.prepare(room)
    kept.append((room, tuple(note for note in scene.notes if shapely.intersects_xy(room, *note.at))))
    return kept[-1]


@memo(4)
def _visited(_walls: FixedBarriers, _notes: tuple[Note, ...]) -> list[_Room]:
    return []


def note_title(note: Note) -> str:
    return note.title or " ".join(note.text.split()[:6]) or "Note"


def has_words(query: str, *texts: str) -> bool:
    whole = "\n".join(texts).casefold()
    return all(word in whole for word in query.casefold().split())


def found_notes(game: Game, query: str = "") -> list[tuple[Scene, Note]]:
    """Those of the GM's scene first."""
    scenes = sorted(game.scenes, key=lambda scene: scene.id != game.current)
    return [(s, note) for s in scenes for note in s.notes if has_words(query, s.name, note.title, note.text)]
