"""What an eye sees and what a light reaches, as regions of the map."""

from dataclasses import dataclass

from vtt.geometry.sight import HORIZON, Sweep
from vtt.geometry.sight_mask import Mask, Size, of_disc, of_polygon
from vtt.geometry.squares import Point
from vtt.memo import memo
from vtt.model.fog import whole_map
from vtt.model.scene import Scene
from vtt.tactics.barriers import Barriers, barriers
from vtt.tactics.ground import Ground, ground
from vtt.tactics.light import Source, standpoint
from vtt.tactics.sight_lines import lasting_look
from vtt.tactics.sight_objects import Objects, objects
from vtt.tactics.sight_rock import Rock, rock

# Cells shown past a wall's line and into rock. The outer three fade to nothing when drawn.
WALL_FACE = 4
ROCK_FACE = 7
RIM = 0.5  # squares past a light's radius over which it fades, so that a square lit by the rules looks lit


@dataclass(frozen=True, eq=False)
class Optics:
    """All that sight depends on in a scene, but for the eyes and the lights."""

    walls: Barriers
    ground: Ground
    objects: Objects
    rock: Rock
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
    return _optics(barriers(scene), squares, objects(scene), rock(scene))


@memo(8)
def _optics(walls: Barriers, squares: Ground, things: Objects, solid: Rock) -> Optics:
    rows, columns = squares.solid.shape
    return Optics(walls, squares, things, solid, (columns, rows))


@memo(1024)
def _look(scene: Optics, point: Point, radius: float | None) -> Sweep:
    return lasting_look(scene.walls, standpoint(scene.walls, scene.ground, point), radius)


def _view(look: Sweep, things: Objects, size: Size, point: Point, radius: float | None) -> Mask:
    if radius is None:
        return _unbounded_view(look, things, size)
    return _bounded_view(look, things, size, point, radius)


@memo(48)
def _unbounded_view(look: Sweep, things: Objects, size: Size) -> Mask:
    return _in_view(look, things, size)


@memo(1024)
def _bounded_view(look: Sweep, things: Objects, size: Size, point: Point, radius: float) -> Mask:
    return _in_view(look, things, size) & of_disc(point, radius, size)


def _in_view(look: Sweep, things: Objects, size: Size) -> Mask:
    open_ground = of_polygon(look.pieces.reshape(-1, 2), size)
    return (
        open_ground | things.region(things.met_by(look.pieces[look.rows != HORIZON]), size)
        if len(things.shapes)
        else open_ground
    )


def with_faces(region: Mask, solid: Rock, size: Size) -> Mask:
    faced = region.grown(WALL_FACE)
    if solid.body and (surface := region.grown(1) & solid.bare):
        faced |= surface.grown(ROCK_FACE - 1) & solid.body
    return faced & whole_map(size)
