"""A game and its recent history in a folder: a `journal` of patches, and each picture once."""

import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from vtt.errors import FileProblem
from vtt.model.game import Game, picture_key
from vtt.model.record import Record
from vtt.storage import frames, migrations
from vtt.storage.atomic import write_atomically
from vtt.storage.lost_pictures import without_pictures
from vtt.storage.patches import WHOLE, diff, patched
from vtt.storage.plain import encoded

JOURNAL = "journal"
SLACK_BYTES = 2 << 20  # how far patches may pile up before the journal is written afresh


class About(Record, frozen=True):
    """What a list of recovered games shows."""

    title: str
    path: bytes | None = None  # of its `.vttmap`; bytes, because a file's name need not be valid text
    fingerprint: str = ""  # of that file, when it was last read or written
    unsaved: bool = True
    state: str = ""  # such as "Crypt, round 3"
    last_action: str = ""
    time: float = 0

    @property
    def file(self) -> Path | None:
        return Path(os.fsdecode(self.path)) if self.path else None


class Snapshot(Record, frozen=True):
    about: About
    history: tuple[tuple[str, Game], ...]
    cursor: int = 0

    @property
    def game(self) -> Game:
        return self.history[self.cursor][1]


class _Entry(msgspec.Struct):
    version: int
    about: About
    states: list[tuple[int, int | None, msgspec.Raw]]  # its number, the number of the state patched, the patch
    history: list[tuple[str, int]]
    cursor: int


class Journal:
    """Writes snapshots to one folder. Not for use by two threads at once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._states: dict[int, tuple[int, Game]] = {}  # by id(), and holding each game so that its id stays its own
        self._latest: tuple[int, Game] | None = None
        self._count = 0
        self._room = 0

    def write(self, snapshot: Snapshot, pictures_from: Path | None = None) -> None:
        """On the disk when this returns. After a failure the last good entry stands, and the next write is whole."""
        afresh = self._room <= 0 or not (self.folder / JOURNAL).exists()
        room, self._room = self._room, 0
        if afresh:
            self._states, self._latest = {}, None
            (self.folder / "pictures").mkdir(parents=True, exist_ok=True)
        states = []
        for _, game in snapshot.history:
            if id(game) not in self._states:
                self._keep_pictures(game, pictures_from)
                number, old = self._latest or (None, None)
                patch = diff(old and _bare(old), _bare(game), Game)
                self._count += 1
                self._states[id(game)] = self._count, game
                states.append((self._count, number, msgspec.Raw(encoded(patch, msgspec.msgpack.encode))))
            self._latest = self._states[id(game)]
        history = [(label, self._states[id(game)][0]) for label, game in snapshot.history]
        about = snapshot.about.but(time=snapshot.about.time or time.time())
        entry = encoded(_Entry(migrations.VERSION, about, states, history, snapshot.cursor), msgspec.msgpack.encode)
        if afresh:
            write_atomically(self.folder / JOURNAL, frames.framed(entry))
            self._drop_pictures(snapshot)
        else:
            frames.append(self.folder / JOURNAL, entry)
        self._room = len(entry) + SLACK_BYTES if afresh else room - len(entry)
        self._states = {id(game): self._states[id(game)] for _, game in snapshot.history}

    def _keep_pictures(self, game: Game, source: Path | None) -> None:
        if self._latest and self._latest[1].pictures is game.pictures:
            return
        for key, data in game.pictures.items():
            path = self.folder / "pictures" / key
            if source:
                with suppress(OSError):  # FAT has no links, and then it is copied
                    os.link(source / "pictures" / key, path)
            if not path.exists():
                write_atomically(path, data)

    def _drop_pictures(self, snapshot: Snapshot) -> None:
        used = {key for _, game in snapshot.history for key in game.pictures}
        with suppress(OSError):
            for path in (self.folder / "pictures").iterdir():
                if path.name not in used:
                    path.unlink()


def read_about(folder: Path) -> About:
    return _entries(folder)[-1].about


def read_snapshot(folder: Path) -> tuple[Snapshot, tuple[str, ...]]:
    """The last snapshot that was written whole, and warnings."""
    states: dict[int | None, Game | None] = {None: None}
    try:
        for entry in _entries(folder):
            if entry.version > migrations.VERSION:
                raise FileProblem("That game was kept by a newer Fivefoot. It has been left as it is.")
            for number, base, raw in entry.states:
                patch = msgspec.msgpack.decode(raw)
                if patch[0] == WHOLE:
                    patch[1] = migrations.migrate(patch[1], entry.version)
                states[number] = patched(states[base], patch, Game)
            states = {None: None} | {number: states[number] for _, number in entry.history}
    except (msgspec.DecodeError, LookupError, TypeError, AttributeError) as error:
        raise FileProblem("That game was kept by another version of Fivefoot. It has been left as it is.") from error
    games = [game for _, number in entry.history if (game := states[number])]
    pictures = _read_pictures(folder, {key for game in games for key in game.pictures})
    mended = [without_pictures(g.but(pictures={k: pictures[k] for k in g.pictures if k in pictures})) for g in games]
    history = tuple((label, game) for (label, _), (game, _) in zip(entry.history, mended, strict=True))
    return Snapshot(entry.about, history, entry.cursor), mended[entry.cursor][1]


def _entries(folder: Path) -> list[_Entry]:
    try:
        found = [msgspec.msgpack.decode(entry, type=_Entry) for entry in frames.entries(folder / JOURNAL)]
    except (OSError, msgspec.DecodeError) as error:
        raise FileProblem(f"The game kept in {folder} can't be read.") from error
    if not found:
        raise FileProblem(f"The game kept in {folder} is damaged.")
    return found


def _read_pictures(folder: Path, keys: set[str]) -> dict[str, bytes]:
    pictures = {}
    for key in keys:
        with suppress(OSError):
            if picture_key(data := (folder / "pictures" / key).read_bytes()) == key:
                pictures[key] = data
    return pictures


def _bare(game: Game) -> Game:
    return game.but(pictures=dict.fromkeys(game.pictures, b""))
