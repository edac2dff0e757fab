"""Picking out parts of a map."""

import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.map.features import FEATURE_NAMES, SHELVES, Feature, features_of
from vtt.engine.map.picking import Box, wall_near, walls_meeting
from vtt.geometry.squares import Point, Square
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.features import Label, Prop, Stroke
from vtt.model.record import Record
from vtt.model.scene import Scene
from vtt.tactics.wording import counted

_LETTER_WIDTH = 0.56  # of a label's height, on average
_PIN_RADIUS = 0.3


class Picked(Record, frozen=True):
    """Ids, under the names of the scene's own fields."""

    walls: frozenset[int] = frozenset()
    lights: frozenset[int] = frozenset()
    props: frozenset[int] = frozenset()
    strokes: frozenset[int] = frozenset()
    labels: frozenset[int] = frozenset()
    notes: frozenset[int] = frozenset()
    ground: frozenset[Square] = frozenset()

    def __bool__(self) -> bool:
        return any(getattr(self, name) for name in self.__struct_fields__)

    def __or__(self, other: "Picked") -> "Picked":
        return Picked(*(getattr(self, name) | getattr(other, name) for name in self.__struct_fields__))

    def __xor__(self, other: "Picked") -> "Picked":
        return Picked(*(getattr(self, name) ^ getattr(other, name) for name in self.__struct_fields__))

    def holds(self, other: "Picked") -> bool:
        return self | other == self

    def walls_in(self, scene: Scene) -> list[Wall]:
        return [wall for wall in scene.walls if wall.id in self.walls] if self.walls else []

    def features_in(self, scene: Scene) -> Iterator[Feature]:
        for kind, shelf in SHELVES.items():
            if ids := getattr(self, shelf):
                yield from (feature for feature in features_of(scene, kind) if feature.id in ids)

    def still_in(self, scene: Scene) -> "Picked":
        """Without what has gone from the scene since."""
        ground = frozenset(filter(scene.holds, self.ground))
        return picking(*self.walls_in(scene), *self.features_in(scene)).but(ground=ground)

    def summary(self) -> str:
        """Such as "3 walls, 1 light"."""
        counts = [(len(self.walls), "wall"), *((len(getattr(self, SHELVES[k])), n) for k, n in FEATURE_NAMES.items())]
        counts.append((len(self.ground), "square"))
        return ", ".join(counted(count, name) for count, name in counts if count)


def picking(*things: Wall | Feature) -> Picked:
    ids: dict[str, set[int]] = {}
    for thing in things:
        ids.setdefault("walls" if isinstance(thing, Wall) else SHELVES[type(thing)], set()).add(thing.id)
    return Picked().but(**{shelf: frozenset(found) for shelf, found in ids.items()})


def extent(feature: Feature) -> BaseGeometry:
    """What it covers on the map. A label's is an estimate, because no font is known here."""
    if isinstance(feature, Stroke):
        return shapely.LineString(feature.points * 2 if len(feature.points) == 1 else feature.points)
    x, y = feature.at
    if isinstance(feature, Prop):
        return shapely.box(x, y, x + feature.size[0], y + feature.size[1])
    if isinstance(feature, Label):
        lines = feature.text.splitlines() or [""]
        across, down = max(map(len, lines)) * _LETTER_WIDTH * feature.height / 2, len(lines) * feature.height * 0.6
        return shapely.box(x - across, y - down, x + across, y + down)
    return shapely.Point(x, y)


@memo(12)
def _feature_tree(features: tuple[Feature, ...]) -> shapely.STRtree:
    return shapely.STRtree([extent(feature) for feature in features])


def _features_meeting(scene: Scene, kind: type[Feature], shape: BaseGeometry, within: float) -> list[Feature]:
    features = features_of(scene, kind)
    rows = _feature_tree(features).query(shape, predicate="dwithin", distance=within)
    return [features[row] for row in sorted(rows.tolist())]


def feature_near(scene: Scene, kind: type[Feature], point: Point, reach: float) -> Feature | None:
    """The nearest of its kind; of several under the point, the one on top."""
    spot = shapely.Point(point)
    within = 1e-9 if kind in (Prop, Label) else reach if kind is Stroke else max(reach, _PIN_RADIUS)
    near = reversed(_features_meeting(scene, kind, spot, within))
    return min(near, key=lambda feature: extent(feature).distance(spot), default=None)


def thing_near(scene: Scene, point: Point, reach: float) -> Wall | Feature | None:
    """Small things win over the big ones that they lie on."""
    small = (feature_near(scene, kind, point, reach) for kind in SHELVES if kind not in (Prop, Label, Stroke))
    large = (feature_near(scene, kind, point, reach) for kind in (Stroke, Label, Prop))
    return next(filter(None, small), None) or wall_near(scene, point, reach) or next(filter(None, large), None)


def picked_in(scene: Scene, box: Box, *, ground: bool = False) -> Picked:
    """Walls whose middle is in the box, so that a room is taken without its neighbours, and whatever else it meets."""
    left, top, right, bottom = box
    shape = shapely.box(*box)
    walls = [
        wall
        for wall in walls_meeting(scene.walls, shape)
        if left <= (wall.a[0] + wall.b[0]) / 2 <= right and top <= (wall.a[1] + wall.b[1]) / 2 <= bottom
    ]
    features = [feature for kind in SHELVES for feature in _features_meeting(scene, kind, shape, 1e-9)]
    columns = range(max(0, math.ceil(left - 0.5)), min(scene.columns, math.floor(right + 0.5)))
    rows = range(max(0, math.ceil(top - 0.5)), min(scene.rows, math.floor(bottom + 0.5)))
    squares = frozenset((x, y) for y in rows for x in columns) if ground else frozenset()
    return picking(*walls, *features).but(ground=squares)


def picked_along(scene: Scene, start: Point, end: Point, reach: float) -> Picked:
    """What an eraser passes over between two points."""
    line = shapely.LineString((start, end))
    features = [f for kind in SHELVES for f in _features_meeting(scene, kind, line, 1e-9 if kind is Prop else reach)]
    return picking(*walls_meeting(scene.walls, line), *features)
