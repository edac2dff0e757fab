"""What lies on the floor: rough ground, water, slopes, low obstacles and changes of height."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor
from shapely.affinity import translate

from vtt.geometry.arrays import Flags
from vtt.geometry.squares import Square
from vtt.geometry.terrain import CLIMB, DIFFICULT, LOW, SOLID, WATER, outline
from vtt.ui.board.changes import INFLUENCE
from vtt.ui.board.ink import pen, tint
from vtt.ui.board.scenery.chunk import SIDE, Chunk, Coat
from vtt.ui.board.scenery.shapes import grown, organic, region, rows_path, segments_path, spread, to_path
from vtt.ui.board.scenery.styles import Style, style_named

OVERLAYS = {
    DIFFICULT: ("#c98a2e", 0.16, "hatch"),
    WATER: ("#2f8fd6", 0.26, "ripples"),
    CLIMB: ("#d9c08a", 0.14, "chevrons"),
    LOW: ("#8a8f9c", 0.2, "blocks"),
    SOLID: ("#0c0d12", 0.5, "crosshatch"),
}
# Rough ground shows no further than the next square, so it needs less of the margin than rock does.
_FAR = INFLUENCE - 1
_NEAR = np.s_[_FAR:-_FAR, _FAR:-_FAR]


def ground_coats(chunk: Chunk) -> Iterator[Coat]:
    style, origin = style_named(chunk.style), chunk.origin
    if (rough := chunk.mask(DIFFICULT)[_NEAR]).any():
        shingle = rough & spread(chunk.mask(WATER))[_NEAR]
        corner = origin[0] + _FAR, origin[1] + _FAR
        yield from _rough(style, corner, rough.tobytes(), shingle.tobytes())
    if (climb := chunk.mask(CLIMB)).any():
        slope = to_path(organic(_into_rock(chunk, climb), origin, 0.06))
        yield from (Coat(slope.translated(0.04, 0.06), tint(style.dark, 0.35)), Coat(slope, "ledges"))
        yield Coat(rows_path(climb, origin), "chevrons")
    if (water := chunk.mask(WATER)).any():
        yield from _water(chunk, water)
    yield from height_coats(chunk)
    if (low := chunk.mask(LOW)).any():
        ridge = (
            grown(region(low, origin), -0.2, True)
            if style.solid == "built"
            else grown(organic(low, origin, 0.06), -0.14)
        )
        path = to_path(ridge)
        for offset in (0.05, 0.11):
            yield Coat(path.translated(offset * 0.8, offset), tint(style.dark, 0.22))
        yield from (Coat(to_path(grown(ridge, 0.03)), tint(style.dark, 0.85)), Coat(path, "cobbles"))


@lru_cache(maxsize=256)
def _rough(style: Style, corner: Square, *masks: bytes) -> tuple[Coat, ...]:
    """Kept apart from its chunk, which changes with every wall and far square that the party uncovers."""
    rough, shingle = (np.frombuffer(mask, bool).reshape(SIDE + 2, -1) for mask in masks)
    return (
        Coat(to_path(organic(rough, corner, 0.08)), tint(style.rough_colour, 0.3)),
        Coat(rows_path(rough & ~shingle, corner), style.rough),
        Coat(rows_path(shingle, corner), "rubble"),
    )


def overlay_coats(chunk: Chunk) -> Iterator[Coat]:
    """Terrain over a picture, which must show through."""
    for kind, (colour, alpha, pattern) in OVERLAYS.items():
        if (mask := chunk.mask(kind)).any():
            squares = rows_path(mask, chunk.origin)
            yield from (Coat(squares, tint(colour, alpha)), Coat(squares, pattern))
            yield Coat(segments_path(outline(mask) + chunk.origin * 2), pen(tint(colour, 0.6), 0.03, flat=True))
    yield from height_coats(chunk)


def height_coats(chunk: Chunk) -> Iterator[Coat]:
    """Each step up is paler, and casts a shadow on what lies below."""
    heights = chunk.heights
    if not heights.any():
        return
    for feet in sorted(set(heights[heights != 0].tolist())):
        heights = np.where(_into_rock(chunk, chunk.heights == feet), feet, heights)
    levels = sorted(set(heights.ravel().tolist()))
    for feet in levels:
        if feet:
            strength = min(0.3, 0.1 + abs(feet) * 0.008)
            colour = tint("#fff8e4", strength) if feet > 0 else tint("#0a0c18", strength + 0.1)
            yield Coat(rows_path(heights == feet, chunk.origin), colour)
    for feet in levels[1:]:
        upper = region(heights >= feet, chunk.origin)
        for reach in (0.07, 0.16, 0.28):
            cast = translate(grown(upper, reach * 0.7), reach * 0.5, reach * 0.5)
            yield Coat(to_path(cast - upper), tint("#0a0c18", 0.13))
        yield Coat(to_path(upper - grown(upper, -0.07, True)), tint("#fff8e4", 0.4))
        yield Coat(to_path(upper), pen(tint("#1c1a18", 0.8), 0.035, flat=True))


def _water(chunk: Chunk, mask: Flags) -> Iterator[Coat]:
    style = style_named(chunk.style)
    mask = _into_rock(chunk, mask)
    pool = (
        grown(grown(region(mask, chunk.origin), -0.15), 0.13)
        if style.solid == "built"
        else organic(mask, chunk.origin, 0.12, 5)
    )
    colour, surface = QColor(style.water), to_path(pool)
    yield Coat(to_path(grown(pool, 0.1)), tint("#c9bd8e", 0.75) if style.solid == "grown" else tint(style.dark, 0.3))
    yield Coat(surface, colour.lighter(150))
    for depth, darker in ((0.03, 86), (0.14, 94), (0.3, 102), (0.52, 110), (0.85, 118), (1.3, 126)):
        if (deeper := grown(pool, -depth)).is_empty:
            break
        yield Coat(to_path(deeper), colour.darker(darker))
    yield Coat(surface, "ripples")


def _into_rock(chunk: Chunk, mask: Flags) -> Flags:
    """Carried on under the rock beside it, so that no strip of floor shows between them."""
    return mask | (spread(mask) & chunk.mask(SOLID))
