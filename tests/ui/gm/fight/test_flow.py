"""The window chooses nothing for the GM, keeps what is pending in view, and asks only what matters."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.sketches import sketch
from tests.ui.driver import LEFT, RIGHT
from vtt.projection.players.view import player_view
from vtt.view.marks import Legend, Ring

SWORD = {"attacks": [{"name": "Sword", "bonus": "2", "damage": "1d8"}]}
POT = {"name": "Fire pot", "bonus": "2", "damage": "1d6", "range": 20, "shape": "blast", "feet": 5}


def names(gm, ids):
    return {gm.game.scene.creature(id).name for id in ids}


def order(gm):
    return {slot.name for slot in gm.find("Turn order").slots}


def legend(gm):
    return " ".join(text for mark in gm.canvas.view.marks if isinstance(mark, Legend) for _, text in mark.entries)


def characters_phase(gm, grid, **tokens):
    gm.open(sketch(grid, "gloom", **tokens))
    gm.line("start " + " ".join(f"{c.name}=1" for c in gm.game.scene.creatures if c.side == "party"), "next")
    return gm


@pytest.mark.parametrize("rules", ["skirmish", "scribe"])
def test_damage_leaves_the_selection_for_the_condition_that_follows(gm, rules):
    gm.open(sketch("A.b.B", rules)).line("start A=20 b=10 B=1" if rules == "skirmish" else "start", "move A 1,0")
    gm.click("b")
    gm.key("D")
    gm.type("3\n")
    gm.key("K")
    gm.type("prone\n")
    assert gm.who("b").has("prone") and not gm.who("A").has("prone")


def test_space_ends_a_turn_in_a_free_order_and_begins_nobodys(gm):
    gm.open(sketch("A.B...c.d", "scribe")).key("F5")
    gm.drag("c", (5, 0))
    gm.key("Space")
    assert not gm.game.scene.fight.acting and names(gm, gm.game.scene.fight.done) == {"c"}


@pytest.mark.parametrize("rules", ["scribe", "gloom"])
def test_a_turn_that_was_begun_and_not_used_is_still_to_come(gm, rules):
    grid = "A.B.C....d"
    characters_phase(gm, grid) if rules == "gloom" else gm.open(sketch(grid, rules)).key("F5")
    gm.key("Space")
    assert gm.line("turn")["ready"] == ["A"]
    gm.click("C")
    gm.key("Space")
    assert gm.line("turn")["ready"] == ["C"] and not gm.game.scene.fight.done
    gm.key("Space")
    gm.drag("A", (1, 0))
    assert gm.who("A").at == (1, 0) and gm.line("turn")["round"] == 1


def test_a_foe_seen_in_mid_fight_is_pending_until_it_is_answered(gm):
    gm.open(sketch("b.A..c", walls=[((4, 0), (4, 1), "door")], fog="sight")).key("F5")
    gm.click((4.0, 0.5))
    gm.click((4.0, 0.5))
    gm.key("Space", "Space", "Esc")
    gm.desk.toasts.dismiss_all()
    assert gm.shows("Seen, not in the fight: c")
    gm.push("Leave out")
    gm.click((4.0, 0.5))
    assert not gm.shows("Seen, not in the fight: c") and order(gm) == {"A", "b"}
    gm.key("Ctrl+Z", "Ctrl+Z")
    assert gm.shows("Seen, not in the fight: c")


@pytest.mark.parametrize(("fog", "grid"), [("sight", "Ab#.#c"), ("sight", "A.#.#c"), ("off", "Ab#.#c")])
def test_a_hidden_dragon_two_rooms_off_is_left_out_of_the_fight(gm, fog, grid):
    gm.open(sketch(grid, fog=fog, c={"hidden": True})).key("F5")
    assert order(gm) == set(grid) & {"A", "b"} and not gm.shows("Join the fight")


@pytest.mark.parametrize("rules", ["dnd5e", "crawler"])
def test_a_monster_placed_hidden_strikes_with_advantage_and_is_then_revealed(gm, rules):
    gm.open(sketch("Ab", rules, A={"hp": 50}, b=SWORD | {"hidden": True})).click("b")
    gm.key("1")
    gm.point("A")
    assert gm.find("Target can't see it").isChecked() and len(player_view(gm.game).board.tokens) == 1
    gm.click("A")
    assert len(player_view(gm.game).board.tokens) == 2
    gm.key("1")
    assert not gm.shows("Target can't see it")


def test_monsters_light_up_while_threat_can_be_spent(gm):
    def lit():
        rings = {mark.at for mark in gm.canvas.view.marks if isinstance(mark, Ring) and mark.role == "warning"}
        return gm.who("c").centre in rings, any(slot.answers for slot in gm.find("Turn order").slots)

    characters_phase(gm, "A.B......c")
    assert lit() == (False, False)
    gm.drag("A", (1, 0))
    assert lit() == (True, True) and gm.shows("2 Threat to spend: c")
    gm.line("do c interact", "do c interact")
    assert lit() == (False, False) and not gm.shows("2 Threat to spend: c")


def test_wounds_injuries_and_ammunition_show(gm):
    characters_phase(gm, "A.B..c", A={"attacks": [{"name": "Bow", "damage": "1d6", "range": 60}]}).line("damage A 10")
    assert gm.find("Turn order").slots[1].note == "Wounds 2/3; 1 injury" and gm.shows("Ammunition: 6")
    gm.click("B")
    assert not gm.shows("Ammunition: 6")


def test_a_question_states_its_stakes_and_why_an_answer_is_missing(gm, form):
    archer = {"attacks": [{"name": "Bow", "damage": "1d8+1", "range": 60}]}
    characters_phase(gm, "A...c", A={"quick": 2, "armour": 1}, c=archer).line("do A interact", "attack c A dice 15")
    words = form.words("Question")
    assert "2 to 9 damage, less 1 Armour. A has 10 HP and 3 Wounds" in words
    assert "If damage gets through, fall prone" in words and "Parry: only when" in words and "it has a shield" in words


def test_a_defence_that_cannot_succeed_is_not_asked_for_and_the_result_says_why(gm, form):
    gm.open(sketch("Ab", A={"hp": 50}, b={"attacks": [{"name": "Club", "bonus": "10", "damage": "4"}]}))
    gm.line("start b=20 A=1", "attack b A dice 10")  # a tie is no win, so no d20 beats it
    assert gm.who("A").hp == 46 and "Dodge can't beat 20" in form.words("Last result")


def test_the_last_result_stays_with_its_arithmetic_and_follows_undo(gm, form):
    gm.open(sketch("Ab. ...", A=SWORD, b={"hp": 30})).line("start A=20 b=1", "attack A b dice 12", "answer no dice 5")
    gm.key("Down", "Space")
    assert all(part in form.words("Last result") for part in ("1d20+2 [12] = 14", "1d8 [5] = 5", "b takes 5"))
    gm.line("damage b 2")
    assert "b takes 5" not in form.words("Last result")
    gm.key("Ctrl+Z")
    assert "b takes 5" in form.words("Last result")


def test_an_action_under_way_stays_in_view(gm):
    gm.open(sketch("Ab", "frames", A=SWORD)).line("start A=20 b=1", "attack A b slow 3", "next")
    assert gm.shows("A: Sword, 2 turns to go")


def test_an_area_attack_has_switches_and_is_held_while_the_gm_reaches_for_them(gm):
    gm.open(sketch("cA..b....", "dnd5e", A={"attacks": [POT]})).click("A")
    gm.key("1")
    gm.click("b", button=RIGHT)
    gm.point((8, 0))
    assert "catches b" in gm.captions and "2d20kl1" in gm.desk.tools.active.attempt.forecast.roll
    QTest.mouseClick(gm.find("Enemy within 5 ft"), LEFT, pos=QPoint(6, 8))
    gm.settle()
    assert gm.shows("Chance 65%")


def test_a_spell_that_asks_a_save_lists_no_attack_penalties(gm):
    zap = {"name": "Zap", "damage": "1d6", "range": 60, "save": "dex", "dc": 12}
    gm.open(sketch("cA..b", "dnd5e", A={"attacks": [zap]})).click("A")
    gm.key("1")
    gm.point("b")
    assert "to fail" in gm.captions and "disadvantage" not in gm.captions and not gm.shows("Enemy within 5 ft")


def test_the_map_does_not_say_that_an_area_out_of_range_catches_anyone(gm):
    gm.open(sketch("A..b.....c", A={"attacks": [POT]})).click("A")
    gm.key("1")
    gm.point("c")
    assert "carries 20 ft" in gm.captions and "catches" not in gm.captions
    assert "carries" not in repr(player_view(gm.game, gm.desk.previews))
    gm.point("b")
    assert "catches b" in gm.captions


def test_the_map_does_not_say_that_an_empty_pistol_can_attack(gm):
    pistol = {"name": "Pistol", "damage": "1d6", "range": 60, "tags": ["firearm"]}
    characters_phase(gm, "A......b", A={"attacks": [pistol]}, b={"hp": 50}).point("b")
    assert "Can attack b" in legend(gm)
    gm.line("attack A b")
    assert "Can attack" not in legend(gm) and "Can't attack" in legend(gm)


def test_the_map_does_not_say_that_one_with_nothing_left_can_attack(gm):
    gm.open(sketch("Ab", "frames", A=SWORD)).line("start A=20 b=1")
    gm.point("b")
    assert "Can attack b" in legend(gm)
    while gm.line("show A")["pools"]["frames"]:
        gm.push("Frames")
    gm.point("b")
    assert "Can attack" not in legend(gm) and "no Frames left" in legend(gm)


def test_enter_in_the_list_of_saves_chooses_the_save(gm):
    before = gm.open(sketch("A....b", "dnd5e")).game
    gm.key("A")
    gm.click("b")
    gm.type("8")
    saves = gm.find("Save")
    QTest.mouseClick(saves, LEFT)
    gm.settle()
    window = gm.window.windowHandle()  # as from a real keyboard, which Qt passes on to the open list
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(window, key)
        gm.settle()
    assert gm.game is before and saves.currentIndex() == 1
    gm.type(" fire\n")
    assert any("fire damage" in entry.text for entry in gm.game.log)


def test_a_group_dragged_into_a_corridor_ends_on_its_leaders_side_of_the_wall(gm):
    gm.open(sketch("AB...... CD...... ........", walls=[((3, 1), (8, 1))])).key("Ctrl+A")
    gm.drag("A", (6, 0))
    assert all(gm.who(name).at[1] == 0 and gm.who(name).at[0] >= 3 for name in "ABCD")


@pytest.mark.parametrize("rules", ["skirmish", "crawler", "dnd5e"])
def test_ending_a_fight_asks_first_while_a_hero_is_dying(gm, rules):
    gm.open(sketch("A.B.c", rules)).key("F5")
    gm.line("damage A 10")
    gm.key("Shift+F5")
    assert gm.game.scene.fight and "A is dying" in gm.toasts
    gm.push("End it anyway")
    assert gm.game.scene.fight is None
    gm.push("Count the rounds")
    assert order(gm) == {"A", "B"}


@pytest.mark.parametrize(("quick", "asked"), [(0, False), (1, True)])
def test_a_dodge_that_adds_no_armour_is_not_offered(gm, form, quick, asked):
    archer = {"attacks": [{"name": "Bow", "damage": "2", "range": 60}]}
    characters_phase(gm, "A...c", A={"quick": quick}, c=archer).line("do A interact", "attack c A dice 15")
    assert (gm.game.scene.pending is not None) == asked
    assert asked or "Dodge would add no Armour" in form.words("Last result")
