import threading

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QGuiApplication

from tests.importers.files import MARKUP, foundry, picture, uvtt, watabou, written
from tests.pictures.painted import ruled
from tests.sketches import sketch
from vtt.importers import opening
from vtt.model.features import Backdrop
from vtt.model.game import picture_key
from vtt.pictures.decoding import encode
from vtt.resources import MAPS
from vtt.storage import vttmap
from vtt.ui.board import backdrop


def dropped(*urls):
    data = QMimeData()
    data.setUrls([QUrl(url) if isinstance(url, str) else QUrl.fromLocalFile(str(url)) for url in urls])
    return data


def test_a_map_with_walls_costs_one_drop_and_reports_what_was_left_out(gm, tmp_path):
    gm.drop(written(tmp_path, uvtt([(1, 1), (2, 1)], [(50, 1), (51, 1)]), f"{MARKUP}Keep.dd2vtt"))
    assert gm.desk.playing and len(gm.game.scene.walls) == 1 and gm.gestures == 1
    assert f"{MARKUP}Keep.dd2vtt" in gm.toasts and "Left out 1 wall segment" in gm.toasts
    assert gm.desk.session.path is None


def test_a_good_picture_costs_a_drop_and_a_confirmation(gm, tmp_path):
    gm.drop(written(tmp_path, encode(ruled(50, 50)), "cave.png"))
    gm.push("Looks right")
    assert (gm.game.scene.columns, gm.game.scene.rows, gm.gestures, gm.toasts) == (12, 10, 2, "")


def test_a_pasted_picture_opens_from_the_start_page(gm):
    QGuiApplication.clipboard().setImage(ruled(50, 50))
    gm.key("Ctrl+V")
    gm.wait()
    QGuiApplication.clipboard().clear()
    assert gm.game.scene.backdrop.square == (50, 50)


def test_an_import_joins_a_game_in_play_unseen_by_the_players_and_undoes(gm, tmp_path):
    before = gm.open(sketch("A.b")).game
    gm.drop(written(tmp_path, watabou((0, 0, 3, 3))))
    assert [scene.name for scene in gm.game.scenes] == ["Sketch", "Vault"] and gm.game.shown == before.shown
    gm.key("Ctrl+Z")
    assert gm.game == before


@pytest.mark.parametrize(("agrees", "scenes"), [(True, ["Vault"]), (False, ["Sketch", "Vault"])])
def test_a_map_that_joined_can_be_opened_alone_if_the_old_game_may_go(gm, tmp_path, agrees, scenes):
    gm.open(sketch("A.b"))
    gm.desk.may_discard = lambda: agrees
    gm.drop(written(tmp_path, watabou((0, 0, 3, 3))))
    gm.push("Open it alone")
    assert [scene.name for scene in gm.game.scenes] == scenes


def test_a_saved_game_replaces_the_open_one_only_with_leave_but_can_be_imported(gm, tmp_path, picks):
    path = tmp_path / "other.vttmap"
    vttmap.save(sketch("c...."), path)
    before = gm.open(sketch("A.b")).game
    gm.desk.may_discard = lambda: False
    gm.drop(path)
    assert gm.game is before
    picks.append(path)
    gm.key("Ctrl+I")
    gm.wait()
    assert len(gm.game.scenes) == 2
    gm.desk.may_discard = lambda: True
    gm.drop(path)
    assert (len(gm.game.scenes), gm.desk.session.path) == (1, path)


def test_a_failed_load_changes_nothing_and_spares_the_other_files(gm, tmp_path):
    before, bad = gm.open(sketch("A.b")).game, written(tmp_path, b"", "bad.vttmap")
    gm.drop(bad)
    assert gm.game is before and "empty" in gm.toasts
    gm.drop(dropped(bad, written(tmp_path, watabou((0, 0, 3, 3)))))
    assert len(gm.game.scenes) == 2


@pytest.mark.parametrize("stop", ["cancel", "another game"])
def test_a_load_that_was_given_up_is_never_delivered(gm, tmp_path, monkeypatch, qtbot, stop):
    go_on, real = threading.Event(), opening.open_file
    monkeypatch.setattr(opening, "open_file", lambda *args: go_on.wait(20) and real(*args))
    gm.open(sketch("A.b")).desk.open_path(written(tmp_path, watabou((0, 0, 3, 3))))
    if stop == "cancel":
        qtbot.waitUntil(lambda: gm.shows("Cancel"))
        gm.push("Cancel")
    else:
        gm.open(sketch("C."))
    go_on.set()
    gm.wait()
    assert len(gm.game.scenes) == 1


def test_a_missing_picture_is_asked_for_and_laid_as_the_scene_says(gm, tmp_path, picks):
    gm.drop(written(tmp_path, foundry({"c": [0, 0, 100, 0]}, width=1050, img="gone.png")))
    picks.append(written(tmp_path, picture(210, 160), "found.png"))
    gm.push("Find the picture")
    gm.wait()
    assert gm.game.scene.backdrop.square == (20, 20)
    gm.key("Ctrl+Z")
    assert gm.game.scene.backdrop is None


def test_a_scene_dropped_with_its_picture_is_one_scene(gm, tmp_path):
    gm.drop(dropped(written(tmp_path, picture(100, 80), "keep.png"), written(tmp_path, foundry(img="keep.png"))))
    assert [scene.name for scene in gm.game.scenes] == ["Keep"]


def test_the_full_report_covers_every_file_of_a_drop(gm, tmp_path):
    gm.drop(dropped(*(written(tmp_path, watabou((0, 0, 3, 3)), name) for name in ("one.json", "two.json"))))
    gm.push("Full report")
    assert all(name in gm.find("Import report").toPlainText() for name in ("one.json", "two.json"))


@pytest.mark.parametrize("taken", [True, False])
def test_creatures_are_reported_as_added_only_if_the_library_took_them(gm, tmp_path, taken):
    gm.desk.take_creatures = lambda creatures: taken
    gm.drop(written(tmp_path, "name,hp,ac\nWolf,11,13\n", "wolves.csv"))
    assert ("(creature list)" in gm.toasts) == taken


def test_a_link_is_explained_and_not_fetched(gm):
    gm.drop(dropped("https://example.invalid/map.png"))
    assert "offline" in gm.toasts and not gm.desk.playing


def test_a_map_of_our_own_opens_without_a_report(gm):
    gm.drop(MAPS / "drowned-shrine.toml")
    assert gm.desk.playing and gm.toasts == ""


def test_a_drawing_tool_is_put_down_when_a_map_joins(gm, tmp_path):
    gm.open(sketch("A.b"))
    gm.key("G")
    gm.drop(written(tmp_path, watabou((0, 0, 3, 3))))
    assert gm.desk.tools.active is gm.desk.tools.default


def test_a_picture_that_is_still_being_decoded_shows_its_progress_once(gm, tmp_path, monkeypatch, qtbot):
    gate, decode, title = threading.Event(), backdrop.decode, "Reading the map's picture"
    monkeypatch.setattr(backdrop, "decode", lambda data: gate.wait(30) and decode(data))
    gm.canvas.renderer.blocking = False
    game = sketch("A.. ...")
    data = encode(ruled(41, 41, size=(123, 82)))
    laid = Backdrop(picture_key(data), (123, 82), (41, 41))
    gm.desk.open(game.with_scene(game.scene.but(backdrop=laid)).but(pictures={laid.picture: data}))
    qtbot.waitUntil(lambda: gm.shows(title))
    gm.line("damage A 1")
    assert gm.toasts.count(title) == 1
    gate.set()
    gm.wait()
    assert title not in gm.toasts
