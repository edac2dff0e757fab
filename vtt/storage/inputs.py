"""The files that a game was made from, and the guard that keeps an output from replacing one."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from vtt.errors import FileProblem
from vtt.model.game import Game

Holds = Literal["game", "rules", "other"]


class Inputs(Struct):
    files: dict[Path, Holds] = {}

    def add(self, path: Path, holds: Holds = "other") -> None:
        self.files[Path(os.path.realpath(path))] = holds  # the working folder may change before the output is named

    def update(self, other: "Inputs") -> None:
        self.files.update(other.files)

    def protect(self, output: Path, game: Game, *, saving: Literal["game", "rules"] | None = None) -> None:
        """Refuse an output that is an input under any name, or the original of one of the game's pictures.

        `saving` says that the output is the whole game or the whole ruleset, which may go back where it came from.
        """
        output = Path(os.path.realpath(output))  # as the writer will, which takes `gone/../art.png` for `art.png`
        for path, holds in self.files.items():
            with suppress(OSError, ValueError):  # a file that isn't there can't be lost
                if holds != saving and output.samefile(path):
                    raise _refusal(output, "is one of the files that this was made from")
        with suppress(OSError, ValueError):
            size = output.stat().st_size
            if any(len(data) == size and data == output.read_bytes() for data in game.pictures.values()):
                raise _refusal(output, "is one of the game's pictures")


def _refusal(output: Path, reason: str) -> FileProblem:
    return FileProblem(f"{output.name} {reason}, and would be lost. Choose another name.")
