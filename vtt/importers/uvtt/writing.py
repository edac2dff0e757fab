"""Writing a scene as Universal VTT."""

import base64
import math
from collections import Counter
from typing import Any

import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.squares import FEET_PER_SQUARE, Point
from vtt.geometry.terrain import SOLID, codes, outline
from vtt.geometry.walls import SIGHT, STOPS, Wall
from vtt.importers.uvtt.reading import OURS
from vtt.model.features import Light
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.tactics.ground import ground
from vtt.tactics.wording import counted

_AMBIENT = {"bright": "ffffffff", "dim": "ff808080", "dark": "ff000000"}
_SQUARE_WITHOUT_PICTURE = 70


def to_uvtt(game: Game, picture_png: bytes | None = None) -> bytes:
    """The current scene. `picture_png` covers the whole map exactly; without it the scene's own picture is used."""
    scene = game.scene
    picture, square = _picture(game, picture_png)
    plain = [wall for wall in scene.walls if wall.kind == "wall"]
    walls = _chains([(wall.a, wall.b) for wall in plain if not wall.outline])
    rock = codes(scene.terrain) == ord(SOLID)
    objects = _rings([(wall.a, wall.b) for wall in plain if wall.outline]) + _blocks(ground(scene).solid & ~rock)
    # The format has no switch, and some tools light a lamp whatever its intensity.
    unlit = [_light(light) | {"index": index} for index, light in enumerate(scene.lights) if not light.on]
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": _xy((0, 0)),
                "map_size": _xy((scene.columns, scene.rows)),
                "pixels_per_grid": square,
            },
            "line_of_sight": walls + _chains(_bare_rock(scene, plain)),
            "objects_line_of_sight": objects,
            "portals": [_portal(wall, wall.id in scene.opened) for wall in scene.walls if wall.kind != "wall"],
            "environment": {
                "baked_lighting": bool(scene.backdrop and scene.backdrop.lit),
                "ambient_light": _AMBIENT[scene.ambient],
            },
            "lights": [_light(light) for light in scene.lights if light.on],
            OURS: {
                "walls": len(walls),
                "terrain": scene.terrain,
                "light": scene.ambient,
                "style": scene.style,
                "unlit": unlit,
            },
            "image": base64.b64encode(picture).decode("ascii"),
        }
    )


def lost_in_export(scene: Scene) -> tuple[str, ...]:
    """What other tools will make of the things that the format can't express."""
    kinds = Counter(wall.kind for wall in scene.walls)
    unclosed = "Other tools may drop {}, or show a door there."
    fates = (
        (kinds["secret"], "secret door", "Other tools will show {} to the players, like any other door."),
        (kinds["window"], "window", unclosed),
        (kinds["bars"], "barred opening", unclosed),
        (kinds["railing"], "railing segment", unclosed),
        (kinds["curtain"], "curtain", "Other tools will show a door in place of {}."),
        (len(scene.opened), "open door", "Other tools will show {} shut."),
        (sum(wall.locked for wall in scene.walls), "locked door", "Other tools will show {} unlocked."),
        (sum(not light.on for light in scene.lights), "unlit light", "Other tools won't get {}."),
        (len(scene.creatures), "token", "Left out {}."),
        (len(scene.notes), "GM note", "Left out {}."),
    )
    return tuple(fate.format(counted(number, thing)) for number, thing, fate in fates if number)


def _picture(game: Game, given: bytes | None) -> tuple[bytes, int]:
    """The picture and its pixels a square. The format has no offset or oblong squares, so ours may be redrawn."""
    scene, backdrop = game.scene, game.scene.backdrop
    if given:
        from vtt.pictures.decoding import picture_size

        return given, max(1, round(picture_size(given)[0] / scene.columns))
    if backdrop is None or backdrop.picture not in game.pictures:
        return b"", _SQUARE_WITHOUT_PICTURE
    from vtt.pictures.squaring import squared

    return squared(game.pictures[backdrop.picture], backdrop, scene.columns, scene.rows)


def _bare_rock(scene: Scene, walls: list[Wall]) -> list[tuple[Point, Point]]:
    """The edges between rock and floor that no wall already runs along."""
    edges = outline(codes(scene.terrain) != ord(SOLID))
    on_rim = np.zeros(len(edges), bool)
    for axis, far in enumerate((scene.columns, scene.rows)):
        on_rim |= (edges[:, axis] == edges[:, axis + 2]) & np.isin(edges[:, axis], (0, far))
    lines = np.asarray(shapely.linestrings(edges[~on_rim].reshape(-1, 2, 2)))
    drawn = shapely.STRtree([shapely.LineString((wall.a, wall.b)) for wall in walls])
    bare = [line.difference(shapely.multilinestrings(drawn.geometries[drawn.query(line)])) for line in lines]
    parts = [shapely.get_coordinates(part).tolist() for part in shapely.get_parts(bare) if not part.is_empty]
    return [(tuple(part[0]), tuple(part[-1])) for part in parts]


def _chains(segments: list[tuple[Point, Point]]) -> list[list[dict[str, float]]]:
    chains: list[list[Point]] = []
    for a, b in segments:
        if chains and chains[-1][-1] == a:
            chains[-1].append(b)
        else:
            chains.append([a, b])
    return [[_xy(point) for point in chain] for chain in chains]


def _rings(segments: list[tuple[Point, Point]]) -> list[list[dict[str, float]]]:
    """Each object as one line, however its walls were drawn: MapTool fills each line as an area."""
    chains = _chains(segments)
    loose = [[(point["x"], point["y"]) for point in chain] for chain in chains if chain[0] != chain[-1]]
    merged = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(loose)))
    return [chain for chain in chains if chain[0] == chain[-1]] + list(map(_line, merged))


def _blocks(solid: NDArray[np.bool_]) -> list[list[dict[str, float]]]:
    y, x = np.nonzero(solid)
    blocks = shapely.get_parts(shapely.simplify(shapely.union_all(shapely.box(x, y, x + 1, y + 1)), 0))
    return list(map(_line, shapely.get_rings(blocks)))


def _line(line: shapely.Geometry) -> list[dict[str, float]]:
    return [_xy((x, y)) for x, y in shapely.get_coordinates(line).tolist()]


def _portal(wall: Wall, is_open: bool) -> dict[str, Any]:
    (x1, y1), (x2, y2) = wall.a, wall.b
    return {
        "position": _xy(((x1 + x2) / 2, (y1 + y2) / 2)),
        "bounds": [_xy(wall.a), _xy(wall.b)],
        "rotation": math.atan2(y2 - y1, x2 - x1),
        # Most tools read an unclosed portal as a window, so a door that stands open is written shut.
        "closed": bool(STOPS[wall.kind] & SIGHT),
        "freestanding": False,
        OURS: {"kind": wall.kind, "locked": wall.locked, "gate": wall.gate, "open": is_open},
    }


def _light(light: Light) -> dict[str, Any]:
    return {
        "position": _xy(light.at),
        "range": light.dim / FEET_PER_SQUARE,
        "intensity": 1.0,
        "color": "ff" + (light.colour.removeprefix("#") or "ffffff"),
        "shadows": True,
        OURS: {"bright": light.bright, "on": light.on, "colour": light.colour},
    }


def _xy(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}
