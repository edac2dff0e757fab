import threading

import pytest
import shapely

from tests.importers.files import picture, written
from tests.pictures.tracings import DOOR, ROOMS, agreement, inn, lines_of
from tests.ui.driver import RIGHT, SHIFT
from vtt.engine.map.grid_fit import FitGrid
from vtt.engine.map.tracing import DraftWalls
from vtt.geometry.walls import Wall
from vtt.model.features import Backdrop
from vtt.model.game import new_game, picture_key
from vtt.model.scene import Scene
from vtt.pictures.tracing import finding
from vtt.projection.players.view import player_view
from vtt.view.marks import Ring

CURVE = [(7 + n / 2, 6 + n % 2 / 10) for n in range(4)]
FOUND = (*(Wall(0, a, b) for a, b in ROOMS), *map(Wall, (0, 0, 0), CURVE, CURVE[1:]))


@pytest.fixture
def bare(gm):
    data = inn()
    scene = Scene(1, "Inn", ("." * 12,) * 9, backdrop=Backdrop(picture_key(data), (480, 360), (40, 40)))
    return gm.open(new_game(gm.game.rules, scene, {picture_key(data): data}))


def propose(gm):
    gm.desk.do(DraftWalls(1, gm.game.scene.backdrop, (12, 9), FOUND))
    gm.settle()
    return gm


def drafted(gm, point):
    near = (w for w in gm.game.scene.tracing if lines_of([w]).distance(shapely.Point(point)) < 0.1)
    return {wall.kind for wall in near}


def leaks(gm):
    return {mark.at for mark in gm.desk.marks if isinstance(mark, Ring) and mark.role == "bad"}


def test_a_dropped_picture_has_walls_in_two_more_gestures_and_the_draft_comes_back_with_one_undo(gm, tmp_path):
    gm.drop(written(tmp_path, inn(), "inn.png"))
    unseen = player_view(gm.game)
    gm.push("Trace the walls")
    gm.wait()
    draft = gm.game
    assert draft.scene.tracing and not draft.scene.walls and player_view(draft) == unseen
    gm.key("Return")
    assert agreement(lines_of(gm.game.scene.walls), shapely.MultiLineString([*ROOMS, DOOR])).f1 > 0.98
    assert not gm.game.scene.tracing and not gm.desk.marks and gm.desk.tools.active is gm.desk.tools.default
    gm.key("Ctrl+Z")
    assert gm.game is draft and gm.shows("Accept")


def test_the_draft_is_corrected_with_clicks_and_drags_and_each_undoes(bare):
    gm = propose(bare)
    assert (6, 4.5) in leaks(gm)
    gm.click((7.7, 6.05))
    assert not any(drafted(gm, point) for point in CURVE) and leaks(gm) == {(6, 4.5)}
    gm.click((6.0, 4.5))
    assert drafted(gm, (6, 4.5)) == {"wall"} and not leaks(gm)
    gm.click((3.5, 1.0), button=RIGHT)
    assert [drafted(gm, (x, 1)) for x in (2.8, 3.5, 4.2)] == [{"wall"}, {"door"}, {"wall"}]
    gm.drag((1.05, 5.5), (5.95, 5.5))
    assert drafted(gm, (3, 5.5)) and not leaks(gm)
    gm.drag((8.0, 7.5), (9.0, 8.5), modifiers=SHIFT)
    assert not drafted(gm, (8.5, 8)) and drafted(gm, (7.5, 8)) and len(leaks(gm)) == 1
    gm.push("Doors")
    gm.click((8.5, 8.0))
    assert drafted(gm, (8.5, 8)) == {"door"} and not leaks(gm) and not gm.game.scene.walls
    gm.key("Ctrl+Z")
    assert not drafted(gm, (8.5, 8))
    gm.push("Discard")
    assert not gm.game.scene.tracing and not gm.game.scene.walls and not gm.desk.marks


def test_a_draft_is_saved_and_offered_again(bare, tmp_path, picks):
    gm, path = propose(bare), tmp_path / "inn.vttmap"
    draft = gm.game.scene.tracing
    picks.append(path)
    gm.key("Ctrl+S")
    gm.wait()
    gm.open(new_game(gm.game.rules))
    assert not gm.desk.marks
    gm.drop(path)
    assert gm.game.scene.tracing == draft and gm.desk.marks and "still a draft" in gm.toasts
    gm.push("Review them")
    gm.push("Accept")
    assert lines_of(gm.game.scene.walls).equals(lines_of(draft))


def test_walls_that_the_map_has_are_not_doubled_and_the_draft_meets_them(bare):
    bare.line("wall 1,1.2 11,1.2")
    gm = propose(bare)
    assert not drafted(gm, (3, 1))
    assert not [at for at in leaks(gm) if at[1] < 3]


def test_a_draft_keeps_its_place_on_the_picture(bare):
    gm = propose(bare)
    gm.line("resize left 2")
    assert lines_of(gm.game.scene.tracing).bounds == (3, 1, 13, 8)
    gm.line("undo")
    gm.desk.do(FitGrid((20, 20), (0, 0)))
    assert lines_of(gm.game.scene.tracing).bounds == (2, 2, 22, 16)


def test_walls_traced_under_an_earlier_grid_are_dropped(bare):
    bare.desk.trace_walls()
    bare.desk.do(FitGrid((20, 20), (0, 0)))
    bare.wait()
    assert not bare.game.scene.tracing and "Trace them again" in bare.toasts


def test_a_picture_with_no_grid_is_fitted_first(gm, tmp_path):
    gm.drop(written(tmp_path, picture(300, 200), "field.png"))
    gm.key("Esc")
    gm.choose("Trace the walls")
    assert "Fit the grid first" in gm.toasts
    gm.type("6\n")
    gm.push("Trace the walls")
    gm.wait()
    assert "No walls were found" in gm.toasts


def test_the_typed_line_traces_in_the_background_and_accepts_in_one_step(bare, monkeypatch):
    threads = []
    monkeypatch.setattr(finding, "find_walls", lambda *_: threads.append(threading.current_thread()) or FOUND)
    before = bare.game
    bare.key("Ctrl+K")
    bare.type("trace\n")
    bare.wait()
    assert threads and threading.main_thread() not in threads
    assert lines_of(bare.game.scene.walls).equals(lines_of(FOUND)) and not bare.game.scene.tracing
    assert "walls and 0 doors from the picture" in bare.toasts
    bare.line("undo")
    assert bare.game is before
