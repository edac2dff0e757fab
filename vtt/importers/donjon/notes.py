"""The key of a donjon dungeon, as notes for the GM."""

import re

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.squares import Point, Square, centre
from vtt.importers.common.cells import is_marked
from vtt.importers.common.values import Value
from vtt.model.features import Note

_DOOR_KEYS = ("desc", "secret", "trap")
_MOST_ROOMS = 20_000


def read_notes(file: Value, bleed: int, floor: NDArray[np.bool_]) -> list[Note]:
    notes = []
    for room in _rooms(file):
        contents = room["contents"]
        doors = [
            f"Door to the {side}: " + ". ".join(filter(None, (_prose(door[key]) for key in _DOOR_KEYS)))
            for side, door in _doors(room)
            if door["desc"].given
        ]
        text = "\n".join(filter(None, (_prose(contents["detail"]) or _prose(contents["summary"]), *doors)))
        if text:
            notes.append(Note(0, _middle(room, bleed), text, f"Room {room['id'].words()}".strip()))
    marks = []
    for key, feature in file["corridor_features"].members():
        text = _prose(feature["detail"].otherwise(feature["summary"]))
        marks += [(mark, text, f"Corridor {key}") for mark in feature["marks"].items(_MOST_ROOMS)]
    # Unlike rooms, these marks have been seen with the bleed counted in, so take whichever puts them on the floor.
    shift = max((0, bleed), key=lambda shift: sum(is_marked(floor, *_cell(mark, shift)) for mark, _, _ in marks))
    notes += [Note(0, centre(_cell(mark, shift)), text, title) for mark, text, title in marks]
    for corner, key in enumerate(("details", "wandering_monsters")):
        if text := _prose(file[key]):
            notes.append(Note(0, (corner + 0.5, 0.5), text, _heading(key)))
    return notes


def locked_doors(file: Value, bleed: int) -> set[Square]:
    """A cell has one door bit, so only its description says that a trapped or secret door is also locked."""
    doors = [door for room in _rooms(file) for _, door in _doors(room)]
    return {_cell(door, bleed) for door in doors if re.search(r"\bLocked\b", door["desc"].words())}


def _rooms(file: Value) -> list[Value]:
    return [room for room in file["rooms"].items(_MOST_ROOMS) if isinstance(room.raw, dict)]


def _doors(room: Value) -> list[tuple[str, Value]]:
    return [(side, door) for side, doors in room["doors"].members() for door in doors.items()]


def _cell(thing: Value, bleed: int) -> Square:
    return thing["col"].whole() + bleed, thing["row"].whole() + bleed


def _middle(room: Value, bleed: int) -> Point:
    west, north = room["west"].otherwise(room["col"]).number(0), room["north"].otherwise(room["row"]).number(0)
    return (west + room["east"].number(west) + 1) / 2 + bleed, (north + room["south"].number(north) + 1) / 2 + bleed


def _prose(value: Value) -> str:
    """Nested tables and lists of text as plain lines."""
    if isinstance(value.raw, dict):
        return "\n".join(f"{_heading(key)}: {text}" for key, part in value.members() if (text := _prose(part)))
    if isinstance(value.raw, list):
        return "\n".join(text for part in value.items() if (text := _prose(part)) not in ("", "--"))
    return " ".join(value.words().split())


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()
