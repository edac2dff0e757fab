"""The players' window. It has no controls, and is only ever given what the players may see."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QMouseEvent, QResizeEvent, QScreen, QShowEvent

from vtt.ui.player.stage import PLAIN_SIZE, screen_stage
from vtt.ui.player.table_canvas import TableCanvas


class PlayerWindow(TableCanvas):
    """Takes its scale and its mounting from whichever display it is on."""

    restaged = Signal()  # its size, its display or that display's mounting has changed
    closed = Signal()
    double_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Fivefoot: the players' screen")
        self.setAccessibleName("The players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(320, 200)
        self.resize(PLAIN_SIZE)
        self._watched: QScreen | None = None

    def remount(self) -> None:
        """Read the mounting of its display again."""
        screen = self.screen()
        if screen is not self._watched:
            self._watched = screen
            screen.geometryChanged.connect(self.remount, Qt.ConnectionType.UniqueConnection)
        self.set_stage(screen_stage(screen, self.size()))
        self.restaged.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            self.setCursor(Qt.CursorShape.BlankCursor if self.isFullScreen() else Qt.CursorShape.ArrowCursor)
        handled = super().event(event)
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.remount()
        return handled

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().screenChanged.connect(self.remount, Qt.ConnectionType.UniqueConnection)
        self.remount()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.remount()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()
