"""Where an aimed area lies: its exact figure, and the point that its lines of effect start from."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from vtt.errors import Refusal
from vtt.geometry.counting import SLACK
from vtt.geometry.figures import Aimed, Figure, Profile, Rounded
from vtt.geometry.lines import join
from vtt.geometry.squares import FEET_PER_SQUARE, Point, square_at
from vtt.geometry.walls import EFFECTS
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.rules.grid import AreaRules
from vtt.tactics.barriers import barriers
from vtt.tactics.crowd import space_of
from vtt.tactics.ground import altitude, ground

NUDGE = 1e-4
CONE_CORNER = 1.12  # a triangular cone's far corners are this many lengths from its start, rounded up
_CORNERWISE = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_ANY_SIDE = (*_CORNERWISE, (1, 0), (0, 1), (-1, 0), (0, -1), (2, 1), (-2, -1))


class Placing(Struct, frozen=True):
    figure: Figure
    origin: Point
    source: Point  # the origin, moved off any wall that it lies on
    level: int  # feet above level ground
    spared: Creature | None  # the caster, where the shape starts from its space


def placing(game: Game, area: Area) -> Placing:
    scene, size = game.scene, area.feet / FEET_PER_SQUARE
    caster = None if area.caster is None else scene.creature(area.caster)
    body = caster if area.at is None else None
    origin = body.centre if body else area.at
    if origin is None:
        raise Refusal("An area needs a point or a caster to start from.")
    heading = _heading(origin, area.toward)
    sides = [point for point in (caster.centre if caster else None, area.pointer, area.toward) if point]
    aimed = area.shape in ("cone", "line") or (area.shape == "cube" and heading is not None)
    dx, dy = heading = heading or (1.0, 0.0)
    if aimed and body:
        out = body.span / 2 / max(abs(dx), abs(dy))
        origin = round(origin[0] + dx * out, 12), round(origin[1] + dy * out, 12)

    figure: Figure
    if area.shape == "cube":
        figure = _cube(origin, max(1, round(size)), heading if aimed else None, sides)
    elif not aimed:
        figure = Rounded(space_of(body) if body and area.shape == "burst" else (*origin, *origin), size)
    else:
        start = _one_row(scene, origin, heading, sides) if area.shape == "line" else origin
        figure = Aimed(profile(game.rules.grid.areas, area), start, heading)
        if start != origin:
            sides = [*sides[: bool(caster)], (start[0] + dx / 2, start[1] + dy / 2)]
    source = _off_the_wall(scene, origin, sides)
    level = altitude(scene, body) if body else area.elevation + _height_at(scene, source)
    return Placing(figure, origin, source, level, body if aimed or area.shape == "burst" else None)


def profile(rules: AreaRules, area: Area) -> Profile:
    size = area.feet / FEET_PER_SQUARE
    if area.shape == "line":
        return Profile("strip", size, half_width=area.width / FEET_PER_SQUARE / 2)
    if rules.cone == "triangle":
        return Profile("triangle", size, math.atan(0.5))
    return Profile("sector", size, math.radians(min(max(rules.cone_degrees, 1), 360)) / 2)


def _heading(start: Point, toward: Point | None) -> Point | None:
    length = math.dist(start, toward) if toward else 0
    return ((toward[0] - start[0]) / length, (toward[1] - start[1]) / length) if toward and length > SLACK else None


def _lean(origin: Point, axis: int, sides: list[Point]) -> int:
    """Which way along an axis the first of `sides` that isn't level with the origin lies; 0 if they all are."""
    return next((1 if side[axis] > origin[axis] else -1 for side in sides if abs(side[axis] - origin[axis]) > SLACK), 0)


def _cube(origin: Point, side: int, heading: Point | None, sides: list[Point]) -> Rounded:
    """Centred on the origin or, if it is aimed, with the origin on its near face."""
    corner = []
    for axis in (0, 1):
        ahead = heading[axis] / max(map(abs, heading)) * side / 2 if heading else 0
        lean = _lean(origin, axis, sides[::-1] if heading else sides) or 1
        corner.append(math.floor(origin[axis] + ahead - side / 2 + 0.5 + lean * SLACK))
    return Rounded((corner[0], corner[1], corner[0] + side, corner[1] + side), 0)


def _one_row(scene: Scene, origin: Point, heading: Point, sides: list[Point]) -> Point:
    """The start of a line, moved into one row if it would run along a grid line."""
    for axis in (0, 1):
        if abs(heading[axis]) <= SLACK and abs(origin[axis] - round(origin[axis])) <= SLACK:
            lean = _lean(origin, axis, sides)
            rows = [(origin[0] + way / 2 * (1 - axis), origin[1] + way / 2 * axis) for way in (lean or 1, lean or -1)]
            dx, dy = heading[0] / 2, heading[1] / 2
            return next(((x, y) for x, y in rows if ground(scene).has_floor((x + dx, y + dy))), rows[0])
    return origin


def _off_the_wall(scene: Scene, origin: Point, sides: list[Point]) -> Point:
    walls = barriers(scene)

    def on_wall(point: Point) -> bool:
        return bool(walls.blocked(np.array([(*point, *point)]), EFFECTS)[0])

    if not on_wall(origin):
        return origin

    def hemmed_in(way: Point) -> int:
        lines = join(np.add(origin, np.multiply(way, NUDGE)), np.add(origin, np.multiply(_CORNERWISE, 0.5)))
        return int(walls.blocked(lines, EFFECTS).sum())

    # With nothing to settle the tie, take the most open side: straight out from a pillar's corner, say.
    ways = (*_ways_off(origin, sides), *sorted(_CORNERWISE, key=hemmed_in), *_ANY_SIDE)
    nudged = ((origin[0] + dx * NUDGE, origin[1] + dy * NUDGE) for dx, dy in ways)
    return next((point for point in nudged if ground(scene).has_floor(point) and not on_wall(point)), origin)


def _ways_off(origin: Point, sides: list[Point]) -> Iterator[Point]:
    headings = [heading for side in sides if (heading := _heading(origin, side))]
    for index, (x, y) in enumerate(headings):
        yield x, y
        # That way runs along the wall, so lean to one side of it.
        for dx, dy in (*headings[index + 1 :], *_ANY_SIDE):
            yield x + dx / 8, y + dy / 8


def _height_at(scene: Scene, point: Point) -> int:
    x, y = square_at(point)
    return int(ground(scene).height[min(max(y, 0), scene.rows - 1), min(max(x, 0), scene.columns - 1)])
