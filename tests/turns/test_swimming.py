"""One speed on land and another in water. The limits are worked out from the SRD and from Player Core."""

import random

import pytest

from tests.fights import Fight, arms
from vtt.advice.outlook import provoking
from vtt.advice.routes.finding import route
from vtt.advice.routes.paid_for import affordable
from vtt.errors import VttError
from vtt.geometry.steps import DIRECTIONS
from vtt.projection.marks.outlook import outlook_marks
from vtt.projection.marks.routes import routes_of, verdict
from vtt.projection.previews import Moving
from vtt.turns.queries import move_bands

LAND, WATER = ".", "%"


def shore(rules, row, walks, swims):
    fight = Fight(f"A{row}.b", rules, A={"speed": walks, "speeds": {"swim": swims}})
    fight("start A=20 b=10")
    return fight


def can_move(fight, x, y=0):
    try:
        fight(f"move A {x},{y}", "undo")
    except VttError:
        return False
    return True


def is_shown_as_paid(fight, x):
    moving = Moving((fight.game.who("A").id,), ((x, 0),))
    ((mover, way),) = routes_of(fight.game, moving)
    return verdict(fight.game, mover, way, moving)[0] != "bad"


@pytest.mark.parametrize(
    ("rules", "walks", "swims", "row", "lines", "furthest"),
    [
        ("dnd5e", 10, 40, WATER * 2 + LAND * 7, (), 2),
        ("dnd5e", 10, 40, LAND * 3 + WATER * 7, (), 2),
        ("dnd5e", 10, 40, LAND * 2 + WATER * 7, (), 8),
        ("dnd5e", 10, 40, LAND * 2 + WATER * 7, ("move A 2,0",), 8),
        ("dnd5e", 0, 40, WATER * 9, (), 8),
        ("dnd5e", 30, 20, WATER * 9, (), 5),  # 20 ft by its swim speed, and 5 that cost 10
        ("dnd5e", 30, 20, WATER + LAND * 8, (), 6),
        ("dnd5e", 30, 60, WATER * 8 + LAND * 8, ("do A dash", "move A 8,0"), 12),  # 60 ft of walking, less 40
        ("dnd5e", 30, 60, WATER * 8 + LAND * 8, ("move A 8,0", "do A dash"), 12),
        ("pf2e", 30, 10, WATER * 2 + LAND * 14, (), 14),  # a Swim and two Strides
        ("pf2e", 30, 10, WATER * 5 + LAND * 3, (), 5),
        ("pf2e", 30, 10, LAND * 12 + WATER * 5, (), 14),
        ("pf2e", 25, 40, WATER * 16 + LAND * 8, (), 21),
        ("pf2e", 25, 40, LAND * 2 + WATER * 18, (), 18),  # the rest of the Stride is lost
        ("pf2e", 25, 40, LAND * 2 + WATER * 18, ("move A 2,0",), 18),
    ],
)
def test_a_move_and_its_preview_go_as_far_as_the_two_speeds_allow(rules, walks, swims, row, lines, furthest):
    fight = shore(rules, row, walks, swims)
    fight(*lines or ["turn"])
    ahead = range(fight.game.who("A").at[0] + 1, len(row) + 1)
    assert [x for x in ahead if can_move(fight, x)] == list(range(ahead[0], furthest + 1))
    assert [x for x in ahead if is_shown_as_paid(fight, x)] == list(range(ahead[0], furthest + 1))


@pytest.mark.parametrize(
    ("rules", "walks", "swims", "row", "furthest"),
    [
        ("dnd5e", 10, 40, LAND * 2 + WATER * 7, 8),
        ("dnd5e", 10, 40, LAND * 3 + WATER * 7, 2),
        ("dnd5e", 0, 40, WATER * 9, 8),
        ("dnd5e", 30, 20, WATER * 9, 5),
        ("pf2e", 25, 40, WATER * 12, 8),
        ("pf2e", 30, 10, WATER * 2 + LAND * 7, 2),
    ],
)
def test_the_look_ahead_shows_one_move_at_either_speed(rules, walks, swims, row, furthest):
    assert shore(rules, row, walks, swims)("reachable A")["squares"] == [[x, 0] for x in range(furthest + 1)]


