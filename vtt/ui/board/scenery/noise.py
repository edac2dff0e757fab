"""Variation that depends only on position, so that neighbouring tiles agree."""

import random
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

Field = NDArray[np.float64]

_PERIOD = 64


@cache
def _lattice() -> Field:
    chance = random.Random(5)
    return np.array([chance.uniform(-1, 1) for _ in range(_PERIOD**2)]).reshape(_PERIOD, _PERIOD)


def noise(x: Field, y: Field, period: int = _PERIOD) -> Field:
    """Smooth, from -1 to 1, with about one bump a unit."""
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    across, down = (t * t * (3 - 2 * t) for t in (x - left, y - top))
    upper, lower = (
        _lattice()[row % period, left % period] * (1 - across) + _lattice()[row % period, (left + 1) % period] * across
        for row in (top, top + 1)
    )
    result: Field = upper * (1 - down) + lower * down
    return result


def pick(x: int, y: int, choices: int) -> int:
    return int((_lattice()[(y * 7 + x // _PERIOD) % _PERIOD, (x * 5 + 3) % _PERIOD] + 1) * 4999) % choices


def blurred(field: Field, radius: int) -> Field:
    """Two box blurs each way, which is close to a Gaussian. Edges are extended."""
    width = 2 * radius + 1
    for _ in range(4):
        sums = np.concatenate((field[:1].repeat(radius + 1, 0), field, field[-1:].repeat(radius, 0))).cumsum(axis=0)
        field = ((sums[width:] - sums[:-width]) / width).T
    return field


def wash(strength: Field, dark: str = "#000000", light: str = "#ffffff") -> QImage:
    """An image that darkens where `strength` is above 0 and lightens where it is below."""
    levels = np.arange(-255, 256)
    table = np.abs(levels).astype(np.uint32) << 24
    for shift in (16, 8, 0):
        channel = np.where(levels > 0, QColor(dark).rgb() >> shift & 255, QColor(light).rgb() >> shift & 255)
        table |= (channel * np.abs(levels) // 255).astype(np.uint32) << shift
    pixels = np.ascontiguousarray(table[(np.clip(strength, -1, 1) * 255 + 255.5).astype(int)])
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()
