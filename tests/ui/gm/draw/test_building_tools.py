import pytest

from tests.drawn import blank, doubled_length, segments, squares_of, wall_length
from tests.importers.files import picture, written
from tests.sketches import sketch
from tests.ui.driver import CTRL, RIGHT, SHIFT
from vtt.engine.map.gaps import find_gaps
from vtt.engine.scenes import NewScene
from vtt.view.marks import Caption


def test_eight_rooms_with_six_doors_are_walled_and_fogged_in_sixteen_gestures(gm):
    gm.open(blank(22, 12))
    gm.key("M")
    for x in (1.0, 6.0, 11.0, 16.0):
        for y in (1.0, 6.0):
            gm.drag((x, y), (x + 5, y + 5))
    for door in ((6.0, 3.5), (11.0, 3.5), (16.0, 3.5), (3.5, 6.0), (8.5, 6.0), (16.0, 8.5)):
        gm.click(door)
    gm.key("Ctrl+Shift+F")

    assert gm.gestures == 16
    assert gm.game.scene.fog.mode == "sight"
    assert len(segments(gm.game, "door")) == 6
    assert (wall_length(gm.game), doubled_length(gm.game)) == (3 * 20 + 5 * 10, 0)
    assert find_gaps(gm.game.scene) == ()


def test_an_ambush_is_improvised_on_a_blank_map_in_twenty_gestures(gm):
    gm.open(sketch("AB. CD."))
    gm.choose("New scene…")
    gm.push("Outdoors")
    gm.push("Create")
    gm.drag((12, 0), (12, 8), (14, 19))
    gm.key("P")
    gm.push("Tree")
    for square in ((16, 6), (18, 11), (9, 12)):
        gm.click(square)
    gm.key("Ctrl+K")
    gm.type("add 4 Bandit at T8 hidden\n")
    gm.key("Esc")
    gm.push("Bring the party here")
    gm.click((4, 9))
    gm.push("Show Outdoors on the table")

    game = gm.game
    assert gm.gestures <= 20
    assert game.shown == game.current
    assert [c.name for c in game.scene.creatures if c.hidden] == [f"Bandit {n}" for n in (1, 2, 3, 4)]
    assert {c.name for c in game.scene.creatures if c.side == "party"} == set("ABCD")
    assert gm.line("route A 20,9")["feet"] > 5 * (20 - gm.who("A").at[0])


def test_a_room_is_previewed_with_its_size_and_made_in_one_step(gm):
    before = gm.open(blank(ground="#")).game
    gm.key("M")
    gm.press((2.1, 1.9))
    gm.point((6.2, 4.8))
    assert gm.game is before
    assert ("4 × 3 squares", "20 ft × 15 ft") in [mark.lines for mark in gm.desk.marks if isinstance(mark, Caption)]
    gm.release((6.2, 4.8))
    assert squares_of(gm.game, ".") == {(x, y) for x in range(2, 6) for y in range(2, 5)}
    gm.key("Ctrl+Z")
    assert gm.game is before


@pytest.mark.parametrize("key", "MWOGLPYX")
def test_escape_cancels_a_stroke_and_then_puts_the_tool_down(gm, key):
    before = gm.open(blank()).game
    gm.key(key)
    tool = gm.desk.tools.active
    gm.press((2.0, 2.0))
    gm.point((6.0, 5.0))
    assert gm.desk.marks
    gm.key("Esc")
    gm.release((6.0, 5.0))
    assert gm.game is before
    assert gm.desk.tools.active is tool
    gm.key("Esc")
    assert gm.desk.tools.active is gm.desk.tools.default


@pytest.mark.parametrize("key", "MWOGLPYX")
def test_a_stroke_that_runs_off_the_map_stops_at_its_edge(gm, key):
    gm.open(blank(8, 6))
    gm.canvas.zoom_by(0.5)
    gm.key(key)
    gm.drag((3.0, 3.0), (5.0, 4.0), (10.0, 8.0))
    gm.click((-1.5, -1.5))
    assert gm.toasts == ""
    assert gm.desk.session.cursor == (key != "X")


@pytest.mark.parametrize("key", "MWOGLPYX")
def test_the_options_fit_a_small_laptop(gm, key):
    gm.open(blank())
    gm.key(key)
    bar = gm.desk.tools.options_bar
    assert bar.layout().sizeHint().width() <= min(bar.width(), 1000)


def test_a_drag_along_one_row_digs_a_corridor_and_shift_opens_it_into_the_rooms(gm):
    gm.open(blank(ground="#"))
    gm.key("M")
    gm.drag((1.0, 1.0), (4.0, 4.0))
    gm.drag((9.0, 1.0), (12.0, 4.0))
    gm.drag((4.1, 2.3), (8.9, 2.4), modifiers=SHIFT)
    gm.line("add Ansa at 1,2")
    assert gm.line("route Ansa 11,2")["feet"] == 50


def test_a_polygon_room_closes_on_its_first_corner(gm):
    gm.open(blank())
    gm.key("M")
    gm.push("Polygon")
    for corner in ((2.0, 2.0), (6.0, 2.0), (2.0, 5.0), (2.0, 2.0)):
        gm.click(corner)
    assert wall_length(gm.game) == 12
    assert gm.desk.session.cursor == 1


def test_a_round_room_has_a_flat_side_for_a_door(gm):
    gm.open(blank())
    gm.key("M")
    gm.push("Round")
    gm.drag((2.0, 2.0), (9.0, 9.0))
    gm.click((5.5, 2.0))
    assert segments(gm.game, "door") == {((5, 2), (6, 2))}


