from random import Random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.drawn import after, blank, doubled_length, segments, squares_of, wall_length
from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.map.adjusting import MoveCorner, Shift
from vtt.engine.map.building import DrawRoom, DrawWalls, oval, rectangle
from vtt.engine.map.doorways import PlaceDoor, doorway_at
from vtt.engine.map.gaps import SealGaps, find_gaps
from vtt.engine.map.picking import wall_near
from vtt.engine.map.selection import Picked
from vtt.engine.map.terrain import stretch_of_ground
from vtt.engine.map.walls import ToggleDoor
from vtt.errors import AgainstRules, Refusal

ROCK = " ".join(["#" * 12] * 8)
corners = st.tuples(st.integers(0, 16), st.integers(0, 12))
boxes = st.tuples(corners, corners).filter(lambda box: box[0][0] != box[1][0] and box[0][1] != box[1][1])


def with_door(game, point):
    return after(game, PlaceDoor(doorway_at(game.scene, point)))


def test_a_room_is_dug_out_of_rock_and_leaves_other_ground_alone():
    say = table("#### #~## ####")
    say("room 1,1 3,2")
    assert say.session.game.scene.terrain == ("####", "#~.#", "####")


def test_a_new_room_keeps_the_door_in_the_wall_that_it_shares():
    say = table(ROCK)
    say("room 1,1 4,4", "door 4,2.5 new", "room 4,0 8,6")
    assert segments(say.session.game, "door") == {((4, 2), (4, 3))}
    assert doubled_length(say.session.game) == 0


def test_a_corridor_parts_the_wall_that_it_meets_so_that_its_mouth_can_be_erased():
    say = table(ROCK)
    say("room 1,1 4,6", "room 4,3 9,4", "add Ansa at 1,3")
    assert say("route Ansa 8,3")["feet"] is None
    assert say("erase 4,3.5", "route Ansa 8,3")["feet"] == 35
    assert {((4, 1), (4, 3)), ((4, 4), (4, 6))} <= segments(say.session.game)


@pytest.mark.parametrize("ground", ".#")
def test_joined_rooms_have_one_outline(ground):
    game = after(blank(ground=ground), DrawRoom(rectangle((1, 1), (5, 5))), DrawRoom(rectangle((3, 3), (9, 7)), True))
    assert wall_length(game) == 2 * (8 + 6)
    assert len(stretch_of_ground(game.scene, (1, 1))) == 16 + 24 - 4


def test_a_joined_corridor_opens_into_a_painted_cave():
    say = table("...#### A..#### ...####")
    assert say("room 3,1 7,2 join", "route A 6,1")["feet"] == 30


def test_a_joined_corridor_opens_into_a_round_room_and_leaves_no_gap():
    game = after(blank(ground="#"), DrawRoom(oval((1, 1), (9, 9))), DrawRoom(rectangle((7, 2), (14, 4)), True))
    assert (13, 3) in stretch_of_ground(game.scene, (4, 4))
    assert find_gaps(game.scene) == ()


@given(st.lists(st.tuples(boxes, st.booleans(), st.sampled_from((rectangle, oval))), min_size=1, max_size=5))
def test_rooms_never_double_a_wall_or_leave_a_crack(rooms):
    game = after(blank(ground="#"), *(DrawRoom(shape(*box), join) for box, join, shape in rooms))
    assert doubled_length(game) == 0
    assert find_gaps(game.scene, 0.01) == ()


@given(st.lists(st.tuples(st.lists(corners, min_size=2, max_size=4, unique=True), st.sampled_from(("wall", "door")))))
def test_chains_never_double_a_wall_and_cover_all_that_was_drawn(chains):
    game = after(blank(), *(DrawWalls(tuple(points), kind) for points, kind in chains))
    assert doubled_length(game) == 0
    for points, _ in chains:
        (ax, ay), (bx, by) = points[:2]
        assert wall_near(game.scene, (ax + (bx - ax) / 3, ay + (by - ay) / 3), 1e-6)


def test_drawing_a_room_twice_changes_nothing():
    game = after(blank(), DrawRoom(rectangle((1, 1), (5, 5))))
    assert after(game, DrawRoom(rectangle((5, 5), (1, 1)))).scene.walls is game.scene.walls


@pytest.mark.parametrize(
    "points", [(), ((1, 1),), ((1, 1), (1, 1), (1, 1)), ((1, 1), (99, 1), (1, 5)), ((1, 1), (float("nan"), 2), (3, 3))]
)
@pytest.mark.parametrize("command", [DrawRoom, DrawWalls])
def test_a_shape_with_no_size_or_off_the_map_is_refused(command, points):
    with pytest.raises(Refusal):
        apply(blank(), command(points))


def test_a_room_that_crosses_itself_is_two_rooms():
    game = after(blank(ground="#"), DrawRoom(((0, 0), (8, 8), (8, 0), (0, 8))))
    assert {(0, 4), (7, 4)} <= squares_of(game, ".")
    assert (4, 0) in squares_of(game, "#")


@pytest.mark.parametrize("wall", [((4, 0), (4, 12)), ((4.3, 0), (4.3, 12)), ((3, 0), (6, 12)), ((0, 0), (12, 12))])
def test_a_door_in_any_wall_can_be_walked_through_once_it_is_open(wall):
    game = blank(12, 12, walls=[wall])
    (ax, _), (bx, _) = wall
    point = ax + (bx - ax) * 5.5 / 12, 5.5
    say = table(".")
    say.session.open(with_door(game, point))
    assert say("add Ansa at 0,6", "route Ansa 11,5")["feet"] is None
    assert say(f"door {point[0]:.2f},5.5", "route Ansa 11,5")["feet"] is not None
    assert wall_length(say.session.game) == pytest.approx(wall_length(game))


