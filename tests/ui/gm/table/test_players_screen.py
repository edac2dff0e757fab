import pytest
from PySide6.QtCore import QLockFile, QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.ui.gm.table.fields import crash_with_the_screen_open, field, open_screen, place
from tests.ui.pixels import grabbed, red_centre
from vtt.engine.play.fight import StartFight
from vtt.engine.play.table import SetTable
from vtt.projection.previews import Moving
from vtt.storage.vttmap import load, save
from vtt.ui.gm.table import presenter as presenter_module


@pytest.fixture
def tv(gm, presenter):
    gm.open(field())
    return open_screen(gm, presenter)


def test_one_click_opens_the_players_screen_and_another_closes_it(gm, presenter):
    gm.open(field())
    gm.push("Players' screen")
    tv = presenter.displays.window
    assert tv.isVisible()
    assert not tv.isFullScreen()  # there is only one display
    assert grabbed(tv).any()
    assert not tv.findChildren(type(gm.find("Black out")))
    gm.push("Players' screen")
    assert not tv.isVisible()


def test_one_key_blacks_the_screen_out_and_undo_does_not_lift_it(gm, tv):
    place(gm, "A", (12, 12))
    gm.key("B")
    assert gm.gestures == 1
    assert not grabbed(tv).any()
    assert gm.find("Black out").text() == "Blacked out"
    gm.key("Ctrl+Z")
    assert gm.who("A").at == (10, 10)
    assert not grabbed(tv).any()
    gm.key("B")
    assert grabbed(tv).any()


def test_the_gms_keys_work_while_the_players_window_has_the_focus(gm, tv):
    gm.key("J")
    tv.activateWindow()
    QTest.qWaitForWindowActive(tv)
    for key in (Qt.Key.Key_B, Qt.Key.Key_Right):
        QTest.keyClick(tv.windowHandle(), key)
        gm.settle()
    assert not grabbed(tv).any()
    assert gm.game.scene.frame.centre == (31, 20)


def test_f11_fills_the_display_and_escape_gives_it_back(gm, tv):
    gm.key("F11")
    assert tv.isFullScreen()
    QTest.keyClick(tv.windowHandle(), Qt.Key.Key_Escape)
    assert not tv.isFullScreen()


def test_no_players_view_is_worked_out_while_nothing_shows_it(gm, monkeypatch):
    asked = []
    gm.desk.panels.open("Log")
    real = presenter_module.player_view
    monkeypatch.setattr(presenter_module, "player_view", lambda *args: asked.append(args) or real(*args))
    gm.open(field())
    place(gm, "A", (12, 12))
    assert not asked
    gm.push("Table panel")
    assert asked
    assert grabbed(gm.find("Preview of the players' screen")).any()