def test_a_stride_and_a_swim_are_two_actions():
    fight = shore("pf2e", LAND * 2 + WATER * 4, 25, 40)
    fight("move A 4,0")
    assert fight.pools("A")["actions"] == 1


def test_one_in_the_water_has_its_swim_speed_before_it_has_moved():
    fight = shore("dnd5e", WATER * 12, 10, 40)
    fight("move A 1,0", "next", "next")
    assert fight.pools("A")["movement"] == 40


def waterside(rules, grid, **speeds):
    bite = {"attacks": arms(("Bite", "1d8", {"bonus": 5}))}
    fight = Fight(grid, rules, A=bite | {"speed": speeds.pop("walk"), "speeds": speeds}, b={"hp": 99})
    fight("start A=20 b=10")
    return fight


def test_a_fast_swimmer_keeps_to_the_water_beside_a_bank():
    fight = waterside("dnd5e", "A.......b %%%%%%%%%", walk=10, swim=40)
    assert [7, 1] in fight("reachable A")["squares"]
    fight("move A 7,1")
    assert fight.pools("A")["movement"] == 5


def test_a_slow_swimmer_walks_round_water_that_would_cost_more():
    assert waterside("dnd5e", "A%%%%.... ........b", walk=30, swim=10)("route A 5,0")["feet"] == 25


def test_a_swimmer_strides_round_a_puddle_sooner_than_spend_three_actions():
    fight = waterside("pf2e", "A.%...b .......", walk=25, swim=25)
    fight("move A 4,0")
    assert fight.pools("A")["actions"] == 2


@pytest.mark.parametrize(
    ("rules", "grid", "swims"), [("dnd5e", "b.........A %%%%%%%%%%%", 50), ("pf2e", "..b........ %%%%%%%%%%A", 40)]
)
def test_a_suggested_turn_takes_the_river_to_its_prey(rules, grid, swims):
    assert "Bite" in waterside(rules, grid, walk=10, swim=swims)("suggest A")["lines"][1]


def test_what_was_swum_counts_against_a_flight():
    fight = waterside("dnd5e", "A%%%%%%%%.b", walk=10, fly=30, swim=60)
    fight("move A 8,0")
    fight.refuses("elevate A 20", "0 ft of movement left")


@pytest.mark.parametrize(
    ("rules", "walk", "swim"), [("dnd5e", 10, 30), ("dnd5e", 30, 10), ("pf2e", 10, 15), ("pf2e", 15, 5)]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_look_ahead_has_just_the_places_that_a_move_can_end_on(rules, walk, swim, seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices("..%%%~#", k=8)) for _ in range(5)]
    fight = waterside(rules, " ".join([f"A{rows[0][1:]}", *rows[1:], "########", "b......."]), walk=walk, swim=swim)
    game, mover = fight.game, fight.game.who("A")
    shown = affordable(game, mover, move_bands(game, mover)[-1][1])
    assert {(x, y) for x in range(8) for y in range(5) if (x or y) and can_move(fight, x, y)} == shown.keys() - {(0, 0)}


@pytest.mark.parametrize(
    ("row", "walks", "swims", "furthest"),
    [("%%%%%%%%%", 10, 40, 9), ("%%.......", 10, 40, 3), ("%........", 30, 20, 7)],
)
def test_the_look_ahead_of_one_who_starts_in_the_water_agrees_with_its_move(row, walks, swims, furthest):
    fight = shore("dnd5e", row, walks, swims)
    fight("move A 1,0", "next", "next")
    assert max(fight("reachable A")["squares"]) == [furthest, 0]
    assert can_move(fight, furthest) and not can_move(fight, furthest + 1)


def test_a_slow_swimmer_swims_while_that_is_free_and_then_walks():
    """Two squares by its swim speed of 10, then four on land. Any more water would cost double."""
    grid = "A%%%%.... #%%%%.... ........b"
    assert waterside("dnd5e", grid, walk=30, swim=10)("route A 5,0")["feet"] == 30


