"""`odds`, `route` and `reachable` say what the deed itself then does."""

import pytest

from tests.fights import arms
from tests.interactions import TO_ACT, armed, crawler, gloom, skirmish

MACE = armed("Mace", "6")
HITS = 0.5 + 2 * 0.05  # against AC 10: ten faces hit, and the 20 counts twice


def test_the_odds_of_two_weapons_add_both():
    fight = skirmish("bA", A={"attacks": arms(("Axe", "1d10"), ("Shiv", "1d6", {"tags": ["light"]}))})
    assert fight("odds A b as two_weapons")["expected"] == pytest.approx(HITS * (5.5 + 3.5), abs=0.01)


def test_the_odds_of_fire_include_the_dice_that_it_ignites():
    fight = skirmish("bA", A=armed("Brand", "2d12", damage_type="fire"), b={"hp": 500})
    die = 6.5 * 12 / 11  # one face in twelve rolls again, without end
    assert fight("odds A b")["expected"] == pytest.approx(HITS * 2 * die, abs=0.01)


def test_the_odds_of_a_sweep_add_everyone_in_reach():
    fight = gloom("Ab. cd. ..e", A=MACE)
    assert fight("odds A b as sweep")["expected"] == pytest.approx(0.55 * 6 * 3, abs=0.01)


@pytest.mark.parametrize(("tags", "share"), [([], 0.5), (["scatters"], 1)])
def test_the_odds_of_a_wide_area_include_the_misses_that_still_land_on_the_target(tags, share):
    keg = armed("Keg", "14", range=80, shape="blast", feet=25, splash=0, tags=tags)  # it strays 20 ft at most
    fight = crawler("b.............A", A=keg)
    fight(*TO_ACT)
    assert fight("odds A b")["expected"] == pytest.approx(14 * share, abs=0.01)


def test_no_square_nearer_to_what_it_fears_is_offered_to_a_creature():
    fight = skirmish("..b...A")
    fight("do A demoralize b dice 13 6", "next")
    assert {tuple(square) for square in fight("reachable b")["squares"]} == {(0, 0), (1, 0), (2, 0)}


def test_a_route_with_a_captive_costs_double_and_warns_of_no_attack():
    fight = skirmish("...Ab", b=MACE)
    route = fight("do A grapple b dice 14 6", "route A 1,0")
    assert (route["feet"], route["provokes"]) == (20, [])
    fight("move A 1,0")
    assert (fight.options, fight.pools("A")["movement"]) == (None, 10)


@pytest.mark.parametrize(("condition", "provokes"), [("deafened", ["b"]), ("blinded", []), ("charmed from A", [])])
def test_a_route_warns_of_exactly_the_attacks_that_the_move_meets(condition, provokes):
    fight = skirmish("...Ab", b=MACE)
    assert fight(f"condition b {condition}", "route A 0,0")["provokes"] == provokes
    fight("move A 0,0")
    assert bool(fight.options) == bool(provokes)


def test_a_crawlers_reach_is_its_move_and_the_step_that_comes_with_it():
    fight = crawler("A...........b", A={"speed": 35})
    assert fight(*TO_ACT, "reachable A")["feet"] == 35 + 10
    fight("move A 9,0")
    assert fight.pools("A") == {"actions": 1, "movement": 0}
