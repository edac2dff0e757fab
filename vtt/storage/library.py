"""The creature library on disk: one JSON file, and a folder of pictures named by their content."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import msgspec

from vtt import limits
from vtt.errors import FileProblem
from vtt.model.creature import Creature
from vtt.model.game import picture_key
from vtt.model.record import Record
from vtt.storage.atomic import write_atomically, write_problem
from vtt.storage.json_bounds import check_json_bounds
from vtt.storage.locks import take_lock

VERSION = 2  # a reader of version 1 would write the file back without abilities, forms and gear
LOCK_SECONDS = 3.0

# None for a starter creature that the GM has deleted.
Entries = dict[str, Creature | None]


# By key, the digests of each part of an entry as it was last imported.
Origins = dict[str, dict[str, str]]


class _Header(Record, frozen=True):
    fivefoot_library: int


class _File(_Header, frozen=True):
    creatures: Entries
    origins: Origins = {}


class LibraryEdit(Record, frozen=True):
    """Entries to write, and keys to forget."""

    put: Entries = {}
    drop: tuple[str, ...] = ()
    origins: Origins = {}


class Library:
    """Each change is made to the file as it then is, under a lock, so two copies of the app keep each other's work."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "creatures.json"
        self._pictures = folder / "pictures"
        self._entries: Entries = {}
        self.origins: Origins = {}  # as last read
        self._stamp: object = None

    def read(self) -> Entries:
        """The same dict for as long as the file is unchanged."""
        try:
            if (stamp := self._file_stamp()) != self._stamp:
                if stamp[0] > limits.JSON_BYTES:
                    raise FileProblem("it is too large.")
                file = _decode(self.path.read_bytes())
                self._entries, self.origins, self._stamp = file.creatures, file.origins, stamp
        except FileNotFoundError:
            if self._stamp is not None:
                self._entries, self.origins, self._stamp = {}, {}, None
        except (OSError, FileProblem) as error:
            cause = f"{error.strerror}.".lower() if isinstance(error, OSError) else error
            raise FileProblem(f"Couldn't read the creature library, {self.path}: {cause}") from error
        return self._entries

    def change(self, change: LibraryEdit, pictures: Mapping[str, bytes] | None = None) -> LibraryEdit:
        """Gives the change that undoes it. A file that can't be read is left as it is."""
        with self._locked():
            self._stamp = object()  # where the clock is coarse, another copy's file may have the stamp of ours
            before = self.read()
            dropped = set(change.drop)
            after = {key: entry for key, entry in before.items() if key not in dropped} | change.put
            earlier = self.origins
            origins = {key: parts for key, parts in (earlier | change.origins).items() if parts and key in after}
            data = msgspec.json.encode(_File(VERSION, after, origins))
            if len(data) > limits.JSON_BYTES or data.count(b",") > limits.JSON_VALUES // 2:
                raise FileProblem("The creature library is full. Delete some of it first.")
            for picture in (pictures or {}).values():
                self._keep_picture(picture)
            write_atomically(self.path, data)
            self._entries, self.origins, self._stamp = after, origins, self._file_stamp()
        touched = (*change.put, *change.drop)
        return LibraryEdit(
            {key: before[key] for key in touched if key in before},
            tuple(key for key in touched if key not in before),
            {key: earlier.get(key, {}) for key in (*touched, *change.origins) if key in earlier or key in origins},
        )

    def picture(self, key: str) -> bytes | None:
        """None if its file is lost or spoiled; the creature then shows its icon."""
        try:
            data = (self._pictures / key).read_bytes() if re.fullmatch("[0-9a-f]{64}", key) else None
        except OSError:
            return None
        return data if data and picture_key(data) == key else None

    def set_aside(self) -> Path:
        """Rename the file, so that a new library can start."""
        with self._locked():
            names = (self.path.with_name(f"creatures-unreadable-{number}.json") for number in count(1))
            return self.path.rename(next(name for name in names if not name.exists()))

    def _file_stamp(self) -> tuple[int, int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns, status.st_ino

    def _keep_picture(self, data: bytes) -> None:
        key = picture_key(data)
        if self.picture(key) is None:
            self._pictures.mkdir(exist_ok=True)
            write_atomically(self._pictures / key, data)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            deadline = time.monotonic() + LOCK_SECONDS
            while (lock := take_lock(self.path.with_suffix(".lock"))) is None:
                if time.monotonic() > deadline:
                    raise FileProblem("Another copy of Fivefoot is writing the creature library. Try again.")
                time.sleep(0.01)
            with lock:
                yield
        except OSError as error:
            raise write_problem(self.path, error) from error


def _decode(data: bytes) -> _File:
    data = data.removeprefix(b"\xef\xbb\xbf")
    check_json_bounds(data)
    try:
        if msgspec.json.decode(data, type=_Header).fivefoot_library > VERSION:
            raise FileProblem("it was written by a newer Fivefoot. Update this one.")
        return msgspec.json.decode(data, type=_File)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise FileProblem(f"it is damaged ({error}).") from error
