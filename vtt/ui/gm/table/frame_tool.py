"""The players' frame on the GM's map, and the tool that drags it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.model.table import FEWEST_ACROSS, MOST_ACROSS, Frame, FrameMode
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.gm.table.framing import Framing, minis_step
from vtt.ui.gm.table.minis import shift_for_gm
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.gm.table.steering import MODES, Steering
from vtt.ui.keys import ARROWS
from vtt.ui.player.staging import Shot
from vtt.ui.widgets import Segments, button, frame, row
from vtt.view.marks import Badge, Caption, Mark, Path, Ring

_HANDLE_PIXELS = 12


class FrameTool(Tool):
    name = "Frame"
    icon = "mdi6.monitor-screenshot"
    key = "J"
    group = 2
    cursor = Qt.CursorShape.SizeAllCursor
    takes = tuple(map(Qt.Key, ARROWS))

    def __init__(self, presenter: Presenter, steering: Steering) -> None:
        super().__init__(presenter.desk)
        self._presenter = presenter
        self._steering = steering
        self._in_hand = False
        self._grip: QPointF | None = None  # from the pointer to the frame's centre
        self._pinned: QPointF | None = None  # the corner that stays put while it is resized
        self._wanted: Frame | None = None
        self._modes: Segments[FrameMode] | None = None
        presenter.presented.connect(self._mark)

    def hint(self) -> str:
        if self._steering.framing.mode == "locked":
            return "Drag the frame or press the arrow keys. It is locked, so it moves by whole squares."
        return "Drag the frame, or click where it should be. Drag a corner to zoom. Arrow keys move it a square."

    def options(self) -> QWidget:
        steering = self._steering
        self._modes = Segments(MODES, steering.framing.mode, steering.set_mode)
        scale = button("True scale", steering.true_scale, tip="Undo any zoom, so that a square is an inch again")
        return frame(row(self._modes, scale, spacing=10))

    def enter(self) -> None:
        self._in_hand = True
        self.desk.redraw()

    def leave(self) -> None:
        self._in_hand, self._modes = False, None
        self.cancel()

    def cancel(self) -> bool:
        dragging = self._wanted is not None
        self._grip = self._pinned = self._wanted = None
        self.desk.redraw()
        return dragging

    def game_changed(self) -> None:
        self.cancel()

    def press(self, pointer: Pointer) -> None:
        framing, at = self._steering.framing, QPointF(*pointer.point)
        box = framing.bounds()
        corners = _corners(box) if framing.mode != "locked" else []
        held = [c for c in corners if (c - at).manhattanLength() * pointer.scale <= 2 * _HANDLE_PIXELS]
        if held:
            self._pinned = box.center() * 2 - held[0]
        elif framing.mode != "fit" and box.contains(at):
            self._grip = box.center() - at
        else:
            self._grip = QPointF()
            self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        framing, at = self._steering.framing, QPointF(*pointer.point)
        if self._pinned is not None:
            self._wanted = _resized(framing, self._pinned, at)
        elif self._grip is not None:
            self._wanted = framing.moved_to((at.x() + self._grip.x(), at.y() + self._grip.y()))
        self._mark()

    def release(self, pointer: Pointer) -> None:
        wanted = self._wanted
        self.cancel()
        if wanted is not None:
            self._steering.set_frame(wanted)

    def key_press(self, event: QKeyEvent) -> bool:
        step = ARROWS.get(event.key())
        if step:
            x, y = self._steering.framing.centre
            self._steering.move_to((x + step[0], y + step[1]))
        return step is not None

    def _mark(self) -> None:
        marks: list[Mark] = []
        if self.desk.playing and (self._in_hand or (self._presenter.displays.is_open and self._presenter.on_stage)):
            framing = self._steering.framing
            if self._in_hand:
                marks = self._handles(framing)
            elif framing.mode != "fit":
                marks = _outline(framing.bounds(), framing.mode == "locked")
            if self._modes is not None:
                self._modes.set_value(framing.mode)
        self.desk.mark(*marks, owner="frame")

    def _handles(self, framing: Framing) -> list[Mark]:
        wanted, locked = self._wanted, framing.mode == "locked"
        box = framing.bounds(Shot(wanted.centre, wanted.across) if wanted else None)
        marks = _outline(box, locked, in_hand=True)
        if not locked:
            radius = _HANDLE_PIXELS / 2 / self.desk.canvas.camera.scale
            marks += [Ring((corner.x(), corner.y()), radius, "selected", filled=True) for corner in _corners(box)]
        step = minis_step(framing.centre, wanted.centre) if wanted and wanted.centre and locked else None
        zoomed = (wanted or framing.scene.frame).across is not None or (framing.mode == "fit" and not wanted)
        scale = "" if zoomed or framing.stage.mount.diagonal is None else ", at true scale"
        size = f"{box.width():.0f} × {box.height():.0f} squares{scale}"
        heading = shift_for_gm(framing.stage, step) if step else "The players' screen"
        return [*marks, Caption((box.center().x(), box.top()), (heading, size), "selected", clear=0.1)]


def _corners(box: QRectF) -> list[QPointF]:
    return [box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()]


def _outline(box: QRectF, locked: bool, in_hand: bool = False) -> list[Mark]:
    points = tuple((corner.x(), corner.y()) for corner in _corners(box))
    line = Path(points, "selected" if in_hand else "measure", closed=True, dashed=not locked and not in_hand)
    return [line, Badge(points[0], line.role, "mdi6.lock" if locked else "mdi6.television")]


def _resized(framing: Framing, pinned: QPointF, at: QPointF) -> Frame:
    picture, reach = framing.stage.picture, at - pinned
    aspect = picture.width() / picture.height()
    across = min(max(abs(reach.x()), abs(reach.y()) * aspect, FEWEST_ACROSS), MOST_ACROSS)
    x = pinned.x() + (across if reach.x() >= 0 else -across) / 2
    y = pinned.y() + (across if reach.y() >= 0 else -across) / 2 / aspect
    return Frame("free", (x, y), across)
