"""Long moves and moves of a crowd are worked out in the background."""

import threading

import pytest

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.play.move import Move
from vtt.session import session
from vtt.ui.gm.shell import previewing
from vtt.view.marks import Ghost

CROWD = "ABCDEFGHIJ"


@pytest.fixture
def gate(monkeypatch):
    """Holds background work until it is set."""
    gate = threading.Event()

    def passed():
        return threading.current_thread() is threading.main_thread() or gate.wait(30)

    for module, name in ((session, "apply"), (previewing, "gm_view")):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, work=work, **k: passed() and work(*a, **k))
    yield gate
    gate.set()


@pytest.fixture
def crowd(gm, gate):
    gm.open(sketch(" ".join(name + "." * 14 for name in CROWD)))
    gm.desk.select(creature.id for creature in gm.game.scene.creatures)
    return gm


def ghosts(gm):
    return sorted(mark.at for mark in gm.canvas.view.marks if isinstance(mark, Ghost))


def test_the_leaders_route_shows_at_once_and_the_crowds_follow_to_where_the_pointer_is_by_then(crowd, gate):
    crowd.press((0, 0))
    crowd.point((10, 0))
    crowd.point((12, 0))
    assert ghosts(crowd) == [(12, 0)]
    gate.set()
    crowd.wait()
    assert ghosts(crowd) == [(12, y) for y in range(10)]
    crowd.release((12, 0))


def test_the_move_arrives_as_it_would_have_at_once_and_is_one_step_to_undo(crowd, gate):
    before = crowd.game
    crowd.drag((0, 0), (12, 0))
    assert crowd.game is before
    gate.set()
    crowd.wait()
    assert crowd.game == apply(before, Move(crowd.desk.selection, ((12, 0),))).game != before
    crowd.key("Ctrl+Z")
    assert crowd.game is before


@pytest.mark.parametrize("meanwhile", ["damage A 1", "another game"])
def test_it_is_dropped_with_a_word_if_the_game_changes_meanwhile(crowd, gate, meanwhile):
    crowd.drag((0, 0), (12, 0))
    if meanwhile == "another game":
        crowd.desk.open(sketch("A.."))
    else:
        crowd.line(meanwhile)
    changed = crowd.game
    gate.set()
    crowd.wait()
    assert crowd.game is changed and "Moving was dropped, as the game changed meanwhile." in crowd.toasts


def test_it_can_be_cancelled(crowd, gate, qtbot):
    before = crowd.game
    crowd.drag((0, 0), (12, 0))
    qtbot.waitUntil(lambda: crowd.shows("Cancel"))
    crowd.push("Cancel")
    gate.set()
    crowd.wait()
    assert crowd.game is before


def test_one_that_the_rules_refuse_can_be_overruled(crowd, gate):
    gate.set()
    crowd.line("start")
    crowd.desk.select(creature.id for creature in crowd.game.scene.creatures)
    crowd.drag((0, 0), (14, 0))
    crowd.wait()
    assert crowd.who("A").at == (0, 0)
    crowd.push("Overrule (!)")
    crowd.wait()
    assert crowd.who("A").at == (14, 0)


def test_a_hordes_copies_are_made_in_the_background_and_selected(crowd, gate):
    crowd.line("add 30 Goblin at 7,5")
    crowd.key("Ctrl+A", "Ctrl+D")
    assert len(crowd.game.scene.creatures) == 40
    gate.set()
    crowd.wait()
    assert crowd.desk.selected == crowd.game.scene.creatures[40:] and len(crowd.desk.selected) == 40
