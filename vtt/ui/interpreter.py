"""Settings of Python itself that make the app start sooner and keep its window quick to answer."""

import builtins
import gc
import os
import sys


def prepare_to_load() -> None:
    """Call it before the window's modules are imported."""
    gc.disable()  # loading makes no garbage worth looking for
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads spin as numpy loads, and nothing here needs them
    plain_import = builtins.__import__
    import PySide6  # noqa: F401

    # PySide's own hook reads the source of every later import, for the sake of `__feature__`, which is not used.
    builtins.__import__ = plain_import


def prepare_to_play() -> None:
    # A full collection holds the window, so it skips what lives as long as the program, and comes rarely.
    gc.freeze()
    gc.set_threshold(10_000, 0, 1000)  # the young are looked at often, so that there are never many
    gc.enable()
    # Each call into Qt or numpy may hand the interpreter to a background job, for this long.
    sys.setswitchinterval(0.0002)
