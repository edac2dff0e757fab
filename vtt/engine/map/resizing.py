"""Growing and cropping a map on any side."""

import math

import shapely

from vtt.engine.checks import check_size
from vtt.engine.command import Command
from vtt.engine.creatures.arrivals import room_for
from vtt.engine.creatures.roster import bring_riders
from vtt.engine.floors.links import carry_links
from vtt.engine.map.adjusting import plus, shifted
from vtt.engine.map.features import FEATURE_NAMES, SHELVES, Feature, features_of
from vtt.engine.map.terrain import surrounding_ground
from vtt.engine.map.wall_merging import NEAR, moved, segments_of
from vtt.engine.map.walls import set_walls
from vtt.errors import Refusal
from vtt.geometry.squares import Point, Square, square_label
from vtt.geometry.terrain import Terrain
from vtt.geometry.walls import Wall
from vtt.model.area import Area, painted_area
from vtt.model.draft import Draft
from vtt.model.features import Prop, Stroke
from vtt.model.record import find, next_id
from vtt.model.scene import Scene
from vtt.model.tasks import Use
from vtt.tactics.knowledge.memory import as_remembered, layout_of


class ResizeMap(Command, frozen=True):
    """Squares to add on each side; a negative number crops. The log says what was cut off. No creature ever is."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    def run(self, draft: Draft) -> None:
        old, by = draft.scene, (self.left, self.top)
        size = old.columns + self.left + self.right, old.rows + self.top + self.bottom
        check_size(*size)
        if max(-self.left, -self.right) >= old.columns or max(-self.top, -self.bottom) >= old.rows:
            raise Refusal("That would crop the whole map away.")
        if by == (0, 0) and size == (old.columns, old.rows):
            return
        if (draft.game.host_of(old.id) or old).pending is not None:
            raise Refusal("Something in the fight is waiting for an answer. Settle that first.")
        fog = old.fog.shifted(*by, size)
        if fog.remembered:
            memory = Draft(draft.game.with_scene(as_remembered(old)))
            _carry_map(memory, by, size)
            fog = fog.but(remembered=layout_of(memory.scene))
        draft.change_scene(creatures=(), fog=fog)
        lost = _carry_map(draft, by, size)
        lost["link"] = carry_links(draft, lambda at: (at[0] + by[0], at[1] + by[1]))
        _carry_creatures(draft, old, by)
        _carry_plans(draft, by)
        cut = ", ".join(f"{count} {name}{'' if count == 1 else 's'}" for name, count in lost.items() if count)
        draft.say(f"The map is now {size[0]} × {size[1]} squares." + (f" Cut off: {cut}." if cut else ""), secret=True)


def _carry_map(draft: Draft, by: Square, size: tuple[int, int]) -> dict[str, int]:
    """How many of each kind of thing were cut off."""
    draft.change_scene(terrain=_terrain(draft.scene, by, size))
    return _carry_walls(draft, by) | _carry_features(draft, by) | _carry_the_rest(draft, by)


def _terrain(scene: Scene, by: Square, size: tuple[int, int]) -> Terrain:
    fill = surrounding_ground(scene)
    rows = (scene.terrain[y - by[1]] if 0 <= y - by[1] < scene.rows else "" for y in range(size[1]))
    return tuple((fill * by[0] + row[max(0, -by[0]) :]).ljust(size[0], fill)[: size[0]] for row in rows)


def _inside(scene: Scene, point: Point) -> bool:
    return 0 <= point[0] <= scene.columns and 0 <= point[1] <= scene.rows


def _clamped(scene: Scene, point: Point) -> Point:
    return max(0.0, min(point[0], scene.columns)), max(0.0, min(point[1], scene.rows))


def _carry_walls(draft: Draft, by: Square) -> dict[str, int]:
    scene = draft.scene
    kept = _shifted_walls(scene, scene.walls, by)
    set_walls(draft, kept)
    draft.change_scene(tracing=_shifted_walls(scene, scene.tracing, by))
    return {"wall": len(scene.walls) - len(kept)}


def _shifted_walls(scene: Scene, walls: tuple[Wall, ...], by: Square) -> tuple[Wall, ...]:
    frame = shapely.box(0, 0, scene.columns, scene.rows)
    kept: list[Wall] = []
    for wall in walls:
        a, b = plus(wall.a, by), plus(wall.b, by)
        if _inside(scene, a) and _inside(scene, b):
            kept.append(moved(wall, a, b))
        elif math.dist(a, b) > NEAR:
            for start, end in segments_of(shapely.LineString((a, b)).intersection(frame)):
                kept.append(moved(wall, _clamped(scene, start), _clamped(scene, end)))
    return tuple(kept)


def _what_is_left(scene: Scene, feature: Feature) -> list[Feature]:
    if isinstance(feature, Prop):
        far = feature.at[0] + feature.size[0] - 1, feature.at[1] + feature.size[1] - 1
        return [feature] if scene.holds(feature.at) and scene.holds(far) else []
    if not isinstance(feature, Stroke):
        return [feature] if _inside(scene, feature.at) else []
    if all(_inside(scene, point) for point in feature.points):
        return [feature]
    if len(feature.points) < 2:
        return []
    parts = shapely.get_parts(shapely.clip_by_rect(shapely.LineString(feature.points), 0, 0, scene.columns, scene.rows))
    return [feature.but(points=tuple(_clamped(scene, (x, y)) for x, y in part.coords)) for part in parts]


def _carry_features(draft: Draft, by: Square) -> dict[str, int]:
    scene, lost = draft.scene, {}
    for kind, shelf in SHELVES.items():
        features = features_of(scene, kind)
        remains = [_what_is_left(scene, shifted(feature, by)) for feature in features]
        offcuts = enumerate((part for parts in remains for part in parts[1:]), next_id(features))
        kept = (*(parts[0] for parts in remains if parts), *(part.but(id=id) for id, part in offcuts))
        draft.change_scene(**{shelf: kept})
        lost[FEATURE_NAMES[kind]] = remains.count([])
    return lost


def _shifted_area(area: Area, by: Square, scene: Scene) -> Area:
    moved = ((x + by[0], y + by[1]) for x, y in area.painted)
    if painted := [square for square in moved if scene.holds(square)]:
        return painted_area(painted)
    points = {"at": area.at, "toward": area.toward, "pointer": area.pointer}
    return area.but(**{name: plus(point, by) for name, point in points.items() if point is not None})


def _carry_the_rest(draft: Draft, by: Square) -> dict[str, int]:
    scene, (dx, dy) = draft.scene, by
    areas = [placed.but(area=_shifted_area(placed.area, by, scene)) for placed in scene.areas]
    kept = tuple(placed for placed in areas if placed.area.at is None or _inside(scene, placed.area.at))
    heights = tuple((x + dx, y + dy, feet) for x, y, feet in scene.heights if scene.holds((x + dx, y + dy)))
    draft.change_scene(areas=kept, heights=heights)
    if scene.frame.centre is not None:
        draft.change_scene(frame=scene.frame.but(centre=_clamped(scene, plus(scene.frame.centre, by))))
    if backdrop := scene.backdrop:
        offset = plus(backdrop.offset, (-dx * backdrop.square[0], -dy * backdrop.square[1]))
        draft.change_scene(backdrop=backdrop.but(offset=offset))
    return {"area": len(areas) - len(kept)}


def _carry_plans(draft: Draft, by: Square) -> None:
    """What has been declared in a fight stays aimed at the same ground."""
    scene, fight = draft.scene, draft.scene.fight

    def aimed(use: Use) -> Use:
        if find(scene.creatures, use.who) is None:
            return use
        if use.square is not None:
            x, y = use.square[0] + by[0], use.square[1] + by[1]
            use = use.but(square=(max(0, min(x, scene.columns - 1)), max(0, min(y, scene.rows - 1))))
        return use.but(area=use.area and _shifted_area(use.area, by, scene))

    if fight:
        underway = tuple(each.but(use=aimed(each.use)) for each in fight.underway)
        draft.change_scene(fight=fight.but(declared=tuple(map(aimed, fight.declared)), underway=underway))


def _carry_creatures(draft: Draft, old: Scene, by: Square) -> None:
    scene = draft.scene
    everyone = [c.but(at=(c.at[0] + by[0], c.at[1] + by[1])) for c in old.creatures]
    draft.change_scene(creatures=tuple(c for c in everyone if scene.holds(c.at, c.span)))
    outside = [c for c in everyone if not scene.holds(c.at, c.span)]
    for creature in outside:
        inside = creature.but(at=room_for(draft.game, creature, creature.at))
        draft.game = draft.game.with_creature(inside)
        draft.say(f"{inside.name} was moved in, to {square_label(inside.at)}.", secret=True)
    settled = {creature.id: creature for creature in draft.scene.creatures}
    draft.change_scene(creatures=tuple(settled[creature.id] for creature in everyone))
    for mount in {c.carried_by or c.id for c in outside}:
        bring_riders(draft, draft.creature(mount))
