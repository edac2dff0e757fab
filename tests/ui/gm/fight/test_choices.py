"""What can be chosen with an offer, and what the creature's card shows of its things."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from tests.sketches import sketch
from tests.ui.driver import LEFT, PLAIN, RIGHT, SHIFT
from vtt.errors import Refusal
from vtt.model.creature import Condition, Gear
from vtt.projection.players.view import player_view

BLADES = [{"name": name, "bonus": "40", "damage": str(n)} for n, name in enumerate(("Axe", "Knife", "Club"), 1)]
POTION = {"name": "Tonic", "like": "potion", "on_hit": [{"to": "target", "heal": "3"}]}
BOLT = {"name": "Bolt", "like": "attack_spell", "damage": "1", "upcast": "100"}
BOMB = {"name": "Bomb", "damage": "4", "range": 90, "shape": "blast", "feet": 5, "save": "dodge", "dc": 40}
HURT = {"hp": 5, "max_hp": 50}


def chosen(gm, grid, rules="skirmish", *lines, **tokens):
    gm.open(sketch(grid, rules, **tokens))
    gm.click("A")
    for line in lines:
        gm.line(line)
    gm.gestures = 0
    return gm


def test_a_spell_is_upcast_at_the_price_shown(gm, form):
    chosen(gm, "A.b", "scribe", A={"abilities": [BOLT], "max_mana": 5, "soul": 30}, b={"hp": 500}).push("Bolt")
    form.pick("Tier", "Tier 3: 3 Mana")
    gm.click("b")
    assert gm.who("b").hp == 500 - 231 and gm.shows("Mana: 2/5")


def test_a_spell_on_oneself_asks_for_its_tier_only_if_that_makes_it_stronger(gm, form):
    grows = {"name": "Bark", "like": "spell", "on_hit": [{"to": "target", "temp": "tier * 5"}]}
    fixed = {"name": "Glow", "like": "spell", "on_hit": [{"to": "target", "light": [5, 10]}]}
    chosen(gm, "A.b", "scribe", A={"abilities": [grows, fixed], "max_mana": 8, "soul": 30}).push("Glow")
    assert gm.who("A").light == (5, 10)
    gm.push("Bark")
    form.pick("Tier", "Tier 2: 2 Mana")
    gm.key("Return")
    gm.push("More for Glow")
    form.pick("Tier", "Tier 4: 4 Mana")
    gm.key("Return")
    assert gm.who("A").temp_hp == 10 and gm.who("A").fields["mana"] == 1


def two_weapons(gm, form, **tokens):
    chosen(gm, "bAc", A={"attacks": BLADES}, **tokens).push("Axe")
    form.pick("Variant", gm.find("Variant").itemText(1))


def test_a_second_weapon_and_a_second_target_are_chosen_in_the_panel(gm, form):
    two_weapons(gm, form, b={"crit_immune": True}, c={"crit_immune": True})
    form.pick("Second weapon", "Club")
    form.pick("Second target", "c")
    gm.click("b")
    assert (gm.who("b").hp, gm.who("c").hp) == (9, 7)


def test_a_second_target_is_shift_clicked(gm, form):
    two_weapons(gm, form, b={"crit_immune": True}, c={"crit_immune": True})
    gm.click("b", SHIFT)
    assert gm.find("Second target").currentText() == "b"
    gm.click("c")
    assert (gm.who("b").hp, gm.who("c").hp) == (8, 9)


def test_a_hidden_second_target_changes_nothing_for_the_players(gm, form):
    two_weapons(gm, form, c={"hidden": True})
    gm.point("b")
    before = gm.desk.previews
    gm.click("c", SHIFT)
    assert gm.find("Second target").currentText() == "c"
    assert player_view(gm.game, gm.desk.previews, True) == player_view(gm.game, before, True)


def test_an_area_aimed_at_a_flier_catches_it_and_a_typed_height_rules(gm, form):
    chosen(gm, "A....bc", A={"attacks": [BOMB]}, b={"elevation": 30, "speeds": {"fly": 30}}).push("Bomb")
    gm.click("b")
    assert (gm.who("b").hp, gm.who("c").hp) == (6, 10)
    gm.push("Bomb")
    form.fill("Height", "0\n")
    gm.click("b")
    assert (gm.who("b").hp, gm.who("c").hp) == (6, 6)


def test_the_area_tool_rises_to_a_flier_but_not_to_a_hidden_one(gm):
    chosen(gm, "A....b....c", b={"elevation": 30}, c={"elevation": 30, "hidden": True}).key("A")
    gm.point("b")
    assert gm.desk.tools.active.area.elevation == 30
    gm.point("c")
    assert gm.desk.tools.active.area.elevation == 0


def test_a_potion_is_drunk_in_one_gesture_and_given_in_two(gm):
    chosen(gm, "AB.b", "skirmish", "start A=20 B=5 b=1", A=HURT | {"abilities": [POTION]}, B=HURT).push("Tonic")
    assert (gm.who("A").hp, gm.who("A").pools["swift"], gm.gestures) == (8, 0, 1)
    gm.key("Ctrl+Z")
    QTest.mouseClick(gm.find("Tonic"), RIGHT)
    gm.click("B")
    assert (gm.who("A").hp, gm.who("B").hp, gm.who("A").pools["action"]) == (5, 8, 0)


def test_healing_is_offered_to_friends_first(gm):
    mend = {"name": "Mend", "like": "spell", "target": "creature", "range": 30, "on_hit": POTION["on_hit"]}
    chosen(gm, "bA..B", A=HURT | {"abilities": [mend]}, B=HURT).point((2, 0))
    gm.push("Mend")
    gm.key("Return")
    gm.push("Mend")
    gm.click("A")
    assert (gm.who("A").hp, gm.who("B").hp) == (8, 8)


def test_interact_costs_one_point_unless_more_is_asked_for(gm):
    chosen(gm, "A..b", "scribe", "start").push("Interact")
    assert (gm.who("A").pools["ap"], gm.gestures) == (2, 1)
    gm.push("More for Interact")
    gm.type("2\n")
    assert gm.who("A").pools["ap"] == 0


def test_ready_needs_no_trigger_and_can_be_given_one(gm, form):
    chosen(gm, "A..b", "skirmish", "start A=20 b=1").push("Ready")
    assert gm.who("A").has("readied") and gm.gestures == 1
    gm.key("Ctrl+Z")
    gm.push("More for Ready")
    form.pick("Kind", "An enemy comes into reach")
    form.fill("What is the trigger?", "it charges\n")
    assert [(held.watch, held.note) for held in gm.who("A").conditions] == [("reach", "it charges")]


def test_a_rider_dismounts_anywhere_or_where_it_chooses(gm):
    chosen(gm, "..... .ABB. ..BB. .....", "scribe", "do A ride B")
    gm.desk.select((gm.who("A").id,))
    gm.settle()
    gm.push("Dismount")
    assert gm.who("A").carried_by is None
    gm.key("Ctrl+Z")
    gm.push("More for Dismount")
    gm.click((4, 2))
    assert gm.who("A").at == (4, 2)


def test_what_to_draw_is_picked_from_a_list_unless_there_is_only_one(gm):
    chosen(gm, "A..b", A={"attacks": BLADES, "stowed": ["Knife", "Club"]}).push("Drop a weapon")
    assert gm.who("A").gear["axe"].place == "dropped"
    gm.push("Draw a weapon")
    assert gm.shows("Choose Axe") and gm.shows("Choose Knife")
    gm.push("Choose Club")
    assert set(gm.who("A").gear) == {"axe", "knife"}


def test_what_to_dismiss_is_picked_from_a_list(gm):
    def spell(name, condition):
        return {"name": name, "like": "power", "on_hit": [{"to": "target", "add": condition}]}

    spells = [spell("Fade", "invisible"), spell("Plug", "deafened")]
    chosen(gm, "A..b", "scribe", "do A fade", "do A plug", A={"abilities": spells}).push("Dismiss")
    assert gm.shows("Choose All of them")
    gm.key("2")
    assert [held.name for held in gm.who("A").conditions] == ["invisible"]


@pytest.mark.parametrize(("choice", "only"), [("Choose Evade", "evade"), ("Choose Whichever", "")])
def test_a_play_is_called_for_one_of_the_allys_actions(gm, choice, only):
    chosen(gm, "bA..B", "crawler").push("Call a Play")
    gm.click("B")
    gm.push(choice)
    assert [(held.name, held.only) for held in gm.who("B").conditions] == [("called play", only)]


def test_each_in_a_conflict_rolls_for_what_it_uses(gm, form):
    chosen(gm, "Ab", "scribe", "start", A={"abilities": [BOLT], "soul": 50}, b={"agility": 90}).push("Conflict")
    form.pick("What A uses", "Bolt")
    form.pick("What b uses", "Agility")
    gm.push("Roll")
    totals = {slot.name: slot.initiative for slot in gm.find("Turn order").slots}
    assert 50 < totals["A"] <= 70 and totals["b"] > 90


def test_the_card_shows_gear_uses_and_injuries_and_gear_is_changed(gm, form):
    game = sketch("A.b", A={"attacks": BLADES, "abilities": [POTION | {"uses": 3}]})
    gm.open(game.with_creature(game.who("A").but(injuries=("<i>a limp</i>",), spent={"tonic": 1}))).click("A")
    gm.key("Shift+G")
    form.pick("Where Knife is", "Stowed")
    QTest.mouseClick(gm.find("Axe is broken"), LEFT, PLAIN, QPoint(6, 8))
    gm.find("Uses of Tonic").stepDown()
    gm.key("Esc")
    card = form.words("Creature card")
    assert all(part in card for part in ("Axe: broken", "Knife: stowed", "Injuries: <i>a limp</i>"))
    assert "1 left" in gm.find("Tonic").state.cost
    gm.push("Mend Axe")
    assert gm.who("A").gear == {"knife": Gear("stowed")}


def test_a_condition_with_two_causes_is_one_row_and_the_next_row_removes_its_own(gm):
    game = sketch("Abc")
    causes = (Condition("feared", source=2), Condition("feared", source=3), Condition("prone"))
    gm.open(game.with_creature(game.who("A").but(conditions=causes))).click("A")
    gm.push("Remove prone")
    assert gm.who("A").conditions == causes[:2]


def test_temporary_hit_points_lapse_after_their_rounds(gm, form):
    chosen(gm, "A..b", "skirmish", "start A=20 b=1").key("D")
    gm.type("6")
    gm.find("Rounds of temporary").stepUp()
    gm.push("Temporary")
    assert gm.who("A").temp_hp == 6
    gm.key("Space", "Space", "Space")
    assert gm.who("A").temp_hp == 0


def test_an_offer_of_help_is_declined_by_taking_another_action(gm):
    chosen(gm, "AB..b", "crawler", "start", "next", "next", "next", "do A clues dice 8")
    assert gm.game.scene.pending.prompt.passing
    gm.click("A")
    gm.push("Use a Hotlist Item")
    assert gm.game.scene.pending is None and gm.who("A").pools["actions"] == 0


def test_odds_that_cannot_be_worked_out_are_explained(gm, form, monkeypatch):
    def refuse(*_):
        raise Refusal("No odds today.")

    monkeypatch.setattr("vtt.ui.gm.fight.attempt.forecast", refuse)
    chosen(gm, "Ab", A={"attacks": BLADES}).push("Axe")
    assert "No odds today." in form.words("Forecast")


def test_mana_has_a_meter_only_for_those_who_have_any(gm):
    chosen(gm, "A.B.c", "scribe", "start", B={"max_mana": 4}, c={"max_mana": 2, "abilities": [BOLT]})
    meters = {slot.name: [m.most for m in slot.meters if m.name == "Mana"] for slot in gm.find("Turn order").slots}
    assert meters == {"A": [], "B": [4], "c": [2]}
