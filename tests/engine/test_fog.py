import pytest

from tests.drawn import after, chart
from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.knowledge.fog import FogAll, FogShape, FogStroke
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.scenes import DuplicateScene, GoToScene
from vtt.errors import VttError
from vtt.projection.players.view import player_view

TWO_ROOMS = """
########
#A.....#
#.#....#
#....b.#
########
"""
PARTITION = [((4, 1), (4, 2)), ((4, 2), (4, 3), "door", True), ((4, 3), (4, 4))]


def rooms():
    say = table(TWO_ROOMS, walls=PARTITION)
    say("fog hand")
    return say


def floor(say):
    return " ".join(row[1:-1] for row in chart(say.session.game).split()[1:-1])


def test_a_room_is_revealed_to_its_walls_and_its_open_door_with_its_pillar():
    say = rooms()
    say("reveal room B2")
    assert floor(say) == "ooo... ooo... ooo..."
    assert say("fog")["seen"] == ["A"]
    say("reveal room F2")
    assert say("fog")["seen"] == ["A", "b"]


def test_covering_a_room_leaves_its_neighbour_whole():
    say, only_one = rooms(), rooms()
    say("reveal room B2", "reveal room F2", "conceal room F2")
    only_one("reveal room B2")
    assert say.session.game.scene.fog.explored.holds([(3.99, 2.5), (4.2, 2.5), (4.3, 2.5)]).tolist() == [
        True,
        True,
        False,
    ]
    assert floor(say) == floor(only_one)


def test_a_hairline_gap_does_not_join_two_rooms():
    say = table("A... ....", walls=[((2, 0), (2, 0.99)), ((2, 1.01), (2, 2))])
    say("reveal room A1")
    assert chart(say.session.game) == "oo.. oo.."


def test_a_room_that_is_longer_than_the_first_search_is_found_whole():
    say = table("A" + "." * 99, walls=[((90, 0), (90, 1))])
    say("reveal room A1")
    assert chart(say.session.game) == "o" * 90 + "." * 10


def test_a_box_a_shape_and_a_brush_reveal_and_cover():
    say = table("A..... ...... ......")
    say("reveal box C2 B1")
    assert chart(say.session.game) == ".oo... .oo... ......"
    say("conceal box B1 C2", "reveal brush 1 A3 F3")
    assert chart(say.session.game) == "...... ...... oooooo"
    say("conceal brush 3 F3", "reveal shape 4,0 6,0 6,1 4,1")
    assert chart(say.session.game) == "....oo ...... oooo.."


def test_covering_part_of_a_map_without_fog_leaves_the_rest_on_show():
    say = table("A...")
    say("conceal box C1 D1")
    assert (chart(say.session.game), say("fog")["mode"]) == ("oo..", "hand")


def test_ground_is_revealed_along_the_whole_route_and_undone_with_the_move():
    say = table("A........ ####.#### ####.#### ####b####", fog="sight")
    before = say.session.game
    say("move A 8,0")
    assert [row[4] for row in chart(say.session.game).split()] == list("oooo")
    assert say("fog")["seen"] == ["A"]
    say("undo")
    assert say.session.game is before
    assert chart(say.session.game).split()[3][4] == "."


def test_a_torch_reveals_what_it_lit_on_the_way():
    say = table("A" + "." * 19, light="dark", fog="sight", A={"light": [5, 10]})
    say("move A 12,0")
    assert chart(say.session.game) == "o" * 15 + "." * 5


def test_what_a_torch_passes_is_remembered_by_those_who_watched():
    say = table("A...b...............", light="dark", fog="sight", b={"light": [0, 5]})
    say("move b 15,0")
    assert chart(say.session.game) == "oo." + "o" * 14 + "..."


def test_the_view_that_a_game_opened_with_is_remembered():
    say = table("A...", walls=[((1, 0), (1, 1), "door", True)], fog="sight")
    say.session.do(ToggleDoor(1))
    assert chart(say.session.game) == "oooo"


def test_covering_all_leaves_only_what_is_in_sight_now():
    say = table("A.#..", fog="sight")
    say("reveal all")
    assert chart(say.session.game) == "ooooo"
    say("conceal all")
    assert chart(say.session.game) == "ooo.."


def test_fog_belongs_to_its_scene():
    first = rooms().session.game
    game = apply(first, DuplicateScene(first.current)).game
    other = next(scene.id for scene in game.scenes if scene.id != first.current)
    game = after(game, GoToScene(other), FogAll()).but(shown=first.current)
    assert game.scene_by_id(first.current).fog == first.scene.fog
    assert player_view(game) == player_view(first)


@pytest.mark.parametrize(
    "command",
    [
        FogShape(((0, 0), (1, 1))),
        FogShape(((0, 0), (1, 1), (float("nan"), 2))),
        FogStroke(()),
        FogStroke(((1e30, 0),)),
        FogStroke(((1, 1),), float("inf")),
    ],
)
def test_a_shape_that_makes_no_sense_is_refused(command):
    with pytest.raises(VttError):
        apply(sketch("A."), command)


def test_rock_is_no_room():
    with pytest.raises(VttError, match="solid"):
        rooms()("reveal room A1")
