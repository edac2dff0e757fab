"""What is the matter with a creature: its conditions, gear that isn't to hand, and injuries."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from vtt.engine.play.gear import ChangeGear
from vtt.engine.play.health import RemoveCondition
from vtt.model.creature import Creature
from vtt.projection.turn.conditions import held_views
from vtt.projection.turn.view import item_views
from vtt.rules.effects import GearChange
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.theme import set_icon
from vtt.ui.widgets import ElidedLabel, clear, column, icon_button, label, row
from vtt.view.sheet import HeldView
from vtt.view.turn import ItemView

_SMALL = QSize(14, 14)


def _trouble(item: ItemView) -> tuple[str, GearChange, str] | None:
    """Why it can't be used, and the change that puts that right."""
    if item.broken:
        return "broken", "mended", "Mend"
    if item.place != "held":
        return item.place, "held", "Take up"
    return ("unloaded", "loaded", "Load") if item.unloaded else None


class StateList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._who = 0
        self._shown: object = ((), (), ())
        self._lines = column(spacing=2)
        self.setLayout(self._lines)
        self.hide()

    def show_creature(self, creature: Creature) -> None:
        game, self._who = self._desk.game, creature.id
        held = held_views(game, creature)
        items = tuple(filter(_trouble, item_views(game, creature))) if creature.gear else ()
        if (held, items, creature.injuries) == self._shown:
            return
        self._shown = (held, items, creature.injuries)
        clear(self._lines)
        for view in held:
            self._add_condition(view)
        for item in items:
            if trouble := _trouble(item):
                state, change, verb = trouble
                name, put_right = f"{verb} {item.name}", partial(self._change_gear, item.key, change)
                undo = icon_button("mdi6.restore", name, put_right, tip=f"{name}, at no cost")
                undo.setIconSize(_SMALL)
                self._lines.addLayout(row(ElidedLabel(f"{item.name}: {state}"), undo))
        if creature.injuries:
            self._lines.addWidget(label(f"Injuries: {'; '.join(creature.injuries)}", "small", wrap=True))
        self.setVisible(self._lines.count() > 0)

    def _add_condition(self, view: HeldView) -> None:
        emblem = icon_button("", view.title, lambda: None)
        set_icon(emblem, view.icon, "accent")
        emblem.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        emblem.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        remove = icon_button("mdi6.close", view.remove, partial(self._remove, view.name))
        texts = [label(view.text, "small", wrap=True)] if view.text else []
        line = row(emblem, column(ElidedLabel(view.title, "urgent"), *texts, spacing=0), remove, spacing=2)
        line.setStretch(1, 1)
        for each in (emblem, remove):
            each.setIconSize(_SMALL)
            line.setAlignment(each, Qt.AlignmentFlag.AlignTop)
        self._lines.addLayout(line)

    def _change_gear(self, key: str, change: GearChange) -> None:
        self._desk.do(ChangeGear(self._who, key, change))

    def _remove(self, name: str) -> None:
        self._desk.do(RemoveCondition((self._who,), name))
