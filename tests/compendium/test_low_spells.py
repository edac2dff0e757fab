"""Spells of levels 0 to 3 in play. The figures are worked out from the SRD."""

import pytest

from tests.compendium.test_at_the_table import HERO, SWORD, caster, fight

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
