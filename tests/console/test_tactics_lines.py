import json

import pytest

from tests.sketches import table
from vtt.errors import VttError


def test_route_answers_with_whole_feet_the_path_and_names():
    answer = table("..Ab", b={"name": "Ogre"})("route A A1")
    assert (
        json.dumps([answer[key] for key in ("feet", "path", "provokes")]) == '[10, [[2, 0], [1, 0], [0, 0]], ["Ogre"]]'
    )


def test_speed_is_no_limit_and_no_way_is_null():
    say = table("A.........#.", A={"speed": 5})
    assert (say("route A 9,0")["feet"], say("route A 11,0")["feet"]) == (45, None)


def test_reachable_lists_sorted_squares_with_the_present_one():
    say = table(".AB....", A={"speed": 15})
    assert say("reachable A")["squares"] == [[0, 0], [1, 0], [3, 0]]
    assert say("reachable A 0")["squares"] == [[1, 0]]


def test_on_its_turn_reachable_counts_the_movement_left():
    say = table("A.........b")
    assert say("start A=20 b=1", "move A 4,0", "reachable A")["squares"] == [[x, 0] for x in range(2, 7)]


def test_check_answers_with_reasons():
    answer = table("AbB")("check A b")
    assert answer.pop("why")
    assert answer == {"feet": 5, "in_reach": True, "flanking": True, "cover": "none"}


def test_area_answers_with_squares_and_names():
    answer = table("A.bc.")("area line 10 from A toward E1 splash 5")
    del answer["why"]
    assert answer == {"squares": [[1, 0], [2, 0]], "splash": [[3, 0]], "caught": ["b"], "splashed": ["c"]}


@pytest.mark.parametrize("shape", ["blast", "cone", "line", "cube"])
def test_what_aim_answers_can_be_typed_back(shape):
    say = table("A.......... ...bc...... ....d...... B..........")
    best = say(f"aim A {shape} 20 range 30")
    where = "from A toward {},{}".format(*best["toward"]) if best["toward"] else "at {},{}".format(*best["at"])
    assert len(best["caught"]) >= 2
    assert say(f"area {shape} 20 {where}")["caught"] == best["caught"]


def test_aim_is_null_if_no_foe_can_be_caught():
    assert table("A#b")("aim A blast 10") == {"at": None, "toward": None, "caught": []}


@pytest.mark.parametrize("rules", ["skirmish", "dnd5e", "pf2e"])
@pytest.mark.parametrize("shape", ["blast", "burst", "cone", "line", "cube"])
def test_the_smallest_and_largest_areas_are_ruled(rules, shape):
    say = table("A..b", rules)
    assert "b" in say(f"area {shape} 10000 from A toward 3.5,0.5 splash 10000")["caught"]
    assert say(f"area {shape} 0 from A toward 3.5,0.5")["caught"] == []
    assert say(f"aim A {shape} 0")["at"] is None
    assert say(f"aim A {shape} 10000")["caught"] in ([], ["b"])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("route A 9,9", "off the map"),
        ("route A 1.5,0", "whole numbers"),
        ("check A z", "No creature"),
        ("area ring 10 at 1,1", "blast"),
        ("area blast 10", "where it starts"),
        ("area blast -5 at 1,1", "distance in feet"),
        ("area blast 10 at 99,1", "off the map"),
        ("area cone 15 from A", "direction"),
        ("area line 15 from A toward 0.5,0.5", "direction"),
        ("aim A blast 10 range", "distance in feet"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, words):
    with pytest.raises(VttError, match=words):
        table("A.b")(line)


@pytest.mark.parametrize(
    ("rules", "shape"),
    [("pf2e", "cone"), ("pf2e", "line"), ("dnd5e", "line"), ("skirmish", "cone"), ("skirmish", "line")],
)
def test_the_shortest_aimed_area_still_has_a_direction(rules, shape):
    say = table("....b.. .C.A.#. ....... e..f.d.", rules)
    best = say(f"aim A {shape} 5")
    assert best["at"] != best["toward"]
    assert say("area {} 5 from A toward {},{}".format(shape, *best["toward"]))["caught"] == ["b"]
