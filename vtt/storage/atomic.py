"""Replacing a file so that an interruption leaves the old one or the new one."""

import errno
import os
import secrets
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from vtt.errors import FileProblem

# A sync client or a virus scanner holds a file for a moment after it changes.
RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4, 0.8)

_HELD = (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY)
_ABANDONED_SECONDS = 3600


def write_problem(path: Path, error: OSError) -> FileProblem:
    """What went wrong, and the way out."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = "the disk is full. Free some space, or save to another disk."
    elif error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        cause = f"the folder {path.parent} is read-only. Save to another folder."
    elif error.errno in (errno.ENOENT, errno.ENOTDIR):
        cause = f"the folder {path.parent} isn't there. Plug its drive in again, or save to another folder."
    else:
        cause = f"{(error.strerror or str(error)).lower()}. Try again, or save somewhere else."
    return FileProblem(f"Couldn't write {path.name}: {cause}")


@contextmanager
def replacing(path: Path, check: Callable[[Path], None] | None = None) -> Iterator[BinaryIO]:
    """A file to write to. It takes the place of `path` once it is on the disk and `check` has not raised.

    `check` comes again after each wait for a lock, as whoever held the file may have changed it.
    """
    target = Path(os.path.realpath(path))  # a link goes on pointing at the file
    prefix = f".{target.name[:40]}."
    draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.vtt-part")
    try:
        mode = _mode_to_keep(target)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # FAT and some network drives have no modes
                draft.chmod(mode)
        _rename(draft, target, check)
    except OSError as error:
        raise write_problem(target, error) from error
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
    sync_folder(target.parent)
    _sweep(target.parent, prefix)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def sync_folder(folder: Path) -> None:
    """Make a new name survive a power cut, where the system can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _mode_to_keep(target: Path) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise FileProblem(f"Couldn't write {target.name}: it is a folder or a device. Choose another name.")
    if not mode & stat.S_IWUSR:
        raise FileProblem(f"Couldn't write {target.name}: it is marked read-only. Save under another name.")
    return stat.S_IMODE(mode)


def _rename(draft: Path, target: Path, check: Callable[[Path], None] | None) -> None:
    for pause in (*RETRY_SECONDS, None):
        try:
            if check:
                check(draft)
            draft.replace(target)
            return
        except OSError as error:
            if error.errno not in _HELD:
                raise
            if pause is None:
                raise FileProblem(
                    f"Couldn't write {target.name}: another program, such as a cloud folder, has it locked. "
                    "Try again in a moment, or save under another name."
                ) from error
            time.sleep(pause)


def _sweep(folder: Path, prefix: str) -> None:
    """Remove the drafts of this file that a crash left behind."""
    with suppress(OSError):
        for old in folder.glob(".*.vtt-part"):
            if old.name.startswith(prefix) and time.time() - old.stat().st_mtime > _ABANDONED_SECONDS:
                old.unlink()
