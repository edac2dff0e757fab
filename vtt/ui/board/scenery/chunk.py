"""A block of the map with enough of its surroundings to be drawn alone, and the coats of paint that make it."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen

from vtt.geometry.arrays import Flags
from vtt.geometry.squares import Square
from vtt.geometry.walls import WallKind
from vtt.ui.board.changes import INFLUENCE
from vtt.ui.board.scenery.noise import Field

SIDE = 12
WINDOW = SIDE + 2 * INFLUENCE
WALL_KINDS: tuple[WallKind, ...] = ("wall", "window", "bars", "curtain", "railing")
PILLAR = len(WALL_KINDS)  # the code of a wall that runs round something


class Coat(NamedTuple):
    path: QPainterPath
    paint: str | QColor | QBrush | QPen  # a string names a texture; a pen strokes, all else fills


class Chunk(Struct, frozen=True):
    """Compared by value, so that its drawing is found again after an edit elsewhere, or an undo."""

    origin: Square  # of the window, which is the chunk and its margin
    style: str
    terrain: bytes
    height_bytes: bytes
    wall_bytes: bytes  # rows of x1, y1, x2, y2 and kind

    def mask(self, kind: str) -> Flags:
        found: Flags = np.frombuffer(self.terrain, np.uint8).reshape(WINDOW, WINDOW) == ord(kind)
        return found

    @property
    def heights(self) -> np.typing.NDArray[np.int32]:
        return np.frombuffer(self.height_bytes, np.int32).reshape(WINDOW, WINDOW)

    def walls(self, kind: WallKind) -> Field:
        rows = np.frombuffer(self.wall_bytes).reshape(-1, 5)
        found: Field = rows[rows[:, 4] % PILLAR == WALL_KINDS.index(kind), :4]
        return found

    @property
    def pillars(self) -> Field:
        rows = np.frombuffer(self.wall_bytes).reshape(-1, 5)
        found: Field = rows[rows[:, 4] == PILLAR, :4]
        return found
