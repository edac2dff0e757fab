"""What is in a creature's hands: broken, dropped, unloaded, doubled or nothing at all."""

import pytest

from tests.fights import Fight, arms
from tests.interactions import armed, gloom, scribe, skirmish

AXE = armed("Axe", "1d10")
SLING = armed("Sling", "1d4", range=40)


def test_a_weapon_shattered_by_a_heavy_blow_is_no_longer_swung():
    fight = skirmish("aB", a=armed("Maul", "6", tags=["heavy"]), B=AXE)
    fight("attack a B dice 14", "answer parry dice 7", "next")
    fight.refuses("attack B a with Axe", "Axe is broken")


@pytest.mark.parametrize(("tags", "parries"), [([], False), (["unarmed"], True)])
def test_empty_hands_parry_only_an_unarmed_strike(tags, parries):
    fight = skirmish("aB", a=armed("Blow", "3", tags=tags), B=armed("Kick", "1", tags=["unarmed"]))
    fight("attack a B dice 13")
    assert ("parry" in fight.options) == parries


@pytest.mark.parametrize(("skill", "hp"), [(11, 50), (10, 44)])
def test_the_totals_decide_a_parry_even_when_a_natural_1_breaks_the_weapon(skill, hp):
    fight = skirmish("aB", a=armed("Mace", "6"), B={**AXE, "block": skill})
    fight("attack a B dice 11", "answer parry dice 1")  # 1 + 11 beats 11, and 1 + 10 only ties
    assert (fight.hp("B"), fight.conditions("B")) == (hp, {"broken weapon"})


def test_a_disarming_manoeuvre_takes_the_weapon_out_of_use():
    fight = skirmish("aB", B=AXE)
    fight("do a disarm B dice 12", "next")
    fight.refuses("attack B a with Axe", "Axe is on the ground")


@pytest.mark.parametrize(("grid", "lost"), [("Ab", 6 + 2), ("A.b", 6)])
def test_each_of_two_weapons_strikes_only_within_its_own_reach(grid, lost):
    fight = skirmish(grid, A={"attacks": arms(("Flail", "6", {"reach": 10}), ("Shiv", "2", {"tags": ["light"]}))})
    fight("attack A b with Flail as two_weapons dice 13 13")
    assert fight.hp("b") == 50 - lost


@pytest.mark.parametrize(("tags", "roll"), [(["unarmed"], "1d20"), ([], "1d20-2")])
def test_a_bare_hand_is_a_light_second_weapon(tags, roll):
    fight = skirmish("Ab", A={"attacks": arms(("Axe", "1d10"), ("Jab", "1", {"tags": tags}))})
    assert fight("odds A b with Axe as two_weapons")["roll"] == roll


def test_a_pair_of_weapons_may_be_thrown_in_one_attack():
    thrown = {"range": 20, "tags": ["thrown", "light"]}
    fight = skirmish("A...b", A={"attacks": arms(("Hatchet", "1d6", thrown), ("Star", "1d4", thrown))})
    fight("attack A b with Hatchet as two_weapons dice 12 6 11 2")
    assert fight.hp("b") == 50 - 6 - 2


@pytest.mark.parametrize(("strength", "lost"), [(4, 5), (0, 1), (-3, 1)])
def test_bare_hands_deal_1_plus_strength_and_never_less_than_1(strength, lost):
    fight = skirmish("Ab", A={"strength": strength})
    fight("attack A b dice 17")
    assert fight.hp("b") == 50 - lost


@pytest.mark.parametrize(("face", "lost"), [(2, 0), (3, 0), (5, 2)])
def test_a_weapon_in_weak_hands_can_hit_for_nothing(face, lost):
    fight = skirmish("Ab", A={**AXE, "strength": -3})
    fight(f"attack A b dice 17 {face}")
    assert fight.hp("b") == 50 - lost


@pytest.mark.parametrize("held", [{}, SLING], ids=["nothing", "sling"])
@pytest.mark.parametrize(("face", "gains"), [(6, {"prone"}), (5, set())])
def test_martial_arts_trips_without_a_melee_weapon(held, face, gains):
    fight = skirmish("Ab", A={**held, "martial_arts": 4})
    fight(f"do A trip b dice {face}")  # 6 + 4 is just AC 10
    assert fight.conditions("b") == gains


