"""Times a library of 5,000 creatures: `python -m tests.benchmarks.library`. Figures are processor time."""

import json
import tempfile
import time
from pathlib import Path

from tests.importers.creatures.test_lists import BITS
from vtt.importers.creatures import read_creatures
from vtt.storage import bestiary
from vtt.storage.importing_again import importing
from vtt.storage.library import Library, LibraryEdit

COUNT = 5000


def timed(title, work):
    start = time.process_time()
    result = work()
    print(f"{title}: {(time.process_time() - start) * 1000:.0f} ms")
    return result


def main(folder):
    lore = [{"name": "Lore", "desc": "It lives in the marsh. " * 60}]
    data = json.dumps([BITS | {"name": f"Newt {n}", "special_abilities": lore} for n in range(COUNT)]).encode()
    creatures, _ = timed("Read the list", lambda: read_creatures(data))
    timed("Add them all", lambda: Library(folder).change(importing({}, {}, creatures).change))
    library = Library(folder)
    entries = timed("Open the library", lambda: bestiary.listing(library.read(), "dnd5e"))
    timed("Search", lambda: bestiary.search(entries, "newt 4"))
    timed(
        "Save one",
        lambda: (library.change(LibraryEdit({"a": creatures[0]})), bestiary.listing(library.read(), "dnd5e")),
    )
    print(f"The file: {library.path.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
