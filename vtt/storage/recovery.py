"""The recovery store: a locked journal for each open game. An unlocked one was left by a crash."""

import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from vtt.errors import FileProblem
from vtt.model.record import Record
from vtt.storage.journal import JOURNAL, About, FindPictures, Journal, Snapshot, read_about, read_snapshot
from vtt.storage.locks import take_lock
from vtt.storage.versions import Versions

_ABANDONED_SECONDS = 24 * 3600


class Recoverable(Record, frozen=True):
    folder: Path
    about: About


class RecoverySlot:
    """One game's place in the store."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._journal = Journal(folder)
        self.pictures = self._journal.pictures
        self._lock: BinaryIO | None = None

    def claim(self) -> bool:
        """False if another copy of the app is using it."""
        self._lock = self._lock or take_lock(self.folder / "lock")
        return self._lock is not None

    def write(self, snapshot: Snapshot) -> None:
        if not self.folder.exists():
            self.release()
            self.folder.mkdir(parents=True)
        self.claim()
        self._journal.write(snapshot)

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def remove(self) -> None:
        with suppress(OSError):
            (self.folder / JOURNAL).unlink()  # first, so that half a removal is never offered
        self.release()
        shutil.rmtree(self.folder, ignore_errors=True)


def new_slot(home: Path) -> RecoverySlot:
    return RecoverySlot(home / "recovery" / secrets.token_hex(8))


def claim(folder: Path) -> RecoverySlot:
    slot = RecoverySlot(folder)
    try:
        if slot.claim():
            return slot
    except OSError as error:
        raise FileProblem("That game is no longer waiting to be recovered.") from error
    raise FileProblem("That game is open in another Fivefoot window.")


def discard(folder: Path, versions: Versions, find_elsewhere: FindPictures) -> None:
    """Take a game out of the store. It is kept among the earlier versions, if there is room."""
    slot = claim(folder)
    with suppress(OSError, FileProblem):
        versions.keep_game("discarded", read_snapshot(folder, find_elsewhere)[0], folder)
    slot.remove()


def recoverable(home: Path) -> list[Recoverable]:
    """Games that no running copy has open, newest first. Those in which nothing had happened are cleared away."""
    found = []
    for folder in (home / "recovery").glob("*"):
        slot = RecoverySlot(folder)
        with suppress(OSError, FileProblem):
            if not (folder / JOURNAL).exists():
                if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS and slot.claim():
                    slot.remove()
            elif slot.claim():
                about = read_about(folder)
                if about.unsaved or about.last_action:
                    found.append(Recoverable(folder, about))
                else:
                    slot.remove()
        slot.release()
    return sorted(found, key=lambda game: -game.about.time)
