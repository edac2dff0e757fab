"""Writes a sample of what a crash leaves in Fivefoot's own folder: `python -m tests.saves.write_home`.

Leave those of released versions alone.
"""

import os
import shutil
from pathlib import Path

from tests.fuzz.documents import png
from vtt.console.lines import run_line
from vtt.engine.play.table import AddHandout
from vtt.session.recorder import Recorder
from vtt.session.session import Session
from vtt.storage import migrations, vttmap
from vtt.storage.journal import read_snapshot
from vtt.storage.versions import Versions

LINES = ("answer no", "damage Zoë 5", "note 1,1 Loose stone", "scene Road", "wall 1,1 4,1", "remove Wolf 1", "undo")


def write(home, save):
    """The sample save is played on, an entry of the journal to a step, and left with its last step undone."""
    session = Session(vttmap.load(save).game, Path("/games/Crypt.vttmap"))
    recorder, versions = Recorder(session, home), Versions(home)
    recorder.flush()
    session.do(AddHandout("Seal", png(24, 6)))
    for line in LINES:
        recorder.flush()
        run_line(session, line)
    recorder.close()
    (slot,) = (home / "recovery").iterdir()
    for kind in ("autosave", "discarded"):
        versions.keep_game(kind, read_snapshot(slot)[0], slot)
    os.chdir(save.parent)  # a version records the path that it is given
    versions.keep_file(Path(save.name))


if __name__ == "__main__":
    here = Path(__file__).resolve().parent
    folder = here / f"home-version-{migrations.VERSION}"
    shutil.rmtree(folder, ignore_errors=True)
    write(folder, here / f"version-{migrations.VERSION}.vttmap")
