"""Puts the layers of a view together."""

import math
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QRegion

from vtt.geometry.squares import Point
from vtt.ui.board.camera import Camera
from vtt.ui.board.doors import door_stamps
from vtt.ui.board.edge_labels import edge_stamps
from vtt.ui.board.layers import overlay_stamps
from vtt.ui.board.shade import ShadeLayer
from vtt.ui.board.stamps import SMOOTH, Stamp, Surface, differences, saved
from vtt.ui.board.tiles import Tiles
from vtt.ui.board.walking import Walks
from vtt.view.board import BoardView

_TILE_SECONDS = 0.03  # spent on tiles before the window gets its turn
_AHEAD_SECONDS = 0.004
_ZOOM_REST_MS = 70
_POLL_MS = 25


@dataclass(frozen=True)
class _Frame:
    view: BoardView
    surface: Surface
    options: tuple[object, ...]
    walkers: dict[int, Point]
    below: list[Stamp] = field(default_factory=list)  # under the shade
    above: list[Stamp] = field(default_factory=list)


class Renderer(QObject):
    """Draws views for one window, and keeps what makes the next frame cheap.

    With `blocking`, every frame is finished. Without, a frame may hold stand-ins, and `updated` asks for another.
    """

    updated = Signal()

    def __init__(
        self,
        parent: QObject | None = None,
        *,
        grid: bool = True,
        edge_labels: bool = True,
        blocking: bool = False,
        text_scale: float = 1.0,
        background: QColor | None = None,
    ) -> None:
        super().__init__(parent)
        self.grid = grid
        self.edge_labels = edge_labels
        self.blocking = blocking
        self.text_scale = text_scale
        self.background = background or QColor("#101216")
        self.walks = Walks(self)
        self._tiles = Tiles()
        self._shade = ShadeLayer()
        self._frame: _Frame | None = None
        self._reported: _Frame | None = None
        self._spoiled: list[QRectF] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._catch_up)

    @property
    def busy(self) -> bool:
        """Whether the last frame held stand-ins."""
        return self._frame is not None and not self._tiles.complete

    def paint(self, painter: QPainter, view: BoardView, camera: Camera, region: QRegion | None = None) -> None:
        """Fill the camera's rectangle. `region` is the part that needs it, where the painter is clipped to one."""
        frame = self._lay_out(view, camera, painter.device().devicePixelRatioF())
        surface = frame.surface
        self._draw_tiles()
        with saved(painter):
            painter.setClipRect(surface.rect, Qt.ClipOperation.IntersectClip)
            on_map = surface.camera.transform.mapRect(QRectF(0, 0, view.map.columns, view.map.rows))
            if not on_map.contains(surface.rect):
                painter.fillRect(surface.rect, self.background)
            self._tiles.paint(painter, surface)
            painter.setRenderHints(SMOOTH)
            _draw(painter, frame.below, region)
            if view.shade is not None:
                with saved(painter):
                    self._shade.paint(painter, view.shade, surface.camera)
            _draw(painter, frame.above, region)

    def damage(self, view: BoardView, camera: Camera, ratio: float) -> QRegion:
        """The part of the screen in which this frame differs from the one last asked about."""
        old, new = self._reported, self._lay_out(view, camera, ratio)
        spoiled, self._spoiled, self._reported = self._spoiled, [], new
        if old is None or spoiled is None or (old.surface, old.options) != (new.surface, new.options):
            return QRegion(0, 0, camera.width, camera.height)
        if old.view.shade is not view.shade:
            return QRegion(0, 0, camera.width, camera.height)
        boxes = [new.surface.camera.transform.mapRect(box) for box in spoiled]
        region = QRegion()
        for box in boxes + differences(old.below, new.below) + differences(old.above, new.above):
            region += (box & new.surface.rect).toAlignedRect().adjusted(-1, -1, 1, 1)
        return region

    def _lay_out(self, view: BoardView, camera: Camera, ratio: float) -> _Frame:
        surface = Surface(_on_whole_pixels(camera, ratio), ratio, self.text_scale)
        options, walkers = (self.grid, self.edge_labels, self.background.rgba()), self.walks.places(view.tokens)
        last = self._frame
        if last and last.view is view and (last.surface, last.options, last.walkers) == (surface, options, walkers):
            return last
        spoiled = self._tiles.show(view.map, self.grid, surface)
        if spoiled is None or self._spoiled is None or len(self._spoiled) > 256:
            self._spoiled = None
        else:
            self._spoiled += spoiled
        frame = self._frame = _Frame(view, surface, options, walkers)
        frame.below.extend(door_stamps(view.doors, surface))
        frame.above.extend(overlay_stamps(view, walkers, surface))
        if self.edge_labels:
            frame.above.extend(edge_stamps(view.map.columns, view.map.rows, self.background, surface))
        return frame

    def _draw_tiles(self) -> None:
        if not self._tiles.ready(None if self.blocking else 0):
            self._timer.start(_POLL_MS)
        elif self.blocking:
            self._tiles.draw_missing(math.inf)
        elif self._tiles.zooming:
            self._timer.start(_ZOOM_REST_MS)
        else:
            self._tiles.draw_missing(_TILE_SECONDS)
            self._timer.start(0)

    def _catch_up(self) -> None:
        if not self._tiles.ready(0):
            self._timer.start(_POLL_MS)
        elif not self._tiles.complete:
            self._tiles.draw_missing(_TILE_SECONDS)
            self.updated.emit()
        elif not self._tiles.draw_missing(_AHEAD_SECONDS, ahead=True):
            self._timer.start(0)


def _draw(painter: QPainter, stamps: list[Stamp], region: QRegion | None) -> None:
    for stamp in stamps:
        if region is None or region.intersects(stamp.box.toAlignedRect()):
            stamp.draw(painter)


def _on_whole_pixels(camera: Camera, ratio: float) -> Camera:
    origin = camera.to_screen((0, 0))
    return camera.panned(QPointF(round(origin.x() * ratio), round(origin.y() * ratio)) / ratio - origin)
