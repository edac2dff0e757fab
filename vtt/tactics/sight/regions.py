"""What an eye sees and what a light reaches, as regions of the map.

Results are cached on the object that they depend on, so they go when it does and never keep old walls alive.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from vtt import limits
from vtt.geometry.sight import HORIZON, FieldOfView
from vtt.geometry.sight_mask import EMPTY, MapSize, Mask, of_disc, of_polygon, of_views, union
from vtt.geometry.squares import Point
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.model.fog import whole_map
from vtt.model.scene import Scene
from vtt.tactics.barriers import Barriers, barriers
from vtt.tactics.ground import Ground, ground
from vtt.tactics.sight.light import Source
from vtt.tactics.sight.lines import FURTHEST, lasting_look, look, standpoint
from vtt.tactics.sight.mouths import ROCK_FACE
from vtt.tactics.sight.objects import Objects, objects
from vtt.tactics.sight.rock import Rock, rock

WALL_FACE = 4  # cells shown past a wall's line; the outer three fade to nothing when drawn
RIM = 0.5  # squares past a light's radius over which it fades, so that a square lit by the rules looks lit

_EYES_KEPT = 24
_LIGHTS_KEPT = 512


class Optics:
    """All that sight depends on in a scene, but for the eyes and the lights."""

    def __init__(self, walls: Barriers, squares: Ground, things: Objects, solid: Rock) -> None:
        self.walls, self.ground, self.objects, self.rock = walls, squares, things, solid
        self.size: MapSize = squares.solid.shape[1], squares.solid.shape[0]
        self._looks = lru_cache(limits.LIGHTS + _LIGHTS_KEPT)(partial(_look, walls, squares))
        self._eye_views, self._near_views, self._lamp_views = _views(things, self.size)
        self._faced_glows = _faces(solid, self.size)

    def look(self, eye: Point) -> FieldOfView:
        return self._looks(eye, FURTHEST)

    def glance(self, eye: Point) -> FieldOfView:
        """The same as a look, from a place that is only passed through, so nothing is remembered."""
        return look(self.walls, standpoint(self.walls, self.ground, eye), SIGHT, FURTHEST)

    def view(self, eye: Point, radius: float | None = None) -> Mask:
        """All that has an open line from an eye, within a straight distance if one is given."""
        return self._eye_views(self.look(eye)) if radius is None else self._near_views(self.look(eye), eye, radius)

    def views(self, looks: Mapping[Point, FieldOfView], radius: float | None = None) -> Mask:
        """The union of the views from many eyes."""
        return _region(self.objects, self.size, looks, radius)

    def glow(self, source: Source) -> Mask:
        reach = glow_radius(source)
        if source.at_an_eye:
            return self.view(source.at, reach)
        return self._lamp_views(self._looks(source.at, reach), source.at, reach)

    def with_faces(self, region: Mask) -> Mask:
        """A region with the walls, doors and rock that bound it."""
        return _with_faces(self.rock, self.size, region)

    def glow_with_faces(self, region: Mask) -> Mask:
        """The same, remembered: most of the lights in view look as they did before a step."""
        return self._faced_glows(region)


def glow_radius(source: Source) -> float:
    return min(source.dim + RIM, FURTHEST)


def optics(scene: Scene) -> Optics:
    return _optics(barriers(scene), ground(scene), objects(scene), rock(scene))


@memo(6)
def _optics(walls: Barriers, squares: Ground, things: Objects, solid: Rock) -> Optics:
    return Optics(walls, squares, things, solid)


def _look(walls: Barriers, squares: Ground, point: Point, radius: float) -> FieldOfView:
    return lasting_look(walls, standpoint(walls, squares, point), radius)


@memo(3)
def _views(
    things: Objects, size: MapSize
) -> tuple[
    Callable[[FieldOfView], Mask],
    Callable[[FieldOfView, Point, float], Mask],
    Callable[[FieldOfView, Point, float], Mask],
]:
    def whole(look: FieldOfView) -> Mask:
        return of_polygon(look.pieces.reshape(-1, 2), size) | _objects_met(things, size, look)

    def near(look: FieldOfView, at: Point, radius: float) -> Mask:
        return _region(things, size, {at: look}, radius)

    return lru_cache(_EYES_KEPT)(whole), lru_cache(_EYES_KEPT)(near), lru_cache(_LIGHTS_KEPT)(near)


def _region(things: Objects, size: MapSize, looks: Mapping[Point, FieldOfView], radius: float | None) -> Mask:
    parts = [of_views([look.pieces.reshape(-1, 2) for look in looks.values()], list(looks), radius, size)]
    for eye, each in looks.items():
        met = _objects_met(things, size, each)
        parts.append(met & of_disc(eye, radius, size) if met and radius is not None else met)
    return union(parts)


def _objects_met(things: Objects, size: MapSize, look: FieldOfView) -> Mask:
    return things.region(things.met_by(look.pieces[look.rows != HORIZON]), size) if len(things.shapes) else EMPTY


@memo(3)
def _faces(solid: Rock, size: MapSize) -> Callable[[Mask], Mask]:
    return lru_cache(_LIGHTS_KEPT)(partial(_with_faces, solid, size))


def _with_faces(solid: Rock, size: MapSize, region: Mask) -> Mask:
    faced = region.grown(WALL_FACE)
    if solid.body:
        plugs, touched = solid.mouths.plugs(faced), region.grown(1)
        depths = ((touched & solid.bare) | (touched & plugs)).grown(ROCK_FACE - 1)
        faced = union((faced, depths & solid.body, (depths & plugs) - solid.mouths.hollow))
    left, top, right, bottom = faced.box
    return faced if left >= 0 and top >= 0 and right <= size[0] and bottom <= size[1] else faced & whole_map(size)
