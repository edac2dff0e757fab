"""At 0 hit points, and just above."""

import pytest

from tests.interactions import TO_ACT, armed, crawler, gloom, scribe, skirmish


def test_reordering_the_killer_does_not_hasten_the_dying_roll():
    fight = skirmish("A..bC", b={"hp": 6}, C=armed("Mace", "6"))
    fight("next", "next", "attack C b dice 12", "initiative C 25", "next")
    assert "dying" in fight.conditions("b") and fight.hp("b") == 0


@pytest.mark.parametrize(("damage", "dying"), [(36, False), (40, True)])
def test_a_bar_has_ten_slots_even_when_hit_points_do_not_divide_by_ten(damage, dying):
    fight = crawler("b.A", A={"hp": 33, "slots": 10})
    fight(f"damage A {damage}")  # a slot is 4, so nine of them hold more than the 33
    assert ("dying" in fight.conditions("A")) == dying


def test_healing_short_of_a_slot_leaves_the_countdown_running():
    fight = crawler("b.A", A={"slots": 10, "con_mod": 5})
    fight("damage A 50", "damage A 5", "damage A 5", "heal A 4", "damage A 5")
    assert fight.level("A", "dying") == 5 - 3


@pytest.mark.parametrize(("wound", "hp"), [(0, 50), (45, 5)])
def test_clean_up_burns_and_regenerates_in_the_order_that_suits_the_crawler(wound, hp):
    fight = crawler("b.A")
    fight(*TO_ACT, f"damage A {wound}", "condition A regenerating 6", "condition A burning 6", "next")
    assert fight.hp("A") == hp and "dying" not in fight.conditions("A")  # no healing is wasted, and no drop to 0


def test_hit_points_do_not_wake_one_who_has_no_wounds_left():
    fight = gloom("c..A", A={"wounds": 1})
    fight("damage A 50", "heal A 20")
    assert fight.conditions("A") == {"dying", "unconscious"}


@pytest.mark.parametrize(("dice", "hp", "staggered"), [("14", 0, True), ("6", 50 - 10, True), ("2 3", 50 - 3, False)])
def test_dispatch_drops_on_a_success_deals_its_most_on_a_setback_and_never_misses(dice, hp, staggered):
    fight = scribe("bA", A=armed("Axe", "1d10"), b={"conditions": ["helpless"]})
    fight(f"do A dispatch b dice {dice}")
    assert (fight.hp("b"), "staggered" in fight.conditions("b")) == (hp, staggered)


@pytest.mark.parametrize(("immune", "hp"), [("vital", 30), ("void", 39)])
def test_immunity_to_vital_energy_shuts_out_its_healing(immune, hp):
    fight = scribe("b.A", A={"immune": [immune]})
    fight("damage A 20", "damage A 9 vital")
    assert fight.hp("A") == hp
