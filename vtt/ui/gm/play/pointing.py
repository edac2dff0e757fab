"""What the pointer is on."""

import math

from vtt.engine.map.picking import wall_near
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.scene import Scene
from vtt.ui.gm.shell.tool import Pointer

_DOOR_PIXELS = 9
_DOOR_BESIDE_TOKEN = 0.1  # squares; a token next to a door leaves only this much of it to click


def creature_at(scene: Scene, pointer: Pointer) -> Creature | None:
    """The one drawn under the pointer, or else one whose space it is in."""
    x, y = pointer.square
    here = [c for c in scene.creatures if 0 <= x - c.at[0] < c.span and 0 <= y - c.at[1] < c.span]
    return min(here, key=lambda creature: (creature.id != pointer.token, creature.hp <= 0), default=None)


def door_at(scene: Scene, pointer: Pointer) -> Wall | None:
    reach = _DOOR_BESIDE_TOKEN if creature_at(scene, pointer) else min(0.45, max(0.25, _DOOR_PIXELS / pointer.scale))
    return wall_near(scene, pointer.point, reach, only_doors=True)


def snapped(pointer: Pointer) -> Point:
    """The nearest grid corner or square centre; with Alt, the point itself."""
    x, y = pointer.point
    if pointer.alt:
        return round(x, 2), round(y, 2)
    corner, middle = (float(round(x)), float(round(y))), (math.floor(x) + 0.5, math.floor(y) + 0.5)
    return min(corner, middle, key=lambda point: math.dist(point, pointer.point))
