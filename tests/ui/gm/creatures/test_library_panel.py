import threading
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QPushButton

from tests.fuzz.documents import png
from tests.sketches import sketch
from tests.ui.driver import LEFT
from vtt.importers.creatures import read_creatures
from vtt.model.creature import Creature
from vtt.model.game import picture_key
from vtt.model.stats import field_value
from vtt.rulesets import compendium
from vtt.rulesets.loading import load_ruleset
from vtt.storage import bestiary
from vtt.storage.importing_again import importing
from vtt.storage.library import Library, LibraryEdit

FIELD = "............ " * 6


@pytest.fixture
def library(home):
    return Library(home / "library")


def search(gm, text):
    gm.activate()
    gm.key("Ctrl+L")
    gm.type(text)


def listed(gm):
    return [creature.name for creature in gm.find("Library").creatures]


def names(gm):
    return [creature.name for creature in gm.game.scene.creatures]


def first_row(gm):
    rows = gm.find("Library")
    return rows.viewport().mapTo(gm.window, rows.visualRect(rows.model().index(0)).center())


def test_twelve_numbered_monsters_take_twelve_clicks(gm):
    gm.open(sketch(FIELD))
    search(gm, "gob")
    QTest.mouseClick(gm.window.windowHandle(), LEFT, pos=first_row(gm))
    gm.gestures = 0
    for x in range(12):
        gm.click((x, 2))
    assert gm.gestures == 12 and names(gm) == [f"Ditch Goblin {number}" for number in range(1, 13)]
    assert [(c.at, c.hp) for c in gm.game.scene.creatures] == [((x, 2), 7) for x in range(12)]
    gm.key("Esc")
    gm.click((3, 4))
    assert len(names(gm)) == 12


@pytest.mark.parametrize("on_map", [True, False])
def test_a_drag_places_one_where_it_is_let_go(gm, on_map):
    gm.open(sketch(FIELD))
    search(gm, "ogre")
    window = gm.window.windowHandle()
    goal = gm.canvas.mapTo(gm.window, gm.pixel((5.0, 3.0)))
    QTest.mousePress(window, LEFT, pos=first_row(gm))
    QTest.mouseMove(window, goal)
    gm.settle()
    assert "quarry ogre" in gm.captions
    QTest.mouseRelease(window, LEFT, pos=goal if on_map else gm.window.rect().topRight())
    gm.settle()
    assert [c.at for c in gm.game.scene.creatures] == [(4, 2)] * on_map
    assert gm.desk.tools.active is gm.desk.tools.default


def test_monsters_can_arrive_hidden_with_rolled_hit_points(gm):
    gm.open(sketch(FIELD))
    search(gm, "wolf\n")
    gm.find("Roll hit points").click()
    gm.find("Place hidden").click()
    for x in range(8):
        gm.click((x, 1))
    wolves = gm.game.scene.creatures
    assert all(wolf.hidden and 6 <= wolf.hp == wolf.max_hp <= 21 for wolf in wolves)
    assert len({wolf.hp for wolf in wolves}) > 1


def test_a_new_creature_is_edited_deleted_and_brought_back(gm, form, library):
    gm.open(sketch(FIELD))
    search(gm, "Bog Hag")
    gm.push("New creature")
    form.fill("Most hit points", "44\n")
    assert listed(gm) == ["Bog Hag"]
    gm.push("Edit the library's creature")
    form.fill("Darkvision", "60\n")
    gm.push("Delete from the library")
    assert library.read() == {} and listed(gm) == []
    QTest.mouseClick(gm.find("Deleted from the library").findChild(QPushButton), LEFT)
    assert list(library.read().values()) == [Creature(0, "Bog Hag", hp=44, max_hp=44, darkvision=60)]


