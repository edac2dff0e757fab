"""The system libraries under Qt: which are missing, and keeping them quiet. It must not import Qt."""

import ctypes
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from vtt.errors import VttError

# Each library, and its package on Debian and Ubuntu.
_FOR_ANY_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def import_advice(error: ImportError) -> str | None:
    """None if the import failed for some other reason than a missing system library."""
    named = re.search(r"(lib[\w.+-]+\.so[\d.]*): cannot open shared object", str(error))
    return _advice(list(dict.fromkeys([named[1], *_missing(_FOR_ANY_DRAWING)]))) if named else None


def check_display() -> None:
    """Qt aborts the process when it can't open a window, so the usual causes are looked for first."""
    if not sys.platform.startswith("linux"):
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    if platform != "xcb":
        return
    if not os.environ.get("DISPLAY"):
        raise VttError("There is no display to open a window on. vtt info, convert, render and run need none.")
    if missing := _missing(_FOR_X11):
        raise VttError(_advice(missing))


@contextmanager
def silenced() -> Iterator[None]:
    """libpng and libjpeg complain of a damaged picture straight to standard error, on top of our own message."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


def _missing(libraries: dict[str, str]) -> list[str]:
    missing = []
    for name in libraries:
        try:
            ctypes.CDLL(name)
        except OSError:
            missing.append(name)
    return missing


def _advice(libraries: list[str]) -> str:
    known = _FOR_ANY_DRAWING | _FOR_X11
    packages = " ".join(known[name] for name in libraries if name in known)
    how = f"On Debian or Ubuntu: sudo apt install {packages}" if packages else "Install the package that provides it."
    return f"Qt needs {', '.join(libraries)}, which this system lacks. {how}"
