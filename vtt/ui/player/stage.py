"""The geometry of the players' screen.

Three spaces, all in logical pixels. The *picture* has the map upright. The *table* is what people in the room see: the
picture after its quarter turns. The *window* is the table after keystone and mirroring, which the optics then undo.
"""

import math

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSize
from PySide6.QtGui import QPolygonF, QScreen, QTransform

from vtt.geometry.squares import Square
from vtt.ui.board.camera import Camera
from vtt.ui.player.mount import SIDES, UNSKEWED, Mount, Side, load_mount
from vtt.ui.player.staging import Shot

PLAIN_SIZE = QSize(960, 540)  # of the window, while it is not full screen
ORDER_UNITS, PARTY_UNITS = 6.0, 12.4  # the depth of the turn order along an edge, and of the party along the first
_FEWEST_FITTED = 9  # squares along the shorter side, so that one small room is not blown up
_UNMEASURED_SQUARES = 32  # along the window's diagonal


class Stage(Struct, frozen=True):
    mount: Mount
    width: int
    height: int
    screen_diagonal: float  # in logical pixels, which is why true scale holds at any system scaling

    @property
    def table(self) -> QRectF:
        return QRectF(0, 0, self.width, round(self.height * self.mount.stretch))

    @property
    def picture(self) -> QRectF:
        return self.table.transposed() if self.mount.turns % 2 else self.table

    @property
    def unit(self) -> float:
        """Lettering is sized in hundredths of the shorter side, so it reads alike at any resolution."""
        return min(self.table.width(), self.table.height()) / 100

    @property
    def square(self) -> float:
        """Logical pixels a square at true scale, or at a comfortable size until the display is measured."""
        if self.mount.diagonal is None:
            return math.hypot(self.width, self.height) / _UNMEASURED_SQUARES
        return self.screen_diagonal / self.mount.diagonal * self.mount.square_inches

    @property
    def warped(self) -> bool:
        """Whether the picture's pixels fall between the window's."""
        return self.mount.corners != UNSKEWED or self.mount.stretch != 1

    def seat(self, side: Side) -> tuple[QRectF, QTransform]:
        """The table as it is seen from one side, and the way from there to the table's space."""
        turns = SIDES.index(side)
        return self.table.transposed() if turns % 2 else self.table, self._turned(turns)

    @property
    def picture_to_table(self) -> QTransform:
        return self._turned(self.mount.turns)

    @property
    def table_to_picture(self) -> QTransform:
        return self.picture_to_table.inverted()[0]

    @property
    def picture_to_window(self) -> QTransform:
        transform = QTransform.fromScale(1, self.height / self.table.height())
        if self.mount.corners != UNSKEWED:
            skew = QTransform()
            corners = QPolygonF([QPointF(x * self.width, y * self.height) for x, y in self.mount.corners])
            QTransform.squareToQuad(corners, skew)
            transform = QTransform.fromScale(1 / self.table.width(), 1 / self.table.height()) * skew
        if self.mount.mirrored:
            transform = transform * QTransform(-1, 0, 0, 1, self.width, 0)
        return self.picture_to_table * transform

    def clear(self, strips: bool) -> QRectF:
        """The part of the picture that the turn order and the party leave free."""
        facing = self.mount.facing if strips else ()
        bottom, left, top, right = (
            (ORDER_UNITS * (side in facing) + PARTY_UNITS * (side in facing[:1])) * self.unit for side in SIDES
        )
        return self.table_to_picture.mapRect(self.table.marginsRemoved(QMarginsF(left, top, right, bottom)))

    def camera(self, shot: Shot, columns: int, rows: int, strips: bool = False) -> Camera:
        width, height = int(self.picture.width()), int(self.picture.height())
        if shot.centre is not None:
            return Camera(shot.centre, width / shot.across if shot.across else self.square, width, height)
        clear = self.clear(strips)
        fitted = Camera.fitting(columns, rows, int(clear.width()), int(clear.height()))
        if shot.part:
            left, top, right, bottom = shot.part
            size = max(right - left, _FEWEST_FITTED), max(bottom - top, _FEWEST_FITTED)
            closer = Camera.fitting(*size, fitted.width, fitted.height)
            middle = (left + right) / 2, (top + bottom) / 2
            fitted = replace(closer if closer.scale > fitted.scale else fitted, centre=middle)
        return replace(fitted, width=width, height=height).panned(clear.center() - self.picture.center())

    def seen_from(self, side: Side, step: Square) -> Square:
        """A step along the map's axes, as someone at that side sees it: x to their right, y toward them."""
        x, y = step
        for _ in range((self.mount.turns - SIDES.index(side)) % 4):
            x, y = -y, x
        return x, y

    def in_miniature(self, width: int, height: int) -> "Stage":
        """What the room sees, small enough for a preview of that size."""
        factor = min(width / self.table.width(), height / self.table.height())
        return Stage(
            self.mount.but(corners=UNSKEWED, mirrored=False, stretch=1.0),
            max(1, round(self.table.width() * factor)),
            max(1, round(self.table.height() * factor)),
            self.screen_diagonal * factor,
        )

    def _turned(self, turns: int) -> QTransform:
        origin = (self.table.topLeft(), self.table.topRight(), self.table.bottomRight(), self.table.bottomLeft())[turns]
        return QTransform.fromTranslate(origin.x(), origin.y()).rotate(90 * turns)


def shift_words(step: Square) -> str:
    """Such as "Move the minis 6 squares left and 1 up", for a step as its reader sees it."""
    parts = [
        (abs(count), words[count > 0])
        for count, words in zip(step, (("left", "right"), ("up", "down")), strict=True)
        if count
    ]
    (count, way), *more = parts
    rest = "".join(f" and {count} {way}" for count, way in more)
    return f"Move the minis {count} square{'' if count == 1 else 's'} {way}{rest}"


def screen_stage(screen: QScreen, size: QSize) -> Stage:
    diagonal = math.hypot(screen.size().width(), screen.size().height())
    return Stage(load_mount(screen), max(1, size.width()), max(1, size.height()), diagonal)
