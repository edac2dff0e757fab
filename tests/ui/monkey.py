"""Random real events on the whole app. The long run is `python -m tests.ui.monkey [STEPS] [SEED]`."""

import ctypes
import gc
import os
import random
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QPoint, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QDialog, QMenu

from tests.sketches import sketch
from tests.ui.driver import ALT, CTRL, LEFT, PLAIN, RIGHT, SHIFT, Driver
from vtt.memo import forget_all
from vtt.rules.loading import bundled_names
from vtt.storage.validation import validate
from vtt.ui.app import start

_GRID = "A..~~.#..... B.c~~....dd. ..=...#..dd. C.e...#..... ......#.f..."
_KEYS = (
    "Space Space Space 1 1 1 2 3 4 7 Return Return Esc Esc Tab Left Right Up Down Shift+Left Ctrl+Z Ctrl+Y F5 V V V !"
)
_TEXTS = ("3", "12", "2d6 fire", "prone", "=15", "<b>Orc</b>", "竜", "", "-1", "99999999", "next", "heal A 5")
# These end the game or the window, or wait on a modal question.
_LEFT_ALONE = ("File", "Help")


class Monkey:
    def __init__(self, gm, rules, seed):
        self.gm, self.dice = gm, random.Random(seed)
        archer = {
            "attacks": [{"name": "Bow", "range": 60}, {"name": "Fire", "shape": "blast", "feet": 10, "range": 40}]
        }
        doors = [((6, 1), (6, 2), "door"), ((3, 3), (3, 5), "window")]
        self.fresh = sketch(_GRID, rules, walls=doors, fog="sight", light="dim", A=archer | {"light": [10, 20]})
        gm.desk.may_discard = lambda: True
        gm.open(self.fresh)
        gm.key("Ctrl+T")
        gm.activate()

    def play(self, steps):
        moves = (self._key, self._click, self._drag, self._point, self._control, self._action, self._type)
        with _modal_dialogs_dismissed():
            for step in range(steps):
                self.dice.choices(moves, (9, 5, 4, 2, 4, 3, 1))[0]()
                self._answer_windows()
                if step % 150 == 149:
                    validate(self.gm.game)
                    self.gm.open(self.fresh)
        self.gm.wait()
        validate(self.gm.game)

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

    def _control(self, within=None):
        kinds = (QAbstractButton, QAbstractItemView)
        shown = [w for kind in kinds for w in (within or self.gm.window).findChildren(kind) if w.isVisible()]
        if shown:
            widget = self.dice.choice(shown)
            widget = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            at = QPoint(self.dice.randrange(max(1, widget.width())), self.dice.randrange(max(1, widget.height())))
            QTest.mouseClick(widget, LEFT, PLAIN, at)
            self.gm.settle()

    def _action(self):
        actions = self.gm.desk.actions
        actions.run(self.dice.choice([action for action in actions.all if not action.menu.startswith(_LEFT_ALONE)]))
        self.gm.settle()

    def _answer_windows(self):
        for _ in range(3):
            dialogs = [w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()]
            window = QApplication.activePopupWidget() or next(iter(dialogs), None)
            if window is None:
                break
            if isinstance(window, QMenu) and window.actions():
                QTest.mouseClick(
                    window, LEFT, PLAIN, window.actionGeometry(self.dice.choice(window.actions())).center()
                )
                self.gm.settle()
            else:
                self.dice.choice((self._type, lambda window=window: self._control(window)))()
        for window in QApplication.topLevelWidgets():
            if window.isVisible() and (isinstance(window, QDialog) or window is QApplication.activePopupWidget()):
                window.close()
        if QApplication.activeWindow() is not self.gm.window:
            self.gm.activate()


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


def _megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def _kept_megabytes(gm):
    """What is still held once the bounded caches are emptied: only a leak makes this grow. Linux only."""
    gm.open(sketch("A")).wait()
    forget_all()
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("vtt") else ():
            if hasattr(value, "cache_clear") and value.cache_info().maxsize:
                value.cache_clear()
    gc.collect()
    ctypes.CDLL("libc.so.6").malloc_trim(0)
    return _megabytes()


def main(steps=1500, seed=1):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faults = []

    def exception(*info):
        faults.append(info[1])
        sys.__excepthook__(*info)

    def message(_kind, _context, text):
        if "This plugin does not support" not in text:
            faults.append(text)
            print("Qt:", text)

    sys.excepthook = exception
    qInstallMessageHandler(message)
    with tempfile.TemporaryDirectory() as os.environ["VTT_HOME"]:
        app = QApplication([])
        gm = Driver(start())
        for rules in bundled_names():
            Monkey(gm, rules, f"{seed} {rules}").play(steps)
            held = (
                f"{_megabytes():.0f} MB, {_kept_megabytes(gm):.0f} MB without caches, {len(app.allWidgets())} widgets"
            )
            print(f"{rules:9} {steps} steps, {len(faults)} faults, {held}")
        gm.close()
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
