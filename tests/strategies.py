"""Random games for property tests."""

import random

import shapely
from hypothesis import strategies as st
from msgspec.structs import replace

from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.game import new_game
from vtt.model.scene import Scene
from vtt.rulesets.loading import bundled_names, load_ruleset

SIZES = ("tiny", "small", "medium", "medium", "medium", "medium", "large", "large", "huge")
WALL_KINDS = ("wall", "wall", "wall", "door", "door", "secret", "window", "bars", "curtain", "railing")


def games(rules=None, **options):
    """Small games under one ruleset, or under any. A failure prints the whole game; see `random_game` for options."""
    names = st.just(rules) if rules else st.sampled_from(bundled_names())
    return st.builds(lambda seed, name: random_game(seed, name, **options), st.integers(0, 10**6), names)


def random_game(seed, rules="skirmish", *, side=(6, 10), creatures=(3, 6), walls=(0, 6), heights=False, house=False):
    """Rough ground, walls on and off the grid lines, and creatures of all sizes that fit where they stand.

    Creature 1 is of the party and creature 2 is a foe. `heights` adds ledges and fliers; `house` mixes grid options.
    """
    dice = random.Random(seed)
    columns, rows = dice.randint(*side), dice.randint(*side)
    ground = "." * dice.choice((12, 30)) + "##~~=%^"
    terrain = [[dice.choice(ground) for _ in range(columns)] for _ in range(rows)]
    placed, held = [], set()
    for _ in range(dice.randint(*creatures) * 3):
        id = len(placed) + 1
        team = ("party", "foe")[id - 1] if id <= 2 else dice.choice(("party", "foe", "foe", "npc"))
        creature = Creature(id, f"Creature {id}", side=team, size=dice.choice(SIZES if id > 2 else SIZES[:-1]))
        at = dice.randrange(columns - creature.span + 1), dice.randrange(rows - creature.span + 1)
        flying = dice.choice((0, 0, 0, 5, 10)) if heights else 0
        creature = creature.but(at=at, reach=dice.choice((None, None, None, 10)), elevation=flying)
        if held.isdisjoint(creature.squares) and len(placed) < creatures[1]:
            placed.append(creature)
            held.update(creature.squares)
    for x, y in held:
        terrain[y][x] = terrain[y][x].replace("#", ".")
    drawn = [_wall(dice, id, columns, rows) for id in range(1, dice.randint(*walls) + 1)]
    drawn = [wall for wall in drawn if not any(_cuts(wall, creature) for creature in placed)]
    ledges = {(dice.randrange(columns), dice.randrange(rows)): dice.choice((5, 10, -5)) for _ in range(8 * heights)}
    scene = Scene(
        1,
        "Random",
        tuple(map("".join, terrain)),
        heights=tuple((x, y, feet) for (x, y), feet in sorted(ledges.items())),
        walls=tuple(drawn),
        opened=frozenset(wall.id for wall in drawn if wall.opens and dice.random() < 0.3),
        creatures=tuple(placed),
    )
    game = new_game(load_ruleset(rules), scene)
    if not house:
        return game
    grid = game.rules.grid
    return with_grid(
        game,
        diagonals=dice.choice(("equal", "alternating", "euclidean", "manhattan")),
        flanking=True,
        cover=replace(grid.cover, method=dice.choice(("centre", "corners"))),
        areas=replace(grid.areas, squares=dice.choice(("centre", "half", "touch", "grid"))),
    )


def with_grid(game, **options):
    """The game under a house rule."""
    return game.but(rules=replace(game.rules, grid=replace(game.rules.grid, **options)))


class Turned:
    """One of the eight ways to turn or mirror a game's map."""

    def __init__(self, game, way):
        self.way, scene = way, game.scene
        self.size = scene.columns, scene.rows
        terrain = [row[::-1] if way & 1 else row for row in (scene.terrain[::-1] if way & 2 else scene.terrain)]
        turned = scene.but(
            terrain=tuple(map("".join, zip(*terrain, strict=True))) if way & 4 else tuple(terrain),
            heights=tuple((*self.square((x, y)), feet) for x, y, feet in scene.heights),
            walls=tuple(replace(wall, a=self.point(wall.a), b=self.point(wall.b)) for wall in scene.walls),
            creatures=tuple(c.but(at=self.square(c.at, c.span)) for c in scene.creatures),
        )
        self.game = game.with_scene(turned)

    def point(self, point):
        x = self.size[0] - point[0] if self.way & 1 else point[0]
        y = self.size[1] - point[1] if self.way & 2 else point[1]
        return (y, x) if self.way & 4 else (x, y)

    def square(self, square, span=1):
        x, y = self.point((square[0] + span / 2, square[1] + span / 2))
        return round(x - span / 2), round(y - span / 2)


def _wall(dice, id, columns, rows):
    kind, style = dice.choice(WALL_KINDS), dice.random()
    x, y = dice.randint(0, columns), dice.randint(0, rows)
    if style < 0.5:
        length = dice.randint(1, 4)
        across = style < 0.25
        x, y = min(x, columns - across), min(y, rows - (not across))
        return Wall(id, (x, y), (min(columns, x + length), y) if across else (x, min(rows, y + length)), kind)
    parts = 2 if style < 0.75 else 64  # Halves make exact touches common.

    def near(value, most):
        return min(max(value + dice.randint(-2 * parts, 2 * parts) / parts, 0), most)

    a, b = (near(x, columns), near(y, rows)), (near(x, columns), near(y, rows))
    return Wall(id, a, b if a != b else (a[0], abs(a[1] - 1) if a[1] != 0.5 else 0), kind)


def _cuts(wall, creature):
    (x, y), span = creature.at, creature.span
    core = shapely.box(x + 0.49, y + 0.49, x + span - 0.49, y + span - 0.49)
    return core.intersects(shapely.LineString((wall.a, wall.b)))
