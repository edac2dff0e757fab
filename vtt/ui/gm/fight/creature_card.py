"""The selected creature: its health, what it has left, its conditions and what it can do."""

from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from vtt.engine.play.fight import AdjustPool
from vtt.engine.play.gear import ChangeGear
from vtt.engine.play.health import RemoveCondition
from vtt.model.conditions import listed
from vtt.model.creature import Creature
from vtt.projection.turn.view import condition_views, field_meters, item_views, offers
from vtt.rules.effects import GearChange
from vtt.turns.queries import ready
from vtt.ui.gm.fight.meters import MeterRow
from vtt.ui.gm.fight.offer_grid import OfferGrid
from vtt.ui.gm.fight.order_list import portrait
from vtt.ui.gm.fight.targeting import take_offer
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, clear, column, frame, icon_button, label, row, scrolling
from vtt.view.turn import ItemView, TurnView

_PORTRAIT = 32
_SHORTCUTS = (
    ("Damage or heal…", "mdi6.heart-pulse", "D"),
    ("Condition…", "mdi6.tag-outline", "K"),
    ("Gear…", "mdi6.bag-personal-outline", "Shift+G"),
    ("Edit…", "mdi6.pencil-outline", "F2"),
)


def in_focus(desk: Desk) -> Creature | None:
    """Whose actions are on offer: the selected creature's, or else those of the first who may act."""
    if selected := desk.selected:
        return selected[0]
    return next((desk.game.scene.creature(id) for id in ready(desk.game)), None)


def _trouble(item: ItemView) -> tuple[str, GearChange, str] | None:
    """Why it can't be used, and the change that puts that right."""
    if item.broken:
        return "broken", "mended", "Mend"
    if item.place != "held":
        return item.place, "held", "Take up"
    return ("unloaded", "loaded", "Load") if item.unloaded else None


def _uses(items: tuple[ItemView, ...]) -> tuple[str, ...]:
    limited = (item for item in items if item.uses_left is not None)
    return tuple(f"{i.name} {i.uses_left} of {i.uses}" if i.uses else f"{i.name} depleted" for i in limited)


class CreatureCard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Creature card")
        self._who = 0
        self._shown: object = None
        self._portrait = QLabel(scaledContents=True)
        self._portrait.setFixedSize(_PORTRAIT, _PORTRAIT)
        self._name = ElidedLabel(look="strong")
        self._health = ElidedLabel(look="small")
        self._meters = MeterRow(lambda meter, change: desk.do(AdjustPool(self._who, meter.key, change)))
        self._conditions = column(spacing=3)
        self._offers = OfferGrid(lambda offer, choosing: take_offer(desk, self._who, offer, choosing=choosing))
        buttons = [
            icon_button(icon, text, partial(self._trigger, text), tip=f"{text} ({key})")
            for text, icon, key in _SHORTCUTS
        ]
        head = row(self._portrait, column(self._name, self._health, spacing=0), *buttons, spacing=3)
        self._scroll = scrolling(frame(column(self._conditions, self._offers, None, spacing=4)))
        self.setLayout(column(head, self._meters, self._scroll, spacing=5))

    def show_creature(self, creature: Creature, view: TurnView) -> None:
        game = self._desk.game
        if creature.id != self._who:
            self._scroll.verticalScrollBar().setValue(0)
        self._who = creature.id
        others = len(self._desk.selection) - 1
        self._name.setText(f"{creature.name} and {others} more" if others > 0 else creature.name)
        extra = f" + {creature.temp_hp} temporary" if creature.temp_hp else ""
        self._health.setText(f"{creature.hp} of {creature.max_hp} HP{extra}{', hidden' if creature.hidden else ''}")
        self._portrait.setPixmap(portrait(self._desk, creature.id, 2 * _PORTRAIT))
        slot = next((slot for slot in view.slots if slot.id == creature.id), None)
        self._meters.show_meters(slot.meters if slot else field_meters(game.rules, creature))
        self._show_state(creature)
        self._offers.show_offers(offers(game, creature.id), keyed=view.prompt is None)
        self._offers.setEnabled(view.prompt is None or view.prompt.passing)

    def _trigger(self, text: str) -> None:
        if self._who not in self._desk.selection:
            self._desk.select((self._who,))
        self._desk.actions.trigger(text)

    def _show_state(self, creature: Creature) -> None:
        game = self._desk.game
        held, items = condition_views(game.rules, creature), item_views(game, creature)
        if (held, items, creature.injuries) == self._shown:
            return
        self._shown = (held, items, creature.injuries)
        clear(self._conditions)
        for view, condition in zip(held, listed(game.rules, creature), strict=True):
            words = column(label(view.name.capitalize()), label(view.text, "small", wrap=True), spacing=0)
            remove = icon_button("mdi6.close", f"Remove {view.name}", partial(self._remove, condition.name))
            line = row(words, remove)
            line.setStretch(0, 1)
            self._conditions.addLayout(line)
        for item in items:
            if trouble := _trouble(item):
                state, change, verb = trouble
                name, put_right = f"{verb} {item.name}", partial(self._change_gear, item.key, change)
                undo = icon_button("mdi6.restore", name, put_right, tip=f"{name}, at no cost")
                self._conditions.addLayout(row(ElidedLabel(f"{item.name}: {state}"), undo))
        for heading, parts in (("Uses left", _uses(items)), ("Injuries", creature.injuries)):
            if parts:
                self._conditions.addWidget(label(f"{heading}: {'; '.join(parts)}", "small", wrap=True))

    def _change_gear(self, key: str, change: GearChange) -> None:
        self._desk.do(ChangeGear(self._who, key, change))

    def _remove(self, name: str) -> None:
        self._desk.do(RemoveCondition((self._who,), name))
