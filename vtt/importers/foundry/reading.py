"""Foundry VTT scenes, from the oldest layout to v14. Each part is read by which keys are there, never by version."""

import math
from collections.abc import Callable
from typing import Any

from vtt import limits
from vtt.engine.map.grid_fit import first_line
from vtt.errors import FileProblem
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.importers.common import layout
from vtt.importers.common.beside import Picture
from vtt.importers.common.bundle import Bundle
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.foundry.floors import Floor, floors
from vtt.importers.foundry.measures import Measures, PaddedCanvas
from vtt.importers.foundry.pictures import Finder, backdrop, map_tiles, pictures_of
from vtt.importers.foundry.stairs import Site, is_stair, with_stairs
from vtt.importers.foundry.things import read_lights, read_notes, read_walls
from vtt.importers.foundry.tokens import StatBlocks, read_tokens
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.rules.grid import METRES_PER_SQUARE

_GRIDLESS, _SQUARE = 0, 1
_DEFAULT_PADDING, _DEFAULT_SQUARE, _DEFAULT_SIZE = 0.25, 100, (4000, 3000)
_FOLDER = "#[CF_tempEntity]"  # the Compendium Folders module keeps each folder as an empty scene
_NO_PLACE_FOR = {
    "drawings": "drawing",
    "sounds": "sound",
    "templates": "template",
    "regions": "region",
}


def scenes_in(documents: list[Any]) -> list[Any]:
    return entries_in(documents, "scenes", _is_scene)


def entries_in(documents: list[Any], kind: str, belongs: Callable[[dict[str, Any]], bool]) -> list[Any]:
    """Those of an export, a list, an adventure or a compendium, where later lines replace earlier ones."""
    found: dict[object, Any] = {}
    for document in documents:
        inside = document.get(kind) if isinstance(document, dict) else document
        for entry in inside if isinstance(inside, list) else [document]:
            if not isinstance(entry, dict) or entry.get("name") == _FOLDER:
                continue
            key = Value(entry)["_id"].words() or id(entry)
            if entry.get("$$deleted"):
                found.pop(key, None)
            elif belongs(entry):
                found[key] = entry
    return list(found.values())


def _is_scene(entry: dict[str, Any]) -> bool:
    return len({"grid", "walls", "width", "gridType", "padding"} & entry.keys()) >= 3 or _has_walls(entry)


def _has_walls(entry: dict[str, Any]) -> bool:
    walls = entry.get("walls")
    return isinstance(walls, list) and any(Value(wall)["c"].given for wall in walls[:1])


def read_foundry(
    documents: list[Any], job: Import, module: Bundle | None = None, blocks: StatBlocks = lambda token: None
) -> Game:
    _check_count(len(documents))
    finder = Finder(job, module)
    scenes: list[Scene] = []
    sites: list[Site] = []
    faults: list[FileProblem] = []
    for number, document in enumerate(documents):
        job.progress(0.2 + 0.6 * number / len(documents), "Reading the scene")
        scene = Value(document)
        warnings, pictures = job.warnings, dict(job.pictures)
        job.warnings = []
        try:
            read, site = _read_scene(scene, finder, blocks, job, alone=len(documents) == 1)
            sites.append(site._replace(first=len(scenes) + 1))
            scenes += read
            whose = f"{scene['name'].words(job.name)}: " if len(documents) > 1 else ""
            job.warnings = warnings + [whose + warning for warning in job.warnings]
        except FileProblem as error:  # one scene of a compendium must not cost the rest
            faults.append(error)
            job.warnings, job.pictures = warnings, pictures
            job.warn(f"Left out “{scene['name'].words('a scene')}”. {error}")
        _check_count(len(scenes))
    if not scenes:
        raise faults[0]
    ids = iter(range(1, limits.CREATURES * limits.SCENES + 1))
    game = job.game(*(each.but(creatures=tuple(c.but(id=next(ids)) for c in each.creatures)) for each in scenes))
    return with_stairs(game, sites, job)


def _check_count(scenes: int) -> None:
    if scenes > limits.SCENES:
        raise FileProblem(f"It holds more than {limits.SCENES} scenes, which is the limit.")


