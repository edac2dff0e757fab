"""Keeps a suggested turn on the GM's map, and plays it. Both are worked out off the window's thread."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from vtt.engine.apply import Applied
from vtt.errors import VttError
from vtt.projection.previews import Aiming, Moving
from vtt.projection.turn.cast import Cast, asked_for, monsters_up
from vtt.turns.fighters import in_fight
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.jobs import Job, Progress
from vtt.ui.settings import settings

if TYPE_CHECKING:
    from vtt.projection.marks.suggested import Proposal

PLAY_KEY, ANOTHER_KEY, ASK_KEY = ".", ",", "/"
# A job shares the interpreter with the window, so it waits for the frame, and for a GM who is going on at once.
PAUSE_MS = 120
_SETTING = "fight/suggestions"
_NOTHING = "There is nothing worth doing now."
_THINKING, _PLAYING = "suggesting", "playing a suggestion"


class Suggester(QObject):
    updated = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.automatic = settings().value(_SETTING) != "off"
        self.cast: Cast | None = None
        self.proposal: Proposal | None = None
        self._desk = desk
        self._game = desk.game
        self._asked: tuple[int, ...] = ()
        self._playing: Job | None = None
        self._again = False
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._when_quiet)
        desk.changed.connect(self._follow)
        desk.selection_changed.connect(self._follow)
        desk.settled.connect(self._draw)
        desk.opened.connect(self._forget)
        desk.faulted.connect(self._stop)
        desk.closing.connect(self._stop)

    @property
    def wanted(self) -> bool:
        return self.cast is not None and (self.automatic or bool(self._asked))

    @property
    def _is_playing(self) -> bool:
        return self._playing is not None and not self._playing.cancelled

    def usable(self) -> bool:
        """Another tool may be taking a number, such as 7.5."""
        return self._desk.game.scene.fight is not None and self._desk.tools.active is self._desk.tools.default

    def toggle(self) -> None:
        self.automatic = not self.automatic
        settings().setValue(_SETTING, "on" if self.automatic else "off")
        self._forget()

    def ask(self) -> None:
        """For the selected, whatever their side."""
        self._asked = self._desk.selection
        self._follow()
        if not self._asked:
            self._say("Select a creature that is in the fight.")
        elif not self._must_answer():
            self._think(0)

    def another(self) -> None:
        if self.proposal:
            self._think(self.proposal.rank + 1)
        elif not self.wanted:
            self.ask()

    def play(self) -> None:
        desk, game, cast, proposal = self._desk, self._desk.game, self.cast, self.proposal
        if self._is_playing:
            self._again = True
            return
        if self._must_answer():
            return
        if cast is None:
            self._say(f"No monster may act now. Press {ASK_KEY} for a suggestion for the selected creature.")
            return

        def work(_: Progress) -> tuple[str, Applied] | None:
            from vtt.projection.marks.suggested import unseen_command

            command = proposal.command if proposal else unseen_command(game, cast)
            return (command.label, desk.session.attempt(game, command)) if command else None

        self._stop()
        self._playing = desk.jobs.run(
            "Playing the suggested turn", work, self._played, failed=self._refused, key=_PLAYING
        )

    def _played(self, step: tuple[str, Applied] | None) -> None:
        desk, again = self._desk, self._again
        self._stop()
        if step is None or step[1].game == desk.game:
            shared = self.cast and self.cast.in_turn
            self._say("Others share this turn. Space ends it for all." if shared else _NOTHING)
            return
        desk.session.take(*step)
        if again and self.cast and not self._asked and not desk.game.scene.pending:
            self.play()

    def _refused(self, error: VttError) -> None:
        self._stop()
        self._say(str(error))

    def _must_answer(self) -> bool:
        """An offer of help needs no answer, as going on declines it."""
        pending = self._desk.game.scene.pending
        if pending and not pending.prompt.passing:
            self._say(f"Answer this first: {pending.prompt.text}")
            return True
        return False

    def _say(self, text: str) -> None:
        self._desk.toasts.show(text, key="refusal")

    def _forget(self) -> None:
        self._asked, self.cast = (), None
        self._follow()

    def _follow(self) -> None:
        desk, game = self._desk, self._desk.game
        cast = self._cast_asked_for() or monsters_up(game, desk.selection)
        if game is self._game and (cast == self.cast or self._is_playing):
            return
        self._stop()
        self._game, self.cast = game, cast
        self._show(None)
        if self.wanted and not game.scene.pending:
            self._pause.start(PAUSE_MS)

    def _cast_asked_for(self) -> Cast | None:
        """A request lasts through the questions of that turn, while they stay selected."""
        game, asked = self._desk.game, self._asked
        ids = tuple(id for id in asked if in_fight(game, id)) if asked == self._desk.selection else ()
        cast = asked_for(game, ids) if ids else None
        if cast is None or (game is not self._game and not cast.in_turn and not self._game.scene.pending):
            self._asked = ()
            return None
        return cast

    def _stop(self) -> None:
        self._pause.stop()
        self._playing, self._again = None, False
        self._desk.jobs.cancel_key(_THINKING)
        self._desk.jobs.cancel_key(_PLAYING)

    def _when_quiet(self) -> None:
        renderer = self._desk.canvas.renderer
        drawing = self._desk.canvas.isVisible() and (renderer.busy or renderer.walks.active)
        if drawing or QApplication.mouseButtons():
            self._pause.start(PAUSE_MS)
        else:
            self._think(0)

    def _think(self, rank: int) -> None:
        game, cast = self._game, self.cast
        if cast is None or game.scene.pending:
            return

        def work(progress: Progress) -> "Proposal | None":
            from vtt.projection.marks.suggested import propose

            return propose(game, cast, rank, lambda: progress(0, ""))

        def done(proposal: "Proposal | None") -> None:
            if proposal is None and self._asked:
                self._say(_NOTHING)
            elif rank and proposal == self.proposal:
                self._say("There is no other turn worth suggesting.")
            self._show(proposal)

        self._pause.stop()
        self._desk.jobs.run("", work, done, key=_THINKING)

    def _show(self, proposal: "Proposal | None") -> None:
        self.proposal = proposal
        self._draw()
        self.updated.emit()

    def _draw(self) -> None:
        """It gives way to whatever the GM is doing."""
        desk, proposal = self._desk, self.proposal
        busy = proposal and (not self.usable() or any(isinstance(p, Moving | Aiming) for p in desk.previews))
        desk.mark(*(proposal.marks if proposal and not busy else ()), owner="suggestion")
