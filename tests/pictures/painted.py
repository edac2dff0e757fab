"""Seeded pictures of maps whose grid is known, and the wear that pictures get on their way to a GM."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from vtt.pictures.decoding import encode

FLOORS = ("bare", "planks", "bricks", "half tiles", "cobbles")
LINES = ("solid", "faint", "dotted", "dashed", "light on dark", "floor only", "corner marks")
TOLERANCE = 0.15


@dataclass(frozen=True)
class Known:
    image: QImage
    square: tuple[float, float] | None  # None where no grid is drawn
    offset: tuple[float, float] = (0.0, 0.0)

    def error(self, square, offset):
        """The furthest that any line of this other grid lies from its true line, in squares."""
        worst = 0.0
        sizes = self.image.width(), self.image.height()
        for size, pitch, start, true_pitch, true_start in zip(
            sizes, square, offset, self.square, self.offset, strict=True
        ):
            drift = [(at - start) / pitch - (at - true_start) / true_pitch for at in (0, size)]
            worst = max(worst, *(abs(each - round(drift[0])) for each in drift))
        return worst


def painted(rng, floor="bare", lines="solid", square=None, squares=None, background=None):
    """Ground, rooms with walls on the grid, and clutter. With `lines` None the grid itself is left out."""
    square = square or float(rng.uniform(30, 110))
    columns, rows = squares or rng.integers(12, 27, 2)
    width, height = int(columns * square), int(rows * square)
    dark = lines == "light on dark"
    image = _ground(rng, width, height, dark) if background is None else _turned(rng, background, width, height)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rooms = QPainterPath()
        for _ in range(5):
            x, y = rng.integers(0, columns - 4), rng.integers(0, rows - 4)
            room = QPainterPath()
            room.addRect(QRectF(*(np.array((x, y, *rng.integers(4, 12, 2))) * square)))
            rooms = rooms.united(room)
        if background is None:
            _floor(rng, painter, rooms, floor, square, width, height, dark)
            painter.strokePath(rooms, QPen(QColor(25, 22, 20), square * rng.uniform(0.05, 0.25)))
            _clutter(rng, painter, square, width, height, dark)
        if lines == "floor only":
            painter.setClipPath(rooms)
        if lines:
            _lines(rng, painter, lines, square, width, height)
    return Known(image, (square, square) if lines else None)


def ruled(across, down, start=(0, 0), size=(600, 500), ground="#909078", ink=0):
    image = QImage(*size, QImage.Format.Format_ARGB32)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(ink, ink, ink, 120))
        for x in np.arange(start[0], size[0], across):
            painter.drawLine(QLineF(x, 0, x, size[1]))
        for y in np.arange(start[1], size[1], down):
            painter.drawLine(QLineF(0, y, size[0], y))
    return image


def worn(rng, known, smallest_square=10, longest_side=4500):
    """Cropped, rescaled (one time in four unevenly) and compressed: the new truth, and the file's bytes."""
    image = known.image
    width, height = (int(side * rng.uniform(0.6, 1)) for side in (image.width(), image.height()))
    left, top = int(rng.integers(0, image.width() - width + 1)), int(rng.integers(0, image.height() - height + 1))
    least = max(0.4, smallest_square / known.square[0]) if known.square else 0.4
    scale = min(math.exp(rng.uniform(math.log(least), math.log(1.5))), longest_side / max(width, height))
    stretch = rng.uniform(0.95, 1.05) if rng.random() < 0.25 else 1
    size = round(width * scale), round(height * scale * stretch)
    image = image.copy(left, top, width, height).scaled(
        *size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    data = encode(image, "jpeg", int(rng.integers(50, 91)))
    if known.square is None:
        return replace(known, image=image), data
    across, down = size[0] / width, size[1] / height
    square = known.square[0] * across, known.square[1] * down
    return Known(image, square, ((known.offset[0] - left) * across, (known.offset[1] - top) * down)), data


def _ground(rng, width, height, dark):
    from scipy.ndimage import zoom

    shade = rng.normal(0, rng.uniform(1, 7), (height, width)).astype(np.float32)
    for size in (4, 16, 64):
        coarse = rng.normal(0, rng.uniform(2, 12), (height // size + 2, width // size + 2)).astype(np.float32)
        shade += zoom(coarse, size // 2, order=1).repeat(2, 0).repeat(2, 1)[:height, :width]
    base = rng.uniform(10, 45, 4) if dark else rng.uniform(70, 200, 4)
    pixels = np.clip(shade[..., None] * (0.5 if dark else 1) + base.astype(np.float32), 0, 255).astype(np.uint8)
    pixels[..., 3] = 255
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGB32).copy()


def _turned(rng, background, width, height):
    """Real artwork, turned so that any grid of its own no longer counts."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(40, 40, 40))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(width / 2, height / 2)
        painter.rotate(rng.uniform(12, 33) + 45 * rng.integers(0, 8))
        scale = 1.2 * max(width, height) / min(background.width(), background.height())
        painter.scale(scale, scale)
        painter.drawImage(QPointF(-background.width() / 2, -background.height() / 2), background)
    return image


def _floor(rng, painter, rooms, kind, square, width, height, dark):
    painter.save()
    painter.setClipPath(rooms)
    painter.fillRect(0, 0, width, height, QColor(*(rng.integers(10, 60, 3) if dark else rng.integers(90, 210, 3)), 150))
    painter.setPen(QPen(QColor(0, 0, 0, int(rng.integers(50, 170))), max(1, square * rng.uniform(0.015, 0.04))))
    across, down = {
        "bare": (math.inf, math.inf),
        "planks": (square / rng.uniform(2.5, 5), square * rng.uniform(1.5, 3)),
        "bricks": (square * rng.uniform(0.25, 0.4), square * rng.uniform(0.5, 0.8)),
        "half tiles": (square / 2, square / 2),
        "cobbles": (square * rng.uniform(0.25, 0.45),) * 2,
    }[kind]
    for column, x in enumerate(np.arange(0, width, across) if kind != "bare" else ()):
        slip = {"planks": rng.random(), "bricks": column % 2 / 2}.get(kind, 0) * down
        for y in np.arange(-slip, height, down):
            painter.setBrush(QColor(0, 0, 0, int(rng.integers(0, 30))))
            if kind == "cobbles":
                painter.drawEllipse(QPointF(*(rng.normal((x, y), across / 3))), across / 2, down / 2.4)
            else:
                painter.drawRect(QRectF(x, y, across, down))
    painter.restore()


def _clutter(rng, painter, square, width, height, dark):
    painter.setPen(QPen(QColor(15, 15, 15), max(1, square / 40)))
    for _ in range(int(rng.integers(15, 70))):
        painter.setBrush(QColor(*rng.integers(10, 90 if dark else 200, 3)))
        box = QRectF(rng.uniform(0, width), rng.uniform(0, height), *(rng.uniform(0.3, 2, 2) * square))
        (painter.drawRect if rng.random() < 0.5 else painter.drawEllipse)(box)


def _lines(rng, painter, kind, square, width, height):
    light = kind == "light on dark" or (kind in ("solid", "dashed") and rng.random() < 0.25)
    alpha = rng.uniform(*{"faint": (0.08, 0.16), "light on dark": (0.1, 0.4)}.get(kind, (0.25, 0.7)))
    thickness = max(1, square * rng.uniform(0.01, 0.035))
    pen = QPen(QColor.fromRgbF(light, light, light, alpha), thickness, c=Qt.PenCapStyle.FlatCap)
    arm = square / thickness / 6
    dashes = {"dotted": [1, 1.5], "dashed": [5, 4], "corner marks": [arm, 4 * arm, arm, 0]}.get(kind)
    if dashes:
        pen.setDashPattern(dashes)
    painter.setPen(pen)
    for x in np.arange(0, width, square):
        painter.drawLine(QPointF(x, 0), QPointF(x, height))
    for y in np.arange(0, height, square):
        painter.drawLine(QPointF(0, y), QPointF(width, y))
