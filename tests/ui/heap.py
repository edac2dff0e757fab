"""How much memory the process holds, in a way that tells a leak from a full cache. It needs glibc 2.33 or later."""

import ctypes
import functools
import gc
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from PySide6.QtGui import QFontDatabase, QPixmapCache
from scipy.stats import theilslopes

from vtt.memo import forget_all
from vtt.ui.board.shade import ShadeLayer
from vtt.ui.board.tiles import Tiles
from vtt.ui.image_cache import forget_images
from vtt.ui.theme import forget_styles

_BLOCK_BYTES = 64  # Python counts its small objects but doesn't add up their sizes, which are from 16 to 512 bytes
_FIELDS = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"


class _MallocInfo(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in _FIELDS.split()]


_libc = ctypes.CDLL(None) if sys.platform == "linux" else None
MEASURABLE = hasattr(_libc, "mallinfo2")
if MEASURABLE:
    _libc.mallinfo2.restype, _libc.malloc.restype = _MallocInfo, ctypes.c_void_p


def resident_bytes():
    """What the system sees, with the caches and the heap's free gaps."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def bytes_in_use():
    # A few freed blocks of each small size wait for reuse and count as in use. With these lists full, that is constant.
    for size in range(24, 1033, 16):
        for block in [_libc.malloc(size) for _ in range(8)]:
            _libc.free(ctypes.c_void_p(block))
    info = _libc.mallinfo2()
    return info.uordblks + info.hblkhd + _BLOCK_BYTES * sys.getallocatedblocks()


def bytes_kept():
    """Empty every cache that has a bound, and give what is still in use. A cache with no bound counts as a leak."""
    forget_all()
    forget_images()
    forget_styles()
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    QPixmapCache.clear()
    gc.collect()
    sys._clear_type_cache()  # it keeps the strings that PySide looks attributes up by
    return bytes_in_use()


def bytes_kept_by_a_copy():
    """The same from a forked copy, so that this process goes on with its caches full, as it does in real use."""
    with ProcessPoolExecutor(1, get_context("fork")) as copy:
        return copy.submit(_bytes_kept_without_fonts).result()


def _bytes_kept_without_fonts():
    gc.unfreeze()  # or the caches made at the start would not be found
    for each in gc.get_objects():
        if type(each) in (Tiles, ShadeLayer):  # a window's own caches, which keep tiles of earlier scales too
            each.__init__()
    QFontDatabase.removeAllApplicationFonts()  # the one way to empty Qt's cache of faces and glyphs
    return bytes_kept()


def trend(sizes):
    """Growth from one measure to the next: the median over all pairs, which a few stray measures don't move."""
    return float(theilslopes(sizes).slope)
