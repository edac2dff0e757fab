"""Sketches: maps typed as TOML."""

import re
import tomllib
from pathlib import Path

import numpy as np

from vtt.errors import FileProblem
from vtt.geometry.squares import Point, Square
from vtt.geometry.terrain import FLOOR, TERRAIN_NAMES
from vtt.geometry.walls import GATES, Wall
from vtt.importers.common import layout
from vtt.importers.common.text import check_nesting, too_deep
from vtt.importers.sketch.floors import with_floors
from vtt.importers.sketch.schema import Sketch, shaped, tidied
from vtt.importers.sketch.tokens import read_tokens
from vtt.importers.sketch.traps import lay_traps
from vtt.model.draft import Draft
from vtt.model.features import Light, Note, Prop
from vtt.model.fog import Fog
from vtt.model.game import Game, new_game
from vtt.model.scene import Scene
from vtt.resolution.upkeep import keep_up
from vtt.rulesets.checking import creature_problem
from vtt.rulesets.loading import load_ruleset, ruleset_file
from vtt.storage.inputs import Inputs

UNNAMED = "Sketch"

_KEY = re.compile(rf"""^[ \t]*(["']?({"|".join(Sketch.__struct_fields__)})["']?[ \t]*=|\[tokens\.)""", re.M)
_STRANGER = re.compile(f"[^A-Za-z{re.escape(''.join(TERRAIN_NAMES))}]")


def is_sketch(text: str) -> bool:
    """By its keys alone, so that a sketch with a slip in it is told where the slip is."""
    return any(match[2] != "name" for match in _KEY.finditer(text))


def read_sketch(text: str, folder: Path | None = None, inputs: Inputs | None = None) -> Game:
    """`folder` is where the path of a house-rules file starts from, and `inputs` is told of that file."""
    sketch = _parse(text)
    game = _read_floor(sketch, folder, inputs)
    return with_floors(game, sketch, lambda floor: _read_floor(floor, folder, inputs))


def _read_floor(sketch: Sketch, folder: Path | None, inputs: Inputs | None) -> Game:
    rows = _rows(sketch.grid)
    scene = Scene(1, sketch.name or UNNAMED, tuple(re.sub("[A-Za-z]", FLOOR, row) for row in rows))
    scene = scene.but(
        style=sketch.style,
        ambient=sketch.light,
        fog=Fog(sketch.fog),
        walls=_walls(sketch, scene),
        opened=frozenset(id for id, wall in enumerate(sketch.walls, 1) if wall.open),
        lights=_lights(sketch, scene),
        props=tuple(
            Prop(
                index + 1,
                _fitting(scene, prop.at, prop.size, f"props[{index}]"),
                prop.kind,
                prop.cover,
                prop.size,
                prop.turns,
            )
            for index, prop in enumerate(sketch.props)
        ),
        notes=tuple(
            Note(index + 1, _inside(scene, note.at, f"notes[{index}]"), note.text, note.title)
            for index, note in enumerate(sketch.notes)
        ),
        heights=_heights(sketch, scene),
    )
    if re.match(r"[/\\]{2}|\w+://", sketch.rules):
        raise FileProblem("rules: a house-rules file must be on this computer, not on the network.")
    rules = load_ruleset(sketch.rules, folder)
    if inputs and (file := ruleset_file(sketch.rules, folder)):
        inputs.add(file, "rules")
    scene = scene.but(creatures=read_tokens(rows, sketch.tokens, rules.based_on or rules.name))
    for creature in scene.creatures:
        if problem := creature_problem(rules, creature):
            raise FileProblem(f"tokens.{creature.key}.{problem}")
    draft = Draft(new_game(rules, scene))
    lay_traps(draft, sketch.traps)
    keep_up(draft, None)
    return draft.game


def _parse(text: str) -> Sketch:
    try:
        document = tomllib.loads(text.lstrip("\ufeff"))
    except ValueError as error:
        raise FileProblem(f"The sketch is not valid TOML: {error}.") from error
    except RecursionError as error:
        raise too_deep() from error
    check_nesting([document])
    return shaped(tidied(document), Sketch)


def _rows(grid: str) -> list[str]:
    rows = [row.strip() for row in grid.splitlines() if row.strip()]
    if not rows:
        raise FileProblem("grid: it has no squares.")
    layout.check_size(len(rows[0]), len(rows))
    for number, row in enumerate(rows, 1):
        if stranger := _STRANGER.search(row):
            raise FileProblem(
                f"grid: row {number}, column {stranger.start() + 1} is {stranger[0]!r}. "
                f"A square is a letter or one of {' '.join(TERRAIN_NAMES)}"
            )
        if len(row) != len(rows[0]):
            raise FileProblem(f"grid: row {number} has {len(row)} squares, but row 1 has {len(rows[0])}.")
    return rows


def _walls(sketch: Sketch, scene: Scene) -> tuple[Wall, ...]:
    """Exactly as typed, gaps included; only cut to the map."""
    ends = np.array([(*wall.start, *wall.to) for wall in sketch.walls], np.float64).reshape(-1, 4)
    cut = layout.clip(ends, scene.columns, scene.rows).tolist()
    walls = []
    for index, (given, (x1, y1, x2, y2)) in enumerate(zip(sketch.walls, cut, strict=True)):
        wall = Wall(index + 1, (x1, y1), (x2, y2), given.kind, given.locked, given.gate)
        if given.start == given.to:
            raise FileProblem(f"walls[{index}]: it starts where it ends.")
        if wall.a == wall.b:
            raise _off_map(scene, f"walls[{index}]")
        if given.gate and given.kind not in GATES:
            raise FileProblem(f"walls[{index}]: only bars or a window can be a gate.")
        if (given.open or given.locked) and not wall.opens:
            raise FileProblem(f"walls[{index}]: only a door, a secret door or a gate can be open or locked.")
        walls.append(wall)
    return tuple(walls)


def _lights(sketch: Sketch, scene: Scene) -> tuple[Light, ...]:
    lights = []
    for index, light in enumerate(sketch.lights):
        at = _inside(scene, light.at, f"lights[{index}]")
        dim = 2 * light.bright if light.dim is None else light.dim
        lights.append(layout.lamp(at, light.bright, dim, light.colour.lower(), on=light.on).but(id=index + 1))
    return tuple(lights)


def _heights(sketch: Sketch, scene: Scene) -> tuple[tuple[int, int, int], ...]:
    if not sketch.heights:
        return ()
    feet = np.zeros((scene.rows, scene.columns), np.int32)
    for index, patch in enumerate(sketch.heights):
        x, y = _fitting(scene, patch.at, patch.size, f"heights[{index}]")
        feet[y : y + patch.size[1], x : x + patch.size[0]] = patch.feet
    return tuple((x, y, int(feet[y, x])) for y, x in np.argwhere(feet).tolist())


def _inside(scene: Scene, at: Point, place: str) -> Point:
    if not (0 <= at[0] <= scene.columns and 0 <= at[1] <= scene.rows):
        raise _off_map(scene, place)
    return at


def _fitting(scene: Scene, at: Square, size: tuple[int, int], place: str) -> Square:
    if not (scene.holds(at) and scene.holds((at[0] + size[0] - 1, at[1] + size[1] - 1))):
        raise _off_map(scene, place)
    return at


def _off_map(scene: Scene, place: str) -> FileProblem:
    return FileProblem(f"{place}: it is off the map, which is {scene.columns} × {scene.rows} squares.")