@pytest.mark.parametrize("ending", ["enter", "right-click", "double-click"])
def test_a_chain_of_walls_is_one_step(gm, ending):
    gm.open(blank())
    gm.key("W")
    for corner in ((1.1, 0.9), (5.2, 1.1), (9.0, 9.0)):
        gm.click(corner)
    gm.key("Backspace")
    if ending == "double-click":
        gm.double_click((5.0, 4.0))
    else:
        gm.click((5.0, 4.0))
        gm.key("Return") if ending == "enter" else gm.click((7.0, 7.0), button=RIGHT)
    assert segments(gm.game) == {((1, 1), (5, 1)), ((5, 1), (5, 4))}
    assert gm.desk.session.cursor == 1


def test_off_the_grid_a_wall_follows_the_hand_and_ends_exactly_on_another(gm):
    gm.open(blank(walls=[((8, 0), (8, 12))]))
    gm.key("W")
    gm.drag((2.3, 2.3), (4.4, 5.6), (7.95, 3.4), modifiers=CTRL)
    corners = sorted({end for ends in segments(gm.game) for end in ends if 0 < end[1] < 12})
    assert corners == [pytest.approx(corner, abs=0.03) for corner in ((2.3, 2.3), (4.4, 5.6), (8, 3.4))]
    assert find_gaps(gm.game.scene) == ()


def test_a_half_drawn_chain_does_not_follow_the_gm_to_another_scene(gm):
    gm.open(blank())
    gm.key("W")
    gm.click((1.0, 1.0))
    gm.click((14.0, 1.0))
    gm.desk.do(NewScene("Small", 5, 5))
    gm.key("Return")
    assert not any(scene.walls for scene in gm.game.scenes)


def test_the_door_tool_places_retypes_widens_and_walls_up(gm):
    gm.open(blank(walls=[((4, 0), (4, 12))]))
    gm.key("O")
    gm.click((4.1, 2.5))
    assert segments(gm.game, "door") == {((4, 2), (4, 3))}
    gm.push("Window")
    gm.click((4.0, 2.5))
    assert (segments(gm.game, "door"), segments(gm.game, "window")) == (set(), {((4, 2), (4, 3))})
    gm.click((4.0, 2.6))
    assert wall_length(gm.game, "wall") == 12
    gm.push("Archway")
    gm.drag((4.0, 6.0), (4.0, 8.0))
    assert wall_length(gm.game) == 10


def test_gaps_are_shown_and_sealed_one_by_one_or_all_at_once(gm):
    walls = [((0, 3), (2.8, 3)), ((3, 0), (3, 12)), ((0, 6), (2.7, 6)), ((3.3, 9), (16, 9))]
    gm.open(blank(walls=walls))
    gm.key("W")
    gm.push("Find gaps")
    assert len([mark for mark in gm.desk.marks if mark.role == "bad"]) == 3
    assert sorted(mark.at[0] for mark in gm.desk.marks if mark.role == "warning") == [2.7, 2.8, 3.3]
    gm.click((2.8, 6.0))
    assert [tip for tip, _ in find_gaps(gm.game.scene)] == [(2.8, 3), (3.3, 9)]
    gm.push("Seal all")
    assert find_gaps(gm.game.scene) == ()


def test_a_fast_brush_stroke_leaves_no_holes(gm):
    gm.open(blank())
    gm.key("G")
    gm.push("Water")
    gm.drag((1, 2), (12, 2))
    assert squares_of(gm.game, "%") == {(x, 2) for x in range(1, 13)}
    gm.key("]", "]")
    gm.click((5, 7))
    assert squares_of(gm.game, "%") >= {(x, y) for x in (4, 5, 6) for y in (6, 7, 8)}
    assert gm.desk.session.cursor == 2


def test_a_box_raises_the_ground_and_a_fill_stops_at_walls(gm):
    gm.open(blank(walls=[((3, 0), (3, 12))]))
    gm.key("G")
    gm.push("Fill")
    gm.click((1, 1))
    assert squares_of(gm.game, "~") == {(x, y) for x in range(3) for y in range(12)}
    gm.push("Height")
    gm.push("Box")
    gm.drag((6, 2), (5, 3))
    assert gm.game.scene.heights == ((5, 2, 5), (5, 3, 5), (6, 2, 5), (6, 3, 5))


def test_the_map_is_resized_by_dragging_an_edge_and_says_what_was_cut(gm):
    gm.open(blank(walls=[((1, 1), (2, 1)), ((14, 1), (15, 1))]))
    gm.choose("Resize the map")
    gm.drag((0.0, 6.0), (-2.0, 6.0))
    gm.drag((16.0, 12.0), (12.0, 10.0))
    assert gm.game.scene.columns == 16
    gm.key("Return")
    assert (gm.game.scene.columns, gm.game.scene.rows) == (14, 10)
    assert segments(gm.game) == {((3, 1), (4, 1))}
    assert "Cut off: 1 wall" in gm.toasts


def test_the_style_is_chosen_from_the_menu(gm):
    gm.open(blank())
    gm.choose("Cave style")
    assert gm.canvas.view.map.style == "cave"


@pytest.mark.parametrize("key", "MWOX")
def test_walls_over_a_picture_are_traced_while_they_are_being_built(gm, tmp_path, key):
    gm.drop(written(tmp_path, picture(600, 400), "inn.png"))
    gm.type("12\n")
    gm.line("room 2,2 6,6", "door 6,3.5 new")
    gm.key(key)
    traces = {mark.role: set(mark.points) for mark in gm.desk.marks if mark.role in ("route", "warning")}
    assert traces["warning"] == {(6, 3), (6, 4)} and {(2, 2), (6, 2), (6, 6), (2, 6)} <= traces["route"]
    gm.key("V")
    assert not gm.desk.marks
