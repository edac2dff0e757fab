"""Light and fog mixed into one layer of premultiplied pixels. It is all bytes and look-up tables, for speed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QColor, QImage

from vtt.geometry.sight_mask import CELLS, WORD, MapSize, Mask, overlap
from vtt.memo import memo, memo_by
from vtt.view.shade import Glow, Shade

Box = tuple[int, int, int, int]  # left, top, right, bottom, in pixels of the layer
Bytes = NDArray[np.uint8]
Pixels = NDArray[np.uint32]
Floats = NDArray[np.float64]

_FEATHER = 3  # pixels round a change in a region that look different for it
BLACK, STONE = 0xFF000000, 0xFF625D55

_FULL = 15  # the coverage of a pixel well inside a region
_LEVELS = np.linspace(0, 1, 256)
_UNLIT, _UNLIT_SHEER = 0.30, 0.75  # how much of the map shows where it is dark or only remembered
_OUT_OF_SIGHT = 105  # on a sheer shade, the most light on ground that the party doesn't see now
_NIGHT = (5, 9, 22)
_TINT = 0.19
_VEIL, _STRIPE, _VEIL_COLOUR, _EDGE_COLOUR = 0.2, 0.27, (34, 16, 52), (196, 120, 255)
_STRIPE_PERIOD = 12
_LARGEST_STAMP = 320  # pixels from a light to its rim; a bigger one is worked out as needed
_LARGEST_LEVEL = 400 * 400  # pixels of a light that is worked out whole
_LARGEST_KEPT = 50_000  # bytes of a region whose coverage is worked out whole


def as_image(pixels: Pixels) -> QImage:
    """Shares the array's memory, and keeps it alive."""
    height, width = pixels.shape
    return QImage(pixels.data, width, height, width * 4, QImage.Format.Format_ARGB32_Premultiplied)


def slices(part: Box, corner: tuple[int, ...] = (0, 0), unit: int = 1) -> tuple[slice, slice]:
    x, y = corner[:2]
    return slice((part[1] - y) * unit, (part[3] - y) * unit), slice((part[0] - x) * unit, (part[2] - x) * unit)


