"""What the players have seen of a scene."""

import zlib
from typing import Literal

import numpy as np

from vtt import limits
from vtt.geometry.sight_mask import CELLS, EMPTY, WORD, MapSize, Mask, of_squares, packed, union
from vtt.geometry.terrain import Terrain
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.record import Record

FogMode = Literal["off", "sight", "hand"]
Tiles = tuple[tuple[bytes, ...], ...]

_TILE = 8 * CELLS  # cells a side
_TILE_WORDS = _TILE // WORD
_TILE_BYTES = _TILE * _TILE // 8
_BLANK = bytes(_TILE_BYTES)
_MOST_TILES = -(-limits.MAP_SIDE * CELLS // _TILE)


class Layout(Record, frozen=True):
    """The parts of a scene that stand in the world, under the same names. Only doors have unique ids here."""

    terrain: Terrain
    heights: tuple[tuple[int, int, int], ...] = ()
    walls: tuple[Wall, ...] = ()
    props: tuple[Prop, ...] = ()


class Fog(Record, frozen=True):
    mode: FogMode = "off"
    # Rows of deflated bitmaps, each 8 squares a side and empty where nothing is explored.
    # A change shares every tile and row that it leaves alone, so a long history stays small.
    tiles: Tiles = ()
    seen_open: frozenset[int] = frozenset()  # the doors that stood open when the party last saw them
    remembered: Layout | None = None  # the map as they take it to be, while some of it has changed out of their sight
    confines: bool = False  # set only on the players' picture of a game, where routes keep to explored ground

    @property
    def explored(self) -> Mask:
        known = _unpacked(self.tiles)
        if not known:
            known.append(union(_unpack_row(row, y) for y, row in enumerate(self.tiles[:_MOST_TILES])))
        return known[0]

    def with_explored(self, region: Mask) -> "Fog":
        changed = self.explored ^ region
        return self._rewritten(region, changed) if changed else self

    def with_more(self, seen: Mask) -> "Fog":
        new = seen - self.explored
        return self._rewritten(self.explored | new, new) if new else self

    def shifted(self, columns: int, rows: int, size: MapSize) -> "Fog":
        """For a map whose content has moved by whole squares, and which now has this size."""
        return self.with_explored(self.explored.shifted(columns, rows) & whole_map(size))

    def _rewritten(self, region: Mask, changed: Mask) -> "Fog":
        rows = list(self.tiles)
        left, top, _, bottom = changed.window
        rows += [()] * (-(-bottom // _TILE) - len(rows))
        for y in range(top // _TILE, -(-bottom // _TILE)):
            differs = np.bitwise_or.reduce(changed.words[max(0, y * _TILE - top) : (y + 1) * _TILE - top])
            row = list(rows[y])
            for x in {(left + word) // _TILE_WORDS for word in differs.nonzero()[0].tolist()}:
                tile = region.within((x * _TILE_WORDS, y * _TILE, (x + 1) * _TILE_WORDS, (y + 1) * _TILE)).tobytes()
                row += [b""] * (x + 1 - len(row))
                row[x] = zlib.compress(tile, 1) if tile != _BLANK else b""
            while row and not row[-1]:
                row.pop()
            if tuple(row) != rows[y]:
                rows[y] = tuple(row)
        while rows and not rows[-1]:
            rows.pop()
        tiles = tuple(rows)
        _unpacked(tiles)[:] = [region]
        return self.but(tiles=tiles)


@memo(2)
def whole_map(size: MapSize) -> Mask:
    return of_squares(np.ones(size[::-1], bool))


@memo(4)
def _unpacked(_tiles: Tiles) -> list[Mask]:
    """Holds their region, once it has been read from them or they have been written from it."""
    return []


@memo(2 * _MOST_TILES)
def _unpack_row(row: tuple[bytes, ...], y: int) -> Mask:
    if not row:
        return EMPTY
    words = np.frombuffer(b"".join(map(_inflate, row[:_MOST_TILES])), np.uint64).reshape(-1, _TILE, _TILE_WORDS)
    return packed(words.transpose(1, 0, 2).reshape(_TILE, -1), (0, y * _TILE))


def _inflate(tile: bytes) -> bytes:
    """A damaged tile counts as unexplored, which gives nothing away."""
    try:
        data = zlib.decompressobj().decompress(tile, _TILE_BYTES)
    except zlib.error:
        data = b""
    return data if len(data) == _TILE_BYTES else _BLANK
