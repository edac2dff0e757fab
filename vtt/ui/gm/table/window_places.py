"""Finding displays, and putting windows on them."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from vtt.ui.player.mount import display_key
from vtt.ui.player.stage import PLAIN_SIZE

_BORDER = 24  # pixels: as much of a window as shows nothing of the game


def connected(key: str) -> QScreen | None:
    return next((screen for screen in QGuiApplication.screens() if display_key(screen) == key), None)


def lies_on(window: QWidget, screen: QScreen) -> bool:
    """Even in part. Wayland doesn't say where a window is, so there only its display can be asked."""
    inner = window.geometry().adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER)
    placed = not QGuiApplication.platformName().startswith("wayland")
    return window.screen() is screen or (placed and inner.intersects(screen.geometry()))


def move_to(window: QWidget, screen: QScreen) -> None:
    room, state = screen.availableGeometry(), window.windowState()
    window.setWindowState(state & Qt.WindowState.WindowMinimized)
    window.setScreen(screen)
    window.resize(window.size().boundedTo(room.size()))
    window.move(room.topLeft())
    window.setWindowState(state)


def plain_place(screen: QScreen) -> QRect:
    """For the players' window while it is not full screen: in a corner, so that the GM's stays within reach."""
    room = screen.availableGeometry()
    size = PLAIN_SIZE.scaled(PLAIN_SIZE.boundedTo(room.size() * 0.6), Qt.AspectRatioMode.KeepAspectRatio)
    place = QRect(room.topLeft(), size)
    place.moveBottomRight(room.bottomRight() - QPoint(_BORDER, _BORDER))
    return place
