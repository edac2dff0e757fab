"""The open game. Undo is a cursor over snapshots."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from vtt.engine.apply import Applied, apply
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.draft import Event, Rewound
from vtt.model.game import Game
from vtt.storage.inputs import Inputs
from vtt.storage.journal import Snapshot
from vtt.storage.save_check import SaveCheck
from vtt.storage.saving import fingerprint
from vtt.storage.versions import readable_name

UNDO_STEPS = 1000

Listener = Callable[[tuple[Event, ...]], None]


class Session:
    path: Path | None
    saved: Game | None  # the game as its file holds it
    fingerprint: str  # of that file

    def __init__(self, game: Game, path: Path | None = None) -> None:
        self.listeners: list[Listener] = []
        self.save_listeners: list[Callable[[], None]] = []
        self.openings = 0  # lets a listener tell another game from a change to this one
        self.open(game, path)

    def open(self, game: Game, path: Path | None = None, *, title: str = "", unsaved: bool = False) -> None:
        """Start over on another game. `path` is its `.vttmap`, if it came from one; `title` names it until then."""
        self.inputs = Inputs()
        self._start([("", game)], 0, path, title, unsaved, fingerprint(path) if path else "")

    def resume(self, snapshot: Snapshot) -> None:
        """Start over on a recovered game, with its history."""
        about = snapshot.about
        self.inputs = Inputs({Path(os.fsdecode(source)): "other" for source in about.sources})
        self._start(list(snapshot.history), snapshot.cursor, about.file, about.title, about.unsaved, about.fingerprint)

    def mark_saved(self, game: Game, path: Path, fingerprint: str) -> None:
        """`game` is what was written: play may have moved on while it was."""
        self.saved, self.path, self.fingerprint = game, path.absolute(), fingerprint
        for listener in self.save_listeners:
            listener()

    def _start(
        self, history: list[tuple[str, Game]], cursor: int, path: Path | None, title: str, unsaved: bool, mark: str
    ) -> None:
        self.openings += 1
        self.save_check = SaveCheck()
        self.history, self.cursor = history, cursor
        self._detour = False  # the present step only looks at another scene, in front of steps that Redo brings back
        self.path = path.absolute() if path else None
        self.fingerprint = mark
        self.saved = None if unsaved else self.game
        self._title = title
        self._tell(())

    @property
    def title(self) -> str:
        return readable_name(self.path) if self.path else self._title or self.game.scenes[0].name

    @property
    def game(self) -> Game:
        return self.history[self.cursor][1]

    @property
    def unsaved(self) -> bool:
        return self.game is not self.saved

    @property
    def undo_label(self) -> str | None:
        return self.history[self.cursor][0] if self.cursor else None

    @property
    def redo_label(self) -> str | None:
        return self.history[self.cursor + 1][0] if self.cursor + 1 < len(self.history) else None

    def do(self, command: Command, *, force: bool = False) -> Applied:
        applied = self.attempt(self.game, command, force=force)
        self.take(command.label, applied)
        return applied

    def attempt(self, game: Game, command: Command, *, force: bool = False) -> Applied:
        """`apply`, but also refused if the result could not be saved. It makes no step, so any thread may call it."""
        applied = apply(game, command, force=force)
        self.save_check.require(game, applied.game)
        return applied

    def take(self, label: str, applied: Applied) -> None:
        """Make a step of what a command did to the present game."""
        game = applied.game
        if game == self.game:
            return
        if self.redo_label is not None and self.game in (
            game.but(current=self.game.current),
            game.at(self.game.current),
        ):
            self._leave_detour()
            if game.current != self.game.current:
                self.cursor += 1
                self.history.insert(self.cursor, (label, game))
                self._detour = True
        else:
            self.history[self.cursor + 1 :] = [(label, game)]
            del self.history[: -UNDO_STEPS - 1]
            self.cursor, self._detour = len(self.history) - 1, False
        self._tell(applied.events)

    def undo(self) -> None:
        if self.undo_label is None:
            raise Refusal("There is nothing to undo.")
        if self._detour:
            self._leave_detour()
        else:
            self.cursor -= 1
        self._tell((Rewound(),))

    def redo(self) -> None:
        if self.redo_label is None:
            raise Refusal("There is nothing to redo.")
        self._leave_detour()
        self.cursor += 1
        self._tell((Rewound(),))

    def _leave_detour(self) -> None:
        if self._detour:
            del self.history[self.cursor]
            self.cursor, self._detour = self.cursor - 1, False

    def _tell(self, events: tuple[Event, ...]) -> None:
        """Every listener, even after one has raised: a fault in the window must not keep a step from recovery."""
        with ExitStack() as calls:
            for listener in reversed(self.listeners):
                calls.callback(listener, events)
