import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.ui.driver import LEFT
from tests.ui.gm.table.fields import field, open_screen
from tests.ui.pixels import grabbed
from vtt.errors import BadLine
from vtt.ui.gm.table.measuring import read_inches
from vtt.ui.player.mount import UNSKEWED, load_mount
from vtt.ui.player.pattern import ruler_squares


@pytest.fixture
def tv(gm, presenter):
    gm.open(field())
    window = open_screen(gm, presenter, 30)
    gm.choose("Set up the display: scale, turn, keystone…")
    QTest.qWaitForWindowActive(gm.find("Keystone").window())
    gm.settle()
    return window


@pytest.mark.parametrize(
    ("text", "inches"),
    [("43", 43), (' 42.5" ', 42.5), ("9 3/4", 9.75), ("109,22 cm", 43), ("254mm", 10), ("2 M", 78.74)],
)
def test_lengths_are_read_as_people_write_them(text, inches):
    assert read_inches(text) == pytest.approx(inches, abs=0.001)


@pytest.mark.parametrize("text", ["", "big", "-4", "nan", "1e9", "3 1/0", "4 feet"])
def test_other_text_is_not_a_length(text):
    with pytest.raises(BadLine):
        read_inches(text)


def test_a_ruler_wins_over_the_diagonal_on_both_axes(gm, tv):
    pixels_an_inch = {"Bar across": 37.0, "Bar down": 41.0}  # what the glass really has
    for name, density in pixels_an_inch.items():
        gm.push(name)
        gm.type(f"{ruler_squares(tv.stage) * tv.stage.square / density:.2f}\n")
    gm.push("Done")
    square = tv.stage.picture_to_window.mapRect(tv.camera.transform.mapRect(tv.camera.bounds))
    assert square.width() / tv.camera.bounds.width() == pytest.approx(37, rel=0.005)
    assert square.height() / tv.camera.bounds.height() == pytest.approx(41, rel=0.005)


@pytest.mark.parametrize(
    ("name", "text"), [("Diagonal", "2"), ("Diagonal", "big"), ("Bar across", "0"), ("Bar down", "99")]
)
def test_a_figure_that_cannot_be_right_changes_nothing(gm, tv, name, text):
    before = tv.stage
    gm.push(name)
    gm.key("Ctrl+A")
    gm.type(f"{text}\n")
    assert tv.stage == before
    assert any(
        label.text() for label in gm.find(name).window().findChildren(QLabel) if label.property("look") == "danger"
    )


def test_the_test_card_shows_only_while_the_dialog_is_open(gm, tv):
    assert tv.view is None
    assert grabbed(tv).any()
    gm.push("Done")
    assert (tv.pattern, tv.view is None) == (None, False)


def test_a_corner_is_dragged_nudged_remembered_and_reset(gm, tv):
    pad = gm.find("Keystone")
    handle = pad.handle(1).toPoint()
    QTest.mousePress(pad, LEFT, pos=handle)
    QTest.mouseMove(pad, handle + QPoint(-20, 10))
    QTest.mouseRelease(pad, LEFT, pos=handle + QPoint(-20, 10))
    gm.key("4", "Shift+Right", "Up")
    corners = load_mount(tv.screen()).corners
    assert corners[1][0] < 0.95 and corners[1][1] > 0.03
    assert corners[3] == pytest.approx((10 / tv.width(), 1 - 1 / tv.height()))
    assert (tv.stage.mount.corners, tv.pattern.corner) == (corners, 3)
    gm.push("Reset the corners")
    assert tv.stage.mount.corners == UNSKEWED


def test_turning_mirroring_and_facing_are_set_by_clicks_and_some_side_is_always_faced(gm, tv):
    gm.push("90°")
    for name in ("Mirrored", "Top", "Bottom", "Top"):
        QTest.mouseClick(gm.find(name), LEFT, pos=QPoint(8, 8))
    mount = tv.stage.mount
    assert (mount.turns, mount.mirrored, mount.facing) == (1, True, ("top",))
    assert gm.find("Top").isChecked()
