"""Solid ground and walls, and the shadows that they cast."""

from collections.abc import Iterator

import numpy as np
import shapely
from PySide6.QtGui import QBrush, QColor, QImage, QPainterPath, QTransform
from shapely.geometry.base import BaseGeometry

from vtt.geometry.arrays import Flags
from vtt.geometry.terrain import CLIMB, SOLID
from vtt.ui.board.ink import pen, tint
from vtt.ui.board.scenery.chunk import WINDOW, Chunk, Coat
from vtt.ui.board.scenery.cuts import cut_squares, exposed
from vtt.ui.board.scenery.noise import Field, blurred, noise_grid, wash
from vtt.ui.board.scenery.shapes import (
    NOTHING,
    grown,
    joined,
    joints,
    organic,
    region,
    segments_path,
    spread,
    to_path,
)
from vtt.ui.board.scenery.styles import style_named
from vtt.ui.board.stamps import blank, painting

_WALL = 0.12  # half the thickness of a free wall
_FACING = 0.3  # the thickness of the masonry that lines solid ground
_LONGEST_PILLAR = 9  # squares round; a longer outline is left hollow
_MORTAR = "#191a20"
_SAMPLES = 6  # a square, in a shadow


def rock_coats(chunk: Chunk) -> Iterator[Coat]:
    style, solid, origin = style_named(chunk.style), chunk.mask(SOLID), chunk.origin
    segments, cut, floor = chunk.walls("wall"), np.zeros_like(solid), NOTHING
    if style.solid != "grown":
        cut, floor = cut_squares(solid, origin, np.vstack((segments, chunk.walls("window"))))
        segments = exposed(segments, solid & ~cut, origin)
    lines = joined(segments)
    walls = grown(lines, _WALL, square=style.solid != "worn")
    if len(chunk.pillars):
        inside = shapely.get_parts(shapely.polygonize([joined(chunk.pillars)]))
        walls = shapely.union_all([walls, *inside[shapely.length(inside) < _LONGEST_PILLAR]])
    if style.solid == "grown":
        crags = crag_squares(chunk)
        woods, rock = to_path(grown(organic(solid & ~crags, origin), -0.12)), organic(crags, origin, 0.09)
        yield _floor_shade(chunk, [woods, to_path(rock), to_path(walls)])
        yield Coat(woods, "forest")
        yield from _worn(rock, "crag")
        yield from _masonry(walls, joints(lines, 0.5, _WALL))
        return
    rock = (region if style.solid == "built" else organic)(solid | cut, origin)
    if not floor.is_empty:
        beside = region(spread(cut) & ~cut & ~solid, origin) if style.solid == "worn" else NOTHING
        rock -= grown(floor | beside, 0.002, square=True)
    if style.solid == "worn":
        rock |= walls
        path = to_path(rock)
        yield _floor_shade(chunk, [path])
        yield from _worn(rock, style.rock)
        yield Coat(path, _depths(chunk, path))
    else:
        core = grown(rock, -_FACING, square=True)
        path = to_path(rock)
        yield _floor_shade(chunk, [path, to_path(walls)])
        if not rock.is_empty:
            yield from (Coat(path, style.rock), Coat(path, _depths(chunk, path)))
        centres = shapely.simplify(grown(rock, -_FACING / 2, square=True).boundary, 1e-3) if not rock.is_empty else rock
        free = lines if rock.is_empty else shapely.difference(lines, grown(rock, 0.05, square=True))
        across = np.vstack((joints(centres, 0.5, _FACING / 2 + _WALL), joints(free, 0.5, _WALL + 0.01)))
        yield from _masonry(walls if rock.is_empty else (rock - core) | walls, across)


def crag_squares(chunk: Chunk) -> Flags:
    """Outdoors, solid ground is bare rock beside a climb or a change of height, and trees elsewhere."""
    return spread(chunk.mask(CLIMB) | (chunk.heights != 0)) & chunk.mask(SOLID)


def _masonry(band: BaseGeometry, across: Field) -> Iterator[Coat]:
    if band.is_empty:
        return
    outline, face = to_path(band), to_path(grown(band, -0.022, square=True))
    yield from (Coat(outline, QColor(_MORTAR)), Coat(outline, pen(_MORTAR, 0.03, flat=True)))
    yield Coat(face.translated(-0.008, -0.01), QColor("#a3a6af"))
    yield Coat(face.translated(0.008, 0.012), "masonry")
    # Each joint is cut to the wall by sampling along it, which is far quicker than a true intersection.
    a, b = across[:, None, :2], across[:, None, 2:]
    samples = a + (b - a) * np.linspace(0, 1, 19)[:, None]
    shapely.prepare(band)
    inside, rows = shapely.contains_xy(band, samples[..., 0], samples[..., 1]), np.arange(len(across))
    ends = samples[rows, inside.argmax(axis=1)], samples[rows, -1 - inside[:, ::-1].argmax(axis=1)]
    mortar = segments_path(np.hstack(ends)[inside.any(axis=1)])
    yield Coat(mortar.translated(0.018, 0.018), pen(tint("#b4b7c0", 0.55), 0.016, flat=True))
    yield Coat(mortar, pen(_MORTAR, 0.026, flat=True))


def _worn(rock: BaseGeometry, surface: str) -> Iterator[Coat]:
    if not rock.is_empty:
        path = to_path(rock)
        yield Coat(path, surface)
        yield Coat(path, pen("#1b1715", 0.05))


def _cover(chunk: Chunk, paths: list[QPainterPath], samples: int) -> Field:
    """How much of each sample the paths cover."""
    image = blank(WINDOW * samples, WINDOW * samples)
    with painting(image) as painter:
        painter.scale(samples, samples)
        painter.translate(-chunk.origin[0], -chunk.origin[1])
        for path in paths:
            painter.fillPath(path, QColor("white"))
    return (np.frombuffer(image.constBits(), np.uint32) >> 24).reshape(image.height(), -1) / 255


def _brush(chunk: Chunk, image: QImage) -> QBrush:
    brush, step = QBrush(image), WINDOW / image.width()
    brush.setTransform(QTransform(step, 0, 0, step, *chunk.origin))
    return brush


def _floor_shade(chunk: Chunk, casters: list[QPainterPath]) -> Coat:
    """Soft shadows, and broad patches that hide the floor's repeat."""
    style, cover = style_named(chunk.style), _cover(chunk, casters, _SAMPLES)
    cast = np.roll(blurred(cover, 1), (1, 1), axis=(0, 1))
    steps = (np.arange(WINDOW * _SAMPLES) + 0.5) / _SAMPLES
    x, y = steps + chunk.origin[0], steps + chunk.origin[1]
    patches = noise_grid(x * 0.23, y * 0.23) * 0.1 + noise_grid(x * 0.7 + 9, y * 0.7) * 0.05
    strength = np.minimum(0.62, cast * 0.5 + blurred(cover, 4) * 0.36) + patches
    everywhere = QPainterPath()
    everywhere.addRect(*chunk.origin, WINDOW, WINDOW)
    return Coat(everywhere, _brush(chunk, wash(strength, style.dark, style.light)))


def _depths(chunk: Chunk, rock: QPainterPath) -> QBrush:
    """Rock fades into the dark away from the floor."""
    depth = blurred(_cover(chunk, [rock], 3), 3)
    return _brush(chunk, wash(np.clip((depth - 0.55) * 1.9, 0, 0.84), style_named(chunk.style).dark))
