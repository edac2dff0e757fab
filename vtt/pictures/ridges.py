"""Where a picture has thin straight lines, one axis at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage, QPainter

Floats = NDArray[np.float32]

_MOST_STRIPS = 256
_SHORTEST_RUN = 6  # pixels averaged along a line, which joins up its dots
_BAND = 256  # rows converted at a time, so that a huge picture is never copied whole
_FLANK = 2  # samples from a line's middle to the ground beside it
_SURROUNDINGS = 25  # samples over which the ground's busyness is measured
_CALM = 0.35  # grey levels: even the flattest ground counts as this busy
_CEILING = 3.0
_REPEATS = (-6, -4, -2, 2, 4, 6)


@dataclass(frozen=True)
class Ridges:
    """Lines that cross one axis, at one thickness. The array is [strip along the line, sample across it]."""

    step: int  # pixels a sample
    vote: Floats  # towards 1 on a dark line and -1 on a light one; a faint line on calm ground counts in full


def strips(image: QImage) -> tuple[Floats, Floats]:
    """The brightness averaged along each axis in turn: for the upright lines, then for the level ones."""
    width, height = image.width(), image.height()
    grey = np.empty((height, width), np.uint8)
    band = QImage(width, min(_BAND, height), QImage.Format.Format_RGB32)
    for top in range(0, height, _BAND):
        band.fill(QColor(128, 128, 128))  # both dark and light lines show on it, where the picture is transparent
        with QPainter(band) as painter:
            painter.drawImage(0, 0, image, 0, top, width, _BAND)
        colour = np.frombuffer(band.constBits(), np.uint32).reshape(-1, width)[: height - top]
        grey[top : top + _BAND] = ((colour >> 16 & 255) * 77 + (colour >> 8 & 255) * 150 + (colour & 255) * 29) >> 8
    return _averaged(grey), _averaged(grey.T)


def _averaged(grey: NDArray[np.uint8]) -> Floats:
    run = min(len(grey), max(_SHORTEST_RUN, len(grey) // _MOST_STRIPS))
    count = len(grey) // run
    return np.ascontiguousarray(grey[: count * run].reshape(count, run, -1).mean(axis=1, dtype=np.float32))


def ridges(brightness: Floats, levels: int) -> Iterator[Ridges]:
    """From the thinnest lines up, each level twice as coarse as the last."""
    for level in range(levels):
        padded = np.pad(brightness, ((0, 0), (_FLANK + 1, _FLANK + 1)), "edge")
        smooth = (padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]) / 4
        before, middle, after = smooth[:, : -2 * _FLANK], smooth[:, _FLANK:-_FLANK], smooth[:, 2 * _FLANK :]
        # Zero on a slope or a step, so the edges of walls and of JPEG blocks don't count.
        depth = np.clip(middle, np.minimum(before, after), np.maximum(before, after)) - middle
        half = _SURROUNDINGS // 2
        totals = np.pad(np.abs(depth), ((0, 0), (half + 1, half)), "symmetric").cumsum(axis=1)
        busy = (totals[:, _SURROUNDINGS:] - totals[:, :-_SURROUNDINGS]) / _SURROUNDINGS + _CALM
        yield Ridges(2**level, np.tanh(depth / (busy * _CEILING), dtype=np.float32))
        even = brightness.shape[1] // 2 * 2
        brightness = (brightness[:, 0:even:2] + brightness[:, 1:even:2]) / 2


def without_pattern(brightness: Floats, pitch: float) -> Floats:
    """With whatever repeats at this pitch rubbed out. Only even repeats are compared, as bricks take two to recur."""
    length, half = brightness.shape[1], max(2, round(pitch / 2))
    totals = np.pad(brightness, ((0, 0), (half + 1, half)), "symmetric").cumsum(axis=1, dtype=np.float64)
    detail = (brightness - (totals[:, 2 * half + 1 :] - totals[:, :length]) / (2 * half + 1)).astype(np.float32)
    repeats = []
    for apart in _REPEATS:
        places = np.arange(length) + apart * pitch
        places = np.where((places < 0) | (places > length - 1), places - 2 * apart * pitch, places)
        places = np.clip(places, 0, length - 1.001)
        before = places.astype(np.intp)
        share = (places - before).astype(np.float32)
        repeats.append(detail[:, before] * (1 - share) + detail[:, before + 1] * share)
    return np.asarray(brightness - np.median(repeats, axis=0), np.float32)
