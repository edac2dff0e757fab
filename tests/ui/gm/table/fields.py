"""A map that is bigger than the players' screen, and ways to set that screen up."""

from tests.sketches import sketch
from vtt.engine.move import Move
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
