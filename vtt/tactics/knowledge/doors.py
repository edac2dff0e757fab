"""The doors in a region, and whether the party believes that they are open."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.sight_mask import EMPTY, Mask
from vtt.geometry.wall_index import opening
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.tactics.knowledge.district import district_of, walls_in
from vtt.tactics.knowledge.faces import in_front, open_ground_by, unscreened
from vtt.tactics.sight.party import ground_in_view

_ALONG_A_DOOR = np.array([0.15, 0.5, 0.85])[:, None, None]


def doors_as_seen(scene: Scene, seen: Mask, looking: Game | None = None) -> frozenset[int]:
    """The doors that the party believes are open, once it has looked at a region.

    `looking` is the game in which that is in their view, if there is one.
    """
    believed = scene.fog.seen_open
    if believed == scene.opened:
        return believed
    near = walls_in(scene.walls, district_of(seen))
    swung = (believed ^ scene.opened) & doors_in(near, seen)
    # The region has the faces of its walls, and telling those from ground is slow.
    if doubtful := swung and swung - doors_in(near, ground_in_view(looking) if looking else EMPTY):
        floor = open_ground_by(scene, seen, map(doors_by_id(near).__getitem__, doubtful))
        swung -= doubtful - doors_in(near, floor)
    return frozenset((believed ^ swung) & doors_by_id(scene.walls).keys())


@memo(8)
def doors_in(walls: tuple[Wall, ...], floor: Mask) -> frozenset[int]:
    """Those that have some of this open ground in front of them."""
    ids, probes = _door_probes(walls)
    return frozenset(ids[floor.holds(probes).any(axis=(0, 1))].tolist())


@memo(4)
def _door_probes(walls: tuple[Wall, ...]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    doors = doors_by_id(walls)
    a, b = np.array([(door.a, door.b) for door in doors.values()], np.float64).reshape(-1, 2, 2).transpose(1, 0, 2)
    return np.array(list(doors), np.intp), unscreened(walls, in_front(a + (b - a) * _ALONG_A_DOOR, b - a))


@memo(4)
def doors_by_id(walls: tuple[Wall, ...]) -> dict[int, Wall]:
    return {wall.id: wall for wall in compress(walls, opening(walls).tolist())}
