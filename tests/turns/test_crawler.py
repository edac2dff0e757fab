import pytest

from tests.fights import Fight, arms
from vtt.projection.turn.view import turn_marks

TO_ACT = ("next",) * 3
BOMB = arms(("Bomb", "13", {"range": 60, "shape": "blast", "feet": 5, "splash": 5, "tags": ["scatters"]}))


def crawl(grid, **tokens):
    sturdy = {who: {"hp": 100, "slots": 100, **tokens.pop(who, {})} for who in set(grid) if who.isalpha()}
    fight = Fight(grid, "crawler", **sturdy, **tokens)
    fight("start")
    return fight


def test_three_rounds_on_the_second_floor():
    fight = Fight(
        "A.m.. B....",
        "crawler",
        A={
            "hp": 40,
            "dr": 1,
            "str_mod": 3,
            "dex_mod": 1,
            "con_mod": 2,
            "attacks": arms(("Bat", "1d8", {"bonus": "2"})),
        },
        B={"hp": 30, "healing": "2d4"},
        m={"hp": 50, "attacks": arms(("Bite", "2d10"))},
    )
    fight("number floor 2", "start", "move m 1,0", "attack m A", "next", "do A evade", "next dice 9")
    fight("answer intervene dice 2")  # 9 + 1 misses 12 by 2, and B's die makes it up
    assert fight.hp("A") == 40 and [fight.pools(who)["actions"] for who in "AB"] == [1, 1]
    fight("next", "do B call_play A dice 2 4", "attack A m dice 14 5")
    assert fight.hp("m") == 40  # 14 + 5 beats 12 without the play: 5 + 3, + its 4 = two slots of 5

    fight("next", "next", "attack m A", "attack m A", "next", "do A evade", "next dice 1 10 10 5 4 3")
    fight("answer no")  # B could still save the second Evade, with a 6
    assert fight.hp("A") == 0  # 20 doubled - 1 fills nine slots of 4, and then 7 - 1 fills the last
    assert fight.level("A", "dying") == 2 and "major injury" in fight.conditions("A")
    fight("next", "do B heal A dice 2 2", "attack A m dice 20 4 4")
    assert fight.hp("m") == 30  # healed in the round of the drop, A still had an Action: twice the dice, + 3

    fight("next", "next")
    assert fight.when == (3, "declare") and fight.pools("A")["actions"] == 2


def test_every_step_is_a_phase_even_when_it_is_empty():
    fight, seen = crawl("A"), []
    for _ in range(6):
        seen.append((*fight.when, fight.ready))
        fight("next")
    assert seen == [
        (1, "declare", []),
        (1, "react", ["A"]),
        (1, "resolve", []),
        (1, "act", ["A"]),
        (1, "clean up", []),
        (2, "declare", []),
    ]


def test_surprising_the_mobs_gives_one_action_once():
    fight = Fight("Ab", "crawler")
    fight("start surprised foes")
    assert fight.when == (1, "surprise") and fight.pools("A")["actions"] == 1
    fight("attack A b dice 5", "next")
    assert fight.when == (1, "declare") and fight.pools("A")["actions"] == 2
    fight(*["next"] * 5)
    assert fight.when == (2, "declare")


def test_the_party_mixes_its_actions_and_a_move_is_20_ft_and_a_step():
    fight = crawl("A............. B............b")
    fight(*TO_ACT, "move A 6,0", "move B 3,1", "move A 12,0")
    assert [fight.pools(who)["actions"] for who in "AB"] == [0, 1]
    fight.refuses("move A 13,0", "0 ft of movement")


def test_a_step_comes_with_each_action_before_it_or_after():
    fight = crawl("A..b ....")
    fight(*TO_ACT, "move A 2,0", "attack A b dice 5")
    assert fight.pools("A") == {"actions": 1, "movement": 0}
    fight("attack A b dice 5", "move A 0,0")
    fight.refuses("move A 1,0", "0 ft of movement")


