"""Acting on another's turn: opportunities, defences, help and readied actions."""

import pytest

from tests.interactions import TO_ACT, armed, crawler, frames, gloom, scribe, skirmish

MACE = armed("Mace", "6")


def test_a_chill_from_an_opportunity_attack_cuts_the_move_short():
    fight = skirmish("......Ab", b=armed("Frost", "2d8", damage_type="cold"))
    fight("move A 0,0", "answer yes dice 12", "answer no dice 8 8")
    assert fight.at("A") == (2, 0)  # two top faces leave 20 of the 30 ft


@pytest.mark.parametrize("skill", ["dodge", "acrobatics"])
def test_either_dodge_or_acrobatics_disengages(skill):
    fight = skirmish("..Ab", A={skill: 4}, b=MACE)
    fight("do A disengage b dice 9 12", "move A 0,0")  # 9 + 4 against 12
    assert (fight.at("A"), fight.options) == ((0, 0), None)


def test_disengaging_is_no_guard_against_an_enemy_met_further_on():
    fight = skirmish(".....Ab ..c....", b=MACE, c=MACE)
    fight("do A disengage b dice 14 6")
    assert fight("route A 0,0")["provokes"] == ["c"]


@pytest.mark.parametrize(("hp", "lost"), [(6, 0), (7, 3)])
def test_a_shot_that_provokes_is_lost_if_the_shooter_drops(hp, lost):
    fight = skirmish("c..Ab", A={**armed("Sling", "3", range=30), "hp": hp}, b=MACE)
    fight("attack A c", "answer yes dice 12", "answer no dice 12")
    assert (fight.hp("A"), fight.hp("c")) == (hp - 6, 50 - lost)


def test_one_who_stands_up_is_struck_while_still_prone():
    fight = skirmish("Ab", A={"speed": 40, "conditions": ["prone"]}, b=MACE)
    fight("do A stand", "answer yes dice 4 12")  # only advantage reaches the 12
    assert (fight.hp("A"), fight.conditions("A"), fight.pools("A")["movement"]) == (44, set(), 20)


def test_undo_returns_first_the_reaction_and_then_the_move_that_provoked_it():
    fight = skirmish("...Ab", b=MACE)
    fight("move A 0,0", "answer yes dice 12")
    assert fight.pools("b")["reaction"] == 0
    fight("undo")
    assert fight.pools("b")["reaction"] == 1 and fight.options == ["opportunity_attack:0", "decline"]
    fight("undo")
    assert (fight.options, fight.at("A"), fight("reachable A")["feet"]) == (None, (3, 0), 30)


def test_every_exit_from_reach_can_be_intercepted():
    fight = scribe("..bA ....", A=MACE)
    fight("move b 1,0 2,1 0,1", "answer intercept dice 13", "answer intercept dice 13")
    assert (fight.hp("b"), fight.pools("A")["ap"], fight.at("b")) == (38, 1, (0, 1))


def test_an_intercept_counts_as_a_further_attack_on_ones_own_turn():
    fight = scribe("....bA", A={**MACE, "body": 1})
    fight("do b ready when struck", "next A", "attack A b dice 13", "move b 0,0", "answer intercept dice 17 3")
    assert fight.hp("b") == 43  # 6 + 1 the first time, and then Misfortune keeps the 3


def test_an_intercept_that_staggers_ends_the_move_before_its_first_step():
    fight = scribe("....bA", A=MACE, b={"hp": 6})
    fight("move b 0,0", "answer intercept dice 13")
    assert (fight.at("b"), fight.conditions("b")) == ((4, 0), {"staggered"})


def test_a_spell_cast_on_anothers_turn_is_paid_from_the_same_points():
    fight = scribe("b..A")
    fight("next b", "do A cast 2")
    assert (fight.pools("A")["ap"], fight.ready) == (1, ["b"])


def test_readying_is_the_first_thing_in_a_turn_or_not_done():
    fight = scribe("b..A")
    fight("move A 2,0")
    fight.refuses("do A ready when it nears", "not yet done anything")


def test_a_readied_action_carries_into_the_next_round_and_is_already_paid_for():
    fight = scribe("b..A", A=MACE)
    fight("next b", "next A", "do A ready when it nears", "next", "next b", "move b 2,0", "attack A b dice 13")
    assert (fight.when[0], fight.hp("b"), fight.pools("A")["ap"], fight.conditions("A")) == (2, 44, 3, set())


@pytest.mark.parametrize(("face", "die", "lost"), [(10, 1, 6), (7, 4, 6), (7, 3, 0)])
def test_an_ally_intervenes_from_any_distance_on_any_miss_that_a_d6_could_mend(face, die, lost):
    fight = crawler("B.....Ac", A=MACE)
    fight(*TO_ACT, f"attack A c dice {face}", f"answer yes dice {die}")  # Evade is 10 + the floor
    assert (fight.hp("c"), fight.pools("B")["actions"]) == (50 - lost, 1)


