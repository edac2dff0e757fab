"""Spells of levels 4 to 9 in play. The figures are worked out from the SRD."""

import pytest

from tests.compendium.test_at_the_table import HERO, SWORD, caster, fight

ROUND = ["next"] * 2
FRAIL = HERO | SWORD | {f"{key}_save": -30 for key in ("str", "dex", "con", "int", "wis", "cha")}


def mage(*spells, **more):
    return caster(*spells, level=17, spell_slots=[4] * 9, **more) | SWORD


def ones(count):
    return " dice" + " 1" * count


@pytest.mark.parametrize(
    ("spell", "aim", "dice", "damage"),
    [
        ("Ice Storm", "at 7,0 level 6", 4 + 4, 8),
        ("Flame Strike", "at 7,0 level 7", 7 + 7, 14),
        ("Circle of Death", "at 15,0 level 7", 10, 10),
        ("Disintegrate", "b level 8", 16, 56),
    ],
)
def test_a_higher_slot_adds_the_right_dice(spell, aim, dice, damage):
    duel = fight("A......b........", A=mage(spell), b=FRAIL)
    duel(f'use A "{spell}" {aim}' + ones(dice + 1))
    assert duel.hp("b") == 100 - damage


def test_confusion_rolls_for_each_turn():
    duel = fight("A.....b", A=mage("Confusion"), b=FRAIL)
    duel("use A Confusion at 6,0", "next dice 6")
    assert (duel("show b")["speed"], duel.pools("b")["bonus"]) == (0, 0)
    duel.refuses("do b dodge", "Confusion")
    duel("next", "next dice 9", "do b dodge")
    assert duel("show b")["speed"] == 30


def test_a_death_ward_holds_once_even_against_massive_damage():
    duel = fight("Ab", A=mage("Death Ward"))
    duel('use A "Death Ward" A', "damage A 500")
    assert (duel.hp("A"), duel.conditions("A")) == (1, set())
    duel("damage A 1")
    assert "dying" in duel.conditions("A")


def test_a_chill_shield_resists_fire_and_freezes_who_hits_it():
    duel = fight("Ab", A=mage("Fire Shield"), b=FRAIL)
    duel('use A "Fire Shield" as chill', "damage A 10 fire", "next", "attack b A dice 15 1 3 4")
    assert (duel.hp("A"), duel.hp("b")) == (94, 93)


def test_vitriol_burns_again_as_the_victims_turn_ends():
    duel = fight("A......b", A=mage("Vitriolic Sphere"), b=FRAIL)
    duel('use A "Vitriolic Sphere" at 7,0 level 5' + ones(13), "next")
    assert duel.hp("b") == 88
    duel("next" + ones(5))
    assert (duel.hp("b"), duel.conditions("b")) == (83, set())


def test_minor_elementals_add_to_hits_within_their_reach():
    duel = fight("Ab", A=mage("Conjure Minor Elementals"), b=HERO | {"immune": ["cold"]})
    duel('use A "Conjure Minor Elementals" as cold level 5', *ROUND, 'use A "Change the Element" as fire')
    duel("attack A b dice 15 1 2 2 2")
    assert duel.hp("b") == 93


def test_three_failures_turn_flesh_to_stone_whatever_comes_between():
    duel = fight("Ab", A=mage("Flesh to Stone"))
    duel('use A "Flesh to Stone" b dice 1')
    for roll in (1, 20, 1, 20):
        duel("next", f"next dice {roll}")
    assert "restrained" in duel.conditions("b")
    duel("next", "next dice 1")
    assert "petrified" in duel.conditions("b") and "restrained" not in duel.conditions("b")


def test_the_disintegrated_die_at_once_and_only_true_resurrection_helps():
    duel = fight("AB", A=mage("Disintegrate", "Raise Dead", "True Resurrection"), B=FRAIL | {"hp": 50})
    duel("use A Disintegrate B" + ones(11), "end", 'use A "Raise Dead" B')
    assert "dead" in duel.conditions("B")
    duel('use A "True Resurrection" B')
    assert (duel.hp("B"), duel.conditions("B")) == (50, {"prone"})


def test_the_raised_are_weak_and_less_so_after_each_long_rest():
    party = fight("AB", A=mage("Raise Dead"))
    party("end", "damage B 300", 'use A "Raise Dead" B', "test B perception 10 dice 10")
    party("rest long", "test B perception 10 dice 10")
    assert "6 against 10" in party.log and "7 against 10" in party.log


def test_a_word_kills_at_a_hundred_hit_points_and_only_hurts_above():
    duel = fight("Abc", A=mage("Power Word Kill"), c={"hp": 101})
    duel('use A "Power Word Kill" b', *ROUND, 'use A "Power Word Kill" c' + ones(12))
    assert (duel.conditions("b"), duel.hp("c")) == ({"dead"}, 89)


def test_a_divine_word_goes_by_hit_points():
    foes = {key: FRAIL | {"hp": hp} for key, hp in zip("bcdef", (20, 30, 40, 50, 51), strict=True)}
    crowd = fight("Abcdef", A=mage("Divine Word"), **foes)
    crowd('use A "Divine Word"')
    expected = [{"dead"}, {"blinded", "deafened", "stunned"}, {"blinded", "deafened"}, {"deafened"}, set()]
    assert [crowd.conditions(key) for key in foes] == expected