def test_a_fault_in_the_view_blacks_the_screen_out_and_says_so(gm, tv, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(presenter_module, "player_view", lambda *args: 1 / 0)
        place(gm, "A", (12, 12))
        assert not grabbed(tv).any()
        assert "has gone black" in gm.toasts
    gm.key("B")
    assert grabbed(tv).any()


def test_a_fault_elsewhere_in_the_app_blacks_it_out_too(gm, tv):
    gm.desk.faulted.emit()
    assert not grabbed(tv).any()


def test_a_newly_opened_map_is_not_shown_until_the_gm_says(gm, tv):
    gm.open(field())
    assert not grabbed(tv).any()
    gm.push("Show it (B)")
    assert grabbed(tv).any()


def test_the_gm_prepares_one_scene_while_the_players_see_another(gm, presenter):
    game = field()
    gm.open(game.with_scene(game.scene.but(id=2, name="Crypt", creatures=())).but(current=2))
    tv = open_screen(gm, presenter)
    before = grabbed(tv)
    notice = gm.find(f"The players see {game.scene.name}, not this scene.")
    assert not gm.canvas.rect().intersects(
        notice.rect().translated(gm.canvas.mapFromGlobal(notice.mapToGlobal(QPoint())))
    )
    assert gm.find("Players' screen").text() == "Other scene"
    gm.key("Q")
    gm.click((5, 5))
    gm.key("J")
    gm.click((5, 5))
    assert gm.game.scene.frame.mode == "free"
    assert (grabbed(tv) == before).all()
    gm.push("Show this one")
    assert not tv.view.board.tokens


def test_a_move_is_walked_along_its_route(gm, tv, qtbot, clock):
    place(gm, "A", (20, 20))
    assert tv.renderer.walks.active
    clock.run()
    qtbot.waitUntil(lambda: not tv.moving)


def test_the_turn_order_the_move_in_progress_and_its_explanation_reach_the_screen(gm, tv):
    gm.desk.do(StartFight())
    gm.desk.explaining = True
    gm.desk.preview(Moving((gm.who("A").id,), ((13, 13),)))
    gm.settle()
    assert len(tv.view.turn.slots) == 3
    assert tv.view.board.marks
    assert "N14" in tv.view.explanation[0]


def test_a_hidden_creatures_move_changes_no_pixel_and_never_steers_the_frame(gm, presenter):
    gm.open(field(c={"hidden": True}))
    tv = open_screen(gm, presenter, diagonal=20)
    before = grabbed(tv)
    place(gm, "c", (13, 11))
    assert not tv.moving
    assert (grabbed(tv) == before).all()


def test_a_click_pings_and_a_drag_points(gm, tv, clock):
    gm.key("Q")
    gm.press((20, 20))
    gm.point((30, 15))
    assert red_centre(grabbed(tv)) == pytest.approx(tv.camera.to_screen(gm.canvas.pointer.point).toTuple(), abs=1)
    gm.release((30, 15))
    assert tv.staging.pointer is None
    assert not tv.pings.active
    gm.click((20, 20))
    assert tv.pings.active


def test_a_handout_is_secret_until_shown_and_is_saved(gm, tv, tmp_path, monkeypatch):
    picture = QImage(40, 30, QImage.Format.Format_RGB32)
    picture.fill(0x2040C0)
    picture.save(str(tmp_path / "Letter.png"))
    (tmp_path / "Torn.png").write_bytes(b"junk")
    chosen = [str(tmp_path / name) for name in ("Letter.png", "Torn.png")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *args: (chosen, ""))
    before = grabbed(tv)
    gm.push("Table panel")
    gm.push("Add a handout")
    gm.wait()
    assert "not a PNG" in gm.toasts
    assert (grabbed(tv) == before).all()
    gm.push("Show Letter")
    assert list(grabbed(tv)[tv.height() // 2, tv.width() // 2]) == [0x20, 0x40, 0xC0]
    save(gm.game, tmp_path / "game.vttmap")
    loaded = load(tmp_path / "game.vttmap").game
    assert (loaded.table, loaded.pictures) == (gm.game.table, gm.game.pictures)
    gm.push("Back to the map")
    assert (grabbed(tv) == before).all()


def test_the_panels_switches_reach_the_screen_and_undo(gm, tv):
    before = grabbed(tv)
    gm.push("Table panel")
    QTest.mouseClick(gm.find("Edge labels"), Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    gm.settle()
    assert gm.desk.session.undo_label == SetTable().label
    assert (grabbed(tv) != before).any()
    gm.key("Ctrl+Z")
    assert (grabbed(tv) == before).all()


def test_after_a_crash_without_the_tv_the_screen_is_offered_once(gm, presenter, home):
    crash_with_the_screen_open(home)
    gm.open(field())
    gm.push("Open it again")
    assert presenter.displays.showing
    presenter.displays.close()
    gm.open(field())
    assert "last time" not in gm.toasts


def test_a_screen_that_another_copy_has_open_is_not_taken_for_a_crash(gm, presenter, home):
    gm.open(field())
    other = QLockFile(str(home / "players-screen.lock"))
    assert other.tryLock(0)
    gm.open(field())
    assert not presenter.displays.is_open and "last time" not in gm.toasts


def test_a_closed_screen_is_not_said_to_show_anything(gm):
    game = field()
    gm.open(game.with_scene(game.scene.but(id=2, name="Crypt", creatures=())).but(current=2))
    assert gm.shows(f"The players would see {game.scene.name}, not this scene.")
