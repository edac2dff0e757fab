"""The squares and the points that the players have on their map."""

import numpy as np
from numpy.typing import ArrayLike

from vtt.geometry.arrays import Flags
from vtt.geometry.lines import join
from vtt.geometry.sight_mask import CELLS, MapSize, Mask, union
from vtt.geometry.terrain import Terrain, codes
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.scene import Scene
from vtt.tactics.barriers import barriers
from vtt.tactics.ground import ground
from vtt.tactics.knowledge.faces import open_ground
from vtt.tactics.sight.lines import standpoint
from vtt.tactics.sight.regions import WALL_FACE
from vtt.tactics.sight.rock import Rock, rock

UNEXPLORED = "?"  # in the terrain of the believed game: floor that no route may enter
_ROUND_A_POINT = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]) * 2.5 / CELLS


def charted(scene: Scene, explored: Mask) -> Flags:
    """Indexed [y, x]. The face of a wall tells nothing of the square behind it."""
    return _charted(explored, open_ground(scene, explored), rock(scene), (scene.columns, scene.rows))[0]


def taken_for_rock(scene: Scene, explored: Mask) -> Flags | None:
    """The squares on the players' map that only seem solid, as they lie behind a tunnel's mouth."""
    return _charted(explored, open_ground(scene, explored), rock(scene), (scene.columns, scene.rows))[1]


def off_limits(scene: Scene) -> Flags | None:
    """Squares that no route may enter. There are none, except in the copy that the players' previews are ruled on."""
    return _unexplored(scene.terrain) if scene.fog.confines else None


def on_explored_ground(scene: Scene, explored: Mask, points: ArrayLike) -> Flags:
    """One that lies in or against a wall counts if it is on the explored side."""
    places, floor = np.array(points, np.float64).reshape(-1, 2), open_ground(scene, explored)
    found = floor.holds(places)
    for index in np.flatnonzero(explored.holds(places) & ~found).tolist():
        start = np.array(standpoint(barriers(scene), ground(scene), tuple(places[index].tolist())))
        near = start + _ROUND_A_POINT
        found[index] = not barriers(scene).blocked(join(start, near[floor.holds(near)]), SIGHT).all()
    return found


@memo(4)
def props_on(props: tuple[Prop, ...], squares: Flags | None) -> tuple[Prop, ...]:
    if squares is None or not props:
        return props
    (x, y), (width, depth) = np.array([prop.at for prop in props]).T, np.array([prop.size for prop in props]).T
    sums = np.pad(squares.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    right, bottom = np.minimum(x + width, squares.shape[1]), np.minimum(y + depth, squares.shape[0])
    return tuple(props[i] for i in np.flatnonzero(sums[bottom, right] - sums[y, right] - sums[bottom, x] + sums[y, x]))


@memo(4)
def in_rows(kinds: bytes, columns: int) -> Terrain:
    """By value, so that what was worked out from it outlasts a step that finds only floor."""
    text = kinds.decode()
    return tuple(text[start : start + columns] for start in range(0, len(text), columns))


@memo(4)
def _charted(explored: Mask, floor: Mask, solid: Rock, size: MapSize) -> tuple[Flags, Flags | None]:
    plugs, middle = solid.mouths.plugs(explored), CELLS // 2
    shown = union((floor, explored & solid.bare, explored & plugs))
    squares = shown.squares(size, WALL_FACE)
    # A square that a wall runs through belongs to the side that its centre is on.
    squares &= shown.squares(size, middle - 2) | ~explored.squares(size, middle - 1)
    if not plugs:
        return squares, None
    plugged = plugs.squares(size)
    return squares & ~plugged, squares & plugged


def _unexplored(terrain: Terrain) -> Flags:
    return np.asarray(codes(terrain) == ord(UNEXPLORED))
