from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.importers.files import module_files, unpacked, written, zipped_module
from tests.sketches import sketch
from vtt.storage.home import home
from vtt.storage.library import Library
from vtt.ui.gm.files.thumbnails import thumbnail_of_file


def test_a_dropped_module_opens_as_one_game_with_its_actors_in_the_library(gm, tmp_path):
    gm.drop(written(tmp_path, zipped_module(module_files()), "toll.zip"))
    gm.push("Bring them in")
    gm.wait()
    assert [scene.name for scene in gm.game.scenes] == ["Yard", "Cellar"] and gm.who("Old Bram").max_hp == 22
    assert "1 token with stat blocks" in gm.toasts and "1 new creature in the library" in gm.toasts


def test_a_scene_picked_from_a_folder_joins_the_game_and_undoes(gm, tmp_path):
    before = gm.open(sketch("A.b")).game
    gm.drop(folder := unpacked(tmp_path / "toll", module_files()))
    scenes = gm.find("Scenes of the module")
    QTest.mouseClick(scenes.viewport(), Qt.MouseButton.LeftButton, pos=scenes.visualItemRect(scenes.item(1)).center())
    gm.push("Bring them in")
    gm.wait()
    assert [scene.name for scene in gm.game.scenes] == ["Sketch", "Cellar"] and gm.game.shown == before.shown
    gm.activate()
    gm.key("Ctrl+Z")
    assert gm.game == before
    assert thumbnail_of_file(folder, home()).name == "Yard"


def test_cancelling_the_choice_changes_nothing(gm, tmp_path):
    before = gm.open(sketch("A.b")).game
    gm.drop(unpacked(tmp_path / "toll", module_files()))
    gm.push("Cancel")
    gm.wait()
    assert gm.game is before and not gm.toasts


def test_opening_it_alone_keeps_its_actors_in_the_library(gm, tmp_path):
    gm.open(sketch("A.b")).drop(written(tmp_path, zipped_module(module_files()), "toll.zip"))
    gm.desk.may_discard = lambda: True
    gm.push("Bring them in")
    gm.wait()
    gm.push("Open it alone")
    assert len(gm.game.scenes) == 2 and [each.name for each in Library(home() / "library").read().values()] == [
        "Toll Keeper"
    ]
