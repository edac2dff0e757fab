from tests.sketches import sketch
from tests.ui.driver import RIGHT
from vtt.projection.previews import Aiming
from vtt.tactics.areas.catch import area_ruling

FIELD = "A............. .............. .........bc... .........d.... .............. .............. B............e"


def caught(gm):
    (aiming,) = [preview for preview in gm.desk.previews if isinstance(preview, Aiming)]
    return sorted(gm.game.scene.creature(id).name for id in area_ruling(gm.game, aiming.area).caught)


def test_an_area_follows_the_pointer(gm):
    gm.open(sketch(FIELD))
    gm.key("A", "[", "[")
    gm.point((10.0, 3.0))
    assert caught(gm) == ["b", "c", "d"]
    gm.point((1.0, 1.0))
    assert caught(gm) == ["A"]


def test_a_cone_starts_from_the_selected_creature(gm):
    gm.open(sketch("b..A.c"))
    gm.click("A")
    gm.key("A")
    gm.push("Cone")
    gm.point("c")
    assert caught(gm) == ["c"]


def test_a_line_with_no_caster_is_dragged_out(gm):
    gm.open(sketch("...b. ...c."))
    gm.key("A")
    gm.push("Line")
    gm.press((0, 1))
    gm.point((2, 1))
    assert caught(gm) == ["c"]


def test_tab_goes_through_the_best_placements(gm):
    gm.open(sketch(FIELD))
    gm.click("A")
    gm.key("A", "Tab")
    gm.wait()
    first = gm.desk.previews
    assert caught(gm) == ["b", "c", "d", "e"]
    gm.key("Tab")
    assert gm.desk.previews != first and not {"A", "B"} & set(caught(gm))


def test_an_area_stays_on_the_map_and_is_moved_and_removed_from_its_menu(gm):
    gm.open(sketch(FIELD))
    gm.key("A", "[", "[")
    gm.click((5.0, 2.0))
    gm.push("Leave it")
    gm.click((5, 2), button=RIGHT)
    gm.choose("Move the blast")
    gm.click((5.0, 5.0))
    assert [placed.area.at for placed in gm.game.scene.areas] == [(5, 5)]
    gm.click((5, 5), button=RIGHT)
    gm.choose("Remove the blast")
    assert not gm.game.scene.areas


def test_bad_dice_are_explained_and_stay_in_the_form(gm):
    before = gm.open(sketch(FIELD)).game
    gm.key("A")
    gm.click((10.0, 3.0))
    gm.type("8d\n")
    assert gm.game is before and gm.find("Damage").text() == "8d"
    gm.type("6\n")
    assert gm.who("b").hp < 10


def test_when_no_placement_is_safe_nothing_is_left_aimed(gm):
    gm.open(sketch("AB."))
    gm.click("A")
    gm.key("A", "Tab")
    gm.wait()
    gm.key("Return")
    assert not gm.desk.previews and not gm.shows("Damage")