def shade_pixels(shade: Shade, detail: int, box: Box) -> Pixels:
    """A box of the layer at `detail` pixels a square."""
    if shade.stone and shade.explored is not None:
        return _stone(shade.explored, shade.size, detail, box)
    known = None if shade.explored is None else _coverage(shade.explored, shade.size, detail, box)
    if known is not None and not shade.sheer and not known.any():
        return np.full(known.shape, BLACK, np.uint32)
    light, tints = _lighting(shade, detail, box)
    if shade.in_view is not None:
        least = _OUT_OF_SIGHT if shade.sheer else 0
        seen = _coverage(shade.in_view, shade.size, detail, box)
        np.minimum(light, seen * np.uint8((255 - least) // _FULL) + np.uint8(least), out=light)
    # Fog picks a table's row, and light its column.
    rows: NDArray[np.uint16] | np.uint16 = np.uint16(_FULL << 8)
    if known is not None:
        rows = np.multiply(known + _stripes(box) if shade.sheer else known, np.uint16(256))
    pixels = _darkness(shade.sheer).take(rows + light, mode="wrap")
    if tints:
        tables = ((_tints(colour, shade.ambient, shade.sheer), level) for colour, level in tints.items())
        layers = (table.take(rows + level, mode="wrap").view(np.uint8) for table, level in tables)
        pixels += reduce(np.maximum, layers).view(np.uint32)
    return pixels


def _stone(floor: Mask, size: MapSize, detail: int, box: Box) -> Pixels:
    """Open ground stops a cell short of a wall. Coarser pixels need more room than that to be smoothed in."""
    clear = _wholly_inside(floor, 1, box) if detail == CELLS else _coverage(floor, size, detail, box)
    return np.asarray((clear == 0) * np.uint32(STONE), np.uint32)


def _glow_box(glow: Glow, detail: int) -> Box:
    left, top, right, bottom = (edge * detail for edge in glow.region.box)
    x, y, reach = _placed(glow, detail)
    return max(left, x - reach), max(top, y - reach), min(right, x + reach), min(bottom, y + reach)


def glows_near(shade: Shade, detail: int, box: Box) -> list[Glow]:
    left, top, right, bottom = (edge / detail for edge in box)
    return [
        glow
        for glow in shade.glows
        if left - glow.dim - 3 < glow.at[0] < right + glow.dim + 3
        and top - glow.dim - 3 < glow.at[1] < bottom + glow.dim + 3
    ]


def _placed(glow: Glow, detail: int) -> tuple[int, int, int]:
    return round(glow.at[0] * detail), round(glow.at[1] * detail), int((glow.dim + 0.5) * detail) + 1


def _lighting(shade: Shade, detail: int, box: Box) -> tuple[Bytes, dict[str, Bytes]]:
    """The best light counts, and darkvision adds to it. Each colour's own level comes too."""
    left, top, right, bottom = box
    light = np.full((bottom - top, right - left), round(shade.ambient * 255), np.uint8)
    planes = defaultdict[str | None, Bytes](lambda: np.zeros(light.shape, np.uint8), {"": light})
    for glow in glows_near(shade, detail, box):
        whole, level = _kept_level(glow, shade.size, detail)
        if shared := overlap(box, whole):
            level = _level(glow, shade.size, detail, shared) if level is None else level[slices(shared, whole)]
            plane = planes[None if glow.darkvision else glow.colour][slices(shared, box)]
            np.maximum(plane, level, out=plane)
    tints = {colour: level for colour, level in planes.items() if colour}
    for level in tints.values():
        np.maximum(light, level, out=light)
    if (gift := planes.get(None)) is not None:
        light += np.minimum(gift, ~light)
    return light, tints


@memo_by(lambda *arguments: arguments, 64)
def _kept_level(glow: Glow, size: MapSize, detail: int) -> tuple[Box, Bytes | None]:
    """The box that a light reaches and, unless that is large, its level there. A step leaves most as they were."""
    box = overlap(_glow_box(glow, detail), (0, 0, size[0] * detail, size[1] * detail))
    if box is None or (box[2] - box[0]) * (box[3] - box[1]) > _LARGEST_LEVEL:
        return box or (0, 0, 0, 0), None
    return box, _level(glow, size, detail, box)


def _level(glow: Glow, size: MapSize, detail: int, box: Box) -> Bytes:
    level = _feathered(glow.region, size, detail, box) * np.uint8(255 // _FULL)
    np.minimum(level, _radiance(glow, detail, box), out=level)
    return level


def _radiance(glow: Glow, detail: int, box: Box) -> Bytes:
    x, y, reach = _placed(glow, detail)
    left, top, right, bottom = box[0] - x, box[1] - y, box[2] - x, box[3] - y
    if reach > _LARGEST_STAMP:
        return _falloff(glow.bright, glow.dim, glow.darkvision, detail, (left, top, right, bottom))
    stamp = _stamp(glow.bright, glow.dim, glow.darkvision, detail, (-reach, -reach, reach, reach))
    return stamp[top + reach : bottom + reach, left + reach : right + reach]


@lru_cache(64)
def _levels(bright: float, dim: float, darkvision: bool, detail: int) -> Bytes:
    """The light at each half pixel from its source: two bands that can be told apart, with soft edges."""
    away = np.arange(int((dim + 1) * detail * 2) + 2) / (2 * detail)
    rim = _ease((dim + 0.5 - away) / min(2.0, dim + 0.5))
    outer = 0.62 - 0.22 * ((away - bright) / max(dim - bright, 1)).clip(0, 1)
    inner = 1 - 0.1 * (away / max(bright, 1)).clip(0, 1) ** 2
    share = _ease((bright + 0.8 - away) / 1.4) if bright > 0 else 0
    return np.asarray(np.round((0.5 if darkvision else outer + (inner - outer) * share) * rim * 255), np.uint8)


def _falloff(bright: float, dim: float, darkvision: bool, detail: int, box: Box) -> Bytes:
    across, down = (np.arange(box[axis], box[axis + 2], dtype=np.float32) * 2 + 1 for axis in (0, 1))
    steps = np.sqrt(across**2 + down[:, None] ** 2).astype(np.intp)
    return np.asarray(_levels(bright, dim, darkvision, detail).take(steps, mode="clip"), np.uint8)


_stamp = lru_cache(48)(_falloff)


def _ease(share: Floats) -> Floats:
    share = share.clip(0, 1)
    return share * share * (3 - 2 * share)


def _inked(alpha: Floats, colour: Iterable[float]) -> Floats:
    return alpha[:, None] * (255, *colour)


def _packed(argb: Floats) -> Pixels:
    return np.ascontiguousarray(np.round(argb[..., ::-1]), np.uint8).view("<u4").reshape(-1)


@lru_cache(2)
def _darkness(sheer: bool) -> Pixels:
    """With the fog laid over it."""
    night = _inked((1 - _LEVELS) * (1 - (_UNLIT_SHEER if sheer else _UNLIT)), _NIGHT)
    return _packed(_through_fog(night, sheer) + _fog(sheer)[:, None])


@lru_cache(64)
def _tints(colour: str, ambient: float, sheer: bool) -> Pixels:
    """Only the hue counts: white light has no tint, and a dark colour doesn't darken."""
    ink = QColor(colour)
    strength = min(1.0, ink.hsvSaturationF() * 1.6) * _TINT * (1 - 0.6 * ambient)
    pure = QColor.fromHsvF(max(0.0, ink.hsvHueF()), 0.92, 0.9)
    return _packed(_through_fog(_inked(_LEVELS * strength, (pure.red(), pure.green(), pure.blue())), sheer))


def _through_fog(argb: Floats, sheer: bool) -> Floats:
    return argb * (1 - _fog(sheer)[:, None, :1] / 255)


def _fog(sheer: bool) -> Floats:
    """By coverage. A sheer fog is a veil, with a line round what the players have, and more rows for its stripes."""
    known = np.arange(_FULL + 1) / _FULL
    if not sheer:
        return _inked(1 - known, (0, 0, 0))
    edge = known * (1 - known) * 2.4
    veils = (_inked((1 - known) * veil * (1 - edge), _VEIL_COLOUR) for veil in (_VEIL, _STRIPE))
    return np.vstack([veil + _inked(edge, _EDGE_COLOUR) for veil in veils])


def _stripes(box: Box) -> Bytes:
    left, top, right, bottom = box
    diagonals = (np.arange(left + top, right + bottom) % _STRIPE_PERIOD < 3) * np.uint8(_FULL + 1)
    return np.ndarray((bottom - top, right - left), np.uint8, diagonals, strides=(1, 1))


def _coverage(region: Mask, size: MapSize, detail: int, box: Box) -> Bytes:
    """Not to be written to."""
    if len(region.data) > _LARGEST_KEPT:
        return _feathered(region, size, detail, box)
    held, whole = _whole_coverage(region, size, detail)
    shared = overlap(box, held)
    if shared == box:
        return whole[slices(box, held)]
    covered = np.zeros((box[3] - box[1], box[2] - box[0]), np.uint8)
    if shared:
        covered[slices(shared, box)] = whole[slices(shared, held)]
    return covered


@memo(6)
def _whole_coverage(region: Mask, size: MapSize, detail: int) -> tuple[Box, Bytes]:
    """Both windows have the party's sight and the explored ground."""
    left, top, right, bottom = (edge * detail for edge in region.box)
    held = overlap((left, top, right, bottom), (0, 0, size[0] * detail, size[1] * detail)) or (0, 0, 1, 1)
    return held, _feathered(region, size, detail, held)


def _feathered(region: Mask, size: MapSize, detail: int, box: Box) -> Bytes:
    """Full inside, fading to 0 at the last pixel that is wholly inside, so that smoothing shows nothing beyond it."""
    left, top, right, bottom = box
    wanted = left - _FEATHER, top - _FEATHER, right + _FEATHER, bottom + _FEATHER
    on_map = max(0, wanted[0]), max(0, wanted[1]), min(size[0] * detail, wanted[2]), min(size[1] * detail, wanted[3])
    cells = _wholly_inside(region, CELLS // detail, on_map)
    if not cells.view(bool).any() or cells.view(bool).all():
        return np.full((bottom - top, right - left), _FULL * cells[0, 0], np.uint8)
    if on_map != wanted:
        cells = _with_rim(cells, on_map, wanted)

    # As one long row, so that each sum is a single pass. What wraps round falls in the rim, which is cut off.
    width, count = cells.shape[1], (bottom - top) * cells.shape[1]
    flat = np.concatenate((cells.reshape(-1), np.zeros(2 * _FEATHER, np.uint8)))
    three = _sum_of_three(flat, width)
    core = (_sum_of_three(three, 1)[2 * width + 2 :][:count] == 9).view(np.uint8)
    if detail < CELLS:
        covered = core * np.uint8(_FULL)
    else:
        covered = _sum_of_seven(_sum_of_seven(flat, three, width), None, 1)[:count]
        # A pixel on a straight edge of any slope has at most 34 of 49 round it inside, so the fade has no steps.
        core &= (covered > 49 - _FULL).view(np.uint8)
        covered -= np.uint8(49 - _FULL)
        covered *= core
    return np.asarray(covered, np.uint8).reshape(-1, width)[:, : right - left]


def _with_rim(cells: Bytes, box: Box, wider: Box) -> Bytes:
    """Its outermost cells repeated. `np.pad` takes several times as long."""
    result = np.empty((wider[3] - wider[1], wider[2] - wider[0]), np.uint8)
    rows, columns = slices(box, wider)
    result[rows, columns] = cells
    result[rows, : columns.start], result[rows, columns.stop :] = cells[:, :1], cells[:, -1:]
    result[: rows.start], result[rows.stop :] = result[rows.start], result[rows.stop - 1]
    return result


def _sum_of_three(values: Bytes, gap: int) -> Bytes:
    total = values[: -2 * gap] + values[gap:-gap]
    total += values[2 * gap :]
    return total


def _sum_of_seven(values: Bytes, threes: Bytes | None, gap: int) -> Bytes:
    threes = _sum_of_three(values, gap) if threes is None else threes
    total = threes[: -4 * gap] + threes[3 * gap : -gap]
    total += values[6 * gap :]
    return total


def _wholly_inside(region: Mask, step: int, box: Box) -> Bytes:
    """1 for each pixel whose `step` by `step` cells are all in the region."""
    left, top, right, bottom = (edge * step for edge in box)
    words = region.within((left // WORD, top, -(-right // WORD), bottom))
    if step > 1:
        words = np.bitwise_and.reduce(words.reshape(-1, step, words.shape[1]), axis=1)
        for shift in range(step.bit_length() - 1):
            words &= words >> (1 << shift)
    bits = np.unpackbits(words.view(np.uint8), axis=1, bitorder="little")
    return np.ascontiguousarray(bits[:, left % WORD : left % WORD + right - left : step])
