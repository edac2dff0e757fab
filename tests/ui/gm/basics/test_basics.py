from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QLabel,
)

from tests.sketches import sketch
from tests.storage.games import Chatter


def test_the_command_box_runs_a_line_with_completion(gm):
    gm.open(sketch("A..", A={"name": "Ansa Vel"}))
    gm.key("Ctrl+K")
    gm.type("mov")
    gm.key("Tab")
    gm.type("an")
    gm.key("Tab")
    gm.type("C1\n")
    assert gm.who("A").at == (2, 0)


def test_the_command_box_answers_a_question_and_explains_a_mistake(gm):
    gm.open(sketch("A.b"))
    gm.key("Ctrl+K")
    gm.type("check A b\n")
    assert "10 ft" in gm.find("Answer").toPlainText()
    gm.type("check A z\n")
    assert "No creature here is called z" in gm.find("Answer").toPlainText()


def test_the_command_box_finds_a_menu_action(gm):
    gm.open(sketch("A.b"))
    gm.key("Ctrl+K")
    gm.type("select all\n")
    assert len(gm.desk.selection) == 2


def test_a_log_entry_opens_to_its_reasons(gm):
    gm.open(sketch("A~~.", A={"dr": 2}))
    gm.line("damage A 5")
    gm.push("Log panel")
    entries = gm.find("Log entries")
    last = entries.item(entries.count() - 1)
    shut = entries.visualItemRect(last)
    QTest.mouseClick(entries.viewport(), Qt.MouseButton.LeftButton, pos=shut.center())
    assert entries.visualItemRect(last).height() > shut.height()
    gm.key("Ctrl+Z")
    assert entries.count() == 0


def test_the_log_panel_turns_back_to_the_first_entry_and_stays_there_while_play_goes_on(gm):
    gm.open(sketch("A"))
    gm.desk.do(Chatter(0, 2000))
    gm.push("Log panel")
    entries = gm.find("Log entries")

    def ends():
        return [entries.item(row).text().split()[1] for row in (0, entries.count() - 1)]

    assert ends() == ["1700", "1999"]
    gm.push("Earlier entries")
    assert ends() == ["1400", "1699"]
    gm.push("First entries")
    gm.line("damage A 1")
    assert ends() == ["0", "299"]
    gm.push("Later entries")
    assert ends() == ["300", "599"]
    gm.push("Latest entries")
    gm.line("heal A 1")
    assert ends() == ["1702", "regains"]


def test_the_sheet_of_shortcuts_lists_every_action_that_has_a_key(gm):
    gm.key("F1")
    listed = {label.text() for label in gm.find("Keyboard shortcuts").findChildren(QLabel)}
    assert listed >= {action.text.rstrip("…") for action in gm.desk.actions.all if action.keys} > {"Save"}


def test_the_log_is_exported_from_its_panel(gm, tmp_path, picks):
    gm.open(sketch("A", A={"name": "Ansa"})).line("damage A 3")
    picks.append(tmp_path / "evening")
    gm.push("Log panel")
    gm.push("Export as Markdown")
    gm.wait()
    assert "- Ansa" in (tmp_path / "evening.md").read_text()
