"""Seeded maps to measure on. Creature 1 is of the party, and the party stands together."""

import math
import os
import random
from functools import cache
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage, QPainter

from vtt.advice.routes.finding import route
from vtt.geometry.terrain import DIFFICULT, FLOOR
from vtt.geometry.walls import Wall
from vtt.importers.opening import open_file
from vtt.model.creature import Creature
from vtt.model.features import Backdrop, Light
from vtt.model.fog import Fog
from vtt.model.game import new_game, picture_key
from vtt.model.scene import Scene
from vtt.pictures.decoding import encode
from vtt.rulesets.loading import load_ruleset
from vtt.storage.vttmap import save
from vtt.tactics.movement.space import free_square_near

CELL = 10  # squares to a room
PARTY = 4
PICTURE_SIDE = 8192
SAMPLE = "uvtt/dd-lich-tomb-webp.dd2vtt"


@cache
def built(name):
    """The maps of the benchmark. The sample is None unless `VTT_SAMPLES` names its folder."""
    return {
        "typical": lambda: pictured(typical(), 1640),
        "large": lambda: pictured(large(), PICTURE_SIDE),
        "forest": pillar_forest,
        "sample": sample,
        "drawn": large,
        "tenfold": tenfold,
    }[name]()


def wander(game, length):
    """The squares of a walk from room to room by the first hero, without those that others stand on."""
    dice, hero, squares = random.Random(1), game.scene.creature(1), []
    taken = {creature.at for creature in game.scene.creatures}
    while len(squares) < length:
        goal = tuple(dice.randrange(side // CELL - 1) * CELL + 5 for side in (game.scene.columns, game.scene.rows))
        if way := route(game.with_creature(hero), hero, [goal]):
            squares += [square for square in way.path[1:] if square not in taken]
            hero = hero.but(at=goal)
    return squares[:length]


def saved(name, folder):
    path = folder / f"{name}.vttmap"
    if not path.exists():
        save(built(name), path)
    return path


def pictured(game, width):
    """With a JPEG of grainy ground under it."""
    scene = game.scene
    grain = np.random.default_rng(1).integers(90, 170, (128, 128), np.uint32).repeat(4, 0).repeat(4, 1) * 0x010101
    image = QImage(width, width * scene.rows // scene.columns, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), QImage(grain.data, 512, 512, QImage.Format.Format_RGB32).copy())
    data, square = encode(image, "jpg", 80), width / scene.columns
    backdrop = Backdrop(picture_key(data), (image.width(), image.height()), (square, square))
    return game.with_scene(scene.but(backdrop=backdrop)).but(pictures={backdrop.picture: data})


def sample():
    """A Dungeondraft export with its own picture, walls, doors and lights, and twenty tokens round its middle."""
    path = Path(os.environ.get("VTT_SAMPLES", ""), SAMPLE)
    if not path.is_file():
        return None
    game = open_file(path, rules=load_ruleset("skirmish")).game
    game = game.with_scene(game.scene.but(fog=Fog("sight"), ambient="dark"))
    for creature in typical().scene.creatures:
        x, y = creature.at[0] - 24 + game.scene.columns // 2, creature.at[1] - 14 + game.scene.rows // 2
        at = min(max(x, 0), game.scene.columns - 1), min(max(y, 0), game.scene.rows - 1)
        game = game.with_creature(creature.but(at=free_square_near(game, creature, at) or at))
    return game


def typical(rules="skirmish", seed=1):
    """40x30 squares, 300 wall segments, 20 tokens, 10 lights."""
    return rooms_and_caves(40, 30, 300, 20, 10, rules, seed)


def large(rules="skirmish", seed=1):
    """200x200 squares, 10,000 wall segments, 200 tokens, 100 lights."""
    return rooms_and_caves(200, 200, 10_000, 200, 100, rules, seed)


def tenfold(rules="skirmish", seed=1):
    """Ten times the large map's walls, on ten times its ground."""
    return rooms_and_caves(630, 630, 100_000, 200, 100, rules, seed)


def pillar_forest(rules="skirmish", seed=1):
    """200x200 open squares with 2,500 pillars of four segments each, 200 tokens and 100 lights."""
    dice, lines = random.Random(seed), []
    for x, y in ((x, y) for x in range(0, 200, 4) for y in range(0, 200, 4)):
        left, top = x + dice.uniform(0.1, 0.5), y + dice.uniform(0.1, 0.5)
        corners = [(left, top), (left + 0.9, top), (left + 0.9, top + 0.9), (left, top + 0.9)]
        lines += [(corners[n - 1], corners[n], "wall") for n in range(4)]
    places = [(x + 2, y + 2) for x in range(0, 200, 4) for y in range(0, 200, 4)]
    return _game("Pillar forest", 200, 200, lines, places, 200, 100, rules, dice)


def rooms_and_caves(columns, rows, segments, tokens, lights, rules="skirmish", seed=1):
    """A grid of rooms, half of them jagged caves. Gaps and open doors join all but the last, which is sealed."""
    dice = random.Random(seed)
    cells = [(x, y) for y in range(0, rows, CELL) for x in range(0, columns, CELL)]
    sealed = cells[-1]
    lines, jagged = [], []
    for x, y in cells:
        # One way into each room from the left or from above is always open, which joins them all.
        way_in = "west" if y == 0 or (x > 0 and dice.random() < 0.5) else "north"
        cave = dice.random() < 0.5
        for side, dx, dy in (("west", 0, 1), ("north", 1, 0)):
            a, b, c, d = ((x + dx * n, y + dy * n) for n in (0, 4, 6, CELL))
            if (x if side == "west" else y) == 0 or (x, y) == sealed:
                lines.append((a, d, "wall"))
                continue
            (jagged if cave else lines).extend([(a, b, "wall"), (c, d, "wall")])
            if not cave:
                lines.append((b, c, "open" if side == way_in or dice.random() < 0.5 else "door"))
    lines += [((columns, 0), (columns, rows), "wall"), ((0, rows), (columns, rows), "wall")]
    pieces, spare = divmod(segments - len(lines), len(jagged))
    for index, (a, b, _) in enumerate(jagged):
        lines += _roughened(dice, a, b, pieces + (index < spare))
    places = [(x + dx, y + dy) for x, y in cells[:-1] for dx in range(2, 8) for dy in range(2, 8)]
    return _game("Rooms and caves", columns, rows, lines, places, tokens, lights, rules, dice)


def _roughened(dice, a, b, pieces):
    dx, dy = (b[0] - a[0]) / pieces, (b[1] - a[1]) / pieces
    across = (0, 1) if dx else (1, 0)
    bumps = [(n, dice.uniform(-0.9, 0.9) * math.sin(math.pi * n / pieces)) for n in range(1, pieces)]
    points = [a, *((a[0] + dx * n + across[0] * bump, a[1] + dy * n + across[1] * bump) for n, bump in bumps), b]
    return [(points[n], points[n + 1], "wall") for n in range(pieces)]


def _game(name, columns, rows, lines, places, tokens, lights, rules, dice):
    """The party and ten foes are near the middle; the other tokens are anywhere."""
    terrain = tuple("".join(DIFFICULT if dice.random() < 0.15 else FLOOR for _ in range(columns)) for _ in range(rows))
    walls = tuple(Wall(id, a, b, "door" if kind == "open" else kind) for id, (a, b, kind) in enumerate(lines, 1))
    middle = columns // 2 // CELL * CELL + 4, rows // 2 // CELL * CELL + 4
    places = sorted(places, key=lambda place: math.dist(place, middle))
    spots = [*places[:PARTY], *dice.sample(places[12:100], 10), *dice.sample(places[100:], tokens - PARTY - 10)]
    creatures = tuple(
        Creature(id, f"Hero {id}", at, "party", light=(20, 40) if id == 1 else None)
        if id <= PARTY
        else Creature(id, f"Goblin {id - PARTY}", at)
        for id, at in enumerate(spots, 1)
    )
    scene = Scene(
        1,
        name,
        terrain,
        walls=walls,
        opened=frozenset(id for id, (_, _, kind) in enumerate(lines, 1) if kind == "open"),
        ambient="dark",
        lights=tuple(Light(id, (x + 0.5, y + 0.5)) for id, (x, y) in enumerate(dice.sample(places, lights), 1)),
        creatures=creatures,
        fog=Fog("sight"),
    )
    return new_game(load_ruleset(rules), scene)
