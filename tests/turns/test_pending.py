"""What waits for an answer: reactions, typed rolls, areas."""

import pytest

from tests.fights import Fight, arms
from vtt.engine.play.move import Move
from vtt.errors import BadLine
from vtt.model.draft import Walked
from vtt.projection.players.turn import public_turn
from vtt.projection.turn.view import turn_view
from vtt.storage.vttmap import load, save


def fleeing(rules="skirmish"):
    """A has gone one square along b's side, and the next would leave it."""
    fight = Fight("A...... b......", rules)
    fight("start A=15 b=10", "move A 1,0 5,0")
    return fight


@pytest.mark.parametrize("rules", ["skirmish", "scribe", "dnd5e"])
def test_a_step_that_provokes_pauses_the_move_there(rules):
    fight = fleeing(rules)
    assert fight.at("A") == (1, 0)
    fight("answer no")
    assert fight.at("A") == (5, 0)


@pytest.mark.parametrize(
    ("change", "ends_at"), [("place A 4,0", (4, 0)), ("place b 6,1", (5, 0)), ("set b hp 0", (5, 0))]
)
def test_a_question_goes_when_an_edit_takes_its_grounds_away(change, ends_at):
    fight = fleeing()
    fight(change)
    assert (fight.options, fight.at("A"), fight.hp("A")) == (None, ends_at, 10)


@pytest.mark.parametrize("answered", [(), ("answer yes",)])
@pytest.mark.parametrize("change", ["place b 1,1", "set b speed 40"])
def test_a_question_that_still_applies_outlasts_an_edit_and_nothing_is_rolled_again(change, answered):
    fight = Fight("A...... b......", A={"dodge": 60}, b={"attacks": arms(("Club", "1d4", {"bonus": "40"}))})
    fight("start A=15 b=10", "move A 1,0 5,0", *answered)
    asked, rolled = fight.options, fight.game.dice_rolled
    fight(change)
    assert asked and (fight.options, fight.game.dice_rolled) == (asked, rolled)


def test_next_declines_what_is_open_and_then_passes_the_turn():
    fight = fleeing()
    fight("next")
    assert (fight.at("A"), fight.hp("A"), fight.ready) == ((5, 0), 10, ["b"])


def test_a_game_saved_in_the_middle_of_a_reaction_goes_on_the_same(tmp_path):
    fight = fleeing()
    fight("answer yes dice 15")
    save(fight.game, tmp_path / "paused.vttmap")
    fight("answer dodge")
    here = fight.game
    fight.session.open(load(tmp_path / "paused.vttmap").game)
    assert fight.options == ["dodge", "parry", "decline"]
    fight("answer dodge")
    assert fight.game == here


def test_undo_goes_back_into_a_reaction():
    fight = fleeing()
    fight("answer yes dice 2", "undo")
    assert fight.at("A") == (1, 0) and fight.pools("b")["reaction"] == 1 and fight.options


@pytest.mark.parametrize(("line", "at"), [("remove b", (5, 0)), ("damage b 10", (5, 0)), ("damage A 10", (1, 0))])
def test_a_prompt_that_no_longer_makes_sense_goes_away(line, at):
    fight = fleeing()
    fight(line)
    assert fight.at("A") == at and fight.options is None


def test_a_mover_that_is_stopped_in_an_allys_square_falls_back():
    fight = Fight("AB... b....", A={"hp": 6}, b={"attacks": arms(("Club", "1d6"))})
    fight("start A=15 b=10 B=1", "move A 1,0 3,0", "answer yes dice 19", "answer no dice 6")
    assert fight.at("A") == (0, 0)


def test_a_route_ignores_a_hidden_creature_and_stops_where_it_meets_it():
    fight = Fight("A..b.. ......", b={"hidden": True})
    events = fight.session.do(Move((1,), ((5, 0),))).events
    assert [event.path for event in events if isinstance(event, Walked)] == [((0, 0), (1, 0), (2, 0))]


