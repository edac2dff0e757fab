"""A move that an action has paid for already, such as Pathfinder's Step, and how the map shows it."""

import pytest

from tests.fights import Fight
from vtt.projection.marks.outlook import outlook_marks
from vtt.projection.marks.routes import routes_of, verdict
from vtt.projection.previews import Moving
from vtt.view.marks import Squares


def stepping(grid, spent=0, **own):
    fight = Fight(grid, "pf2e", A=own)
    fight("start A=20 b=10", *["do A interact"] * spent, "do A step")
    return fight


def caption(fight, x):
    moving = Moving((fight.game.who("A").id,), ((x, 0),))
    ((mover, way),) = routes_of(fight.game, moving)
    return verdict(fight.game, mover, way, moving)[1][0]


def look_ahead(fight):
    return outlook_marks(fight.game, fight.game.who("A").id, "reach", None, False)


@pytest.mark.parametrize(("spent", "further"), [(0, "10 ft · 1 Action"), (2, "10 ft · no movement left")])
def test_a_drag_shows_a_step_as_paid_for(spent, further):
    fight = stepping("A....b", spent)
    assert (caption(fight, 1), caption(fight, 2)) == ("5 ft · Free move", further)


def test_the_look_ahead_shows_a_step_that_took_the_last_action():
    band, legend = look_ahead(stepping("A....b", 2))
    assert (band.squares, legend.entries) == ({(0, 0), (1, 0)}, (("near", "Free move: 5 ft"),))


def test_the_look_ahead_warns_that_going_further_than_a_step_provokes():
    fight = Fight("bA....", "pf2e", b={"reactive_strike": True})
    fight("start A=20 b=10", "do A step")
    marks = look_ahead(fight)
    safe = next(mark.squares for mark in marks if isinstance(mark, Squares) and mark.role == "shelter")
    assert safe == {(1, 0), (2, 0)}


@pytest.mark.parametrize(("ground", "speed"), [("%", "swim"), ("^", "climb")])
def test_a_step_goes_by_the_land_speed_alone(ground, speed):
    last = stepping(f"A{ground}...b", 2, speeds={speed: 25})
    assert caption(last, 1) == "5 ft · no movement left"
    last.refuses("move A 1,0", "free move doesn't take it there")
    first = stepping(f"A{ground}...b", speeds={speed: 25})
    assert caption(first, 1) == "5 ft · 1 Action"
    first("move A 1,0")
    assert first.pools("A")["actions"] == 1


@pytest.mark.parametrize(
    ("own", "why"), [({"speed": 5}, "speed is 10 or more"), ({"elevation": 10, "speeds": {"fly": 30}}, "in the air")]
)
def test_a_step_takes_a_land_speed_of_ten_feet(own, why):
    fight = Fight("A....b", "pf2e", A=own)
    fight("start A=20 b=10")
    fight.refuses("do A step", why)


def test_a_swim_that_is_paid_for_is_allowed_after_a_step():
    fight = stepping("A%%%%%%%#b", 1, speed=25, speeds={"swim": 40})
    assert caption(fight, 6) == "30 ft · 1 Action"
    fight("move A 6,0")
    assert fight.pools("A")["actions"] == 0


def test_a_step_has_one_length_and_leaves_a_slow_swimmer_its_bands():
    fight = stepping("A.......#b", speed=25, speeds={"swim": 5})
    fight("undo", "paint water 0,0", "do A step")
    free, one, *_, legend = look_ahead(fight)
    assert (max(free.squares), max(one.squares)) == ((1, 0), (5, 0))
    assert [text for _, text in legend.entries[:2]] == ["Free move: 5 ft", "1 Action: 25 ft on land, 5 ft in water"]


@pytest.mark.parametrize(
    ("row", "afloat", "walks", "swims", "furthest"),
    [("." * 7, True, 25, 60, 2), ("%" * 7, False, 25, 60, 6), ("%" * 7, False, 40, 10, 1), ("%" * 7, True, 25, 60, 6)],
)
def test_a_sneak_is_half_the_speed_that_it_goes_by(row, afloat, walks, swims, furthest):
    fight = Fight(f"A{row}#b", "pf2e", A={"speed": walks, "speeds": {"swim": swims}})
    fight("start A=20 b=10", *["paint water 0,0"] * afloat, "do A hide dice 20", "do A sneak")
    assert [x for x in range(1, 8) if caption(fight, x).endswith("Free move")] == list(range(1, furthest + 1))
    assert max(look_ahead(fight)[0].squares) == (furthest, 0)