def any_walk_pays(fight, to, walks, swims):
    """Tries every walk of the square grid, and pays as each book says."""
    rows, by_actions = fight.game.scene.terrain, fight.game.rules.movement.lasts == "move"
    start = (0, 0, 0, 0, False, 0)  # x, y, feet gone, actions, whether it swims, diagonals
    seen, waiting = {start}, [start]
    while waiting:
        x, y, gone, actions, swimming, diagonals = waiting.pop()
        for dx, dy in DIRECTIONS:
            if not (0 <= x + dx < 7 and 0 <= y + dy < 4):
                continue
            wet, odd = rows[y + dy][x + dx] == WATER, (diagonals + bool(dx and dy)) % 2
            speed, feet = swims if wet else walks, 10 if by_actions and dx and dy and diagonals else 5
            if by_actions:
                total, spent = (gone + feet, actions) if actions and wet == swimming else (feet, actions + 1)
                while total > speed:
                    total, spent = total - speed, spent + 1
                paid = spent <= 3
            else:
                total, spent = gone + (10 if wet and gone + 5 > swims else 5), 0
                paid = total <= walks or (wet and gone + 5 <= swims)
            if paid and (state := (x + dx, y + dy, total, spent, wet, odd)) not in seen:
                seen.add(state)
                waiting.append(state)
    return any(state[:2] == to for state in seen)


@pytest.mark.parametrize(
    ("rules", "walk", "swim"), [("dnd5e", 10, 30), ("dnd5e", 30, 10), ("pf2e", 10, 15), ("pf2e", 15, 5)]
)
@pytest.mark.parametrize("seed", range(4))
def test_a_move_is_allowed_just_where_some_walk_would_be_paid_for(rules, walk, swim, seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices(LAND + WATER, k=7)) for _ in range(4)]
    fight = waterside(rules, " ".join([f"A{rows[0][1:]}", *rows[1:], "#######", "b......"]), walk=walk, swim=swim)
    places = [(x, y) for x in range(7) for y in range(4) if x or y]
    assert [at for at in places if can_move(fight, *at)] == [
        at for at in places if any_walk_pays(fight, at, walk, swim)
    ]


def test_the_legend_gives_both_speeds():
    fight = shore("dnd5e", LAND + WATER * 8, 10, 40)
    legend = outlook_marks(fight.game, fight.game.who("A").id, "reach", None, False)[-1]
    assert legend.entries[0][1] == "Move: 10 ft on land, 40 ft in water"


def test_the_look_ahead_stays_for_one_who_has_walked_all_it_can_but_may_swim():
    fight = shore("dnd5e", LAND * 6 + WATER * 4, 30, 40)
    fight("move A 6,0")
    band, _ = outlook_marks(fight.game, fight.game.who("A").id, "reach", None, True)
    assert band.squares == {(6, 0), (7, 0), (8, 0)}


def test_the_look_ahead_marks_as_provoking_just_the_moves_that_do():
    swimmer = {"speed": 30, "speeds": {"swim": 40}}
    fight = Fight("A%%.^.%. %%.%%.#^ %%%b.%.~", "pf2e", A=swimmer, b={"reactive_strike": True})
    fight("start A=20 b=10")
    game, mover = fight.game, fight.game.who("A")
    costs = affordable(game, mover, 90)
    assert provoking(game, mover, costs, 90).keys() == {at for at in costs if route(game, mover, [at]).provokes}


def test_water_that_is_painted_under_a_swimmer_gives_it_its_swim_speed():
    fight = shore("dnd5e", LAND * 3, 10, 40)
    fight("paint water 0,0")
    assert fight("reachable A")["feet"] == 40


def test_the_legend_tells_of_no_water_that_it_cant_get_to():
    fight = shore("dnd5e", "..#%%", 30, 60)
    assert outlook_marks(fight.game, fight.game.who("A").id, "reach", None, False)[-1].entries[0][1] == "Move: 30 ft"


def test_the_look_ahead_adds_what_a_stride_has_left_to_the_swims_that_follow():
    """20 ft of the first Stride are left, and then two Swims of 40."""
    fight = shore("pf2e", LAND * 5 + WATER * 18, 25, 40)
    fight("move A 1,0")
    game, mover = fight.game, fight.game.who("A")
    assert max(affordable(game, mover, move_bands(game, mover)[-1][1])) == (21, 0)
    fight("step A 21,0")
