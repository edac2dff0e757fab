"""Feeds the players' window and the GM's preview from the desk. It does no work while neither is in view."""

import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from vtt.geometry.squares import Point
from vtt.model.draft import Event, Walked
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.model.story import Told
from vtt.model.table import Frame
from vtt.projection.players.story import public_beats
from vtt.projection.players.view import player_view, public_walks
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.table.curtain import Curtain
from vtt.ui.gm.table.displays import Displays
from vtt.ui.gm.table.framing import Framing
from vtt.ui.gm.table.minis import Minis
from vtt.ui.player.action import in_sight
from vtt.ui.player.staging import Pattern, Shot, Staging
from vtt.ui.player.turn_strip import has_strips
from vtt.view.board import Picture
from vtt.view.player import PlayerView, Walk

if TYPE_CHECKING:
    from vtt.ui.player.table_canvas import TableCanvas

_OVERHANG = -0.45  # squares: a token counts as on the screen while most of it is


class Presenter(QObject):
    """The blackout, the overview and the pointer are kept here and not in the game, so undo never touches them."""

    presented = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.desk = desk
        self.displays = Displays(desk)
        self.minis = Minis(desk)
        self.preview: TableCanvas | None = None
        self.blackout = False
        self.overview = False
        self.action_lost = False  # off the edge of a locked frame
        self.pointer: Point | None = None
        self.pattern: Pattern | None = None
        self._game = desk.game
        self._curtain = Curtain()
        self._moves: list[tuple[Game, Game, tuple[Event, ...]]] = []
        self._told: list[tuple[Game, tuple[Event, ...]]] = []
        self._followed: Point | None = None
        self._followed_for: object = None
        self._followed_from: Frame | None = None
        desk.has_players = lambda: self.displays.is_open
        desk.changed.connect(self._game_changed)
        desk.opened.connect(self._game_opened)
        # A turn of the event loop later, so that the GM's window is painted and takes input in between.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._present)
        desk.settled.connect(self._soon.start)
        desk.faulted.connect(self._faulted)
        self.displays.changed.connect(desk.redraw)
        self.displays.appeared.connect(self.minis.forget)
        self.displays.opening.connect(self._curtain.lift)
        self.displays.created.connect(self.guard)

    @property
    def on_stage(self) -> bool:
        """Whether the GM is on the scene that the players see."""
        return self.desk.game.current == self.desk.game.shown

    def framing(self, scene: Scene | None = None) -> Framing:
        """Of the scene on the players' screen, unless another is given."""
        game = self.desk.game
        scene = scene or game.scene_by_id(game.shown)
        return Framing(game, scene, self.displays.stage, self._followed if scene.id == game.shown else None)

    def guard(self, canvas: "TableCanvas") -> None:
        canvas.failed.connect(self._faulted)

    def set_blackout(self, on: bool) -> None:
        self.blackout = on
        self._curtain.lift()
        self.desk.toasts.dismiss("blackout")
        if on and self.displays.window is not None and self.pattern is None:
            self.displays.window.go_black()
        self.desk.redraw()

    def set_overview(self, on: bool) -> None:
        self.overview = on
        self.desk.redraw()

    def set_pattern(self, pattern: Pattern | None) -> None:
        self.pattern = pattern
        self.desk.redraw()

    def point_at(self, point: Point | None) -> None:
        self.pointer = point
        self.desk.redraw()

    def ping(self, point: Point) -> None:
        if self.on_stage:
            for canvas in self._canvases():
                canvas.pings.add(point)

    def _canvases(self) -> Iterator["TableCanvas"]:
        """Those that are to show the game now. During a blackout the preview shows what lifting it would."""
        if not self.desk.playing:
            return
        if self.displays.window is not None and self.displays.showing and not (self.blackout or self.pattern):
            yield self.displays.window
        if self.preview is not None and self.preview.isVisible():
            yield self.preview

    def _game_changed(self, events: tuple[Event, ...]) -> None:
        before, self._game = self._game, self.desk.game
        self._curtain.changed(before, self._game, events)
        if before.shown != self._game.shown:
            self._new_scene()
        if any(isinstance(event, Walked) for event in events):
            self._moves.append((before, self._game, events))
        if any(isinstance(event, Told) for event in events):
            self._told.append((self._game, events))

    def _game_opened(self) -> None:
        self._new_scene()
        self.minis.forget()
        self._curtain.forget()
        if self.displays.is_open and not self.blackout:
            self._black_out("The players' screen is black until you are ready with this map.", error=False)

    def _new_scene(self) -> None:
        self.overview = False
        self._followed = self._followed_for = self._followed_from = None
        self._moves.clear()
        self._told.clear()
        for canvas in self._canvases():
            canvas.renderer.effects.clear()

    def _faulted(self) -> None:
        if self.displays.is_open and not self.blackout:
            self._black_out("Something went wrong, so the players' screen has gone black.", error=True)

    def _black_out(self, reason: str, *, error: bool) -> None:
        self.set_blackout(True)
        choice = ("Show it (B)", lambda: self.set_blackout(False))
        self.desk.toasts.show(reason, choice, error=error, key="blackout")

    def _present(self) -> None:
        self.action_lost = False
        try:
            watched = self.desk.playing and self.displays.is_open and not self.blackout
            if watched and (reason := self._curtain.objection(self.desk.game)):
                self._black_out(reason, error=False)
            self._dress_window()
            if canvases := list(self._canvases()):
                self._show_on(canvases)
        except Exception:
            # Whatever the fault, the last picture may no longer be one that the players should see.
            logging.getLogger(__name__).exception("The players' view could not be worked out")
            for canvas in self._canvases():
                canvas.go_black()
            self._faulted()
        self._moves.clear()
        self._told.clear()
        self.presented.emit()

    def _dress_window(self) -> None:
        """While it is not to show the game."""
        window = self.displays.window
        if window is not None and window not in self._canvases():
            if self.pattern and self.displays.showing:
                window.show_pattern(self.pattern)
            else:
                window.go_black()

    def _show_on(self, canvases: list["TableCanvas"]) -> None:
        desk = self.desk
        view = player_view(desk.game, desk.previews, desk.explaining)
        walks = [walk for move in self._moves for walk in public_walks(*move)]
        if walks:
            self.minis.in_place()
        self._follow(view, walks)
        framing = self.framing()
        self.minis.watch(framing)
        self.action_lost = framing.mode == "locked" and not in_sight(view.board, framing.clear(view), margin=_OVERHANG)
        staging = self._staging(framing)
        beats = [beat for told in self._told for beat in public_beats(*told)]
        for canvas in canvases:
            canvas.renderer.less_motion = desk.canvas.renderer.less_motion
            canvas.renderer.play(beats)
            for walk in walks:
                canvas.animate(walk.token, walk.path)
            canvas.show_view(view, staging)

    def _follow(self, view: PlayerView, walks: list[Walk]) -> None:
        """Only a change that the players can see makes it look again, so even its timing gives nothing away."""
        framing = self.framing()
        if framing.mode != "follow":
            self._followed = self._followed_for = self._followed_from = None
            return
        if framing.scene.frame != self._followed_from:
            self._followed_from, self._followed = framing.scene.frame, framing.scene.frame.centre
            framing = self.framing()
        places = [(token.key, token.at, token.acting) for token in view.board.tokens]
        state = (places, framing.stage, framing.scene.frame, has_strips(view.turn))
        if state != self._followed_for:
            self._followed_for = state
            self._followed = framing.following(view, {walk.token for walk in walks})

    def _staging(self, framing: Framing) -> Staging:
        game, table = framing.game, framing.game.table
        handout = find(table.handouts, table.handout)
        overview = self.overview and framing.mode != "fit"
        return Staging(
            shot=Shot() if overview else framing.shot,
            grid=table.grid,
            edge_labels=table.edge_labels,
            turn_order=table.turn_order,
            shift=None if overview else self.minis.shift,
            notice="Overview: leave the minis where they are" if overview and framing.mode == "locked" else "",
            outlines=self.minis.outlines and not overview,
            pointer=self.pointer if self.on_stage else None,
            handout=Picture(handout.picture, game.pictures[handout.picture]) if handout else None,
        )
