"""Kill the app just after it has opened or imported a 300 MB game, and recover: `python -m tests.ui.early_kill`."""

import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.sketches import sketch
from tests.storage.games import with_pictured_scenes
from tests.ui.driver import Driver
from vtt.storage import vttmap
from vtt.ui.app import start
from vtt.ui.interpreter import prepare_to_play

SCENES, PICTURE_BYTES = 15, 20_000_000


def play(how, path):
    """Prints when each note was written."""
    gm = Driver(start())
    prepare_to_play()
    if how == "import":
        gm.open(sketch("A.b"))
    (gm.desk.import_path if how == "import" else gm.desk.open_path)(path)
    while len(gm.game.scenes) < SCENES:
        QApplication.processEvents()
    for number in itertools.count(1):
        gm.line(f"note 1,1 {number}")
        print(time.time(), flush=True)
        time.sleep(0.02)


def kill_once(how, path, seconds):
    """How many actions were made, and how long before the kill each one that was lost."""
    command = [sys.executable, "-m", "tests.ui.early_kill", how, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        made = [child.stdout.readline()]
        time.sleep(seconds)
        child.kill()
        killed = time.time()
        made += child.stdout.readlines()
    gm, kept = Driver(start()), 0
    if gm.shows(name := "Recover " + ("Sketch" if how == "import" else path.stem)):
        gm.push(name)
        gm.wait()
        kept = sum(len(scene.notes) for scene in gm.game.scenes)
        assert not kept or sum(scene.backdrop is not None for scene in gm.game.scenes) == SCENES, gm.toasts
    gm.close()
    return len(made), [killed - float(when) for when in made[kept:]]


def main(folder):
    path, dice = folder / "Campaign.vttmap", random.Random(1)
    game = with_pictured_scenes(sketch("A.b"), SCENES, PICTURE_BYTES)
    vttmap.save(game.but(scenes=game.scenes[1:], current=2, shown=2), path)
    for how in ("open", "import"):
        results = []
        for _ in range(10):
            with tempfile.TemporaryDirectory(dir=folder) as home:
                os.environ["VTT_HOME"] = home
                results.append(kill_once(how, path, dice.uniform(0.05, 0.6)))
        lost = [age for _, ages in results for age in ages]
        print(f"{how}: 10 kills lost {len(lost)} of {sum(made for made, _ in results)} actions;", end=" ")
        print(f"the oldest was {max(lost, default=0) * 1000:.0f} ms old.")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(lambda *_: None)
    app = QApplication([])
    if sys.argv[1:]:
        play(sys.argv[1], Path(sys.argv[2]))
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
