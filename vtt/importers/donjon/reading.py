"""donjon's dungeon generator: its JSON, and its table of cells as TSV."""

import csv
import io
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.arrays import Flags
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.terrain import outline
from vtt.geometry.walls import WallKind
from vtt.importers.common import cells, layout
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.donjon.notes import locked_doors, read_notes
from vtt.model.game import Game
from vtt.model.scene import Scene

_LEAVES: dict[str, WallKind] = {
    "secret": "secret",
    "portcullis": "bars",
    "locked": "door",
    "trapped": "door",
    "door": "door",
}
_BITS = ("room", "corridor", "arch", "stair_up", "stair_down", *_LEAVES)
_CODES = {
    "corridor": "F",
    "door": "D[TBLR]?",
    "secret": "DS[TBLR]?",
    "portcullis": "DP[TBLR]?",
    "stair_up": "SUU?",
    "stair_down": "SDD?",
}
_ANY_CODE = re.compile("|".join(_CODES.values()))
_STEPS = ((0, 1), (0, -1), (1, 0), (-1, 0))


def is_donjon(document: Any) -> bool:
    return isinstance(document, dict) and "cells" in document and bool({"cell_bit", "rooms"} & document.keys())


def read_donjon(document: Any, job: Import) -> Game:
    file = Value(document)
    values = _cell_values(file["cells"])
    if not file["cell_bit"]["room"].given:
        raise file["cell_bit"]["room"].wrong("a number")
    marks = {name: values & file["cell_bit"][name].whole(0) != 0 for name in _BITS}
    settings = file["settings"]
    # The cells have a margin that the rows and columns of rooms and doors leave out.
    bleed = settings["bleed"].whole(max(0, values.shape[1] - settings["n_cols"].whole(values.shape[1])) // 2)
    scene = _scene(settings["name"].words(job.name), marks, locked_doors(file, bleed), {}, job)
    job.warn(f"donjon counts a cell as 10 ft; here each is one square of {job.rules.grid.length(FEET_PER_SQUARE)}.")
    notes = read_notes(file, bleed, marks["room"] | marks["corridor"])
    return job.game(scene.but(notes=layout.on_map(scene, notes, "note", job)))


def _cell_values(table: Value) -> NDArray[np.int64]:
    rows = table.items()
    for row in rows:
        if not isinstance(row.raw, list):
            raise row.wrong("a list")
    columns = max((len(row.raw) for row in rows), default=0)
    layout.check_size(columns, len(rows))
    values = np.zeros((len(rows), columns), np.int64)
    for y, row in enumerate(rows):
        plain = all(type(cell) is int and abs(cell) < 2**32 for cell in row.raw)
        values[y, : len(row.raw)] = row.raw if plain else [cell.whole(0) for cell in row.items()]
    return values


def as_table(text: str) -> list[list[str]] | None:
    """The cells, if the text is such a table. A spreadsheet may have saved it again with other separators."""
    text = re.sub(r"\Asep=.\n", "", text)
    separator = max("\t,;|", key=text[:100_000].count)
    sample = [field.strip('" ').upper() for field in re.split(f"[\n{separator}]", text[:500_000])]
    filled = [field for field in sample if field]
    if "F" not in filled or sum(bool(_ANY_CODE.fullmatch(field)) for field in filled) < 0.8 * len(filled):
        return None
    if len(text) > 8 * limits.MAP_SIDE**2:
        raise FileProblem(f"The map is larger than the limit of {limits.MAP_SIDE} squares a side.")
    try:
        table = list(csv.reader(io.StringIO(text.rstrip("\n ")), delimiter=separator))
    except csv.Error as error:
        raise FileProblem("Its table of cells is damaged.") from error
    return [[field.strip().upper() for field in row] for row in table]


def read_table(table: list[list[str]], job: Import) -> Game:
    first = next((y for y, row in enumerate(table) if any(map(_ANY_CODE.fullmatch, row))), 0)
    titles = [y for y in range(first) if any(table[y])]
    job.tell(len(titles), "row", "Left out {} of text above the map.")
    table = table[titles[-1] + 1 :] if titles else table
    columns = max(map(len, table))
    layout.check_size(columns, len(table))
    marks = {name: np.zeros((len(table), columns), bool) for name in _BITS}
    sides: dict[Square, cells.Step] = {}
    strange = 0
    for y, row in enumerate(table):
        for x, code in enumerate(row):
            if code:
                name = next((name for name, pattern in _CODES.items() if re.fullmatch(pattern, code)), None)
                marks[name or "corridor"][y, x] = True
                strange += name is None
                if name in _LEAVES and code[-1] in "TBLR":
                    sides[x, y] = _STEPS["TBLR".index(code[-1])]
    job.tell(strange, "cell", "Took {} with an unknown code for floor.")
    return job.game(_scene(job.name, marks, set(), sides, job))


def _scene(
    name: str, marks: dict[str, Flags], locked: set[Square], sides: dict[Square, cells.Step], job: Import
) -> Scene:
    floor = np.logical_or.reduce(list(marks.values()))
    if not floor.any():
        raise FileProblem("The dungeon has no floor.")
    edges = outline(floor)
    doorways = np.logical_or.reduce([marks[mark] for mark in _LEAVES])
    layout.check_walls(len(edges) + int(doorways.sum()))
    drawn = cells.walls_of(edges)
    for y, x in np.argwhere(doorways).tolist():
        kind = next(kind for mark, kind in _LEAVES.items() if marks[mark][y, x])
        travel = _travel((x, y), floor, marks["room"], sides.get((x, y), _STEPS[0]))
        drawn.append(cells.leaf((x, y), travel, kind, locked=bool(marks["locked"][y, x]) or (x, y) in locked))
    flights = []
    for mark, sense in (("stair_up", 1), ("stair_down", -1)):
        landing = floor & ~marks[mark]
        for y, x in np.argwhere(marks[mark]).tolist():
            ways = [(dx, dy) for dx, dy in _STEPS if cells.is_marked(landing, x + dx, y + dy)]
            dx, dy = ways[0] if ways else _travel((x, y), floor, marks["room"], _STEPS[0])
            flights.append(((x, y), (dx * sense, dy * sense)))
    scene = Scene(1, name, cells.terrain_of(floor), props=cells.stairs(flights))
    return layout.with_walls(scene, drawn, (), job, sealed=True)


def _travel(at: Square, floor: Flags, room: Flags, stated: cells.Step) -> cells.Step:
    """The way through a doorway: along the floor on either side, and out of the room if only one side is a room."""
    x, y = at

    def merit(step: cells.Step) -> tuple[int, bool, bool]:
        dx, dy = step
        along = cells.is_marked(floor, x + dx, y + dy) + cells.is_marked(floor, x - dx, y - dy)
        beside = cells.is_marked(floor, x + dy, y + dx) + cells.is_marked(floor, x - dy, y - dx)
        return along - beside, cells.is_marked(room, x - dx, y - dy), step == stated

    return max(_STEPS, key=merit)
