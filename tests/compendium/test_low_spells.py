"""Spells of levels 0 to 3 in play. The figures are worked out from the SRD."""

import pytest

from tests.compendium.test_at_the_table import HERO, SWORD, caster, fight
from tests.fights import arms

ARMED = HERO | SWORD
ROUND_OF_TWO = ("next", "next")


def test_a_cantrip_grows_with_its_casters_level():
    duel = fight("A..b", A=caster("Eldritch Blast", level=11))
    duel('use A "Eldritch Blast" b dice 15 3 2 15 4')
    assert duel.hp("b") == 93


def test_spare_the_dying_carries_thirty_feet_at_level_five():
    party = fight("A.....BC", A=caster("Spare the Dying"))
    party("damage B 100", "damage C 100")
    party.refuses('use A "Spare the Dying" C', "Spare the Dying")
    party('use A "Spare the Dying" B')
    assert "stable" in party.conditions("B")


@pytest.mark.parametrize(("word", "column"), [("halt", 4), ("approach", 1), ("flee", 16)])
def test_a_command_takes_the_targets_turn(word, column):
    duel = fight("A...b...............", A=caster("Command"))
    duel(f"use A Command b as {word} dice 14", "next")
    assert (duel.at("b"), duel.ready) == ((column, 0), ["A"])


def test_sleep_takes_two_failures_and_ends_with_a_blow():
    duel = fight("A...bc", A=caster("Sleep"))
    duel("use A Sleep at 5,0.5 dice 1 1", "next", "next dice 14", "next dice 15")
    assert (duel.conditions("b"), duel.conditions("c")) == ({"unconscious", "prone"}, set())
    duel("damage b 1")
    assert duel.conditions("b") == {"prone"}


def test_a_hex_moves_on_in_a_later_turn_with_its_chosen_ability():
    duel = fight("bAc", A=caster("Hex") | SWORD, b={"hp": 6, "ac": 10})
    duel("use A Hex b as wisdom", "attack A b dice 15 3 3")
    assert "dead" in duel.conditions("b")
    duel(*ROUND_OF_TWO, 'use A "Move the Hex" c', "attack A c dice 15 3 4", "test c perception 10 dice 15 2")
    assert duel.hp("c") == 93
    assert "c, Perception: 2 against 10" in duel.log


def test_laughter_is_saved_against_with_advantage_only_when_hurt():
    duel = fight("Ab", A=caster("Hideous Laughter"))
    duel('use A "Hideous Laughter" b dice 1', "next", "next dice 1 20")
    assert "laughing" in duel.conditions("b")
    duel("damage b 1 dice 1 20")
    assert duel.conditions("b") == {"prone"}


def test_a_searing_smite_burns_before_each_save():
    duel = fight("Ab", A=caster("Searing Smite") | SWORD)
    duel("attack A b dice 15 3 1 1", "answer searing_smite@2", "next dice 2 2 15")
    assert (duel.hp("b"), duel.conditions("b")) == (100 - 5 - 4, set())


def test_aid_raises_hit_points_and_their_maximum_while_it_lasts():
    party = fight("AB", A=caster("Aid"))
    party("damage B 30", "use A Aid A B level 3")
    assert (party.hp("A"), party.hp("B")) == (110, 80)
    party("do A dismiss")
    assert (party.hp("A"), party.hp("B")) == (100, 80)


def test_hot_metal_is_dropped_or_hinders_and_heats_again_on_later_turns():
    duel = fight("Ab", A=caster("Heat Metal"), b=ARMED)
    duel('use A "Heat Metal" b as held dice 1 1 15')
    duel.refuses('use A "Heat the Weapon" b', "in this turn")
    duel("next")
    assert duel("odds b A")["chance"] == 0.36
    duel("next", 'use A "Heat the Weapon" b dice 2 2 14', "next")
    assert duel.hp("b") == 94
    duel.refuses("attack b A with Sword", "Sword")


def test_invisibility_lasts_through_the_attack_that_ends_it():
    duel = fight("A.b", A=caster("Invisibility", "Fire Bolt"))
    duel("use A Invisibility A", *ROUND_OF_TWO, 'use A "Fire Bolt" b dice 2 15 1 1')
    assert (duel.hp("b"), duel.conditions("A")) == (98, set())


