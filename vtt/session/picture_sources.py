"""Finding the pictures that a crash kept from reaching the recovery store, in the files that they came from."""

import os
from contextlib import suppress
from pathlib import Path

from vtt.errors import FileProblem
from vtt.storage.journal import About


def pictures_from_sources(about: About, keys: set[str]) -> dict[str, bytes]:
    """A key is a hash, so a file that has changed since can't put another picture in its place."""
    from vtt.importers.opening import open_file

    found: dict[str, bytes] = {}
    for source in filter(None, (*reversed(about.sources), about.path)):
        if keys <= found.keys():
            break
        with suppress(FileProblem):
            if game := open_file(Path(os.fsdecode(source))).game:
                found |= {key: data for key, data in game.pictures.items() if key in keys}
    return found
