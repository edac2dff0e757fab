"""Where a canvas is looking."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from vtt.geometry.squares import Point


class Camera(Struct, frozen=True):
    """Maps squares to the logical pixels of a surface. Turning and keystone are applied to the finished picture."""

    centre: Point
    scale: float  # logical pixels a square
    width: int
    height: int

    @classmethod
    def fitting(cls, columns: int, rows: int, width: int, height: int, margin: int = 0) -> "Camera":
        scale = min(max(1, width - 2 * margin) / columns, max(1, height - 2 * margin) / rows)
        return cls((columns / 2, rows / 2), scale, width, height)

    @property
    def bounds(self) -> QRectF:
        """The part of the map in view, in squares."""
        return QRectF(*self.to_map(QPointF(0, 0)), self.width / self.scale, self.height / self.scale)

    @property
    def transform(self) -> QTransform:
        origin = self.to_screen((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(
            (point[0] - self.centre[0]) * self.scale + self.width / 2,
            (point[1] - self.centre[1]) * self.scale + self.height / 2,
        )

    def to_map(self, pixel: QPointF) -> Point:
        return (
            (pixel.x() - self.width / 2) / self.scale + self.centre[0],
            (pixel.y() - self.height / 2) / self.scale + self.centre[1],
        )

    def panned(self, pixels: QPointF) -> "Camera":
        x, y = self.centre
        return replace(self, centre=(x - pixels.x() / self.scale, y - pixels.y() / self.scale))

    def zoomed(self, scale: float, about: QPointF) -> "Camera":
        """At another scale, with the point under `about` staying put."""
        zoomed = replace(self, scale=scale)
        return zoomed.panned(about - zoomed.to_screen(self.to_map(about)))
