"""Everything between two creatures that can give cover, as segments."""

import numpy as np
from msgspec import Struct

from vtt.geometry.arrays import Floats, Ints
from vtt.geometry.lines import diagonals, meeting, touching
from vtt.geometry.squares import FEET_PER_SQUARE, square_at
from vtt.geometry.walls import COVER, EFFECTS, SIGHT, WallKind
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.rules.grid import SIZES
from vtt.tactics.barriers import barriers
from vtt.tactics.crowd import space_of, standing_in
from vtt.tactics.ground import altitude, altitudes, ground
from vtt.tactics.rulings import Line

# What a line can meet. A hard thing stops effects; a tall one is a prop that gives the higher grade.
BODY, BIG_BODY, THING, TALL, HARD = 1, 2, 4, 8, 16

# A secret door passes for a wall, as these words may reach the players.
_WALL_NAMES: dict[WallKind, str] = {
    "wall": "a wall",
    "secret": "a wall",
    "door": "a closed door",
    "window": "a window",
    "bars": "bars",
    "curtain": "a curtain",
    "railing": "a railing",
}
_WALL_KINDS = np.where(np.arange(256) & EFFECTS, HARD, THING)  # by what a wall stops
_INSIDE = 1e-7


class Obstacles(Struct, frozen=True, eq=False):
    """Walls come first. Then each body (a creature or a low obstacle) is there twice, once for each diagonal."""

    game: Game
    fixed: Creature
    other: Creature
    segments: Floats
    kinds: Ints  # 0 for a body that shares the space of `fixed`
    wall_rows: Ints
    bodies: Floats  # left, top, right, bottom, then the lowest and highest feet
    creatures: list[Creature]  # the first of the bodies
    level: bool  # the two and all the bodies stand at one height

    def met(self, lines: Floats, places: Ints) -> Ints:
        """The kinds of thing that each line meets, with `other` standing at that line's place."""
        line, segment = self._hits(lines, places)
        result = np.zeros(len(lines), np.intp)
        np.bitwise_or.at(result, line, self.kinds.take(segment))
        return result

    def traced(self, lines: Floats) -> tuple[Line, ...]:
        """Each with the weightiest thing that it meets."""
        line, segment = self._hits(lines, np.array([self.other.at] * len(lines)))
        return tuple(self._traced(each, segment[line == index].tolist()) for index, each in enumerate(lines))

    def _traced(self, line: Floats, hits: list[int]) -> Line:
        x1, y1, x2, y2 = line.tolist()
        if not hits:
            return Line((x1, y1), (x2, y2))
        where = {hit: meeting(line, self.segments[hit]) for hit in hits}
        worst = min(hits, key=lambda hit: (-self.kinds[hit], abs(where[hit][0] - x1) + abs(where[hit][1] - y1)))
        return Line((x1, y1), (x2, y2), self._name(worst), where[worst])

    def _hits(self, lines: Floats, places: Ints) -> tuple[Ints, Ints]:
        line, segment = touching(lines, self.segments)
        body = (segment >= len(self.wall_rows)).nonzero()[0]
        if not len(body):
            return line, segment
        which = (segment.take(body) - len(self.wall_rows)) % len(self.bodies)
        left, top, right, bottom, low, high = self.bodies.T.take(which, axis=1)
        there, span = places.take(line.take(body), axis=0), self.other.span
        x, y = there.T.astype(np.float64, order="C")
        aside = (left - span < x) & (right > x) & (top - span < y) & (bottom > y)
        # Nothing stands between two squares that touch, even at a corner.
        aside |= np.abs(np.floor(lines[:, :2]) - np.floor(lines[:, 2:])).max(axis=1).take(line.take(body)) <= 1
        if not self.level:
            scene = self.game.scene
            first, second = altitude(scene, self.fixed), altitudes(scene, self.other, there)
            aside |= low >= np.maximum(first + self.fixed.span * FEET_PER_SQUARE, second + span * FEET_PER_SQUARE)
            aside |= high <= np.minimum(first, second)
        counted = self.kinds.take(segment) != 0
        counted[body[aside]] = False
        return line.compress(counted), segment.compress(counted)

    def _name(self, segment: int) -> str:
        scene = self.game.scene
        if segment < len(self.wall_rows):
            row = int(self.wall_rows[segment])
            return _WALL_NAMES[scene.walls[row].kind] if row < len(scene.walls) else "a solid square"
        body = (segment - len(self.wall_rows)) % len(self.bodies)
        if body < len(self.creatures):
            return self.creatures[body].name
        x, y = square_at((self.bodies[body, 0], self.bodies[body, 1]))
        under = (p for p in scene.props if 0 <= x - p.at[0] < p.size[0] and 0 <= y - p.at[1] < p.size[1])
        return next((f"the {prop.kind}" for prop in under if prop.cover != "none"), "a low obstacle")


def obstacles(game: Game, fixed: Creature, other: Creature, places: Ints) -> Obstacles:
    """Those that could come between `fixed` and `other`, with `other` at any of the places."""
    scene, rules = game.scene, game.rules.grid.cover
    (x1, y1, x2, y2), (across, down) = space_of(fixed), places.T.tolist()
    left, top = min(x1, min(across)), min(y1, min(down))
    right, bottom = max(x2, max(across) + other.span), max(y2, max(down) + other.span)
    walls = barriers(scene)
    rows = walls.near((left, top, right, bottom), EFFECTS | COVER | (SIGHT if rules.curtains else 0))

    thirds = [c for c, _ in standing_in(game, left, top, right, bottom) if c.id not in (fixed.id, other.id)]
    big = max(SIZES.index(fixed.size), SIZES.index(other.size)) + rules.creature_size_gap
    spaces = [(*space_of(c), base := altitude(scene, c), base + c.span * FEET_PER_SQUARE) for c in thirds]
    body_kinds = [BIG_BODY if SIZES.index(c.size) >= big else BODY for c in thirds]
    squares, x0, y0 = ground(scene), max(0, left), max(0, top)
    ys, xs = squares.low[y0 : max(0, bottom), x0 : max(0, right)].nonzero()
    for x, y in zip((xs + x0).tolist(), (ys + y0).tolist(), strict=True) if len(xs) else ():
        feet, grade = squares.height.item(y, x), squares.low.item(y, x)
        spaces.append((x, y, x + 1, y + 1, feet, feet + FEET_PER_SQUARE * grade))
        body_kinds.append(TALL if grade > 1 else THING)
    segments, kinds = walls.layout.segments.take(rows, axis=0), _WALL_KINDS.take(walls.stops.take(rows))
    bodies = np.array(spaces, np.float64).reshape(-1, 6)
    if spaces:
        shares = (a < x2 and b < y2 and c > x1 and d > y1 for a, b, c, d, _, _ in spaces)
        body_kinds = [0 if shared else kind for kind, shared in zip(body_kinds, shares, strict=True)]
        segments = np.concatenate((segments, *diagonals(bodies[:, :4], _INSIDE)))
        kinds = np.concatenate((kinds, body_kinds * 2))
    level = not (scene.heights or any(c.elevation for c in (fixed, other, *thirds)))
    return Obstacles(game, fixed, other, segments, kinds, rows, bodies, thirds, level)
