"""Where one who walks up to attack goes, and with what."""

import pytest

from tests.fights import Fight, arms
from vtt.engine.play.walk_up import WalkUpAndAttack
from vtt.errors import Refusal

MAUL = {"attacks": arms(("Maul", "6", {"bonus": "40"}))}


def walk_up(grid, start="A=20 b=10", rules="skirmish", who="A", **tokens):
    fight = Fight(grid, rules, **{"A": MAUL, "b": {"hp": 60}} | tokens)
    fight(f"start {start}")
    fight.session.do(WalkUpAndAttack(tuple(fight.game.who(name).id for name in who), fight.game.who("b").id))
    return fight


def test_it_goes_round_to_flank_when_that_costs_no_more_actions():
    assert walk_up("....... ....B.. A...b.. ....... .......", "A=20 b=10 B=1")("check A b")["flanking"]


def test_it_does_not_spend_a_second_move_on_a_flank():
    fight = walk_up("........ ........ A....Bb. ........", "A=20 b=10 B=1", "pf2e")
    assert fight.at("A")[0] == 5 and fight.pools("A")["actions"] == 1


def test_it_takes_the_longer_way_that_provokes_nobody():
    fight = walk_up("..c.... A....b. ....... .......", "A=20 b=10 c=1")
    assert "Maul at b" in fight.log and "provokes" not in fight.log


def test_a_reaction_on_the_way_stops_it_before_the_attack():
    fight = walk_up("cA...b", "A=20 b=10 c=1")
    fight("answer no")
    assert "Maul at b" not in fight.log and fight.pools("A")["action"] == 1


def test_one_who_could_not_both_get_there_and_attack_is_refused():
    with pytest.raises(Refusal, match="can't get at b"):
        walk_up("A..........b")


def test_an_archer_shoots_from_where_it_stands():
    fight = walk_up("A...b", A={"attacks": arms(("Bow", "1d8", {"range": 60}))})
    assert fight.at("A") == (0, 0) and "Bow at b" in fight.log


def test_the_rest_of_a_group_keep_their_actions_once_the_target_is_down():
    fight = walk_up("A... B..b", "", "scribe", "AB", B=MAUL, b={"hp": 1})
    while fight.options:
        fight("answer no")
    assert fight.hp("b") <= 0 and sorted(fight.pools(name)["ap"] for name in "AB") == [1, 2]


def test_a_pack_with_threat_for_only_one_to_walk_and_strike_sends_one():
    fight = Fight("A...b ....c", "gloom", A={"hp": 50}, b=MAUL | {"threat": 1}, c=MAUL | {"threat": 1})
    fight("start A=1", "next", "do A interact", "do A interact")
    fight.session.do(WalkUpAndAttack((fight.game.who("b").id, fight.game.who("c").id), fight.game.who("A").id))
    assert "b, Maul at A" in fight.log and fight.at("c") == (4, 1)
