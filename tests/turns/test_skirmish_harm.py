"""Damage, the elements, conditions and dying under skirmish."""

import pytest

from tests.fights import Fight, arms, duel
from vtt.engine.play.actions import TakeOffer
from vtt.projection.turn.view import forecast


@pytest.mark.parametrize(
    ("dr", "line", "lost"),
    [
        (3, "5", 2),
        (3, "5 fire", 2),
        (3, "5 poison", 2),
        (9, "5", 0),
        (-2, "5", 7),
        (3, "5 bleeding", 5),
        (-2, "5 radiance", 5),
    ],
)
def test_damage_reduction(dr, line, lost):
    fight = Fight("b", b={"dr": dr})
    fight(f"damage b {line}")
    assert fight.hp("b") == 10 - lost


def test_lingering_poison_burning_bleeding_and_radiance_bypass_damage_reduction():
    fight = duel(A={"dr": 9}, b={"dr": 9})
    fight("condition b bleeding 2", "condition b burning", "condition b poisoned 2", "condition b radiance 3")
    fight("next dice 7 1 2")
    assert (fight.hp("b"), fight.hp("A")) == (40 - 2 - 7 - 3, 37)
    assert "poisoned" not in fight.conditions("b")
    fight("heal b 1", "do b put_out")
    assert fight.conditions("b") == {"radiance"}


def test_each_top_face_of_poison_lingers_and_can_linger_again():
    fight = duel()
    fight("damage b 4d4 poison dice 4 4 1 1", "next dice 4 2")
    assert fight.hp("b") == 24 and fight.level("b", "poisoned") == 1


def test_acid_lowers_damage_reduction_until_healed():
    fight = duel(b={"dr": 1})
    fight("damage b 2d6 acid dice 6 6")
    assert fight("show b")["dr"] == -1
    assert fight("heal b 1", "show b")["dr"] == 1


def test_cold_slows_for_one_round():
    fight = duel()
    fight("damage b 2d8 cold dice 8 8", "next")
    assert fight.pools("b")["movement"] == 20
    assert fight("next", "show b")["speed"] == 30


def test_lightning_arcs_to_the_next_closest_and_can_arc_again():
    fight = Fight(
        "A....bc..d",
        A={"attacks": arms(("Bolt", "1d10", {"range": 60, "damage_type": "lightning"}))},
        b={"hp": 30},
        c={"hp": 30},
    )
    fight("attack A b dice 15 10 10 3")
    assert [fight.hp(who) for who in "Abcd"] == [10, 17, 20, 10]


def test_fire_adds_a_die_for_each_12_and_meets_damage_reduction_once():
    fight = duel(b={"dr": 2})
    fight("damage b 2d12 fire dice 12 1 12 5")
    assert fight.hp("b") == 12


@pytest.mark.parametrize(
    ("level", "speed", "roll"), [(1, 30, "1d20-1"), (3, 15, "1d20-3"), (4, 15, "2d20kl1-4"), (5, 5, "2d20kl1-5")]
)
def test_exhaustion_piles_up(level, speed, roll):
    fight = Fight("Ab")
    fight(*["condition A exhausted"] * level)
    assert (fight("show A")["speed"], fight("odds A b")["roll"]) == (speed, roll)


def test_a_failed_endurance_test_exhausts_and_the_sixth_level_incapacitates():
    fight = duel()
    fight("condition A exhausted 5", "do A endurance_test dice 14 14")
    fight.refuses("attack A b", "can't act")


def test_suffocation_follows_held_breath_and_its_exhaustion_goes_with_the_first_breath():
    fight = duel(A={"vitality": -1, "conditions": ["exhausted"]})
    fight("do A hold_breath", *["next"] * 14)
    assert fight.level("A", "exhausted") == 3
    fight("do A breathe")
    assert fight("show A")["levels"] == {"exhausted": 1}


def test_a_ward_takes_hits_in_place_of_hit_points():
    fight = Fight("b")
    fight("condition b warded 2", "damage b 9", "damage b 9", "damage b 3")
    assert fight.hp("b") == 7 and fight.conditions("b") == set()


def test_the_confused_stagger_and_lose_the_turn():
    fight = duel("A.b.", b={"conditions": ["confused"]})
    fight("next dice 3")
    assert fight.at("b") == (3, 0) and fight.ready == ["A"]


def test_the_enraged_only_attack_in_melee_with_strength_alone():
    fight = duel(A={"strength": 2, "conditions": ["enraged"], "attacks": arms(("Axe", "1d8+3", {"bonus": "5"}))})
    fight.refuses("do A trip b", "can only attack in melee")
    assert [fight("odds A b")[key] for key in ("roll", "damage")] == ["1d20+2", "1d8+2"]


@pytest.mark.parametrize(("recovery", "face", "lives"), [(1, 6, True), (1, 5, False), (3, 4, True), (3, 3, False)])
def test_the_dying_roll_comes_a_full_round_after_the_drop(recovery, face, lives):
    fight = duel("Ab.C", A={"recovery": recovery})
    fight("next", "damage A 40", "next")
    assert "dying" in fight.conditions("A")
    fight(f"next dice {face}")
    shown = fight("show A")
    assert (shown["hp"], shown["vitality"], "dead" in shown["conditions"]) == (lives, lives, not lives)


@pytest.mark.parametrize(
    ("dice", "switch", "stepped"),
    [("2d6+1", "larger", "2d8+1"), ("1d12", "larger", "1d12"), ("1d8", "smaller", "1d6"), ("1d4", "smaller", "1d4")],
)
def test_the_gm_can_step_the_damage_dice_between_d4_and_d12(dice, switch, stepped):
    game = Fight("Ab", A={"attacks": arms(("Axe", dice))}).game
    attack = TakeOffer(game.who("A").id, "attack", game.who("b").id, switches={f"{switch}_dice": True})
    assert forecast(game, attack).damage == stepped
