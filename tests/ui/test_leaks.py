"""What the GM does again and again leaves no widget, timer or other Qt object behind."""

import gc

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from tests.sketches import sketch
from tests.ui.driver import RIGHT
from tests.ui.monkey import open_windows
from vtt.ui.widgets import clear, column, frame, label, row

FORMS = (
    "Damage or heal…",
    "Condition…",
    "Gear…",
    "Elevation…",
    "Take another form…",
    "Summoner…",
    "Who has noticed it…",
    "Roll dice…",
    "Command box…",
    "Edit…",
    "Ruleset and house rules…",
    "Set up the display: scale, turn, keystone…",
    "Keyboard shortcuts",
    "Earlier versions…",
)


def left_behind(gm, deed):
    """How many more Qt objects there are after three further times. The first builds what is built only once."""

    def count_after(times):
        for _ in range(times):
            deed()
        shut_windows(gm)
        gc.collect()
        return sum(1 + len(top.findChildren(QObject)) for top in QApplication.topLevelWidgets() if not top.parent())

    before = count_after(1)
    return max(0, count_after(3) - before)  # an earlier test's window may go meanwhile


@pytest.fixture
def camp(gm):
    gm.open(sketch("A.... ..b.. .....")).click("A")
    return gm


def shut_windows(gm):
    for window in open_windows():
        window.close()
    gm.desk.toasts.dismiss_all()
    gm.wait()


def test_a_planted_leak_is_seen(camp):
    assert left_behind(camp, lambda: QObject(camp.window)) == 3


def test_picking_every_tool(camp):
    def pick_each():
        for tool in camp.desk.tools.all:
            camp.push(f"{tool.name} tool")

    assert left_behind(camp, pick_each) == 0


def test_opening_and_closing_every_form(camp):
    def open_each():
        for form in FORMS:
            camp.choose(form)
            shut_windows(camp)
        camp.click("A", button=RIGHT)
        shut_windows(camp)

    assert left_behind(camp, open_each) == 0


def test_switching_the_theme(camp):
    assert left_behind(camp, lambda: camp.choose("Light theme")) == 0


def test_opening_and_closing_the_players_window(camp):
    def toggle():
        camp.choose("Players' screen")
        shut_windows(camp)

    assert left_behind(camp, toggle) == 0


def test_playing_a_turn_and_taking_it_back_under_each_panel(camp):
    def play():
        for title in camp.desk.panels.titles:
            camp.desk.panels.open(title)
            camp.key("F5", "Right", "Space")
            while camp.desk.session.cursor:
                camp.key("Ctrl+Z")
        shut_windows(camp)

    assert left_behind(camp, play) == 0


def test_filling_and_clearing_a_layout(camp):
    holder = frame(column())
    holder.setParent(camp.window)
    layout = holder.layout()

    def refill():
        layout.addWidget(label())
        layout.addStretch()
        layout.addLayout(row(label(), None))
        clear(layout)
        camp.settle()

    assert left_behind(camp, refill) == 0