def test_a_deleted_starter_stays_away_until_it_is_restored(gm):
    gm.open(sketch(FIELD))
    search(gm, "wolf")
    gm.push("Delete from the library")
    assert listed(gm) == []
    gm.find("Library").customContextMenuRequested.emit(gm.find("Library").rect().center())
    gm.choose("Restore deleted starter creatures")
    assert listed(gm) == ["Moor Wolf"]


def test_the_party_goes_from_game_to_game_with_its_pictures(gm, tmp_path):
    (tmp_path / "face.png").write_bytes(png())
    gm.open(sketch("AB..c", A={"name": "Zoë", "hp": 5, "max_hp": 20}))
    gm.drop(tmp_path / "face.png", "A")
    gm.choose("Keep the party in the library")
    gm.choose("Keep the party in the library")
    gm.open(sketch(FIELD, "gloom"))
    gm.choose("Place the party")
    gm.click((4, 3))
    assert names(gm) == ["B", "Zoë"] and gm.who("Zoë").hp == 20 and gm.who("Zoë").picture in gm.game.pictures
    gm.line("damage Zoë 3", "scene new Road 8 8")
    gm.choose("Place the party")
    gm.click((2, 2))
    assert names(gm) == ["B", "Zoë"] and gm.who("Zoë").hp == 17 and not gm.game.scenes[0].creatures
    gm.choose("Place the party")
    gm.click((5, 5))
    assert "already" in gm.toasts and len(names(gm)) == 2


def test_thousands_come_in_once_and_are_found(gm, tmp_path, library):
    (tmp_path / "list.csv").write_text("name;hp;ac\n" + "".join(f"Beast no. {n};{n + 1};12\n" for n in range(3000)))
    gm.open(sketch(FIELD))
    gm.drop(tmp_path / "list.csv")
    gm.drop(tmp_path / "list.csv")
    assert len(library.read()) == 3000 and "already" in gm.toasts
    search(gm, "beast 2999")
    assert listed(gm) == ["Beast no. 2999"]


def test_what_another_copy_of_the_app_adds_turns_up(gm, library):
    gm.open(sketch(FIELD))
    search(gm, "yeti")
    library.change(LibraryEdit({"y": Creature(0, "Yeti")}))
    search(gm, "yeti")
    assert listed(gm) == ["Yeti"]


def test_a_damaged_library_is_left_alone_until_it_is_set_aside(gm, library):
    library.path.parent.mkdir()
    library.path.write_text('{"fivefoot_library": 1, "crea')
    gm.open(sketch("A..."))
    search(gm, "gob")
    assert listed(gm) == ["Ditch Goblin"]
    gm.choose("Keep the party in the library")
    assert "damaged" in gm.toasts and library.path.read_text().endswith("crea")
    gm.push("Set it aside")
    gm.choose("Keep the party in the library")
    assert len(library.read()) == 1 and (library.path.parent / "creatures-unreadable-1.json").exists()


def test_an_entry_with_impossible_numbers_never_reaches_the_game(gm, library):
    library.change(LibraryEdit({"y": Creature(0, "Yeti", dr=10**15)}))
    gm.open(sketch(FIELD))
    search(gm, "yeti\n")
    gm.click((2, 2))
    assert "Yeti is damaged" in gm.toasts and not names(gm)


@pytest.mark.parametrize("name", ["skirmish", "dnd5e", "pf2e", "scribe", "frames", "crawler"])
def test_an_imported_armour_class_is_what_attacks_must_reach(gm, tmp_path, name):
    rules = load_ruleset(name)
    gm.open(sketch(FIELD).but(rules=rules))
    (tmp_path / "list.csv").write_text("name,hp,ac\nZorn,9,23\n")
    gm.drop(tmp_path / "list.csv")
    search(gm, "zorn\n")
    gm.click((2, 2))
    assert field_value(rules, gm.who("Zorn"), rules.attack.against) == 23


