"""Failing the nth step of file I/O, as a full or dying disk would."""

import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

import pytest


class Faults:
    def __init__(self, at, code, lasting):
        self.at, self.code, self.lasting = at, code, lasting
        self.steps = 0

    @property
    def struck(self):
        return self.steps > self.at

    def step(self):
        self.steps += 1
        if self.steps - 1 == self.at or (self.lasting and self.struck):
            raise OSError(self.code, os.strerror(self.code))


@contextmanager
def failing(at, code=errno.ENOSPC, *, lasting=False):
    """A failed write leaves half of its bytes. With `lasting`, every later step fails too."""
    faults = Faults(at, code, lasting)

    class Flaky(io.FileIO):
        def write(self, data):
            try:
                faults.step()
            except OSError:
                super().write(bytes(data)[: len(data) // 2])
                raise
            return super().write(data)

    def flaky_open(path, mode="r", *args, **kwargs):
        faults.step()
        return Flaky(path, mode.replace("b", "")) if "b" in mode else real_open(path, mode, *args, **kwargs)

    def stepping(function):
        return lambda *args, **kwargs: faults.step() or function(*args, **kwargs)

    real_open = Path.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", flaky_open)
        patch.setattr(os, "fsync", stepping(lambda handle: None))
        for name in ("replace", "link", "mkdir", "chmod", "unlink", "open"):
            patch.setattr(os, name, stepping(getattr(os, name)))
        yield faults


def refuse(monkeypatch, path, *methods):
    """Have these methods of `Path` fail on one file, as they do on Windows while another program holds it."""

    def refusing(method):
        def call(*args, **kwargs):
            if path in args:
                raise PermissionError(errno.EACCES, "in use")
            return method(*args, **kwargs)

        return call

    for name in methods:
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
