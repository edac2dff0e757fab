"""Regions of a map as packed bits, so that joining or comparing those of a whole map takes microseconds."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from vtt import limits
from vtt.geometry.squares import Point

CELLS = 16  # along a square's side
WORD = 64  # cells in a word; the lowest bit is the leftmost

Words = NDArray[np.uint64]
_Floats = NDArray[np.float64]
_Ints = NDArray[np.intp]
Window = tuple[int, int, int, int]  # left, top, right, bottom: across in words, down in cells
MapSize = tuple[int, int]  # a map's columns and rows

_ONES = np.uint64(2**WORD - 1)
# A cell is sampled a hair off its centre, so that no wall with round coordinates runs through the sample.
_SAMPLE = np.array((0.500137, 0.500059))
_ROW_BITS = (limits.MAP_SIDE * CELLS).bit_length()  # a place is its row, shifted by this, and its cell in the row
# A big region is grown in bands of so many rows, which fit the processor's cache and often trim to little.
_BAND, _BAND_BYTES = 384, 200_000


class Mask(Struct, frozen=True):
    """Always trimmed to its content, so equal regions are equal records."""

    left: int = 0
    top: int = 0
    wide: int = 0
    data: bytes = b""

    def __repr__(self) -> str:
        return f"Mask({int(np.bitwise_count(self.words).sum())} cells within {self.box})"

    def __bool__(self) -> bool:
        return bool(self.data)

    @property
    def window(self) -> Window:
        return self.left, self.top, self.left + self.wide, self.top + len(self.data) // (8 * self.wide or 1)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Whole squares that hold it: left, top, right, bottom."""
        left, top, right, bottom = self.window
        return left * WORD // CELLS, top // CELLS, right * WORD // CELLS, -(-bottom // CELLS)

    @property
    def words(self) -> Words:
        return np.ndarray((len(self.data) // (8 * self.wide or 1), self.wide or 1), np.uint64, self.data)

    def within(self, window: Window) -> Words:
        """A fresh array of the words in a window."""
        left, top, right, bottom = window
        result = np.zeros((bottom - top, right - left), np.uint64)
        if shared := overlap(window, self.window):
            result[_slices(shared, window)] = self.words[_slices(shared, self.window)]
        return result

    def holds(self, points: ArrayLike) -> NDArray[np.bool_]:
        """Whether each point (x and y on the last axis, in squares) is in the region."""
        cells = np.floor(np.asarray(points, np.float64) * CELLS).astype(np.intp)
        x, y = cells[..., 0] - self.left * WORD, cells[..., 1] - self.top
        words = self.words
        inside = (x >= 0) & (x < self.wide * WORD) & (y >= 0) & (y < len(words))
        if self:
            inside &= (words[y * inside, x * inside // WORD] >> (x % WORD).astype(np.uint64) & 1) != 0
        return np.asarray(inside, bool)

    def squares(self, size: MapSize, inset: int = 0) -> NDArray[np.bool_]:
        """Indexed [y, x]: the squares that it touches, not counting a rim of `inset` cells in each."""
        columns, rows = size
        lanes = self.within(whole_window(size)).view(np.uint16).reshape(rows, CELLS, -1)
        touched = np.bitwise_or.reduce(lanes[:, inset : CELLS - inset, :columns], axis=1)
        return np.asarray(touched & ((1 << CELLS - inset) - (1 << inset)), bool)

    def __or__(self, other: "Mask") -> "Mask":
        return union((self, other))

    def __and__(self, other: "Mask") -> "Mask":
        own, others = self.window, other.window
        shared = overlap(own, others)
        if shared is None:
            return EMPTY
        return packed(self.words[_slices(shared, own)] & other.words[_slices(shared, others)], shared)

    def __sub__(self, other: "Mask") -> "Mask":
        shared = overlap(self.window, other.window)
        if shared is None:
            return self
        words = self.words.copy()
        words[_slices(shared, self.window)] &= ~other.words[_slices(shared, other.window)]
        return packed(words, self.window)

    def __xor__(self, other: "Mask") -> "Mask":
        if not self or not other:
            return self or other
        window = around((self, other))
        return packed(self.within(window) ^ other.within(window), window)

    def grown(self, cells: int) -> "Mask":
        """With a rim of up to a word's width added all round. Its corners are cut, to be nearly round."""
        if not self:
            return self
        left, top, right, bottom = self.window
        if len(self.data) > _BAND_BYTES and bottom - top > _BAND:
            bands = (packed(self.words[y : y + _BAND], (left, top + y)) for y in range(0, bottom - top, _BAND))
            return union(band.grown(cells) for band in bands)
        window = left - 1, top - cells, right + 1, bottom + cells
        words = self.within(window)
        flat = words.reshape(-1)
        for step in range(cells):
            flat = _stepped(flat, words.shape[1], diagonally=not step % 2)
        return packed(flat.reshape(words.shape), window)

    def flooded(self, room: "Mask", steps: int) -> "Mask":
        """The cells of `room` that are so many steps or fewer from this region, going through `room` alone."""
        left, top, right, bottom = room.window
        window = left, top, right + 1, bottom  # a blank word parts each row from the next
        allowed = room.within(window)
        flat = (self.within(window) & allowed).reshape(-1)
        for _ in range(steps):
            flat = _stepped(flat, allowed.shape[1], diagonally=True) & allowed.reshape(-1)
        return packed(flat.reshape(allowed.shape), window)

    def shifted(self, columns: int, rows: int) -> "Mask":
        """Moved by whole squares."""
        if not self:
            return self
        words, lanes = divmod(columns, WORD // CELLS)
        moved = np.pad(self.words.view(np.uint16), ((0, 0), (lanes, WORD // CELLS - lanes)))
        return packed(moved.view(np.uint64), (self.left + words, self.top + rows * CELLS))


EMPTY = Mask()


def _stepped(flat: NDArray[Any], stride: int, *, diagonally: bool) -> Words:
    """Rows laid end to end, with each cell's neighbours added."""
    across: Words = flat | flat << 1 | flat >> 1
    across[1:] |= flat[:-1] >> WORD - 1
    across[:-1] |= flat[1:] << WORD - 1
    source = across.copy() if diagonally else flat
    across[stride:] |= source[:-stride]
    across[:-stride] |= source[stride:]
    return across


def packed(words: Words, corner: tuple[int, ...]) -> Mask:
    """The mask of an array whose first word is at the left and top given by `corner`."""
    filled, wide = (words != 0).tobytes(), words.shape[1]
    first = filled.find(1)
    if first < 0:
        return EMPTY
    top, bottom, left, right = first // wide, filled.rfind(1) // wide + 1, 0, wide
    while 1 not in filled[top * wide + left : bottom * wide : wide]:
        left += 1
    while 1 not in filled[top * wide + right - 1 : bottom * wide : wide]:
        right -= 1
    return Mask(corner[0] + left, corner[1] + top, right - left, words[top:bottom, left:right].tobytes())


def union(masks: Iterable[Mask]) -> Mask:
    parts = [mask for mask in masks if mask]
    if len(parts) < 2:
        return parts[0] if parts else EMPTY
    window = around(parts)
    words = parts[0].within(window)
    for part in parts[1:]:
        words[_slices(part.window, window)] |= part.words
    return Mask(window[0], window[1], words.shape[1], words.tobytes())


def overlap(a: Window, b: Window) -> Window | None:
    left, top, right, bottom = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def whole_window(size: MapSize) -> Window:
    return 0, 0, -(-size[0] * CELLS // WORD), size[1] * CELLS


def of_squares(marked: NDArray[np.bool_]) -> Mask:
    """The region of the marked squares, which are indexed [y, x]."""
    lanes = np.pad(marked, ((0, 0), (0, -marked.shape[1] % (WORD // CELLS)))) * np.uint16(0xFFFF)
    return packed(np.repeat(np.ascontiguousarray(lanes).view(np.uint64), CELLS, axis=0), (0, 0))


def of_edges(tops: NDArray[np.bool_], lefts: NDArray[np.bool_]) -> Mask:
    """The first row of cells in each square marked in `tops`, and the first column in each marked in `lefts`."""
    rows, columns = tops.shape
    lanes = np.zeros((rows, CELLS, columns + -columns % (WORD // CELLS)), np.uint16)
    lanes[:, :, :columns] = lefts[:, None]
    lanes[:, 0, :columns][tops] = 0xFFFF
    return packed(lanes.reshape(rows * CELLS, -1).view(np.uint64), (0, 0))


def of_polygon(corners: ArrayLike, size: MapSize) -> Mask:
    return _of_rings(_edges(np.asarray(corners, np.float64)), size)


def of_shapes(polygons: NDArray[np.object_], size: MapSize) -> Mask:
    """The region of shapely polygons that don't overlap."""
    return _of_rings(sides(polygons), size)


def sides(polygons: NDArray[np.object_]) -> _Floats:
    """Rows of x1, y1, x2, y2."""
    points, ring = shapely.get_coordinates(shapely.get_rings(polygons), return_index=True)
    return np.hstack((points[:-1], points[1:])).compress(ring[:-1] == ring[1:], axis=0)


def of_disc(at: Point, radius: float, size: MapSize) -> Mask:
    (x, y), reach = np.multiply(at, CELLS) - _SAMPLE, radius * CELLS
    rows = np.arange(max(0, math.ceil(y - reach)), min(size[1] * CELLS, math.ceil(y + reach)))
    half = _half_chord(reach, rows - y)
    return _between(np.column_stack((_places(x - half, rows, size), _places(x + half, rows, size))).ravel())


def of_views(polygons: Sequence[_Floats], eyes: Sequence[Point], radius: float | None, size: MapSize) -> Mask:
    """The union of simple polygons that all wind one way, each cut to any radius round its eye."""
    edges = np.concatenate([_edges(corners) for corners in polygons])
    if radius is None:
        x, y, counts = _crossings(edges, 0, size[1] * CELLS)
    else:
        centres = np.multiply(eyes, CELLS) - _SAMPLE
        (across, down), reach = centres.repeat([len(corners) for corners in polygons], axis=0).T, radius * CELLS
        x, y, counts = _crossings(edges, *(np.ceil(down + way).clip(0, size[1] * CELLS) for way in (-reach, reach)))
        middle, half = across.repeat(counts), _half_chord(reach, y - down.repeat(counts))
        x = x.clip(middle - half, middle + half)
    return _wound(edges, x, y, counts, size)


def of_lines(segments: _Floats, radius: float, size: MapSize) -> Mask:
    """The cells within about `radius` squares of any of the segments, which are rows of x1, y1, x2, y2."""
    segments = segments[(segments[:, :2] != segments[:, 2:]).any(axis=1)]
    a, b = segments[:, :2], segments[:, 2:]
    along = (b - a) * (radius / np.hypot(*(b - a).T))[:, None]
    aside = along[:, ::-1] * (1, -1)
    corners = np.stack((a - along, a + aside, b + aside, b + along, b - aside, a - aside), axis=1)
    edges = np.concatenate((corners, np.roll(corners, -1, axis=1)), axis=2).reshape(-1, 4)
    return _wound(edges, *_crossings(edges, 0, size[1] * CELLS), size)


def _wound(edges: _Floats, x: _Floats, y: _Ints, counts: _Ints, size: MapSize) -> Mask:
    # The lowest bit says whether a crossing leads into its polygon or out of it.
    marked = np.sort(_places(x, y, size) << 1 | (edges[:, 1] > edges[:, 3]).repeat(counts))
    inside = (2 * (marked & 1) - 1).cumsum(dtype=np.int32) != 0
    return _between(marked[np.diff(inside, prepend=False)] >> 1)


def _edges(corners: _Floats) -> _Floats:
    return np.hstack((corners, np.concatenate((corners[1:], corners[:1]))))


def _of_rings(edges: _Floats, size: MapSize) -> Mask:
    """The inside of closed rings, by the even-odd rule, as far as it lies on the map. Edges are x1, y1, x2, y2."""
    x, y, _ = _crossings(edges, 0, size[1] * CELLS)
    return _between(np.sort(_places(x, y, size)))


def _crossings(edges: _Floats, top: int | _Floats, bottom: int | _Floats) -> tuple[_Floats, _Ints, _Ints]:
    """Where the edges cross the rows from `top` to before `bottom`, in cells, and how many rows each edge crosses."""
    x1, y1, x2, y2 = (edges.reshape(-1, 2) * CELLS - _SAMPLE).reshape(-1, 4).T
    first, last = (np.minimum(np.maximum(np.ceil(end(y1, y2)), top), bottom) for end in (np.minimum, np.maximum))
    counts = (last - first).astype(np.intp)
    y = np.arange(counts.sum()) + (first.astype(np.intp) - counts.cumsum() + counts).repeat(counts)
    slope = (x2 - x1) / np.where(counts, y2 - y1, 1)
    return x1.repeat(counts) + (y - y1.repeat(counts)) * slope.repeat(counts), y, counts


def _half_chord(radius: float, aside: _Floats) -> _Floats:
    return np.sqrt(np.maximum(0, radius**2 - aside**2))


def _places(x: _Floats, y: _Ints, size: MapSize) -> NDArray[np.int32]:
    return np.asarray(y.astype(np.int32) << _ROW_BITS | np.ceil(x).clip(0, size[0] * CELLS).astype(np.int32))


def _between(places: NDArray[np.int32]) -> Mask:
    """The cells from each even place to the next. They are in order, with an even number in each row."""
    if not len(places):
        return EMPTY
    x, y = places & (1 << _ROW_BITS) - 1, places >> _ROW_BITS
    left, top = int(x.min()) // WORD, int(y[0])
    wide, high = int(x.max()) // WORD + 1 - left, int(y[-1]) + 1 - top
    word = ((y - top) * wide + x // WORD - left).astype(np.intp)
    # Whole words first, each as it is at its start; then each place flips the rest of its own word.
    fills = np.zeros(len(word) + 1, np.uint64)
    fills[1::2] = _ONES
    words = fills.repeat(np.diff(np.concatenate(([-1], word, [wide * high - 1]))))
    np.bitwise_xor.at(words, word, _ONES << (x & WORD - 1).astype(np.uint64))
    return packed(words.reshape(high, wide), (left, top))


def around(masks: Iterable[Mask]) -> Window:
    lefts, tops, rights, bottoms = zip(*(mask.window for mask in masks), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _slices(part: Window, whole: Window) -> tuple[slice, slice]:
    return slice(part[1] - whole[1], part[3] - whole[1]), slice(part[0] - whole[0], part[2] - whole[0])
