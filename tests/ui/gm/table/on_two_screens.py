"""Run by test_two_screens.py, with a 2880x1800 laptop at 200% and a 4K TV at 150%."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from tests.ui.gm.table.fields import crash_with_the_screen_open, field
from tests.ui.pixels import grabbed
from vtt.engine.play.table import SetFrame, SetTable
from vtt.ui.player.mount import Mount, save_mount


@pytest.fixture
def screens(qapp):
    laptop, tv = qapp.screens()
    assert (laptop.devicePixelRatio(), tv.devicePixelRatio()) == (2, 1.5)
    return laptop, tv


@pytest.fixture
def plug(gm, screens, monkeypatch):
    """The offscreen platform can't unplug a screen, so this changes Qt's list and sends its signal."""

    def connected(*present):
        monkeypatch.setattr(QGuiApplication, "screens", lambda: list(present))
        QGuiApplication.instance().screenAdded.emit(present[-1])
        gm.settle()

    yield connected
    monkeypatch.undo()


def square_pixels(gm, window):
    """The spacing of the grid's lines in device pixels, found by drawing with and without them."""
    with_grid = grabbed(window)
    gm.desk.do(SetTable(grid=False))
    gm.settle()
    lines = np.abs(with_grid - grabbed(window))[..., 1]
    gm.desk.session.undo()
    gm.settle()
    spacings = []
    for axis in (0, 1):
        profile = np.median(lines[::16] if axis == 0 else lines[:, ::16], axis=axis)
        strong = np.flatnonzero(profile > profile.max() / 3)
        starts = strong[np.diff(strong, prepend=-9) > 4][1:-1]
        spacings.append((starts[-1] - starts[0]) / (len(starts) - 1))
    return spacings


def test_three_gestures_give_one_inch_squares_and_after_that_none_are_needed(gm, presenter, screens):
    gm.open(field())
    gm.push("Players' screen")
    window = presenter.displays.window
    assert (window.screen(), window.isFullScreen()) == (screens[1], True)
    gm.activate()
    gm.push("Make a square one inch")
    gm.type("43\n")
    assert gm.gestures == 3
    assert square_pixels(gm, window) == pytest.approx([102.5, 102.5], rel=0.002)
    gm.key("Ctrl+T")
    gm.open(field())
    gm.push("Players' screen")
    assert window.camera.scale * window.devicePixelRatioF() == pytest.approx(102.5, rel=0.002)


def test_a_window_dragged_to_the_tv_takes_its_scale_and_f11_fills_it(gm, presenter, screens, qtbot):
    laptop, tv = screens
    save_mount(laptop, Mount(15.4))
    save_mount(tv, Mount(43, metric=True))
    gm.open(field())
    gm.desk.do(SetFrame("free", (30, 20)))
    presenter.displays.open(laptop)
    window = presenter.displays.window
    window.resize(1200, 800)
    gm.settle()
    assert square_pixels(gm, window) == pytest.approx([math.hypot(2880, 1800) / 15.4] * 2, rel=0.005)
    window.move(tv.geometry().x() + 400, 200)
    qtbot.waitUntil(lambda: window.screen() is tv)
    gm.settle()
    assert square_pixels(gm, window) == pytest.approx([102.46 * 25 / 25.4] * 2, rel=0.005)
    gm.activate()
    gm.key("F11")
    assert (window.screen(), window.size()) == (tv, tv.size())


def test_unplugging_the_tv_hides_its_window_and_plugging_it_in_restores_it(gm, presenter, screens, plug):
    laptop, tv = screens
    save_mount(tv, Mount(43))
    gm.open(field())
    gm.key("Ctrl+T")
    window = presenter.displays.window
    game, camera = gm.game, window.camera
    plug(laptop)
    assert not window.isVisible()
    assert gm.find("The players' display is unplugged")
    gm.choose("Set up the display: scale, turn, keystone…")
    assert "Plug it in" in gm.toasts
    plug(laptop, tv)
    assert (window.screen(), window.isFullScreen(), window.isVisible()) == (tv, True, True)
    assert (gm.game, window.camera) == (game, camera)


def test_the_gms_window_is_never_left_on_the_tv(gm, presenter, screens, plug, qtbot):
    laptop, tv = screens
    gm.open(field())
    gm.key("Ctrl+T")
    # Until the players' window has settled, whatever is where counts as the GM's own choice.
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in presenter.displays.findChildren(QTimer)))
    gm.window.move(tv.geometry().x() + 400, 200)  # as a desktop does when the TV becomes its main display
    gm.settle()
    assert gm.window.screen() is tv
    plug(laptop, tv)
    assert gm.window.screen() is laptop
    gm.window.move(laptop.geometry().right() - 1000, 0)
    gm.window.resize(tv.geometry().x() + 200 - gm.window.x(), 700)  # only its edge is on the TV
    plug(laptop, tv)
    assert not gm.window.geometry().intersects(tv.geometry())
    plug(tv)  # the lid is shut
    assert gm.window.isMinimized()
    assert presenter.displays.showing
    plug(laptop, tv)
    assert (gm.window.isMinimized(), gm.window.screen()) == (False, laptop)


def test_after_a_crash_the_screen_comes_back_on_its_tv_and_is_black(gm, presenter, screens, home):
    gm.open(field())
    gm.key("Ctrl+T", "Ctrl+T")
    crash_with_the_screen_open(home)
    gm.open(field())
    window = presenter.displays.window
    assert window.isVisible() and window.screen() is screens[1] and not grabbed(window).any()
