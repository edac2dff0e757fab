"""Telling the faces of walls from the ground in front of them.

An explored region runs a few cells past each wall, so that the wall can be drawn. What lies in those cells is on the
far side. They are found from the region alone: ground can be reached from well inside it without crossing a wall.
"""

from collections.abc import Iterable
from functools import lru_cache, partial
from weakref import proxy

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.lines import touch
from vtt.geometry.sight_mask import CELLS, EMPTY, WORD, MapSize, Mask, of_lines, of_shapes, packed, union, whole_window
from vtt.geometry.wall_index import as_lines, wall_segments, wall_stops, wall_tree
from vtt.geometry.walls import SIGHT, Wall
from vtt.memo import memo
from vtt.model.fog import whole_map
from vtt.model.scene import Scene
from vtt.tactics.knowledge.district import District, district_of, walls_in
from vtt.tactics.sight.objects import Objects, objects
from vtt.tactics.sight.regions import WALL_FACE
from vtt.tactics.sight.rock import Rock, rock

_HALF_A_LINE = 0.95 / CELLS  # squares: too thick to step across diagonally
_IN_FRONT = 1.7 / CELLS  # squares from a wall to the nearest point that is surely clear of its line
_NOOK = 12  # cells: how far a crack is followed, and how deep in rock its face may be
# Rows are worked out a band at a time, as a step changes few. Nothing further off than the margin bears on a cell.
_BAND, _MARGIN = 256, 3 * CELLS


def open_ground(scene: Scene, region: Mask) -> Mask:
    """A region without the faces of its walls, doors and rock."""
    if scene.fog.mode == "hand" and region == whole_map((scene.columns, scene.rows)):
        return region  # with all of it revealed, even the inside of a pillar is
    return _open_ground(_screens_round(scene, region), region, rock(scene))


def open_ground_by(scene: Scene, region: Mask, walls: Iterable[Wall]) -> Mask:
    """The same, but true only beside these walls, which is far less to work out."""
    ends = np.array([(*wall.a, *wall.b) for wall in walls]).reshape(-1, 2) * CELLS
    (left, top), (right, bottom) = (ends.min(axis=0) - _MARGIN - CELLS).astype(int), ends.max(axis=0) + _MARGIN + CELLS
    window = int(left) // WORD, int(top), int(right) // WORD + 1, int(bottom) + 1
    part = packed(region.within(window), window)
    return _without_faces(_screens_round(scene, region), part, rock(scene).mouths.plugs(region))


def in_front(points: NDArray[np.float64], along: NDArray[np.float64]) -> NDArray[np.float64]:
    """For points on walls, those on either side at which open ground means that the wall has been seen.

    The sides are a new first axis.
    """
    aside = along[..., ::-1] * (_IN_FRONT, -_IN_FRONT) / np.hypot(along[..., :1], along[..., 1:]).clip(1e-9)
    return np.stack((points + aside, points - aside))


def unscreened(walls: tuple[Wall, ...], probes: NDArray[np.float64]) -> NDArray[np.float64]:
    """The result of `in_front`, with those that another wall cuts off put off the map: a curtain may hide a door.

    They are indexed [side, place, piece]. The walls near a piece are looked up once for all of its probes.
    """
    bounds = np.hstack((probes.min(axis=(0, 1)), probes.max(axis=(0, 1))))
    pairs = wall_tree(walls).query(as_lines(bounds))
    piece, row = pairs[:, wall_stops(walls)[pairs[1]] & SIGHT != 0]
    ends = probes.take(piece, axis=2)
    lines = np.concatenate((ends * 0.52 + ends[::-1] * 0.48, ends), axis=3)
    side, place, pair = np.nonzero(touch(lines, wall_segments(walls)[row]))
    kept = probes.copy()
    kept[side, place, piece[pair]] = -1
    return kept


class _Band:
    """The walls in some rows of the map, with a margin above and below."""

    def __init__(self, segments: bytes, stone: Mask, size: MapSize, top: int) -> None:
        self.own, self.whole = _rows(size, top, top + _BAND), _with_margin(size, top)
        self.stone, lines = stone, of_lines(np.frombuffer(segments).reshape(-1, 4), _HALF_A_LINE, size)
        self.lines = ((lines & self.whole) | self.stone.grown(1)) - self.stone
        self.walls = self.lines | self.stone
        self.beside, self.face = self.walls.grown(WALL_FACE - 1), (lines & self.whole).grown(WALL_FACE) - stone
        self.faces = lru_cache(2)(partial(_faces, proxy(self)))  # of what is explored, and of what is in view


_band = lru_cache(64)(_Band)  # by value, so that a new wall costs only the bands that it lies in


