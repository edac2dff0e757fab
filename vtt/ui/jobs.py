"""Work that would hold the window runs on a thread and reports back on the UI's."""

import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from vtt.errors import Cancelled, VttError

T = TypeVar("T")
Progress = Callable[[float, str], None]  # may raise Cancelled


class Job:
    def __init__(
        self, title: str, done: Callable[[Any], object], failed: Callable[[VttError], object], cancellable: bool
    ) -> None:
        self.title = title
        self.done = done
        self.failed = failed
        self.cancellable = cancellable
        self.cancelled = False
        self.stop: Callable[[], object] | None = None
        self.thread: threading.Thread | None = None


class Jobs(QObject):
    started = Signal(object)
    progressed = Signal(object, float, str)
    ended = Signal(object)
    problem = Signal(object)  # a VttError that no `failed` handler took
    _finished = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[Job, str] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def run(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[VttError], object] | None = None,
        key: str = "",
        cancellable: bool = True,
        stop: Callable[[], object] | None = None,
    ) -> Job:
        """Start `work(progress)`. A job with a title shows its progress; one with a key replaces the last of that key.

        Once a job is cancelled its `progress` raises `Cancelled`, and its result is never delivered. Work whose
        outcome must be known, such as a save, is not cancellable but may give `stop`, which only asks it to give up.
        """
        if key:
            self.cancel_key(key)
        job = Job(title, done, failed or self.problem.emit, cancellable)
        job.stop = stop

        def progress(fraction: float, text: str = "") -> None:
            if job.cancelled:
                raise Cancelled("Cancelled.")
            self.progressed.emit(job, fraction, text)

        def body() -> None:
            try:
                self._finished.emit(job, work(progress), None)
            except Exception as error:
                self._finished.emit(job, None, error)

        self._running[job] = key
        job.thread = threading.Thread(target=body, name=title or key, daemon=True)
        self.started.emit(job)
        job.thread.start()
        return job

    def cancel(self, job: Job) -> None:
        if job.cancellable and not job.cancelled:
            job.cancelled = True
            self.ended.emit(job)

    def cancel_key(self, key: str) -> None:
        for job in [job for job, its in self._running.items() if its == key]:
            self.cancel(job)

    def wait(self, seconds: float) -> None:
        """Leave the interpreter to the jobs until they end, but for no longer than this."""
        end = time.monotonic() + seconds
        for job in list(self._running):
            if job.thread:
                job.thread.join(max(0, end - time.monotonic()))

    def finish(self) -> None:
        """Cancel what can be cancelled and wait for all the threads, so that none outlives the window."""
        for job in list(self._running):
            self.cancel(job)
        for job in list(self._running):
            if job.thread:
                job.thread.join()

    def _deliver(self, job: Job, result: object, error: Exception | None) -> None:
        del self._running[job]
        if job.cancelled:
            return
        self.ended.emit(job)
        if error is None:
            job.done(result)
        elif isinstance(error, VttError):
            job.failed(error)
        else:
            raise error
