import sys
import zlib

import msgspec

from vtt.geometry.sight_mask import EMPTY, of_disc
from vtt.model.fog import Fog


def test_explored_ground_comes_back_from_a_save():
    fog = Fog("sight").with_explored(of_disc((30, 17), 11, (60, 40)))
    assert msgspec.json.decode(msgspec.json.encode(fog), type=Fog).explored == of_disc((30, 17), 11, (60, 40))


def test_a_damaged_tile_counts_as_unexplored():
    assert Fog("hand", ((b"junk", zlib.compress(b"\xff" * 9), b""),)).explored == EMPTY


def test_fog_moves_with_a_map_that_is_resized():
    fog = Fog("hand").with_explored(of_disc((5, 5), 3, (10, 10)))
    assert fog.shifted(7, -4, (13, 6)).explored == of_disc((12, 1), 3, (13, 6))


def test_a_thousand_steps_of_history_share_their_tiles():
    fogs, size = [Fog("sight")], (200, 200)
    for step in range(1000):
        at = (step % 200, step // 200 * 40 + 10)
        fogs.append(fogs[-1].with_explored(fogs[-1].explored | of_disc(at, 8, size)))
    parts = {id(part): part for fog in fogs for row in fog.tiles for part in (fog.tiles, row, *row)}
    assert sum(map(sys.getsizeof, parts.values())) < 3_000_000