def test_only_interrupts_are_taken_in_the_react_phase():
    fight = crawl("Ab ..")
    fight("next")
    fight.refuses("attack A b", "isn't done in the react phase")
    fight("do A evade", "move A 0,1")
    assert fight.at("A") == (0, 1)


def test_an_interrupt_may_have_its_step_first_but_no_move():
    mend = {"name": "Mend", "like": "healing", "on_hit": [{"to": "target", "heal": "10"}]}
    fight = Fight("bA..C...", "crawler", A={"hp": 100}, C={"abilities": [mend]})
    fight("start", "damage A 50", "attack b A", "next")
    fight.refuses("move C 7,0", "10 ft of movement")
    fight("move C 2,0")
    fight.refuses("move C 3,0", "0 ft of movement")
    fight("use C Mend A")
    assert (fight.hp("A"), fight.pools("C")) == (60, {"actions": 1, "movement": 0})


def test_what_is_not_evaded_hits_without_a_roll_and_is_drawn_until_then():
    fight = crawl("Ab", b={"attacks": arms(("Claw", "7"))})
    fight("attack b A")
    assert fight.hp("A") == 100 and len(turn_marks(fight.game, {1, 2})) == 1
    assert turn_marks(fight.game, {1}) == ()
    fight("next", "next")
    assert fight.hp("A") == 93 and fight.game.dice_rolled == 0 and turn_marks(fight.game, {1, 2}) == ()


@pytest.mark.parametrize(
    ("face", "lost", "gains"),
    [(20, 0, "opening"), (11, 0, ""), (10, 7, ""), (2, 7, ""), (1, 14, "major injury")],
)
def test_the_degrees_of_an_evade(face, lost, gains):
    fight = crawl("Ab", b={"attacks": arms(("Claw", "7"))})
    fight("attack b A", "next", "do A evade", f"next dice {face}")
    assert fight.hp("A") == 100 - lost and fight.conditions("A") == {"evading", gains} - {""}


def test_failing_an_evade_by_10_adds_the_floor_and_an_injury():
    fight = crawl("Ab", b={"attacks": arms(("Claw", "7"))})
    fight("number floor 3", "attack b A", "next", "do A evade", "next dice 3")
    assert fight.hp("A") == 90 and "minor injury" in fight.conditions("A")


def test_a_fine_evade_gives_advantage_on_the_next_attack_against_that_mob_only():
    fight = crawl("cAb", A={"dex_mod": 5})
    fight("attack b A", "next", "do A evade", "next dice 16", "next")
    assert (fight.modifiers("A b"), fight.modifiers("A c")) == ({"opening"}, set())
    fight("attack A b dice 3 3")
    assert fight.modifiers("A b") == set()


def test_a_catcher_takes_the_attack_and_cannot_evade_it():
    fight = crawl("BAb", b={"attacks": arms(("Claw", "7"))}, B={"catcher": True})
    fight("attack b A", "next", "do B evade", "do B catch A", "next")
    assert (fight.hp("A"), fight.hp("B")) == (100, 93)


def test_a_taunt_draws_all_of_a_mobs_attacks():
    fight = crawl("BAb ...", b={"attacks": arms(("Claw", "7"))})
    fight("attack b A", "attack b A", "next", "do B taunt b dice 11", "next")
    assert (fight.hp("A"), fight.hp("B")) == (100, 86)


def test_splash_and_evade_each_halve_before_damage_reduction_and_a_step_is_no_escape():
    fight = crawl(
        ".......b ........ .ABC.... .D...... ........", b={"attacks": BOMB}, **{who: {"dr": 1} for who in "ABCD"}
    )
    fight("attack b at 1.5,2.5", "next", "do B evade", "do C evade", "do D evade", "move D 0,4", "next dice 15 2 15")
    assert [100 - fight.hp(who) for who in "ABCD"] == [12, 5, 2, 12]


