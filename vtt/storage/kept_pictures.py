"""The `pictures` folder beside a journal: each picture once, named by its hash."""

import os
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from vtt.model.game import picture_key
from vtt.storage.atomic import write_atomically


class KeptPictures:
    """Two threads may use one folder, as a picture appears whole or not at all."""

    def __init__(self, journal_folder: Path) -> None:
        self.folder = journal_folder / "pictures"

    def missing(self, pictures: Mapping[str, bytes]) -> dict[str, bytes]:
        there = {path.name for path in self.folder.iterdir()}
        return {key: data for key, data in pictures.items() if key not in there}

    def keep(self, key: str, data: bytes, linked_from: "KeptPictures | None" = None) -> None:
        if linked_from:
            with suppress(OSError):  # FAT has no links, and then it is copied
                os.link(linked_from.folder / key, self.folder / key)
        if not (self.folder / key).exists():
            write_atomically(self.folder / key, data)

    def drop_all_but(self, keys: Container[str]) -> None:
        """A draft is left alone, since another thread may be writing it."""
        with suppress(OSError):
            for path in self.folder.iterdir():
                if path.name not in keys and not path.name.startswith("."):
                    path.unlink()

    def read(self, keys: Iterable[str]) -> dict[str, bytes]:
        """Those that are there and whole."""
        pictures = {}
        for key in keys:
            with suppress(OSError):
                if picture_key(data := (self.folder / key).read_bytes()) == key:
                    pictures[key] = data
        return pictures
