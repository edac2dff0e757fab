"""A map's picture at every size that halving gives, decoded in the background and shared by every window."""

import math
from threading import Event, Thread
from weakref import WeakValueDictionary

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from vtt.errors import FileProblem
from vtt.pictures.decoding import decode
from vtt.ui.board.stamps import painting, saved
from vtt.view.board import BackdropView, Picture

_SMALLEST = 256
_STRIP_PIXELS = 1 << 18  # halved in one call, which holds up the window's thread

_in_use: WeakValueDictionary[str, "Pyramid"] = WeakValueDictionary()


class Pyramid:
    def __init__(self, data: bytes) -> None:
        self._levels: list[QImage] = []
        self._done = Event()
        Thread(target=self._build, args=(data,), name="picture").start()

    def wait(self, seconds: float | None) -> bool:
        return self._done.wait(seconds)

    @property
    def damaged(self) -> bool:
        return self._done.is_set() and not self._levels

    def draw(self, painter: QPainter, backdrop: BackdropView, scale: float) -> None:
        """`painter` works in squares, of `scale` pixels each."""
        (across, down), (x, y), (width, height) = backdrop.square, backdrop.offset, backdrop.pixels
        shrink = min(across, down) / scale * self._levels[0].width() / width
        level = self._levels[min(len(self._levels) - 1, int(math.log2(max(1, shrink * 1.15))))]
        with saved(painter):
            painter.scale(1 / across, 1 / down)
            painter.drawImage(QRectF(-x, -y, width, height), level)

    def _build(self, data: bytes) -> None:
        try:
            levels = [decode(data)]  # left in its own format, as converting it would hold up the window's thread
            while max(levels[-1].width(), levels[-1].height()) > _SMALLEST:
                levels.append(_halved(levels[-1]))
            self._levels = [level for level in levels if not level.isNull()]
        except FileProblem:
            pass
        finally:
            self._done.set()


def pyramid_of(picture: Picture) -> Pyramid:
    pyramid = _in_use.get(picture.key)
    if pyramid is None:
        pyramid = _in_use[picture.key] = Pyramid(picture.data)
    return pyramid


def _halved(image: QImage) -> QImage:
    format = QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    half = QImage((image.width() + 1) // 2, (image.height() + 1) // 2, format)
    if not half.isNull():
        strip = max(1, _STRIP_PIXELS // half.width())
        with painting(half) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            for top in range(0, half.height(), strip):
                painter.setClipRect(QRect(0, top, half.width(), strip))
                painter.drawImage(half.rect(), image)
    return half