def test_an_import_that_adds_nothing_is_not_reported_as_one_that_did(gm, tmp_path):
    gm.open(sketch(FIELD))
    (tmp_path / "list.csv").write_text("name,hp,ac\nZorn,9,23\n")
    gm.drop(tmp_path / "list.csv")
    gm.desk.toasts.dismiss("import")
    gm.drop(tmp_path / "list.csv")
    assert "has all of these already" in gm.toasts and "list.csv" not in gm.toasts


def test_a_corrected_list_replaces_its_creature_and_undoes(gm, tmp_path, library):
    gm.open(sketch(FIELD))
    library.change(importing({}, {}, read_creatures(b"name,hp,ac\nZorn,9,23\n")[0]).change)
    (tmp_path / "list.csv").write_text("name,hp,ac\nZorn,19,23\n")
    gm.drop(tmp_path / "list.csv")
    assert "Updated in the library" in gm.toasts
    assert [each.max_hp for each in library.read().values()] == [19]
    (undo,) = (each for each in gm.window.findChildren(QAbstractButton) if each.text() == "Undo")
    undo.click()
    assert [each.max_hp for each in library.read().values()] == [9]


def test_the_command_box_adds_the_gms_own_creature_with_its_picture_and_a_script_does_not(gm, library):
    picture = png()
    owlbear = Creature(0, "Owlbear", size="large", hp=59, max_hp=59, picture=picture_key(picture))
    library.change(LibraryEdit(put={"owlbear": owlbear}), {owlbear.picture: picture})
    gm.open(sketch(FIELD))
    gm.line("add owlbear at 1,1")
    assert gm.who("owlbear").hp != 59
    gm.key("Ctrl+Z", "Ctrl+K")
    gm.type("add 2 owlbear at 1,1\n")
    assert [(c.name, c.hp, gm.game.pictures[c.picture]) for c in gm.game.scene.creatures] == [
        (f"Owlbear {number}", 59, picture) for number in (1, 2)
    ]


def test_the_bundled_creatures_are_read_off_the_windows_thread_and_only_for_a_list(gm, monkeypatch):
    threads, read = set(), bestiary.starters
    monkeypatch.setattr(compendium, "creature", partial(noting, threads, compendium.creature))
    gm.open(sketch("A...", "dnd5e"))
    gm.desk.edit_creature(gm.who("A"))
    gm.push("Cancel")
    gm.choose("Keep the party in the library")
    gm.wait()
    assert not threads
    search(gm, "giant cr 5")
    gm.wait()
    assert "Troll" in listed(gm) and read("dnd5e") and threading.main_thread() not in threads


def noting(threads, read, *args):
    threads.add(threading.current_thread())
    return read(*args)


def test_a_bundled_creature_shows_its_stat_block_and_comes_whole_through_a_copy(gm, form, library):
    gm.open(sketch(FIELD, "dnd5e"))
    search(gm, "young red dragon")
    gm.wait()
    row = gm.find("Library").currentIndex().data(Qt.ItemDataRole.AccessibleDescriptionRole)
    block = gm.find("The creature's figures").toPlainText()
    assert row.startswith("CR 10, dragon")
    assert all(part in block for part in ("AC 18", "178 (17d10+85)", "fly 80 ft", "Fire Breath", "16d6", "2d6+6"))
    gm.push("Copy the library's creature")
    form.tab(3)
    gm.push("Save")
    dragon = compendium.creature("dnd5e", "Young Red Dragon")
    assert list(library.read().values()) == [dragon.but(name="Young Red Dragon (copy)")]


def test_the_starter_party_is_placed_without_the_bestiary_being_read(gm, monkeypatch):
    heroes = sorted(
        each.name for each in bestiary.starters("dnd5e").values() if each.side == "party" and each.fields["level"] == 5
    )
    monkeypatch.setattr(bestiary, "starters", None)
    gm.open(sketch(FIELD, "dnd5e"))
    gm.choose("Place the party")
    gm.wait()
    gm.click((4, 3))
    assert sorted(names(gm)) == heroes