def test_a_hidden_creature_still_gets_its_opportunity_attack():
    fight = Fight("A..... b.....", b={"hidden": True})
    fight("start A=15 b=10", "move A 4,0")
    assert fight.at("A") == (1, 0) and public_turn(fight.game, {1: "A"}).waiting == ""
    fight("answer no")
    assert [entry.secret for entry in fight.game.log if "lets it go" in entry.text] == [True]


def test_players_who_roll_their_own_are_asked_and_monsters_are_not():
    fight = Fight("Ab", "dnd5e", A={"initiative": 2, "attacks": [{"name": "Club", "damage": "1d6"}]})
    fight("rolls players on", "start b=12")
    assert (
        turn_view(fight.game).prompt.dice == "1d20+2"
        and public_turn(fight.game, {1: "A"}).waiting == "A, Initiative: roll a d20, +2"
    )
    fight("answer 11", "attack A b", "answer total 17", "answer 4", "next", "attack b A")
    assert fight.hp("b") == 6 and fight.options is None


def test_next_makes_the_rolls_that_hold_up_a_turn_without_passing_it():
    fight = Fight("Ab")
    fight("rolls players on", "start b=-9", "next")
    assert fight.ready == ["A"]


def test_a_face_that_the_die_lacks_is_refused_and_the_roll_still_waits():
    fight = Fight("Ab")
    fight("rolls players on", "attack A b")
    with pytest.raises(BadLine, match="can't show 21"):
        fight("answer 21")
    assert fight("turn")["waiting"]["dice"] == "1d20"


def test_the_players_see_their_own_rolls_and_no_secret_one():
    fight = Fight("Ab", "dnd5e")
    fight("start A=15 b=10", "roll 1d6 dice 2", "roll 1d8 secret dice 7", "roll 1d4 for b dice 3", "attack A b dice 5")
    assert public_turn(fight.game, {1: "A", 2: "b"}).rolls == ("Roll: 1d6 [2] = 2", "A, Unarmed Strike: 1d20+2 [5] = 7")


def test_a_roll_can_name_stats_and_is_the_same_after_undo():
    fight = Fight("A", A={"strength": 3})
    first = fight("roll 4d6+strength for A")
    assert fight("undo", "roll 4d6+strength for A") == first != fight("roll 4d6+strength for A")
    assert "4d6+3" in first["log"][0]


def test_an_area_is_rolled_once_and_each_creature_saves():
    fight = Fight("ab.c ....", "dnd5e", **{who: {"hp": 20, "resist": ["fire"] * (who == "b")} for who in "abc"})
    fight("resolve blast 10 at 1,1 damage 2d6 fire save dex 13 inflicts prone named Fireball dice 5 4 13 12")
    assert [(fight.hp(who), fight.conditions(who)) for who in "abc"] == [(16, set()), (16, {"prone"}), (20, set())]


def test_an_aura_follows_its_creature_and_acts_on_entering_and_at_a_turns_start():
    fight = Fight("A.......b", "dnd5e")
    fight(
        "start A=15 b=10", "linger burst 10 from A damage 2 for 2 named Guardians", "move A 2,0", "next", "move b 4,0"
    )
    assert fight.hp("b") == 8
    fight("move b 5,0 4,0", "next")
    assert (fight.hp("A"), fight.hp("b")) == (10, 8)
    fight("next", "next")
    assert fight.hp("b") == 6 and fight.game.scene.areas == ()


def test_an_area_that_drops_a_mover_stops_it_there():
    fight = Fight("A......")
    fight("linger cube 5 at 3.5,0.5 damage 10", "move A 6,0")
    assert fight.at("A") == (3, 0)


def test_a_roll_answers_with_its_total_and_a_pause_says_what_it_waits_for():
    assert Fight("A")("roll 2d6+1 dice 2 5")["total"] == 8
    fight = fleeing()
    assert fight("undo", "move A 1,0 5,0")["waiting"]["options"] == ["opportunity_attack:0", "decline"]


def test_a_creature_that_leaves_while_the_round_is_ending_costs_no_extra_round():
    fight = Fight("A.b.c", "skirmish", c={"conditions": ["slow"]})
    fight("start A=15 b=10 c=5", "next", "next", "force attack c A dice 1", "next dice 15", "remove b", "answer no")
    assert (fight.when[0], fight.ready) == (2, ["A"])
