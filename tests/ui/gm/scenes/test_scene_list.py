import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.sketches import sketch
from tests.ui.driver import LEFT, PLAIN, RIGHT
from vtt.engine.scenes import NewScene
from vtt.storage.vttmap import save


def names(gm):
    return [scene.name for scene in gm.game.scenes]


@pytest.fixture
def three(gm):
    gm.open(sketch("AB. ..c"))
    for name in ("Crypt", "Road"):
        gm.desk.do(NewScene(name, 12, 8, "solid" if name == "Crypt" else "floor"))
    gm.push("Scenes panel")
    return gm


def test_a_new_scene_opens_with_the_room_tool_in_hand(gm):
    gm.open(sketch("A."))
    gm.choose("New scene…")
    gm.type("Vault of Mor\n")
    gm.drag((2.0, 2.0), (5.0, 5.0))
    assert (gm.game.scene.name, "".join(gm.game.scene.terrain).count(".")) == ("Vault of Mor", 9)


def test_going_to_a_scene_does_not_show_it_to_the_players(three):
    shown = three.game.shown
    three.push("Scene Crypt")
    assert (three.game.scene.name, three.game.shown) == ("Crypt", shown)
    three.push("Show Crypt on the table")
    assert three.game.shown == three.game.current
    assert three.find("Show Sketch on the table")


def test_the_page_keys_go_round_the_scenes(three):
    three.key("PgUp")
    assert three.game.scene.name == "Crypt"
    three.key("PgDown", "PgDown")
    assert three.game.scene.name == "Sketch"


def test_a_scene_is_renamed_in_place_and_escape_keeps_the_old_name(three):
    QTest.mouseDClick(three.find("Scene Crypt"), LEFT)
    three.type("<i>Tomb</i> & co\n")
    three.choose("Rename the scene")
    three.type("Nowhere")
    three.key("Esc")
    assert names(three) == ["Sketch", "<i>Tomb</i> & co", "Road"]


def test_a_drag_reorders_the_list(three):
    card, first = three.find("Scene Road"), three.find("Scene Sketch")
    target = card.mapFromGlobal(first.mapToGlobal(QPoint(50, 3)))
    QTest.mousePress(card, LEFT, PLAIN, QPoint(50, 30))
    QTest.mouseMove(card, target)
    QTest.mouseRelease(card, LEFT, PLAIN, target)
    three.settle()
    assert names(three) == ["Road", "Sketch", "Crypt"]
    assert card.y() < first.y()


def test_a_scene_is_duplicated_and_deleted_from_its_menu_and_comes_back_on_undo(three):
    three.push("More about Crypt")
    three.choose("Duplicate")
    three.push("More about Road")
    three.choose("Delete")
    assert names(three) == ["Sketch", "Crypt", "Crypt 2"]
    three.key("Ctrl+Z")
    assert three.find("Scene Road")


def test_the_party_is_brought_with_two_clicks(three):
    three.push("Bring the party here")
    three.click((5, 4))
    assert [creature.name for creature in three.desk.selected] == ["A", "B"]
    assert [creature.name for creature in three.game.scenes[0].creatures] == ["c"]


def test_scenes_come_in_from_another_file(three, tmp_path, picks):
    save(sketch("A.d"), tmp_path / "other.vttmap")
    picks.append(tmp_path / "other.vttmap")
    three.push("From a file")
    three.wait()
    assert names(three)[-1] == "Sketch 2"
    assert "left out: A" in three.toasts


def test_thumbnails_arrive_in_the_background_and_follow_the_map(three, qtbot):
    thumbnails, game = three.desk.panels.panel("Scenes").thumbnails, three.game
    qtbot.waitUntil(lambda: all(thumbnails.image(scene.id) for scene in game.scenes), timeout=30_000)
    crypt, road = (thumbnails.image(scene.id) for scene in game.scenes[1:])
    assert crypt.pixelColor(90, 90).lightness() < road.pixelColor(90, 90).lightness()
    three.key("M")
    three.drag((2.0, 2.0), (5.0, 5.0))
    qtbot.waitUntil(lambda: thumbnails.image(game.current) is not road, timeout=30_000)
    assert thumbnails.image(game.scenes[1].id) is crypt


def test_a_right_click_on_the_map_brings_the_party_there(three):
    three.click((5, 4), button=RIGHT)
    three.choose("Bring the party here")
    assert (5, 4) in [creature.at for creature in three.desk.selected]


@pytest.mark.parametrize(("scene", "greyed"), [("Sketch", ["Move up"]), ("Crypt", []), ("Road", ["Move down"])])
def test_a_scene_s_menu_greys_a_move_that_would_do_nothing(three, scene, greyed):
    three.push(f"More about {scene}")
    menu = QApplication.activePopupWidget()
    assert [entry.text() for entry in menu.actions() if not entry.isEnabled()] == greyed
    menu.close()