def test_an_area_is_one_roll_and_a_miss_does_nothing_unless_it_scatters():
    fight = Fight("A....bc...", "crawler", A={"attacks": BOMB}, b={"hp": 20}, c={"hp": 20})
    fight("attack A b dice 11")
    assert (fight.hp("b"), fight.hp("c")) == (8, 8)
    fight("undo", "attack A b dice 5 3 3")  # three squares east: c is in the splash
    assert (fight.hp("b"), fight.hp("c")) == (20, 14)


@pytest.mark.parametrize(
    ("grid", "tokens", "modifier"),
    [
        ("Abbbb .bbbb .bbbb .bbbb", {"A": {"size": "small"}}, "much_larger"),
        ("bAAA .AAA .AAA", {"b": {"size": "tiny"}}, "much_smaller"),
        ("Ab", {"A": {"elevation": 5}}, "high_ground"),
        ("Ab", {"b": {"conditions": ["blinded"]}}, "unseen"),
        ("Ab", {"b": {"conditions": ["invisible"]}}, "target_unseen"),
        ("A=b", {"A": {"attacks": arms(("Sling", "1d4", {"range": 30}))}}, "cover"),
        ("cA.b", {"A": {"attacks": arms(("Sling", "1d4", {"range": 30}))}}, "crowded"),
        ("A=b", {"A": {"attacks": arms(("Pike", "1d4", {"tags": ["reach"]}))}}, None),
    ],
)
def test_advantage_and_disadvantage_come_from_the_map(grid, tokens, modifier):
    assert Fight(grid, "crawler", **tokens).modifiers("A b") == {modifier} - {None}


@pytest.mark.parametrize(
    ("token", "line", "hp"),
    [
        ({}, "11", 32),
        ({}, "3", 40),
        ({"hp": 25}, "7", 19),
        ({"dr": 2, "resist": ["fire"]}, "19 fire", 32),
        ({"resist": ["fire"], "vulnerable": ["fire"], "slots": 40}, "7 fire", 34),
        ({"immune": ["fire"]}, "30 fire", 40),
        ({"dr": 4, "immune": ["fire"]}, "20 fire,ice", 32),
    ],
)
def test_damage_goes_through_the_defences_and_then_fills_whole_slots(token, line, hp):
    fight = Fight("A", "crawler", A={"hp": 40, **token})
    fight(f"damage A {line}")
    assert fight.hp("A") == hp


def test_the_dying_countdown_falls_at_each_clean_up_and_each_hit():
    fight = crawl("Ab", A={"con_mod": 3, "slots": 10})
    fight("damage A 100", "damage A 10")
    assert fight.level("A", "dying") == 2
    fight(*["next"] * 4)
    assert fight.level("A", "dying") == 1
    fight("heal A 5")
    assert "dying" in fight.conditions("A")
    fight("undo", *["next"] * 5)
    assert fight.conditions("A") == {"dead"}


def test_a_crawler_healed_in_a_later_round_has_that_rounds_actions():
    fight = crawl("Ab")
    fight("damage A 100", *["next"] * 5, "heal A 10")
    assert fight.pools("A")["actions"] == 2


def test_a_hit_too_small_for_a_slot_still_counts_down_the_dying():
    fight = Fight("A", "crawler", A={"hp": 100})
    assert fight("damage A 100", "damage A 3", "show A")["levels"] == {"dying": 2}


def test_a_catcher_steps_into_position():
    fight = crawl("bA..C", C={"catcher": True})
    fight("attack b A", "next", "do C catch A")
    assert fight.at("C") == (2, 0)


def test_an_areas_forecast_adds_up_everyone_caught():
    bomb = [BOMB[0] | {"tags": []}]
    fight = Fight("A....b.c..", "crawler", A={"attacks": bomb}, b={"hp": 99, "slots": 99}, c={"hp": 99, "slots": 99})
    assert fight("odds A b")["expected"] == pytest.approx(0.5 * (13 + 6))
