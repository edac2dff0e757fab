import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from tests.importers.stat_blocks.texts import NEW, PDF
from tests.sketches import sketch
from vtt.storage.home import home
from vtt.storage.library import Library, LibraryEdit

FIELD = "A......... " + ".......... " * 7


@pytest.fixture
def paste(gm):
    def paste(text):
        QGuiApplication.clipboard().setText(text)
        gm.key("Ctrl+V")
        gm.wait()

    yield paste
    QGuiApplication.clipboard().clear()


def library():
    return Library(home() / "library").read()


def test_one_gesture_puts_it_under_the_pointer_and_in_the_library_with_its_report(gm, paste):
    before = gm.open(sketch(FIELD, "dnd5e")).game
    gm.point((6.1, 4.1))
    paste(PDF + "212")
    keeper = gm.who("Toll Keeper")
    assert (keeper.at, keeper.hp, gm.gestures, gm.desk.selection) == ((5, 3), 26, 1, (keeper.id,))
    assert library()[keeper.kind].name == "Toll Keeper" and "“212”" in gm.toasts
    gm.key("Ctrl+Z")
    assert gm.game == before and not library()
    gm.key("Ctrl+Shift+Z")
    assert gm.who("Toll Keeper") == keeper and list(library()) == [keeper.kind]
    (undo,) = [each for each in gm.window.findChildren(QPushButton) if each.text() == "Undo" and each.isVisible()]
    undo.click()
    assert gm.game == before and not library()


def test_pasting_again_places_another_of_the_same_entry(gm, paste):
    gm.open(sketch(FIELD, "dnd5e")).point((4, 4))
    paste(PDF)
    paste(PDF)
    assert gm.who("Toll Keeper 1").kind == gm.who("Toll Keeper 2").kind and len(library()) == 1


def test_what_is_placed_has_the_edits_made_in_the_library(gm, paste):
    gm.open(sketch(FIELD, "dnd5e"))
    paste(PDF)
    ((key, entry),) = library().items()
    Library(home() / "library").change(LibraryEdit({key: entry.but(speed=45)}))
    gm.key("Ctrl+Z")  # an entry that has been edited stays
    paste(PDF.replace("Points 26", "Points 31"))
    assert (gm.who("Toll Keeper").speed, gm.who("Toll Keeper").hp) == (45, 31)


def test_several_are_one_step_and_a_chapter_goes_only_to_the_library(gm, paste):
    before = gm.open(sketch(FIELD, "dnd5e")).game
    paste(PDF + NEW.replace("Toll", "Gate"))
    assert [each.name for each in gm.game.scene.creatures[1:]] == ["Toll Keeper", "Gate Keeper"]
    gm.key("Ctrl+Z")
    paste("".join(NEW.replace("Toll", letter * 3) for letter in "ABCDEFGHIJKLM"))
    assert gm.game == before and len(library()) == 13 and "none is on the map" in gm.toasts


def test_on_the_start_page_it_goes_to_the_library(gm, paste):
    paste(PDF)
    assert [each.name for each in library().values()] == ["Toll Keeper"] and not gm.desk.playing
