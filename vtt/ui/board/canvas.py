"""A widget that shows a view, and pans and zooms."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QCursor,
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from vtt.geometry.squares import Point
from vtt.ui.board.camera import Camera
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.shade.buffer import whole_layer
from vtt.ui.board.shade.layer import detail_at
from vtt.ui.board.stamps import rectangles
from vtt.view.board import BoardView

_MARGIN = 26  # pixels round a fitted map: room for the edge labels
_CLOSEST = 320.0  # pixels a square
_NOTCH = 1.2  # zoom for one click of a wheel
_PAN_BUTTONS = Qt.MouseButton.MiddleButton | Qt.MouseButton.RightButton


class Canvas(QWidget):
    """Takes the wheel, gestures, and middle and right drags. A subclass that handles the mouse calls these too."""

    right_clicked = Signal(QPointF)  # pressed and released with no drag

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.view: BoardView | None = None
        self.camera = Camera((0, 0), 48, self.width(), self.height())
        self.fitted = True  # follows the window's size until the user moves it
        self._panning = False
        self.renderer = Renderer(self)
        self.renderer.updated.connect(self._spoil)
        self.renderer.walks.stepped.connect(self.refresh)
        self.renderer.effects.stepped.connect(self.refresh)
        self._grip: QPointF | None = None
        self._cursor_before = QCursor()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Map")

    def show_view(self, view: BoardView) -> None:
        old, self.view = self.view, view
        if old is None or (self.fitted and (old.map.columns, old.map.rows) != (view.map.columns, view.map.rows)):
            self.fit()
        self.refresh()

    def refresh(self) -> None:
        """Repaint what has changed, such as after setting one of the renderer's options."""
        if self.view is None:
            return
        frame = self.view, self.camera, self.devicePixelRatioF()
        if slid := self.renderer.slide(*frame):
            offset, region = slid
            clear = self._uncovered()
            for part in rectangles(clear):
                self.scroll(offset.x(), offset.y(), part)
            self.update(region + (QRegion(self.rect()) - clear))
        else:
            self.update(self.renderer.damage(*frame))

    def preparer(self) -> Callable[[BoardView], None]:
        """For a job's thread: mixes the light and fog of a map that this canvas is about to show whole."""
        width, height, ratio = self.width(), self.height(), self.devicePixelRatioF()

        def prepare(view: BoardView) -> None:
            if view.shade:
                whole_layer(view.shade, detail_at(_fitted(view, width, height).scale * ratio))

        return prepare

    def set_background(self, colour: QColor | str) -> None:
        self.renderer.background = QColor(colour)
        self.update()

    def set_camera(self, camera: Camera) -> None:
        self.fitted = False
        self._look(camera)

    def fit(self) -> None:
        self.fitted = True
        self._look(self._fitting())

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        furthest = min(self._fitting().scale / 2, 24, self.camera.scale)
        scale = min(max(self.camera.scale * factor, furthest), max(_CLOSEST, self.camera.scale))
        about = QRectF(self.rect()).center() if about is None else about
        self._steer(self.camera.zoomed(scale, about))

    def pan_by(self, pixels: QPointF) -> None:
        self._steer(self.camera.panned(pixels))

    def centre_on(self, point: Point) -> None:
        self.set_camera(replace(self.camera, centre=point))

    def animate(self, token_key: int, path: Sequence[Point]) -> None:
        """Walk a token along these squares, the last of which is where the view has it."""
        self.renderer.walk(token_key, path)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.view is None:
                painter.fillRect(self.rect(), self.renderer.background)
            else:
                self.renderer.paint(painter, self.view, self.camera, event.region())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._look(self._fitting() if self.fitted else self.camera)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # X11 reports pixels for a plain wheel too, so pixels alone don't prove a trackpad.
        trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        trackpad |= event.deviceType() == QInputDevice.DeviceType.TouchPad and not event.pixelDelta().isNull()
        trackpad |= event.angleDelta().isNull()
        turn = event.angleDelta()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(_NOTCH ** ((turn.y() or event.pixelDelta().y() * 2) / 120), event.position())
        elif trackpad or turn.x():
            self.pan_by(QPointF(turn) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta()))
        else:
            self.zoom_by(_NOTCH ** (turn.y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() & _PAN_BUTTONS:
            self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None or not event.buttons() & _PAN_BUTTONS:
            return
        moved = event.position() - self._grip
        if not self._panning and moved.manhattanLength() >= QApplication.startDragDistance():
            self._panning, self._cursor_before = True, self.cursor()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        if self._panning:
            self._grip = event.position()
            self.pan_by(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is None or not event.button() & _PAN_BUTTONS:
            return
        dragged, self._panning, self._grip = self._panning, False, None
        if dragged:
            self.setCursor(self._cursor_before)
        elif event.button() == Qt.MouseButton.RightButton:
            self.right_clicked.emit(event.position())

    def _spoil(self, region: QRegion) -> None:
        self.update(region)

    def _uncovered(self) -> QRegion:
        """Clear of the cards that float over it. Qt would slide a child's pixels, and none under a toast."""
        clear = QRegion(self.rect())
        for parent in {self, self.window()}:
            for card in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
                if card.isVisible() and not (card.isWindow() or card.isAncestorOf(self)):
                    clear -= QRegion(card.geometry().translated(self.mapFrom(parent, QPoint())))
        return clear

    def _fitting(self) -> Camera:
        if self.view is None:
            return self.camera
        return _fitted(self.view, self.width(), self.height())

    def _steer(self, camera: Camera) -> None:
        """Move as the user asks, but never so far that the map is lost."""
        if self.view is not None:
            (x, y), map = camera.centre, self.view.map
            across, down = (0.4 * side / camera.scale for side in (self.width(), self.height()))
            centre = min(max(x, -across), map.columns + across), min(max(y, -down), map.rows + down)
            self.set_camera(replace(camera, centre=centre))

    def _look(self, camera: Camera) -> None:
        camera = replace(camera, width=self.width(), height=self.height())
        if camera != self.camera:
            self.camera = camera
            self.refresh()


def _fitted(view: BoardView, width: int, height: int) -> Camera:
    camera = Camera.fitting(view.map.columns, view.map.rows, width, height, _MARGIN)
    return replace(camera, scale=min(camera.scale, _CLOSEST / 2))
