"""Both windows on a 1080p display each, and a stopwatch from an input event to the end of their paint."""

import json
import os
import tempfile
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from tests.benchmarks import timing
from tests.ui.driver import Driver
from vtt.engine.play.fight import EndFight, StartFight
from vtt.model.table import Frame
from vtt.ui.app import start
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.interpreter import prepare_to_play

FULL_HD, ULTRA_HD = (1920, 1080), (3840, 2160)
SQUARE = 32  # pixels in the GM's window, at which the typical map about fills it
ACROSS = 32  # squares on the players' screen


def start_qt(folder):
    """Two displays that exist only in memory, and settings of their own."""
    screens = [{"name": f"display {n}", "x": 1920 * n, "y": 0, "width": 1920, "height": 1080} for n in range(2)]
    Path(folder, "screens.json").write_text(json.dumps({"screens": screens}))
    os.environ["VTT_HOME"] = tempfile.mkdtemp(dir=folder)
    qInstallMessageHandler(lambda *_: None)
    here = Path.cwd()
    os.chdir(folder)  # Qt splits its options at colons, which a Windows path has
    app = QApplication(["benchmark", "-platform", "offscreen:configfile=screens.json"])
    os.chdir(here)
    prepare_to_play()
    return app


def idle(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


class Rig(QObject):
    def __init__(self):
        super().__init__()
        self.gm = Driver(start(), size=FULL_HD)
        self.desk, self.canvas = self.gm.desk, self.gm.canvas
        self.desk.may_discard = lambda: True
        self.presenter = self.desk.findChild(Presenter)
        self.presenter.displays.open()
        self.players = self.presenter.displays.window
        self.gm.activate()
        assert self.players.size().toTuple() == self.gm.window.size().toTuple() == FULL_HD
        self.renderers = {self.gm.window: self.canvas.renderer, self.players: self.players.renderer}
        self.paints = 0
        self._due, self._finished = set(), {}
        self._settled = 0
        for window in self.renderers:
            window.installEventFilter(self)
        self.desk.settled.connect(self._on_settled)
        self.presenter.presented.connect(self._on_presented)

    def eventFilter(self, window, event):
        """An update request paints every widget of a window that needs it, and flushes the result."""
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        window.event(event)
        self.paints += 1
        if window in self._due and not self.renderers[window].busy:
            self._due.remove(window)
            self._finished[window] = timing.clock()
        return True

    def _on_settled(self):
        self._due = set(self.renderers)
        self._settled = timing.clock()

    def _on_presented(self):
        self._due.add(self.players)
        self._settled = timing.clock()

    def open(self, game, fight=True):
        """The first hero is selected, and in a fight has the turn, so its look-ahead is on show."""
        self.gm.activate()
        self.gm.open(game.with_scene(game.scene.but(frame=Frame("follow", across=ACROSS))))
        self.presenter.set_blackout(False)
        if fight:
            self.new_fight()
        self.desk.select((1,))
        self.look_at_hero()
        return self

    def new_fight(self):
        if self.desk.game.scene.fight:
            self.desk.do(EndFight())
        self.start_fight()
        self.rest()

    def start_fight(self):
        self.desk.do(StartFight({c.id: max(0, 40 - c.id) for c in self.desk.game.scene.creatures}))
        self.desk.select((1,))

    @property
    def hero(self):
        return self.desk.game.scene.creature(1)

    def look_at_hero(self):
        self.canvas.set_camera(replace(self.canvas.camera, centre=self.hero.centre, scale=SQUARE))
        self.rest()

    def rest(self):
        """Until jobs, walks and tiles are done."""
        self.gm.settle()
        while self.busy:
            idle(0.005)
        idle(0.005)

    @property
    def busy(self):
        drawing = any(each.busy or each.walks.active or each.effects.active for each in self.renderers.values())
        return drawing or self.players.moving or self.desk.jobs.busy

    def time(self, gesture, *arguments, both=True):
        """Milliseconds from the event until each window has painted a frame with no stand-ins in it."""
        self._due, self._finished = set(self.renderers), {}
        start = self._settled = timing.clock()
        gesture(*arguments)
        self.gm.settle()
        while any(renderer.busy and window in self._due for window, renderer in self.renderers.items()):
            QApplication.processEvents()
        self.gm.settle()
        painted = self.gm.window in self._finished and (self.players in self._finished or not both)
        assert painted, f"nothing was painted. {self.gm.toasts}"
        return (max(self._settled, *self._finished.values()) - start) * 1000

    def longest_stall(self, gesture):
        """The longest time in milliseconds for which the window could take no event, until all is at rest."""
        beats, heart = [timing.clock()], QTimer(interval=1)
        heart.timeout.connect(lambda: beats.append(timing.clock()))
        heart.start()
        gesture()
        idle(0.05)
        while self.busy:
            idle(0.02)
        heart.stop()
        return max(np.diff([*beats, timing.clock()])) * 1000

    def close(self):
        self.gm.close()
