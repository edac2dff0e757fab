"""What holds a creature back, and how it answers. The figures are the SRD's."""

import pytest

from tests.compendium.test_monsters import HERO, armed, fight
from tests.fights import arms
from vtt.rulesets import compendium

ARCHER = HERO | {"attacks": arms(("Bow", "9", {"bonus": 20, "range": 80, "damage_type": "piercing"}))}


@pytest.mark.parametrize(
    ("name", "label", "face"),
    [
        ("Basilisk", "Petrifying Gaze", 4),
        ("Blink Dog", "Teleport", 4),
        ("Centaur Trooper", "Trampling Charge", 5),
        ("Clay Golem", "Hasten", 5),
        ("Frost Giant", "War Cry", 5),
        ("Incubus", "Nightmare", 6),
        ("Marilith", "Teleport", 5),
        ("Nalfeshnee", "Horror Nimbus", 5),
        ("Roc", "Swoop", 5),
        ("Stone Golem", "Slow", 5),
        ("Vampire", "Charm", 5),
    ],
)
def test_a_bonus_action_recharges(name, label, face):
    abilities = compendium.creature("dnd5e", name).abilities.values()
    assert [each.recharge for each in abilities if each.label == label] == [face]


def test_a_drider_has_one_recharge_roll_for_its_three_spells():
    duel = fight("aa....B.. aa.......", a="Drider")
    darkness = 'use a "Magic of the Spider Queen (Darkness)" at 7,3'
    duel('use a "Magic of the Spider Queen (Web)" at 3,4', "next", "next dice 4")
    duel.refuses(darkness, "recharge")
    assert duel.log.count("recharge") == 1
    duel("next", "next dice 5", darkness)


def test_a_werebear_runs_and_climbs_only_as_a_bear():
    duel = fight("a.......B", a="Werebear")
    paces = []
    for shape in ("hybrid", "bear"):
        duel(f"use a Shape-Shift as {shape}", "next", "next")
        bear = duel.game.scene.creatures[0]
        paces.append((duel("show a")["speed"], bear.speeds.get("climb")))
    assert paces == [(30, None), (40, 30)]


def test_an_imp_needs_no_words_to_vanish():
    duel = fight("A.....b..", A=HERO | {"spells": [{"from": "Silence", "uses": 1}]}, b="Imp")
    duel("use A Silence at 7,1", "next", "use b Invisibility")
    assert {"silenced", "invisible"} <= duel.conditions("b")


@pytest.mark.parametrize(("die", "giant", "archer"), [(3, 126, 90), (2, 125, 100)])
def test_a_stone_giant_sends_back_only_a_missile_that_it_has_stopped(die, giant, archer):
    duel = fight("A...bbb.. ....bbb.. ....bbb..", A=ARCHER, b="Stone Giant")
    duel("attack A b dice 10", f"answer deflect_missile dice {die}")
    if "deflecting" in duel.conditions("b"):
        duel('use b "Redirect the Force" A dice 4 2')
    assert (duel.hp("b"), duel.hp("A")) == (giant, archer)


def test_a_mummy_lord_blinds_the_enemies_beside_where_it_lands():
    duel = fight("Ab......C", A=HERO | {"attacks": arms(("Sword", "5", {"bonus": 5}))}, b="Mummy Lord")
    duel("attack A b dice 12", "answer whirlwind_of_sand", 'use b "Whirl Away" 7,0')
    assert (duel.hp("b"), duel.conditions("A"), duel.conditions("C")) == (187, set(), {"blinded"})


def test_a_vampire_keeps_its_charm_through_a_bite_but_not_a_blow():
    duel = fight("aB.......", a="Vampire")
    duel("use a Charm B dice 1 1", "use a Bite B dice 1 1 1 1 1")
    assert duel.conditions("B") == {"charmed"}
    duel("next", "next", "attack a B dice 15 1 1 1")
    assert duel.conditions("B") == {"grappled"}


def test_a_slashed_jelly_splits_until_it_is_small():
    duel = fight("Abb...... .bb......", A=armed(5), b="Ochre Jelly")
    duel("damage b 1", "attack A b dice 12", "answer split", "next", "use b Split", "next")
    jellies = sorted((c.size, c.hp) for c in duel.game.scene.creatures if c.name.startswith("Ochre"))
    assert jellies == [("medium", 25), ("small", 12), ("small", 12)]
    duel("next", "next", "attack A b dice 12")
    assert not duel.options


def test_a_treant_wakes_two_trees_which_stop_when_it_dies():
    duel = fight("aaa.....B aaa...... aaa......", a="Treant")
    duel('use a "Animate Trees" 0,3', 'use a "Animate Another" 4,3')
    assert [c.hp for c in duel.game.scene.creatures if "Tree" in c.name] == [138, 138]
    duel("damage a 999")
    assert len(duel.game.scene.creatures) == 2


def test_an_octopus_leaves_its_ink_behind_and_swims_off_out_of_turn():
    duel = fight("Ac......B", c="Octopus")
    duel("condition c underwater", "next", "answer ink_cloud", 'use c "Release the Ink" at 1,0', "move c 5,2")
    assert (duel.at("c"), duel.game.scene.areas[0].squares) == ((5, 2), ((1, 0),))


def test_a_mound_carries_the_engulfed_at_full_speed():
    duel = fight("aaB...... aa.......", a="Shambling Mound")
    duel("use a Engulf B dice 1", "move a 6,0")
    assert duel.at("B")[0] >= 6


def test_a_shield_guardian_turns_a_hit_from_its_neighbour_and_goes_on_guarding():
    swordsman = HERO | {"attacks_per_action": 3, "attacks": arms(("Sword", "5", {"bonus": 5}))}
    duel = fight("Abcc..... ..cc.....", A=swordsman, c="Shield Guardian")
    duel("attack A b dice 13", "answer protection", "attack A b dice 13")  # 18 against 14 + 5
    assert duel.hp("b") == 100
    duel("attack A b dice 14")
    assert duel.hp("b") == 95


def test_a_sphinx_of_wonder_adds_two_to_an_allys_save():
    duel = fight("a.....b.C", a="Sphinx of Wonder")
    duel("save b wis 12 dice 10")
    duel(f"answer {duel.options[0]}")
    assert "12 against 12, success" in duel.log
