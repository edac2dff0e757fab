"""Universal VTT: .dd2vtt, .uvtt and .df2vtt."""

import itertools
import math
from typing import Any, get_args

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.squares import FEET_PER_SQUARE, Point
from vtt.geometry.terrain import TERRAIN_NAMES
from vtt.geometry.walls import GATES, STOPS, Wall
from vtt.importers.common import layout
from vtt.importers.common.beside import Picture, find_picture, sound_picture
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.uvtt.embedded_picture import from_base64
from vtt.model.features import Backdrop, Light
from vtt.model.game import Game
from vtt.model.scene import LightLevel, Scene, Style

# The key under which our own exports keep what the format can't express. Other tools skip it.
OURS = "fivefoot"

_LONGEST_PATH = 1000


def is_uvtt(document: Any) -> bool:
    if not isinstance(document, dict):
        return False
    return "line_of_sight" in document or Value(document)["resolution"]["map_size"].given


def read_uvtt(document: Any, job: Import) -> Game:
    file = Value(document)
    resolution = file["resolution"]
    origin = resolution["map_origin"].point() if resolution["map_origin"].given else (0.0, 0.0)
    lines = file["line_of_sight"].items()
    scene = _canvas(file, job)
    if (restored := _restore(scene, file[OURS])) is not None:
        scene, lines = restored, lines[: file[OURS]["walls"].whole(len(lines))]

    job.progress(0.6, "Reading the walls")
    drawn = _chains(lines, origin, outline=False) + _chains(file["objects_line_of_sight"].items(), origin, outline=True)
    # Arkenforge alone means an open door by `closed: false`.
    unclosed_are_doors = "arkenforge" in (file["software"].words() + file["creator"].words()).lower()
    opened, guessed = [], 0
    for portal in file["portals"].items():
        wall, is_open = _portal(portal, origin, unclosed_are_doors)
        guessed += wall.kind == "window" and not portal[OURS].given
        if is_open:
            opened.append(len(drawn))
        drawn.append(wall)
    scene = layout.with_walls(scene, drawn, opened, job, sealed=restored is not None)
    if guessed:
        windows = sum(wall.kind == "window" for wall in scene.walls)
        job.tell(windows, "portal", "Took {} marked “not closed” for windows; retype any that is an open door.")

    lights = [_light(light, origin) for light in file["lights"].items(limits.LIGHTS)]
    for unlit in file[OURS]["unlit"].items(limits.LIGHTS):
        lights.insert(unlit["index"].whole(len(lights)), _light(unlit, origin))
    scene = scene.but(lights=layout.on_map(scene, lights, "light", job))
    ambient = file["environment"]["ambient_light"].colour()
    if restored is None and ambient and max(bytes.fromhex(ambient[1:])) < 0x80:
        job.warn("Its author made the map dark. It opens lit: set the scene's light to play it in the dark.")
    return job.game(scene)


def _canvas(file: Value, job: Import) -> Scene:
    """The empty map with its picture. The scale comes from the picture itself, as files are often shrunk later."""
    size, stated = file["resolution"]["map_size"], file["resolution"]["pixels_per_grid"]
    if size.given:
        width, height = size.point()
        if min(width, height) < 0.01:
            raise FileProblem(f"{size.place} should be above zero, but is {width:g} × {height:g}.")
        layout.check_size(width, height)
    job.progress(0.3, "Reading the picture")
    picture = _picture(file, job)
    if not size.given:
        if picture is None or not stated.given:
            raise size.wrong("a size")
        width, height = (pixels / stated.positive() for pixels in picture[1])
    if picture is None:
        return layout.blank_scene(job.name, width, height)

    data, pixels = picture
    square = pixels[0] / width, pixels[1] / height
    if not math.isclose(*square, rel_tol=0.01):
        # Padding or a rounded size spoils one axis; the one that agrees with the stated scale is then right for both.
        agreeing = [side for side in square if math.isclose(side, stated.number(0), rel_tol=0.002)]
        if agreeing:
            square = agreeing[0], agreeing[0]
            width, height = max(width, pixels[0] / square[0]), max(height, pixels[1] / square[1])
        fate = f"its stated {square[0]:g} pixels a square were kept" if agreeing else "it is stretched to fit"
        job.warn(f"The picture's shape doesn't match the map's stated size; {fate}.")
    lit = file["environment"]["baked_lighting"].flag()
    backdrop = Backdrop(job.keep_picture(data), pixels, square, lit=lit)
    return layout.blank_scene(job.name, width, height).but(backdrop=backdrop)


