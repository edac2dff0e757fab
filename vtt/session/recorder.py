"""Copying every change of the open game to the recovery store.

One thread writes the journal. Another does all that can take seconds, so that an action never waits behind it: large
pictures, autosaves, and clearing away a game that has been closed.
"""

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field

from vtt.errors import FileProblem
from vtt.model.draft import Event
from vtt.session.session import Session
from vtt.storage.journal import About, Snapshot
from vtt.storage.recovery import RecoverySlot, new_slot
from vtt.storage.versions import Versions

UNDO_STEPS_KEPT = 50
AUTOSAVE_SECONDS = 300
RETRY_SECONDS = 5.0
FIRST_FRAME_SECONDS, FRAME_SECONDS = 0.4, 0.05

_log = logging.getLogger(__name__)


class _Recording(Struct):
    """One game, from its opening until another takes its place."""

    slot: RecoverySlot
    opening: int
    wanted: Snapshot | None = None
    written: Snapshot | None = None
    copied: Snapshot | None = None  # written, and with all its pictures
    discarded: Snapshot | None = None
    closed: bool = False
    autosaved: float = field(default_factory=time.monotonic)


class Recorder:
    """`report` is called on another thread: with a message when writing fails, with None when it works again."""

    def __init__(self, session: Session, home: Path, report: Callable[[str | None], None] = lambda _: None) -> None:
        self._session = session
        self._home = home
        self._report = report
        self._troubles: dict[str, str] = {}  # by the part of the store that can't be written
        self._troubles_lock = threading.Lock()
        self._versions = Versions(home)
        self._worker = ThreadPoolExecutor(1, "recovery")
        self._slow_worker = ThreadPoolExecutor(1, "recovery pictures")
        self._retry: threading.Timer | None = None
        self._hurry = threading.Event()
        self._recording: _Recording | None = None
        session.listeners.append(self._changed)
        session.save_listeners.append(self._changed)
        self._changed()

    @property
    def identities(self) -> set[bytes]:
        """What `Version.game` may be for the open game: it goes by its slot until it has a file."""
        slot = {self._recording.slot.folder.name.encode()} if self._recording else set()
        return slot | ({os.fsencode(self._session.path)} if self._session.path else set())

    def resume(self, slot: RecoverySlot, snapshot: Snapshot) -> None:
        """Play on with a recovered game, in the slot that it came from."""
        self._finish()
        self._recording = _Recording(slot, self._session.openings + 1)
        self._session.resume(snapshot)

    def discard(self) -> None:
        """The GM chose not to save. If the game closes as it now is, it moves to the earlier versions.

        Until then nothing changes, as the file that was to replace it may fail to open.
        """
        if self._recording:
            self._recording.discarded = self._recording.wanted

    def flush(self) -> None:
        """Wait until every change so far has been written, or has failed to be."""
        self._hurry.set()
        for worker in (self._worker, self._slow_worker):
            worker.submit(lambda: None).result()

    def close(self) -> None:
        """An unsaved game stays in the store, to be offered at the next start."""
        if self._changed in self._session.listeners:
            self._session.listeners.remove(self._changed)
            self._session.save_listeners.remove(self._changed)
            self._finish()
            self._worker.shutdown()
            self._slow_worker.shutdown()
            if self._retry:
                self._retry.cancel()

    def _changed(self, _events: tuple[Event, ...] = ()) -> None:
        if self._recording and self._recording.opening != self._session.openings:
            self._finish()
        recording = self._recording = self._recording or _Recording(new_slot(self._home), self._session.openings)
        self._hurry.set()
        if seconds := _frame_first(recording.wanted, self._session):
            self._hurry = threading.Event()
            self._worker.submit(self._hurry.wait, seconds)
        recording.wanted = _snapshot(self._session)
        self._worker.submit(self._write, recording)

    def _finish(self) -> None:
        self._hurry.set()
        if recording := self._recording:
            self._recording = None
            self._worker.submit(self._leave, recording)

    def _write(self, recording: _Recording) -> None:
        """Always the latest snapshot, so a slow disk skips steps and never falls behind."""
        snapshot = recording.wanted
        if snapshot is not None and snapshot is not recording.written:
            if not self._attempt("journal", lambda: recording.slot.write(snapshot)):
                self._retry_later(recording)
                return
            recording.written = snapshot
        self._slow_worker.submit(self._catch_up, recording)

    def _catch_up(self, recording: _Recording) -> None:
        snapshot = recording.written
        if snapshot is None or snapshot is recording.copied or recording.closed:
            return
        if not self._attempt("pictures", lambda: _copy_pictures(recording)):
            self._retry_later(recording)
            return
        recording.copied = snapshot
        if snapshot.about.unsaved and time.monotonic() - recording.autosaved >= AUTOSAVE_SECONDS:
            recording.autosaved = time.monotonic()
            with suppress(OSError, FileProblem):  # the journal has it, and reports a full disk itself
                self._versions.keep_game("autosave", snapshot, recording.slot.folder)

    def _retry_later(self, recording: _Recording) -> None:
        if recording is not self._recording:
            return
        if self._retry:
            self._retry.cancel()
        retry = self._retry = threading.Timer(RETRY_SECONDS, self._retry_now, (recording,))
        retry.daemon = True
        retry.start()

    def _retry_now(self, recording: _Recording) -> None:
        with suppress(RuntimeError):  # the recorder has closed
            if recording is self._recording:
                self._worker.submit(self._write, recording)

    def _leave(self, recording: _Recording) -> None:
        recording.closed = not (recording.wanted and recording.wanted.about.unsaved)  # so no more pictures are wanted
        self._write(recording)
        self._slow_worker.submit(self._clear_away, recording)

    def _clear_away(self, recording: _Recording) -> None:
        snapshot, recording.wanted, recording.closed = recording.wanted, None, True
        if snapshot and snapshot.about.unsaved:
            if snapshot is not recording.discarded:
                recording.slot.release()
                return
            with suppress(OSError, FileProblem):
                self._versions.keep_game("discarded", snapshot, recording.slot.folder)
        recording.slot.remove()

    def _attempt(self, part: str, work: Callable[[], None]) -> bool:
        trouble = None
        try:
            work()
        except Exception as error:
            _log.warning("The recovery store could not be written", exc_info=not self._troubles)
            cause = error.__cause__ or error
            reason = (cause.strerror if isinstance(cause, OSError) else None) or "an unexpected fault"
            trouble = f"Crash recovery can't write to {self._home} ({reason.lower()}). Save your game by hand for now."
        with self._troubles_lock:
            before = next(iter(self._troubles.values()), None)
            if trouble:
                self._troubles[part] = trouble
            else:
                self._troubles.pop(part, None)
            if (now := next(iter(self._troubles.values()), None)) != before:
                self._report(now)
        return trouble is None


