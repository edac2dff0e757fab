import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent, QHelpEvent, QRegion, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from tests.sketches import sketch
from tests.ui.driver import LEFT, PLAIN, RIGHT, SHIFT
from tests.ui.pixels import differing, on_screen, pixels
from vtt.projection.turn.view import turn_view
from vtt.rulesets.loading import bundled_names
from vtt.ui.gm.fight.order_list import ROW_HEIGHT

SWORD = {"attacks": [{"name": "Sword", "bonus": "2", "damage": "1d8"}]}


def fight(gm, grid="AbB.... .......", rules="skirmish", **tokens):
    gm.open(sketch(grid, rules, A=SWORD, **tokens))
    gm.line("start A=20 b=10 B=5")
    return gm


def order(gm):
    return [slot.name for slot in gm.find("Turn order").slots]


def test_the_order_is_painted_again_for_a_wound_but_not_for_a_step(gm):
    rows = fight(gm, "A....bB .......").find("Turn order")
    rows.exposed = QRegion()
    gm.line("move A 1,0")
    assert gm.who("A").at == (1, 0) and rows.exposed.isEmpty()
    gm.line("damage A 1")
    gm.line("damage B 1")
    assert not differing(on_screen(rows), pixels(rows.grab().toImage())).any()


def test_modifiers_are_listed_before_the_roll_and_the_gm_can_switch_them(gm):
    fight(gm).push("Sword")
    gm.point("b")
    # 2d20kh1+2 against 10 misses only on two sevens or less; one die misses on 7 faces in 20.
    assert gm.find("Flanking").isChecked() and gm.shows("Chance 88%")
    QTest.mouseClick(gm.find("Flanking"), LEFT, PLAIN, QPoint(6, 8))
    gm.settle()
    assert gm.shows("Chance 65%") and "65%" in gm.captions


def test_real_dice_are_typed_in_as_they_are_asked_for(gm):
    fight(gm, b={"hp": 20}).choose("Players roll their own dice")
    gm.key("1")
    gm.click("b")
    gm.type("4 15\n")
    gm.key("Space")  # no dodge
    gm.type("7\n")
    assert gm.who("b").hp == 13
    assert gm.canvas.hasFocus()


def test_a_face_that_the_die_lacks_is_refused_and_asked_again(gm):
    fight(gm).choose("Players roll their own dice")
    gm.key("1")
    gm.click("b")
    waiting = gm.game
    gm.type("4 21\n")
    assert gm.game is waiting and gm.toasts and gm.shows("Rolled")


def test_a_provoking_step_pauses_and_undo_comes_back_to_the_question(gm):
    fight(gm, "Ab..... ......B ....... .......").drag("A", (0, 3))
    assert gm.who("A").at == (0, 1)
    gm.push("Let it go")
    assert gm.who("A").at == (0, 3)
    gm.key("Ctrl+Z")
    assert gm.who("A").at == (0, 1)
    gm.key("1")
    assert gm.line("show b")["pools"]["reaction"] == 0


def test_an_initiative_is_typed_over(gm):
    fight(gm)
    QTest.mouseDClick(gm.find("Turn order").viewport(), LEFT, PLAIN, QPoint(10, 2 * ROW_HEIGHT + 10))
    gm.settle()
    gm.type("15\n")
    assert order(gm) == ["A", "B", "b"] and gm.line("turn")["ready"] == ["A"]


def test_a_row_dropped_higher_up_goes_earlier(gm):
    slots = fight(gm).find("Turn order")
    QTest.mouseClick(slots.viewport(), LEFT, PLAIN, QPoint(90, 2 * ROW_HEIGHT + 10))
    data = slots.mimeData([slots.currentItem()])
    slots.dropEvent(QDropEvent(QPointF(90, ROW_HEIGHT), Qt.DropAction.MoveAction, data, LEFT, PLAIN))
    gm.settle()
    assert order(gm) == ["A", "B", "b"] and gm.desk.selection == (gm.who("B").id,)


def test_a_click_on_a_meter_spends_and_a_right_click_gives_back(gm):
    fight(gm).push("Swift: 1/1")
    assert gm.line("show A")["pools"]["swift"] == 0
    QTest.mouseClick(gm.find("Swift: 0/1"), RIGHT)
    assert gm.line("show A")["pools"]["swift"] == 1


def test_a_condition_is_explained_on_the_token_and_removed_from_the_card(gm):
    fight(gm).key("K")
    gm.type("pro\n")
    gm.point("A")
    assert gm.game.rules.conditions["prone"].text.lower() in gm.captions
    gm.push("Remove prone")
    assert not gm.who("A").conditions