class _Screens:
    def __init__(self, segments: NDArray[np.float64], stone: Mask, size: MapSize) -> None:
        tops, bottoms = np.sort(segments[:, 1::2] * CELLS).T

        def band(top: int, plugs: Mask) -> _Band:
            near = (bottoms > top - _MARGIN - 1) & (tops < top + _BAND + _MARGIN + 1)
            return _band(segments[near].tobytes(), (stone & _with_margin(size, top)) | plugs, size, top)

        self.size, self.band = size, lru_cache(64)(band)


def _screens_round(scene: Scene, region: Mask) -> _Screens:
    district = district_of(region)
    return _screens(walls_in(scene.walls, district), objects(scene), rock(scene), (scene.columns, scene.rows), district)


@memo(4)
def _screens(walls: tuple[Wall, ...], things: Objects, solid: Rock, size: MapSize, district: District) -> _Screens:
    """Doors count whether open or shut. Furniture and pillars don't, as they are seen whole."""
    segments = wall_segments(walls)
    screening = wall_stops(walls) & SIGHT != 0
    outlines = np.flatnonzero([wall.outline for wall in walls])
    middles = shapely.points((segments[outlines, :2] + segments[outlines, 2:]) / 2)
    screening[outlines[things.tree.query(middles, predicate="dwithin", distance=1e-6)[0]]] = False
    left, top, right, bottom = district
    window = left * CELLS // WORD, top * CELLS, right * CELLS // WORD, bottom * CELLS
    blocks, stone = things.shapes[things.drawn :], packed(solid.body.within(window), window)
    stone = stone - of_shapes(blocks, size) if len(blocks) else stone
    return _Screens(segments[screening], stone, size)


@memo(3)
def _open_ground(screens: _Screens, region: Mask, solid: Rock) -> Mask:
    return _without_faces(screens, region, solid.mouths.plugs(region))


def _without_faces(screens: _Screens, region: Mask, plugs: Mask) -> Mask:
    _, top, _, bottom = region.window
    faces = []
    for each in range(top // _BAND * _BAND, bottom, _BAND):
        rows = _with_margin(screens.size, each)
        # A party that has split up leaves most of the bands between its halves blank.
        if (part := region & rows) and (band := screens.band(each, plugs & rows)).walls:
            faces.append(band.faces(part))
    return region - union(faces)


def _faces(band: _Band, region: Mask) -> Mask:
    dark = (region.grown(1) & band.whole) - region  # only its edge matters
    # Rock is a face only at the fog's edge. Between two walls there may be no dark at all, where their rims meet.
    beyond = region & band.stone & dark.grown(_NOOK) if band.stone else EMPTY
    if doubtful := region & band.face:
        reached = _surely_ground(band, region, dark)
        # A wall's own line is ground only where both of its sides are, as in an open doorway.
        beyond |= doubtful - reached - (band.lines & reached.grown(2))
    return (beyond | (region & band.lines & (beyond | dark).grown(WALL_FACE - 1))) & band.own


def _surely_ground(band: _Band, region: Mask, dark: Mask) -> Mask:
    # Taking the rim off leaves the tips of sharp corners that lie beyond two walls, so start well clear of any wall.
    inner = region - dark.grown(WALL_FACE) - band.walls

    def spread(sure: Mask) -> Mask:
        return sure.flooded(inner, _NOOK).flooded(region - band.walls, WALL_FACE)

    ground = spread(inner - band.beside)
    # A crack that a creature could stand in is never clear of its walls, but it runs on further than any tip.
    if centres := (_centres(inner) & dark.grown(2 * WALL_FACE + 1)) - ground:
        # It also has a rim of its own, where a sealed wedge has only those of the ground on either side.
        centres &= (region - ground.grown(WALL_FACE + 2)).grown(WALL_FACE)
        round_centres = centres.flooded(inner, CELLS // 2 - 2)
        ground |= spread(round_centres.flooded(inner, 1) - round_centres)
    return ground


def _centres(region: Mask) -> Mask:
    """The cell at the centre of each square, where it is in the region."""
    words = np.zeros_like(region.words)
    words[(CELLS // 2 - region.top) % CELLS :: CELLS] = sum(1 << bit for bit in range(CELLS // 2, WORD, CELLS))
    return packed(words & region.words, region.window)


def _with_margin(size: MapSize, top: int) -> Mask:
    return _rows(size, top - _MARGIN, top + _BAND + _MARGIN)


@lru_cache(256)
def _rows(size: MapSize, top: int, bottom: int) -> Mask:
    window = 0, max(0, top), whole_window(size)[2], bottom
    return packed(whole_map(size).within(window), window)