@pytest.mark.parametrize(("means", "gains"), [("Unarmed", {"prone"}), ("Axe", set())])
def test_an_armed_creature_trips_with_the_skill_that_it_names(means, gains):
    fight = skirmish("Ab", A={**AXE, "martial_arts": 4})
    fight(f"do A trip b with {means} dice 7")  # 7 + 4 with Martial Arts, and a bare 7 with the axe
    assert fight.conditions("b") == gains


@pytest.mark.parametrize("then", [("next",), ("end", "do A sleep")], ids=["own turn", "after sleep"])
def test_a_weapon_that_a_parry_broke_stays_broken(then):
    fight = gloom("cA", A=AXE, c=armed("Pick", "9"))
    fight("next", "attack c A dice 13", "answer parry", *then)
    fight.refuses("attack A c with Axe", "Axe is broken")


def test_a_shield_lost_to_a_missile_leaves_the_weapon_to_parry_blows_only():
    fight = gloom(
        "cA...d", A={**AXE, "shield": True, "quick": 1}, c=armed("Pick", "9"), d=armed("Sling", "9", range=40)
    )
    fight("next", "attack d A dice 13", "answer parry", "attack d A dice 13")
    assert fight.options == ["dodge", "decline"]
    fight("answer no", "attack c A dice 13")
    assert fight.options == ["dodge", "parry", "decline"]


@pytest.mark.parametrize(("face", "options"), [(13, ["dodge", "decline"]), (5, ["dodge", "parry", "decline"])])
def test_a_weapon_knocked_away_parries_nothing(face, options):
    fight = gloom("cA", A={**AXE, "quick": 1}, c=armed("Pick", "2"))
    fight("next", f"attack c A as disarm dice {face}")
    fight("attack c A dice 13")
    assert fight.options == options


def test_disarming_the_bare_handed_leaves_them_their_attack():
    fight = gloom("cA", A=AXE)
    fight("attack A c as disarm dice 12", "attack c A dice 13", "answer no dice 1")
    assert fight.hp("A") == 49


def test_each_firearm_is_loaded_by_itself():
    gun = {"range": 40, "tags": ["firearm"]}
    fight = gloom("A...c", A={"attacks": arms(("Musket", "1d12", gun), ("Pistol", "1d6", gun))})
    fight("attack A c with Musket dice 12 7", "next", "next")
    fight.refuses("attack A c with Musket", "isn't loaded")
    fight("do A draw", "attack A c with Pistol dice 12 4")
    assert fight.hp("c") == 50 - 7 - 4


@pytest.mark.parametrize(("dice", "left"), [("5 1", 2), ("5 2", 3)])
def test_a_1_among_an_areas_damage_dice_uses_ammunition(dice, left):
    fight = gloom("A.....c", A={**armed("Mortar", "2d6", range=40, shape="blast", feet=5), "ammunition": 3})
    assert fight(f"attack A c dice 13 {dice}", "show A")["ammunition"] == left


def test_a_torch_lit_for_one_ap_shows_what_the_dark_hid():
    fight = gloom("A.c", light="dark")
    assert not fight("sees A c")["sees"]
    assert fight("do A light", "sees A c")["sees"] and fight.pools("A")["ap"] == 1


@pytest.mark.parametrize(("grit", "conditions"), [(3, {"encumbered"}), (4, set())])
def test_armour_encumbers_the_weak_before_any_fight_starts(grit, conditions):
    assert Fight("A", "gloom", A={"armour_grit": 4, "grit": grit}).conditions("A") == conditions


def test_an_ally_with_only_a_missile_weapon_still_flanks_unarmed():
    assert scribe("A c B", A=AXE, B=SLING)("check A c")["flanking"]


def test_dispatching_takes_a_weapon_and_not_a_spell():
    attacks = arms(("Axe", "1d10"), ("Spark", "1d6", {"range": 30, "tags": ["spell"]}))
    fight = scribe("cA", A={"attacks": attacks}, c={"conditions": ["helpless"]})
    fight.refuses("do A dispatch:1 c", "not when the attack is spell")
    fight("do A dispatch:0 c dice 14")
    assert fight.hp("c") == 0


def test_an_item_is_found_by_its_whole_name_before_a_part_of_another():
    fight = skirmish("Ab", A={"attacks": arms(("Knife long", "4"), ("Knife", "3"))})
    fight("do A drop knife", 'attack A b with "Knife long" dice 15')
    assert fight.hp("b") == 46 and "A's Knife falls" in fight.log
