"""What the party sees and knows. A hidden creature, and any light that it carries, plays no part in it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, compress

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.arrays import as_array, distinct
from vtt.geometry.sight import FieldOfView
from vtt.geometry.sight_mask import Mask, union
from vtt.geometry.squares import FEET_PER_SQUARE, Point, centre
from vtt.geometry.wall_index import opening
from vtt.geometry.walls import Wall
from vtt.memo import memo, memo_by, stamp
from vtt.model.creature import Creature
from vtt.model.features import Light
from vtt.model.game import Game
from vtt.model.record import next_id
from vtt.model.scene import Scene
from vtt.model.standing import apart_from_turns
from vtt.model.traits import traits
from vtt.rules.ruleset import Ruleset
from vtt.tactics.knowledge.ground import on_explored_ground
from vtt.tactics.sight.light import Source, carried_source, in_darkvision, level_at, placed_sources
from vtt.tactics.sight.lines import standpoint
from vtt.tactics.sight.regions import RIM, Optics, optics
from vtt.tactics.sight.sees import SIGHT_POINTS, in_line_of_sight, sees, senses_on
from vtt.tactics.sight.veils import has_veils, veil_between

_ARMS_LENGTH = 0.75  # squares past its own centre that a creature knows by touch

Only = frozenset[int] | None  # whose eyes count; None is the whole party's


def watchers(game: Game, only: Only = None) -> tuple[Creature, ...]:
    return _watchers(game.rules, game.scene.creatures, only)


@memo(8)
def _watchers(rules: Ruleset, creatures: tuple[Creature, ...], only: Only) -> tuple[Creature, ...]:
    party = (c for c in creatures if c.side == "party" and not c.hidden and (only is None or c.id in only))
    members = tuple(party)
    # When the last of them falls, the table should still see where.
    return tuple(c for c in members if not traits(rules, c).gone or traits(rules, c).bodiless) or members


def public_sources(scene: Scene) -> tuple[Source, ...]:
    return (*placed_sources(scene.lights), *public_carried_sources(scene.creatures))


@memo(8)
def public_carried_sources(creatures: tuple[Creature, ...]) -> tuple[Source, ...]:
    return tuple(filter(None, (carried_source(c) for c in creatures if (c.light or c.glow) and not c.hidden)))


def eyes_of(creature: Creature) -> list[Point]:
    """The centres of its squares; of its corner squares, for the biggest."""
    (x, y), ends = creature.at, sorted({0, creature.span - 1})
    return [centre((x + dx, y + dy)) for dy in ends for dx in ends]


def line_of_sight(rules: Ruleset, scene: Optics, creatures: Sequence[Creature]) -> Mask:
    return _from_eyes(scene, frozenset(eye for c in creatures if not traits(rules, c).blind for eye in eyes_of(c)))


@memo(4)
def _from_eyes(scene: Optics, eyes: frozenset[Point]) -> Mask:
    """By their places, so that it outlasts any change to the creatures but a move."""
    return union(map(scene.view, eyes))


def darkvision_of(rules: Ruleset, scene: Optics, creature: Creature) -> list[tuple[Point, float, Mask]]:
    """Each eye's place, range in squares and region."""
    if creature.darkvision <= 0 or traits(rules, creature).blind:
        return []
    reach = creature.darkvision / FEET_PER_SQUARE
    return [(eye, reach, scene.view(eye, reach + RIM)) for eye in eyes_of(creature)]


def lit_in(scene: Optics, shining: Iterable[Source], line: Mask) -> list[tuple[Source, Mask]]:
    """Each light that falls on a region, with the part that it lights."""
    (left, top, right, bottom), part_of = line.box, _part_within(line)
    found = []
    for source in shining if line else ():
        (x, y), reach = source.at, source.dim + 1
        near = left - reach < x < right + reach and top - reach < y < bottom + reach
        if near and (lit := part_of(scene.glow(source))):
            found.append((source, lit))
    return found


@memo(4)
def _part_within(line: Mask) -> Callable[[Mask], Mask]:
    return lru_cache(512)(line.__and__)


def unlit_reach(rules: Ruleset, creature: Creature, dark: bool) -> float:
    """How many squares round it are known with no light, by touch or darkvision; 0 where that adds nothing."""
    if traits(rules, creature).blind or (dark and not (creature.shine or creature.darkvision)):
        return _ARMS_LENGTH
    return creature.darkvision / FEET_PER_SQUARE + RIM if dark and creature.darkvision > 0 else 0


def in_view(game: Game, only: Only = None) -> Mask:
    """The ground that the party sees now, with the faces of its walls."""
    scene = game.scene
    return _in_view(game.rules, optics(scene), scene.ambient, scene.lights, apart_from_turns(scene.creatures), only)


