"""The longest stall of every menu entry, tool and panel on the large map, so that none is left untimed."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

from tests.benchmarks import maps
from tests.benchmarks.evening import stall_row
from tests.benchmarks.timing import Row, spread

# These end the game or the window, or are timed as `stall`.
_LEFT_ALONE = ("File", "Help")
_WORST = 2


def every_control(rig, _folder):
    closer = QTimer(interval=300)  # a file picker would wait for ever
    closer.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.close())
    closer.start()
    for name in ("large", "forest"):
        found = sorted(stalls(rig.open(maps.built(name))), reverse=True)
        yield Row(f"longest stall in each of {len(found)} uses of a control, {name}", spread([x for x, _ in found]))
        yield from (stall_row(f"{what}, {name}", longest) for longest, what in found[:_WORST])
    closer.stop()


def stalls(rig):
    """Each entry with the hero selected. One that picks a tool is then dragged over the map, close up and whole."""
    desk, start = rig.desk, rig.desk.session.cursor
    for title in desk.panels.titles:
        yield _held(rig, partial(desk.panels.open, title)), f"the {title} panel"
    for action in [action for action in desk.actions.all if not action.menu.startswith(_LEFT_ALONE)]:
        _reset(rig, start)
        if not desk.actions.available(action):
            continue
        tool, checked = desk.tools.active, action.checked and action.checked()
        yield _held(rig, partial(desk.actions.run, action)), action.text
        if desk.tools.active is not tool:
            x, y = rig.hero.at
            yield from _dragged(rig, (x - 6, y - 4), (x + 7, y + 5), f"{action.text}, dragged")
            rig.canvas.fit()
            rig.rest()
            yield from _dragged(rig, (10, 10), (190, 190), f"{action.text}, dragged across the whole map")
        elif action.checked and action.checked() != checked:
            desk.actions.run(action)
    _reset(rig, start)


def _dragged(rig, start, end, what):
    gestures = (rig.gm.point, start), (rig.gm.press, start), (rig.gm.point, end), (rig.gm.release, end)
    yield max(_held(rig, partial(*gesture)) for gesture in gestures), what


def _held(rig, gesture):
    def settled():
        gesture()
        rig.gm.settle()

    return rig.longest_stall(settled)


def _reset(rig, cursor):
    desk = rig.desk
    for window in QApplication.topLevelWidgets():
        if window.isVisible() and (isinstance(window, QDialog) or window is QApplication.activePopupWidget()):
            window.close()
    desk.tools.use()
    while desk.session.cursor > cursor:
        desk.session.undo()
    desk.toasts.dismiss_all()
    desk.select((1,))
    desk.panels.open("Fight")
    rig.presenter.set_blackout(False)
    rig.gm.activate()
    rig.look_at_hero()