def _frame_first(last: Snapshot | None, session: Session) -> float:
    """Seconds to wait. Only writing out a whole map takes long enough to hold up the frame that shows the change."""
    if last is None:
        return 0 if session.unsaved else FIRST_FRAME_SECONDS  # a game just opened has nothing to lose yet
    before = last.history[last.cursor][1]
    copies_the_map = session.game.scene.fog.remembered and not before.scene.fog.remembered
    return FRAME_SECONDS if copies_the_map else 0


def _copy_pictures(recording: _Recording) -> None:
    """The newest first: one that was pasted has no file from which it could be recovered."""
    kept, snapshot, missing = recording.slot.pictures, None, dict[str, bytes]()
    while recording.written and not recording.closed:
        if snapshot is not recording.written:
            snapshot = recording.written
            missing = kept.missing(snapshot.pictures)
        if not missing:
            return
        kept.keep(*missing.popitem())


def _snapshot(session: Session) -> Snapshot:
    first = max(0, session.cursor - UNDO_STEPS_KEPT)
    scene = session.game.scene
    about = About(
        session.title,
        os.fsencode(session.path) if session.path else None,
        session.fingerprint,
        session.unsaved,
        f"{scene.name}, round {scene.fight.round}" if scene.fight else scene.name,
        session.undo_label or "",
        sources=tuple(map(os.fsencode, session.inputs.files)),
    )
    history = session.history[first : session.cursor + UNDO_STEPS_KEPT + 1]
    return Snapshot(about, tuple(history), session.cursor - first)