def ground_in_view(game: Game) -> Mask:
    """The same without the faces."""
    scene = game.scene
    creatures = apart_from_turns(scene.creatures)
    return union(_parts(game.rules, optics(scene), scene.ambient, scene.lights, creatures, None))


@memo(8)
def _parts(
    rules: Ruleset, lens: Optics, ambient: str, lights: tuple[Light, ...], creatures: tuple[Creature, ...], only: Only
) -> tuple[Mask, ...]:
    shining = (*placed_sources(lights), *public_carried_sources(creatures))
    party, dark = _watchers(rules, creatures, only), ambient == "dark"
    line = line_of_sight(rules, lens, party)
    unlit = [lens.view(eye, reach) for c in party if (reach := unlit_reach(rules, c, dark)) for eye in eyes_of(c)]
    return (*unlit, *(lit for _, lit in lit_in(lens, shining, line))) if dark else (line, *unlit)


@memo(8)
def _in_view(
    rules: Ruleset, lens: Optics, ambient: str, lights: tuple[Light, ...], creatures: tuple[Creature, ...], only: Only
) -> Mask:
    parts = _parts(rules, lens, ambient, lights, creatures, only)
    if ambient != "dark":
        return _faced(lens, union(parts))
    # Light by light, as the players' screen draws them, and most are as they were before the last step.
    faced = union(map(lens.glow_with_faces, parts))
    # But whether a tunnel's mouth passes for rock depends on all that is seen.
    return lens.with_faces(union(parts)) if faced & lens.rock.mouths.hollow else faced


@memo(2)
def _faced(lens: Optics, region: Mask) -> Mask:
    return lens.with_faces(region)


def visible_ids(game: Game, only: Only = None) -> frozenset[int]:
    """The creatures on the players' map. They always know where their own are."""
    return _visible_ids(game, only)


@memo(8)
def _what_shows(game: Game, only: Only) -> Hashable:
    scene, creatures = game.scene, apart_from_turns(game.scene.creatures)
    lighting = (scene.ambient, scene.lights) if scene.fog.mode == "sight" else (scene.fog.tiles,)
    causes: tuple[object, ...] = () if scene.fog.mode == "off" else (optics(scene), *lighting)
    causes += (scene.areas, optics(scene), scene.ambient, scene.lights) if _is_uncanny(game, only) else ()
    return only, scene.fog.mode, *map(stamp, (game.rules, creatures, *causes))


def _is_uncanny(game: Game, only: Only) -> bool:
    """More than light and walls decides what they see."""
    return has_veils(game.scene) or any(traits(game.rules, watcher).senses for watcher in watchers(game, only))


@memo_by(_what_shows, 8)
def _visible_ids(game: Game, only: Only) -> frozenset[int]:
    creatures = game.scene.creatures
    own = [c for c in creatures if c.side == "party" and not c.hidden]
    others = noticed(game.rules, game.scene, [c for c in creatures if c.side != "party"], only)
    others = _by_their_senses(game, watchers(game, only), others) if _is_uncanny(game, only) else others
    return frozenset(c.id for c in (*own, *others))


def _by_their_senses(game: Game, party: tuple[Creature, ...], in_plain_view: list[Creature]) -> list[Creature]:
    """Less those whom fog or darkness hides from them all, and with those whom a special sense finds."""
    scene, plain = game.scene, {creature.id for creature in in_plain_view}

    def finds(watcher: Creature, other: Creature) -> bool:
        if senses := senses_on(game, watcher, other) if traits(game.rules, watcher).senses else ():
            felt = "tremorsense" in senses and max(watcher.elevation, other.elevation) <= 0
            if felt or sees(game, watcher, other):
                return True
        return other.id in plain and not veil_between(scene, watcher.squares, other.squares, pierces_dark=False)

    others = (c for c in scene.creatures if c.side != "party" and not c.hidden)
    return [other for other in others if any(finds(watcher, other) for watcher in party)] if party else in_plain_view


def noticed(rules: Ruleset, scene: Scene, creatures: Iterable[Creature], only: Only = None) -> list[Creature]:
    """Those of the creatures, which may be hypothetical, that the players would see."""
    found = [c for c in creatures if not c.hidden]
    if party := _watchers(rules, scene.creatures, only):
        found = [c for c in found if not c.detection or any(own.id not in c.detection for own in party)]
    if found and scene.fog.mode == "hand":
        squares, owners = _squares_of(found)
        revealed = on_explored_ground(scene, scene.fog.explored, squares + 0.5)
        found = [found[index] for index in distinct(owners[revealed])]
    elif found and scene.fog.mode == "sight":
        found = _sighted(rules, scene, found, only)
    return [c for c in found if not ((c.conditions or c.elevation < 0) and traits(rules, c).invisible)]


