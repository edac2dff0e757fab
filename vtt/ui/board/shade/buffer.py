"""The reduced-size buffer of light and fog, in which only what has changed or come into view is mixed again."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from vtt.geometry.sight_mask import CELLS, EMPTY, WORD, overlap, packed
from vtt.memo import memo
from vtt.ui.board.shade.pixels import FEATHER, Box, Pixels, glow_box, glows_near, shade_pixels, slices
from vtt.view.shade import Glow, Shade

Flags = NDArray[np.bool_]

_BLOCK = 16  # pixels a side of the parts that are mixed again
_SPARE = 12  # blocks kept round the view, so that a pan seldom moves the buffer
_BATCH = 800  # blocks mixed at once: more would not fit the processor's cache
_ONES = re.compile(b"\x01+")


class ShadeBuffer:
    def __init__(self, shade: Shade, detail: int) -> None:
        self.shade, self.detail = shade, detail
        self.limit: Box = 0, 0, shade.size[0] * detail, shade.size[1] * detail
        self._held: Box = (0, 0, 0, 0)  # blocks
        self._pixels = np.zeros((0, 0), np.uint32)
        self._stale = np.ones((0, 0), bool)

    def suits(self, shade: Shade, detail: int) -> bool:
        """Whether it can `change` to this shade, as the two differ only here and there."""
        return detail == self.detail and _kind(shade) == _kind(self.shade)

    def change(self, shade: Shade, box: Box) -> list[tuple[Box, Flags]]:
        """Mix the box for another shade. Gives each part that was mixed, and which of its pixels changed.

        What lies outside the box is not compared, but mixed again if it comes into view.
        """
        self.hold(box)
        kept, stale = _blocks_under(box), np.ones_like(self._stale)
        stale[slices(kept, self._held)] = self._stale[slices(kept, self._held)]
        pixels = kept[0] * _BLOCK, kept[1] * _BLOCK, kept[2] * _BLOCK, kept[3] * _BLOCK
        for changed in _changes(self.shade, shade, self.detail, _feather(pixels)):
            if shared := overlap(_blocks_under(_feather(changed)), kept):
                stale[slices(shared, self._held)] = True
        self.shade, self._stale, mixed = shade, stale, []
        for part in self._stale_parts(box):
            old, new = self.view(part), shade_pixels(shade, self.detail, part)
            mixed.append((part, old != new))
            old[:] = new
        return mixed

    def hold(self, box: Box) -> None:
        """Move the buffer over these pixels, keeping what it has of them."""
        needed = _blocks_under(box)
        if overlap(needed, self._held) == needed:
            return
        roomy = needed[0] - _SPARE, needed[1] - _SPARE, needed[2] + _SPARE, needed[3] + _SPARE
        held = overlap(roomy, _blocks_under(self.limit)) or needed
        stale = np.ones((held[3] - held[1], held[2] - held[0]), bool)
        pixels = np.empty((stale.shape[0] * _BLOCK, stale.shape[1] * _BLOCK), np.uint32)
        if shared := overlap(held, self._held):
            stale[slices(shared, held)] = self._stale[slices(shared, self._held)]
            pixels[slices(shared, held, _BLOCK)] = self._pixels[slices(shared, self._held, _BLOCK)]
        self._held, self._stale, self._pixels = held, stale, pixels

    def mix(self, box: Box) -> None:
        """Bring a box that it holds up to date."""
        if box == self.limit and self._stale.all():
            self.view(box)[:], self._stale[:] = whole_layer(self.shade, self.detail), False
        for part in self._stale_parts(box):
            self.view(part)[:] = shade_pixels(self.shade, self.detail, part)

    def view(self, box: Box) -> Pixels:
        """Of a box that has been mixed."""
        return self._pixels[slices(box, (self._held[0] * _BLOCK, self._held[1] * _BLOCK))]

    def _stale_parts(self, box: Box) -> Iterator[Box]:
        blocks = _blocks_under(box)
        for x1, y1, x2, y2 in _rectangles(self._stale[slices(blocks, self._held)]):
            right, bottom = (blocks[0] + x2) * _BLOCK, (blocks[1] + y2) * _BLOCK
            left, top = (blocks[0] + x1) * _BLOCK, (blocks[1] + y1) * _BLOCK
            yield left, top, min(right, self.limit[2]), min(bottom, self.limit[3])


@memo(1)
def whole_layer(shade: Shade, detail: int) -> Pixels:
    """Any thread may work it out, as the job that opens a map does. Not to be written to."""
    return shade_pixels(shade, detail, (0, 0, shade.size[0] * detail, shade.size[1] * detail))


def _kind(shade: Shade) -> tuple[object, ...]:
    return shade.size, shade.ambient, shade.sheer, shade.explored is None, shade.in_view is None


def _changes(old: Shade, new: Shade, detail: int, box: Box) -> Iterator[Box]:
    """Boxes outside which two shades look alike within a box.

    A lamp that stays as it is changes only the ground that it has come to light, or has ceased to.
    """
    regions = [(old.explored, new.explored), (old.in_view, new.in_view)]
    were, are = set(glows_near(old, detail, box)), set(glows_near(new, detail, box))
    gone = defaultdict[Glow, list[Glow]](list)
    for glow in were - are:
        gone[replace(glow, region=EMPTY)].append(glow)
    for glow in are - were:
        if before := gone[replace(glow, region=EMPTY)]:
            regions.append((before.pop().region, glow.region))
        else:
            yield glow_box(glow, detail)
    yield from (glow_box(glow, detail) for glows in gone.values() for glow in glows)
    step = CELLS // detail
    window = box[0] * step // WORD, box[1] * step, -(-box[2] * step // WORD), box[3] * step
    for was, now in regions:
        if was is None or now is None or was is now:
            continue
        if differs := packed(was.within(window) ^ now.within(window), window):
            left, top, right, bottom = differs.window
            yield left * WORD // step, top // step, right * WORD // step, -(-bottom // step)


def _feather(box: Box) -> Box:
    return box[0] - FEATHER, box[1] - FEATHER, box[2] + FEATHER, box[3] + FEATHER


def _blocks_under(box: Box) -> Box:
    return box[0] // _BLOCK, box[1] // _BLOCK, -(-box[2] // _BLOCK), -(-box[3] // _BLOCK)


def _rectangles(stale: Flags) -> Iterator[Box]:
    """A few boxes that hold every stale block, which are marked fresh once they have been dealt with."""
    for left, right in _runs(stale.any(axis=0).tobytes()):
        for top, bottom in _runs(stale[:, left:right].any(axis=1).tobytes()):
            count = min(bottom - top, -(-(right - left) * (bottom - top) // _BATCH))
            for upper, lower in pairwise(top + (bottom - top) * n // count for n in range(count + 1)):
                columns = stale[upper:lower, left:right].any(axis=0).tobytes()
                yield from ((left + start, upper, left + end, lower) for start, end in _runs(columns))
        stale[:, left:right] = False


def _runs(flags: bytes) -> list[tuple[int, int]]:
    """Where each run of ones starts and ends."""
    return [run.span() for run in _ONES.finditer(flags)]
