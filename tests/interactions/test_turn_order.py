"""When a creature may act, and when its points come back."""

import pytest

from tests.interactions import TO_ACT, armed, crawler, frames, gloom, scribe, skirmish


def test_rejoining_lower_in_the_order_gives_no_second_turn_that_round():
    fight = skirmish("A.b.C.d")
    fight("next", "next", "leave b", "join b 10", "next")  # between C's 12 and d's 9
    assert (fight.when[0], fight.ready) == (1, ["d"])
    fight("next", "next", "next")
    assert (fight.when[0], fight.ready) == (2, ["b"])


def test_rejoining_gives_back_no_spent_action():
    fight = crawler("A.b B..")
    fight(*TO_ACT, "move A 1,0", "attack A b dice 14", "attack A b dice 14", "leave A", "join A")
    fight.refuses("attack A b", "no Actions left")


def test_delaying_a_turn_that_was_handed_over_keeps_the_shield_up_until_it_is_taken():
    fight = scribe("b..A")
    fight("do A defend", "next b", "next", "conflict A=16 b=4", "next A", "do A delay b")
    assert fight.ready == ["b"] and fight.conditions("A") == {"defending"}
    fight("next", "move A 2,0")
    assert fight.conditions("A") == set()


def test_mobs_attack_only_by_announcing_it_first():
    fight = crawler("A c")
    fight("next", "next")
    assert fight.when == (1, "resolve")
    fight.refuses("attack c A", "isn't done in the resolve phase")


def test_the_steps_of_two_actions_can_be_walked_together_between_them():
    fight = crawler("c....Ab", A=armed("Mace", "6"))
    fight(*TO_ACT, "attack A b dice 13", "move A 1,0", "attack A c dice 13")  # 10 ft after one, 10 before the other
    assert (fight.hp("b"), fight.hp("c"), fight.pools("A")) == (44, 44, {"actions": 0, "movement": 0})


def test_the_first_threat_waits_for_somebody_to_act():
    fight = gloom("cA")
    fight("end", "start A=2")
    assert fight.when == (1, "threat")
    fight.refuses("attack c A", "only after someone has acted")


def test_points_spent_on_defence_come_back_as_the_defenders_own_turn_begins():
    fight = gloom("BcA", B={"quick": 4}, c=armed("Pick", "3"))
    fight("next", "next", "next A", "do A interact", "attack c B dice 13", "answer dodge")
    assert fight.pools("B")["ap"] == 1
    fight("next B")
    assert fight.pools("B")["ap"] == 2


def test_a_new_round_alone_gives_no_points_to_defend_with():
    fight = gloom("BcA", c=armed("Pick", "3"))
    fight("do B interact", "do B interact", "next", "next", "next A", "do A interact", "attack c B dice 13")
    assert (fight.when[0], fight.options, fight.hp("B")) == (2, None, 47)


@pytest.mark.parametrize("line", ["do A rest", "do A sleep"])
def test_resting_waits_for_the_fight_to_end(line):
    fight = gloom("c..A")
    fight("damage A 8")
    fight.refuses(line, "in a fight")
    fight("end", line)
    assert fight.hp("A") == 50


@pytest.mark.parametrize("speed", [20, 35])
def test_three_frames_go_the_full_speed_when_it_does_not_divide_by_three(speed):
    fight = frames("A..........b", A={"speed": speed})
    fight(f"move A {speed // 5},0")
    assert (fight.at("A"), fight.pools("A")["frames"]) == ((speed // 5, 0), 0)


def test_falling_unconscious_fails_an_action_that_was_running_on():
    fight = frames("bA", A=armed("Maul", "9", cost=4))
    fight("attack A b", "next")
    assert fight.conditions("A") == {"preoccupied"}
    fight("condition A unconscious", "condition A unconscious off", "next")
    assert (fight.conditions("A"), fight.hp("b"), fight.pools("A")["frames"]) == (set(), 50, 3)


@pytest.mark.parametrize(("turns", "options"), [(39, ["break", "hold"]), (41, None)])
def test_a_long_action_can_be_broken_until_its_last_round_is_over(turns, options):
    fight = frames("b.A", A={"turn_length": 5})
    fight("do A long 2", *["next"] * turns, "damage A 3")  # two minutes are 20 rounds of two turns
    assert fight.options == options
