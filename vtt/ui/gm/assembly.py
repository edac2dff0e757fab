"""Puts the GM's window together from its features."""

from vtt.ui.gm import (
    basics,
    creatures,
    draw,
    exploring,
    fight,
    files,
    floors,
    fog,
    house_rules,
    importing,
    party,
    play,
    rehearsal,
    scenes,
    table,
    tracing,
)
from vtt.ui.gm.shell.window import GmWindow

# The first tool installed is the default one, and drops and context menus are offered in this order.
FEATURES = (
    play,
    fight,
    rehearsal,
    party,
    creatures,
    house_rules,
    draw,
    exploring,
    floors,
    scenes,
    fog,
    table,
    importing,
    tracing,
    files,
    basics,
)


def build_window() -> GmWindow:
    window = GmWindow()
    for feature in FEATURES:
        feature.install(window.desk)
    window.desk.tools.use()
    window.restore_layout()
    return window