@pytest.mark.parametrize(
    ("skilled", "walls", "because"),
    [(False, [], "has catcher"), (True, [((1, 0), (1, 1))], "can't step beside A")],
    ids=["no skill", "a wall"],
)
def test_catching_takes_the_skill_and_a_way_to_the_ally(skilled, walls, because):
    fight = crawler("BAc", B={"catcher": skilled}, walls=walls)
    fight("attack c A", "next")
    fight.refuses("do B catch A", because)


def test_a_catcher_still_evades_what_was_aimed_at_itself():
    fight = crawler("dBAc", B={"catcher": True}, c=MACE, d=armed("Sting", "3"))
    fight("attack d B", "attack c A", "next", "do B evade", "do B catch A", "next dice 16")
    assert (fight.hp("A"), fight.hp("B")) == (50, 44)


def test_a_taunt_does_not_lengthen_a_mobs_reach():
    fight = crawler("B.....cA", c=MACE, walls=[((3, 0), (3, 1), "bars")])
    fight("attack c A", "next", "do B taunt c dice 13", "next")
    assert fight.hp("B") == 50


@pytest.mark.parametrize(("face", "lost"), [(9, 6), (19, 6 + 5)])
def test_a_called_play_helps_the_check_or_the_damage_and_never_both(face, lost):
    fight = crawler("B.Ac", A=MACE)
    fight("number floor 2", *TO_ACT, "do B call_play A dice 5 1", f"attack A c dice {face}")
    assert fight.hp("c") == 50 - lost  # against 12: 19 + 5 would be a success by 10, and add the floor


def test_nobody_calls_a_play_for_themselves():
    fight = crawler("B.Ac")
    fight(*TO_ACT)
    fight.refuses("do B call_play B", "another creature")


@pytest.mark.parametrize(
    ("lines", "lost"),
    [(("attack c A dice 19", "answer dodge dice 9"), 9 - 1 - 4), (("attack c A dice 20 9 2",), 9 + 2)],
)
def test_a_dodge_is_armour_and_so_is_not_offered_against_a_critical(lines, lost):
    fight = gloom("cA", A={"quick": 4, "armour": 1}, c=armed("Axe", "1d10"))
    fight("next", *lines)
    assert fight.hp("A") == 50 - lost and fight.options is None


@pytest.mark.parametrize(("quick", "gains", "roll"), [(6, set(), "1d20"), (5, {"prone"}, "2d20kh1")])
def test_a_dodge_that_lets_damage_through_leaves_the_dodger_open(quick, gains, roll):
    fight = gloom("cA", A={"quick": quick}, c=MACE)
    fight("next", "attack c A dice 16", "answer dodge")
    assert (fight.conditions("A"), fight("odds c A")["roll"]) == (gains, roll)


def test_the_reaction_frame_buys_one_frame_of_movement():
    fight = frames("aB...")
    fight.refuses("move B 4,0", "B has 10 ft")  # a frame is a third of 30 ft
    fight("move B 3,0")
    assert (fight.at("B"), fight.pools("B")["reaction"]) == ((3, 0), 0)


@pytest.mark.parametrize(
    ("surprise", "conditions", "reacts"), [("", [], True), (" surprised B", [], False), ("", ["blinded"], False)]
)
def test_only_an_attack_that_is_seen_coming_can_be_answered(surprise, conditions, reacts):
    fight = frames("aB", f"start a=12 B=4{surprise}", a=MACE, B={"conditions": conditions})
    fight("attack a B dice 13 13")
    assert (bool(fight.options), fight.hp("B")) == (reacts, 50 if reacts else 44)


def test_frames_are_readied_only_on_ones_own_turn():
    frames("a.B").refuses("do B ready 1", "taking its turn")


def test_each_readied_action_is_taken_once():
    fight = frames("bA", A={**MACE, "turn_length": 5})
    fight("do A ready 2", "do A ready 2", "next", "attack A b dice 13", "attack A b dice 13")
    assert fight.hp("b") == 38
    fight.refuses("attack A b", "1 Reaction left and needs 2")


def test_a_small_reaction_spends_the_reaction_frame_and_keeps_what_was_readied():
    fight = frames("bA", A=MACE)
    fight("do A ready 2", "next", "do A interact")
    assert fight.pools("A")["reaction"] == 0
    fight("attack A b dice 13")
    assert fight.hp("b") == 44


def test_readied_frames_can_all_go_on_movement():
    fight = frames("b.......A")
    fight("do A ready 3", "next", "move A 2,0")
    assert (fight.at("A"), fight.pools("A")["reaction"]) == ((2, 0), 1)


def test_an_answer_to_a_hit_that_is_aimed_at_nobody_is_for_its_user():
    ward = {"label": "Ward", "trigger": "hit", "cost": {"reaction": 1}, "on_hit": [{"to": "target", "temp": "20"}]}
    fight = skirmish("Ab", A={"abilities": [ward]}, b=MACE)
    fight("next", "attack b A dice 15", "answer ward")
    assert [fight(f"show {who}")["temp_hp"] for who in "Ab"] == [14, 0]


def test_an_opportunity_frame_lapses_when_its_giver_goes_on():
    fight = frames("Ab ..", A=MACE)
    fight("do b guard", "attack A b dice 1", "answer use_opportunity", "move A 0,1")
    assert "opportunity" not in fight.conditions("b")
