import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tests.sketches import sketch
from vtt.model.creature import Attack
from vtt.pictures.decoding import picture_size
from vtt.rulesets.loading import bundled_names
from vtt.storage import bestiary

GRID = "A....... ..b..... ........ ........"
BODY, STATS, ATTACKS = range(3)


@pytest.fixture
def photo(tmp_path):
    image = QImage(1800, 1200, QImage.Format.Format_RGB32)
    image.fill(0x3366AA)
    image.save(str(tmp_path / "face.jpg"))
    return tmp_path / "face.jpg"


def test_a_double_click_edits_and_one_undo_takes_it_all_back(gm, form):
    gm.open(sketch(GRID, "dnd5e"))
    before = gm.game
    gm.double_click("b")
    editor = gm.find("Stat block")
    assert not editor.isModal() and editor.height() < 700
    gm.type("<b>Ogre</b>")
    form.fill("Players are told", "Big shape")
    form.pick("Size", "Large")
    form.fill("Most hit points", "59")
    form.fill("Fly speed", "40")
    form.fill("Resists", "Cold, fire")
    form.pick("Carried light", "Torch")
    form.tab(STATS)
    form.fill("Dex modifier", "3")
    assert gm.find("AC").placeholderText() == "13"
    gm.key("Return")
    ogre = gm.who("b")
    assert (ogre.name, ogre.public_name, ogre.size, ogre.hp, ogre.max_hp) == (
        "<b>Ogre</b>",
        "Big shape",
        "large",
        59,
        59,
    )
    assert (ogre.speeds, ogre.resist, ogre.light, ogre.fields) == (
        {"fly": 40},
        ("cold", "fire"),
        (20, 40),
        {"dex_mod": 3},
    )
    assert (ogre.speed, ogre.reach) == (None, None) and not gm.shows("Stat block")
    gm.activate()
    gm.key("Ctrl+Z")
    assert gm.game == before


def test_play_that_went_on_behind_the_editor_is_kept(gm, form):
    gm.open(sketch(GRID, b={"hp": 20}))
    gm.double_click("b")
    form.fill("Most hit points", "30")
    gm.line("damage b 6", "move b 5,2", "set b dodge 4 swim 10")
    form.fill("Fly speed", "15")
    gm.push("Save")
    b = gm.who("b")
    assert (b.hp, b.max_hp, b.at, b.fields, b.speeds) == (14, 30, (5, 2), {"dodge": 4}, {"swim": 10, "fly": 15})


@pytest.mark.parametrize("rules", bundled_names())
def test_looking_through_a_stat_block_changes_nothing(gm, form, rules):
    gm.open(sketch(GRID, rules))
    gm.line(f"add {list(bestiary.starters(rules).values())[2].name} at 5,1 speed 7 resist strange")
    gm.desk.edit_creature(gm.game.scene.creatures[-1])
    gm.settle()
    before = gm.game
    form.tab(ATTACKS)
    for row in range(gm.find("Attacks").count()):
        gm.find("Attacks").setCurrentRow(row)
        gm.settle()
        name = gm.find("Attack name").text()
        form.fill("Attack name", name)
    gm.push("Save")
    assert gm.game is before and not gm.shows("Stat block")


def test_lengths_are_typed_in_metres_where_the_table_uses_them(gm, form):
    gm.open(sketch(GRID, "gloom"))
    gm.double_click("b")
    form.fill("Speed", "12\n")
    assert gm.who("b").speed == 40


def test_bad_dice_are_explained_and_nothing_typed_is_lost(gm, form):
    gm.open(sketch(GRID, "dnd5e"))
    gm.double_click("b")
    form.tab(ATTACKS)
    gm.push("Add attack")
    gm.type("Breath")
    gm.push("Area")
    form.pick("Saving throw", "Dex save")
    form.fill("Damage", "2d6+strenght")
    form.tab(BODY)
    gm.push("Save")
    assert "strenght is neither dice" in form.words("Stat block") and not gm.who("b").attacks
    form.fill("Damage", "2d6+str_mod")
    gm.push("Add attack")
    gm.type("Bow")
    gm.push("Ranged")
    gm.find("Light").click()
    gm.push("Move the attack up")
    gm.push("Save")
    breath = Attack("Breath", damage="2d6+str_mod", shape="cone", feet=15, save="dex")
    assert gm.who("b").attacks == (Attack("Bow", range=30, tags=("light",)), breath)


