"""Joining, leaving and reordering, timers and undo."""

import pytest

from tests.fights import Fight
from vtt.rulesets.loading import bundled_names

LISTS = ["skirmish", "frames", "dnd5e", "pf2e"]


def three(rules="skirmish"):
    """A, B and C, with B acting."""
    fight = Fight("A.B.C.D", rules)
    fight("start A B C A=20 B=15 C=10", "next")
    return fight


def turns(fight, count):
    return " ".join(f"{fight('next', 'turn')['round']}{''.join(fight.ready)}" for _ in range(count))


@pytest.mark.parametrize("rules", LISTS)
def test_removing_an_earlier_creature_leaves_the_same_one_acting(rules):
    fight = three(rules)
    fight("remove A")
    assert fight.ready == ["B"] and turns(fight, 3) == "1C 2B 2C"


@pytest.mark.parametrize("rules", LISTS)
def test_removing_the_last_on_its_own_turn_starts_the_next_round(rules):
    fight = three(rules)
    fight("next", "remove C")
    assert (fight.when[0], fight.ready) == (2, ["A"])


@pytest.mark.parametrize("rules", bundled_names())
def test_an_empty_fight_is_no_error(rules):
    fight = Fight("A.b", rules)
    fight("start", "remove A", "remove b", "next", "next")
    assert fight.ready == []
    fight("end", "start", "next", "add Wolf at 0,0", "next", "next")
    assert fight("turn")["order"] == ["Wolf"]


@pytest.mark.parametrize("rules", bundled_names())
def test_with_everyone_down_next_still_comes_back(rules):
    fight = Fight("A.b", rules)
    fight("start", "damage A b 500", "condition A dead", "condition b dead", *["next"] * 8)
    assert fight.ready == [] and fight.when[0] > 1


@pytest.mark.parametrize(("total", "order"), [(12, "1D 1C 2A 2B"), (18, "1C 2A 2D 2B"), (1, "1C 1D 2A 2B")])
def test_a_newcomer_acts_when_its_place_next_comes_up(total, order):
    fight = three()
    fight(f"join D {total}")
    assert fight.ready == ["B"] and turns(fight, 4) == order


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ("initiative A 1", "1C 2B 2C 2A"),
        ("initiative C 30", "1C 2C 2A 2B"),
        ("initiative B 1", "1C 2A 2C 2B"),
        ("reorder C before A", "1C 2C 2A 2B"),
        ("reorder A last", "1C 2B 2C 2A"),
        ("group A C", "1C 2AC 2B 3AC"),
    ],
)
def test_reordering_skips_and_repeats_no_turn(line, order):
    fight = three()
    fight(line)
    assert fight.ready == ["B"] and turns(fight, 4) == order


def test_editing_an_initiative_does_not_start_the_turn_again():
    fight = three()
    fight("condition B bleeding 2", "do B potion", "initiative B 16", "initiative B 25")
    assert fight.hp("B") == 10 and fight.pools("B")["swift"] == 0


def test_next_with_a_name_keeps_to_the_list_unless_overruled():
    fight = three()
    fight("next C", "next A")
    fight.refuses("next C", "B comes before C")
    fight("force next C")
    assert fight.ready == ["C"] and turns(fight, 2) == "2B 3A" and "Overruled" in fight.log


@pytest.mark.parametrize(
    ("timer", "turns_it_lasts"),
    [
        ("until start C", 1),
        ("until end C", 2),
        ("until end B", 4),
        ("until start B", 3),
        ("until round", 2),
        ("for 2", 6),
    ],
)
def test_an_effect_ends_relative_to_a_turn_or_to_the_round(timer, turns_it_lasts):
    fight = three()
    fight(f"condition A blessed {timer}", *["next"] * (turns_it_lasts - 1))
    assert fight.conditions("A") == {"blessed"}
    assert fight("next", "show A")["conditions"] == []


def test_a_timer_follows_its_creature_to_a_new_initiative():
    fight = three()
    fight("condition A blessed until start B", "initiative B 1", "next", "next", "next")
    assert fight.ready == ["C"] and fight.conditions("A") == {"blessed"}


def test_a_timer_outlives_the_creature_that_it_hung_on():
    fight = three()
    fight("condition A blessed for 1", "remove B", "next")
    assert fight.ready == ["A"] and fight.conditions("A") == {"blessed"}
    assert fight("next", "show A")["conditions"] == []


@pytest.mark.parametrize("rules", bundled_names())
def test_going_back_a_turn_is_undo(rules):
    fight = Fight("A...b", rules)
    fight("start A=1 b=0", "condition A blessed for 1")
    before = fight.game
    fight("force move A 1,0", "next", "next")
    after = fight.game
    fight("undo", "undo", "undo")
    assert fight.game is before
    fight("force move A 1,0", "next", "next")
    assert fight.game == after


def test_naming_a_creature_never_costs_the_others_their_turn_in_a_phase():
    gloom, crawler = Fight("CAb", "gloom"), Fight("CAb", "crawler")
    gloom("start A=1 C=1", "next A")
    gloom.refuses("next A", "has had a turn")
    crawler("start", "next", "next", "next", "next C")
    assert crawler.when == (1, "act")
