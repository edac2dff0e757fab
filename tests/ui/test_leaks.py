"""Whatever the GM does again and again leaves the memory in use level, to within a few bytes each time."""

from itertools import pairwise

import pytest
from PySide6.QtCore import qInstallMessageHandler

from tests.sketches import sketch
from tests.ui import heap
from tests.ui.driver import RIGHT
from tests.ui.monkey import HARMLESS, open_windows
from vtt.ui import theme
from vtt.ui.widgets import clear, column, combo_box, frame, label, row, scrolling, spin_box

pytestmark = pytest.mark.skipif(not heap.MEASURABLE, reason="the C library doesn't tell how much is in use")

NOISE = 1500  # bytes, between two measures of the same state
FORMS = (
    "Damage or heal…",
    "Condition…",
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


def stays_level(deed, times, measure=heap.bytes_kept):
    """A leak grows in every round. What is loaded once, or a table that doubles, leaves some round level."""

    def rounds():
        for _ in range(8):
            for _ in range(times):
                deed()
            yield measure()

    return any(abs(after - before) < NOISE for before, after in pairwise(rounds()))


@pytest.fixture
def camp(gm):
    """pytest-qt would keep each of the offscreen platform's harmless messages."""
    record = qInstallMessageHandler(lambda kind, place, text: None if HARMLESS in text else record(kind, place, text))
    gm.open(sketch("A.... ..b.. .....")).click("A")
    yield gm
    qInstallMessageHandler(record)


def shut_windows(gm):
    for window in open_windows():
        window.close()
    gm.desk.toasts.dismiss_all()
    gm.wait()


@pytest.mark.parametrize("size", [100, 1000], ids=["in Python's own heap", "from malloc"])
def test_a_planted_leak_is_seen(qapp, size):
    lost = []
    assert not stays_level(lambda: lost.append(bytes(size)), 50)


def test_picking_every_tool(camp):
    def pick_each():
        for tool in camp.desk.tools.all:
            camp.push(f"{tool.name} tool")

    assert stays_level(pick_each, 2)


def test_opening_and_closing_every_form(camp):
    def open_each():
        for form in FORMS:
            camp.choose(form)
            shut_windows(camp)
        camp.click("A", button=RIGHT)
        shut_windows(camp)

    assert stays_level(open_each, 2)


def test_switching_the_theme(camp):
    assert stays_level(lambda: camp.choose("Light theme"), 4)


def test_opening_and_closing_the_players_window(camp):
    def toggle():
        camp.choose("Players' screen")
        shut_windows(camp)

    assert stays_level(toggle, 4)


def test_playing_a_turn_and_taking_it_back_under_each_panel(camp):
    def play():
        for title in camp.desk.panels.titles:
            camp.desk.panels.open(title)
            camp.key("F5", "Right", "Space")
            while camp.desk.session.cursor:
                camp.key("Ctrl+Z")
        shut_windows(camp)

    assert stays_level(play, 2)


def test_filling_and_clearing_a_layout(camp):
    holder = frame(column())
    layout = holder.layout()

    def refill():
        layout.addWidget(label())
        layout.addStretch()
        layout.addLayout(row(label(), None))
        clear(layout)
        camp.settle()

    assert stays_level(refill, 100)


@pytest.mark.parametrize(
    "field",
    [lambda: spin_box("", 0, 0, 1), lambda: combo_box("", [(0, "")], 0, print), lambda: scrolling(label())],
    ids=["spin box", "combo box", "scroll area"],
)
def test_what_qt_keeps_about_fields_that_are_gone_is_swept_unasked(qapp, monkeypatch, field):
    monkeypatch.setattr(theme, "_FIELDS_BETWEEN_SWEEPS", 10)
    theme.apply_theme(theme.theme())

    def left_by(count):
        fields = []  # all alive at once, as Qt's entries go by address
        for _ in range(count):
            fields.append(field())
            fields[-1].grab()
        fields.clear()
        before = heap.bytes_in_use()
        theme.forget_styles()
        return before - heap.bytes_in_use()

    heap.bytes_kept()
    assert left_by(200) - left_by(10) < 50_000
