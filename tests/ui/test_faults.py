import sys

import pytest
from PySide6.QtCore import QTimer

from tests.sketches import sketch
from vtt.console.lines import run_line
from vtt.engine.command import Command
from vtt.ui.faults import FaultReporter

pytestmark = pytest.mark.qt_no_exception_capture


@pytest.fixture
def gm(gm, monkeypatch):
    gm.open(sketch("A.."))
    monkeypatch.setattr(sys, "excepthook", FaultReporter(gm.desk))
    return gm


def test_a_command_that_fails_is_logged_and_reported_and_costs_no_earlier_step(gm, home):
    class Broken(Command, frozen=True):
        def run(self, draft):
            draft.change_creature(1, hp=0)
            raise ZeroDivisionError("oops")

    gm.drag("A", (1, 0))
    before = gm.game
    with pytest.raises(ZeroDivisionError) as caught:
        gm.desk.do(Broken())
    sys.excepthook(caught.type, caught.value, caught.tb)
    gm.settle()
    assert gm.game is before and "oops" in gm.toasts
    assert "ZeroDivisionError" in (home / "errors.log").read_text("utf-8")
    gm.drag("A", (2, 0))
    assert gm.who("A").at == (2, 0)


@pytest.mark.parametrize(("part", "method"), [("canvas", "show_view"), ("panels", "refresh"), ("tool", "game_changed")])
def test_a_step_that_cannot_be_shown_is_undone_unless_the_gm_redoes_it(gm, monkeypatch, qtbot, part, method):
    owner = gm.desk.tools.active if part == "tool" else getattr(gm.desk, part)
    sound = getattr(owner, method)
    monkeypatch.setattr(owner, method, lambda *args: 1 / 0 if gm.who("A").at == (2, 0) else sound(*args))
    gm.drag("A", (1, 0))
    QTimer.singleShot(0, lambda: run_line(gm.desk.session, "move A 2,0"))
    qtbot.waitUntil(lambda: "was undone" in gm.toasts)
    gm.settle()
    assert gm.who("A").at == (1, 0)
    gm.key("Ctrl+Y")
    gm.settle()
    assert gm.who("A").at == (2, 0) and "ZeroDivisionError" in gm.toasts and "was undone" not in gm.toasts
