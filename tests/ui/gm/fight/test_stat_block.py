"""The turn panel as a stat block, and what others may do out of turn."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel, QScrollArea

from tests.sketches import sketch
from tests.ui.driver import Driver
from tests.ui.gm.fight.spellbook import DRAGON, DUMMY, SURE, caster, fight, lost
from vtt.projection.turn import sheet as sheets
from vtt.turns.limits import slots_left
from vtt.ui.app import start

LAIR = "d....... ........ ........ A....... ........ ........"


def card(form):
    """In reading order."""
    whole = form.gm.find("Creature card")
    labels = {each: each.mapTo(whole, QPoint()) for each in whole.findChildren(QLabel) if each.isVisible()}
    ordered = sorted(labels, key=lambda each: (labels[each].y(), labels[each].x()))
    return " ".join(each.text() for each in ordered)


def tip(gm, name):
    return gm.find(name).parent().tip_of(gm.find(name))


def test_a_dragon_shows_its_figures_and_fits_under_ten_rows_of_the_order(gm, form):
    fight(gm, "d....... ........ ........ ABCEFGHI J.......", "d", d=DRAGON)
    words = card(form)
    for part in ("AC 19, 256/256 HP", "fly 80 ft", "Dex+6", "Immune fire", "blindsight 60 ft", "Resistance 3/3"):
        assert part in words
    assert gm.find("Rend").state.figures == "+14, 1d10+8 slashing + 2d4 fire"
    assert gm.find("Fire Breath").state.figures == "Dex 21, 17d6 fire, 60-ft cone"
    assert "recharge 5–6" in gm.find("Fire Breath").state.cost
    order, block = gm.find("Turn order"), gm.find("Creature card").findChild(QScrollArea)
    assert len(order.slots) == 10 and order.verticalScrollBar().maximum() == 0
    assert block.verticalScrollBar().maximum() == 0 and gm.window.height() == 768


def test_a_multiattack_counts_down_and_a_spent_breath_says_so(gm, form):
    fight(gm, LAIR, "d", d=DRAGON, A=DUMMY)
    assert "Multiattack 2 × Rend + Rend/Scorching Ray" in card(form)
    gm.key("1", "Return")
    assert "Still to come Rend + Rend/Scorching Ray" in card(form) and gm.find("Rend").state.cost == "Paid for"
    assert gm.find("Fire Breath").state.why_not
    gm.key("1", "Return", "1", "Return")
    assert "Still to come" not in card(form) and gm.find("Rend").state.why_not
    gm.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "2")
    gm.click("A")
    assert "spent until a 5–6" in gm.find("Fire Breath").state.cost


def test_general_actions_fold_and_that_is_remembered_but_a_way_out_stays(gm, qtbot):
    fight(gm, LAIR, "d", d=DRAGON).line("condition d prone")
    assert gm.shows("Stand up") and not gm.shows("Dodge")
    gm.push("General actions")
    assert gm.shows("Dodge")
    again = Driver(start(), qtbot)
    fight(again, LAIR, "d", d=DRAGON)
    assert [entry.label for entry in again.desk.panels.panel("Fight").card.numbered(again.who("d"))].count("Dodge") == 1
    again.close()


def test_a_creature_with_little_else_has_the_general_actions_in_view(gm):
    fight(gm, "w.A", "w", w={"from": "Wolf"})
    assert gm.shows("Dodge") and not gm.shows("General actions")


def test_a_step_judges_only_what_is_on_show_and_keeps_its_widgets(gm, monkeypatch):
    fight(gm, LAIR, "d", d=DRAGON)
    judged, real, rend = [], sheets.why_not, gm.find("Rend")
    monkeypatch.setattr(sheets, "why_not", lambda plan: judged.append(plan.ability.label) or real(plan))
    gm.key("Right")
    assert "Fire Breath" in judged and "Dodge" not in judged and gm.find("Rend") is rend


def test_spells_are_listed_by_level_with_the_slots_left(gm, form):
    fight(gm, "A.b", A=caster("Fire Bolt", "Magic Missile", "Shield", "Fireball"), b=DUMMY).push("Magic Missile")
    gm.key("Return")
    words = card(form)
    assert all(part in words for part in ("DC 15, +7 to hit", "At will", "Level 1: 3/4", "Level 2: 3/3", "Shield"))
    assert "8d6 fire" in tip(gm, "Fireball")


def test_the_part_that_is_the_gms_is_told_on_the_card_and_when_it_is_used(gm, form):
    howl = {"name": "Howl", "like": "action", "manual": "Wolves come in a minute."}
    fight(gm, "A.b", A={"abilities": [howl]})
    assert "Yours to rule Howl: Wolves come in a minute." in card(form) and "Wolves come" in tip(gm, "Howl")
    gm.push("Howl")
    assert "Wolves come in a minute." in gm.toasts


def test_a_condition_tells_its_source_and_concentration_is_ended_from_the_card(gm, form):
    fight(gm, "A.b", A=caster("Hold Person"), b=DUMMY).push("Hold Person")
    gm.click("b")
    assert "Concentrating on Hold Person It keeps up paralyzed (b)." in card(form)
    gm.click("b")
    assert all(part in card(form) for part in ("Paralyzed", "From A's Hold Person", "15", "Ends within 10 rounds."))
    gm.click("A")
    gm.push("End Hold Person")
    assert not gm.who("b").conditions and not gm.who("A").conditions


def test_a_legendary_action_is_offered_quietly_and_leaves_the_turn_where_it_was(gm, form):
    fight(gm, LAIR, "Ad", d=DRAGON, A=DUMMY)
    assert "legendary actions 3/3" in form.words("Out of turn") and gm.game.scene.pending is None
    gm.push("Fiery Rays")
    gm.key("Return")
    assert lost(gm, "A")[0] > 0 and gm.desk.selection == gm.game.scene.fight.acting == (gm.who("A").id,)
    assert not gm.shows("Out of turn")
    gm.key("Space")
    assert not gm.shows("Out of turn") and gm.desk.selection == (gm.who("d").id,)


def test_what_a_pounce_allows_is_used_from_the_strip(gm, form):
    fight(gm, LAIR, "Ad", d=DRAGON, A=DUMMY).push("Pounce")
    assert "may now" in form.words("Out of turn")
    gm.push("Rend")
    gm.click("A")
    assert lost(gm, "A")[0] >= 11 and not gm.shows("Rend")
    gm.push("Move 20 ft")
    gm.drag((1, 1), (5, 1))
    if gm.game.scene.pending:
        gm.key("Space")
    assert gm.who("d").at == (4, 0) and gm.desk.selection == (gm.who("A").id,) and not gm.shows("Out of turn")


def test_a_free_move_out_of_turn_is_in_the_strip(gm):
    slip = {"name": "Slip", "like": "legendary", "effects": [{"add": "free to slip away", "level": 10}]}
    fight(gm, "Ab....", b={"abilities": [slip]}).push("Slip")
    gm.push("Move 10 ft")
    gm.drag("b", (3, 0))
    assert gm.who("b").at == (3, 0) and gm.desk.selection == (gm.who("A").id,) and not gm.shows("Out of turn")


def test_whoever_could_counter_a_spell_is_told_which_it_is(gm):
    fight(gm, "a.B", "a", a=caster("Fire Bolt"), B=caster("Counterspell")).push("Fire Bolt")
    gm.click("B")
    assert "a's Fire Bolt: +7, 2d10 fire" in gm.find("Reasons").text()


def test_a_smite_is_one_answer_with_a_button_for_each_higher_slot(gm, form):
    fight(gm, "Ab", A=caster("Divine Smite", attacks=SURE), b=DUMMY | {"type": "undead"}).key("1", "Return")
    assert gm.find("Divine Smite at level 3").text().startswith("3")
    assert "2d8 radiant + 1d8 radiant" in form.words("Divine Smite (")
    gm.push("Divine Smite at level 3")
    assert slots_left(gm.who("A")) == [4, 3, 1] and lost(gm, "b")[0] >= 10
    gm.key("Ctrl+Z", "2")
    assert slots_left(gm.who("A")) == [4, 3, 2] and lost(gm, "b") == [5]


@pytest.mark.parametrize(
    ("rules", "defence"),
    [
        ("skirmish", "AC 10"),
        ("crawler", "Evade 11"),
        ("scribe", "Defense 10"),
        ("frames", "Defence 10"),
        ("pf2e", "AC 10"),
    ],
)
def test_the_defence_is_the_rulesets_own(gm, form, rules, defence):
    gm.open(sketch("A.b", rules)).click("b")
    assert f"{defence}, 10/10 HP" in card(form)
