"""Repeating surfaces, drawn at the resolution that a zoom needs."""

import math
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import islice, product
from random import Random

import numpy as np
import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, outlined, pen, polyline, slab, tint
from vtt.ui.board.scenery.noise import noise_grid, wash
from vtt.ui.board.scenery.pieces import LEAVES, foliage, lump, rocks, stones, tuft, varied
from vtt.ui.board.stamps import blank, painting

Artist = Callable[[QPainter, int], None]


def resolution(scale: float) -> int:
    """Pixels a square at which to draw art that will be shown at `scale`."""
    return int(min(128, max(8, 2 ** math.ceil(math.log2(scale * 0.9)))))


@lru_cache(maxsize=48)
def texture(name: str, pixels: int) -> QBrush:
    """A brush for a painter that works in squares."""
    period, artist = _TEXTURES[name]
    image = blank(period * pixels, period * pixels)
    with painting(image) as painter:
        painter.scale(pixels, pixels)
        artist(painter, period)
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(1 / pixels, 1 / pixels))
    return brush


@cache
def _grain_image() -> QImage:
    steps = np.arange(128) / 128
    octaves = [noise_grid(steps * n + n, steps * n, n) * weight for n, weight in ((4, 0.4), (12, 0.35), (48, 0.4))]
    return wash(np.sum(octaves, axis=0))


def _ground(painter: QPainter, period: int, colour: str | None, grain: float) -> None:
    if colour:
        painter.fillRect(QRectF(0, 0, period, period), QColor(colour))
    brush = QBrush(_grain_image())
    brush.setTransform(QTransform.fromScale(2 / 128, 2 / 128))
    painter.setOpacity(grain)
    painter.fillRect(QRectF(0, 0, period, period), brush)
    painter.setOpacity(1)


def _scatter(period: int, count: int, seed: int, reach: float = 0.3) -> Iterator[tuple[Random, Point]]:
    """Random places, each given again across any edge that it is near, with the same dice."""
    places = Random(seed)
    for n in range(count):
        x, y = places.uniform(0, period), places.uniform(0, period)
        for dx, dy in product((-period, 0, period), repeat=2):
            if -reach < x + dx < period + reach and -reach < y + dy < period + reach:
                yield Random(seed * 1000 + n), (x + dx, y + dy)


def _crack(painter: QPainter, chance: Random, at: Point, length: float, colour: QColor) -> None:
    heading, points = chance.uniform(0, math.tau), [at]
    for _ in range(4):
        heading += chance.uniform(-0.8, 0.8)
        points.append((points[-1][0] + math.cos(heading) * length / 4, points[-1][1] + math.sin(heading) * length / 4))
    painter.strokePath(polyline(points), pen(colour, 0.014))


_SLABS = (
    *[((0, 0, 1, 1),)] * 4,
    ((0, 0, 1, 0.5), (0, 0.5, 1, 0.5)),
    ((0, 0, 0.6, 1), (0.6, 0, 0.4, 0.45), (0.6, 0.45, 0.4, 0.55)),
    ((0, 0, 0.45, 0.4), (0.45, 0, 0.55, 0.4), (0, 0.4, 1, 0.6)),
    ((0, 0, 0.4, 1), (0.4, 0, 0.6, 1)),
)


def _flagstones(painter: QPainter, period: int) -> None:
    chance = Random(1)
    painter.fillRect(QRectF(0, 0, period, period), QColor("#857c6d"))
    for x, y in product(range(period), repeat=2):
        tone = varied(chance.choice(("#b3aa98", "#b0a898", "#b5aa95", "#aea898")), chance, 2)
        for left, top, width, height in chance.choice(_SLABS):
            colour, left, top = varied(tone, chance, 3), x + left + 0.011, y + top + 0.011
            painter.fillPath(slab(left, top, width - 0.022, height - 0.022, 0.05), colour.lighter(109))
            painter.fillPath(slab(left + 0.025, top + 0.025, width - 0.047, height - 0.047, 0.04), colour)
        if chance.random() < 0.25:
            _crack(painter, chance, (x + chance.uniform(0.35, 0.65), y + 0.5), 0.45, tint("#4a4338", 0.4))
    _ground(painter, period, None, 0.1)


def _earth(painter: QPainter, period: int) -> None:
    _ground(painter, period, "#98856b", 0.14)
    for chance, at in _scatter(period, 46, 2, 0.6):
        plate = polyline(lump(chance, at, chance.uniform(0.2, 0.55), 7, 0.4), closed=True)
        painter.fillPath(plate.translated(0.015, 0.025), tint("#3a2c1e", 0.07))
        painter.fillPath(plate, tint("#c0ae92", 0.17))
    for chance, at in _scatter(period, 22, 3, 0.7):
        _crack(painter, chance, at, 0.7, tint("#3a2c1e", 0.3))
    for chance, (x, y) in _scatter(period, 130, 4):
        radius = chance.uniform(0.012, 0.035)
        painter.fillPath(disc(x + 0.01, y + 0.012, radius), tint("#2d2216", 0.3))
        painter.fillPath(disc(x, y, radius), varied("#ad9d86", chance))


def _grass(painter: QPainter, period: int) -> None:
    _ground(painter, period, "#7c9a55", 0.11)
    for chance, at in _scatter(period, 420, 5):
        colour = tint(chance.choice(("#587c3e", "#628743", "#9db76b")), 0.65)
        tuft(painter, chance, at, chance.uniform(0.08, 0.15), colour)
    for chance, at in _scatter(period, 9, 6):
        colour = tint(chance.choice(("#f4f0dc", "#ecd56a", "#d8c8ec")), 0.85)
        for x, y in lump(chance, at, 0.18, 4, 0.8):
            painter.fillPath(disc(x, y, 0.022), colour)


