"""Who has noticed whom, and what changes it."""

import pytest

from tests.interactions import armed, scribe


def sees(fight, who, whom):
    return fight(f"sees {who} {whom}")["sees"]


@pytest.mark.parametrize(("grid", "hidden"), [("b..=A", True), ("b...A", False)])
def test_a_good_check_hides_only_one_who_has_something_to_hide_behind(grid, hidden):
    fight = scribe(grid)
    fight("do A hide dice 18")
    assert ("hidden" in fight.conditions("A")) == hidden


def test_hiding_fails_against_one_who_comes_round_the_cover():
    fight = scribe("b..=A .....")
    fight("do A hide dice 18")
    assert not sees(fight, "b", "A")
    fight("next b", "move b 4,1")
    assert sees(fight, "b", "A")


def test_attacking_in_the_open_gives_the_attacker_away():
    fight = scribe("b..A", A=armed("Sling", "3", range=30))
    fight("detect A undetected by b")
    assert not sees(fight, "b", "A")
    fight("attack A b dice 13 13")
    assert sees(fight, "b", "A")


@pytest.mark.parametrize(("lost", "found"), [(["blinded"], True), (["blinded", "deafened"], False)])
def test_searching_at_a_distance_takes_sight_or_hearing(lost, found):
    fight = scribe("b..A", A={"conditions": lost})
    fight("detect b undetected by A", "do A search dice 18 18", "condition A blinded off")
    assert sees(fight, "A", "b") == found


def test_a_search_reveals_a_hider_to_nobody_else():
    fight = scribe("b..=A=..c")
    fight("do A hide dice 18", "next c", "do c search dice 16")
    assert (sees(fight, "c", "A"), sees(fight, "b", "A")) == (True, False)


def test_failing_to_sneak_does_not_end_hiding():
    fight = scribe("b..=A.")
    fight("do A hide dice 9", "do A sneak dice 3")
    assert fight.conditions("A") == {"hidden"} and not sees(fight, "b", "A")
