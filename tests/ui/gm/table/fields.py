"""A map that is bigger than the players' screen, and ways to set that screen up."""

import subprocess
import sys

from tests.sketches import sketch
from vtt.engine.play.move import Move
from vtt.ui.player.mount import Mount


def field(**tokens):
    """60 by 40 squares, with the party at one end and a foe at the other."""
    rows = ["." * 60] * 40
    rows[10] = "." * 10 + "AB" + "." * 48
    rows[30] = "." * 50 + "c" + "." * 9
    return sketch(" ".join(rows), **tokens)


def open_screen(gm, presenter, diagonal=None, **mounting):
    gm.key("Ctrl+T")
    presenter.displays.mount(Mount(diagonal, **mounting))
    gm.activate()
    gm.gestures = 0
    return presenter.displays.window


def place(gm, name, square):
    assert gm.desk.do(Move((gm.who(name).id,), (square,)))
    gm.settle()


def crash_with_the_screen_open(home):
    """Leaves what a process that died would."""
    home.mkdir(parents=True, exist_ok=True)
    program = "import os, sys, PySide6.QtCore as q; lock = q.QLockFile(sys.argv[1]); lock.lock(); os._exit(0)"
    subprocess.run([sys.executable, "-c", program, home / "players-screen.lock"], check=True)
