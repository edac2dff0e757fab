"""A game and its recent history in a folder: a `journal` of patches, and each picture once."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from vtt.errors import FileProblem
from vtt.model.game import Game
from vtt.model.record import Record
from vtt.storage import checksummed, migrations
from vtt.storage.atomic import write_atomically
from vtt.storage.kept_pictures import KeptPictures
from vtt.storage.lost_pictures import without_pictures
from vtt.storage.old_journals import migrated_games
from vtt.storage.patches import WHOLE, Patch, diff, patched, patched_plain
from vtt.storage.plain import encoded, plain
from vtt.storage.stored_rules import restored_rules, stored_rules

JOURNAL = "journal"
SLACK_BYTES = 2 << 20  # how far patches may pile up before the journal is written afresh
QUICK_PICTURES, QUICK_BYTES = 8, 4 << 20  # the most that an entry waits for


class About(Record, frozen=True):
    """What a list of recovered games shows."""

    title: str
    path: bytes | None = None  # of its `.vttmap`; bytes, because a file's name need not be valid text
    fingerprint: str = ""  # of that file, when it was last read or written
    unsaved: bool = True
    state: str = ""  # such as "Crypt, round 3"
    last_action: str = ""
    time: float = 0
    sources: tuple[bytes, ...] = ()  # the paths of imported files, which hold pictures that are not yet in the store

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

    @property
    def pictures(self) -> dict[str, bytes]:
        """Of every step."""
        distinct = {id(game.pictures): game.pictures for _, game in self.history}
        return {key: data for pictures in distinct.values() for key, data in pictures.items()}


FindPictures = Callable[[About, set[str]], dict[str, bytes]]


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
        self.pictures = KeptPictures(folder)
        self._named: set[str] = set()  # the pictures of the last entry
        self._states: dict[int, tuple[int, Game]] = {}  # by id(), and holding each game so that its id stays its own
        self._latest: tuple[int, Game] | None = None
        self._count = 0
        self._room = 0

    def write(self, snapshot: Snapshot) -> None:
        """On the disk when this returns, but for pictures that would hold it up: those are left to the caller.

        After a failure the last good entry stands, and the next write is whole.
        """
        afresh = self._room <= 0 or not (self.folder / JOURNAL).exists()
        room, self._room = self._room, 0
        if afresh:
            self._states, self._latest, self._named = {}, None, set()
            self.pictures.folder.mkdir(parents=True, exist_ok=True)
        pictures = snapshot.pictures
        whole = self._keep_quick_pictures(pictures)
        states = []
        for _, game in snapshot.history:
            if id(game) not in self._states:
                number, old = self._latest or (None, None)
                patch = _patch(old, game)
                self._count += 1
                self._states[id(game)] = self._count, game
                states.append((self._count, number, msgspec.Raw(encoded(patch, msgspec.msgpack.encode))))
            self._latest = self._states[id(game)]
        history = [(label, self._states[id(game)][0]) for label, game in snapshot.history]
        about = snapshot.about.but(time=snapshot.about.time or time.time())
        about = about.but(sources=()) if whole else about
        entry = encoded(_Entry(migrations.VERSION, about, states, history, snapshot.cursor), msgspec.msgpack.encode)
        if afresh:
            write_atomically(self.folder / JOURNAL, checksummed.sealed(entry))
            self.pictures.drop_all_but(pictures)
        else:
            checksummed.append(self.folder / JOURNAL, entry)
        self._room = len(entry) + SLACK_BYTES if afresh else room - len(entry)
        self._states = {id(game): self._states[id(game)] for _, game in snapshot.history}
        self._named = set(pictures)

    def _keep_quick_pictures(self, pictures: dict[str, bytes]) -> bool:
        """Whether all of them are now in the folder. A portrait goes ahead of a campaign that is still being copied."""
        missing = self.pictures.missing(pictures)
        new = {key: data for key, data in missing.items() if key not in self._named}
        if len(new) > QUICK_PICTURES or sum(map(len, new.values())) > QUICK_BYTES:
            return False
        for key, data in new.items():
            self.pictures.keep(key, data)
        return len(new) == len(missing)


def read_about(folder: Path) -> About:
    return _entries(folder)[-1].about


def read_snapshot(folder: Path, find_elsewhere: FindPictures | None = None) -> tuple[Snapshot, tuple[str, ...]]:
    """The last snapshot that was written whole, and warnings."""
    entries = _entries(folder)
    entry = entries[-1]
    if entry.version > migrations.VERSION:
        raise FileProblem("That game was kept by a newer Fivefoot. It has been left as it is.")
    try:
        if entry.version == migrations.VERSION:
            games = _replayed(entries, _patched_game)
        else:
            games = migrated_games(_replayed(entries, patched_plain), entry.version)
    except (msgspec.DecodeError, *migrations.MISSHAPEN) as error:
        raise FileProblem("That game was kept by another version of Fivefoot. It has been left as it is.") from error
    keys = {key for game in games for key in game.pictures}
    pictures = KeptPictures(folder).read(keys)
    if find_elsewhere and (absent := keys - pictures.keys()):
        pictures |= find_elsewhere(entry.about, absent)
    mended = [without_pictures(g.but(pictures={k: pictures[k] for k in g.pictures if k in pictures})) for g in games]
    history = tuple((label, game) for (label, _), (game, _) in zip(entry.history, mended, strict=True))
    warnings = mended[entry.cursor][1]
    sources = (Path(os.fsdecode(source)) for source in (*entry.about.sources, entry.about.path) if source)
    if warnings and (moved := [source.name for source in sources if not source.exists()]):
        warnings = (f"Some pictures are left out: they were still being copied from {moved[0]}, which has moved.",)
    return Snapshot(entry.about, history, entry.cursor), warnings


def _entries(folder: Path) -> list[_Entry]:
    try:
        found = [msgspec.msgpack.decode(entry, type=_Entry) for entry in checksummed.entries(folder / JOURNAL)]
    except (OSError, msgspec.DecodeError) as error:
        raise FileProblem(f"The game kept in {folder} can't be read.") from error
    if not found:
        raise FileProblem(f"The game kept in {folder} is damaged.")
    return found


def _replayed(entries: list[_Entry], apply: Callable[[Any, Patch], Any]) -> list[Any]:
    """The steps of the last entry. One version wrote them all, as each start writes the journal afresh."""
    states: dict[int | None, Any] = {None: None}
    for entry in entries:
        for number, base, raw in entry.states:
            states[number] = apply(states[base], msgspec.msgpack.decode(raw))
        states = {None: None} | {number: states[number] for _, number in entry.history}
    return [states[number] for _, number in entries[-1].history]


def _patch(old: Game | None, game: Game) -> Patch:
    """Rules are never patched, as the bundled ones under them may have been corrected by the time this is read."""
    if old is None:
        return [WHOLE, plain(_bare(game)) | {"rules": stored_rules(game.rules)}]
    patch = diff(_bare(old), _bare(game), Game)
    if game.rules is not old.rules:
        patch[1]["rules"] = [WHOLE, stored_rules(game.rules)]
    return patch


def _patched_game(old: Game | None, patch: Patch) -> Any:
    how, fields = patch
    if how == WHOLE:
        fields["rules"] = restored_rules(fields["rules"])
    elif "rules" in fields:
        fields["rules"] = [WHOLE, restored_rules(fields["rules"][1])]
    return patched(old, patch, Game)


def _bare(game: Game) -> Game:
    return game.but(pictures=dict.fromkeys(game.pictures, b""), rules=None)
