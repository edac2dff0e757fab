"""Clauses of spells that come up only with fliers, several targets or odd gear. The figures are from the SRD."""

import pytest

from tests.compendium.test_at_the_table import HERO, caster, fight
from tests.compendium.test_high_spells import FRAIL, mage, ones
from tests.fights import Fight, arms

TWO_WEAPONS = {"attacks": arms(("Club", "1d4"), ("Dagger", "1d4"))}
HURT = HERO | {"hp": 10, "max_hp": 100}
ALOFT = {"speeds": {"fly": 30}, "elevation": 10}


@pytest.mark.parametrize(("spell", "aim"), [("Entangle", "4,0"), ("Flaming Sphere", "4.5,0.5")])
def test_a_spell_on_the_ground_misses_a_flier(spell, aim):
    duel = fight("A...bc", A=caster(spell), b=FRAIL | ALOFT, c=FRAIL)
    duel(f'use A "{spell}" at {aim}', "next", "next", "next")
    assert (duel.hp("b"), duel.conditions("b")) == (100, set())
    assert (duel.hp("c"), duel.conditions("c")) != (100, set())


def test_grease_calls_for_a_save_on_entering_and_another_as_the_turn_ends():
    duel = fight("A....b", A=caster("Grease"))
    duel("use A Grease at 4,0", "next", "move b 4,0 dice 20")
    assert "prone" not in duel.conditions("b")
    duel("next dice 1")
    assert "prone" in duel.conditions("b")


def test_enhanced_dexterity_helps_initiative():
    camp = Fight("Ab", "dnd5e", A=caster("Enhance Ability"), b=HERO)
    camp('use A "Enhance Ability" A as dexterity', "start b=10 dice 2 19")
    assert camp("turn")["ready"] == ["A"]


def test_heated_metal_is_one_weapon_whatever_else_is_dropped():
    duel = fight("Ab", A=caster("Heat Metal"), b=HERO | TWO_WEAPONS)
    duel('use A "Heat Metal" b as held dice 1 1', "answer dagger dice 20", "gear b club dropped", "next", "next")
    duel('use A "Heat the Weapon" b dice 1 1 1', "next", "next")
    assert duel.hp("b") == 96
    duel.refuses('use A "Heat the Weapon" b', "holds the weapon")


def test_a_shillelagh_ends_only_when_it_is_let_go():
    duel = fight("Ab", A=caster("Shillelagh", **TWO_WEAPONS))
    duel("use A Shillelagh", "gear A dagger dropped")
    assert "a shillelagh" in duel.conditions("A")
    duel("gear A club stowed")
    assert not duel.conditions("A")


def test_healing_for_several_is_rolled_once():
    party = fight("ABCd", A=caster("Mass Healing Word"), B=HURT, C=HURT)
    party('use A "Mass Healing Word" B C dice 1 2 4 4')
    assert (party.hp("B"), party.hp("C")) == (17, 17)


def test_a_celestial_heals_allies_and_sears_enemies():
    party = fight("A....BC .....d.", A=mage("Conjure Celestial"), B=HURT, C=HURT, d=FRAIL)
    party('use A "Conjure Celestial" at 6,1' + ones(11))
    assert [party.hp(who) for who in "BCd"] == [18, 18, 94]


def test_hurting_one_beast_frees_all_of_that_casting():
    beast = FRAIL | {"type": "beast"}
    camp = Fight("Abcd", "dnd5e", A=caster("Animal Friendship", **TWO_WEAPONS), b=beast | {"ac": 0}, c=beast, d=beast)
    camp('use A "Animal Friendship" b c level 2', 'use A "Animal Friendship" d', "attack A b dice 10 2")
    assert [camp.conditions(who) for who in "bcd"] == [set(), set(), {"charmed"}]


def test_a_curse_adds_its_die_once_to_all_the_darts():
    duel = fight("Ab", A=caster("Bestow Curse", "Magic Missile"), b=FRAIL)
    duel('use A "Bestow Curse" b as wounds', "next", "next", 'use A "Magic Missile" b' + ones(6))
    assert duel.hp("b") == 100 - 6 - 1


def test_mage_armor_is_not_for_the_armoured_and_counts_a_shield():
    camp = fight("ABc .D.", A=caster("Mage Armor"), B=HERO | {"armoured": True}, c={"from": "Bandit"}, D={"ac": 12})
    camp.refuses('use A "Mage Armor" B', "armour")
    camp('use A "Mage Armor" D as shield', "next", "next")
    assert camp("odds c D")["chance"] == 0.45  # +3 against 15
    other = fight("Ac", A=caster("Mage Armor"), c={"from": "Bandit"})
    other.refuses('use A "Mage Armor" c', "Mage Armor")


def test_a_spiritual_weapon_first_strikes_where_it_appears_and_then_climbs():
    duel = fight("A...b", A=caster("Spiritual Weapon"), b=HERO | ALOFT | {"elevation": 25})
    duel('use A "Spiritual Weapon" at 3.5,0.5')
    duel.refuses('use A "Spiritual Strike" b', "beside")
    duel("next", "next", 'use A "Spiritual Strike" b dice 15 1')
    assert (duel.hp("b"), duel.game.scene.areas[0].area.elevation) == (95, 20)


def test_a_dancer_keeps_aloft_but_goes_nowhere():
    duel = fight("A.b..", A=mage("Irresistible Dance"), b=FRAIL | ALOFT)
    duel('use A "Irresistible Dance" b', "next")
    assert (duel.hp("b"), duel.pools("b")["move"]) == (100, 0)
    duel.refuses("do b dash", "Irresistible Dance")


def test_a_dragon_spirit_takes_its_gift_with_it():
    duel = fight("A....b ......", A=mage("Summon Dragon"))
    duel('use A "Summon Dragon" at 2,0 as fire', 'use A "Share Another Resistance" as cold', "damage A 2 cold dice 20")
    assert duel.hp("A") == 99
    duel('damage "Draconic Spirit of Fire" 99')
    assert (len(duel.game.scene.creatures), duel.conditions("A")) == (2, set())


def test_silence_holds_only_those_wholly_in_it():
    duel = fight("A......bcc ........cc", A=caster("Silence"))
    duel("use A Silence at 5,1")
    assert ("silenced" in duel.conditions("b"), "silenced" in duel.conditions("c")) == (True, False)


def test_fog_keeps_a_pattern_from_being_seen():
    duel = fight("AB.....c...d....", A=caster("Fog Cloud"), B=caster("Hypnotic Pattern"), c=FRAIL, d=FRAIL)
    duel('use A "Fog Cloud" at 14,0', "next", 'use B "Hypnotic Pattern" at 9,0')
    assert ("charmed" in duel.conditions("c"), "charmed" in duel.conditions("d")) == (True, False)


def test_what_outlasts_a_spell_is_not_dispelled():
    duel = fight("Ab", A=mage("Befuddlement", "Dispel Magic"), b=FRAIL | {"hp": 200})
    duel("use A Befuddlement b", "next", "next", 'use A "Dispel Magic" at 1.5,0.5 level 9')
    assert "befuddled" in duel.conditions("b")
