"""Flying, falling, burrowing and swimming."""

import pytest

from tests.interactions import armed, scribe, skirmish

WINGS = {"speeds": {"fly": 40}}
WET = {"conditions": ["submerged"]}
MACE = armed("Mace", "6")


def height(fight, who):
    return fight(f"show {who}")["elevation"]


def test_climbing_out_of_reach_on_wings_provokes():
    fight = skirmish("bA", A=WINGS, b=MACE)
    fight("elevate A 15", "answer yes dice 12", "answer no")
    assert (fight.hp("A"), height(fight, "A")) == (44, 15)


@pytest.mark.parametrize(("feet", "options"), [(5, None), (15, ["intercept:0", "decline"])])
def test_rising_is_intercepted_only_when_it_leaves_reach(feet, options):
    fight = scribe("bA", A=WINGS, b=MACE)
    fight(f"elevate A {feet}")
    assert fight.options == options


def test_one_who_cannot_fly_falls_on_ending_a_turn_over_open_ground():
    fight = scribe("....... b....A. .......")
    fight("elevate A 10", "move A 3,1", "next", "answer no dice 4")
    assert (height(fight, "A"), fight.hp("A")) == (0, 46)


def test_a_captive_dropped_from_the_air_falls():
    fight = scribe("..bA", A={**WINGS, "hover": True})
    fight("do A grapple b dice 14 6", "elevate A 20")
    assert height(fight, "b") == 20
    fight("do A release", "answer no dice 5 2")
    assert (height(fight, "A"), height(fight, "b"), fight.hp("b")) == (20, 0, 43)


def test_a_rider_shares_its_mounts_fall():
    fight = scribe("c..HHA ...HH.", "do A ride H", "elevate H 20", H=WINGS)
    fight("pool A ap -3", "pool H ap -3", "condition H prone")  # no AP, so no Fall Arrest
    assert height(fight, "A") == 0 and 2 <= 50 - fight.hp("A") <= 12  # 2d6 for 20 ft


@pytest.mark.parametrize(("speeds", "lost"), [({}, 5), ({"fly": 40}, 0)])
def test_a_setback_on_fall_arrest_costs_half_the_damage_and_a_flier_none(speeds, lost):
    fight = scribe("b...A", A={"elevation": 30, "speeds": speeds})
    fight("do A fall", "answer fall_arrest dice 14 5 2 3")  # 2 short of High Stakes, and 3d6 for 30 ft
    assert fight.hp("A") == 50 - lost


def test_going_below_ground_takes_a_burrow_speed():
    scribe("b...A", A=WINGS).refuses("elevate A -5", "can't burrow")


def test_the_ground_hides_and_shields_a_burrower():
    fight = scribe("b...A", A={"speeds": {"burrow": 30}})
    assert fight("sees b A")["sees"]
    fight("elevate A -15")
    assert fight("check b A")["cover"] == "total" and not fight("sees b A")["sees"]


@pytest.mark.parametrize(("feet", "lost"), [(25, 0), (5, 7)])
def test_a_lingering_area_is_entered_from_above(feet, lost):
    fight = scribe("b.....A", A={**WINGS, "elevation": 40})
    fight("linger blast 10 at 6.5,0.5 damage 7 fire", "next A", f"elevate A {feet}")
    assert fight.hp("A") == 50 - lost


def test_a_swimmer_at_0_hit_points_is_staggered_and_takes_no_fall():
    fight = scribe("b...A", A={**WET, "elevation": 70})
    fight("damage A 50")
    assert fight.conditions("A") == {"submerged", "staggered"} and height(fight, "A") >= 40


def test_a_flier_need_not_keep_moving_under_water():
    fight = scribe("b...A", A={**WET, **WINGS, "elevation": 20})
    fight("next A", "next")
    assert (fight.options, height(fight, "A"), fight.hp("A")) == (None, 20, 50)


def test_a_prone_swimmer_sinks_30_ft_each_round():
    fight = scribe("b...A", b={**WET, "elevation": 80})
    fight("next b", "condition b prone", "next A", "next", "next b")
    assert (height(fight, "b"), fight.hp("b")) == (50, 50)


@pytest.mark.parametrize(("energy", "options"), [("fire", []), ("ice", ["intercept:0"])])
def test_fire_intercepts_nothing_under_water(energy, options):
    fight = scribe("...bA", A={**WET, **armed("Brand", "6", damage_type=energy)})
    fight("move b 0,0")
    assert [option for option in fight.options or () if option == "intercept:0"] == options


@pytest.mark.parametrize(("aquatic", "feet"), [(True, 20), (False, 40)])
def test_water_does_not_slow_the_aquatic(aquatic, feet):
    assert scribe("b......A", A={**WET, "aquatic": aquatic})("route A 3,0")["feet"] == feet


def test_dropping_off_a_ledge_is_a_fall():
    fight = scribe("A...b", "height 20 0,0")
    fight("do A drop_down 1,0", "answer no dice 3 4")
    assert (fight.at("A"), fight.hp("A")) == ((1, 0), 43)
