"""Furniture and pillars, which show themselves whole to an eye or a light that meets any side of them."""

from collections.abc import Iterable

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import NDArray

from vtt.geometry.arrays import distinct
from vtt.geometry.sight_mask import MapSize, Mask, of_shapes, union
from vtt.geometry.wall_index import as_lines, wall_tree
from vtt.geometry.walls import SIGHT, STOPS, Wall
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.scene import Scene
from vtt.tactics.ground import ground
from vtt.tactics.sight.mouths import Mouths
from vtt.tactics.sight.rock import rock

_LARGEST_OBJECT = 36  # squares
_INSET = 0.08
_TOUCHING = 1e-6


class Objects(Struct, frozen=True, eq=False):
    shapes: NDArray[np.object_]
    drawn: int  # this many come first and are outlined by walls; the others are blocks of squares
    tree: shapely.STRtree
    screens: shapely.STRtree  # walls that touch one: what is seen of those is not the object behind
    cores: NDArray[np.object_]  # each a little smaller, or light would show as a halo behind it; None until needed

    def met_by(self, faces: NDArray[np.float64]) -> NDArray[np.intp]:
        """Those on whose outline one of the segments (x1, y1, x2, y2) lies."""
        middles = np.asarray(shapely.points((faces[:, :2] + faces[:, 2:]) / 2))
        face, met = self.tree.query(middles, predicate="dwithin", distance=_TOUCHING)
        screened = self.screens.query(middles[face], predicate="dwithin", distance=_TOUCHING)[0]
        return distinct(np.delete(met, screened))

    def region(self, which: NDArray[np.intp], size: MapSize) -> Mask:
        new = which[shapely.is_missing(self.cores[which])]
        self.cores[new] = shapely.buffer(self.shapes[new], -_INSET, join_style="mitre")
        groups = (which[which < self.drawn], which[which >= self.drawn])
        return union(of_shapes(shapely.get_parts(self.cores[group]), size) for group in groups if len(group))


_NO_OBJECTS = Objects(np.empty(0, object), 0, shapely.STRtree([]), shapely.STRtree([]), np.empty(0, object))


def objects(scene: Scene) -> Objects:
    return _objects(scene.walls, scene.props, ground(scene).solid, rock(scene).mouths)


@memo(4)
def _objects(walls: tuple[Wall, ...], props: tuple[Prop, ...], solid: NDArray[np.bool_], mouths: Mouths) -> Objects:
    drawn = _outlined(_segments(wall for wall in walls if wall.outline).tobytes())
    around = np.pad(solid, 1)
    pillars = solid & ~(around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:])
    pillars[mouths.jambs[:, 1], mouths.jambs[:, 0]] = False  # they seem joined to the rock behind the mouth
    blocks = []
    for prop in props:
        if prop.cover == "total":
            (x, y), (width, depth) = prop.at, prop.size
            pillars[y : y + depth, x : x + width] = False
            blocks.append(shapely.box(x, y, x + width, y + depth))
    ys, xs = np.nonzero(pillars)
    shapes = np.concatenate((drawn, np.array(blocks, object), shapely.box(xs, ys, xs + 1, ys + 1)))
    if not len(shapes):
        return _NO_OBJECTS
    touching = (walls[row] for row in distinct(wall_tree(walls).query(shapes)[1]).tolist())
    screens = as_lines(_segments(w for w in touching if not w.outline and STOPS[w.kind] & SIGHT))
    return Objects(shapes, len(drawn), shapely.STRtree(shapes), shapely.STRtree(screens), np.full(len(shapes), None))


def _segments(walls: Iterable[Wall]) -> NDArray[np.float64]:
    return np.array([(*wall.a, *wall.b) for wall in walls if wall.a != wall.b], np.float64).reshape(-1, 2, 2)


@memo(2)
def _outlined(segments: bytes) -> NDArray[np.object_]:
    """The shapes that outlines close. They are matched by value, as most edits leave them alone."""
    if not segments:
        return np.empty(0, object)
    lines = shapely.node(shapely.multilinestrings(np.frombuffer(segments).reshape(-1, 2, 2)))
    shapes = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    return shapes.compress(shapely.area(shapes) <= _LARGEST_OBJECT)
