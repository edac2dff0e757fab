"""A widget that shows the players' view on a stage. The players' window is one, and the GM's preview another."""

import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QWidget

from vtt.geometry.squares import Point
from vtt.ui.board.camera import Camera
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.stamps import SMOOTH, Stamp, Surface, differences, saved
from vtt.ui.player.action import busy_boxes, token_box
from vtt.ui.player.handout import paint_handout
from vtt.ui.player.lettering import SMALL
from vtt.ui.player.mount import SIDES, Mount
from vtt.ui.player.pattern import paint_pattern
from vtt.ui.player.placards import lay_out
from vtt.ui.player.signs import Pings, outline_stamps, pointer_stamp
from vtt.ui.player.stage import Stage
from vtt.ui.player.staging import Pattern, Staging
from vtt.ui.player.turn_strip import has_strips
from vtt.view.player import PlayerView

_BLACK = QColor("black")
_GLIDE_MS = 380
_PLAIN_TEXT_UNIT = 6.5  # the stage's unit at which the board's own lettering is large enough for a table


class TableCanvas(QWidget):
    """Black until it is given something to show, and black again if anything goes wrong."""

    failed = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.stage = Stage(Mount(), self.width(), self.height(), 1.0)
        self.view: PlayerView | None = None
        self.staging = Staging()
        self.pattern: Pattern | None = None
        self.camera: Camera | None = None
        self.renderer = Renderer(self, background=_BLACK)
        self.pings = Pings(self)
        self._stamps: list[Stamp] = []
        self._buffer = QImage()
        self._stale = QRegion()  # of the buffer
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._refresh)
        self._glide.finished.connect(self._refresh)
        self.renderer.updated.connect(self._spoil)
        self.renderer.walks.stepped.connect(self._refresh)
        self.renderer.effects.stepped.connect(self._refresh)
        self.pings.stepped.connect(self._refresh)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def moving(self) -> bool:
        gliding = self._glide.state() == QVariantAnimation.State.Running
        return gliding or self.pings.active or self.renderer.walks.active or self.renderer.effects.active

    def set_stage(self, stage: Stage) -> None:
        if stage != self.stage:
            self.stage = stage
            self._glide.stop()
            self._refresh()
            self._spoil_all()

    def show_view(self, view: PlayerView, staging: Staging) -> None:
        before = self.staging
        if self.view is None or staging.handout != before.handout or self.pattern:
            self._spoil_all()
        self.view, self.staging, self.pattern = view, staging, None
        if staging.shot != before.shot:
            self._glide.stop()
            # Warping a whole frame is too slow for a glide to look smooth.
            glides = before.shot.glide and staging.shot.glide and not self.stage.warped
            if glides and staging.shot.centre and self.camera and not self.renderer.less_motion:
                self._glide.blockSignals(True)
                self._glide.setStartValue(QPointF(*self.camera.centre))
                self._glide.setEndValue(QPointF(*staging.shot.centre))
                self._glide.start()
                self._glide.blockSignals(False)
        self._refresh()

    def show_pattern(self, pattern: Pattern) -> None:
        self.go_black()
        self.pattern = pattern
        self._spoil_all()

    def go_black(self) -> None:
        if self.view is not None or self.pattern is not None:
            self.view = self.pattern = self.camera = None
            self._glide.stop()
            self.pings.clear()
            self.renderer.effects.clear()
            self._spoil_all()

    def animate(self, token_key: int, path: Sequence[Point]) -> None:
        self.renderer.walk(token_key, path)

    def paintEvent(self, event: QPaintEvent) -> None:
        with self._black_on_error(), QPainter(self) as painter:
            if self.view is not None or self.pattern is not None:
                self._paint_window(painter, event.region())
        if self.view is None and self.pattern is None:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), _BLACK)

    def _paint_window(self, painter: QPainter, region: QRegion) -> None:
        transform, picture = self.stage.picture_to_window, self.stage.picture
        if transform.isIdentity():
            self._buffer = QImage()
            self._paint_picture(painter, region)
            return
        ratio = self.devicePixelRatioF()
        size = QSize(math.ceil(picture.width() * ratio), math.ceil(picture.height() * ratio))
        if (self._buffer.devicePixelRatio(), self._buffer.size()) != (ratio, size):
            # With no alpha, Qt turns it by a plain copy.
            self._buffer = QImage(size, QImage.Format.Format_RGB32)
            self._buffer.setDevicePixelRatio(ratio)
            self._buffer.fill(_BLACK)
            self._stale = QRegion(picture.toRect())
        if not self._stale.isEmpty():
            with QPainter(self._buffer) as buffered:
                buffered.setClipRegion(self._stale)
                self._paint_picture(buffered, self._stale)
            self._stale = QRegion()
        if self.stage.warped:
            painter.fillRect(self.rect(), _BLACK)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.stage.warped)
        painter.setTransform(transform, True)
        painter.drawImage(0, 0, self._buffer)

    def _paint_picture(self, painter: QPainter, region: QRegion) -> None:
        if self.pattern is not None:
            paint_pattern(painter, self.stage, self.pattern)
        elif self.staging.handout is not None:
            paint_handout(painter, self.stage, self.staging.handout)
        elif self.view is not None and self.camera is not None:
            self.renderer.paint(painter, self.view.board, self.camera, region)
            with saved(painter):
                painter.setRenderHints(SMOOTH)
                for stamp in self._stamps:
                    if region.intersects(stamp.box.toAlignedRect()):
                        stamp.draw(painter)

    def _refresh(self) -> None:
        """Lay the frame out, and ask for the part that differs from the last to be painted."""
        if self.view is None or self.staging.handout is not None:
            return
        with self._black_on_error():
            view, stage, staging, ratio = self.view, self.stage, self.staging, self.devicePixelRatioF()
            strips = staging.turn_order and has_strips(view.turn)
            camera = stage.camera(staging.shot, view.board.map.columns, view.board.map.rows, strips)
            if self._glide.state() == QVariantAnimation.State.Running:
                camera = replace(camera, centre=self._glide.currentValue().toTuple())
            self.camera = camera
            self.renderer.grid, self.renderer.edge_labels = staging.grid, staging.edge_labels
            self.renderer.text_scale = stage.unit / _PLAIN_TEXT_UNIT
            self.renderer.least_name = math.ceil(SMALL * stage.unit)
            self.renderer.free = stage.clear(strips)
            region = self.renderer.damage(view.board, camera, ratio)
            before, self._stamps = self._stamps, self._overlay(view, Surface(camera, ratio))
            for box in differences(before, self._stamps):
                region += box.toAlignedRect().adjusted(-1, -1, 1, 1)
            self._spoil(region & stage.picture.toRect())

    def _overlay(self, view: PlayerView, surface: Surface) -> list[Stamp]:
        stage, staging, stamps = self.stage, self.staging, []
        if staging.outlines:
            turns = SIDES.index(stage.mount.facing[0]) - stage.mount.turns
            stamps += outline_stamps(view.board.tokens, surface, stage.unit, turns)
        busy = map(surface.camera.transform.mapRect, busy_boxes(view.board))
        heroes = [surface.camera.transform.mapRect(token_box(t)) for t in view.board.tokens if t.side == "party"]
        stamps += lay_out(stage, staging, view.turn, view.explanation, busy, surface.ratio, heroes)
        stamps += self.pings.stamps(surface, stage.unit)
        if staging.pointer is not None:
            stamps.append(pointer_stamp(staging.pointer, surface, stage.unit))
        return stamps

    def _spoil(self, region: QRegion) -> None:
        transform = self.stage.picture_to_window
        if transform.isIdentity():
            self.update(region)
        elif not region.isEmpty():
            self._stale += region
            self.update(transform.mapRect(QRectF(region.boundingRect())).toAlignedRect().adjusted(-2, -2, 2, 2))

    def _spoil_all(self) -> None:
        self._stale = QRegion(self.stage.picture.toRect())
        self.update()

    @contextmanager
    def _black_on_error(self) -> Iterator[None]:
        # A frame that stops halfway may have its map down and its fog not, so whatever the fault, none of it is shown.
        try:
            yield
        except Exception as error:
            logging.getLogger(__name__).exception("The players' screen could not be drawn")
            self.go_black()
            self.failed.emit(str(error) or type(error).__name__)
