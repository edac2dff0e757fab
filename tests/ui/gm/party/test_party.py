"""The party's overview, rolls asked of a group, and rests."""

import pytest

from tests.floors import two_floors
from tests.sketches import sketch
from tests.ui.driver import SHIFT
from vtt.projection.players.view import player_view
from vtt.projection.turn.party import party_view
from vtt.rulesets.loading import load_ruleset
from vtt.turns.limits import slots_left

RULESETS = ("dnd5e", "pf2e", "skirmish", "crawler", "scribe", "frames", "gloom")
MAGE = {"level": 2, "hp": 5, "max_hp": 40, "ac": 12, "perception": 4, "spell_slots": [3], "spells": ["Mage Armor"]}


def test_the_overview_follows_the_game_in_a_fight_and_out_of_one(gm, form):
    gm.open(sketch("AB.c", "dnd5e", A=MAGE)).push("Party panel")
    assert form.words("Overview of A").split() == ["A", "5/40", "12", "14", "Slots", "L1", "3/3"]
    assert "Passive Perception" in form.words("Party overview") and not gm.shows("Overview of c")
    gm.line('use A "Mage Armor" A', "condition A poisoned", "start")
    assert all(part in form.words("Overview of A") for part in ("13", "L1 2/3", "Poisoned"))
    gm.push("Overview of B")
    assert gm.desk.selection == (gm.who("B").id,)


def test_a_hero_on_another_floor_is_listed_and_a_click_goes_there(gm, form):
    gm.open(two_floors(".A..", ".B.c", "dnd5e")).push("Party panel")
    assert "Cellar" in form.words("Overview of B") and "Hall" not in form.words("Overview of A")
    gm.push("Overview of B")
    assert gm.game.scene.name == "Cellar" and gm.desk.selection == (gm.who("B").id,)
    assert "Hall" in form.words("Overview of A") and not gm.shows("Overview of c")


@pytest.mark.parametrize(
    ("rules", "columns"),
    [("pf2e", ("AC", "Perception")), ("crawler", ("Evade",)), ("frames", ("Defence",)), ("gloom", ("Quick", "Grit"))],
)
def test_its_columns_come_from_the_ruleset(rules, columns):
    assert party_view(sketch("A", rules), 9).columns == columns


def test_a_save_is_asked_of_the_party_and_those_who_failed_are_selected(gm):
    gm.open(sketch("ABC.d", "dnd5e", A={"dex_save": 40}, B={"dex_save": -40}, C={"dex_save": -40})).key("Shift+S")
    gm.type("dex 14\n")
    heading, success, failure = gm.toasts.split("\n")
    assert heading == "Dex save against 14: 1 of 3 succeeded." and success.startswith("Success: A (")
    assert failure.startswith("Failure: ") and "B (-" in failure and "C (-" in failure
    gm.push("Select who failed")
    assert set(gm.desk.selection) == {gm.who("B").id, gm.who("C").id}


def test_results_wait_for_the_players_own_dice_and_the_number_stays_with_the_gm(gm):
    gm.open(sketch("AB.c", "dnd5e", A={"perception": 5})).choose("Players roll their own dice")
    gm.line("start A=20 B=10 c=5")
    gm.key("Shift+S")
    gm.type("percep 17\n")
    assert "17" not in repr(player_view(gm.game).turn)
    gm.type("13\n")
    assert "succeeded" not in gm.toasts
    gm.type("4\n")
    assert "Success: A (18)\nFailure: B (4)" in gm.toasts and "17" not in repr(player_view(gm.game).turn)


def test_a_name_that_the_rules_lack_rolls_nothing(gm):
    before = gm.open(sketch("A", "dnd5e")).game
    gm.key("Shift+S")
    gm.type("juggling\n")
    assert gm.game is before and gm.shows("Ask for a save or a check")


@pytest.mark.parametrize("rules", RULESETS)
def test_the_selection_or_the_foes_roll_and_the_party_rests_under_every_ruleset(gm, form, rules):
    gm.open(sketch("AB.cd", rules)).click("A")
    gm.click("c", SHIFT)
    gm.push("Party panel")
    gm.push("Ask for a save or a check…")
    form.pick("Save or check", gm.find("Save or check").itemText(gm.find("Save or check").count() - 1))
    gm.push("Roll")
    assert "of 2 succeeded" in gm.toasts and "A (" in gm.toasts and "c (" in gm.toasts
    gm.key("Shift+S")
    gm.push("Foes")
    gm.key("Return")
    if rules == "crawler":  # where foes make no saves
        assert "none of them" in form.words("Ask for a save or a check")
        gm.type("perc\n")
    assert " d" in gm.toasts and "A (" not in gm.toasts
    for key in load_ruleset(rules).rests.values():
        before = gm.game
        gm.push(before.rules.actions[key].label)
        assert gm.game is not before


def test_hit_dice_are_spent_after_a_short_rest_and_a_long_one_gives_all_back(gm):
    gm.open(sketch("A", "dnd5e", A=MAGE | {"hit_die": "6", "con_mod": 1})).line('use A "Mage Armor" A')
    gm.choose("Short rest")
    for _ in range(3):
        gm.push("Spend a Hit Die")
    assert gm.who("A").hp == 19 and "used up" in gm.toasts and slots_left(gm.who("A")) == [2]
    gm.push("Long rest")
    assert gm.who("A").hp == 40 and slots_left(gm.who("A")) == [3] and gm.find("Spend a Hit Die").entry.mark == "2 left"
