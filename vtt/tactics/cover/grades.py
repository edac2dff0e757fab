"""Cover. The attacker picks the square of its own and the square of the target that give the least."""

from collections.abc import Hashable
from itertools import product
from operator import attrgetter

import numpy as np

from vtt.geometry.arrays import Flags, Floats, Ints, as_array
from vtt.geometry.lines import join
from vtt.geometry.squares import Square, block
from vtt.memo import memo_by
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.rules.grid import CoverRules
from vtt.tactics.barriers import map_stamp
from vtt.tactics.cover.obstacles import BIG_BODY, BODY, HARD, TALL, Obstacles, obstacles
from vtt.tactics.cover.total import CORNERS, centre_lines, corner_lines, cut_off, through_solid
from vtt.tactics.crowd import space_of, standing_in
from vtt.tactics.rulings import Cover, Line
from vtt.tactics.sight.light import light_for
from vtt.tactics.wording import listed

NONE, LOWER, HIGHER, TOTAL = range(4)
_BODY_OF = attrgetter("id", "name", "at", "size", "wide", "squeezing", "elevation")


def cover(game: Game, attacker: Creature, target: Creature) -> Cover:
    if buried := underground(game, attacker, target):
        return Cover("total", (), (f"{buried.name} is underground: total cover.",))
    level, ruling = _from_obstacles(game, attacker, target)
    by_light = light_level(game, attacker, target) if level < TOTAL else NONE
    if by_light <= level:
        return ruling
    grade = grade_name(game.rules.grid.cover, by_light)
    light = "darkness, so it can't be targeted" if by_light == TOTAL else f"dim light, which gives {cover_words(grade)}"
    why = (f"{target.name} is in {light}.",)
    return Cover(grade, ruling.lines, why + (ruling.why if level else ()), from_light=True)


def underground(game: Game, a: Creature, b: Creature) -> Creature | None:
    """Whichever of the two has earth all round it, as burrowing leaves no tunnel."""
    return next((c for c in (a, b) if c.elevation < 0 and a.id != b.id and traits(game.rules, c).buried), None)


def grade_name(rules: CoverRules, level: int) -> str:
    return ("none", rules.lower, rules.higher or rules.lower, "total")[level]


def cover_words(grade: str) -> str:
    """Such as "no cover", "cover" or "half cover"."""
    return "no cover" if grade == "none" else grade if grade.endswith("cover") else f"{grade} cover"


def light_counts(game: Game) -> bool:
    rules = game.rules.grid.cover
    return (rules.dim_light or rules.darkness_is_total) and game.scene.ambient != "bright"


def light_level(game: Game, attacker: Creature, target: Creature) -> int:
    """The cover that the light alone gives."""
    if not light_counts(game):
        return NONE
    rules, light = game.rules.grid.cover, light_for(game, attacker, target)
    if light == "dark" and rules.darkness_is_total:
        return TOTAL
    return LOWER if light != "bright" and rules.dim_light else NONE


def in_the_open(game: Game, fixed: Creature, other: Creature, places: Ints, *, fixed_attacks: bool) -> Flags:
    """Whether no obstacle gives cover between the two, with `other` at each of the places. Light is not counted."""
    result = np.zeros(len(places), bool)
    if not len(places):
        return result
    between = obstacles(game, fixed, other, places)
    spaces = places if other.span == 1 else (places[:, None] + as_array(block((0, 0), other.span))).reshape(-1, 2)
    every_owner = np.arange(len(places)).repeat(other.span**2)
    for square in fixed.squares:
        left = (~result).take(every_owner).nonzero()[0]
        starts, ends, owners = np.array([square]), spaces.take(left, axis=0), every_owner.take(left)
        if game.rules.grid.cover.method == "corners":
            # A corner with four clear lines has a clear one to the same corner, and that is a quarter of the work.
            alike = join(starts + CORNERS[:, None], ends + CORNERS[:, None])
            hopeful = (between.met(alike, np.tile(places[owners], (4, 1))) == 0).reshape(4, -1).any(axis=0)
            ends, owners = ends[hopeful], owners[hopeful]
        if len(owners):
            clear = (_met(between, starts, ends, places.take(owners, axis=0)) == 0).all(axis=2 if fixed_attacks else 0)
            result[owners.compress(clear.any(axis=0 if fixed_attacks else 1))] = True
    return result


def levels_at(game: Game, attacker: Creature, target: Creature, places: Ints) -> Ints:
    """The grade, short of total, that obstacles would give the target at each of the places."""
    between, best = obstacles(game, attacker, target, places), np.full(len(places), HIGHER)
    for square, offset in product(attacker.squares, block((0, 0), target.span)):
        met = _met(between, np.broadcast_to(square, places.shape), places + offset, places)
        best = np.minimum(best, _levels(game.rules.grid.cover, met).min(axis=0))
    return best


