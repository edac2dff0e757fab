"""The public Python API. Every other module is internal and may change in any release."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, Self

from vtt.console.lines import run_line
from vtt.errors import FileProblem, VttError
from vtt.importers.common.opened import Opened
from vtt.importers.opening import open_bytes, open_file
from vtt.importers.summary import summary
from vtt.session.seeds import seeded
from vtt.session.session import Session
from vtt.storage.replacing_saves import write_game

__all__ = ["Encounter", "VttError", "info"]


def info(path: str | PathLike[str]) -> dict[str, Any]:
    """What a map or a creature list holds: the object that `vtt info --json` prints."""
    return _plain(summary(open_file(Path(path))))


class Encounter:
    """A game with its history, played by command-box lines. Get one from `open` or `sketch`."""

    _session: Session

    @classmethod
    def open(cls, path: str | PathLike[str], *, seed: int | None = None) -> Self:
        """Any map that Fivefoot opens. With a seed the dice repeat."""
        return cls._of(open_file(Path(path)), seed)

    @classmethod
    def sketch(cls, text: str, *, seed: int | None = None) -> Self:
        """A map typed as TOML."""
        return cls._of(open_bytes(text.encode("utf-8", "replace"), "Sketch"), seed)

    def run(self, line: str) -> dict[str, Any]:
        """The object that `vtt run --json` prints. A refused line raises `VttError` and changes nothing."""
        return _plain(run_line(self._session, line).data)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `.vttmap`. A save that it replaces goes under Earlier versions; any other input is refused."""
        session = self._session
        session.inputs.protect(Path(path), session.game, saving="game")
        write_game(session.game, Path(path))

    @classmethod
    def _of(cls, opened: Opened, seed: int | None) -> Self:
        if opened.game is None:
            raise FileProblem("That is a list of creatures, not a map.")
        encounter = cls()
        encounter._session = Session(seeded(opened.game, seed))
        encounter._session.inputs.update(opened.inputs)
        return encounter


def _plain(data: dict[str, Any]) -> dict[str, Any]:
    """Lists in place of tuples, so that an answer here equals the command line's."""
    return dict(json.loads(json.dumps(data)))
