"""What a file held: as keys for `vtt info`, and as short lines for the import report."""

from collections import Counter
from typing import Any

from vtt.engine.map.walls import wall_name
from vtt.geometry.terrain import WATER
from vtt.importers.common.opened import Opened
from vtt.importers.creature_summary import stat_lines
from vtt.model.game import Game
from vtt.tactics.wording import counted


def summary(opened: Opened) -> dict[str, Any]:
    """The figures of a map are those of its current scene."""
    report = {"came_in": list(opened.came_in), "warnings": list(opened.warnings)}
    if opened.game is None:
        return {"kind": opened.kind, "creatures": stat_lines(opened.creatures)} | report
    scene = opened.game.scene
    doors = sum(wall.opens for wall in scene.walls)
    grid = scene.backdrop if scene.backdrop and scene.backdrop.fitted else None
    return (
        {
            "kind": opened.kind,
            "name": scene.name,
            "rules": opened.game.rules.name,
            "scenes": len(opened.game.scenes),
            "columns": scene.columns,
            "rows": scene.rows,
            "walls": len(scene.walls) - doors,
            "doors": doors,
            "lights": len(scene.lights),
            "tokens": len(scene.creatures),
            "notes": len(scene.notes),
            "picture": scene.backdrop and list(scene.backdrop.pixels),
            "pixels_per_square": grid and round(grid.square[0], 4),
            "pixels_per_square_down": grid and round(grid.square[1], 4),
            "grid_offset": grid and [_first_line(*axis) for axis in zip(grid.offset, grid.square, strict=True)],
        }
        | ({"creatures": stat_lines(opened.creatures)} if opened.creatures else {})
        | report
    )


def _first_line(offset: float, square: float) -> float:
    line = round(offset % square, 2)
    return line if line < round(square, 2) else 0.0


def contents(game: Game) -> tuple[str, ...]:
    scene, scenes = game.scene, game.scenes
    size = f"{scene.columns} × {scene.rows} squares"
    lines = [size if len(scenes) == 1 else f"{counted(len(scenes), 'scene')}; this one is {size}"]
    if backdrop := scene.backdrop:
        scale = f", {round(backdrop.square[0], 2):g} a square" if backdrop.fitted else ""
        lines.append(f"A picture of {backdrop.pixels[0]} × {backdrop.pixels[1]} pixels{scale}")
    names = {"wall": "wall segment", "secret": "secret door", "bars": "barred opening", "railing": "railing segment"}
    walls = Counter(
        "object outline segment" if wall.outline else wall_name(wall) if wall.gate else names.get(wall.kind, wall.kind)
        for each in scenes
        for wall in each.walls
    )
    rest = {
        "light": sum(len(each.lights) for each in scenes),
        "token": sum(len(each.creatures) for each in scenes),
        "prop": sum(len(each.props) for each in scenes),
        "water square": sum(row.count(WATER) for each in scenes for row in each.terrain),
        "link": len(game.links),
        "GM note": sum(len(each.notes) for each in scenes),
    }
    for group in (dict(walls.most_common()), rest):
        lines.append(", ".join(counted(number, thing) for thing, number in group.items() if number))
    return tuple(line for line in lines if line)
