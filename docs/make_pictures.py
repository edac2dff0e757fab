"""Plays the guide's fight in the real windows and saves its pictures: `python -m docs.make_pictures`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QImageWriter
from PySide6.QtWidgets import QApplication, QWidget

from tests.benchmarks.rig import idle
from tests.ui.driver import Driver
from vtt.importers.opening import open_file
from vtt.resources import MAPS
from vtt.ui.app import start
from vtt.ui.gm.rehearsal import rehearsals
from vtt.ui.gm.table.presenter import Presenter

FOLDER = Path(__file__).parent / "pictures"
SEED = 4
RUNS = 60  # of the rehearsal
BURST_SECONDS = 1  # until the fire has spread
WAIT_SECONDS = 2.5  # for walks and blows to end, and between thumbnails, which are made one after another


def snap(gm: Driver, name: str, window: QWidget | None = None) -> None:
    idle(WAIT_SECONDS)
    while gm.desk.jobs.busy or gm.shows("Cancel the rehearsal"):
        idle(WAIT_SECONDS)
    gm.desk.toasts.dismiss_all()
    gm.settle()
    save(name, window or gm.window)


def save(name: str, window: QWidget) -> None:
    writer = QImageWriter(str(FOLDER / f"{name}.webp"))
    writer.setQuality(88)
    writer.write(window.grab().toImage())


def play(gm: Driver) -> None:
    gm.canvas.renderer.blocking = True
    snap(gm, "start")
    game = open_file(MAPS / "drowned-shrine.toml").game
    assert game is not None
    gm.open(game.but(seed=SEED))
    gm.push("Players' screen")
    gm.activate()
    presenter = gm.desk.findChild(Presenter)
    assert presenter is not None
    screen = presenter.displays.window
    screen.resize(1600, 900)
    screen.renderer.blocking = True

    gm.push("Roll of Corin")
    for total in ("", "", 29, 30):
        gm.type(f"{total}\n")
    gm.press("Tam")
    gm.point((11, 9))
    snap(gm, "move")
    gm.release((11, 9))

    gm.key("1")
    gm.point("Skeleton 1")
    snap(gm, "attack")
    gm.key("E")
    snap(gm, "players", screen)
    gm.key("E")
    gm.click("Skeleton 1")
    while gm.game.scene.pending:
        gm.key("Space")

    gm.key("Space")
    gm.key("2", "Tab")
    snap(gm, "blast")

    gm.key("Return")
    while gm.game.scene.pending:
        gm.key("Space")
    idle(BURST_SECONDS)
    save("story", screen)

    gm.point((1, 15))
    gm.key("Space", "Space", "Space", "Space")  # on to Skeleton 2
    snap(gm, "suggestion")


def rehearse(gm: Driver) -> None:
    game = open_file(MAPS / "drowned-shrine.toml").game
    assert game is not None
    rehearsals.RUNS = RUNS
    gm.open(game).key("F7")
    snap(gm, "rehearsal", gm.find("Rehearsal status").window())


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # or a machine with no desktop would picture its warning
    with tempfile.TemporaryDirectory() as home:
        os.environ["VTT_HOME"] = home
        app = QApplication([])
        gm = Driver(start())
        play(gm)
        rehearse(gm)
        gm.close()
        app.quit()


if __name__ == "__main__":
    main()
