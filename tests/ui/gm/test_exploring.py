"""Traps and room notes, from the GM's window."""

import json
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.floors import two_floors
from tests.storage.tampering import opened, rezipped
from tests.ui.driver import RIGHT
from vtt.importers.sketch.reading import read_sketch
from vtt.model.features import Note
from vtt.projection.gm.notes import notes_at
from vtt.projection.players.view import player_view

ROOMS = """
rules = "dnd5e"
grid = '''
............
.A..........
............
............
'''
walls = [
  { from = [6, 0], to = [6, 1] },
  { from = [6, 1], to = [6, 2], kind = "door", open = true },
  { from = [6, 2], to = [6, 4] },
]
notes = [{ at = [10.5, 3.5], title = "Crypt", text = "Three <b>urns</b>." }]
[tokens.A]
hp = 40
perception = 5
sleight_of_hand = 30
"""


def trap(gm):
    return gm.game.scene.areas[0]


def test_a_trap_is_painted_edited_noticed_revealed_and_sprung(gm):
    gm.open(read_sketch(ROOMS))
    gm.key("Shift+P")
    gm.drag((4, 0), (4, 3))
    gm.drag((4, 3), (4, 2), modifiers=Qt.KeyboardModifier.ControlModifier)
    assert trap(gm).area.painted == ((4, 0), (4, 1))
    assert "A (15) is enough" in gm.toasts
    gm.click((4, 1))
    gm.find("Ability's damage").setText("7")
    gm.find("Ability's DC").setText("99")
    gm.find("Text of the trap").setPlainText("It smells of tar.")
    gm.push("Save")
    gm.activate()
    gm.push("Reveal")
    assert not trap(gm).hidden
    gm.key("Escape")
    gm.drag("A", (4, 1))
    assert gm.who("A").hp == 33
    assert "A sets off Pit.\nIt smells of tar." in gm.toasts
    gm.key("Ctrl+Z")
    assert gm.who("A").hp == 40


def test_a_right_click_asks_for_the_roll_to_disarm(gm):
    gm.open(read_sketch(ROOMS + '[[traps]]\nfrom = "Darts"\nat = [2, 1]'))
    gm.click((2, 1), button=Qt.MouseButton.RightButton)
    gm.choose("Darts: Roll to disarm…")
    gm.push("Roll")
    assert trap(gm).trap.state == "disarmed"
    assert "A disarms Darts." in gm.toasts


def test_the_note_of_a_room_comes_up_on_entering_and_goes_on_leaving(gm):
    gm.open(read_sketch(ROOMS))
    gm.drag("A", (5, 1))
    assert gm.toasts == ""
    focus = QApplication.focusWidget()
    gm.drag("A", (6, 1))
    assert gm.toasts == "CRYPT\nThree <b>urns</b>."
    assert QApplication.focusWidget() is focus
    gm.drag("A", (5, 1))
    assert gm.toasts == ""
    gm.drag("A", (7, 1))
    gm.push("Read")
    assert gm.find("Text of the chosen note").toPlainText() == "Three <b>urns</b>."
    gm.drag("A", (8, 1))
    assert gm.toasts == ""


def test_a_search_goes_to_a_note_in_another_scene_and_leaves_the_players_screen(gm):
    game = read_sketch(ROOMS)
    below = game.scene.but(id=2, name="Below", creatures=(), notes=(Note(1, (2.5, 3.5), "A silver key.", "Well"),))
    gm.open(game.with_scene(below))
    gm.key("Ctrl+F")
    gm.type("KEY silver")
    assert gm.find("Notes and traps").count() == 1
    gm.key("Return")
    assert (gm.game.current, gm.game.shown, gm.canvas.camera.centre) == (2, 1, (2.5, 3.5))


def test_in_the_open_a_note_has_only_the_ground_near_it():
    grid = "\n".join(["." * 30] * 30)
    scene = read_sketch(f'grid = """\n{grid}"""\nnotes = [{{ at = [5.5, 5.5], text = "A cairn" }}]').scene
    assert [len(notes_at(scene, (x, 5.5))) for x in (11.5, 12.5)] == [1, 0]


@pytest.mark.parametrize("version", [1, 2])
def test_a_secret_area_of_an_old_save_can_be_made_a_trap_and_revealed(gm, version):
    with zipfile.ZipFile(Path(__file__).parents[2] / "saves" / f"version-{version}.vttmap") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    document = json.loads(parts["game.json"])
    document["scenes"][0]["areas"][0]["hidden"] = True
    gm.open(opened(rezipped(parts | {"game.json": json.dumps(document).encode()})).game)
    gm.line("answer", "fog off")
    assert trap(gm).hidden and "Embers" not in repr(player_view(gm.game))
    gm.click((2, 7), button=RIGHT)
    gm.choose("Reveal Embers")
    assert "Embers" in repr(player_view(gm.game))
    gm.key("Ctrl+Z")
    gm.click((2, 7), button=RIGHT)
    gm.choose("Make a trap of Embers")
    gm.push("Save")
    assert trap(gm).trap.state == "armed" and trap(gm).hidden
    gm.line("place Zoë 4,7", "force move Zoë 2,7")
    assert trap(gm).trap.state == "spent"


def test_a_look_at_another_floor_enters_no_room_but_the_stairs_do(gm):
    game = two_floors(".AB.", "....")
    gm.open(game.with_scene(game.scene.but(notes=(Note(1, (2.5, 0.5), "Cold ashes."),))))
    gm.line("move B 3,0")
    assert "Cold ashes." in gm.toasts
    gm.line("travel A", "scene Hall")
    assert "Cold ashes." not in gm.toasts
    gm.line("scene Cellar", "travel A")
    assert "Cold ashes." in gm.toasts
