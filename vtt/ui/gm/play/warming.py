"""Builds what the first drag or the first foe's turn would otherwise wait for: routes, look-ahead and tactics."""

from importlib import import_module

from PySide6.QtCore import QTimer

from vtt.advice.routes.finding import reachable
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.projection.players.view import player_view
from vtt.projection.previews import Outlook
from vtt.tactics.movement.steps import steps
from vtt.ui.gm.shell.desk import Desk

# After the opening, and after the last tile if that comes sooner: the map is painted first.
_AFTER_MS, _AFTER_TILES_MS = 400, 20
_NEAR_AND_FAR_FEET = (30, 60, 200)


def install(desk: Desk) -> None:
    timer = QTimer(desk, singleShot=True)

    def start() -> None:
        game, watched = desk.game, desk.has_players()
        desk.jobs.run("", lambda _: _warm(game, watched), lambda _: None, key="warming")

    def hasten() -> None:
        if timer.remainingTime() > _AFTER_TILES_MS and not desk.canvas.renderer.busy:
            timer.start(_AFTER_TILES_MS)

    timer.timeout.connect(start)
    desk.opened.connect(lambda: timer.start(_AFTER_MS))
    desk.canvas.renderer.updated.connect(hasten)
    desk.closing.connect(timer.stop)


def _warm(game: Game, watched: bool) -> None:
    scene = game.scene
    mover = next((c for c in scene.creatures if c.side == "party"), Creature(0, "", (0, 0)))
    for feet in _NEAR_AND_FAR_FEET:
        reachable(game, mover, feet)
    if watched and mover.id:
        player_view(game, [Outlook(mover.id)])
    steps(scene, 1).joined(mover.at, mover.at)
    import_module("vtt.rehearsal.pool")  # with the tactician, which the first foe's turn needs too