def _squares_of(creatures: list[Creature]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    listed = [creature.squares for creature in creatures]
    squares = as_array(chain.from_iterable(listed))
    return squares, np.arange(len(listed)).repeat(list(map(len, listed)))


def _sighted(rules: Ruleset, scene: Scene, creatures: list[Creature], only: Only) -> list[Creature]:
    lens, shining = optics(scene), public_carried_sources(scene.creatures)
    squares, owners = _squares_of(creatures)
    places = squares.tobytes()
    is_lit = cache(lambda target: any(level_at(scene, shining, square) for square in creatures[target].squares))
    found: set[int] = set()
    for watcher in _watchers(rules, scene.creatures, only):
        for eye in () if traits(rules, watcher).blind else map(centre, watcher.squares):
            inside = _points_in_view(lens.look(eye), places)
            for index, count in zip(owners[inside > 0].tolist(), inside[inside > 0].tolist(), strict=True):
                target = creatures[index]
                if index in found or watcher.id in target.detection:
                    continue
                lit = scene.ambient != "dark" or any(in_darkvision(watcher, s) for s in target.squares) or is_lit(index)
                # Three points can all lie on the edge of a shadow, where only the exact test is sure.
                if lit and (count > 3 or in_line_of_sight(scene, [standpoint(lens.walls, lens.ground, eye)], target)):
                    found.add(index)
    return [creatures[index] for index in sorted(found)]


@memo(32)
def _points_in_view(look: FieldOfView, squares: bytes) -> NDArray[np.intp]:
    """How many of each square's points. The squares match by value, as one creature's step leaves the others be."""
    points = np.frombuffer(squares, np.intp).reshape(-1, 1, 2) + SIGHT_POINTS
    return np.asarray(shapely.intersects_xy(_shape(look), points[..., 0], points[..., 1]).sum(axis=1))


@memo(64)
def _shape(look: FieldOfView) -> shapely.Polygon:
    shape = shapely.Polygon(look.pieces.reshape(-1, 2))
    shapely.prepare(shape)
    return shape


@memo(4)
def as_party_knows(game: Game) -> Game:
    """Without the creatures that the party can't see, and with shut secret doors as plain walls."""
    return game if game.scene.fog.confines else knowing_only(game, visible_ids(game))


def knowing_only(game: Game, ids: frozenset[int]) -> Game:
    scene = game.scene
    walls = disguised(scene.walls, scene.opened)
    if len(ids) == len(scene.creatures) and walls is scene.walls and not any(a.hidden for a in scene.areas):
        return game
    creatures, lights = _known_creatures(scene.creatures, scene.lights, ids)
    areas = tuple(a for a in scene.areas if not a.hidden and (a.area.caster is None or a.area.caster in ids))
    return game.with_scene(scene.but(creatures=creatures, lights=lights, walls=walls, areas=areas))


@memo(8)
def _known_creatures(
    creatures: tuple[Creature, ...], lights: tuple[Light, ...], ids: frozenset[int]
) -> tuple[tuple[Creature, ...], tuple[Light, ...]]:
    """A torch round the corner still shines, though nobody sees who holds it."""
    known = [
        c if c.carried_by is None or c.carried_by in ids else c.but(carried_by=None) for c in creatures if c.id in ids
    ]
    unseen = [(c, c.shine) for c in creatures if c.id not in ids and c.shine and not c.hidden]
    torches = tuple(
        Light(id, c.centre, *radii, c.light_colour) for id, (c, radii) in enumerate(unseen, next_id(lights))
    )
    return tuple(known), (lights + torches if torches else lights)


def disguised(walls: tuple[Wall, ...], opened: frozenset[int]) -> tuple[Wall, ...]:
    """The walls as the players take them: a secret door is a wall while shut, and a door while open."""
    secret = secret_doors(walls)
    return _disguised(walls, secret & opened) if secret else walls


@memo(4)
def secret_doors(walls: tuple[Wall, ...]) -> frozenset[int]:
    return frozenset(wall.id for wall in compress(walls, opening(walls).tolist()) if wall.kind == "secret")


@memo(4)
def _disguised(walls: tuple[Wall, ...], found: frozenset[int]) -> tuple[Wall, ...]:
    return tuple(Wall(w.id, w.a, w.b, "door" if w.id in found else "wall") if w.kind == "secret" else w for w in walls)
