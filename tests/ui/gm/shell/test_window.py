from collections import Counter

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QScrollBar

from tests.sketches import sketch
from tests.ui.driver import Driver
from vtt.ui.app import start
from vtt.ui.theme import DARK, LIGHT, theme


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
