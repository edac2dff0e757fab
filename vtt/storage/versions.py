"""Earlier versions of games: autosaves, the files that saves replaced, and what was discarded."""

import os
import secrets
import shutil
import time
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Literal

import msgspec

from vtt.model.record import Record
from vtt.storage import vttmap
from vtt.storage.atomic import replacing, write_atomically
from vtt.storage.journal import About, Journal, Snapshot, read_snapshot
from vtt.storage.kept_pictures import KeptPictures
from vtt.storage.plain import encoded

Kind = Literal["autosave", "previous save", "discarded"]

KEPT: dict[Kind, int] = {"autosave": 12, "previous save": 5, "discarded": 3}  # for each game
MOST_VERSIONS = 300
MOST_BYTES = 2 << 30
LARGEST_TIMES = 3  # there is always room for so many of the largest, or one campaign would push all others out

_CARD, _FILE = "about", "previous.vttmap"
_ABANDONED_SECONDS = 24 * 3600


class Version(Record, frozen=True):
    kind: Kind
    game: bytes  # the same for all versions of one game
    about: About
    name: str  # of its folder


class Versions:
    def __init__(self, home: Path) -> None:
        self.folder = home / "versions"

    def all(self) -> list[Version]:
        """Newest first."""
        found = []
        for card in self.folder.glob(f"*/{_CARD}"):
            with suppress(OSError, msgspec.DecodeError):
                found.append(msgspec.json.decode(card.read_bytes(), type=Version).but(name=card.parent.name))
        return sorted(found, key=lambda version: -version.about.time)

    def load(self, version: Version) -> vttmap.Loaded:
        if version.kind == "previous save":
            return vttmap.load(self.folder / version.name / _FILE)
        snapshot, warnings = read_snapshot(self.folder / version.name)
        return vttmap.Loaded(snapshot.game, warnings)

    def keep_game(self, kind: Kind, snapshot: Snapshot, slot: Path) -> None:
        """Its pictures are links to those in the recovery slot, so they take no more room."""
        about = snapshot.about.but(time=snapshot.about.time or time.time())
        version = Version(kind, about.path or slot.name.encode(), about, secrets.token_hex(8))
        journal = Journal(self.folder / version.name)
        journal.pictures.folder.mkdir(parents=True)
        for key, data in snapshot.game.pictures.items():
            journal.pictures.keep(key, data, KeptPictures(slot))
        journal.write(Snapshot(about, (("", snapshot.game),)))
        self._publish(version)

    def keep_file(self, path: Path, fingerprint: str = "") -> None:
        """Keep the file that a save is about to replace: once, or its copies would crowd out the saves before it."""
        about = About(readable_name(path), os.fsencode(path), fingerprint, time=path.stat().st_mtime)
        version = Version("previous save", os.fsencode(path), about, secrets.token_hex(8))
        family = (other for other in self.all() if (other.kind, other.game) == (version.kind, version.game))
        if fingerprint and any(other.about.fingerprint == fingerprint for other in family):
            return
        (self.folder / version.name).mkdir(parents=True)
        with path.open("rb") as old, replacing(self.folder / version.name / _FILE) as copy:
            shutil.copyfileobj(old, copy, 1 << 20)
        self._publish(version)

    def _publish(self, version: Version) -> None:
        write_atomically(self.folder / version.name / _CARD, encoded(version, msgspec.json.encode))
        with suppress(OSError):  # another copy of the app may be pruning too
            self._prune(version)

    def _prune(self, newest: Version) -> None:
        versions = sorted(self.all(), key=lambda version: version.name != newest.name)
        families = defaultdict(list)
        for version in versions:
            families[version.game, version.kind].append(version)
        wanted = {version.name for (_, kind), family in families.items() for version in _thinned(family, KEPT[kind])}
        files = {version.name: _sizes(self.folder / version.name) for version in versions}
        largest = max((sum(sizes.values()) for sizes in files.values()), default=0)
        room = max(MOST_BYTES, LARGEST_TIMES * largest)
        sizes: dict[tuple[int, int], int] = {}
        kept = 0
        for version in versions:
            folder = self.folder / version.name
            with_it = sizes | files[version.name]
            fits = kept < MOST_VERSIONS and sum(with_it.values()) <= room
            if version.name == newest.name or (version.name in wanted and fits):
                sizes, kept = with_it, kept + 1
            else:
                (folder / _CARD).unlink()
                shutil.rmtree(folder, ignore_errors=True)
        for folder in self.folder.iterdir():
            if not (folder / _CARD).exists() and time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def readable_name(path: Path) -> str:
    """A file's name without its suffix, as text that can be shown and stored."""
    return os.fsencode(path.stem).decode(errors="replace")


def _sizes(folder: Path) -> dict[tuple[int, int], int]:
    """By inode, so that a linked picture counts once."""
    return {(stat.st_dev, stat.st_ino): stat.st_size for stat in map(Path.stat, folder.rglob("*"))}


def _thinned(family: list[Version], most: int) -> list[Version]:
    """The newer half stay. Of the rest, the one closest behind its neighbour goes, so an evening's start survives."""
    family = list(family)
    while len(family) > most:
        older = pairwise(family[most // 2 :])
        family.remove(min(older, key=lambda pair: pair[0].about.time - pair[1].about.time)[0])
    return family
