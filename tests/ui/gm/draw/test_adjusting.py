import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from tests.drawn import blank, segments, squares_of, wall_length
from tests.sketches import sketch
from tests.ui.driver import RIGHT, SHIFT
from vtt.engine.scenes import NewScene
from vtt.ui.gm.draw.clipboard import CLIP_TYPE


@pytest.fixture
def room(gm):
    """A room from 2,2 to 6,6 dug out of rock, with a door at 6,3, and the Adjust tool in hand."""
    gm.open(blank(ground="#"))
    gm.line("room 2,2 6,6", "door 6,3.5 new", "light 3.5,3.5", "prop crate 4,4")
    gm.key("X")
    return gm


def test_a_door_becomes_a_window_in_one_click(room):
    room.click((6.0, 3.5))
    room.push("Turn into window")
    assert segments(room.game, "window") == {((6, 3), (6, 4))}


def test_a_right_click_locks_retypes_and_erases_with_any_tool(room):
    room.key("V")
    for entry in ("Lock it", "Turn into secret door"):
        room.click((6.0, 3.5), button=RIGHT)
        room.choose(entry)
    assert [(wall.kind, wall.locked) for wall in room.game.scene.walls if wall.opens] == [("secret", True)]
    room.click((2.0, 4.5), button=RIGHT)
    room.choose("Put a window here")
    assert segments(room.game, "window") == {((2, 4), (2, 5))}
    room.click((3, 3), button=RIGHT)
    room.choose("Erase the light")
    assert room.game.scene.lights == ()


def test_dragging_a_wall_stretches_its_neighbours(room):
    room.drag((2.0, 4.0), (1.0, 4.0))
    assert {((1, 2), (1, 6)), ((1, 2), (6, 2)), ((1, 6), (6, 6))} <= segments(room.game)


def test_a_door_slides_along_its_wall_with_the_arrow_keys(room):
    room.click((6.0, 3.5))
    room.key("Down")
    assert segments(room.game, "door") == {((6, 4), (6, 5))}
    assert wall_length(room.game) == 16


def test_dragging_a_corner_moves_every_wall_that_ends_there(room):
    room.drag((2.0, 2.0), (1.5, 1.0))
    assert {((1.5, 1), (2, 6)), ((1.5, 1), (6, 2))} <= segments(room.game)


def test_shift_adds_to_what_is_picked_and_delete_erases_it_but_no_creature(room):
    room.line("add Orc at 2,5")
    room.desk.select([room.who("Orc").id])
    room.click((3, 3))
    room.click((4, 4), SHIFT)
    room.key("Del")
    scene = room.game.scene
    assert (scene.lights, scene.props, len(scene.creatures), wall_length(room.game)) == ((), (), 1, 16)


def test_a_boxed_room_moves_with_its_ground_and_its_contents(room):
    room.push("Ground too")
    room.drag((1.6, 1.6), (6.4, 6.4))
    room.drag((2.5, 5.5), (9.5, 7.5))
    assert squares_of(room.game, ".") == {(x, y) for x in range(9, 13) for y in range(4, 8)}
    assert segments(room.game, "door") == {((13, 5), (13, 6))}
    assert (room.game.scene.lights[0].at, room.game.scene.props[0].at) == ((10.5, 5.5), (11, 6))


def test_one_sweep_of_the_eraser_is_one_step(room):
    before = room.game
    room.push("Eraser")
    room.drag((1.0, 3.5), (8.0, 3.5))
    assert (wall_length(room.game), room.game.scene.lights) == (11, ())
    room.key("Ctrl+Z")
    assert room.game is before


def test_a_double_click_opens_a_light_for_changing(room):
    room.double_click((3, 3))
    room.push("Lit")
    assert not room.game.scene.lights[0].on


def test_undoing_what_is_picked_lets_go_of_it(room):
    room.click((4, 4))
    room.key("Ctrl+Z")
    assert not room.desk.tools.active.picked


def test_a_room_is_pasted_into_another_scene_ready_to_be_moved(room):
    room.push("Ground too")
    room.drag((1.6, 1.6), (6.4, 6.4))
    room.key("Ctrl+C")
    room.desk.do(NewScene("Other", 10, 10, "solid"))
    room.settle()
    room.point((9, 9))
    room.key("Ctrl+V", "Left")
    assert squares_of(room.game, ".") == {(x, y) for x in range(5, 9) for y in range(6, 10)}
    assert segments(room.game, "door") == {((9, 7), (9, 8))}
    assert len(room.game.scene.lights) == len(room.game.scene.props) == 1


def test_a_cut_creature_arrives_in_another_scene_with_its_wounds(gm):
    gm.open(sketch("A.b", b={"name": "Ogre", "hp": 4, "max_hp": 30}))
    gm.desk.select([gm.who("Ogre").id])
    gm.key("Ctrl+X")
    gm.desk.do(NewScene("Other"))
    gm.settle()
    gm.point((7, 7))
    gm.key("Ctrl+V")
    assert [(c.name, c.hp, c.at) for c in gm.desk.selected] == [("Ogre", 4, (7, 7))]
    assert [c.name for c in gm.game.scenes[0].creatures] == ["A"]


def test_a_pasted_picture_goes_to_the_importer(gm):
    offered = []
    gm.desk.drop_handlers.insert(0, lambda data, pointer: offered.append(data.hasImage()) or True)
    QGuiApplication.clipboard().setImage(QImage(8, 8, QImage.Format.Format_RGB32))
    gm.key("Ctrl+V")
    assert offered == [True]


@pytest.mark.parametrize(
    "data", [b"{", b"{}", b'{"lights":[{"id":1,"at":[1,1],"bright":-5}]}', b'{"ground":[[1,1,"?",0]]}']
)
def test_a_damaged_clip_is_refused_and_changes_nothing(gm, data):
    before = gm.open(blank()).game
    clip = QMimeData()
    clip.setData(CLIP_TYPE, data)
    QGuiApplication.clipboard().setMimeData(clip)
    gm.key("Ctrl+V")
    assert gm.toasts
    assert gm.game is before


def test_a_run_of_arrow_keys_is_one_move_that_leaves_what_it_passes_whole(gm):
    before = gm.open(blank(walls=[((2, 3), (2, 5)), ((1, 0), (1, 12))])).game
    gm.key("X")
    gm.click((2.0, 4.0))
    gm.key("Left")
    assert wall_length(gm.game) == 12
    gm.key("Left", "Left", "Left")  # the last two are off the map
    assert segments(gm.game) == {((0, 3), (0, 5)), ((1, 0), (1, 12))}
    gm.key("Right", "Right")
    assert gm.game == before
    gm.key("Right", "Down", "Ctrl+Z")
    assert gm.game == before
