"""The selected creature: its health, what it has left, its conditions and what it can do."""

from functools import partial

from PySide6.QtWidgets import QLabel, QWidget

from vtt.engine.play.fight import AdjustPool
from vtt.engine.play.health import RemoveCondition
from vtt.model.creature import Creature
from vtt.projection.turn.view import condition_views, offers
from vtt.turns.queries import ready
from vtt.ui.gm.fight.meters import MeterRow
from vtt.ui.gm.fight.offer_grid import OfferGrid
from vtt.ui.gm.fight.order_list import portrait
from vtt.ui.gm.fight.targeting import take_offer
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, clear, column, frame, icon_button, label, row, scrolling
from vtt.view.board import ConditionView
from vtt.view.turn import TurnView

_PORTRAIT = 32
_SHORTCUTS = (
    ("Damage or heal…", "mdi6.heart-pulse", "D"),
    ("Condition…", "mdi6.tag-outline", "K"),
    ("Edit…", "mdi6.pencil-outline", "F2"),
)


def in_focus(desk: Desk) -> Creature | None:
    """Whose actions are on offer: the selected creature's, or else those of the first who may act."""
    if selected := desk.selected:
        return selected[0]
    return next((desk.game.scene.creature(id) for id in ready(desk.game)), None)


class CreatureCard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._who = 0
        self._held: tuple[ConditionView, ...] = ()
        self._portrait = QLabel(scaledContents=True)
        self._portrait.setFixedSize(_PORTRAIT, _PORTRAIT)
        self._name = ElidedLabel(look="strong")
        self._health = ElidedLabel(look="small")
        self._meters = MeterRow(lambda meter, change: desk.do(AdjustPool(self._who, meter.key, change)))
        self._conditions = column(spacing=3)
        self._offers = OfferGrid(lambda offer: take_offer(desk, self._who, offer))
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
        self._meters.show_meters(next((slot.meters for slot in view.slots if slot.id == creature.id), ()))
        self._show_conditions(creature)
        self._offers.show_offers(offers(game, creature.id))
        self._offers.setEnabled(view.prompt is None)

    def _trigger(self, text: str) -> None:
        if self._who not in self._desk.selection:
            self._desk.select((self._who,))
        self._desk.actions.trigger(text)

    def _show_conditions(self, creature: Creature) -> None:
        held = condition_views(self._desk.game.rules, creature)
        if held == self._held:
            return
        self._held = held
        clear(self._conditions)
        for view, condition in zip(held, creature.conditions, strict=False):
            words = column(label(view.name.capitalize()), label(view.text, "small", wrap=True), spacing=0)
            remove = icon_button("mdi6.close", f"Remove {view.name}", partial(self._remove, condition.name))
            line = row(words, remove)
            line.setStretch(0, 1)
            self._conditions.addLayout(line)

    def _remove(self, name: str) -> None:
        self._desk.do(RemoveCondition((self._who,), name))
