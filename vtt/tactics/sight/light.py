"""How well lit a square is."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from vtt.geometry.squares import FEET_PER_SQUARE, Point, Square, block, centre
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.features import Light
from vtt.model.game import Game
from vtt.model.scene import LightLevel, Scene
from vtt.tactics.barriers import Barriers, barriers
from vtt.tactics.ground import Ground, ground
from vtt.tactics.sight.lines import standpoint

LEVELS: tuple[LightLevel, ...] = ("dark", "dim", "bright")
_EDGE = 1e-9

_OpenLine = Callable[[Point, Point], bool]


class Source(NamedTuple):
    """A light that is shining. Radii are in squares."""

    at: Point
    bright: float
    dim: float
    colour: str
    carried: bool = False
    at_an_eye: bool = False  # one of the party holds it, so the sweep for its sight serves for its light too


def carried_source(creature: Creature) -> Source | None:
    if (shine := creature.shine) is None or max(shine) <= 0:
        return None
    bright, dim = shine[0] / FEET_PER_SQUARE, max(shine) / FEET_PER_SQUARE
    return Source(
        creature.centre, bright, dim, creature.light_colour, True, creature.side == "party" and creature.span == 1
    )


def placed_source(light: Light) -> Source | None:
    dim = max(light.bright, light.dim) / FEET_PER_SQUARE
    return Source(light.at, light.bright / FEET_PER_SQUARE, dim, light.colour) if light.on and dim > 0 else None


@memo(4)
def placed_sources(lights: tuple[Light, ...]) -> tuple[Source, ...]:
    return tuple(filter(None, map(placed_source, lights)))


@memo(8)
def carried_sources(creatures: tuple[Creature, ...]) -> tuple[Source, ...]:
    return tuple(filter(None, map(carried_source, _carriers(creatures))))


def _carried_as_if(scene: Scene, *moved: Creature) -> tuple[Source, ...]:
    """With the creatures in `moved` carrying their lights where they are said to stand."""
    carriers = {creature.id: creature for creature in (*_carriers(scene.creatures), *moved)}
    return tuple(filter(None, map(carried_source, carriers.values())))


@memo(8)
def _carriers(creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
    return tuple(creature for creature in creatures if creature.light or creature.glow)


def light_at(game: Game, square: Square) -> LightLevel:
    scene = game.scene
    return "bright" if scene.ambient == "bright" else LEVELS[level_at(scene, carried_sources(scene.creatures), square)]


def light_for(game: Game, viewer: Creature, target: Creature) -> LightLevel:
    """The light on the target's best-lit square, as the viewer's eyes have it."""
    scene = game.scene
    if scene.ambient == "bright":
        return "bright"
    shining = (
        _carried_as_if(scene, viewer, target) if viewer.shine or target.shine else carried_sources(scene.creatures)
    )
    best = max(level_at(scene, shining, square) + in_darkvision(viewer, square) for square in target.squares)
    return LEVELS[min(best, len(LEVELS) - 1)]


def lit_for(game: Game, viewer: Creature, target: Creature, places: Iterable[Square]) -> Iterator[Square]:
    """The places where the target, which carries no light, would not be in darkness to the viewer."""
    level = _levels(game.scene, carried_sources(game.scene.creatures))
    for at in places:
        if any(level(square) or in_darkvision(viewer, square) for square in block(at, target.span)):
            yield at


def in_darkvision(viewer: Creature, square: Square) -> bool:
    reach = viewer.darkvision / FEET_PER_SQUARE + _EDGE
    return viewer.darkvision > 0 and any(math.dist(own, square) <= reach for own in viewer.squares)


def level_at(scene: Scene, shining: tuple[Source, ...], square: Square) -> int:
    """As a place among `LEVELS`, by the scene's own lights and these."""
    return LEVELS.index("bright") if scene.ambient == "bright" else _levels(scene, shining)(square)


def _levels(scene: Scene, shining: tuple[Source, ...]) -> Callable[[Square], int]:
    is_open = _light_lines(barriers(scene), ground(scene))
    return _with_carried(is_open, _by_placed_lights(is_open, scene.lights), LEVELS.index(scene.ambient), shining)


@lru_cache(4)  # by value, as most turns move no light
def _with_carried(
    is_open: _OpenLine, placed: Callable[[Square], int], ambient: int, shining: tuple[Source, ...]
) -> Callable[[Square], int]:
    return lru_cache(2048)(lambda square: _brightest(is_open, shining, square, max(ambient, placed(square))))


@memo(4)
def _by_placed_lights(is_open: _OpenLine, lights: tuple[Light, ...]) -> Callable[[Square], int]:
    return lru_cache(2048)(partial(_brightest, is_open, placed_sources(lights)))


def _brightest(is_open: _OpenLine, shining: tuple[Source, ...], square: Square, best: int = 0) -> int:
    middle = centre(square)
    for source in shining:
        away = math.dist(source.at, middle) - _EDGE
        if away <= source.dim:
            level = 2 if source.bright > 0 and away <= source.bright else 1
            if level > best and is_open(source.at, middle):
                best = level
    return best


@memo(3)
def _light_lines(walls: Barriers, squares: Ground) -> _OpenLine:
    @lru_cache(4096)
    def is_open(light: Point, point: Point) -> bool:
        line = np.array([(*standpoint(walls, squares, light), *standpoint(walls, squares, point))])
        return light == point or not walls.blocked(line, SIGHT)[0]

    return is_open
