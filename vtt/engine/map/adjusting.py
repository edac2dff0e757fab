"""Commands that move and erase parts of a map."""

import math

from vtt.engine.checks import check_point, check_square
from vtt.engine.command import Command
from vtt.engine.creatures.roster import make_way
from vtt.engine.map.features import SHELVES, Feature, check_feature, features_of
from vtt.engine.map.selection import Picked
from vtt.engine.map.terrain import paint, set_heights, surrounding_ground
from vtt.engine.map.wall_merging import NEAR, moved, undoubled
from vtt.engine.map.walls import set_walls
from vtt.errors import Refusal
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.model.draft import Draft
from vtt.model.features import Prop, Stroke
from vtt.model.record import without
from vtt.model.scene import Scene


def plus(point: Point, by: Point) -> Point:
    return point[0] + by[0], point[1] + by[1]


def shifted(feature: Feature, by: Point) -> Feature:
    """A prop stays on the grid."""
    if isinstance(feature, Stroke):
        return feature.but(points=tuple(plus(point, by) for point in feature.points))
    if isinstance(feature, Prop):
        return feature.but(at=(feature.at[0] + round(by[0]), feature.at[1] + round(by[1])))
    return feature.but(at=plus(feature.at, by))


def shifted_walls(scene: Scene, picked: Picked, by: Point, joined: bool) -> list[Wall]:
    """The walls that a shift changes. With `joined`, those that end on a moved one stretch after it."""
    chosen = picked.walls_in(scene)
    corners = {corner: plus(corner, by) for wall in chosen for corner in (wall.a, wall.b)}
    return with_corners_moved(scene.walls if joined else tuple(chosen), corners)


def with_corners_moved(walls: tuple[Wall, ...], corners: dict[Point, Point]) -> list[Wall]:
    touched = (wall for wall in walls if wall.a in corners or wall.b in corners)
    return [moved(wall, corners.get(wall.a, wall.a), corners.get(wall.b, wall.b)) for wall in touched]


def _replace_walls(draft: Draft, changed: list[Wall]) -> None:
    """One that has shrunk to nothing goes."""
    scene = draft.scene
    new = {wall.id: moved(wall, check_point(scene, wall.a), check_point(scene, wall.b)) for wall in changed}
    gone = {wall.id for wall in changed if math.dist(wall.a, wall.b) <= NEAR}
    walls = tuple(new.get(wall.id, wall) for wall in scene.walls if wall.id not in gone)
    set_walls(draft, undoubled(walls, set(new)))


class Shift(Command, frozen=True):
    picked: Picked
    by: Point
    joined: bool = True

    def run(self, draft: Draft) -> None:
        if not all(map(math.isfinite, self.by)):
            raise Refusal("That place is off the map.")
        scene = draft.scene
        _replace_walls(draft, shifted_walls(scene, self.picked, self.by, self.joined))
        for kind, shelf in SHELVES.items():
            if ids := getattr(self.picked, shelf):
                new = {f.id: shifted(f, self.by) for f in features_of(scene, kind) if f.id in ids}
                for feature in new.values():
                    check_feature(scene, feature)
                draft.change_scene(**{shelf: tuple(new.get(f.id, f) for f in features_of(scene, kind))})
        make_way(draft, scene)
        if self.picked.ground:
            self._shift_ground(draft)

    def _shift_ground(self, draft: Draft) -> None:
        scene, (dx, dy) = draft.scene, map(round, self.by)
        to = {(x, y): check_square(scene, (x + dx, y + dy)) for x, y in filter(scene.holds, self.picked.ground)}
        heights = {(x, y): feet for x, y, feet in scene.heights}
        carried = {there: scene.terrain[y][x] for (x, y), there in to.items()}
        paint(draft, dict.fromkeys(to, surrounding_ground(scene)) | carried)
        set_heights(draft, dict.fromkeys(to, 0) | {there: heights.get(here, 0) for here, there in to.items()})

    @property
    def label(self) -> str:
        return f"move {self.picked.summary()}"


class MoveCorner(Command, frozen=True):
    """Every wall that ends at `corner` ends at `to` instead."""

    corner: Point
    to: Point

    def run(self, draft: Draft) -> None:
        changed = with_corners_moved(draft.scene.walls, {self.corner: self.to})
        if not changed:
            raise Refusal("No wall ends there.")
        _replace_walls(draft, changed)


class Erase(Command, frozen=True):
    picked: Picked

    def run(self, draft: Draft) -> None:
        scene, picked = draft.scene, self.picked
        set_walls(draft, without(scene.walls, picked.walls))
        draft.change_scene(**{s: without(features_of(scene, k), getattr(picked, s)) for k, s in SHELVES.items()})
        if picked.ground:
            paint(draft, dict.fromkeys(picked.ground, surrounding_ground(scene)))
            set_heights(draft, dict.fromkeys(picked.ground, 0))

    @property
    def label(self) -> str:
        return f"erase {self.picked.summary()}"
