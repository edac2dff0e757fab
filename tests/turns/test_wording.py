"""What previews, prompts and the log tell the GM."""

import pytest

from tests.fights import Fight, arms
from vtt.engine.play.actions import SetRolls, TakeOffer
from vtt.errors import BadLine, Refusal
from vtt.model.fight import TableRolls
from vtt.projection.turn.view import forecast, meters, offers, turn_view

PISTOL = arms(("Pistol", "1d8", {"range": 30, "tags": ["firearm"]}))
BURST = arms(("Fire burst", "1d12", {"range": 60, "shape": "blast", "feet": 5, "save": "dodge", "dc": 12}))


def preview(fight, key, who="A", target="b"):
    return forecast(fight.game, TakeOffer(fight.game.who(who).id, key, fight.game.who(target).id))


def labels(fight):
    return [option.label for option in turn_view(fight.game).prompt.options]


def by_hand(fight):
    fight.session.do(SetRolls(TableRolls(players_roll=True)))
    return fight


def test_the_preview_of_a_break_through_gives_the_move_and_the_price_that_it_then_takes():
    fight = Fight("A.......b.", "scribe")
    fight("start")
    assert "Moves 50 ft to J1, for 2 AP" in preview(fight, "break_through").lines
    fight("do A break_through b dice 20 1")
    assert (fight.at("A"), fight.pools("A")["ap"]) == ((9, 0), 1)


@pytest.mark.parametrize("grid", ["A" + "." * 20 + "b.", "Ab#"])
def test_the_preview_of_a_break_through_refuses_what_the_deed_refuses(grid):
    fight = Fight(grid, "scribe")
    fight("start")
    why = preview(fight, "break_through").why_not
    with pytest.raises(Refusal) as refused:
        fight("do A break_through b")
    assert str(refused.value) == why


def test_an_unloaded_weapon_says_why_and_reload_follows_the_attacks():
    fight = Fight("A.b", "gloom", A={"attacks": PISTOL, "conditions": ["unloaded", "prone"]})
    found = offers(fight.game, fight.game.who("A").id)
    assert [offer.label for offer in found[:4]] == ["Pistol", "Strike", "Stand up", "Reload"]
    assert found[0].why_not == "A's Pistol isn't loaded."


def test_a_defence_shows_its_price_and_its_chance():
    fight = Fight("Ab")
    fight("start A=1 b=20", "attack b A dice 15")
    assert "Dodge (Reaction, 25%)" in labels(fight)


def test_a_defence_that_adds_armour_shows_how_much():
    fight = Fight("Ab", "gloom", A={"quick": 1})
    fight("start A=20", "next", "attack b A dice 15")
    assert labels(fight)[:2] == ["Dodge (1 AP, +1 Armour)", "Parry (1 AP, +2 Armour)"]


def test_a_roll_is_asked_for_by_what_it_is_for():
    fight = by_hand(Fight("Ab", "gloom"))
    fight("damage A 10")
    assert turn_view(fight.game).prompt.text == "A: Injury"
    fight = by_hand(Fight("A..b", A={"attacks": BURST}))
    fight("attack A b")
    assert turn_view(fight.game).prompt.text == "A: Fire burst damage"


def test_a_refused_face_tells_how_to_give_a_total():
    fight = by_hand(Fight("Ab"))
    fight("attack A b")
    with pytest.raises(BadLine, match="Type =25 for a total"):
        fight("answer 25")
    with pytest.raises(BadLine, match="one die, not 2"):
        fight("answer 3 4")
    fight("answer =25")
    assert "25 against" in fight.log


def test_an_area_logs_one_line_for_each_creature_that_it_catches():
    fight = Fight("A..bc", A={"attacks": BURST}, b={"hp": 48}, c={"hp": 20})
    assert "expected in all, on 2" in preview(fight, "attack").lines[1]
    fight("attack A b dice 8 2 19")
    failed, saved = fight.game.log[-2:]
    assert (failed.text, saved.text) == ("b fails: 8 damage, 40/48.", "c saves: 4 damage, 16/20.")
    assert "2 against 12" in failed.why[0]


def test_an_action_that_runs_on_rolls_nothing_now_and_leaves_no_reaction():
    fight = Fight("Ab", "frames")
    fight("start A=20 b=1")
    assert preview(fight, "attack").roll
    fight("do A other 2")
    assert preview(fight, "attack").later
    fight("attack A b")
    assert {meter.name: meter.left for meter in meters(fight.game, fight.game.who("A"))}["Reaction"] == 0
