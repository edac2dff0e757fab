"""What a GM does all evening, on every map. Each gesture gives its times in milliseconds."""

import math
import random
from collections import Counter
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.benchmarks import maps
from tests.benchmarks.rig import FULL_HD, ULTRA_HD
from tests.benchmarks.timing import Row, at_most, spread
from tests.ui.driver import PLAIN, RIGHT
from vtt.advice.routes.finding import route
from vtt.engine.creatures.roster import PlaceCreatures
from vtt.engine.map.walls import ToggleDoor
from vtt.memo import forget_all
from vtt.model.fight import TableRolls
from vtt.projection.map_views import backdrop_view
from vtt.tactics.movement.space import free_square_near
from vtt.ui.board.backdrop import pyramid_of

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
MAPS = ["typical", "large", "drawn", "forest", "sample"]
ROUNDS = 3


def _spiral(centre, count):
    """Different squares, from two to nine squares away."""
    turns = ((2 + 7 * n / count, n * 0.45) for n in range(count))
    return list(
        dict.fromkeys((round(centre[0] + r * math.cos(a)), round(centre[1] + r * math.sin(a))) for r, a in turns)
    )


def drag(rig):
    squares = [square for square in _spiral(rig.hero.at, 50) if rig.desk.game.scene.holds(square)]
    rig.gm.press(rig.hero.at)
    times = [rig.time(rig.gm.point, square, both=False) for square in squares]
    rig.gm.key("Esc")
    rig.gm.release(rig.hero.at)
    return times


def aim(rig):
    rig.gm.key("A")
    corners = [(x + 0.1, y + 0.1) for x, y in _spiral(rig.hero.at, 50) if rig.desk.game.scene.holds((x, y))]
    times = [rig.time(rig.gm.point, corner, both=False) for corner in corners]
    rig.gm.key("V")
    return times


def step(rig, count=20):
    """By the arrow keys, to squares that it has not stood on where there are any, so that sight is worked out anew."""
    dice, visits, times = random.Random(1), Counter([rig.hero.at]), []
    for number in range(count):
        if number % 3 == 2 and rig.desk.game.scene.fight:
            rig.new_fight()  # before its movement runs out
        game, hero = rig.desk.game, rig.hero
        ways = {key: route(game, hero, [(hero.at[0] + dx, hero.at[1] + dy)]) for key, (dx, dy) in ARROWS.items()}
        ways = {key: way for key, way in ways.items() if way and len(way.path) == 2 and not way.provokes}
        key = min(ways, key=lambda key: visits[ways[key].path[-1]] + dice.random())
        times.append(rig.time(rig.gm.key, key))
        assert rig.hero.at == ways[key].path[-1], rig.gm.toasts
        visits[rig.hero.at] += 1
        rig.rest()
    return times


def _doors(rig):
    """Stands the hero before each of the nearest shut doors in turn, and gives the door's middle."""
    scene, at = rig.desk.game.scene, rig.hero.at
    shut = [wall for wall in scene.walls if wall.kind == "door" and not wall.locked]
    for door in sorted(shut, key=lambda door: math.dist(door.a, at))[:6]:
        if door.id in scene.opened:
            rig.desk.do(ToggleDoor(door.id))
        x, y = (door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2
        for distance in (2, -2):
            beside = (int(x) + distance, int(y)) if door.a[0] == door.b[0] else (int(x), int(y) + distance)
            if scene.holds(beside) and rig.desk.do(PlaceCreatures((1,), beside)):
                rig.look_at_hero()
                rig.gm.press((float(x), float(y)))
                yield door, (float(x), float(y))


def door(rig, undoing=False):
    times = []
    for wall, middle in _doors(rig):
        opening = rig.time(partial(rig.gm.release, middle), both=False)
        assert wall.id in rig.desk.game.scene.opened
        rig.rest()
        undo = rig.time(partial(rig.gm.key, "Ctrl+Z"), both=False)
        assert wall.id not in rig.desk.game.scene.opened
        times.append(undo if undoing else opening)
    return times


def attack(rig):
    """From the click on a foe beside the hero to the first frame that shows the result."""
    game, times = rig.desk.game, []
    foe = next(creature for creature in game.scene.creatures if creature.side == "foe" and creature.span == 1)
    beside = free_square_near(game, foe, rig.hero.at)
    rig.open(game.with_creature(foe.but(at=beside, hp=999, max_hp=999)).but(rolls=TableRolls(foes_defend=False)))
    for _ in range(8):
        rig.gm.key("1")
        rig.gm.press(beside)
        rig.rest()
        rolled = rig.desk.game.dice_rolled
        times.append(rig.time(partial(rig.gm.release, beside)))
        assert rig.desk.game.dice_rolled > rolled and not rig.desk.game.scene.pending, rig.gm.toasts
        rig.new_fight()
    return times


def next_turn(rig):
    times = []
    for _ in range(13):  # the party, and the foes near it
        before = rig.desk.game
        times.append(rig.time(partial(rig.gm.key, "N"), both=False))
        assert rig.desk.game is not before
        rig.rest()
    return times


def pan(rig, size=FULL_HD, pixels=12):
    """A right drag round a circle. The view is close enough for the typical map to fill it too."""
    rig.gm.window.resize(*size)
    rig.rest()
    if not rig.canvas.fitted:
        rig.canvas.centre_on((rig.desk.game.scene.columns / 2, rig.desk.game.scene.rows / 2))
        rig.canvas.zoom_by(1.5 * size[0] / FULL_HD[0])
    rig.rest()
    handle, at, times = rig.gm.window.windowHandle(), QPoint(700, 500), []
    QTest.mousePress(handle, RIGHT, PLAIN, at - QPoint(20, 0))
    QTest.mouseMove(handle, at)
    rig.rest()
    for number in range(60):
        at += QPoint(round(pixels * math.cos(number / 10)), round(pixels * math.sin(number / 10)))
        times.append(rig.time(QTest.mouseMove, handle, at, both=False))
    QTest.mouseRelease(handle, RIGHT, PLAIN, at)
    rig.gm.window.resize(*FULL_HD)
    return times


GESTURES = {
    "drag": ("pointer move while dragging", drag, 2),
    "aim": ("pointer move while aiming", aim, 2),
    "step": ("a token's step", step, 2),
    "door": ("a door opens", door, 3),
    "undo": ("undo", partial(door, undoing=True), 3),
    "attack": ("an attack, to the first frame of its result", attack, 3),
    "turn": ("next turn", next_turn, 3),
    "pan": ("pan at 1080p", pan, 1.5),
    "pan4k": ("pan at 4K", partial(pan, size=ULTRA_HD), 1.5),
}


def rows(rig, keys, names):
    """The two maps of a ratio take turns, so that a slow spell of the machine falls on both."""
    games = {name: game for name in names if (game := maps.built(name))}
    _kept_decoded = [pyramid_of(view.picture) for game in games.values() if (view := backdrop_view(game))]
    for key in keys:
        what, gesture, most = GESTURES[key]
        wanted = [name for name in games if name != "drawn" or key in ("step", "pan")]  # the others draw no ground
        compared = [name for name in wanted if name in ("typical", "large")]
        times = {name: [] for name in wanted}
        for name in (*compared * (ROUNDS - 1), *wanted):
            forget_all()
            times[name] += gesture(rig.open(games[name]))
        if len(compared) == 2:
            yield at_most(what, times.pop("large"), "typical map", times.pop("typical"), most)
        yield from (Row(f"{what}, {name}", spread(samples)) for name, samples in times.items() if samples)