def test_a_countered_spell_wastes_the_action_but_not_the_slot():
    duel = fight("A..b", A=caster("Counterspell"), b=caster("Fireball"))
    duel("next", "use b Fireball at 0,0", "answer counterspell dice 14")
    assert (duel.hp("A"), duel("show b")["spell_slots"], duel.pools("b")["action"]) == (100, [4, 3, 2], 0)


def test_haste_gives_one_more_attack_and_then_costs_a_turn():
    duel = fight("ABc", A=caster("Haste"), B=ARMED | {"attacks_per_action": 2})
    duel("use A Haste B", "next", 'use B "Hasted Action"', *["attack B c dice 2"] * 3)
    duel.refuses("attack B c", "no Action")
    duel("do A dismiss", "next", "next", "next")
    duel.refuses("attack B c", "lethargic")


def test_a_moonbeam_burns_those_whom_it_is_moved_on_to():
    duel = fight("A...b....c .......... ..........", A=caster("Moonbeam"))
    duel("use A Moonbeam at 4,1 level 3 dice 2 2 2 1", "next", "next dice 2 2 2 15", "next")
    duel('use A "Move the Moonbeam" at 9,1 dice 1 1 1 1')
    assert (duel.hp("b"), duel.hp("c")) == (91, 97)


def test_a_shillelagh_and_a_true_strike_use_the_casters_ability():
    staff = arms(("Quarterstaff", "1d6+1", {"bonus": 4, "damage_type": "bludgeoning"}))
    duel = fight("Ab", A=caster("Shillelagh", "True Strike", str_mod=1, attacks=staff))
    duel('use A "True Strike"', "attack A b dice 7 2 3")
    assert duel.hp("b") == 100 - (2 + 4) - 3
    duel("use A Shillelagh")
    assert (duel("odds A b")["chance"], duel("odds A b")["damage"]) == (0.7, "1d10+4 force")


def test_a_burst_adds_no_more_dice_than_the_modifier():
    duel = fight("A.b", A=caster("Sorcerous Burst"))
    duel('use A "Sorcerous Burst" b dice 15' + " 8" * 9)
    assert duel.hp("b") == 100 - 8 * (2 + 4)


def test_an_orb_leaps_on_a_pair_once_for_each_level():
    duel = fight("A.bcd", A=caster("Chromatic Orb"))
    duel('use A "Chromatic Orb" b dice 15 2 2 3', "answer c dice 18 1 1 1")
    assert (duel.hp("b"), duel.hp("c"), duel.options) == (93, 97, None)


def test_an_ice_knife_bursts_although_it_misses():
    duel = fight("A..bc.d", A=caster("Ice Knife"))
    duel('use A "Ice Knife" b level 2 dice 2 2 2 2 14 15')
    assert [duel.hp(who) for who in "bcd"] == [94, 100, 100]


def test_the_slowed_get_one_attack_and_may_fumble_a_spell():
    duel = fight("A.....bc", A=caster("Slow"), b=ARMED | {"attacks_per_action": 2}, c=caster("Fireball"))
    duel("use A Slow at 7,0 dice 1 1", "next", "attack b c dice 2")
    duel.refuses("attack b c", "Slow")
    duel.refuses("do b other_bonus", "Slow")
    duel("next dice 1", "use c Fireball at 0,0 dice 5")
    assert (duel.hp("A"), duel("show c")["spell_slots"]) == (100, [4, 3, 1])


def test_a_bond_shares_damage_within_sixty_feet():
    party = fight("AB..............", A=caster("Warding Bond"))
    party('use A "Warding Bond" B', "damage B 11 fire", "next", "do B dash", "move B 13,0", "damage B 10")
    assert (party.hp("A"), party.hp("B"), party.conditions("A")) == (95, 85, set())


def test_one_who_blinks_is_out_of_reach_until_its_turn():
    duel = fight("Ab..", A=caster("Blink"), b=ARMED)
    duel("use A Blink", "next dice 4")
    duel.refuses("attack b A", "another plane")
    duel("next", "use A Reappear 2,0")
    assert duel.at("A") == (2, 0)


def test_fear_spends_the_action_on_running_away():
    duel = fight("A.b.................", A=caster("Fear"))
    duel("use A Fear toward 4,0.5 dice 1", "next")
    assert (duel.at("b"), duel.pools("b")["action"]) == ((14, 0), 0)
