"""The open game. Undo is a cursor over snapshots."""

from collections.abc import Callable
from pathlib import Path

from vtt.engine.apply import Applied, apply
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.draft import Event
from vtt.model.game import Game

UNDO_STEPS = 1000

Listener = Callable[[tuple[Event, ...]], None]


class Session:
    def __init__(self, game: Game, path: Path | None = None) -> None:
        self.listeners: list[Listener] = []
        self.open(game, path)

    def open(self, game: Game, path: Path | None = None) -> None:
        """Start over on another game. `path` is its `.vttmap`, if it came from one."""
        self.path = path
        self.saved: Game | None = game
        self.history: list[tuple[str, Game]] = [("", game)]
        self.cursor = 0
        self._tell(())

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
        applied = apply(self.game, command, force=force)
        if applied.game != self.game:
            self.history[self.cursor + 1 :] = [(command.label, applied.game)]
            del self.history[: -UNDO_STEPS - 1]
            self.cursor = len(self.history) - 1
            self._tell(applied.events)
        return applied

    def undo(self) -> None:
        if self.undo_label is None:
            raise Refusal("There is nothing to undo.")
        self.cursor -= 1
        self._tell(())

    def redo(self) -> None:
        if self.redo_label is None:
            raise Refusal("There is nothing to redo.")
        self.cursor += 1
        self._tell(())

    def _tell(self, events: tuple[Event, ...]) -> None:
        for listener in self.listeners:
            listener(events)
