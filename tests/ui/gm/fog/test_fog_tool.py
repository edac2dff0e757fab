import threading

import pytest

from tests.drawn import chart
from tests.sketches import sketch
from tests.ui.driver import RIGHT, SHIFT
from vtt.ui.gm.fog import rooms
from vtt.view.marks import Path


@pytest.fixture
def fogging(gm):
    gm.open(sketch("A..... ...... ......", walls=[((3, 0), (3, 3))]))
    gm.key("F")
    return gm


def test_one_click_reveals_a_room_that_was_outlined_first_and_one_undo_takes_it_back(fogging):
    fogging.point((1, 1))
    (outline,) = [mark for mark in fogging.desk.marks if isinstance(mark, Path) and mark.role == "edit"]
    assert max(x for x, _ in outline.points) == pytest.approx(3)
    fogging.click((1, 1))
    assert (chart(fogging.game), fogging.game.scene.fog.mode) == ("ooo... ooo... ooo...", "hand")
    assert fogging.find("Kind of fog").currentText() == "Fog by hand"
    fogging.key("Ctrl+Z")
    assert fogging.game.scene.fog.mode == "off"


def test_a_drag_reveals_a_box_and_with_shift_covers_one(fogging):
    fogging.drag((1, 0), (4, 1))
    assert chart(fogging.game) == ".oooo. .oooo. ......"
    fogging.drag((3, 0), (5, 0), modifiers=SHIFT)
    assert chart(fogging.game) == ".oo... .oooo. ......"


def test_a_stroke_of_the_brush_is_one_step_of_history(fogging):
    fogging.push("Reveal all")
    fogging.push("Cover")
    fogging.push("Brush")
    fogging.drag((0.5, 0.1), (3.0, 0.1), (5.5, 0.1))
    assert chart(fogging.game) == "...... oooooo oooooo"
    fogging.key("Ctrl+Z")
    assert chart(fogging.game) == "oooooo oooooo oooooo"


@pytest.mark.parametrize("finish", ["enter", "first corner"])
def test_a_polygon_is_clicked_out_and_a_wrong_corner_taken_back(fogging, finish):
    fogging.push("Polygon")
    for corner in ((1.0, 1.0), (4.0, 1.0), (5.9, 2.9)):
        fogging.click(corner)
    fogging.key("Backspace")
    fogging.click((4.0, 2.0))
    fogging.click((1.0, 2.0))
    fogging.key("Return") if finish == "enter" else fogging.click((1.0, 1.0))
    assert chart(fogging.game) == "...... .ooo.. ......"


def test_escape_or_a_right_click_drops_a_shape_in_the_making(fogging):
    before = fogging.game
    fogging.press((0, 1))
    fogging.point((4, 2))
    fogging.key("Esc")
    fogging.release((4, 2))
    fogging.push("Polygon")
    for corner in ((1.0, 1.0), (4.0, 1.0), (4.0, 2.0)):
        fogging.click(corner)
    fogging.click((2, 2), button=RIGHT)
    fogging.key("Return")
    assert fogging.game is before


def test_a_key_reveals_the_room_under_the_pointer_without_the_tool(gm):
    gm.open(sketch("A.#..")).point((4, 0))
    gm.key("Shift+F")
    assert chart(gm.game) == "..ooo"


def test_the_menu_sets_fog_light_and_eyes_and_its_key_never_turns_fog_off(gm):
    gm.open(sketch("A."))
    for entry in ("Fog by hand", "Darkness", "Acting creature's eyes"):
        gm.choose(entry)
    assert (gm.game.scene.fog.mode, gm.game.scene.ambient, gm.game.table.eyes) == ("hand", "dark", "acting")
    modes = []
    for _ in range(3):
        gm.key("Ctrl+Shift+F")
        modes.append(gm.game.scene.fog.mode)
    assert modes == ["sight", "hand", "sight"]


@pytest.mark.parametrize(
    ("grid", "entries", "warning"),
    [
        ("b.", ["Fog by sight"], "Nobody of the party"),
        ("A.", ["Fog by sight", "Darkness"], "no light"),
        ("A.", ["Fog by hand"], "Nothing is revealed"),
    ],
)
def test_a_choice_that_leaves_the_players_a_black_screen_says_why(gm, grid, entries, warning):
    gm.open(sketch(grid))
    for entry in entries:
        gm.choose(entry)
    assert warning in gm.toasts


def test_a_right_click_lights_a_torch_and_puts_it_out(gm):
    gm.open(sketch("A..... ......"))
    for light in ((20, 40), None):
        gm.click("A", button=RIGHT)
        gm.choose("Carries a light")
        assert gm.who("A").light == light


@pytest.fixture
def among_many_walls(fogging, monkeypatch):
    """Searches go to the background, and wait there until the test lets them end."""
    gate, search = threading.Event(), rooms.room_at
    monkeypatch.setattr(rooms, "_MOST_AT_ONCE", 0)
    monkeypatch.setattr(rooms, "room_at", lambda *asked: gate.wait(30) and search(*asked))
    yield fogging, gate
    gate.set()


def outlined_columns(gm):
    outlines = [mark for mark in gm.desk.marks if isinstance(mark, Path) and mark.role == "edit"]
    return {round(x) for outline in outlines for x, _ in outline.points}


def test_a_slow_search_outlines_the_room_that_the_pointer_has_reached_by_then(among_many_walls):
    gm, gate = among_many_walls
    gm.point((1, 1))
    gm.point((4, 1))
    assert not outlined_columns(gm)
    gate.set()
    gm.wait()
    assert outlined_columns(gm) == {3, 6}


def test_a_click_among_many_walls_reveals_the_room_when_it_is_found(among_many_walls):
    gm, gate = among_many_walls
    gate.set()
    gm.click((1, 1))
    gm.wait()
    assert chart(gm.game) == "ooo... ooo... ooo..."


def test_reveal_all_among_many_walls_is_one_step_when_it_is_done(among_many_walls):
    gm, _ = among_many_walls
    gm.push("Reveal all")
    gm.wait()
    assert chart(gm.game) == "oooooo oooooo oooooo"
    gm.desk.session.undo()
    assert gm.game.scene.fog.mode == "off"
