"""Copying and pasting creatures and parts of a map, from any scene to any other."""

import math
from collections.abc import Iterable

from vtt.engine.checks import check_point
from vtt.engine.command import Command
from vtt.engine.creatures.roster import admit_group, make_way
from vtt.engine.map.adjusting import plus, shifted
from vtt.engine.map.features import SHELVES, Feature, check_feature, check_shelf, features_of
from vtt.engine.map.selection import Picked
from vtt.engine.map.terrain import paint, set_heights
from vtt.engine.map.wall_merging import NEAR, lay, moved
from vtt.engine.map.walls import retyped, set_walls
from vtt.errors import Refusal
from vtt.geometry.squares import Point, Square
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.features import Label, Light, Note, Prop, Stroke
from vtt.model.game import Game
from vtt.model.record import Record, next_id
from vtt.model.scene import Scene


class Clip(Record, frozen=True):
    """Everything is where it was when it was copied."""

    walls: tuple[Wall, ...] = ()
    lights: tuple[Light, ...] = ()
    props: tuple[Prop, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    labels: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    ground: tuple[tuple[int, int, str, int], ...] = ()  # x, y, kind and height
    creatures: tuple[Creature, ...] = ()
    pictures: dict[str, bytes] = {}

    @property
    def features(self) -> list[Feature]:
        return [*self.lights, *self.props, *self.strokes, *self.labels, *self.notes]

    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, out to whole squares."""
        points: list[Point] = [end for wall in self.walls for end in (wall.a, wall.b)]
        points += [point for f in self.features for point in (f.points if isinstance(f, Stroke) else (f.at,))]
        points += [plus(prop.at, prop.size) for prop in self.props]
        if self.ground:
            xs, ys = [square[0] for square in self.ground], [square[1] for square in self.ground]
            points += [(min(xs), min(ys)), (max(xs) + 1, max(ys) + 1)]
        points += [plus(c.at, (side, side)) for c in self.creatures for side in (0, c.span)]
        if not points:
            raise Refusal("There is nothing to paste.")
        across, down = [x for x, _ in points], [y for _, y in points]
        return math.floor(min(across)), math.floor(min(down)), math.ceil(max(across)), math.ceil(max(down))

    def offset_to(self, scene: Scene, middle: Square) -> Square:
        """The shift that centres it on a square, or as near as keeps it on the map."""
        left, top, right, bottom = self.bounds()
        only_creatures = not (self.walls or self.features or self.ground)
        if not only_creatures and (right - left > scene.columns or bottom - top > scene.rows):
            raise Refusal(f"What was copied is {right - left} × {bottom - top} squares, too big for this map.")
        dx, dy = middle[0] - (left + right - 1) // 2, middle[1] - (top + bottom - 1) // 2
        return max(-left, min(dx, scene.columns - right)), max(-top, min(dy, scene.rows - bottom))


def copy(game: Game, picked: Picked, creature_ids: Iterable[int] = ()) -> Clip:
    scene = game.scene
    heights = {(x, y): feet for x, y, feet in scene.heights}
    creatures = tuple(map(scene.creature, creature_ids))
    features = list(picked.features_in(scene))
    return Clip(
        walls=tuple(picked.walls_in(scene)),
        ground=tuple((x, y, scene.terrain[y][x], heights.get((x, y), 0)) for x, y in sorted(picked.ground)),
        creatures=creatures,
        pictures={c.picture: game.pictures[c.picture] for c in creatures if c.picture in game.pictures},
    ).but(**{shelf: tuple(f for f in features if type(f) is kind) for kind, shelf in SHELVES.items()})


class Paste(Command, frozen=True):
    clip: Clip
    middle: Square

    def run(self, draft: Draft) -> None:
        scene, clip = draft.scene, self.clip
        dx, dy = by = clip.offset_to(scene, self.middle)
        walls = [
            moved(retyped(w, w.kind, w.locked, w.gate), check_point(scene, a), check_point(scene, b))
            for w in clip.walls
            if math.dist(a := plus(w.a, by), b := plus(w.b, by)) > NEAR
        ]
        set_walls(draft, lay(scene.walls, walls))
        for kind, shelf in SHELVES.items():
            old = features_of(scene, kind)
            new = [shifted(feature, by).but(id=id) for id, feature in enumerate(getattr(clip, shelf), next_id(old))]
            for feature in new:
                check_feature(scene, feature)
            if new:
                check_shelf(kind, len(old) + len(new))
                draft.change_scene(**{shelf: (*old, *new)})
        make_way(draft, scene)
        paint(draft, {(x + dx, y + dy): kind for x, y, kind, _ in clip.ground})
        set_heights(draft, {(x + dx, y + dy): feet for x, y, _, feet in clip.ground})
        keys = {key: draft.keep_picture(data) for key, data in clip.pictures.items()}
        admit_group(draft, [c.but(picture=keys.get(c.picture, ""), known=False) for c in clip.creatures], by)
