"""Random real events on the whole app. The long run is `python -m tests.ui.monkey [STEPS] [SEED]`."""

import math
import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QTabBar,
)

from tests.sketches import sketch
from tests.ui.driver import ALT, CTRL, LEFT, PLAIN, RIGHT, SHIFT, Driver
from vtt.rulesets.loading import bundled_names
from vtt.storage.validation import validate
from vtt.turns.order import on_turn
from vtt.ui.app import start
from vtt.ui.gm.creatures.editing.editor import Editor
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.interpreter import prepare_to_play
from vtt.ui.player.window import PlayerWindow

HARMLESS = "This plugin does not support"  # said by Qt's offscreen platform
_GRID = "A..~~.#..... B.c~~....dd. ..=...#..dd. C.e...#..... ......#.f..."
_KEYS = (
    "Space Space Space 1 1 1 2 3 4 7 Return Return Esc Esc Tab Left Right Up Down Shift+Left Ctrl+Z Ctrl+Y F5 V V V !"
)
_TEXTS = ("3", "12", "2d6 fire", "prone", "=15", "<b>Orc</b>", "竜", "", "-1", "99999999", "next", "heal A 5")
_CONTROLS = (QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)
_WINDOWS = {Editor: "editor", QDialog: "dialog", Popup: "popup", QMenu: "menu", PlayerWindow: "players' window"}
SIGHTS = ("fight", "reaction", *_WINDOWS.values())
_ROUNDS = 4  # of all the rulesets


class Monkey:
    def __init__(self, gm, rules, seed):
        self.gm, self.dice = gm, random.Random(seed)
        self.rules = rules
        self.seen = Counter()  # steps after which each of SIGHTS was there, under these rules
        archer = {
            "attacks": [{"name": "Bow", "range": 60}, {"name": "Fire", "shape": "blast", "feet": 10, "range": 40}]
        }
        doors = [((6, 1), (6, 2), "door"), ((3, 3), (3, 5), "window")]
        brawler = {"hp": 30, "reactive_strike": True, "attacks": [{"name": "Maul", "bonus": "8", "damage": "1d8"}]}
        tokens = {"A": archer | {"light": [10, 20]}} | dict.fromkeys("BCce", brawler)
        self.fresh = sketch(_GRID, rules, walls=doors, fog="sight", light="dim", **tokens)
        gm.desk.may_discard = lambda: True
        gm.open(self.fresh)
        gm.key("Ctrl+T")
        gm.activate()

    def play(self, steps):
        moves = {self._key: 9, self._click: 5, self._drag: 4, self._point: 2, self._control: 4, self._action: 4}
        moves |= {self._type: 1, self._wheel: 1, self._brawl: 2, self._players_window: 1, self._form: 1}
        with _modal_dialogs_dismissed():
            for step in range(steps):
                self.dice.choices(list(moves), moves.values())[0]()
                self._look()
                self._answer_windows()
                if step % 150 == 149 or not self.gm.desk.playing:
                    validate(self.gm.game)
                    self.gm.open(self.fresh)
        self.gm.wait()
        validate(self.gm.game)

    def _look(self):
        if self.gm.game.rules.name == self.rules:
            scene, shown = self.gm.game.scene, [w for w in QApplication.topLevelWidgets() if w.isVisible()]
            self.seen.update(
                {"fight": bool(scene.fight), "reaction": bool(scene.pending and scene.pending.prompt.options)}
            )
            self.seen.update({next((_WINDOWS[k] for k in _WINDOWS if isinstance(w, k)), "other") for w in shown})

    def _place(self):
        creatures = self.gm.game.scene.creatures
        if creatures and self.dice.random() < 0.55:
            point = self.dice.choice(creatures).centre
        else:
            point = self.dice.uniform(-0.5, 12.5), self.dice.uniform(-0.5, 5.5)
        if not self.gm.canvas.rect().contains(self.gm.pixel(point)):
            self.gm.canvas.fit()
        return point if self.gm.canvas.rect().contains(self.gm.pixel(point)) else self.gm.canvas.camera.centre

    def _held(self):
        return self.dice.choice((PLAIN,) * 6 + (SHIFT, ALT, CTRL))

    def _key(self):
        self.gm.key(self.dice.choice(_KEYS.split()))

    def _type(self):
        self.gm.type(self.dice.choice(_TEXTS) + "\n")

    def _point(self):
        self.gm.point(self._place())

    def _click(self):
        if self.dice.random() < 0.1:
            self.gm.double_click(self._place())
        else:
            self.gm.click(self._place(), self._held(), self.dice.choice((LEFT,) * 5 + (RIGHT,)))

    def _drag(self):
        held, end = self._held(), self._place()
        self.gm.press(self._place(), held)
        self.gm.point(end, held)
        if self.dice.random() < 0.3:
            self._key()
        self.gm.release(end, held)

    def _wheel(self):
        at, turn = QPointF(self.gm.pixel(self._place())), QPoint(0, self.dice.randint(-500, 500))
        wheel = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(self.gm.canvas, wheel)
        self.gm.settle()

    def _brawl(self):
        """Chance alone seldom gets as far as a blow: walk whoever acts up to an enemy, or past it, and strike."""
        self.gm.canvas.setFocus()
        self.gm.key("Esc", "V")
        if not self.gm.game.scene.fight:
            self.gm.key("F5")
        creatures, acting = self.gm.game.scene.creatures, on_turn(self.gm.game)
        pairs = [(a, b) for a in creatures if a.id in acting for b in creatures if a.side != b.side]
        if pairs:
            actor, enemy = self.dice.choice(sorted(pairs, key=lambda pair: math.dist(pair[0].at, pair[1].at))[:2])
            self.gm.canvas.fit()
            beside = tuple(part + self.dice.choice((-1, 0, 1)) for part in enemy.centre)
            self.gm.drag(actor.centre, beside)
            self.gm.key("1")
            self.gm.click(enemy.centre)
        if not self.gm.game.scene.pending:
            self.gm.key("Space")

    def _players_window(self):
        for window in QApplication.topLevelWidgets():
            if isinstance(window, PlayerWindow) and window.isVisible():
                window.resize(self.dice.randint(320, 1280), self.dice.randint(240, 720))
                QTest.mouseClick(window, LEFT, PLAIN, window.rect().center())
                self.gm.settle()

    def _control(self, within=None):
        shown = [w for kind in _CONTROLS for w in (within or self.gm.window).findChildren(kind) if w.isVisible()]
        if shown:
            widget = self.dice.choice(shown)
            widget = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            at = QPoint(self.dice.randrange(max(1, widget.width())), self.dice.randrange(max(1, widget.height())))
            QTest.mouseClick(widget, LEFT, PLAIN, at)
            self.gm.settle()

    def _form(self):
        self.gm.click(self._place())
        self._action(lambda action: action.text.endswith("…") and not action.menu.startswith("File"))

    def _action(self, wanted=lambda action: action.text != "Quit"):
        actions = self.gm.desk.actions
        actions.run(self.dice.choice([action for action in actions.all if wanted(action)]))
        self.gm.settle()

    def _answer_windows(self):
        for _ in range(self.dice.choice((1, 3, 12))):
            window = next(iter(open_windows()), None)
            if window is None:
                break
            if isinstance(window, QMenu) and window.actions():
                QTest.mouseClick(
                    window, LEFT, PLAIN, window.actionGeometry(self.dice.choice(window.actions())).center()
                )
                self.gm.settle()
            else:
                self._control(window) if self.dice.random() < 0.7 else self._type()
        for window in open_windows():
            window.close()
        if QApplication.activeWindow() is not self.gm.window:
            self.gm.activate()


