"""Pointing at something on the players' screen."""

from PySide6.QtCore import QTimer

from vtt.geometry.squares import Point
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.gm.table.presenter import Presenter
from vtt.view.marks import Ring

_ECHO_MS = 1200  # for which a ping shows on the GM's own map


class PointerTool(Tool):
    name = "Pointer"
    icon = "mdi6.laser-pointer"
    key = "Q"
    group = 2

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter.desk)
        self._presenter = presenter
        self._pressed: Pointer | None = None
        self._echo = QTimer(presenter, singleShot=True, interval=_ECHO_MS)
        self._echo.timeout.connect(lambda: self.desk.mark(owner="ping"))

    def hint(self) -> str:
        if not self._presenter.on_stage:
            return "The players see another scene, so they can't see you point here."
        return "Click to ping the players' screen. Hold and drag to point."

    def ping(self, point: Point) -> None:
        self._presenter.ping(point)
        if self._presenter.on_stage:
            self.desk.mark(Ring(point, 0.8, "selected"), Ring(point, 0.15, "selected", filled=True), owner="ping")
            self._echo.start()

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer
        self._presenter.point_at(pointer.point)

    def drag(self, pointer: Pointer) -> None:
        if self._pressed and pointer.dragged_from(self._pressed):
            self._pressed = None
        self._presenter.point_at(pointer.point)

    def release(self, pointer: Pointer) -> None:
        if self._pressed:
            self.ping(pointer.point)
        self.cancel()

    def cancel(self) -> bool:
        pointing = self._presenter.pointer is not None
        self._pressed = None
        self._presenter.point_at(None)
        return pointing