def test_a_size_that_does_not_fit_is_refused_in_place(gm, form):
    gm.open(sketch("A.b"))
    gm.double_click("b")
    form.pick("Size", "Huge")
    gm.push("Save")
    assert "no room" in form.words("Stat block") and gm.who("b").size == "medium"


def test_edits_dropped_by_escape_can_be_had_back(gm):
    gm.open(sketch(GRID))
    gm.double_click("b")
    gm.type("Snag")
    gm.key("Esc")
    assert gm.who("b").name == "b"
    gm.push("Back to my edits")
    gm.push("Save")
    assert gm.who("b").name == "Snag"


def test_an_edit_never_lands_on_a_newcomer_with_the_same_id(gm, form):
    gm.open(sketch(GRID))
    gm.double_click("b")
    gm.type("Snag")
    gm.line("remove b", "add Ox at 4,2")
    gm.push("Save")
    assert "no longer in the game" in form.words("Stat block")
    gm.line("undo", "undo", "scene new Road 6 6")
    gm.push("Save")
    assert [c.name for c in gm.game.scenes[0].creatures] == ["A", "Snag"]


def test_an_icon_is_found_by_a_word(gm):
    gm.open(sketch(GRID))
    gm.double_click("b")
    gm.push("Icon…")
    gm.type("anchor\n")
    gm.push("Save")
    assert gm.who("b").icon == "mdi6.anchor"


def test_a_picture_dropped_on_a_token_becomes_its_face(gm, photo):
    gm.open(sketch(GRID))
    gm.drop(photo, "b")
    assert len(gm.game.scenes) == 1 and picture_size(gm.game.pictures[gm.who("b").picture]) == (512, 512)
    gm.push("Open it as a map")
    gm.wait()
    assert len(gm.game.scenes) == 2 and not gm.game.scenes[0].creatures[1].picture


def test_a_picture_dropped_on_the_editor_is_saved_with_the_rest(gm, photo):
    gm.open(sketch(GRID))
    gm.double_click("b")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(photo))])
    how = (QPoint(20, 20), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(gm.find("Stat block"), event(*how))
    gm.wait()
    gm.push("Save")
    assert gm.who("b").picture in gm.game.pictures


def test_a_creature_takes_a_form_from_the_library_and_turns_back(gm):
    gm.open(sketch(GRID))
    gm.click("A")
    gm.choose("Take another form…")
    gm.type("ogre\n")
    assert (gm.who("A").size, gm.who("A").attacks[0].name, gm.who("A").hp) == ("large", "Pit prop", 10)
    gm.choose("Return to its true form")
    assert (gm.who("A").size, gm.who("A").attacks) == ("medium", ())


def test_the_furthest_of_a_crowd_of_observers_can_be_set_too(gm, form):
    gm.open(sketch("Abdefghijklmnopqrstuvwxyzc", "scribe"))
    gm.desk.select((gm.who("A").id,))
    gm.choose("Who has noticed it…")
    gm.qtbot.waitUntil(lambda: gm.shows("What c knows"))
    form.pick("What c knows", "Doesn't know where it is")
    assert gm.who("A").detection == {gm.who("c").id: "undetected"}


def test_a_summoner_and_what_each_observer_knows_are_set_from_the_menu(gm, form):
    gm.open(sketch("A.b.c", "scribe"))
    gm.click("b")
    gm.choose("Who has noticed it…")
    form.pick("What A knows", "Doesn't know where it is")
    gm.key("Esc")
    gm.choose("Summoner…")
    form.pick("Summoner", "c")
    assert (gm.who("b").detection, gm.who("b").summoner) == ({gm.who("A").id: "undetected"}, gm.who("c").id)
