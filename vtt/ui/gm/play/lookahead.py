"""Which of a creature's options are on show, and working out the slow ones off the UI's thread."""

from typing import Literal

from vtt.model.game import Game
from vtt.model.record import find
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view, seen_by_players
from vtt.projection.previews import Outlook
from vtt.projection.turn.out_of_turn import owed
from vtt.turns.queries import ready
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.jobs import Progress

Layer = Literal["reach", "threat", "cover"]
_JOB = "look-ahead"


class LookAhead:
    def __init__(self, desk: Desk) -> None:
        self.layer: Layer = "reach"
        self._target: int | None = None
        self._last_seen: int | None = None
        self._desk = desk
        self._wanted: tuple[Game, Outlook] | None = None
        self._worked_out = False

    def aim_at(self, target: int | None) -> None:
        self._target = target
        if target is None or target in seen_by_players(self._desk.game):
            self._last_seen = target

    def outlook(self, *, moving: bool) -> tuple[Outlook, ...]:
        """Nothing until it is ready; the active tool is then told to preview again."""
        desk, game = self._desk, self._desk.game
        if len(desk.selection) != 1 or game.scene.pending is not None:
            return ()
        who = desk.selection[0]
        if self.layer == "reach" and not moving and who not in (*ready(game), *owed(game)):
            return ()
        targets = (find(game.scene.creatures, id) for id in (self._target, self._last_seen))
        target, decoy = (c.id if c and c.id != who and c.hp > 0 else None for c in targets)
        outlook = Outlook(who, self.layer, target, decoy, resting=self.layer == "reach" and not moving)
        if self._wanted is None or self._wanted[0] is not game or self._wanted[1] != outlook:
            self._wanted, self._worked_out = (game, outlook), self.layer == "reach"
            desk.jobs.cancel_key(_JOB)
            if not self._worked_out:
                self._work_out(game, outlook)
        return (self._wanted[1],) if self._worked_out else ()

    def _work_out(self, game: Game, outlook: Outlook) -> None:
        def work(progress: Progress) -> None:
            # The projections remember their marks, so drawing them afterwards is quick.
            gm_view(game, (outlook,))
            progress(0.5, "")
            player_view(game, (outlook,))

        def done(_: None) -> None:
            self._worked_out = True
            self._desk.tools.active.show()

        self._desk.jobs.run(f"Working out the {outlook.layer} map", work, done, key=_JOB)
