"""The best places for an area: most foes, and no ally."""

import math
from itertools import product

import numpy as np

from vtt.geometry.arrays import Flags, Floats, Ints, as_array, rectangle
from vtt.geometry.counting import SLACK, count, round_up
from vtt.geometry.figures import HALF_DIAGONAL, Rounded
from vtt.geometry.lines import join
from vtt.geometry.squares import FEET_PER_SQUARE, Point, Square
from vtt.geometry.walls import EFFECTS
from vtt.memo import memo, memo_by
from vtt.model.area import Area, Shape
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.rules.grid import GridRules
from vtt.tactics.areas.catch import area_ruling, laid_over, rise_to, zones_of
from vtt.tactics.areas.figures import CONE_CORNER, NUDGE, profile
from vtt.tactics.barriers import barriers
from vtt.tactics.crowd import standing_in
from vtt.tactics.ground import altitude, ground

MOST_PLACEMENTS = 12
_TRIES_FOR_EACH_CATCH = 8


def placements(game: Game, caster: Creature, shape: Shape, feet: int, range: int | None = None) -> list[Area]:
    """One for each different catch, best first. `range` is in feet, straight from the caster's centre."""
    squares = math.inf if range is None else range / FEET_PER_SQUARE
    return list(_placements(game, caster, Area(shape, feet, caster=caster.id), squares))


@memo_by(lambda game, caster, area, squares: (laid_over(game, area), caster.at, caster.elevation, squares), 16)
def _placements(game: Game, caster: Creature, area: Area, squares: float) -> tuple[Area, ...]:
    if area.shape == "burst":
        return (area,) if _catch(game, caster, area) else ()
    return tuple((_aimed if area.shape in ("cone", "line") else _dropped)(game, caster, area, squares))


def _catch(game: Game, caster: Creature, area: Area) -> tuple[int, ...]:
    """Who is caught; nobody if that would take in an ally."""
    caught = area_ruling(game, area).caught
    return caught if all(game.scene.creature(id).opposes(caster) for id in caught) else ()


def _around(game: Game, caster: Creature, squares: float) -> list[Creature]:
    (x, y), margin = caster.centre, squares + caster.span + 1
    return [creature for creature, _ in standing_in(game, x - margin, y - margin, x + margin, y + margin)]


def _in_view(game: Game, caster: Creature, wanted: Flags, squares: float) -> Floats:
    """The wanted grid corners and square centres in range with an open line. `wanted` is in half squares."""
    ys, xs = np.nonzero(wanted)
    points: Floats = np.column_stack((xs, ys))[xs % 2 == ys % 2] / 2
    points = points[np.hypot(*(points - caster.centre).T) <= squares + SLACK]
    walls, centre = barriers(game.scene), np.array(caster.centre)
    # The walls close by hide most of a map, so try them first.
    for near in (8, 32):
        if len(points) > 500:
            offsets = points - centre
            short = centre + offsets * np.minimum(1, near / np.hypot(*offsets.T).clip(1))[:, None]
            points = points[~walls.blocked(join(centre, short), EFFECTS)]
    return np.compress(~walls.blocked(join(centre, points), EFFECTS), points, axis=0)


def _no_points(game: Game) -> Flags:
    return np.zeros((2 * game.scene.rows + 1, 2 * game.scene.columns + 1), bool)


def _want(wanted: Flags, centre: Point, squares: float) -> None:
    x, y, half = round(2 * centre[0]), round(2 * centre[1]), math.ceil(2 * squares)
    wanted[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1] = True


def _dropped(game: Game, caster: Creature, area: Area, squares: float) -> list[Area]:
    """Blasts and cubes. Each creature marks the points from which it would be caught."""
    scene, size = game.scene, area.feet / FEET_PER_SQUARE
    creatures = _around(game, caster, squares + size)
    wanted = _no_points(game)
    for foe in filter(caster.opposes, creatures):
        _want(wanted, foe.centre, size + 1 + foe.span / 2)
    if area.shape == "cube":
        wanted[(max(1, round(size)) + 1) % 2 :: 2] = False  # It is locked to the grid, so its centre is too.
    points = _in_view(game, caster, wanted, squares)
    under = points.astype(np.intp).clip(0, (scene.columns - 1, scene.rows - 1))
    levels = ground(scene).height[under[:, 1], under[:, 0]].astype(np.float64)
    caught = np.zeros((len(points), len(creatures)), bool)
    for column, creature in enumerate(creatures):
        margin = size + 1 + creature.span / 2
        near = np.flatnonzero(np.abs(points[:, 0] - creature.centre[0]) <= margin)
        near = near[np.abs(points[near, 1] - creature.centre[1]) <= margin]
        rises = rise_to(levels[near], altitude(scene, creature), creature.span)
        for x, y in creature.squares if len(near) else ():
            if scene.holds((x, y)) and not ground(scene).solid[y, x]:
                hit = near[_takes_in(game, area, points[near], (x, y), rises)]
                shut = barriers(scene).blocked(join(np.array((x + 0.5, y + 0.5)), points[hit]), EFFECTS)
                caught[hit[~shut], column] = True
    ranked = _by_catch(caster, creatures, caught, caught)[:MOST_PLACEMENTS]
    best = [points[rows[np.argmin(np.hypot(*(points[rows] - middle).T))]].tolist() for middle, rows in ranked]
    return [area.but(at=(x, y)) for x, y in best]


