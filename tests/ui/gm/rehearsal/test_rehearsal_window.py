import multiprocessing
import operator
import os
import random

import pytest
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from tests.rehearsal.duels import DOOMED, SURE, duel
from tests.ui.pixels import differing, pixels
from vtt.rehearsal import pool
from vtt.ui.gm.rehearsal import rehearsals
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.theme import DARK, LIGHT, apply_theme

ENDLESS = 100_000


@pytest.fixture
def rehearse(gm, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    monkeypatch.setattr(rehearsals, "random", random.Random(1))

    def press(runs=6):
        monkeypatch.setattr(rehearsals, "RUNS", runs)
        gm.activate()
        gm.key("F7")
        QTest.qWaitForWindowActive(gm.find("Rehearsal status").window())

    return press


def until(gm, condition):
    gm.qtbot.waitUntil(lambda: bool(condition()), timeout=120_000)
    gm.settle()


def finish(gm):
    until(gm, lambda: not gm.shows("Cancel the rehearsal"))


def chart(gm, name="The party wins"):
    return gm.find(name).accessibleDescription()


def test_a_rehearsal_is_charted_and_stepped_through_and_touches_nothing(gm, rehearse):
    omen = {"abilities": [{"name": "<b>Omen", "manual": "Read the stars."}]}
    gm.open(duel(DOOMED, SURE | omen | {"hidden": True}))
    gm.line("roll 1d20", "roll 1d6", "undo")
    presenter = gm.desk.findChild(Presenter)
    presenter.displays.open()
    presenter.set_blackout(False)
    players = presenter.displays.window
    until(gm, lambda: not players.renderer.busy)
    game, cursor, screen, changes = gm.game, gm.desk.session.cursor, pixels(players.grab().toImage()), []
    gm.desk.changed.connect(changes.append)

    rehearse()
    finish(gm)
    assert chart(gm) == "0%, likely 0% to 39%. 0 won, 6 lost"
    assert chart(gm, "Each hero") == "Ansa drops 100%, dies 100%"
    assert chart(gm, "Rehearsal map") == "6 at A1"
    assert "Left out: <b>Omen." in (notes := gm.find("Rehearsal notes").text()) and "better or worse" in notes
    gm.push("The worst run")
    until(gm, lambda: gm.shows("Rehearsed turn"))
    assert gm.find("Rehearsed turn").text() == "The start"
    assert "The party loses" in (caption := gm.find("On the rehearsal map").text()) and "Ansa dies." in caption
    assert not any(token.down for token in gm.find("Rehearsal map").view.tokens)
    gm.key(*["Right"] * 20)
    assert "Maul" in gm.find("What happened in the turn").toPlainText()
    assert [token.name for token in gm.find("Rehearsal map").view.tokens if token.down] == ["Ansa"]

    assert gm.game is game and gm.desk.session.cursor == cursor and not changes
    assert not differing(screen, pixels(players.grab().toImage())).any()
    gm.line("redo")
    assert gm.game.dice_rolled > game.dice_rolled


def test_a_changed_scene_is_set_beside_the_last_in_either_theme(gm, rehearse):
    gm.open(duel(SURE | {"hp": 60}, SURE | {"hp": 100}))  # a natural 1 always misses, so she must outlast a few
    rehearse()
    finish(gm)
    assert not gm.shows("Before: The party wins")
    gm.line("damage b 99")
    assert "has changed" in gm.find("Rehearsal status").text()
    gm.find("Rehearsal status").window().close()
    rehearse()
    finish(gm)
    assert "0 won, 6 lost" in chart(gm, "Before: The party wins") and "6 won, 0 lost" in chart(gm)
    gm.push("Before")
    assert chart(gm, "Rehearsal map") == "6 at A1"
    least = gm.find("Rehearsal status").window().minimumSizeHint()
    assert least.width() < 1300 and least.height() < 700
    for theme in (LIGHT, DARK):
        apply_theme(theme)
        won = [
            (pixels(gm.find(name).grab().toImage()) == QColor(theme.good).getRgb()[:3]).all(axis=2).any()
            for name in ("Before: The party wins", "The party wins")
        ]
        assert won == [False, True]
        assert gm.find("Rehearsal map").renderer.background == QColor(theme.backdrop)
    gm.open(duel())
    assert not gm.shows("Rehearsal status")


@pytest.mark.parametrize("how", ["cancel", "close", "quit"])
def test_an_estimate_shows_early_and_the_workers_end_with_the_work(gm, rehearse, how):
    gm.open(duel())
    rehearse(ENDLESS)
    until(gm, lambda: chart(gm))
    (worker,) = multiprocessing.active_children()
    if hasattr(os, "getpriority"):
        assert os.getpriority(os.PRIO_PROCESS, worker.pid) >= min(19, os.getpriority(os.PRIO_PROCESS, 0) + 1)
    if how == "cancel":
        gm.push("Cancel the rehearsal")
        assert "stopped after" in gm.find("Rehearsal status").text() and chart(gm)
    else:
        (gm.find("Rehearsal status").window() if how == "close" else gm.window).close()
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_or_raises_is_reported(gm, rehearse, monkeypatch):
    gm.open(duel())
    rehearse(ENDLESS)
    until(gm, multiprocessing.active_children)
    multiprocessing.active_children()[0].kill()
    finish(gm)
    assert "one of its processes ended" in gm.find("Rehearsal problem").text()
    monkeypatch.setattr(pool, "_play", operator.truediv)
    gm.push("Rehearse again")
    finish(gm)
    assert "went wrong (TypeError" in gm.find("Rehearsal problem").text()


def test_with_no_foe_it_says_so_and_opens_nothing(gm):
    gm.open(duel(grid="A."))
    gm.key("F7")
    assert "needs someone of the party and a foe" in gm.toasts and not gm.shows("Rehearsal status")