@given(st.integers(0, 10**6))
def test_a_door_in_a_jagged_wall_is_wide_enough_to_walk_through_and_leaves_no_crack(seed):
    dice = Random(seed)
    points = [(4 + dice.uniform(-0.12, 0.12), step / 4) for step in range(33)]
    say = table(".")
    say.session.open(with_door(after(blank(8, 8), DrawWalls(tuple(points))), (4, dice.uniform(2, 6))))
    assert find_gaps(say.session.game.scene) == ()
    assert say("add Ansa at 0,4", "route Ansa 7,4")["feet"] is None
    say.session.do(ToggleDoor(say.session.game.scene.walls[-1].id))
    assert say("route Ansa 7,4")["feet"] is not None


def test_a_door_spans_a_corridor():
    game = with_door(sketch("###### ...... ...... ######"), (2.2, 1.7))
    assert segments(game) == {((2, 1), (2, 3))}


def test_a_door_on_a_thin_rock_face_is_dug_through_to_the_next_room():
    say = table(ROCK)
    say("room 1,1 4,4", "room 5,1 9,4", "door 4,2.5 new", "add Ansa at 3,2", "door 4,2.5 open")
    assert say("route Ansa 5,2")["feet"] == 10


def test_a_door_on_thick_rock_digs_nothing():
    game = sketch(".####.")
    assert with_door(game, (0.9, 0.5)).scene.terrain is game.scene.terrain


def test_a_door_that_is_moved_onto_a_wall_cuts_through_it():
    game = blank(walls=[((2, 3), (2, 4), "door"), ((5, 0), (5, 12))])
    game = after(game, Shift(Picked(walls=frozenset({1})), (3, 0)))
    assert (segments(game, "door"), doubled_length(game)) == ({((5, 3), (5, 4))}, 0)


@given(st.lists(boxes, min_size=2, max_size=3), st.data())
def test_no_move_of_walls_or_corners_doubles_a_wall_or_opens_a_gap_in_those_that_stay(rooms, data):
    game = after(blank(), *(DrawRoom(rectangle(*box)) for box in rooms))
    wall, to = data.draw(st.sampled_from(game.scene.walls)), data.draw(corners)
    assert doubled_length(after(game, MoveCorner(wall.a, to))) == 0
    by = max(-min(wall.a[0], wall.b[0]), min(to[0] - wall.a[0], 16 - max(wall.a[0], wall.b[0]))), 0
    for joined in (True, False):
        moved = after(game, Shift(Picked(walls=frozenset({wall.id})), by, joined))
        assert doubled_length(moved) == 0
    stayed = [(other.a, other.b) for other in game.scene.walls if other is not wall]
    assert shapely.MultiLineString(stayed).difference(shapely.MultiLineString(list(segments(moved)))).length == 0


@pytest.mark.parametrize("kinds", [("wall", "wall"), ("door", "window"), ("wall", "door")])
def test_a_wall_moved_onto_its_like_takes_its_place_but_yields_to_a_door(kinds):
    game = blank(walls=[((2, 3), (2, 4), kinds[0]), ((5, 3), (5, 4), kinds[1])])
    (left,) = after(game, Shift(Picked(walls=frozenset({1})), (3, 0))).scene.walls
    assert left.id == (2 if kinds == ("wall", "door") else 1)


def test_open_ground_has_no_doorway():
    assert doorway_at(blank().scene, (5.5, 5.5)) is None


def test_a_locked_door_opens_only_if_overruled():
    say = table("A.", walls=[((1, 0), (1, 1), "door", True)])
    say("door A1 lock")
    with pytest.raises(AgainstRules, match="locked"):
        say("door A1")
    assert say("force door A1", "route A B1")["feet"] == 5


def test_a_door_does_not_shut_through_a_big_creature():
    say = table("aa aa", walls=[((1, 0), (1, 2), "door", True)])
    with pytest.raises(AgainstRules, match="doorway"):
        say("door 1,1")


@pytest.mark.parametrize("line", ["retype 1,0.5 window", "erase 1,0.5", "wall 1,0 1,1 bars"])
def test_an_open_door_that_is_a_door_no_longer_does_not_stay_open(line):
    say = table("..", walls=[((1, 0), (1, 1), "door", True)])
    say(line)
    assert say.session.game.scene.opened == frozenset()


@pytest.mark.parametrize(
    ("walls", "count"),
    [
        ([((0, 3), (2.8, 3)), ((3, 3), (16, 3))], 1),
        ([((0, 3), (2.8, 3)), ((3, 0), (3, 12))], 1),
        ([((0, 3), (3.2, 3)), ((3, 0), (3, 12))], 0),
        ([((0, 3), (2, 3)), ((3, 3), (16, 3))], 0),
        ([((0, 3), (2, 3)), ((2, 3), (2.1, 3.1)), ((2.1, 3.1), (2.2, 3.1))], 0),
    ],
    ids=["end to end", "short of a wall", "overshoot", "doorway", "jagged tip"],
)
def test_a_gap_is_a_loose_end_that_stops_just_short(walls, count):
    assert len(find_gaps(blank(walls=walls).scene)) == count


def test_a_wall_that_stops_short_of_rock_is_sealed_to_it():
    game = after(sketch("...# ...# ...#", walls=[((0, 1), (2.7, 1))]), SealGaps())
    assert ((2.7, 1), (3, 1)) in segments(game)
