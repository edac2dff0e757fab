"""Rows that need a process to themselves: start-up, memory and growth."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks import gestures, maps, timing
from tests.benchmarks.evening import STALL
from tests.benchmarks.rig import Rig, start_qt
from tests.benchmarks.timing import Row, at_most, figure, spread
from tests.ui.first_uses import AT_ONCE, BUNDLED
from vtt.engine.creatures.roster import PlaceCreatures
from vtt.engine.play.move import Move
from vtt.session.session import UNDO_STEPS
from vtt.storage.vttmap import load

ROOT = Path(__file__).parents[2]

# Each leaves at the end of a paint: an empty window's first, and the first of the map for which UNTIL holds.
_EMPTY = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event): os._exit(0)
app, window = QApplication([]), Window()
window.show()
app.exec()
"""
_LIBRARIES = """
from vtt.ui.interpreter import prepare_to_load
prepare_to_load()
import msgspec, numpy, shapely
from PySide6.QtCore import Qt
"""
_FIVEFOOT = """
import os, sys
from vtt import cli
cli.prepare_to_load()
from vtt.ui.board.canvas import Canvas
paint = Canvas.paintEvent
Canvas.paintEvent = lambda self, event: (paint(self, event), (UNTIL) and os._exit(0))
cli.main(sys.argv[1:])
"""
_APART = """
import sys
from vtt.ui.interpreter import prepare_to_load
prepare_to_load()
from tests.benchmarks.processes import work
work(*sys.argv[1:])
"""


def _python(folder, *arguments):
    """Compiled modules are kept, as they are in an installed copy."""
    settings = {"PYTHONDONTWRITEBYTECODE": "", "QT_QPA_PLATFORM": "offscreen", "VTT_HOME": str(folder / "home")}
    env = {"PYTHONPYCACHEPREFIX": str(folder / "compiled")} | os.environ | settings
    done = subprocess.run([sys.executable, *arguments], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def start_up(folder):
    def launch(*arguments):
        start = time.perf_counter()
        _python(folder, "-c", *arguments)
        return (time.perf_counter() - start) * 1000

    scripts = (
        _EMPTY,
        _FIVEFOOT.replace("UNTIL", "not self.renderer.busy"),
        _FIVEFOOT.replace("UNTIL", "self.view"),
        _LIBRARIES + _EMPTY,
    )
    rounds = [[launch(script, BUNDLED) for script in scripts] for _ in range(8)]
    empty, painted, first, libraries = zip(*rounds[1:], strict=True)
    yield at_most("start to a bundled map, painted", painted, "empty PySide6 window", empty, 3)
    for what, times in (
        ("start to its first frame, which takes input but has stand-in tiles", first),
        ("an empty window with only the app's libraries loaded", libraries),
    ):
        yield Row(
            what, spread(times), f"empty PySide6 window: {spread(empty)}", f"{median(times) / median(empty):.2f}x"
        )
    held = json.loads(_python(folder, "-m", "tests.ui.first_uses", folder, timing.clock.__name__))["held"]
    at_once, worst = held.pop(AT_ONCE), max(held, key=held.get)
    for what, longest in ((AT_ONCE, at_once), (f"the first use of {len(held)} other parts ({worst})", held[worst])):
        yield Row(f"longest stall: {what}", figure(longest), target=f"about {STALL}", holds=longest < STALL * 1.25)


def _apart(folder, task, name):
    return json.loads(_python(folder, "-c", _APART, task, maps.saved(name, folder), folder))


def thousand_moves(folder):
    found = _apart(folder, "moves", "large")
    yield at_most("the 1,000th move", found["late"], "the 10th", found["early"], 1.2)
    most = 2 * maps.PICTURE_SIDE**2 * 4 / 2**20 + 300
    what = "peak memory, large map and 1,000 undo steps"
    yield Row(what, f"{found['memory']:.0f} MB", target=f"at most {most:.0f} MB", holds=found["memory"] <= most)


def growth(folder):
    large, tenfold = (_apart(folder, "open", name) for name in ("drawn", "tenfold"))
    for what, key, unit in (("opening", "time", "ms"), ("memory added", "memory", "MB")):
        ours, ratio = f"{figure(tenfold[key])} {unit}", tenfold[key] / large[key]
        against = f"10,000 walls: {figure(large[key])} {unit}"
        yield Row(f"{what}, 100,000 walls", ours, against, f"{ratio:.1f}x", "at most 10x", ratio <= 10)


def peak_megabytes():
    """Not `getrusage`, whose figure a child inherits from the process that started it."""
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else float("nan")


def _open(rig, path):
    before, start = peak_megabytes(), time.perf_counter()
    rig.desk.open_path(path)
    rig.rest()
    rig.presenter.set_blackout(False)
    rig.rest()
    return {"time": (time.perf_counter() - start) * 1000, "memory": peak_megabytes() - before}


def _moves(rig, path):
    """The same twenty steps are timed before and after a walk of a thousand through the map."""
    rig.open(load(path).game, fight=False)
    desk, home = rig.desk, rig.hero.at
    early = gestures.step(rig, 20)
    for number, square in enumerate(maps.wander(desk.game, UNDO_STEPS)):
        assert desk.do(Move((1,), (square,)))
        if number % 10 == 0:  # drawn now and then, which keeps the run short
            rig.canvas.reveal(square)
            rig.gm.settle()
    assert len(desk.session.history) > UNDO_STEPS
    desk.do(PlaceCreatures((1,), home))
    rig.look_at_hero()
    late = gestures.step(rig, 20)
    return {"early": early, "late": late, "memory": peak_megabytes()}


def work(task, path, folder):
    start_qt(folder)
    rig = Rig()
    print(json.dumps({"moves": _moves, "open": _open}[task](rig, Path(path))))
    rig.close()
