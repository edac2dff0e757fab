import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QLabel
from wakepy import keep

from tests.ui.gm.table.fields import field


@pytest.fixture
def system(monkeypatch):
    """Stands in for the desktop: `holds` counts the requests in force, and it answers only while `answers` is set."""
    fake = SimpleNamespace(holds=0, asked=0, willing=True, answers=threading.Event())
    fake.answers.set()

    @contextmanager
    def presenting(on_fail):
        fake.asked += 1
        assert fake.answers.wait(30)
        fake.holds += fake.willing
        yield SimpleNamespace(active=fake.willing)
        fake.holds -= fake.willing

    monkeypatch.setattr(keep, "presenting", presenting)
    return fake


@pytest.mark.parametrize("way", ["key", "its own close button", "quitting"])
def test_the_display_is_kept_awake_until_the_players_screen_closes(system, gm, presenter, qtbot, way):
    gm.open(field()).wait()
    assert not system.asked
    gm.key("Ctrl+T")
    qtbot.waitUntil(lambda: system.holds == 1)
    gm.key("B", "F11", "F11")
    assert (system.asked, system.holds) == (1, 1)
    if way == "key":
        gm.key("Ctrl+T")
    else:
        (gm.window if way == "quitting" else presenter.displays.window).close()
    qtbot.waitUntil(lambda: system.holds == 0)


def test_a_slow_desktop_holds_up_neither_window(system, gm, presenter, qtbot):
    system.answers.clear()
    gm.open(field())
    for _ in range(3):
        gm.push("Players' screen")
    assert presenter.displays.showing and system.holds == 0
    qtbot.waitUntil(lambda: system.asked == 2)
    system.answers.set()
    qtbot.waitUntil(lambda: system.holds == 1)
    gm.key("Ctrl+T")
    qtbot.waitUntil(lambda: system.holds == 0)


def test_the_gm_is_told_beside_the_map_if_the_desktop_refuses_until_they_have_read_it(system, gm, presenter, qtbot):
    def told():
        return [each for each in gm.window.findChildren(QLabel) if "display awake" in each.text() and each.isVisible()]

    system.willing = False
    gm.open(field()).key("Ctrl+T")
    presenter.set_blackout(False)
    qtbot.waitUntil(lambda: bool(told()))
    assert "display awake" not in gm.toasts
    gm.key("B", "B")
    assert told()
    gm.push("OK")
    gm.key("B", "B")
    assert not told()
