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
    chance = random.Random(5).random
    return np.array([chance() * 2 - 1 for _ in range(_PERIOD**2)]).reshape(_PERIOD, _PERIOD)


def _between(places: Field, period: int) -> tuple[NDArray[np.intp], NDArray[np.intp], Field]:
    """The lines of the lattice on either side of each place, and how far it has eased from one to the other."""
    whole = np.floor(places)
    part, before = places - whole, whole.astype(np.intp) % period
    return before, (before + 1) % period, part * part * (3 - 2 * part)


def noise(x: Field, y: Field, period: int = _PERIOD) -> Field:
    """Smooth, from -1 to 1, with about one bump a unit."""
    (left, right, across), (top, bottom, down), take = _between(x, period), _between(y, period), _lattice().take
    upper, lower = (
        take(row + left) * (1 - across) + take(row + right) * across for row in (top * _PERIOD, bottom * _PERIOD)
    )
    result: Field = upper * (1 - down) + lower * down
    return result


def noise_grid(xs: Field, ys: Field, period: int = _PERIOD) -> Field:
    """`noise` at every x in every row y, many times quicker."""
    (left, right, across), (top, bottom, down) = _between(xs, period), _between(ys, period)
    rows = _lattice()[:, left] * (1 - across) + _lattice()[:, right] * across
    result: Field = rows[top] * (1 - down[:, None]) + rows[bottom] * down[:, None]
    return result


def pick(x: int, y: int, choices: int) -> int:
    return int((_lattice()[(y * 7 + x // _PERIOD) % _PERIOD, (x * 5 + 3) % _PERIOD] + 1) * 4999) % choices


def blurred(field: Field, radius: int) -> Field:
    """Two box blurs each way, which is close to a Gaussian. Edges are extended."""
    width, sums = 2 * radius + 1, field.astype(np.float32)
    for _ in range(2):
        sums = np.ascontiguousarray(sums.T)
        for _ in range(2):
            padded = np.concatenate((sums[:1].repeat(radius, 0), sums, sums[-1:].repeat(radius, 0)))
            for shift in (*range(radius), *range(radius + 1, width)):
                sums += padded[shift : shift + len(sums)]
    return sums.astype(np.float64) / width**4


def wash(strength: Field, dark: str = "#000000", light: str = "#ffffff") -> QImage:
    """An image that darkens where `strength` is above 0 and lightens where it is below."""
    pixels = _washes(dark, light).take((strength * 255 + 255.5).astype(np.intp), mode="clip")
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()


@cache
def _washes(dark: str, light: str) -> NDArray[np.uint32]:
    levels = np.arange(-255, 256)
    table = np.abs(levels).astype(np.uint32) << 24
    for shift in (16, 8, 0):
        channel = np.where(levels > 0, QColor(dark).rgb() >> shift & 255, QColor(light).rgb() >> shift & 255)
        table |= (channel * np.abs(levels) // 255).astype(np.uint32) << shift
    return table.astype(np.uint32)