def _met(between: Obstacles, starts: Ints, ends: Ints, places: Ints) -> Ints:
    """What the method's lines meet, as [start's corner, pair, end's corner]. The centre method has one of each."""
    if between.game.rules.grid.cover.method == "centre":
        return between.met(centre_lines(starts, ends), places).reshape(1, -1, 1)
    return between.met(corner_lines(starts, ends), np.tile(places.repeat(4, axis=0), (4, 1))).reshape(4, -1, 4)


def _levels(rules: CoverRules, met: Ints) -> Ints:
    """The grade from each corner of each pair, short of total."""
    blocked, kinds = (met != 0).sum(axis=2), np.bitwise_or.reduce(met, axis=2)
    if rules.by_source:
        higher = kinds & ~BODY != 0
    elif rules.method == "centre":
        higher = kinds & TALL != 0
    else:
        higher = (blocked >= 3) & (kinds & (HARD | TALL) != 0)
    return np.where(blocked == 0, NONE, np.where(higher, HIGHER, LOWER))


def _in_between(game: Game, attacker: Creature, target: Creature) -> Hashable:
    """One attack asks many times over, in games that differ only in what has been spent and suffered."""
    (x1, y1, x2, y2), (x3, y3, x4, y4) = space_of(attacker), space_of(target)
    near = [creature for creature, _ in standing_in(game, min(x1, x3), min(y1, y3), max(x2, x4), max(y2, y4))]
    return game.rules.grid.cover, map_stamp(game.scene), *map(_BODY_OF, (attacker, target, *near))


@memo_by(_in_between, 2048)
def _from_obstacles(game: Game, attacker: Creature, target: Creature) -> tuple[int, Cover]:
    rules = game.rules.grid.cover
    pairs = sorted(((a, b) for a in attacker.squares for b in target.squares), key=_length)
    starts, ends = as_array(a for a, _ in pairs), as_array(b for _, b in pairs)
    places = np.array([target.at] * len(ends))
    between = obstacles(game, attacker, target, places[:1])
    met = _met(between, starts, ends, places) if len(between.segments) else None
    if met is None:
        return NONE, _ruling(between, NONE, (_clear(pairs[0]),), 0)
    levels = _levels(rules, met)
    if levels.all() and (met & HARD).any():
        levels[:, cut_off(game, starts, ends)] = TOTAL
    # The least grade, then the fewest lines blocked, then the shortest lines.
    length = np.hypot(*(starts + CORNERS[:, None] - ends - 0.5).T).T if len(levels) > 1 else 0
    pair, corner = divmod(int(np.argmin((levels * 5 + (met != 0).sum(axis=2) + length * 1e-5).T)), len(levels))
    level, chosen = int(levels[corner, pair]), (starts[pair : pair + 1], ends[pair : pair + 1])
    if rules.method == "centre" or level == TOTAL:
        drawn = centre_lines(*chosen)
    else:
        drawn = corner_lines(*chosen)[4 * corner : 4 * corner + 4]
    lines = between.traced(drawn) if level else tuple(map(_open, drawn))
    if level == TOTAL and rules.solid_is_total and through_solid(game.scene, drawn)[0]:
        return TOTAL, Cover("total", lines, ("The line between their centres goes right through a solid square.",))
    return level, _ruling(between, level, lines, int(np.bitwise_or.reduce(met[corner, pair])))


def _length(pair: tuple[Square, Square]) -> int:
    (ax, ay), (bx, by) = pair
    return (ax - bx) ** 2 + (ay - by) ** 2


def _open(line: Floats) -> Line:
    x1, y1, x2, y2 = line.tolist()
    return Line((x1, y1), (x2, y2))


def _clear(pair: tuple[Square, Square]) -> Line:
    (ax, ay), (bx, by) = pair
    return Line((ax + 0.5, ay + 0.5), (bx + 0.5, by + 0.5))


def _ruling(between: Obstacles, level: int, lines: tuple[Line, ...], kinds: int) -> Cover:
    rules = between.game.rules.grid.cover
    grade, attacker = grade_name(rules, level), between.fixed.name
    blockers = [line.blocked_by for line in lines if line.blocked_by]
    things, words = listed(blockers), cover_words(grade)
    if level == NONE:
        why = [f"Nothing is in the way from {attacker} to {between.other.name}: no cover."]
    elif level == TOTAL:
        why = [f"Every line between them is blocked, the centre line by {things}: total cover."]
    elif rules.method == "centre":
        why = [f"The line between their centres meets {things}: {words}."]
    else:
        verb = "is" if len(blockers) == 1 else "are"
        why = [f"From {attacker}'s best corner, {len(blockers)} of 4 lines {verb} blocked by {things}: {words}."]
        if len(blockers) >= 3 and level == LOWER and rules.higher and not rules.by_source:
            why.append(f"Only something solid can give {cover_words(rules.higher)}.")
    if rules.by_source and level == HIGHER and not kinds & ~(BODY | BIG_BODY):
        why.append(f"That creature is {rules.creature_size_gap} or more sizes larger than both of them.")
    return Cover(grade, lines, tuple(why))
