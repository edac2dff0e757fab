"""Pictures and widgets as arrays of red, green and blue, indexed [y, x]."""

import numpy as np
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(np.int16)


def grabbed(canvas):
    """Painted afresh, in device pixels."""
    canvas.renderer.blocking = True
    return pixels(canvas.grab().toImage())


def on_screen(widget):
    """What the repaints so far have left in the window, without painting it again."""
    QApplication.processEvents()
    window = widget.window()
    whole = widget.screen().grabWindow(window.winId()).toImage()
    return pixels(whole.copy(widget.rect().translated(widget.mapTo(window, widget.rect().topLeft()))))


def differing(a, b, by=0):
    return np.abs(a - b).max(axis=2) > by


def red_centre(shot):
    """Where the pointer's red dot is."""
    ys, xs = np.nonzero((shot[..., 0] > 240) & (shot[..., 1] < 80) & (shot[..., 2] < 70))
    return np.array([xs.mean() + 0.5, ys.mean() + 0.5])
