"""Draws light and fog from one small buffer, of which only what has changed or come into view is mixed again."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from vtt.geometry.sight_mask import CELLS, WORD, Mask, overlap
from vtt.ui.board.camera import Camera
from vtt.ui.board.shade_pixels import FEATHER, Box, glow_box, shade_pixels
from vtt.ui.board.stamps import saved
from vtt.view.shade import Shade

_BLOCK = 32  # pixels a side of the parts that are mixed again
_SPARE = 4  # blocks kept round the view, so that a pan seldom moves the buffer
_BATCH = 48  # blocks mixed at once: more would not fit the processor's cache
# Pixels a square of the buffer, by the least scale on the screen that it serves.
_DETAIL = ((20, 16), (10, 8), (4.5, 4), (2.2, 2), (0, 1))


class ShadeLayer:
    def __init__(self) -> None:
        self._shade: Shade | None = None
        self._detail = 0
        self._blocks: Box = (0, 0, 0, 0)
        self._pixels = np.zeros((0, 0, 4), np.uint8)
        self._stale = np.ones((0, 0), bool)

    def paint(self, painter: QPainter, shade: Shade, camera: Camera) -> None:
        scale = camera.scale * painter.device().devicePixelRatioF()
        detail = next(detail for least, detail in _DETAIL if scale >= least)
        whole = QRectF(0, 0, *shade.size)
        wanted = camera.bounds & whole
        needed = wanted
        if painter.hasClipping():
            needed = wanted & camera.transform.inverted()[0].mapRect(painter.clipBoundingRect())
        if needed.isEmpty():
            return
        self._show(shade, detail)
        limit = _blocks_under(whole, detail, 0)
        self._cover(_blocks_under(needed, detail, 1), limit)
        self._mix(shade, overlap(_blocks_under(needed, detail, 1), limit) or limit)

        left, top = self._blocks[0] * _BLOCK, self._blocks[1] * _BLOCK
        height = min(self._pixels.shape[0], shade.size[1] * detail - top)
        width = min(self._pixels.shape[1], shade.size[0] * detail - left)
        image = QImage(
            self._pixels.data, width, height, self._pixels.strides[0], QImage.Format.Format_ARGB32_Premultiplied
        )
        place = camera.transform.mapRect(QRectF(left / detail, top / detail, width / detail, height / detail))
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, image)

    def _show(self, shade: Shade, detail: int) -> None:
        old, self._shade = self._shade, shade
        if old is None or detail != self._detail or _kind(old) != _kind(shade):
            self._detail, self._blocks = detail, (0, 0, 0, 0)
        elif old is not shade:
            for glow in set(old.glows) ^ set(shade.glows):
                left, top, right, bottom = glow_box(glow, detail)
                self._spoil((left // _BLOCK, top // _BLOCK, -(-right // _BLOCK), -(-bottom // _BLOCK)))
            for was, now in ((old.explored, shade.explored), (old.in_view, shade.in_view)):
                if was is not None and now is not None and was is not now:
                    self._spoil_round(was ^ now)

    def _spoil(self, blocks: Box) -> None:
        if shared := overlap(blocks, self._blocks):
            self._stale[_slices(shared, self._blocks)] = True

    def _spoil_round(self, change: Mask) -> None:
        if not change:
            return
        step = CELLS // self._detail
        side = _BLOCK * step  # cells
        change = change.grown((FEATHER + 1) * step) if step == 1 else change
        left, top, right, bottom = change.window
        blocks = left * WORD // side, top // side, -(-right * WORD // side), -(-bottom // side)
        window = blocks[0] * side // WORD, blocks[1] * side, blocks[2] * side // WORD, blocks[3] * side
        lanes = change.within(window).view(np.uint32)
        rows = np.bitwise_or.reduce(lanes.reshape(-1, side, lanes.shape[1]), axis=1)
        touched = rows.reshape(len(rows), -1, step).any(axis=2)
        if step > 1:
            touched = np.pad(touched, 2)
            touched = touched[:-2] | touched[1:-1] | touched[2:]
            touched = touched[:, :-2] | touched[:, 1:-1] | touched[:, 2:]
            blocks = blocks[0] - 1, blocks[1] - 1, blocks[2] + 1, blocks[3] + 1
        if shared := overlap(blocks, self._blocks):
            self._stale[_slices(shared, self._blocks)] |= touched[_slices(shared, blocks)]

    def _cover(self, needed: Box, limit: Box) -> None:
        """Move the buffer over these blocks, keeping what it has of them."""
        needed = overlap(needed, limit) or limit
        if overlap(needed, self._blocks) == needed:
            return
        blocks = (
            overlap((needed[0] - _SPARE, needed[1] - _SPARE, needed[2] + _SPARE, needed[3] + _SPARE), limit) or limit
        )
        stale = np.ones((blocks[3] - blocks[1], blocks[2] - blocks[0]), bool)
        pixels = np.zeros((stale.shape[0] * _BLOCK, stale.shape[1] * _BLOCK, 4), np.uint8)
        if shared := overlap(blocks, self._blocks):
            stale[_slices(shared, blocks)] = self._stale[_slices(shared, self._blocks)]
            pixels[_slices(shared, blocks, _BLOCK)] = self._pixels[_slices(shared, self._blocks, _BLOCK)]
        self._blocks, self._stale, self._pixels = blocks, stale, pixels

    def _mix(self, shade: Shade, needed: Box) -> None:
        stale = self._stale[_slices(needed, self._blocks)]
        width, height = shade.size[0] * self._detail, shade.size[1] * self._detail
        for x1, y1, x2, y2 in _rectangles(stale):
            left, top = (needed[0] + x1) * _BLOCK, (needed[1] + y1) * _BLOCK
            box = left, top, min(width, (needed[0] + x2) * _BLOCK), min(height, (needed[1] + y2) * _BLOCK)
            corner = self._blocks[0] * _BLOCK, self._blocks[1] * _BLOCK, 0, 0
            self._pixels[_slices(box, corner)] = shade_pixels(shade, self._detail, box)


def _kind(shade: Shade) -> tuple[object, ...]:
    return shade.size, shade.ambient, shade.sheer, shade.explored is None, shade.in_view is None


def _blocks_under(squares: QRectF, detail: int, rim: int) -> Box:
    """With a rim of pixels, which smoothing reads."""
    left, top = (math.floor((edge * detail - rim) / _BLOCK) for edge in (squares.left(), squares.top()))
    right, bottom = (math.ceil((edge * detail + rim) / _BLOCK) for edge in (squares.right(), squares.bottom()))
    return left, top, right, bottom


def _slices(part: Box, whole: Box, unit: int = 1) -> tuple[slice, slice]:
    x, y = whole[:2]
    return slice((part[1] - y) * unit, (part[3] - y) * unit), slice((part[0] - x) * unit, (part[2] - x) * unit)


def _rectangles(stale: NDArray[np.bool_]) -> Iterator[Box]:
    """A few boxes that hold every stale block, each marked fresh once it has been dealt with."""
    while stale.any():
        top, left = divmod(int(stale.argmax()), stale.shape[1])
        band = stale[top : top + 6].any(axis=0)
        while left and band[left - 1]:
            left -= 1
        right = left + 1
        while right < len(band) and band[right] and right - left < _BATCH // 4:
            right += 1
        rows = np.flatnonzero(stale[top : top + max(6, _BATCH // (right - left)), left:right].any(axis=1))
        yield left, top + int(rows[0]), right, top + int(rows[-1]) + 1
        stale[top : top + rows[-1] + 1, left:right] = False
