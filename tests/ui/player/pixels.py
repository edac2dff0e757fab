"""Reading what a widget really shows."""

import numpy as np
from PySide6.QtGui import QImage


def pixels(widget):
    """Rows of device pixels, each red, green and blue."""
    widget.renderer.blocking = True
    return array(widget.grab().toImage())


def array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(np.int16)


def red_centre(shot):
    """Where the pointer's red dot is."""
    ys, xs = np.nonzero((shot[..., 0] > 240) & (shot[..., 1] < 80) & (shot[..., 2] < 70))
    return np.array([xs.mean() + 0.5, ys.mean() + 0.5])
