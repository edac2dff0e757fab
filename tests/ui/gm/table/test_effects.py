"""Blows and areas as both windows play them."""

import time

import pytest

from tests.fights import arms
from tests.sketches import sketch
from tests.ui.driver import Driver
from tests.ui.gm.table.fields import open_screen, place
from tests.ui.pixels import differing, grabbed, on_screen
from vtt.ui.app import start
from vtt.view.marks import Squares

POT = {"damage_type": "fire", "range": 60, "shape": "blast", "feet": 10, "save": "dex", "dc": 12}
ARCHER = {"attacks": arms(("Bow", "1d6", {"bonus": 7, "range": 80}), ("Pot", "20", POT))}
ROOM = "............ ............ .A.....b..c. ............ ............"


@pytest.fixture
def tv(gm, presenter):
    gm.open(sketch(ROOM, "dnd5e", A=ARCHER, b={"hp": 4}, c={"hidden": True}))
    window = open_screen(gm, presenter)
    gm.line("start A=20 b=10")
    return window


@pytest.fixture
def later(gm, tv, monkeypatch):
    """Moves a stopped clock on, and has both windows draw that moment."""
    now = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def wait(seconds):
        for step in (0, seconds):
            now[0] += step
            for canvas in (gm.canvas, tv):
                canvas.renderer.effects.step()
        gm.settle()

    return wait


@pytest.mark.parametrize("line", ["attack A b dice 20 3 3", "attack A with Pot at 7,2"])
def test_both_windows_play_it_leave_no_trail_and_are_still_afterwards(gm, tv, later, line):
    for canvas in (gm.canvas, tv):
        canvas.renderer.blocking = True
    gm.line(line)
    assert gm.who("b").hp <= 0  # the game has not waited
    frames = []
    for seconds in (0.2, 0.3, 0.4, 4):
        later(seconds)
        frames.append(on_screen(tv))
        assert not differing(frames[-1], grabbed(tv), 8).any()
        assert gm.canvas.renderer.effects.active == tv.moving == (seconds < 4)
    assert all(differing(frame, frames[-1], 40).sum() > 200 for frame in frames[:-1])
    gm.key("Ctrl+Z", "Ctrl+Shift+Z")
    assert gm.who("b").hp <= 0 and not tv.moving


def test_a_token_stands_until_the_arrow_reaches_it(gm, tv, later):
    gm.line("attack A b dice 20 3 3")
    later(0.1)
    assert not any(token.down for token in tv.renderer.effects.so_far(tv.view.board).tokens)
    later(0.5)
    assert any(token.down for token in tv.renderer.effects.so_far(tv.view.board).tokens)


def test_what_befalls_a_hidden_creature_changes_no_pixel(gm, tv, later):
    before = grabbed(tv)
    gm.line("damage c 3 fire")
    later(0.2)
    assert not tv.moving
    assert (grabbed(tv) == before).all()


def test_less_motion_holds_the_picture_still_and_is_remembered(gm, tv, later, qtbot):
    gm.choose("Less motion")
    place(gm, "A", (2, 2))
    assert not tv.moving
    gm.line("attack A b dice 20 3 3")
    frames = []
    for seconds in (0.1, 1, 3):
        later(seconds)
        frames.append(grabbed(tv))
    assert (frames[0] == frames[1]).all()
    assert differing(frames[1], frames[2]).any()
    again = Driver(start(), qtbot)
    assert again.canvas.renderer.less_motion
    again.close()


def test_the_further_bands_of_movement_come_with_the_drag(gm):
    gm.open(sketch("A.........b", "pf2e", A={"speed": 10}))
    gm.line("start A=20 b=10")
    gm.click("A")
    assert [mark.role for mark in gm.canvas.view.marks if isinstance(mark, Squares)] == ["near"]
    gm.press("A")
    gm.point((1, 0))
    assert [mark.role for mark in gm.canvas.view.marks if isinstance(mark, Squares)] == ["near", "far", "furthest"]
