import pytest
from PySide6.QtWidgets import QApplication, QMenu

from tests.sketches import sketch
from tests.ui.driver import ALT, RIGHT, SHIFT
from vtt.view.marks import Path, Squares

FIELD = "A....... ..~~.... B.~~...c ........"
DOOR = [((1, 0), (1, 1), "door")]


def marks(gm, kind):
    return [mark for mark in gm.canvas.view.marks if isinstance(mark, kind)]


def selected(gm):
    return sorted(creature.name for creature in gm.desk.selected)


def test_clicks_and_a_box_select(gm):
    gm.open(sketch(FIELD))
    gm.click("A")
    gm.click("c", SHIFT)
    assert selected(gm) == ["A", "c"]
    gm.click("A", SHIFT)
    assert selected(gm) == ["c"]
    gm.drag((1, 3), (0.1, 0.1))
    assert selected(gm) == ["A", "B"]
    gm.click((5, 0))
    assert selected(gm) == []


def test_a_drag_shows_the_reachable_squares_the_route_and_its_cost(gm):
    gm.open(sketch(FIELD))
    gm.press("A")
    gm.point((4, 0))
    assert any((4, 0) in mark.squares for mark in marks(gm, Squares))
    assert marks(gm, Path) and "20 ft" in gm.captions
    assert gm.who("A").at == (0, 0)
    gm.release((4, 0))
    assert gm.who("A").at == (4, 0)


def test_escape_cancels_a_drag(gm):
    before = gm.open(sketch(FIELD)).game
    gm.press("A")
    gm.point((4, 0))
    gm.key("Esc")
    gm.release((4, 0))
    assert gm.game is before and not marks(gm, Path)


def test_space_adds_a_waypoint_and_does_not_end_the_turn(gm):
    gm.open(sketch(FIELD))
    gm.line("start A=20 B=10 c=5")
    gm.press("A")
    gm.point((3, 0))
    gm.key("Space")
    gm.point((1, 0))
    gm.release((1, 0))
    assert gm.who("A").at == (1, 0)
    assert gm.line("show A")["pools"]["movement"] == 5
    assert gm.line("turn")["ready"] == ["A"]


def test_a_sealed_room_says_no_way_there_and_alt_lifts_the_token_in(gm):
    gm.open(sketch("A#."))
    gm.press("A")
    gm.point((2, 0))
    assert "no way there" in gm.captions
    gm.release((2, 0))
    assert gm.who("A").at == (0, 0)
    gm.drag("A", (2, 0), modifiers=ALT)
    assert gm.who("A").at == (2, 0)


def test_a_move_past_the_turns_movement_is_refused_until_overruled(gm):
    gm.open(sketch("A............... ...............b", A={"speed": 10}))
    gm.line("start A=20 b=5")
    gm.drag("A", (12, 0))
    assert gm.who("A").at == (0, 0)
    gm.push("Overrule")
    assert gm.who("A").at == (12, 0)
    assert any("Overruled" in entry.text for entry in gm.game.log)


def test_no_member_of_a_dragged_group_passes_a_wall(gm):
    gm.open(sketch("A.... B....", walls=[((0, 1), (5, 1)), ((2, 1), (2, 2))]))
    gm.key("Ctrl+A")
    gm.drag("A", (4, 0))
    assert gm.who("B").at[0] < 2


def test_arrows_step_and_shift_arrows_plan(gm):
    gm.open(sketch(FIELD))
    gm.key("Tab", "Right", "Right")
    assert gm.who("A").at == (2, 0)
    gm.key("Shift+Right", "Right", "Down")
    assert gm.who("A").at == (2, 0)
    gm.key("Return")
    assert gm.who("A").at == (4, 1)


def test_s_takes_the_safest_route(gm):
    gm.open(sketch("....... ....... A.b.... #######", "dnd5e"))
    gm.line("start A=20 b=5")
    gm.press("A")
    gm.point((4, 2))
    assert "provokes" in gm.captions
    gm.key("S")
    gm.release((4, 2))
    assert gm.who("A").at == (4, 2) and gm.game.scene.pending is None


def test_a_click_opens_a_door_and_undo_shuts_it(gm):
    gm.open(sketch("...A", walls=DOOR))
    gm.click((1.0, 0.5))
    assert gm.game.scene.opened
    gm.key("Ctrl+Z")
    assert not gm.game.scene.opened
    gm.key("Ctrl+Y")
    assert gm.game.scene.opened


def test_the_keys_for_a_token_duplicate_hide_and_delete_it(gm):
    gm.open(sketch("a..", a={"name": "Orc"}))
    gm.click("a")
    gm.key("Ctrl+D", "H")
    assert [(c.name, c.hidden) for c in gm.game.scene.creatures] == [("Orc 1", False), ("Orc 2", True)]
    gm.key("Del")
    assert [c.name for c in gm.game.scene.creatures] == ["Orc 1"]


def test_a_right_click_adds_a_creature_there(gm):
    gm.open(sketch("... ..."))
    gm.click((2, 1), button=RIGHT)
    gm.choose("Add a foe here")
    assert [(c.side, c.at) for c in gm.desk.selected] == [("foe", (2, 1))]


@pytest.mark.parametrize(("key", "role"), [("T", "threat"), ("C", "good")])
def test_one_key_shows_and_hides_a_look_ahead_map(gm, key, role):
    gm.open(sketch("A...#.. ....#.b ......."))
    gm.click("A")
    gm.point("b")
    gm.key(key)
    gm.wait()
    assert role in {mark.role for mark in marks(gm, Squares)}
    gm.key(key)
    assert not marks(gm, Squares)


def test_a_look_ahead_map_of_an_older_game_is_never_shown(gm):
    gm.open(sketch("A...... ......b"))
    gm.click("A")
    gm.key("T")
    gm.line("remove b")
    gm.wait()
    assert not [mark for mark in marks(gm, Squares) if mark.role.startswith("threat") and mark.squares]


def test_the_ruler_measures_round_corners(gm):
    gm.open(sketch(FIELD))
    gm.key("R")
    gm.press((0, 0))
    gm.point((4, 0))
    gm.key("Space")
    gm.point((4, 3))
    assert "35 ft" in gm.captions
    gm.release((4, 3))
    gm.key("Esc")
    assert not gm.captions


@pytest.mark.parametrize("place", [(2, 1), (-0.1, 0.5)], ids=["with entries", "with none"])
def test_a_right_click_leaves_no_menu_behind(gm, place):
    gm.open(sketch("... ..."))
    before = len(gm.window.findChildren(QMenu))
    gm.click(place, button=RIGHT)
    if menu := QApplication.activePopupWidget():
        menu.close()
    gm.settle()
    assert len(gm.window.findChildren(QMenu)) == before
