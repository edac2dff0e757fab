"""The pieces of a frame. Two frames' stamps tell which part of the screen needs repainting."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, cast

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QTransform

from vtt.ui.board.camera import Camera

SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
BAND = 92  # rows drawn at once through a ragged clip: Qt would hand more to other threads, and wait for them
_ROUND = 0.501  # not a half, which float error would round either way


class Stamp(NamedTuple):
    key: Hashable  # equal keys draw equal pixels
    box: QRectF  # logical pixels; nothing is drawn outside it
    draw: Callable[[QPainter], None]
    pieces: tuple[QRectF, ...] = ()  # where it leaves most of its box alone: boxes that hold all that it draws


class Surface(Struct, frozen=True):
    """What a layer needs to know to lay itself out."""

    camera: Camera
    ratio: float = 1.0  # device pixels a logical pixel
    text_scale: float = 1.0
    free: QRectF | None = None  # what the window's own furniture leaves uncovered
    least_name: int = 0  # pixels: for a screen that is read from afar, where a name is never shortened

    def __hash__(self) -> int:
        return hash((self.camera, self.ratio, self.text_scale))  # a QRectF has no hash

    @property
    def room(self) -> QRectF:
        """Where words can be read."""
        return self.rect if self.free is None else self.free

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.camera.width, self.camera.height)

    def place(self, sprite: QImage, centre: QPointF) -> Stamp:
        """The sprite on whole device pixels, where it is sharp and a plain copy."""
        ratio = self.ratio
        stretch = ratio / sprite.devicePixelRatio()
        width, height = sprite.width() * stretch, sprite.height() * stretch
        x, y = math.floor(centre.x() * ratio - width / 2 + _ROUND), math.floor(centre.y() * ratio - height / 2 + _ROUND)
        box, at = QRectF(x / ratio, y / ratio, width / ratio, height / ratio), QPointF(x / ratio, y / ratio)
        if sprite.height() > BAND:
            return Stamp((sprite.cacheKey(), x, y), box, partial(_draw_in_bands, at, sprite))
        return Stamp((sprite.cacheKey(), x, y), box, lambda painter: painter.drawImage(at, sprite))


def _draw_in_bands(at: QPointF, sprite: QImage, painter: QPainter) -> None:
    for top in range(0, sprite.height(), BAND):
        band = QRect(0, top, sprite.width(), min(BAND, sprite.height() - top))
        painter.drawImage(at + QPointF(0, top / sprite.devicePixelRatio()), sprite, band)


def blank(width: float, height: float, ratio: float = 1.0) -> QImage:
    """A clear image of at least this many logical pixels."""
    size = max(1, math.ceil(width * ratio - 1e-6)), max(1, math.ceil(height * ratio - 1e-6))
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    image.setDevicePixelRatio(ratio)
    return image


@contextmanager
def painting(image: QImage, centred: bool = False) -> Iterator[QPainter]:
    painter = QPainter(image)
    try:
        painter.setRenderHints(SMOOTH)
        painter.setPen(Qt.PenStyle.NoPen)
        if centred:
            size = image.deviceIndependentSize()
            painter.translate(size.width() / 2, size.height() / 2)
        yield painter
    finally:
        painter.end()


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def fill_region(painter: QPainter, region: QRegion, colour: QColor) -> None:
    if not region.isEmpty():
        with saved(painter):
            painter.setClipRegion(region, Qt.ClipOperation.IntersectClip)
            painter.fillRect(region.boundingRect(), colour)


@contextmanager
def in_map_pixels(painter: QPainter, surface: Surface) -> Iterator[None]:
    """The painter works in device pixels from the map's corner, in which Qt copies an image without scaling it."""
    with saved(painter):
        painter.translate(surface.camera.to_screen((0, 0)))
        painter.scale(1 / surface.ratio, 1 / surface.ratio)
        yield


def map_pixels(region: QRegion, surface: Surface) -> QRegion:
    """The device pixels that a part of the screen touches, counted from the map's corner."""
    return _scaled(region, surface.ratio).translated(-_corner(surface))


def screen_pixels(pixels: QRegion, surface: Surface) -> QRegion:
    """The other way round."""
    return _scaled(pixels.translated(_corner(surface)), 1 / surface.ratio)


def rectangles(region: QRegion) -> Iterable[QRect]:
    return cast(Iterable[QRect], region)  # PySide's stubs leave this out


def _corner(surface: Surface) -> QPoint:
    return (surface.camera.to_screen((0, 0)) * surface.ratio).toPoint()


def _scaled(region: QRegion, factor: float) -> QRegion:
    if factor == 1:
        return region
    scaled, transform = QRegion(), QTransform.fromScale(factor, factor)
    for rect in rectangles(region):
        scaled += transform.mapRect(QRectF(rect)).toAlignedRect()
    return scaled


def differences(old: Sequence[Stamp], new: Sequence[Stamp]) -> list[QRectF]:
    """Boxes that hold every pixel in which two frames differ."""
    if old is new:
        return []
    old_keys, new_keys = {stamp.key for stamp in old}, {stamp.key for stamp in new}
    changed = [stamp for stamp in old if stamp.key not in new_keys] + [s for s in new if s.key not in old_keys]
    boxes = [box for stamp in changed for box in stamp.pieces or (stamp.box,)]
    kept_old, kept_new = [s for s in old if s.key in new_keys], [s for s in new if s.key in old_keys]
    if len(kept_old) != len(kept_new):
        return boxes + [stamp.box for stamp in kept_old + kept_new]
    for before, after in zip(kept_old, kept_new, strict=True):
        if before.key != after.key:
            boxes += (before.box, after.box)
    return boxes
