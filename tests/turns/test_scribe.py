import pytest

from tests.fights import Fight, arms
from tests.sketches import table
from vtt.advice.routes.finding import route
from vtt.tactics.distance import distance

BOW = arms(("Bow", "1d8", {"range": 60, "damage_type": "piercing"}))


def scribe(grid, start="start", **tokens):
    fight = Fight(grid, "scribe", **tokens)
    fight(start)
    return fight


def test_three_rounds_against_a_goblin():
    fight = scribe(
        "Ag...... ........ B.......",
        A={"hp": 14, "body": 2, "attacks": arms(("Sword", "1d8", {"damage_type": "slashing"}))},
        B={"mind": 3, "attacks": BOW},
        g={"hp": 20, "body": 1, "temp_hp": 3},
    )
    assert fight.ready == ["A", "B", "g"]
    fight("attack A g dice 9 5")  # 9 + 2 reaches 10 + 1: 5 + 2, and the temporary points go first
    assert fight.hp("g") == 16 and fight.ready == ["A"]
    fight("attack A g dice 18 7 4")  # Misfortune keeps the 7, a Setback: the listed 4 only
    fight("next g", "move g 5,0", "answer intercept dice 12 1")  # A kept one AP
    assert (fight.hp("g"), fight.at("g"), fight.pools("A")["ap"], fight.pools("g")["ap"]) == (9, (5, 0), 0, 2)
    fight("next", "do B ready when it comes back", "next")

    assert fight.when[0] == 2 and fight.pools("B")["ap"] == 3
    fight("conflict A g dice 10 11")  # 12 each, and A has the higher trait
    assert fight.ready == ["A", "B"]
    fight("do A defend", "next g", "move g 1,0", "attack B g dice 8 2")
    assert fight.hp("g") == 4 and fight.pools("B")["ap"] == 3
    fight("attack g A dice 9")  # 10 against 10 + 2 + 2 fails by 4
    assert fight.hp("A") == 14
    fight("next", "next")

    fight("attack A g dice 15 2")
    assert fight.when[0] == 3 and fight.conditions("g") == {"staggered"}
    fight("do A dispatch g dice 15 15")
    assert fight.conditions("g") == {"defeated"}
    fight.refuses("heal g 5", "can't be healed")


def test_anyone_may_go_next_but_nobody_twice():
    fight = scribe("A.b.C")
    fight("next C")
    fight.refuses("move A 1,0", "isn't A's turn")
    fight("next b")
    fight.refuses("next C", "has had a turn")
    fight("next A", "next A")
    assert (fight.when[0], fight.ready) == (2, ["A"])


def test_initiative_orders_only_those_in_conflict_and_only_once():
    fight = scribe("A.b", "start A=5 b=15")
    assert fight.ready == ["b"]
    fight.refuses("next A", "b comes before A")
    fight("next")
    assert fight.ready == ["A"]
    fight("next")
    assert (fight.when[0], fight.ready) == (2, ["A", "b"])


def test_the_winner_of_a_conflict_goes_before_a_turn_that_has_begun():
    fight = scribe("A..b")
    fight("move A 1,0", "conflict A=3 b=9")
    assert fight.ready == ["b"]
    fight("next")
    assert fight.ready == ["A"] and fight.pools("A")["ap"] == 2


def test_delay_puts_the_turn_and_its_start_right_after_another():
    fight = scribe("A.b.C", "start A=15 b=10 C=5")
    fight("condition A marked until start", "do A delay b")
    assert fight.ready == ["b"] and fight.conditions("A") == {"marked"}
    fight("next")
    assert fight.ready == ["A"]
    fight("move A 1,0")
    assert fight.conditions("A") == set()


def test_each_move_line_is_an_action_and_step_goes_on_with_it():
    fight = scribe("A............. .............b")
    fight("move A 2,0", "step A 6,0")
    assert fight.pools("A")["ap"] == 2
    fight("move A 7,0", "move A 8,0")
    fight.refuses("move A 9,0", "0 ft of movement")


def test_a_move_may_end_on_an_ally_but_the_turn_may_not():
    fight = scribe("AB. ..b")
    fight("move A 1,0")
    fight.refuses("next", "can't end a turn in B's space")


