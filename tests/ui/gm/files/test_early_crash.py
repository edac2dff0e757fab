"""A crash that comes while a large game's pictures are still on their way to the recovery store."""

import base64
import json
import queue
import shutil
import threading
from pathlib import Path

import pytest

from tests.fuzz.documents import UNIVERSAL, png
from tests.sketches import sketch
from tests.storage.games import with_pictured_scenes
from tests.ui.driver import Driver
from vtt.engine.play.table import AddHandout
from vtt.storage import vttmap
from vtt.storage.recovery import RecoverySlot
from vtt.storage.versions import Versions
from vtt.ui.app import start

LARGE = 5 << 20


def saved_game(folder):
    vttmap.save(with_pictured_scenes(sketch("A.b"), 2, LARGE), folder / "Campaign.vttmap")
    return folder / "Campaign.vttmap"


def universal_map(folder):
    picture = base64.b64encode(png() + bytes(LARGE)).decode()
    (folder / "Tomb.dd2vtt").write_text(json.dumps(UNIVERSAL | {"image": picture}))
    return folder / "Tomb.dd2vtt"


@pytest.fixture
def crash(home, tmp_path, monkeypatch, qtbot):
    """Plays on a disk that never finishes a large picture, and starts again on a copy of the store as it then is."""
    disk, written, replace, write = threading.Event(), queue.SimpleQueue(), Path.replace, RecoverySlot.write
    monkeypatch.setattr(Path, "replace", lambda a, b: (a.stat().st_size < LARGE or disk.wait()) and replace(a, b))
    monkeypatch.setattr(
        RecoverySlot, "write", lambda slot, snapshot: write(slot, snapshot) or written.put(snapshot.game)
    )
    windows = []

    def crash(path, joining):
        disk.clear()
        windows.append(gm := Driver(start(), qtbot))
        if joining:
            gm.open(sketch("C.d"))
        (gm.desk.import_path if joining else gm.desk.open_path)(path)
        gm.wait()
        gm.line("note 1,0 Trap")
        while written.get(timeout=20) is not gm.game:
            pass
        gm.desk.do(AddHandout("Pasted", png(24)))
        while written.get(timeout=20) is not gm.game:
            pass
        left = shutil.copytree(home, tmp_path / "left", ignore=shutil.ignore_patterns("lock", "*.vtt-part"))
        disk.set()
        session = gm.desk.session
        windows.pop().close()
        monkeypatch.setenv("VTT_HOME", str(left))
        windows.append(Driver(start(), qtbot))
        return session, windows[0], left

    disk.set()
    yield crash
    disk.set()
    windows[0].close()


@pytest.mark.parametrize("joining", [False, True])
@pytest.mark.parametrize("file", [saved_game, universal_map])
def test_every_action_and_picture_is_recovered(crash, tmp_path, file, joining):
    crashed, gm, _ = crash(file(tmp_path), joining)
    gm.push(f"Recover {crashed.title}")
    gm.wait()
    assert gm.desk.session.history == crashed.history


def test_discarding_it_keeps_its_pictures_among_the_earlier_versions(crash, tmp_path):
    crashed, gm, home = crash(universal_map(tmp_path), joining=True)
    gm.push(f"Discard {crashed.title}")
    gm.wait()
    assert [Versions(home).load(kept).game for kept in Versions(home).all()] == [crashed.game]