def _picture(file: Value, job: Import) -> Picture | None:
    text = file["image"].raw if isinstance(file["image"].raw, str | memoryview) else ""
    if isinstance(text, str):
        text = text.partition(",")[2] if text.startswith("data:") else text
        if not text.strip() or (len(text) < _LONGEST_PATH and "." in text):
            return find_picture(job, file["image"].words() if text else "")
    try:
        data = from_base64(text, lambda fraction: job.progress(0.3 + 0.15 * fraction, "Reading the picture"))
        return sound_picture(data)
    except (ValueError, FileProblem) as error:
        cause = str(error) if isinstance(error, FileProblem) else "It is not valid base64."
        job.warn(f"Left out the picture in the file. {cause}")
        return find_picture(job, "")


def _place(point: Value, origin: Point) -> Point:
    x, y = point.point()
    return x - origin[0], y - origin[1]


def _chains(lines: list[Value], origin: Point, *, outline: bool) -> list[Wall]:
    walls: list[Wall] = []
    for line in lines:
        points = line.items(limits.WALLS + 1)
        layout.check_walls(len(walls) + len(points) - 1)
        places = [_place(point, origin) for point in points]
        walls += [Wall(0, a, b, outline=outline) for a, b in itertools.pairwise(places)]
    return walls


def _portal(portal: Value, origin: Point, unclosed_are_doors: bool) -> tuple[Wall, bool]:
    """The door or window, and whether it stands open."""
    bounds = portal["bounds"].items()
    if len(bounds) >= 2:
        a, b = _place(bounds[0], origin), _place(bounds[-1], origin)
    else:
        (x, y), turn = _place(portal["position"], origin), portal["rotation"].number(0)
        dx, dy = math.cos(turn) / 2, math.sin(turn) / 2
        a, b = (x - dx, y - dy), (x + dx, y + dy)
    ours = portal[OURS]
    for kind in STOPS:
        if ours["kind"].raw == kind:
            gate = kind in GATES and ours["gate"].flag()
            return Wall(0, a, b, kind, locked=ours["locked"].flag(), gate=gate), ours["open"].flag()
    closed = portal["closed"].flag(True)
    return Wall(0, a, b, "door" if closed or unclosed_are_doors else "window"), not closed


def _light(light: Value, origin: Point) -> Light:
    dim, ours = light["range"].number(0) * FEET_PER_SQUARE, light[OURS]
    colour = ours["colour"].otherwise(light["color"]).colour()
    return layout.lamp(
        _place(light["position"], origin), ours["bright"].number(dim / 2), dim, colour, on=ours["on"].flag(True)
    )


def _restore(scene: Scene, ours: Value) -> Scene | None:
    """The ground of a map that we exported, unless another tool has since resized it."""
    terrain = tuple(row.words() for row in ours["terrain"].items())
    if len(terrain) != scene.rows or any(len(row) != scene.columns or set(row) - set(TERRAIN_NAMES) for row in terrain):
        return None
    ambient, style = ours["light"].raw, ours["style"].raw
    return scene.but(
        terrain=terrain,
        ambient=ambient if ambient in get_args(LightLevel) else scene.ambient,
        style=style if style in get_args(Style) else scene.style,
    )