@pytest.mark.parametrize(("dice", "at"), [("12 11", (2, 0)), ("11 11", (0, 0)), ("3 11", (0, 0))])
def test_break_through_is_a_contest_and_one_ap_with_its_move(dice, at):
    fight = scribe("Ab.")
    fight(f"do A break_through b dice {dice}")
    assert fight.at("A") == at and fight.pools("A")["ap"] == 2


def test_flanking_cover_and_peeking():
    assert Fight("AbB", "scribe")("odds A b")["defence"] == "Defense 8"
    fight = scribe("A..... ..#... ..#... ...... ...d..", A={"attacks": BOW}, d={"attacks": BOW})
    assert fight.modifiers("A d") == {"greater_cover"}
    open_ground = scribe("A..d")
    open_ground.refuses("do A peek", "greater cover")
    fight("force do A peek")
    assert fight("odds A d")["roll"] == "1d20"
    fight("move A 1,0")
    assert "peeking" not in fight.conditions("A")


def test_glass_lets_sight_through_and_stops_an_attack():
    fight = Fight("A.b", "scribe", walls=[((1, 0), (1, 1), "window")], A={"attacks": BOW})
    assert fight("sees A b")["sees"]
    fight.refuses("attack A b", "total cover")


def test_a_grappled_creature_shares_the_space_until_it_escapes():
    fight = scribe("..Ab ....")
    fight("do A grapple b dice 12 3", "move A 0,0")
    assert fight.at("b") == (0, 0)
    fight("next", "do b escape A dice 15 3")
    assert fight.conditions("b") == set() and fight.at("b") != (0, 0)


def test_a_mount_shares_its_riders_turn_and_acts_on_command():
    fight = scribe("AHH....... .HH......b")
    fight("do A ride H")
    fight.refuses("move H 5,0", "isn't H's turn")
    fight("do A command H dice 12", "move A 5,0")
    assert fight.at("A") == fight.at("H") == (5, 0) and fight.pools("H")["ap"] == 2
    fight("next")
    assert fight.ready == ["b"]
    fight("next")
    assert fight.when[0] == 2


def test_a_summon_obeys_without_a_check_and_has_only_its_own_points():
    fight = Fight("ASb", "scribe", S={"starting_ap": 1})
    fight("summon S A", "start")
    assert fight.ready == ["A", "b"]
    fight("do A command S")
    assert fight.game.dice_rolled == 0 and fight.ready == ["A", "S"]
    fight("attack S b dice 2")
    fight.refuses("attack S b", "no AP left")


def test_a_movable_area_costs_one_ap_to_move_and_one_save_a_turn():
    fight = scribe("A....... .......b", b={"hp": 30})
    fight("linger blast 5 at 1.5,1.5 from A damage 6 fire save body 12 named Flames", "linger move 1 5.5,1.5")
    assert fight.pools("A")["ap"] == 2
    fight("next", "move b 6,1 7,1 6,1 dice 2")
    assert fight.hp("b") == 24
    fight("next", "next b dice 10")  # starting there: a Setback halves it
    assert fight.hp("b") == 21


def test_detection_is_kept_for_each_observer():
    fight = scribe("b=A.c", A={"attacks": BOW})
    fight("do A hide dice 12")
    assert (fight.modifiers("b A") >= {"unobserved"}, "unobserved" in fight.modifiers("c A")) == (True, False)
    fight("detect A undetected by b", "next b", "do b search dice 10")
    assert fight.game.who("A").detection == {1: "unobserved"}
    fight("do b search dice 12")
    assert fight.game.who("A").detection == {}


def test_sneaking_is_half_speed_and_walking_openly_ends_hiding():
    fight = scribe("b=A.......")
    fight("do A hide dice 10", "do A sneak dice 12", "move A 5,0")
    assert "hidden" in fight.conditions("A") and fight.pools("A")["ap"] == 1
    fight("move A 6,0")
    assert fight.game.who("A").detection == {}


def test_a_flier_must_move_or_hover_and_may_arrest_its_fall():
    flier = {"elevation": 20, "speeds": {"fly": 30}}
    fight = scribe("A.b.C", A=flier, C={**flier, "hover": True})
    fight("next C", "next A", "next")
    assert fight.options == ["fall_arrest", "decline"]
    fight("answer no dice 3 4")
    assert [(fight(f"show {who}")["elevation"], fight.hp(who)) for who in "AC"] == [(0, 3), (20, 10)]
    fight("undo", "answer fall_arrest dice 16")
    assert (fight("show A")["elevation"], fight.hp("A")) == (20, 10)