def _takes_in(game: Game, area: Area, points: Floats, square: Square, rises: Floats) -> Flags:
    """Whether a blast or a cube at each of the points, so far above or below the square, would take it in."""
    half = min(math.ceil(area.feet / FEET_PER_SQUARE), max(game.scene.columns, game.scene.rows)) + 1
    result = np.zeros(len(points), bool)
    x, y = (square - points.astype(np.intp) + half).T
    inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) <= 2 * half)
    for rise, offset in product(set(rises.tolist()), (0, 0.5)):
        rows = inside & (rises == rise) & (points[:, 0] % 1 == offset)
        if rows.any():
            result[rows] = _stencil(game.rules.grid, area.shape, area.feet, half, offset, rise)[y[rows], x[rows]]
    return result


@memo(32)
def _stencil(grid: GridRules, shape: Shape, feet: int, half: int, offset: float, rise: float) -> Flags:
    """The squares that it takes in round a grid corner or a square's centre."""
    size = feet / FEET_PER_SQUARE
    side = max(1, round(size)) / 2 if shape == "cube" else 0
    figure = Rounded((offset - side, offset - side, offset + side, offset + side), 0 if side else size)
    full, _ = zones_of(grid, Area(shape, feet), figure, rectangle(-half, -half, half + 1, half + 1), rise)
    return full.reshape(2 * half + 1, -1)


def _aimed(game: Game, caster: Creature, area: Area, squares: float) -> list[Area]:
    """Cones and lines. Every direction is sifted at once, and the promising ones then get a full ruling."""
    rules, size = game.rules.grid.areas, area.feet / FEET_PER_SQUARE
    creatures = [creature for creature in _around(game, caster, size * CONE_CORNER + 1) if creature.id != caster.id]
    if not any(map(caster.opposes, creatures)):
        return []
    wanted = _no_points(game)
    _want(wanted, caster.centre, max(2 * size, 20))
    points = _in_view(game, caster, wanted, squares)
    offsets = np.rint(2 * (points - caster.centre)).astype(np.intp)
    order = np.argsort(np.abs(np.hypot(*offsets.T) - 2 * size), kind="stable")
    order = order[offsets[order].any(axis=1)]
    directions = offsets[order] // np.gcd(*offsets[order].T)[:, None]
    points = points[order[np.unique(directions @ (1, 1 << 16), return_index=True)[1]]]
    # A point in the caster's own space, or on its edge, gives no direction from where the area starts.
    close = np.abs(points - caster.centre).max(axis=1, initial=0) <= caster.span / 2
    points[close] += 2 * caster.span * (points[close] - caster.centre)
    headings = (points - caster.centre) / np.hypot(*(points - caster.centre).T)[:, None]
    starts = caster.centre + headings * (caster.span / 2 / np.abs(headings).max(axis=1, initial=0))[:, None]

    shape = profile(rules, area)
    maybe, surely = np.zeros((2, len(points), len(creatures)), bool)
    level = altitude(game.scene, caster)
    for column, creature in enumerate(creatures):
        if rise_to(level, altitude(game.scene, creature), creature.span) > size:
            continue
        for centre in as_array(creature.squares) + 0.5:
            x, y = (centre - starts).T
            along, across = x * headings[:, 0] + y * headings[:, 1], y * headings[:, 0] - x * headings[:, 1]
            gap = shape.faces(along, across) if rules.squares == "grid" else shape.gap(along, across)
            if rules.squares == "grid":
                gap[count(game.rules.grid.diagonals, round_up(x), round_up(y)) > size + SLACK] = np.inf
            rows = np.flatnonzero(gap <= (HALF_DIAGONAL if rules.squares == "touch" else SLACK))
            lines = join(centre, starts[rows] - headings[rows] * NUDGE)
            rows = rows[~barriers(game.scene).blocked(lines, EFFECTS)]
            maybe[rows, column] = True
            surely[rows[gap[rows] < 0.5], column] = True

    found: dict[tuple[int, ...], Area] = {}
    for middle, rows in _by_catch(caster, creatures, maybe, surely)[: 2 * MOST_PLACEMENTS]:
        rows = rows[np.argsort(-headings[rows] @ (middle - caster.centre), kind="stable")]
        hoped = sum(caster.opposes(creatures[column]) for column in np.flatnonzero(maybe[rows[0]]))
        for x, y in points[rows[:: -(-len(rows) // _TRIES_FOR_EACH_CATCH)]].tolist():
            caught = _catch(game, caster, area.but(toward=(x, y)))
            if caught:
                found.setdefault(caught, area.but(toward=(x, y)))
            if len(caught) >= hoped:
                break
    return [found[caught] for caught in sorted(found, key=len, reverse=True)[:MOST_PLACEMENTS]]


def _by_catch(caster: Creature, creatures: list[Creature], maybe: Flags, surely: Flags) -> list[tuple[Floats, Ints]]:
    """The rows that spare every ally, grouped by the foes they catch, with those foes' middle. Most foes first."""
    foes = np.array([caster.opposes(creature) for creature in creatures], bool)
    centres = np.array([creature.centre for creature in creatures]).reshape(-1, 2)
    groups: dict[bytes, list[int]] = {}
    for row in np.flatnonzero(maybe[:, foes].any(axis=1) & ~surely[:, ~foes].any(axis=1)).tolist():
        groups.setdefault(maybe[row].tobytes(), []).append(row)
    ranked = []
    for rows in groups.values():
        caught = centres[maybe[rows[0]] & foes]
        middle = caught.mean(axis=0)
        ranked.append(((-len(caught), math.dist(middle, caster.centre)), middle, np.array(rows)))
    return [(middle, rows) for _, middle, rows in sorted(ranked, key=lambda group: group[0])]
