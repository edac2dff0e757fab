"""Processes that work through a list of seeds, and that never outlive whoever wants the results."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from vtt.errors import VttError
from vtt.model.game import Game

T = TypeVar("T")
Heed = Callable[[], object]  # called many times a second; it raises to stop the work

_HEED_SECONDS = 0.03
_NICENESS = 10
_BELOW_NORMAL = 0x4000  # Windows' priority class


class BrokenRehearsal(VttError):
    """A fight could not be played out, through no fault of the user's."""


def attempt(work: Callable[[Game, int], T], game: Game, seed: int) -> T:
    try:
        return work(game, seed)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BrokenRehearsal(f"The rehearsal stopped, as one of its fights went wrong ({cause}).") from error


def in_workers(
    work: Callable[[Game, int], T], game: Game, seeds: Sequence[int], count: int, heed: Heed | None = None
) -> Generator[T, None, None]:
    """In the order of the seeds. With `heed` someone is at the window, so the workers give way to it.

    The standard pools won't do: one waits for ever on a worker that was killed, and the other can't stop a busy one.
    """
    # Spawned, as a forked copy of a process with Qt's threads in it may hang.
    context = multiprocessing.get_context("spawn")
    processes, waiting = [], iter(enumerate(seeds))
    doing: dict[Any, int | None] = {}  # by pipe; None while the worker loads
    done: dict[int, T | BrokenRehearsal] = {}
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            doing[ours] = None
            with theirs:
                process = context.Process(target=_serve, args=(theirs, work, heed is not None), daemon=True)
                process.start()
            processes.append(process)

        def collect(pipe: Any) -> None:
            answer = pipe.recv()
            if (index := doing[pipe]) is None:
                pipe.send(game)  # only now, as a pipe that nobody reads would hold us up
            else:
                done[index] = answer
            if following := next(waiting, None):
                doing[pipe] = following[0]
                pipe.send(following[1])
            else:
                del doing[pipe]
                pipe.close()

        for index in range(len(seeds)):
            while index not in done:
                if heed:
                    heed()
                for pipe in wait(list(doing), _HEED_SECONDS):
                    collect(pipe)
            if isinstance(result := done.pop(index), BrokenRehearsal):
                raise result
            yield result
    except (EOFError, OSError) as error:
        raise BrokenRehearsal(
            "The rehearsal stopped, as one of its processes ended or could not start. Memory may be short."
        ) from error
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in doing:
            pipe.close()


def _serve(pipe: Any, work: Callable[[Game, int], object], gently: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches us too, and is the parent's to answer
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if gently:
        _give_way()
    with suppress(EOFError, OSError):
        pipe.send(None)
        game = pipe.recv()
        gc.freeze()  # the rules and the map outlive every fight
        gc.set_threshold(20_000)
        while True:
            seed = pipe.recv()
            try:
                pipe.send(attempt(work, game, seed))
            except BrokenRehearsal as error:
                pipe.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _give_way() -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL)  # -1 is this process
    else:
        with suppress(OSError):
            os.nice(_NICENESS)