def test_under_water_fire_fails_ranges_shrink_and_only_piercing_is_unhindered():
    wet = {"conditions": ["submerged"]}
    weapons = arms(("Club", "1d4"), ("Torch", "1d4", {"damage_type": "fire"})) + BOW
    fight = Fight("Ab......c", "scribe", A={**wet, "attacks": weapons}, b=wet, c={**wet, "aquatic": True})
    assert fight.modifiers("A b") == {"submerged", "off_guard"}
    assert "submerged" not in fight.modifiers("A b with Bow") and "off_guard" not in fight.modifiers("A c with Bow")
    fight.refuses("attack A b with Torch", "A is submerged")
    fight.refuses("attack A c with Bow", "carries 30 ft")
    assert fight("damage b 7 fire", "show b")["hp"] == 7


def test_a_shape_is_taken_and_left_and_hit_points_stay():
    fight = Fight("A..WW ...WW", "scribe", W={"speed": 50})
    fight("damage A 3", "shift A W")
    assert [fight("show A")[key] for key in ("size", "speed", "hp")] == ["large", 50, 7]
    assert fight("do A revert", "show A")["size"] == "medium"


def test_a_sensor_has_no_turn_and_cannot_be_attacked():
    fight = scribe("ASb", S={"conditions": ["sensor"]})
    assert fight.ready == ["A", "b"]
    fight.refuses("attack b S", "no body")


@pytest.mark.parametrize(
    ("token", "line", "key", "value"),
    [
        ({"absorb": ["fire"], "immune": ["fire"]}, "4 fire", "hp", 14),
        ({"immune": ["fire"], "vulnerable": ["fire"]}, "4 fire", "hp", 10),
        ({"vulnerable": ["fire"], "resist": ["fire"]}, "7 fire", "hp", 3),
        ({"resist": ["wound"]}, "7 slashing", "hp", 7),
        ({"element": "fire"}, "3 water", "hp", 4),
        ({}, "4 vital", "hp", 14),
        ({}, "4 void", "hp", 6),
        ({"undead": True}, "4 vital", "hp", 6),
        ({"undead": True}, "4 void", "hp", 14),
        ({"soul": 5}, "3 aether", "soul", 2),
        ({"mind": 5}, "3 dread", "mind", 2),
        ({"body": 5}, "3 nether", "body", 2),
    ],
)
def test_susceptibilities_and_energies(token, line, key, value):
    fight = Fight("A", "scribe", A={"hp": 20, **token})
    assert fight("damage A 10", f"damage A {line}", "show A")[key] == value


def test_temporary_hit_points_do_not_stack_and_healing_does_not_restore_them():
    fight = Fight("A", "scribe")
    assert fight("temp A 5", "temp A 3", "show A")["temp_hp"] == 5
    assert fight("temp A 3 replace", "damage A 2", "heal A 9", "show A")["temp_hp"] == 1


def test_a_rider_strikes_from_anywhere_in_its_mounts_space():
    fight = scribe("ABBBc .BBB. .BBB.")
    fight("do A ride B", "attack A c dice 15 3")
    assert fight.hp("c") == 7


def test_a_rider_is_reached_and_measured_anywhere_in_its_mounts_space():
    fight = scribe("ABBBc .BBB. .BBB.")
    fight("do A ride B", "next c")
    rider, foe = fight.game.who("A"), fight.game.who("c")
    assert distance(fight.game, rider, foe) == distance(fight.game, foe, rider) == 5
    fight("attack c A dice 15 3")
    assert fight.hp("A") == 7


@pytest.mark.parametrize(("speeds", "feet"), [({}, 20), ({"swim": 30}, 10)])
def test_under_water_every_square_is_difficult_without_a_swim_speed(speeds, feet):
    game = Fight("A..", "scribe", A={"conditions": ["submerged"]}).game
    assert route(game, game.who("A").but(speeds=speeds), [(2, 0)]).feet == feet


def test_a_rider_threatens_and_flanks_from_the_whole_of_its_mounts_space():
    say = table("ABBB...... .BBB...... .BBBcC....", "scribe", B={"reach": 0}, C={"reach": 5})
    say("start", "next A", "do A ride B")
    assert say("check A c")["flanking"] and say("check C c")["flanking"]
    assert "A" in say("route c 9,0")["provokes"]
