"""The part of a map round a region, so that what the party knows costs what they have explored, not the whole map."""

from vtt.geometry.sight_mask import Mask
from vtt.geometry.wall_index import rows_near
from vtt.geometry.walls import Wall
from vtt.memo import Steady, memo

District = tuple[int, int, int, int]  # left, top, right and bottom, in squares

_BLOCK = 32  # squares; a district is made of whole blocks, so that it seldom changes as they explore
_MARGIN = 5  # squares; nothing further from a region bears on what is known of it

_steady = Steady[tuple[Wall, ...]](4)


def district_of(region: Mask) -> District:
    left, top, right, bottom = region.box
    x1, y1 = ((edge - _MARGIN) // _BLOCK * _BLOCK for edge in (left, top))
    x2, y2 = (-(-(edge + _MARGIN) // _BLOCK) * _BLOCK for edge in (right, bottom))
    return x1, y1, x2, y2


@memo(8)
def walls_in(walls: tuple[Wall, ...], district: District) -> tuple[Wall, ...]:
    """The same object after an edit elsewhere."""
    rows = rows_near(walls, district)
    return walls if len(rows) == len(walls) else _steady.keep(tuple(map(walls.__getitem__, rows.tolist())))