def open_windows():
    """The popup, if there is one, and then the dialogs."""
    dialogs = [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]
    return [window for window in (QApplication.activePopupWidget(), *dialogs) if window]


@contextmanager
def _modal_dialogs_dismissed():
    """A file picker would wait for ever."""
    timer = QTimer(interval=50)
    timer.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.close())
    timer.start()
    try:
        yield
    finally:
        timer.stop()


def long_run(gm, steps, seed):
    """Gives what the run failed to reach."""
    seen = {rules: Counter() for rules in bundled_names()}
    for number in range(1, _ROUNDS + 1):
        for rules in seen:
            monkey = Monkey(gm, rules, f"{seed} {number} {rules}")
            monkey.play(steps // _ROUNDS)
            seen[rules] += monkey.seen
        print(f"After round {number}, the most memory used so far is {peak_megabytes():.0f} MB.")
    for rules, sights in seen.items():
        print(f"{rules:9}", ", ".join(f"{sight} {sights[sight]}" for sight in SIGHTS))
    return [f"no {sight} under {rules}" for rules in seen for sight in SIGHTS if not seen[rules][sight]]


def peak_megabytes():
    import resource  # Windows lacks it, and only the long run needs it

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main(steps=2000, seed=1):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faults = []

    def exception(*info):
        faults.append(repr(info[1]))
        sys.__excepthook__(*info)

    def message(_kind, _context, text):
        if HARMLESS not in text:
            faults.append(text)
            print("Qt:", text)

    sys.excepthook = exception
    qInstallMessageHandler(message)
    with tempfile.TemporaryDirectory() as os.environ["VTT_HOME"]:
        _app = QApplication([])
        gm = Driver(start())
        prepare_to_play()
        faults += long_run(gm, steps, seed)
        gm.close()
    print(f"FAILED: {'; '.join(dict.fromkeys(faults))}" if faults else "No exception and no warning.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
