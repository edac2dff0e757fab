"""What an eye sees and what a light reaches, as regions of the map."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.sight import HORIZON, Sweep
from vtt.geometry.sight_mask import Mask, Size, of_disc, of_polygon, of_shapes, of_squares, union
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.fog import whole_map
from vtt.model.scene import Scene
from vtt.tactics.barriers import Barriers, barriers
from vtt.tactics.ground import Ground, ground
from vtt.tactics.light import Source, standpoint
from vtt.tactics.sight_lines import lasting_look
from vtt.tactics.sight_rock import rock

# Cells shown past a wall's line and into rock. The outer three fade to nothing when drawn.
WALL_FACE = 4
ROCK_FACE = 7
RIM = 0.5  # squares past a light's radius over which it fades, so that a square lit by the rules looks lit
_LARGEST_OBJECT = 36  # squares
_INSET = 0.08


@dataclass(frozen=True, eq=False)
class Objects:
    """Furniture and pillars: they block sight, but one that is seen at all is seen whole."""

    shapes: NDArray[np.object_]
    drawn: int  # this many come first and are outlined by walls; the others are blocks of squares
    tree: shapely.STRtree
    cores: NDArray[np.object_]  # each a little smaller, or light would show as a halo behind it; None until needed

    def region(self, which: NDArray[np.intp], size: Size) -> Mask:
        new = which[shapely.is_missing(self.cores[which])]
        self.cores[new] = shapely.buffer(self.shapes[new], -_INSET, join_style="mitre")
        groups = (which[which < self.drawn], which[which >= self.drawn])
        return union(of_shapes(shapely.get_parts(self.cores[group]), size) for group in groups if len(group))


@dataclass(frozen=True, eq=False)
class Optics:
    """All that sight depends on in a scene, but for the eyes and the lights."""

    walls: Barriers
    ground: Ground
    objects: Objects
    rock: Mask
    size: Size

    def look(self, point: Point, radius: float | None = None) -> Sweep:
        return _look(self, point, radius)

    def view(self, point: Point, radius: float | None = None) -> Mask:
        """All that has an open line from the point, within a straight distance if one is given."""
        return _view(self.look(point, radius), self.objects, self.size, point, radius)

    def glow(self, source: Source) -> Mask:
        return self.view(source.at, source.dim + RIM)

    def with_faces(self, region: Mask) -> Mask:
        """A region with the walls, doors and rock that bound it."""
        return with_faces(region, self.rock, self.size)


def optics(scene: Scene) -> Optics:
    squares = ground(scene)
    return _optics(barriers(scene), squares, _objects(_outlines(scene.walls), scene.props, squares), _rock(rock(scene)))


@memo(8)
def _optics(walls: Barriers, squares: Ground, objects: Objects, solid: Mask) -> Optics:
    rows, columns = squares.solid.shape
    return Optics(walls, squares, objects, solid, (columns, rows))


@memo(4)
def _rock(solid: NDArray[np.bool_]) -> Mask:
    return of_squares(solid)


@memo(1024)
def _look(scene: Optics, point: Point, radius: float | None) -> Sweep:
    return lasting_look(scene.walls, standpoint(scene.walls, scene.ground, point), radius)


def _view(look: Sweep, objects: Objects, size: Size, point: Point, radius: float | None) -> Mask:
    if radius is None:
        return _unbounded_view(look, objects, size)
    return _bounded_view(look, objects, size, point, radius)


@memo(48)
def _unbounded_view(look: Sweep, objects: Objects, size: Size) -> Mask:
    return _in_view(look, objects, size)


@memo(1024)
def _bounded_view(look: Sweep, objects: Objects, size: Size, point: Point, radius: float) -> Mask:
    return _in_view(look, objects, size) & of_disc(point, radius, size)


def _in_view(look: Sweep, objects: Objects, size: Size) -> Mask:
    open_ground = of_polygon(look.pieces.reshape(-1, 2), size)
    if not len(objects.shapes):
        return open_ground
    faces = look.pieces[look.rows != HORIZON]
    middles = np.asarray(shapely.points((faces[:, :2] + faces[:, 2:]) / 2))
    met = np.unique(objects.tree.query(middles, predicate="dwithin", distance=1e-6)[1])
    return open_ground | objects.region(met, size)


def with_faces(region: Mask, solid: Mask, size: Size) -> Mask:
    faced = region.grown(WALL_FACE)
    if solid:
        faced |= faced.grown(ROCK_FACE - WALL_FACE) & solid
    return faced & whole_map(size)


@memo(4)
def _outlines(walls: tuple[Wall, ...]) -> bytes:
    return np.array([(*wall.a, *wall.b) for wall in walls if wall.outline and wall.a != wall.b], np.float64).tobytes()


@memo(4)
def _objects(outlines: bytes, props: tuple[Prop, ...], squares: Ground) -> Objects:
    lines = np.asarray(shapely.linestrings(np.frombuffer(outlines).reshape(-1, 2, 2)))
    drawn = (
        shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.node(shapely.multilinestrings(lines)))))
        if len(lines)
        else lines
    )
    drawn = drawn[shapely.area(drawn) <= _LARGEST_OBJECT]

    around = np.pad(squares.solid, 1)
    pillars = squares.solid & ~(around[:-2, 1:-1] | around[2:, 1:-1] | around[1:-1, :-2] | around[1:-1, 2:])
    blocks = []
    for prop in props:
        if prop.cover == "total":
            (x, y), (width, depth) = prop.at, prop.size
            pillars[y : y + depth, x : x + width] = False
            blocks.append(shapely.box(x, y, x + width, y + depth))
    ys, xs = np.nonzero(pillars)
    shapes = np.concatenate((drawn, np.array(blocks, object), shapely.box(xs, ys, xs + 1, ys + 1)))
    return Objects(shapes, len(drawn), shapely.STRtree(shapes), np.full(len(shapes), None))