def test_an_area_attack_is_aimed_from_its_offer(gm):
    breath = {"name": "Breath", "damage": "8", "shape": "cone", "feet": 15, "save": "dodge", "dc": 40}
    gm.open(sketch("c.A.b", A={"attacks": [breath]}))
    gm.click("A")
    gm.key("1")
    gm.click("b")
    assert (gm.who("b").hp, gm.who("c").hp) == (2, 10)


def test_a_secret_roll_is_logged_as_secret(gm):
    gm.open(sketch("A")).key("Ctrl+R")
    QTest.mouseClick(gm.find("Secret"), LEFT, PLAIN, QPoint(6, 8))
    gm.type("3d6\n")
    assert gm.game.dice_rolled == 3 and gm.game.log[-1].secret


def test_in_a_free_order_initiative_is_asked_for_only_in_a_conflict(gm):
    gm.open(sketch("Ab.B", "scribe"))
    assert not gm.shows("Roll of A")
    gm.key("F5")
    gm.click("B")
    gm.click("b", SHIFT)
    gm.push("Conflict")
    gm.type("40\n")
    assert gm.line("turn")["ready"] == ["B", "A"]  # b waits for B; A is no part of it
    assert gm.desk.selection == (gm.who("B").id,)


def test_the_keys_of_play_work_while_a_roll_is_asked_for(gm):
    fight(gm).choose("Players roll their own dice")
    before = gm.game
    gm.key("1")
    gm.click("b")
    gm.key("B")
    assert gm.find("Black out").isChecked() and gm.find("Rolled").text() == ""
    gm.key("Ctrl+Z")
    assert gm.game is before


def test_a_refused_attack_stays_in_hand_for_another_target(gm):
    fight(gm, "Ab...c B.....").key("1")
    gm.click("c")
    assert gm.line("show A")["pools"]["action"] == 1
    gm.click("b")
    assert gm.line("show A")["pools"]["action"] == 0


@pytest.mark.parametrize("rules", bundled_names())
def test_totals_are_asked_for_only_where_the_fight_opens_with_a_roll(gm, rules):
    gm.open(sketch("A.b", rules))
    asked = gm.shows("Roll of A")
    gm.key("F5")
    assert asked == (gm.game.dice_rolled > 0)


def test_a_foe_that_comes_into_sight_is_offered_a_place_in_the_fight(gm):
    gm.open(sketch("b.A..c", walls=[((4, 0), (4, 1), "door")], fog="sight"))
    gm.key("F5")
    assert sorted(order(gm)) == ["A", "b"]
    gm.click((4.0, 0.5))
    gm.push("Join the fight")
    assert sorted(order(gm)) == ["A", "b", "c"]


def test_the_question_of_a_monsters_defence_can_be_turned_off_where_it_is_asked(gm):
    fight(gm, b={"hp": 20, "ac": 0}).key("1")
    gm.click("b")
    gm.push("Stop asking for monsters")
    assert gm.who("b").hp < 20 and not gm.game.rolls.foes_defend


@pytest.mark.parametrize("rules", ["scribe", "gloom"])
def test_space_passes_to_each_of_the_party_before_the_round_ends(gm, rules):
    gm.open(sketch("A.B.C....d", rules)).line("start A=1 B=1 C=1" if rules == "gloom" else "start")
    had_a_turn = set()
    for _ in range(8):
        if gm.line("turn")["round"] == 1:
            had_a_turn |= {gm.game.scene.creature(id).name for id in gm.game.scene.fight.acting}
            gm.key("Space")
    assert had_a_turn >= set("ABC") and gm.line("turn")["round"] == 2


def test_all_the_words_of_a_long_reaction_fit_on_a_laptop(gm):
    gm.window.resize(1366, 768)
    fight(gm, b={"attacks": [{"name": "Rusty blade of the drowned king's first guard", "damage": "1d8"}]})
    gm.drag((0, 0), (4, 1))
    gm.wait()
    choice = gm.find(turn_view(gm.game).prompt.options[0].label)
    words = next(label for label in choice.findChildren(QLabel) if "first guard" in label.text())
    assert choice.rect().contains(words.geometry()) and words.height() >= words.heightForWidth(words.width())


def test_a_rows_tooltip_has_the_name_as_typed_and_what_it_has_left_by_now(gm):
    fight(gm).line('set A name "<b>Orc</b>"')
    gm.click((0, 0))
    gm.key("Down")
    rows, at = gm.find("Turn order").viewport(), QPoint(80, ROW_HEIGHT // 2)
    QApplication.sendEvent(rows, QHelpEvent(QEvent.Type.ToolTip, at, rows.mapToGlobal(at)))
    shown = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert shown.startswith("<b>Orc</b>") and "Movement: 25 ft" in shown