@cache
def _cells(period: int, across: int) -> list[list[Point]]:
    """Irregular stones that fill the plane and repeat."""
    chance, step = Random(across), period / across
    shift = {cell: (chance.uniform(0.1, 0.9), chance.uniform(0.1, 0.9)) for cell in product(range(across), repeat=2)}
    lattice = list(product(range(-2, across + 2), repeat=2))
    seeds = np.add(lattice, [shift[x % across, y % across] for x, y in lattice]) * step
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.multipoints(seeds), ordered=True))
    kept = cells[[min(at) >= -1 and max(at) <= across for at in lattice]]
    corners = iter(shapely.get_coordinates(kept).tolist())
    return [list(islice(corners, count))[:-1] for count in shapely.get_num_coordinates(kept).tolist()]


def _stones(painter: QPainter, period: int, across: int, colour: str, top: float) -> None:
    each = []
    for n, points in enumerate(_cells(period, across)):
        chance = Random(n // (across + 2) % across * across + n % (across + 2) % across)
        if all(max(axis) > -0.1 and min(axis) < period + 0.1 for axis in zip(*points, strict=True)):
            each.append((points, varied(colour, chance, 10)))
    rocks(painter, each, 0.022, top)
    _ground(painter, period, None, 0.1)


def _forest(painter: QPainter, period: int) -> None:
    painter.fillRect(QRectF(0, 0, period, period), QColor("#16281b"))
    for y, x in product(range(-1, period + 1), repeat=2):
        chance = Random(x % period * period + y % period)
        at = x + chance.uniform(0.2, 0.8), y + chance.uniform(0.2, 0.8)
        foliage(painter, chance, at, chance.uniform(0.6, 0.85), QColor(chance.choice(LEAVES)).darker(125).name())


def _rubble(painter: QPainter, period: int, colour: str) -> None:
    chance, centres = Random(7), [(x + 0.5, y + 0.5) for x, y in product(range(period), repeat=2)]
    pebbles = [at for centre in centres for at in lump(chance, centre, 0.44, 9, 0.7)]
    stones(painter, chance, pebbles, (0.025, 0.05), colour)
    # Those of one square may lie on each other, so each round takes one from every square.
    for places in zip(*[lump(chance, centre, 0.32, 4, 0.45) for centre in centres], strict=True):
        stones(painter, chance, places, (0.075, 0.15), colour)


def _scrub(painter: QPainter, period: int) -> None:
    chance = Random(8)
    for x, y in product(range(period), repeat=2):
        for at in sorted(lump(chance, (x + 0.5, y + 0.62), 0.31, 6, 0.5), key=lambda point: point[1]):
            tuft(painter, chance, at, 0.3, varied("#36491f", chance), 5)
            tuft(painter, chance, at, 0.22, varied("#b3b562", chance), 4)


def _ripples(painter: QPainter, period: int) -> None:
    for chance, (x, y) in _scatter(period, period * period * 2, 9, 0.5):
        width, wave = chance.uniform(0.1, 0.18), QPainterPath()
        wave.moveTo(x - width, y)
        wave.quadTo(x - width / 2, y + width * 0.4, x, y)
        wave.quadTo(x + width / 2, y + width * 0.4, x + width, y)
        painter.strokePath(wave, pen(tint("#e2f6ff", chance.uniform(0.2, 0.55)), 0.02))


def _chevrons(painter: QPainter, _period: int) -> None:
    for y in (0.3, 0.56):
        mark = polyline(((0.3, y + 0.14), (0.5, y), (0.7, y + 0.14)))
        painter.strokePath(mark, pen(tint("black", 0.45), 0.09))
        painter.strokePath(mark, pen(tint("#fff6e0", 0.85), 0.04))


def _hatch(painter: QPainter, _period: int, crossed: bool) -> None:
    for n, way in product(range(-3, 7), (1, -1) if crossed else (1,)):
        line = polyline(((n / 3 + way * 1.5, -0.5), (n / 3 - way * 0.5, 1.5)))
        painter.strokePath(line, pen(tint("black", 0.3), 0.06))
        painter.strokePath(line, pen(tint("white", 0.4), 0.022))


def _blocks(painter: QPainter, _period: int) -> None:
    for y in (0.32, 0.56):
        outlined(painter, slab(0.26, y, 0.48, 0.12, 0.03), tint("white", 0.6), pen(tint("black", 0.5), 0.025))


_TEXTURES: dict[str, tuple[int, Artist]] = {
    "flagstones": (8, _flagstones),
    "earth": (8, _earth),
    "grass": (8, _grass),
    "masonry": (2, partial(_ground, colour="#6b6e78", grain=0.24)),
    "bedrock": (6, partial(_stones, across=9, colour="#2d2f38", top=0.75)),
    "cave rock": (6, partial(_stones, across=9, colour="#4b433f", top=0.55)),
    "crag": (4, partial(_stones, across=5, colour="#7b7a76", top=0.5)),
    "cobbles": (2, partial(_stones, across=7, colour="#948f86", top=0.65)),
    "ledges": (2, partial(_stones, across=4, colour="#978970", top=0.7)),
    "forest": (4, _forest),
    "rubble": (3, partial(_rubble, colour="#8f8a80")),
    "scree": (3, partial(_rubble, colour="#7f7466")),
    "scrub": (3, _scrub),
    "ripples": (4, _ripples),
    "chevrons": (1, _chevrons),
    "hatch": (1, partial(_hatch, crossed=False)),
    "crosshatch": (1, partial(_hatch, crossed=True)),
    "blocks": (1, _blocks),
}