def _read_scene(
    scene: Value, finder: Finder, blocks: StatBlocks, job: Import, *, alone: bool
) -> tuple[list[Scene], Site]:
    kind = scene["grid"]["type"].otherwise(scene["gridType"]).whole(_SQUARE)
    if kind not in (_GRIDLESS, _SQUARE):
        raise FileProblem(
            "The scene has a hex grid. Fivefoot measures movement, reach, cover and areas in squares, so it can't be "
            "played here. Its picture can still be opened alone and given a square grid."
        )
    if kind == _GRIDLESS:
        job.warn("The scene was gridless; it now has squares at the scene's own scale.")
    name = scene["name"].words(job.name)
    storeys = floors(scene)
    _check_count(len(storeys))
    if len(storeys) > 1:
        job.warn(f"The {len(storeys)} floors of “{name}” are now a scene each.")
    scenes: list[Scene] = []
    canvas, tiles_used = None, set()
    for floor in storeys:
        tiles = map_tiles(floor, scene)
        pictures = pictures_of(floor, tiles, finder, sole=alone and not scenes)
        canvas = canvas or _canvas(scene, None if tiles else pictures[0], job)
        read = _read_floor(floor, f"{name}: {floor.name}" if len(storeys) > 1 else name, canvas, blocks, job)
        scenes.append(read.but(backdrop=backdrop(floor, tiles, pictures, canvas, job)))
        tiles_used |= {tile.place for tile, picture in zip(tiles, pictures, strict=False) if picture}
    job.tell(len(tiles_used), "tile", "Took {} for the map's picture.")
    job.tell(len(scene["tiles"].items()) - len(tiles_used), "tile", "Left out {}.")
    _report_rest(scene, job)
    assert canvas
    return scenes, Site(scene, storeys, canvas.measures)


def _canvas(scene: Value, picture: Picture | None, job: Import) -> PaddedCanvas:
    grid = scene["grid"]
    square = (grid["size"] if isinstance(grid.raw, dict) else grid).positive(_DEFAULT_SQUARE)
    natural = picture[1] if picture else _DEFAULT_SIZE
    size = scene["width"].positive(natural[0]), scene["height"].positive(natural[1])
    layout.check_size(size[0] / square, size[1] / square)
    padding = scene["padding"].number(_DEFAULT_PADDING)
    start, corner = [], []
    for axis, length in zip("XY", size, strict=True):
        shift = scene["background"][f"offset{axis}"].otherwise(scene[f"shift{axis}"]).number(0)
        # Foundry multiplies by the reciprocal, which rounds up a square more at some exact multiples.
        margin = math.ceil(padding * length * (1 / square)) * square
        start.append(first_line(shift, square))
        corner.append(margin - shift + start[-1])

    distance = grid["distance"].otherwise(scene["gridDistance"]).number(0) or FEET_PER_SQUARE
    units = grid["units"].otherwise(scene["gridUnits"]).words("ft")
    if distance not in (FEET_PER_SQUARE, METRES_PER_SQUARE):
        own = job.rules.grid.length(FEET_PER_SQUARE)
        job.warn(f"A square was {distance:g} {units} and is now {own}; lights reach as many squares as before.")
    darkness = scene["environment"]["darknessLevel"].otherwise(scene["darkness"]).number(0)
    if darkness > 0.5:
        job.warn("Its author made the scene dark. It opens lit: set the scene's light to play it in the dark.")
    measures = Measures((corner[0], corner[1]), square, FEET_PER_SQUARE / max(abs(distance), 1e-6), darkness)
    return PaddedCanvas(size, (start[0], start[1]), measures)


def _read_floor(floor: Floor, name: str, canvas: PaddedCanvas, blocks: StatBlocks, job: Import) -> Scene:
    (width, height), (left, top), square = canvas.size, canvas.start, canvas.measures.square
    scene = layout.blank_scene(name, (width - left) / square, (height - top) / square)
    scene = layout.with_walls(scene, *read_walls(floor.walls, canvas.measures, job), job)
    return scene.but(
        lights=layout.on_map(scene, read_lights(floor.lights, canvas.measures, job), "light", job),
        notes=layout.on_map(scene, read_notes(floor.notes, canvas.measures, job), "note", job),
        creatures=read_tokens(floor, canvas.measures, scene, blocks, job),
    )


def _report_rest(scene: Value, job: Import) -> None:
    for key, thing in _NO_PLACE_FOR.items():
        things = scene[key].raw if isinstance(scene[key].raw, list) else []
        job.tell(sum(not is_stair(Value(each)) for each in things), thing, "Left out {}.")
    if any(level["foreground"]["src"].words() for level in scene["levels"].items()) or scene["foreground"].words():
        job.warn("Left out the foreground picture.")
