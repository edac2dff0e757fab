"""Dungeons that come as cells of floor and rock, with no picture and no walls."""

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.squares import Square
from vtt.geometry.terrain import FLOOR, SOLID, WATER, Terrain
from vtt.geometry.walls import Wall, WallKind
from vtt.model.features import Prop

Step = tuple[int, int]

# A leaf through the very centre would leave a token in the doorway on neither side of it.
_OFF_CENTRE = 0.125
_TURNS = {(0, 1): 0, (-1, 0): 1, (0, -1): 2, (1, 0): 3}


def terrain_of(floor: NDArray[np.bool_], water: NDArray[np.bool_] | None = None) -> Terrain:
    codes = np.where(floor, ord(FLOOR), ord(SOLID)).astype(np.uint8)
    if water is not None:
        codes[water & floor] = ord(WATER)
    return tuple(row.tobytes().decode("ascii") for row in codes)


def walls_of(segments: NDArray[np.float64]) -> list[Wall]:
    return [Wall(0, (x1, y1), (x2, y2)) for x1, y1, x2, y2 in segments.tolist()]


def leaf(cell: Square, travel: Step, kind: WallKind, *, locked: bool = False) -> Wall:
    """A door across a cell. A secret one is flush with the wall that it is entered from, so no alcove betrays it."""
    (dx, dy), back = travel, 0.5 if kind == "secret" else _OFF_CENTRE
    x, y = cell[0] + 0.5 - dx * back, cell[1] + 0.5 - dy * back
    across, down = abs(dy) / 2, abs(dx) / 2
    return Wall(0, (x - across, y - down), (x + across, y + down), kind, locked=locked, gate=kind == "bars")


def stairs(flights: list[tuple[Square, Step]]) -> tuple[Prop, ...]:
    return tuple(Prop(id, cell, "stairs", "none", turns=_TURNS[down]) for id, (cell, down) in enumerate(flights, 1))


def is_marked(mask: NDArray[np.bool_], x: int, y: int) -> bool:
    return 0 <= y < mask.shape[0] and 0 <= x < mask.shape[1] and bool(mask[y, x])
