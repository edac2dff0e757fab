"""Along the whole path, from a command to both windows' pixels, what is remembered equals what is worked out afresh."""

import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel

from tests.engine.test_any_edit import edit_at_random
from tests.projection.dungeons import COLUMNS, ROWS, SEEDS, dungeon, previews
from tests.ui.pixels import differing, on_screen, pixels
from vtt.engine.apply import apply
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.move import Move
from vtt.errors import VttError
from vtt.memo import forget_all
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view
from vtt.session.session import Session
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.stamps import painting
from vtt.ui.gm.table.presenter import Presenter


def play_command(dice, scene):
    doors = [wall.id for wall in scene.walls if wall.opens]
    if doors and (dice.random() < 0.3 or not scene.creatures):
        return ToggleDoor(dice.choice(doors))
    who = dice.choice([c.id for c in scene.creatures if c.side == "party"] or [0])
    return Move((who,), ((dice.randrange(COLUMNS), dice.randrange(ROWS)),))


def change_at_random(dice, session):
    with suppress(VttError):
        kind = dice.random()
        if kind < 0.4:
            edit_at_random(dice, session)
        elif kind < 0.75:
            session.do(play_command(dice, session.game.scene), force=True)
        else:
            (session.undo if kind < 0.93 else session.redo)()


def answers(game, shown, command):
    try:
        after = apply(game, command, force=True).game
    except VttError as refusal:
        after = str(refusal)
    return gm_view(game, shown), player_view(game, shown, explain=True), after


@settings(max_examples=settings().max_examples // 5)
@given(SEEDS)
def test_previews_and_commands_after_any_edits_and_undos_equal_fresh_ones(seed):
    session, dice, cached = Session(dungeon(seed, seed)), random.Random(seed), []
    wanted = list(previews(session.game, seed))
    for _ in range(10):
        change_at_random(dice, session)
        question = session.game, dice.sample(wanted, 2), play_command(dice, session.game.scene)
        cached.append((question, answers(*question)))
    for question, answer in cached:
        forget_all()
        assert answers(*question) == answer


def fresh_pixels(window, view):
    old = window.renderer
    renderer = Renderer(
        grid=old.grid, edge_labels=old.edge_labels, blocking=True, text_scale=old.text_scale, background=old.background
    )
    renderer.free = old.free
    image = QImage(window.size(), QImage.Format.Format_RGB32)
    with painting(image) as painter:
        renderer.paint(painter, view, window.camera)
    return pixels(image)


@settings(max_examples=settings().max_examples // 10)
@given(SEEDS)
def test_both_windows_after_any_edits_undos_and_pans_equal_fresh_pictures(gm, qtbot, seed):
    game, dice, presenter = dungeon(seed, seed), random.Random(seed), gm.desk.findChild(Presenter)
    gm.open(game.but(table=game.table.but(turn_order=False)))
    presenter.displays.open()
    presenter.set_blackout(False)
    players = presenter.displays.window
    timers = [*gm.canvas.renderer.findChildren(QTimer), *players.renderer.findChildren(QTimer)]
    gm.desk.select((game.who("Ansa").id,))
    for _ in range(8):
        change_at_random(dice, gm.desk.session)
        gm.settle()
        gm.canvas.pan_by(QPointF(dice.randint(-30, 30), dice.randint(-30, 30)))
        gm.settle()
    presenter.set_blackout(False)  # an undo that would show the players more blacks their screen out, and says so
    gm.desk.toasts.dismiss_all()
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers), timeout=30_000)
    gm.wait()
    forget_all()
    desk = gm.desk
    for window, view in (
        (gm.canvas, gm_view(desk.game, desk.previews, desk.marks)),
        (players, player_view(desk.game, desk.previews).board),
    ):
        assert not differing(on_screen(window), fresh_pixels(window, view), 8).any()


@pytest.mark.parametrize("child", [False, True])
def test_what_floats_over_the_map_stays_put_in_a_pan(gm, qtbot, child):
    gm.open(dungeon(1, 1))
    gm.canvas.zoom_by(2)
    gm.desk.toasts.show("This floats over the map.", stay=True)
    if child:
        editor = QLabel("So does an editor.", gm.canvas)
        editor.move(200, 200)
        editor.show()
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in gm.canvas.renderer.findChildren(QTimer)))
    gm.settle()
    for _ in range(4):
        gm.canvas.pan_by(QPointF(5, -9))
        gm.settle()
    shown = on_screen(gm.window)
    assert not differing(shown, pixels(gm.window.grab().toImage()), 8).any()
