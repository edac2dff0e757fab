import threading
from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QDialog, QFileDialog, QLineEdit, QScrollBar

from tests.sketches import sketch
from tests.ui.driver import Driver
from vtt.errors import FileProblem
from vtt.ui.app import start
from vtt.ui.theme import DARK, LIGHT, theme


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


def test_no_two_actions_share_a_key(gm):
    keys = Counter(QKeySequence(key).toString() for action in gm.desk.actions.all for key in action.keys)
    assert [key for key, count in keys.items() if count > 1] == []


def test_every_control_of_every_tool_and_panel_has_a_name_and_fits_a_laptop(gm):
    gm.open(sketch("A.b"))
    gm.click("A")
    steps = [*(f"{title} panel" for title in gm.desk.panels.titles), *(f"{t.name} tool" for t in gm.desk.tools.all)]
    for step in steps:
        gm.push(step)
        for kind in (QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit):
            for control in gm.window.findChildren(kind):
                inner = isinstance(control.parent(), QAbstractSpinBox | QComboBox | QLineEdit | QScrollBar)
                assert inner or not control.isVisible() or control.accessibleName(), (step, control)
        bar = gm.desk.tools.options_bar
        assert bar.layout().minimumSize().width() <= bar.width(), step
        assert gm.window.minimumSizeHint().height() <= 700, step
        assert gm.canvas.width() * gm.canvas.height() > 0.6 * 1366 * 768, step


def test_the_layout_and_the_theme_are_remembered(gm, qtbot):
    gm.open(sketch("A"))
    gm.push("Log panel")
    gm.choose("Light theme")
    gm.choose("Grid lines")
    gm.window.close()
    again = Driver(start(), qtbot)
    assert (again.desk.panels.current, theme(), again.canvas.renderer.grid) == ("Log", LIGHT, False)
    again.choose("Light theme")
    assert theme() is DARK
    again.close()


def test_the_sheet_of_shortcuts_opens(gm):
    gm.key("F1")
    assert gm.find("Keyboard shortcuts").isWindow()


def test_a_replaced_job_never_delivers_and_a_failed_one_says_why(gm):
    results, gate = [], threading.Event()
    gm.desk.jobs.run("", lambda _: gate.wait() and "stale", results.append, key="same")
    gm.desk.jobs.run("", lambda _: "fresh", results.append, key="same")
    gate.set()

    def fail(_):
        raise FileProblem("The disk is full.")

    gm.desk.jobs.run("Saving", fail, results.append)
    gm.wait()
    assert results == ["fresh"] and gm.toasts == "The disk is full."


def test_the_log_is_exported_from_its_panel(gm, tmp_path, monkeypatch):
    gm.open(sketch("A", A={"name": "Ansa"})).line("damage A 3")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "evening"), ""))
    gm.push("Log panel")
    gm.push("Export as Markdown")
    assert "- Ansa" in (tmp_path / "evening.md").read_text()


def test_the_rulesets_name_opens_its_page(gm):
    gm.open(sketch("A", "gloom"))
    assert "Gloom" in gm.find("Ruleset").text()
    gm.push("Ruleset")
    assert [dialog for dialog in gm.window.findChildren(QDialog) if dialog.isVisible()]
