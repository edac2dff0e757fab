import pytest

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.play.fight import StartFight
from vtt.model.area import Area
from vtt.model.fight import PlacedArea
from vtt.projection.marks.explain import explain
from vtt.projection.marks.previews import area_marks, marks
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook
from vtt.view.marks import Badge, Caption, Ghost, Legend, Path, Ring, Squares


def fight(*args, **options):
    """It is A's turn."""
    game = sketch(*args, **options)
    return apply(game, StartFight(totals={c.id: 99 if c.name == "A" else c.id for c in game.scene.creatures})).game


def only(kind, game, preview):
    return [mark for mark in marks(game, preview) if isinstance(mark, kind)]


def caption(game, preview):
    (found,) = only(Caption, game, preview)
    return found.lines


def filled(game, preview):
    return {mark.role: sorted(mark.squares) for mark in only(Squares, game, preview)}


def test_a_drag_shows_the_route_its_running_cost_and_where_the_token_would_stand():
    game, moving = sketch("A~.."), Moving((1,), ((3, 0),))
    assert caption(game, moving) == ("20 ft",)
    assert only(Path, game, moving)[0].points == tuple((x + 0.5, 0.5) for x in range(4))
    assert [(badge.at, badge.text) for badge in only(Badge, game, moving)] == [((1.5, 0.5), "10")]
    assert only(Ghost, game, moving) == [Ghost(1, (3, 0))]


def test_lengths_are_in_metres_where_the_ruleset_says():
    assert caption(sketch("A..", "gloom"), Moving((1,), ((2, 0),))) == ("3 m",)
    assert caption(sketch("A..", "gloom"), Measuring(((0.5, 0.5), (1.5, 0.5)))) == ("1.5 m",)


@pytest.mark.parametrize(
    ("grid", "why"), [("A#.", "Walls"), ("A.#", "solid"), ("A.B", "B is in that space"), ("Ab.", "Enemies")]
)
def test_no_way_there_says_why(grid, why):
    heading, reason = caption(sketch(grid), Moving((1,), ((2, 0),)))
    assert heading == "No way there"
    assert why in reason


def test_the_part_of_a_route_that_cannot_be_paid_for_is_drawn_apart():
    game, moving = fight("A..........b", A={"speed": 10}), Moving((1,), ((9, 0),))
    assert [path.role for path in only(Path, game, moving)] == ["route", "bad"]
    assert caption(game, moving)[0].endswith("too far")


def test_the_safest_route_gives_its_extra_cost():
    game = fight("..b.. A.... .###. .....", "dnd5e", A={"speed": 40})
    who = game.who("A").id
    assert caption(game, Moving((who,), ((4, 1),)))[1:] == ("Provokes b",)
    assert caption(game, Moving((who,), ((4, 1),), safest=True))[1:] == ("Safest: +20 ft to avoid b",)


def test_the_gm_sees_the_route_that_the_party_will_take_and_what_will_stop_it():
    game, moving = sketch("A.b.. .....", b={"hidden": True}), Moving((1,), ((4, 0),))
    assert {y for _, y in only(Path, game, moving)[0].points} == {0.5}
    assert caption(game, moving) == ("20 ft", "Stops at b (unseen)")


def test_a_group_shows_each_route_and_names_who_is_left_behind():
    game = sketch("A... B... #### C...")
    moving = Moving((1, 2, 3), ((3, 0),))
    assert len(only(Ghost, game, moving)) == 3
    assert caption(sketch("A... B... #### C#.."), moving)[1:] == ("No way there for C",)


def test_a_check_draws_the_flanking_line_or_what_blocks_the_cover_line():
    game = sketch("AbB")
    assert caption(game, Checking(1, 2, ("65% to hit",))) == (
        "5 ft · in reach",
        "Flanking with B",
        "No cover",
        "65% to hit",
    )
    assert only(Path, game, Checking(1, 2))[0].points == ((0.5, 0.5), (2.5, 0.5))
    game = sketch("A=b")
    assert caption(game, Checking(1, 2)) == ("10 ft away", "Cover: a low obstacle")
    assert only(Badge, game, Checking(1, 2))[0].at == pytest.approx((1.5, 0.5))
    assert len(only(Path, sketch("A=b", "dnd5e"), Checking(1, 2))) == 4


