"""The first use of each part of the app, in a process that has loaded nothing else.

`python -m tests.ui.first_uses FOLDER CLOCK` prints, as JSON, the modules at the start and at the end, any faults, and
how long each use held the window by that clock of `time`.
"""

import json
import sys
import time
from functools import partial
from pathlib import Path

from vtt.ui.interpreter import prepare_to_load, prepare_to_play

BUNDLED = Path(__file__).parents[2] / "maps" / "the-salt-cellar.toml"
AT_ONCE = "a drag that begins as the map appears"  # before the route libraries have loaded in the background
_ENTRIES = (
    "Command box…",
    "Gear…",
    "Keyboard shortcuts",
    "About Fivefoot",
    "Ruleset and house rules…",
    "Earlier versions…",
    "Export the log…",
    "This scene as a Fivefoot map…",
    "Trap tool",
    "Find gaps in walls",
    "Resize the map",
    "Players' screen",
    "Set up the display: scale, turn, keystone…",
    "Add a handout…",
    "Roll dice…",
    "Ask for a save or a check…",
    "Rehearse the fight",
    "Start the fight",
)


def uses(gm, folder):
    hero = gm.who("Ketil").at
    yield AT_ONCE, partial(gm.drag, hero, (hero[0], hero[1] + 1))
    yield "selecting a creature", partial(gm.click, "Nim")
    yield "an action that asks for a number", partial(gm.push, "Other action")
    yield "a context menu", partial(gm.canvas.right_clicked.emit, gm.pixel("Ketil").toPointF())
    for title in gm.desk.panels.titles:
        yield f"the {title} panel", partial(gm.push, f"{title} panel")
    for tool in gm.desk.tools.all:
        yield f"the {tool.name} tool", partial(gm.push, f"{tool.name} tool")
    yield "writing a note", lambda: (gm.push("Draw tool"), gm.push("Note"), gm.click(hero), gm.key("Esc"))
    yield "editing a creature", partial(gm.desk.edit_creature, gm.who("Ketil"))
    yield "a trap coming into sight", partial(gm.line, f"trap pit {hero[0]},{hero[1]}")
    yield "editing a trap", lambda: (gm.key("Shift+P"), gm.click(hero))
    for text in _ENTRIES:
        yield text, partial(gm.desk.actions.trigger, text)
    yield "aiming an attack", lambda: (gm.push("Select tool"), gm.desk.select(()), gm.key("1"), gm.key("Esc"))
    yield "a suggested turn", lambda: (gm.push("Select tool"), gm.desk.select((gm.who("Mastiff").id,)), gm.key("/"))
    for name, content in (("list.csv", "name,hp,ac\nWolf,11,13"), ("rooms.json", '{"rects": [{"w": 3, "h": 3}]}')):
        (folder / name).write_text(content)
        yield f"dropping {name}", partial(gm.drop, folder / name)
    gm.canvas.grab().save(str(folder / "picture.png"))
    yield "dropping a picture", partial(gm.drop, folder / "picture.png")
    yield "fitting its grid", partial(gm.desk.actions.trigger, "Fit the grid")
    yield "keeping the grid", partial(gm.push, "Done")
    yield "tracing its walls", partial(gm.push, "Trace the walls")
    scenes = [{"name": name, "width": 300, "height": 300, "grid": 100, "walls": []} for name in ("Yard", "Hall")]
    (folder / "module" / "packs").mkdir(parents=True, exist_ok=True)
    (folder / "module" / "module.json").write_text('{"id": "toll", "packs": [{"name": "maps", "type": "Scene"}]}')
    (folder / "module" / "packs" / "maps.db").write_text("\n".join(map(json.dumps, scenes)))
    yield "dropping a module", partial(gm.drop, folder / "module")
    yield "the start page", partial(gm.desk.actions.trigger, "Close")


def main(folder, clock):
    prepare_to_load()
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

    from vtt.ui.app import start

    app = QApplication([])
    window = start(BUNDLED)
    prepare_to_play()
    while not window.desk.playing or window.desk.canvas.renderer.busy:
        app.processEvents()
    found = {"at start": list(sys.modules), "held": {}, "faults": []}

    from tests.ui.driver import Driver

    QFileDialog.getSaveFileName = lambda *_: ("", "")
    QFileDialog.getOpenFileNames = lambda *_: ([], "")
    sys.excepthook = lambda *info: (found["faults"].append(repr(info[1])), sys.__excepthook__(*info))
    gm, beats, heart = Driver(window), [], QTimer(interval=1)
    gm.desk.may_discard = lambda: True
    heart.timeout.connect(lambda: beats.append(clock()))
    heart.start()
    for name, use in uses(gm, folder):
        beats[:] = [clock()]
        use()
        gm.wait()
        found["held"][name] = 1000 * max(b - a for a, b in zip(beats, [*beats[1:], clock()], strict=True))
        for extra in (app.activePopupWidget(), *window.findChildren(QDialog)):
            if extra:
                extra.close()
        gm.activate()
    print(json.dumps(found | {"at end": list(sys.modules)}))
    gm.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]), getattr(time, sys.argv[2]))
