import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui.driver import Driver
from vtt.ui.app import start
from vtt.ui.gm.fight import suggester
from vtt.ui.gm.files import start_page


@pytest.fixture
def _thumbnails(monkeypatch):
    """Held back, or a slow moment on the start page would have a test draw the bundled maps."""
    monkeypatch.setattr(start_page, "_BREATH_MS", 3_600_000)


@pytest.fixture
def gm(qtbot, monkeypatch, _thumbnails):
    """The whole GM window at 1366x768, on its start page, with a driver that counts gestures."""
    # Whether a suggested turn had reached the map would hang on the machine's speed.
    monkeypatch.setattr(suggester, "PAUSE_MS", 3_600_000)
    driver = Driver(start(), qtbot)
    yield driver
    driver.close()


@pytest.fixture
def picks(monkeypatch):
    """Paths appended to it are what the GM picks in the next file dialogs. With none left, a dialog is cancelled."""
    paths: list[Path] = []
    for name in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(paths.pop(0)) if paths else "", ""))
    return paths


@pytest.fixture
def clock(monkeypatch):
    """Stops the clock that walks and pings go by, so a slow machine can't miss them. `clock.run()` lets it go on."""
    real, now = time.monotonic, time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    return SimpleNamespace(run=lambda: monkeypatch.setattr(time, "monotonic", real))
