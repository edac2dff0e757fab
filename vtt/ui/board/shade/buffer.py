"""The reduced-size buffer of light and fog, in which only what has changed or come into view is mixed again."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from vtt.geometry.sight_mask import CELLS, EMPTY, WORD, Mask, overlap, union
from vtt.memo import memo
from vtt.ui.board.shade.pixels import Box, Pixels, shade_pixels, slices
from vtt.view.shade import Glow, Shade

BLOCK = 32  # pixels a side of the parts that are mixed again

Blocks = NDArray[np.bool_]

_SPARE = 6  # blocks kept round the view, so that a pan seldom moves the buffer
_BATCH = 12  # blocks a side mixed at once: more would not fit the processor's cache


class ShadeBuffer:
    def __init__(self, shade: Shade, detail: int) -> None:
        self.shade, self.detail = shade, detail
        self.limit: Box = 0, 0, shade.size[0] * detail, shade.size[1] * detail
        self._held: Box = (0, 0, 0, 0)  # blocks
        self._pixels = np.zeros((0, 0), np.uint32)
        self._stale = np.ones((0, 0), bool)

    def change(self, shade: Shade, changed: Blocks) -> None:
        self.shade = shade
        self._stale |= changed[slices(self._held)]

    def mix(self, box: Box) -> None:
        """Bring a box of pixels up to date."""
        blocks = blocks_under(box)
        self._hold(blocks)
        glows, places = self.shade.glows, _glow_boxes(self.shade, self.detail)
        for x1, y1, x2, y2 in _rectangles(self._stale[slices(blocks, self._held)]):
            left, top = (blocks[0] + x1) * BLOCK, (blocks[1] + y1) * BLOCK
            right, bottom = min(self.limit[2], (blocks[0] + x2) * BLOCK), min(self.limit[3], (blocks[1] + y2) * BLOCK)
            near = np.flatnonzero((places[:, :2] < (right, bottom)).all(1) & (places[:, 2:] > (left, top)).all(1))
            part = left, top, right, bottom
            self.view(part)[:] = shade_pixels(self.shade, [glows[index] for index in near], self.detail, part)

    def view(self, box: Box) -> Pixels:
        """Of a box that has been mixed."""
        return self._pixels[slices(box, (self._held[0] * BLOCK, self._held[1] * BLOCK))]

    def _hold(self, needed: Box) -> None:
        """Move the buffer over these blocks, keeping what it has of them."""
        if overlap(needed, self._held) == needed:
            return
        roomy = needed[0] - _SPARE, needed[1] - _SPARE, needed[2] + _SPARE, needed[3] + _SPARE
        held = overlap(roomy, blocks_under(self.limit)) or needed
        stale = np.ones((held[3] - held[1], held[2] - held[0]), bool)
        pixels = np.empty((stale.shape[0] * BLOCK, stale.shape[1] * BLOCK), np.uint32)
        if shared := overlap(held, self._held):
            stale[slices(shared, held)] = self._stale[slices(shared, self._held)]
            pixels[slices(shared, held, BLOCK)] = self._pixels[slices(shared, self._held, BLOCK)]
        self._held, self._stale, self._pixels = held, stale, pixels


@memo(4)
def changed_blocks(old: Shade, new: Shade, detail: int) -> Blocks | None:
    """Indexed [y, x] over the whole map: where two shades may look different. None if that is everywhere."""
    if _kind(old) != _kind(new):
        return None
    whole = blocks_under((0, 0, new.size[0] * detail, new.size[1] * detail))
    changed = np.zeros((whole[3], whole[2]), bool)
    regions = _relit(old.glows, new.glows)
    for was, now in ((old.explored, new.explored), (old.in_view, new.in_view)):
        if was is not None and now is not None and was != now:
            regions.append(was ^ now)
    if region := union(regions):
        blocks, touched = _blocks_near(region, CELLS // detail)
        if shared := overlap(blocks, whole):
            changed[slices(shared)] = touched[slices(shared, blocks)]
    return changed


def _relit(old: tuple[Glow, ...], new: tuple[Glow, ...]) -> list[Mask]:
    """A lamp that stays as it is changes only the ground that it has come to light, or has ceased to."""
    were, are, regions = set(old), set(new), []
    gone = defaultdict[Glow, list[Mask]](list)
    for glow in were - are:
        gone[replace(glow, region=EMPTY)].append(glow.region)
    for glow in are - were:
        before = gone[replace(glow, region=EMPTY)]
        regions.append(glow.region ^ before.pop() if before else glow.region)
    return [*regions, *chain(*gone.values())]


def blocks_under(box: Box) -> Box:
    return box[0] // BLOCK, box[1] // BLOCK, -(-box[2] // BLOCK), -(-box[3] // BLOCK)


def _kind(shade: Shade) -> tuple[object, ...]:
    return shade.size, shade.ambient, shade.sheer, shade.explored is None, shade.in_view is None


@memo(2)
def _glow_boxes(shade: Shade, detail: int) -> NDArray[np.float64]:
    reach = np.array([(*glow.at, glow.dim + 3) for glow in shade.glows]).reshape(-1, 3) * detail
    return np.hstack((reach[:, :2] - reach[:, 2:], reach[:, :2] + reach[:, 2:]))


def _blocks_near(region: Mask, step: int) -> tuple[Box, Blocks]:
    """The blocks within a quarter of a block of a region, which is more than the feather of its edge."""
    side = BLOCK * step  # cells
    left, top, right, bottom = region.window
    blocks = (
        (left * WORD // side - 2) // 2 * 2,
        top // side - 1,
        (right * WORD // side + 3) // 2 * 2,
        bottom // side + 2,
    )
    words = region.within((blocks[0] * side // WORD, blocks[1] * side, blocks[2] * side // WORD, blocks[3] * side))
    lanes = np.bitwise_or.reduce(words.reshape(-1, side // 4, words.shape[1]), axis=1).view(np.uint8)
    quarters: Blocks = np.bitwise_or.reduce(lanes.reshape(len(lanes), -1, step), axis=2) != 0
    for _ in range(2):
        near = quarters[0::4] | quarters[1::4] | quarters[2::4] | quarters[3::4]
        near[1:] |= quarters[3:-1:4]
        near[:-1] |= quarters[4::4]
        quarters = near.T
    return blocks, quarters


def _rectangles(stale: Blocks) -> Iterator[Box]:
    """A few boxes that hold every stale block, each marked fresh once it has been dealt with."""
    while stale.any():
        top, left = divmod(int(stale.argmax()), stale.shape[1])
        band = np.logical_or.reduce(stale[top : top + _BATCH], axis=0).tolist()
        while left and band[left - 1]:
            left -= 1
        right = left + 1
        while right < len(band) and band[right] and right - left < _BATCH:
            right += 1
        rows = np.flatnonzero(stale[top : top + _BATCH, left:right].any(axis=1))
        yield left, top + int(rows[0]), right, top + int(rows[-1]) + 1
        stale[top : top + rows[-1] + 1, left:right] = False
