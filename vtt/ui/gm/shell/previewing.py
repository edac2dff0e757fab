"""Previews that are too slow for the window's thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from vtt.errors import VttError
from vtt.model.game import Game
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view
from vtt.projection.previews import Preview
from vtt.ui.gm.shell.desk import Desk

T = TypeVar("T")


class PointerWork(Generic[T]):
    """Work for a moving pointer. While a piece runs, more is ignored; when it ends, the tool previews again."""

    def __init__(self, desk: Desk) -> None:
        self.latest: T | None = None
        self._desk = desk
        self._running = False
        desk.faulted.connect(self._stopped)

    def start(self, work: Callable[[], T]) -> None:
        if not self._running:
            self._running = True
            self._desk.jobs.run("", lambda _: work(), self._done, failed=self._failed)

    def _done(self, result: T) -> None:
        self.latest, self._running = result, False
        self._desk.tools.active.show()

    def _failed(self, error: VttError) -> None:
        self._stopped()
        self._desk.report(error)

    def _stopped(self) -> None:
        self._running = False


class SlowPreview:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._worker = PointerWork[tuple[Game, Preview]](desk)

    def ready(self, preview: Preview) -> bool:
        """Whether it can be drawn at once. If not, it is worked out, as the projections remember their marks."""
        game, latest = self._desk.game, self._worker.latest
        if latest and latest[0] is game and latest[1] == preview:
            return True

        def work() -> tuple[Game, Preview]:
            gm_view(game, (preview,))
            player_view(game, (preview,))
            return game, preview

        self._worker.start(work)
        return False