def test_a_holy_aura_blinds_the_undead_who_hit_an_ally():
    duel = fight("ABc", A=mage("Holy Aura"), c=FRAIL | {"type": "undead"})
    duel('use A "Holy Aura"', *ROUND)
    assert duel("odds c B")["chance"] == 0.36
    duel("attack c B dice 19 19 1")
    assert duel.conditions("c") == {"blinded"}


def test_a_globe_stops_one_more_level_for_each_higher_slot():
    duel = fight("A......b", A=mage("Globe of Invulnerability"), b=mage("Fireball"))
    duel('use A "Globe of Invulnerability" at 0.5,0.5 level 7', "next", "use b Fireball at 0,0 level 6")
    assert duel.hp("A") == 100
    duel(*ROUND, "use b Fireball at 0,0 level 7")
    assert duel.hp("A") < 100


def test_a_feast_raises_the_maximum_for_as_long_as_it_lasts():
    party = fight("AB", A=mage("Heroes' Feast"))
    party("end", "damage B 20", 'use A "Heroes\' Feast" B dice 4 5')
    assert (party.hp("B"), party("show B")["max_hp"]) == (89, 109)
    party("do A dismiss")
    assert party("show B")["max_hp"] == 100


def test_the_panicked_spend_their_turn_running():
    duel = fight("A.b" + "." * 14, A=mage("Eyebite"), b=FRAIL)
    duel("use A Eyebite b as panicked", "next")
    assert (duel.at("b"), duel.pools("b")["action"]) == ((14, 0), 0)


def test_the_banished_give_up_their_space_and_come_back_beside_it():
    duel = fight("Abc", A=mage("Banishment"), b=FRAIL)
    duel("use A Banishment b", *ROUND, "move c 1,0", "next")
    duel.refuses("attack A b", "another plane")
    duel("do A dismiss")
    assert (duel.at("b"), duel.conditions("b")) == ((2, 0), set())


def test_a_fiend_banished_for_the_whole_minute_stays_away():
    duel = fight("Abc", A=mage("Banishment"), b=FRAIL | {"type": "fiend"}, c=FRAIL)
    duel("use A Banishment b c level 5", *["next"] * 30)
    assert [(each.key, each.conditions) for each in duel.game.scene.creatures] == [("A", ()), ("c", ())]


def test_a_plant_fails_against_blight_however_hardy():
    duel = fight("Ab", A=mage("Blight"), b=HERO | {"type": "plant", "con_save": 30})
    duel("use A Blight b" + ones(8))
    assert duel.hp("b") == 92


def test_lightning_leaps_only_near_its_first_target():
    crowd = fight("A.b.....c.....d", A=mage("Chain Lightning"), d=FRAIL)
    crowd.refuses('use A "Chain Lightning" b c d', "30 ft")
    crowd('use A "Chain Lightning" c b d' + ones(10))
    assert crowd.hp("d") == 90


def test_a_cloudkill_drifts_on_to_those_beyond_it():
    duel = fight("A...........b...", A=mage("Cloudkill"), b=FRAIL)
    duel("use A Cloudkill at 7,0", "next")
    assert duel.hp("b") == 100
    duel("next" + ones(6))
    assert duel.hp("b") == 95


def test_a_wall_of_fire_allows_no_save_to_one_who_walks_in():
    duel = fight("A.....b ....... .......", A=mage("Wall of Fire"), b=HERO | {"dex_save": 30})
    duel('use A "Wall of Fire" at 3.5,0 toward 3.5,3 level 5', "next", "move b 2,0" + ones(6))
    assert duel.hp("b") == 94


def test_harm_leaves_a_maximum_of_at_least_one():
    duel = fight("AB", A=mage("Harm"), B=FRAIL | {"hp": 10})
    duel("use A Harm B" + ones(15))
    assert duel("show B")["max_hp"] == 1 and "dead" not in duel.conditions("B")


def test_a_polymorph_lasts_as_long_as_the_beasts_hit_points():
    duel = fight("AB.c .... .... ....", A=mage("Polymorph"), c=FRAIL)
    duel("use A Polymorph B as giant_ape", "damage B 167")
    assert duel("odds c B")["chance"] == 0.7  # +5 against the ape's 12
    duel("damage B 3")
    assert (duel.hp("B"), duel.conditions("B"), duel("odds c B")["chance"]) == (98, set(), 0.6)


def test_a_giant_insect_grows_with_the_slot_and_acts_next():
    duel = fight("A...b ..... .....", A=mage("Giant Insect"))
    duel('use A "Giant Insect" at 1,0 as spider level 6', "next")
    shot = 'attack "Summoned Spider" b with "Web Bolt" dice 7 1'
    duel(shot, shot, shot)
    duel.refuses(shot, "no Action")
    assert (duel.hp("b"), duel.hp('"Summoned Spider"')) == (70, 50)


def test_a_humanoid_killed_by_a_finger_of_death_rises_on_the_casters_side():
    duel = fight("A.b.c", A=mage("Finger of Death"), b={"hp": 5})
    duel('use A "Finger of Death" b', *ROUND)
    zombie = duel.game.scene.creatures[-1]
    assert (zombie.name, zombie.side, zombie.at) == ("Zombie", "party", (2, 0))


def test_a_mass_heal_shares_out_seven_hundred_hit_points():
    party = fight("ABc", A=mage("Mass Heal"))
    party("damage B 90", "condition B blinded", 'use A "Mass Heal"')
    party('use A "Measure the Healing" 60', 'use A "Give the Healing" B')
    assert (party.hp("B"), party.conditions("B")) == (70, set())
    party.refuses('use A "Measure the Healing" 641', "640")
