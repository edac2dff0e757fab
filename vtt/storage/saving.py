"""Saving over a file that someone else may have changed."""

import hashlib
import os
from pathlib import Path
from threading import Event

from vtt.errors import Cancelled, FileProblem
from vtt.model.game import Game
from vtt.storage import vttmap
from vtt.storage.versions import Versions

_TAIL_BYTES = 1 << 16


class ChangedElsewhere(FileProblem):
    """The file is no longer the one that was opened."""


def fingerprint(path: Path) -> str:
    """Empty if the file is not there, or can't be read."""
    try:
        return _fingerprint(path)
    except OSError:
        return ""


def _fingerprint(path: Path) -> str:
    """A zip ends in its members' checksums, so its end stands for all of it.

    A date wouldn't do: sync clients touch files that they haven't changed.
    """
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _TAIL_BYTES))
        return f"{size}-{hashlib.sha256(file.read()).hexdigest()}"


def save_keeping_previous(
    game: Game,
    path: Path,
    versions: Versions,
    expected: str | None = None,
    stop: Event | None = None,
    *,
    must_keep: bool = False,
) -> str:
    """Gives the new fingerprint. With `expected`, a file that has any other fingerprint is left alone.

    So is any file, if `stop` is set in time, or with `must_keep` if no copy of it can be kept.
    """

    def before_replacing() -> None:
        if stop and stop.is_set():
            raise Cancelled(f"The save was cancelled, and {path.name} is as it was.")
        try:
            found = _fingerprint(path)
        except FileNotFoundError:
            return
        if expected is not None and found != expected:
            raise ChangedElsewhere(
                f"{path.name} was changed by another program or person after you opened it. "
                "Save under another name to keep both, or replace it."
            )
        try:
            versions.keep_file(path, found)
        except (OSError, FileProblem) as error:
            if must_keep:  # otherwise it is this game's own last save, and a full home folder must not stop the next
                raise FileProblem(
                    f"{path.name} was left as it is, because it can't be kept under Earlier versions. "
                    "Free some space in Fivefoot's own folder, or choose another name."
                ) from error

    vttmap.save(game, path, before_replacing)
    return fingerprint(path)