def test_an_area_rings_and_names_the_caught_and_warns_of_allies():
    game, aiming = sketch("A..bC.d"), Aiming(Area("blast", 5, (3.5, 0.5), caster=1, splash=5))
    assert caption(game, aiming) == ("5 ft blast, 5 ft splash", "Catches b and C", "Friendly fire: C")
    assert {(3.5, 0.5), (4.5, 0.5)} <= {ring.at for ring in only(Ring, game, aiming)}
    assert filled(game, aiming) == {"area": [(2, 0), (3, 0), (4, 0)], "splash": [(1, 0), (5, 0)]}


def test_an_aura_follows_its_caster_and_goes_with_it():
    game, aura = sketch("A..."), PlacedArea(1, Area("burst", 5, caster=1))
    assert area_marks(game, aura)[0].squares == {(1, 0)}
    assert area_marks(game.with_creature(game.who("A").but(at=(2, 0))), aura)[0].squares == {(1, 0), (3, 0)}
    assert area_marks(game.with_scene(game.scene.but(creatures=())), aura) == ()


def test_reachable_squares_are_banded_by_price_without_overlap():
    bands = filled(fight("A........b", "pf2e", A={"speed": 10}), Outlook(1))
    assert bands == {"near": [(0, 0), (1, 0), (2, 0)], "far": [(3, 0), (4, 0)], "furthest": [(5, 0), (6, 0)]}


def test_the_outlook_marks_flanks_and_the_smaller_of_the_safe_and_the_provoking_squares():
    game = fight("...A... ...bB.. .......")
    assert [badge.at for badge in only(Badge, game, Outlook(1))] == [(2.5, 1.5)]
    assert set(filled(game, Outlook(1))["shelter"]) == {(2, 0), (3, 0), (4, 0), (2, 1), (2, 2), (3, 2), (4, 2)}
    assert any("provokes b" in text for _, text in only(Legend, game, Outlook(1))[0].entries)


def test_the_outlook_marks_where_the_target_could_be_attacked():
    assert filled(fight("A....b"), Outlook(1, target=2))["good"] == [(4, 0)]


def test_the_threat_and_cover_maps():
    game = sketch("A.....b", b={"speed": 10})
    assert filled(game, Outlook(1, "threat")) == {"threat": [(5, 0), (6, 0)], "threat_soon": [(3, 0), (4, 0)]}
    assert filled(sketch("A.=.b"), Outlook(1, "cover", 2)) == {"shelter": [(0, 0), (1, 0)], "good": [(2, 0), (3, 0)]}


@pytest.mark.parametrize(
    "preview",
    [Outlook(9), Moving((9,), ((0, 0),)), Checking(1, 9), Aiming(Area("burst", 5, caster=9)), Measuring(((0, 0),))],
)
def test_a_preview_of_someone_who_is_not_there_shows_nothing(preview):
    assert marks(sketch("A."), preview) == explain(sketch("A."), preview) == ()


def test_a_move_is_explained_step_by_step():
    assert explain(sketch("A..~B."), Moving((1,), ((5, 0),))) == (
        "A to F1: 35 ft",
        "To C1: 2 steps of 5 ft, 10 ft in all.",
        "To D1: 10 ft (difficult ground), 20 ft in all.",
        "To E1: 10 ft (B's square), 30 ft in all.",
        "To F1: 5 ft, 35 ft in all.",
    )


def test_an_explanation_leaves_out_the_gms_notes():
    lines = explain(sketch("AbB"), Checking(1, 2, ("AC 15",)))
    assert lines[0] == "A to b: 5 ft · in reach"
    assert not any("AC" in line for line in lines)
