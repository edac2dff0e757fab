"""Light and fog mixed into one layer of premultiplied pixels."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor

from vtt.geometry.sight_mask import CELLS, WORD, Mask, Size
from vtt.view.shade import Glow, Shade

Box = tuple[int, int, int, int]  # left, top, right, bottom, in pixels of the layer
Plane = NDArray[np.float32]

FEATHER = 3  # pixels round a change in a region that look different for it

_UNLIT = 0.30  # how much of the map shows where it is dark or only remembered
_UNLIT_SHEER = 0.58
_NIGHT = (5, 9, 22)
_TINT = 0.20
_FALLOFF_STEPS = 512
_VEIL, _VEIL_COLOUR, _EDGE_COLOUR = 0.42, (18, 14, 40), (120, 200, 255)


def shade_pixels(shade: Shade, detail: int, box: Box) -> NDArray[np.uint8]:
    """Blue, green, red and alpha for a box, at `detail` pixels a square."""
    left, top, right, bottom = box
    light = np.zeros((bottom - top, right - left), np.float32)
    gift = np.zeros_like(light)
    tint: Plane | None = None
    for glow in shade.glows:
        place = glow_box(glow, detail)
        x1, y1, x2, y2 = max(left, place[0]), max(top, place[1]), min(right, place[2]), min(bottom, place[3])
        if x1 >= x2 or y1 >= y2:
            continue
        level = _glow_level(glow, shade.size, detail, (x1, y1, x2, y2))
        part = np.s_[y1 - top : y2 - top, x1 - left : x2 - left]
        plane = gift if glow.darkvision else light
        np.maximum(plane[part], level, out=plane[part])
        if glow.colour:
            tint = np.zeros((4, *light.shape), np.float32) if tint is None else tint
            level *= level
            for channel, share in enumerate(_shares(glow.colour)):
                tint[channel][part] += level * share
    np.maximum(light, shade.ambient, out=light)
    light += gift
    np.minimum(light, 1, out=light)

    seen = None if shade.in_view is None else _coverage(shade.in_view, shade.size, detail, box)
    if seen is not None:
        light *= 0.6 + 0.4 * seen if shade.sheer else seen
    unlit = _UNLIT_SHEER if shade.sheer else _UNLIT
    dark = (1 - light) * (1 - unlit)
    through = 1 - dark
    colour = [dark * night for night in _NIGHT[::-1]]
    if tint is not None:
        strength = _TINT * (1 - 0.6 * shade.ambient) / np.maximum(tint[3], 1)
        through *= 1 - tint[3] * strength
        for channel in range(3):
            colour[channel] += tint[channel] * strength * 255
    if shade.explored is not None:
        known = _coverage(shade.explored, shade.size, detail, box)
        if shade.sheer:
            _veil(through, colour, known, box)
        else:
            for plane in (through, *colour):
                plane *= known
    pixels = np.empty((*light.shape, 4), np.uint8)
    alpha = 255.5 - through * 255
    pixels[..., 3] = alpha
    for channel in range(3):
        pixels[..., channel] = np.minimum(colour[channel], alpha)
    return pixels


def glow_box(glow: Glow, detail: int) -> Box:
    left, top, right, bottom = glow.region.box
    x, reach = glow.at[0], glow.dim + 2
    return max(left, int(x - reach)) * detail, top * detail, min(right, int(x + reach)) * detail, bottom * detail


def _veil(through: Plane, colour: list[Plane], known: Plane, box: Box) -> None:
    """For the GM: stripes over what the players have not seen, and a line round what they have."""
    left, top, right, bottom = box
    diagonals = np.arange(left + top, right + bottom) % 12
    stripes = np.lib.stride_tricks.sliding_window_view(
        np.where(diagonals < 3, 1.3, 1.0).astype(np.float32), right - left
    )
    for cover, ink in (
        ((1 - known) * _VEIL * stripes[: bottom - top], _VEIL_COLOUR),
        (known * (1 - known) * 2.4, _EDGE_COLOUR),
    ):
        keep = 1 - cover
        through *= keep
        for plane, value in zip(colour, ink[::-1], strict=True):
            plane *= keep
            plane += cover * value


@lru_cache(256)
def _shares(colour: str) -> tuple[float, float, float, float]:
    """Blue, green and red of the hue alone, then how much of a tint it is: white light has none."""
    ink = QColor(colour)
    if not ink.isValid():
        return 0, 0, 0, 0
    strength = min(1.0, ink.hsvSaturationF() * 1.6)
    pure = QColor.fromHsvF(max(0.0, ink.hsvHueF()), 0.92, 0.9)
    return pure.blueF() * strength, pure.greenF() * strength, pure.redF() * strength, strength


def _glow_level(glow: Glow, size: Size, detail: int, box: Box) -> Plane:
    left, top, right, bottom = box
    steps = _FALLOFF_STEPS / (glow.dim + 0.5)
    across = ((np.arange(left, right) + 0.5) / detail - glow.at[0]).astype(np.float32) * steps
    down = ((np.arange(top, bottom) + 0.5) / detail - glow.at[1]).astype(np.float32) * steps
    away = np.sqrt(across**2 + down[:, None] ** 2).astype(np.intp)
    level = _falloff(glow.bright, glow.dim, glow.darkvision).take(away, mode="clip")
    level *= _coverage(glow.region, size, detail, box)
    return level


@lru_cache(256)
def _falloff(bright: float, dim: float, darkvision: bool) -> Plane:
    """The light by distance: two bands that can be told apart, with soft edges."""
    away = np.linspace(0, dim + 0.5, _FALLOFF_STEPS + 1)
    rim = _ease((dim + 0.5 - away) / min(2.0, dim + 0.5))
    if darkvision:
        return (0.5 * rim).astype(np.float32)
    outer = 0.62 - 0.22 * ((away - bright) / max(dim - bright, 1)).clip(0, 1)
    inner = 1 - 0.1 * (away / max(bright, 1)).clip(0, 1) ** 2
    share = _ease((bright + 0.8 - away) / 1.4) if bright > 0 else 0
    return np.asarray((outer + (inner - outer) * share) * rim, np.float32)


def _ease(share: NDArray[np.float64]) -> NDArray[np.float64]:
    share = share.clip(0, 1)
    return share * share * (3 - 2 * share)


def _coverage(region: Mask, size: Size, detail: int, box: Box) -> Plane:
    """1 inside, fading to 0 at the last pixel that is wholly inside, so that smoothing shows nothing beyond it."""
    left, top, right, bottom = box
    wanted = left - FEATHER, top - FEATHER, right + FEATHER, bottom + FEATHER
    on_map = max(0, wanted[0]), max(0, wanted[1]), min(size[0] * detail, wanted[2]), min(size[1] * detail, wanted[3])
    cells = _wholly_inside(region, CELLS // detail, on_map)
    if on_map != wanted:
        rims = (on_map[1] - wanted[1], wanted[3] - on_map[3]), (on_map[0] - wanted[0], wanted[2] - on_map[2])
        cells = np.pad(cells, rims, "edge")
    core = _sums(cells[2:-2, 2:-2], 3) == 9
    if detail < CELLS:
        return core.astype(np.float32)
    # 34 of 49 is the most that a pixel on a straight edge of any slope has round it, so the fade has no steps.
    return np.multiply((np.maximum(_sums(cells, 7), 34) - np.uint8(34)) * core, np.float32(1 / 15))


def _sums(cells: NDArray[np.uint8], side: int) -> NDArray[np.uint8]:
    """Over every block of so many cells a side."""
    rows, columns = cells.shape[0] - side + 1, cells.shape[1] - side + 1
    down = cells[:rows].copy()
    for y in range(1, side):
        down += cells[y : y + rows]
    total = down[:, :columns].copy()
    for x in range(1, side):
        total += down[:, x : x + columns]
    return total


def _wholly_inside(region: Mask, step: int, box: Box) -> NDArray[np.uint8]:
    """1 for each pixel whose `step` by `step` cells are all in the region."""
    left, top, right, bottom = (edge * step for edge in box)
    words = region.within((left // WORD, top, -(-right // WORD), bottom))
    if step > 1:
        words = np.bitwise_and.reduce(words.reshape(-1, step, words.shape[1]), axis=1)
        for shift in range(step.bit_length() - 1):
            words &= words >> (1 << shift)
    bits = np.unpackbits(words.view(np.uint8), axis=1, bitorder="little")
    return np.ascontiguousarray(bits[:, left % WORD : left % WORD + right - left : step])
