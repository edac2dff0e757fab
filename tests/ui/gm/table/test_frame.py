import pytest
from PySide6.QtCore import QPointF, QRectF

from tests.sketches import sketch
from tests.ui.gm.table.fields import field, open_screen, place
from tests.ui.pixels import grabbed
from vtt.engine.play.table import SetFrame
from vtt.storage.vttmap import load, save
from vtt.view.marks import Path

DIAGONAL = 20


@pytest.fixture
def tv(gm, presenter):
    gm.open(field())
    return open_screen(gm, presenter, DIAGONAL)


@pytest.fixture
def locked(gm, tv):
    gm.choose("Miniatures")
    gm.choose("Show where the minis belong")
    gm.gestures = 0
    return tv


def shows(tv, creature):
    return tv.camera.bounds.contains(QPointF(*creature.centre))


def test_an_unmeasured_screen_fits_the_map_and_a_measured_one_is_at_true_scale_unasked(gm, presenter):
    gm.open(field())
    tv = open_screen(gm, presenter)
    assert shows(tv, gm.who("A"))
    assert shows(tv, gm.who("c"))
    presenter.displays.mount(tv.stage.mount.but(diagonal=DIAGONAL))
    gm.settle()
    assert tv.camera.scale == tv.stage.square
    assert shows(tv, gm.who("A"))


def test_the_frame_on_the_gms_map_is_what_the_screen_shows(gm, tv):
    (outline,) = [mark for mark in gm.desk.marks if isinstance(mark, Path)]
    assert (outline.points[0], outline.points[2]) == (
        tv.camera.bounds.topLeft().toTuple(),
        tv.camera.bounds.bottomRight().toTuple(),
    )


def test_following_holds_still_until_the_action_nears_the_edge(gm, tv, qtbot):
    start = tv.camera
    place(gm, "A", (11, 11))
    assert tv.camera == start
    place(gm, "A", (40, 30))
    qtbot.waitUntil(lambda: not tv.moving)
    assert shows(tv, gm.who("A"))
    assert gm.desk.session.cursor == 2


def test_while_following_one_key_also_takes_in_a_foe_just_off_the_screen(gm, tv, qtbot):
    place(gm, "c", (15, 10))
    gm.desk.do(SetFrame("follow", (9, 11), across=10))
    gm.settle()
    qtbot.waitUntil(lambda: not tv.moving)
    assert not shows(tv, gm.who("c"))
    gm.key("Z")
    qtbot.waitUntil(lambda: not tv.moving)
    assert shows(tv, gm.who("c"))
    assert shows(tv, gm.who("A"))


def test_dragging_the_frame_moves_the_screen_on_release_and_undoes(gm, tv):
    start = tv.camera.centre
    gm.key("J")
    gm.press((10, 10))
    gm.point((30, 20))
    assert tv.camera.centre == start
    gm.release((30, 20))
    assert tv.camera.centre == pytest.approx((start[0] + 20, start[1] + 10), abs=0.1)
    gm.key("Ctrl+Z")
    assert tv.camera.centre == start


def test_escape_drops_a_drag_of_the_frame(gm, tv):
    gm.key("J")
    gm.press((10, 10))
    gm.point((30, 20))
    gm.key("Esc")
    gm.release((30, 20))
    assert gm.desk.session.undo_label is None


def test_a_corner_zooms_the_frame_and_one_click_goes_back_to_true_scale(gm, tv):
    box = tv.camera.bounds
    gm.key("J")
    gm.drag(box.bottomRight().toTuple(), (box.left() + 40.0, box.bottom()))
    assert tv.camera.bounds.width() == pytest.approx(40, abs=0.2)
    assert tv.camera.bounds.topLeft().toTuple() == pytest.approx(box.topLeft().toTuple())
    gm.push("True scale")
    assert tv.camera.scale == tv.stage.square


def test_miniatures_are_rings_on_a_frame_that_holds_still(gm, locked):
    start = locked.camera
    place(gm, "A", (40, 30))
    assert all(token.ring for token in locked.view.board.tokens)
    assert locked.camera == start


def test_one_key_brings_the_fight_back_and_both_screens_say_how_to_move_the_minis(gm, presenter, locked):
    start = locked.camera.centre
    place(gm, "A", (30, 10))
    place(gm, "B", (31, 10))
    assert not shows(locked, gm.who("A"))
    assert gm.find("The action is off the players' screen")
    gm.key("Z")
    assert gm.gestures == 1
    assert not presenter.action_lost
    assert shows(locked, gm.who("A"))
    assert shows(locked, gm.who("B"))
    assert locked.camera.centre == (start[0] + 20, start[1])
    assert "Move the minis 20 squares left." in gm.toasts
    assert (locked.staging.shift, locked.staging.outlines) == ((-20, 0), True)
    gm.push("They are in place")
    assert (locked.staging.shift, locked.staging.outlines) == (None, False)
    gm.key("Z")
    assert "already" in gm.toasts
    gm.key("Ctrl+Z")
    assert "Move the minis 20 squares right." in gm.toasts


def test_the_minis_are_not_shifted_for_nothing(gm, locked):
    gm.key("J", "Right")
    centre = locked.camera.centre
    gm.key("Z")
    assert locked.camera.centre == centre
    assert "already" in gm.toasts


def test_the_gm_is_told_the_same_way_as_the_players_on_a_turned_screen(gm, presenter, locked):
    presenter.displays.mount(locked.stage.mount.but(turns=1, mirrored=True))
    gm.key("J", "Right")
    assert "Move the minis 1 square up." in gm.toasts


def test_a_locked_frame_is_dragged_by_whole_squares(gm, locked):
    x, y = locked.camera.centre
    gm.key("J")
    gm.drag((10.5, 10.5), (16.8, 8.2))
    assert locked.camera.centre == (x + 6, y - 2)
    assert "Move the minis 6 squares left and 2 down." in gm.toasts


def test_an_overview_returns_to_the_same_spot(gm, locked):
    before = grabbed(locked)
    gm.key("U")
    assert shows(locked, gm.who("c"))
    gm.key("U")
    assert (grabbed(locked) == before).all()
    assert "Move the minis" not in gm.toasts


def test_after_a_weeks_break_the_frame_is_back_with_outlines_until_somebody_moves(gm, locked, tmp_path):
    gm.desk.do(SetFrame("locked", (14, 12)))
    gm.settle()
    camera = locked.camera
    save(gm.game, tmp_path / "game.vttmap")
    gm.key("Ctrl+T")
    gm.open(load(tmp_path / "game.vttmap").game)
    gm.activate()
    gm.key("Ctrl+T")
    assert (locked.camera, locked.staging.outlines, locked.staging.shift) == (camera, True, None)
    place(gm, "A", (11, 11))
    assert not locked.staging.outlines


def test_an_unmeasured_screen_opens_on_the_explored_room(gm, presenter):
    rows = ["#" * 60] * 10 + ["#" * 20 + row + "#" * 26 for row in ("A" + "." * 13, *["." * 14] * 7)] + ["#" * 60] * 22
    gm.open(sketch(" ".join(rows), fog="sight"))
    tv = open_screen(gm, presenter)
    assert tv.camera.bounds.contains(QRectF(20, 10, 14, 8))
    assert 14 * tv.camera.scale > tv.width() / 2
