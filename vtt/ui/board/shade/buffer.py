"""The reduced-size buffer of light and fog, in which only what has changed or come into view is mixed again."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from vtt.geometry.sight_mask import CELLS, EMPTY, WORD, Mask, around, overlap
from vtt.memo import memo
from vtt.ui.board.shade.pixels import BLACK, STONE, Box, Pixels, glows_near, shade_pixels, slices
from vtt.view.shade import Glow, Shade

Flags = NDArray[np.bool_]

_BLOCK = 16  # pixels a side of the parts that are mixed again, which is more than the feather of an edge
_SPARE = 12  # blocks kept round the view, so that a pan seldom moves the buffer
_BATCH = 800  # blocks mixed at once: more would not fit the processor's cache
_WASTE = 200  # blocks that cost as much to mix as another batch does to begin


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
        within = slices(kept, self._held)
        changes = _changes(self.shade, shade, self.detail, kept)
        stale[within] = self._stale[within] | _differing_blocks(changes, self.detail, kept)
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
        if self.shade.explored is not None and not self.shade.sheer:
            self._cover_unexplored(self.shade.explored, _blocks_under(box))
        elif box == self.limit and self._stale.all():
            self.view(box)[:], self._stale[:] = whole_layer(self.shade, self.detail), False
        for part in self._stale_parts(box):
            self.view(part)[:] = shade_pixels(self.shade, self.detail, part)

    def view(self, box: Box) -> Pixels:
        """Of a box that has been mixed."""
        return self._pixels[slices(box, (self._held[0] * _BLOCK, self._held[1] * _BLOCK))]

    def _cover_unexplored(self, explored: Mask, blocks: Box) -> None:
        """On the players' screen that is often most of the map, and it needs no mixing."""
        stale = self._stale[slices(blocks, self._held)]
        if np.count_nonzero(stale) > _WASTE:
            hidden = stale & ~_differing_blocks([(explored, EMPTY)], self.detail, blocks)
            pixels = self._pixels[slices(blocks, self._held, _BLOCK)].reshape(len(stale), _BLOCK, -1, _BLOCK)
            pixels.swapaxes(1, 2)[hidden] = STONE if self.shade.stone else BLACK
            stale &= ~hidden

    def _stale_parts(self, box: Box) -> Iterator[Box]:
        """They are marked fresh once they have all been dealt with."""
        blocks = _blocks_under(box)
        stale = self._stale[slices(blocks, self._held)]
        for left, top, right, bottom in _rectangles(stale, blocks[0], blocks[1]):
            yield left * _BLOCK, top * _BLOCK, min(right * _BLOCK, self.limit[2]), min(bottom * _BLOCK, self.limit[3])
        stale[:] = False


@memo(1)
def whole_layer(shade: Shade, detail: int) -> Pixels:
    """Any thread may work it out, as the job that opens a map does. Not to be written to."""
    return shade_pixels(shade, detail, (0, 0, shade.size[0] * detail, shade.size[1] * detail))


def _kind(shade: Shade) -> tuple[object, ...]:
    return shade.size, shade.ambient, shade.sheer, shade.explored is None, shade.in_view is None


def _differing_blocks(pairs: list[tuple[Mask, Mask]], detail: int, blocks: Box) -> Flags:
    """Which of these blocks hold a cell in which a pair of regions differs, or lie beside one that does."""
    step, (left, top, right, bottom) = CELLS // detail, blocks
    lanes, side = WORD // _BLOCK, _BLOCK * step  # blocks in a word if a pixel is a cell, and cells along a block
    first, end = (left - 1) // lanes * lanes, -(-(right + 1) // lanes) * lanes
    window = first * side // WORD, (top - 1) * side, end * side // WORD, (bottom + 1) * side
    words = EMPTY.within(window)
    for was, now in pairs:
        if (was or now) and (shared := overlap(window, around(filter(None, (was, now))))):
            words[slices(shared, window)] |= was.within(shared) ^ now.within(shared)
    rows = np.bitwise_or.reduce(words.reshape(-1, side, words.shape[1]), axis=1)
    changed = rows.view(np.uint16).reshape(len(rows), -1, step).any(axis=2)
    changed = changed[:-2] | changed[1:-1] | changed[2:]
    return np.asarray(changed[:, :-2] | changed[:, 1:-1] | changed[:, 2:])[:, left - 1 - first : right - 1 - first]


def _changes(old: Shade, new: Shade, detail: int, blocks: Box) -> list[tuple[Mask, Mask]]:
    """Regions near these blocks, as they were and as they are. A lamp that has moved or dimmed counts as a new one."""
    pairs = [(old.explored or EMPTY, new.explored or EMPTY), (old.in_view or EMPTY, new.in_view or EMPTY)]
    box = blocks[0] * _BLOCK, blocks[1] * _BLOCK, blocks[2] * _BLOCK, blocks[3] * _BLOCK
    were, are = set(glows_near(old, detail, box)), set(glows_near(new, detail, box))
    gone = defaultdict[Glow, list[Mask]](list)
    for glow in were - are:
        gone[replace(glow, region=EMPTY)].append(glow.region)
    for glow in are - were:
        before = gone[replace(glow, region=EMPTY)]
        pairs.append((before.pop() if before else EMPTY, glow.region))
    pairs += ((region, EMPTY) for regions in gone.values() for region in regions)
    return [(was, now) for was, now in pairs if was is not now]


def _blocks_under(box: Box) -> Box:
    return box[0] // _BLOCK, box[1] // _BLOCK, -(-box[2] // _BLOCK), -(-box[3] // _BLOCK)


def _rectangles(stale: Flags, x: int, y: int) -> Iterator[Box]:
    """A few boxes that hold every stale block, where the first is at `x` and `y`."""
    if not (count := int(np.count_nonzero(stale))):
        return
    rows, columns = stale.any(axis=1).tobytes(), stale.any(axis=0).tobytes()
    left, top, right, bottom = columns.find(1), rows.find(1), columns.rfind(1) + 1, rows.rfind(1) + 1
    wide, high = right - left, bottom - top
    if wide * high <= min(_BATCH, count + _WASTE):
        yield x + left, y + top, x + right, y + bottom
    elif wide > 2 * high:  # long rows are quicker
        yield from _rectangles(stale[:, : left + wide // 2], x, y)
        yield from _rectangles(stale[:, left + wide // 2 :], x + left + wide // 2, y)
    else:
        yield from _rectangles(stale[: top + high // 2], x, y)
        yield from _rectangles(stale[top + high // 2 :], x, y + top + high // 2)
