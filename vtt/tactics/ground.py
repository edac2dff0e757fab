"""The squares of a scene as arrays indexed [y, x], with its props and areas counted in."""

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace
from numpy.typing import NDArray

from vtt.geometry import terrain as kinds
from vtt.geometry.arrays import Ints, as_array
from vtt.geometry.squares import Point, Square, block, square_at
from vtt.geometry.terrain import Terrain
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.features import Prop
from vtt.model.fight import PlacedArea
from vtt.model.scene import Scene


class Ground(Struct, frozen=True, eq=False):
    solid: NDArray[np.bool_]  # the same array after any other change, so that what was worked out from it lasts
    difficult: NDArray[np.bool_]  # low obstacles included
    water: NDArray[np.bool_]
    climb: NDArray[np.bool_]
    low: NDArray[np.uint8]  # the cover grade of a low obstacle: 0 none, 1 lower, 2 higher
    height: NDArray[np.int32]  # feet
    stamp: object = field(default_factory=object)  # stands for all but `difficult` in a key, and keeps nothing alive

    def has_floor(self, point: Point) -> bool:
        """False in solid ground and off the map."""
        (x, y), (rows, columns) = square_at(point), self.solid.shape
        return 0 <= x < columns and 0 <= y < rows and not self.solid[y, x]


@memo(8)
def ground(scene: Scene) -> Ground:
    bare = _ground(scene.terrain, scene.props, scene.heights)
    slowed = _slowed_squares(scene.areas) if scene.areas else frozenset()
    return _with_difficult(bare, slowed) if slowed else bare


@memo(8)
def _slowed_squares(areas: tuple[PlacedArea, ...]) -> frozenset[Square]:
    return frozenset(square for placed in areas if placed.zone.difficult for square in placed.squares)


@memo(4)
def _with_difficult(bare: Ground, squares: frozenset[Square]) -> Ground:
    difficult, (xs, ys) = bare.difficult.copy(), as_array(squares).T
    on_map = (xs < difficult.shape[1]) & (ys < difficult.shape[0])
    difficult[ys[on_map], xs[on_map]] = True
    return replace(bare, difficult=difficult)


def altitude(scene: Scene, creature: Creature) -> int:
    """Feet above level ground: a big creature stands on the highest of its squares."""
    if not scene.heights:
        return creature.elevation
    (x, y), span = creature.at, creature.span
    if span == 1 and scene.holds(creature.at):
        return creature.elevation + ground(scene).height.item(y, x)
    under = ground(scene).height[y : y + span, x : x + span]
    return creature.elevation + (int(under.max()) if under.size else 0)


def altitudes(scene: Scene, creature: Creature, places: Ints) -> Ints:
    """Its altitude if it stood at each of the places."""
    if not scene.heights:
        return np.full(len(places), creature.elevation)
    squares = places[:, None] + as_array(block((0, 0), creature.span))
    squares = np.minimum(np.maximum(squares, 0), (scene.columns - 1, scene.rows - 1))
    return np.asarray(ground(scene).height[squares[..., 1], squares[..., 0]].max(axis=1) + creature.elevation, np.intp)


@memo(4)
def _ground(terrain: Terrain, props: tuple[Prop, ...], heights: tuple[tuple[int, int, int], ...]) -> Ground:
    codes = kinds.codes(terrain)
    solid = codes == ord(kinds.SOLID)
    low = (codes == ord(kinds.LOW)).astype(np.uint8)
    for prop in props:
        (x, y), (width, depth) = prop.at, prop.size
        if prop.cover == "total":
            solid[y : y + depth, x : x + width] = True
        elif prop.cover != "none":
            low[y : y + depth, x : x + width] = 1 if prop.cover == "lower" else 2
    height = np.zeros(codes.shape, np.int32)
    for x, y, feet in heights:
        height[y, x] = feet
    difficult = (codes == ord(kinds.DIFFICULT)) | (low > 0)
    solid = _same_rock(solid.tobytes(), solid.shape)
    return Ground(solid, difficult, codes == ord(kinds.WATER), codes == ord(kinds.CLIMB), low, height)


@memo(4)
def _same_rock(marked: bytes, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    return np.frombuffer(marked, bool).reshape(shape)
