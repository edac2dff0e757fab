"""Plays the guide's fight in the real windows and saves its pictures: `python -m docs.make_pictures`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QImageWriter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.driver import Driver
from vtt.importers.opening import open_file
from vtt.resources import MAPS
from vtt.ui.app import start
from vtt.ui.gm.table.presenter import Presenter

FOLDER = Path(__file__).parent / "pictures"
SEED = 4
BURST_MS = 1000  # until the fire has spread
WAITS, WAIT_MS = 16, 150  # for walks and blows to end, and for thumbnails, which are made one after another


def snap(gm: Driver, name: str, window: QWidget | None = None) -> None:
    for _ in range(WAITS):
        QTest.qWait(WAIT_MS)
        gm.wait()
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
    QTest.qWait(BURST_MS)
    save("story", screen)

    gm.key("Space")
    snap(gm, "suggestion")


def rehearse(gm: Driver) -> None:
    game = open_file(MAPS / "drowned-shrine.toml").game
    assert game is not None
    gm.open(game).key("F7")
    while gm.shows("Cancel the rehearsal"):
        QTest.qWait(WAIT_MS)
    snap(gm, "rehearsal", gm.find("Rehearsal status").window())


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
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
