"""Every segment that can stop something: walls, doors and the outlines of solid ground."""

from collections.abc import Hashable

import numpy as np
import shapely
from msgspec import Struct, field
from numpy.typing import NDArray

from vtt.geometry.arrays import Flags, Floats, Ints, cut
from vtt.geometry.lines import touching
from vtt.geometry.terrain import outline
from vtt.geometry.wall_index import as_lines, opening, wall_segments, wall_stops, wall_tree
from vtt.geometry.walls import STOPS, Wall
from vtt.memo import memo, memo_by
from vtt.model.scene import Scene
from vtt.tactics.ground import ground

# Touching counts as hitting, and rounding must not let a line slip past the end of a slanted wall.
TOUCH = 1e-9


class FixedBarriers(Struct, frozen=True, eq=False, weakref=True):
    """What stays the same when a door opens. Rows are in the order of `Scene.walls`, then solid outlines."""

    walls: tuple[Wall, ...]
    segments: NDArray[np.float64]  # x1, y1, x2, y2
    bounds: NDArray[np.float64]  # by column: the least x and y, and the greatest negated; quicker than the tree
    shut: NDArray[np.uint8]  # what each row stops while every door is shut
    row_of: dict[int, int]  # of each wall that opens, by id
    tree: shapely.STRtree


class Barriers(Struct, frozen=True, eq=False):
    layout: FixedBarriers
    stops: NDArray[np.uint8]  # the flags of `geometry.walls`; 0 for an open door
    stamp: object = field(default_factory=object)  # stands for it in a key, and keeps nothing alive

    def near(self, box: tuple[float, float, float, float], what: int) -> NDArray[np.intp]:
        """Rows that stop `what` and whose bounds meet the box (left, top, right, bottom)."""
        left, top, right, bottom = box
        within = self.layout.bounds <= np.array(((right,), (bottom,), (-left,), (-top,)))
        rows: Ints = np.logical_and.reduce(within).nonzero()[0]
        return rows.compress(self.stops.take(rows) & what != 0)

    def around(self, points: Floats, what: int) -> NDArray[np.intp]:
        """Rows that stop `what` and could touch a line between any of the points."""
        flat = points.reshape(-1, 2)
        xs, ys = flat[:, 0], flat[:, 1]
        return self.near((xs.min() - TOUCH, ys.min() - TOUCH, xs.max() + TOUCH, ys.max() + TOUCH), what)

    def hits(self, lines: Floats, what: int) -> tuple[Ints, Ints]:
        """Pairs of a line and a row that it touches, as two arrays. Lines are rows of x1, y1, x2, y2."""
        lines = np.asarray(lines, np.float64).reshape(-1, 4)
        rows = self.around(lines, what) if len(lines) else np.zeros(0, np.intp)
        if not len(rows):
            return rows, rows
        line, segment = touching(lines, self.layout.segments.take(rows, axis=0))
        return line, rows.take(segment)

    def blocked(self, lines: Floats, what: int) -> NDArray[np.bool_]:
        result = np.zeros(len(lines), bool)
        result[self.hits(lines, what)[0]] = True
        return result


@memo(8)
def barriers(scene: Scene) -> Barriers:
    """The same object for as long as the walls, the ground and the doors stay as they are."""
    return _barriers(_layout(scene.walls, ground(scene).solid), scene.opened)


@memo(8)
def map_stamp(scene: Scene) -> Hashable:
    """A key for what depends only on the walls, the doors and the ground's shape."""
    return barriers(scene).stamp, ground(scene).stamp


@memo_by(lambda scene, box: (map_stamp(scene), box), 2048)
def surroundings(scene: Scene, box: tuple[int, int, int, int]) -> bytes:
    """The same for a box of squares alone, so that it outlasts a change anywhere else."""
    (left, top, right, bottom), walls, squares = box, barriers(scene), ground(scene)
    rows = walls.near(box, 0xFF)
    segments = np.column_stack((walls.layout.segments[rows], walls.stops[rows])).view("V40").ravel().tolist()
    floor = (cut(each, left, top, right - left, bottom - top).tobytes() for each in (squares.solid, squares.height))
    return b"".join((*floor, *sorted(segments), bytes(np.array(squares.solid.shape))))


@memo(4)
def _layout(walls: tuple[Wall, ...], solid: Flags) -> FixedBarriers:
    rock, tree = outline(solid), wall_tree(walls)
    shut = np.concatenate((wall_stops(walls), np.full(len(rock), STOPS["wall"], np.uint8)))
    row_of = {walls[row].id: row for row in np.flatnonzero(opening(walls)).tolist()}
    if len(rock):
        tree = shapely.STRtree(np.concatenate((tree.geometries, as_lines(rock))))
    segments = np.concatenate((wall_segments(walls), rock))
    x1, y1, x2, y2 = segments.T
    bounds = np.array((np.minimum(x1, x2), np.minimum(y1, y2), -np.maximum(x1, x2), -np.maximum(y1, y2)))
    return FixedBarriers(walls, segments, bounds, shut, row_of, tree)


@memo(16)
def _barriers(layout: FixedBarriers, opened: frozenset[int]) -> Barriers:
    stops = layout.shut.copy()
    stops[[layout.row_of[id] for id in opened if id in layout.row_of]] = 0
    return Barriers(layout, stops)
