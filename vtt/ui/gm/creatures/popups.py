"""Popups that ask for a creature's shape, its summoner and who has noticed it."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QWidget

from vtt.engine.creatures.from_library import TakeForm
from vtt.engine.play.forms import SetDetection, SetSummoner
from vtt.errors import VttError
from vtt.model.creature import Creature
from vtt.ui.gm.creatures.entry_list import EntryList, SearchBox
from vtt.ui.gm.creatures.forms.form import rows
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import combo_box, frame, label, scrolling

Detection = Literal["observed", "unobserved", "undetected"]

_DETECTION: tuple[tuple[Detection, str], ...] = (
    ("observed", "Observes it"),
    ("unobserved", "Knows only where it is"),
    ("undetected", "Doesn't know where it is"),
)
_MOST_OBSERVERS = 60
_ROWS_AT_ONCE = 14  # more than the popup has room for
_NAME_LETTERS = 24


def ask_form(desk: Desk, shelf: Shelf) -> None:
    creature = desk.selected[0]
    popup = Popup(desk, f"{creature.name} takes the form of")
    found = EntryList(shelf)
    found.setFixedHeight(270)
    search = SearchBox(found, "Search for a form")
    found.follow(search)

    def take(entry: Creature) -> None:
        try:
            popup.do(TakeForm(creature.id, *shelf.take(entry)))
        except VttError as error:
            popup.complain(str(error))

    found.chosen.connect(take)
    _open(popup, creature, search, found, label("It keeps its hit points, stats and conditions.", "small"))


def ask_summoner(desk: Desk) -> None:
    creature = desk.selected[0]
    popup = Popup(desk, f"{creature.name} answers to")
    others = [c for c in desk.game.scene.creatures if c.id != creature.id and c.summoner is None]
    choices: list[tuple[int | None, str]] = [(None, "Nobody")]
    choices += [(other.id, other.name) for other in sorted(others, key=lambda c: (c.opposes(creature), c.name))]
    box = combo_box("Summoner", choices, creature.summoner, lambda id: popup.do(SetSummoner(creature.id, id)))
    _open(
        popup,
        creature,
        box,
        label("A summon takes its summoner's side and has no turn of its own.", "small", wrap=True),
    )


def ask_detection(desk: Desk) -> None:
    creature = desk.selected[0]
    popup = Popup(desk, f"Who has noticed {creature.name}")

    def decide(observer: int, state: Detection) -> None:
        desk.do(SetDetection(creature.id, observer, state))

    observers = [c for c in desk.game.scene.creatures if c.opposes(creature) or c.id in creature.detection]
    observers.sort(key=lambda c: max(abs(c.at[0] - creature.at[0]), abs(c.at[1] - creature.at[1])))
    waiting = observers[:_MOST_OBSERVERS]
    if not waiting:
        _open(popup, creature, label("Nobody on this map opposes it.", "muted"))
        return
    form = rows()
    content = frame(form)
    widest = max(content.fontMetrics().horizontalAdvance(other.name[:_NAME_LETTERS]) for other in waiting)

    def add_rows() -> None:
        """Those that are out of sight follow in batches, as sixty combo boxes at once would hold the window."""
        for other in waiting[:_ROWS_AT_ONCE]:
            name, state = label(other.name[:_NAME_LETTERS]), creature.detection.get(other.id, "observed")
            name.setMinimumWidth(widest)
            form.addRow(name, combo_box(f"What {other.name} knows", _DETECTION, state, partial(decide, other.id)))
        del waiting[:_ROWS_AT_ONCE]
        if waiting:
            QTimer.singleShot(0, content, add_rows)

    add_rows()
    area = scrolling(content)
    area.setFixedSize(content.sizeHint().width() + 16, min(content.sizeHint().height() + 4, 320))
    _open(popup, creature, area)
    content.findChildren(QComboBox)[0].setFocus()


def _open(popup: Popup, creature: Creature, *parts: QWidget) -> None:
    popup.open(*parts, beside=creature.centre, clear=creature.span / 2)
    parts[0].setFocus()
