"""The selected creature's stat block: its health, what it has left, its conditions and what it can do."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from vtt.engine.play.fight import AdjustPool
from vtt.model.creature import Creature
from vtt.projection.gm.unseen import why_not_shown
from vtt.projection.turn.defences import defence_text
from vtt.projection.turn.sheet import numbered, sheet
from vtt.projection.turn.view import field_meters
from vtt.ui.gm.fight.meters import MeterRow
from vtt.ui.gm.fight.order_list import portrait
from vtt.ui.gm.fight.sheet_view import SheetView
from vtt.ui.gm.fight.state_list import StateList
from vtt.ui.gm.fight.targeting import take_entry
from vtt.ui.gm.fight.temperament_button import TemperamentButton
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.settings import settings
from vtt.ui.widgets import ElidedLabel, column, frame, icon_button, label, row, scrolling
from vtt.view.sheet import Entry
from vtt.view.turn import TurnView

_PORTRAIT = 30
_UNFOLDED = "fight/general_actions"
_SHORTCUTS = (
    ("Damage or heal…", "mdi6.heart-pulse", "D"),
    ("Condition…", "mdi6.tag-outline", "K"),
    ("Gear…", "mdi6.bag-personal-outline", "Shift+G"),
    ("Edit…", "mdi6.pencil-outline", "F2"),
)


class CreatureCard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Creature card")
        self._who = 0
        self._unfolded = settings().value(_UNFOLDED) == "open"
        self._portrait = QLabel(scaledContents=True)
        self._portrait.setFixedSize(_PORTRAIT, _PORTRAIT)
        self._picture = 0
        self._name = ElidedLabel(look="strong")
        self._health = ElidedLabel(look="words")
        self._unseen = label("", "small", wrap=True)
        self._meters = MeterRow(lambda meter, change: desk.do(AdjustPool(self._who, meter.key, change)))
        self._state = StateList(desk)
        self._sheet = SheetView(partial(take_entry, desk), self._fold)
        buttons = [
            icon_button(icon, text, partial(self._trigger, text), tip=f"{text} ({key})")
            for text, icon, key in _SHORTCUTS
        ]
        head = row(self._portrait, column(self._name, self._health, spacing=0), row(*buttons, spacing=0), spacing=4)
        self._temperament = TemperamentButton(desk, "Temperament: ")
        self._scroll = scrolling(frame(column(self._state, self._sheet, row(self._temperament, None), None, spacing=3)))
        # The note comes and goes from turn to turn. At the foot it moves no button, and has none painted again.
        for part in (self._scroll, self._scroll.viewport()):
            part.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setLayout(column(head, self._meters, self._scroll, self._unseen, spacing=3))

    def show_creature(self, creature: Creature, view: TurnView) -> None:
        game = self._desk.game
        if creature.id != self._who:
            self._scroll.verticalScrollBar().setValue(0)
        self._who = creature.id
        others = len(self._desk.selection) - 1
        self._name.setText(f"{creature.name} and {others} more" if others > 0 else creature.name)
        extra = f" + {creature.temp_hp} temp." if creature.temp_hp else ""
        health = (defence_text(game.rules, creature), f"{creature.hp}/{creature.max_hp} HP{extra}")
        self._health.setText(", ".join(filter(None, (*health, "hidden" * creature.hidden))))
        unseen = why_not_shown(game, creature) if creature.id in self._desk.selection else ""
        self._unseen.setText(unseen)
        self._unseen.setVisible(bool(unseen))
        picture = portrait(self._desk, creature.id, 2 * _PORTRAIT)
        if picture.cacheKey() != self._picture:
            self._picture = picture.cacheKey()
            self._portrait.setPixmap(picture)
        slot = next((slot for slot in view.slots if slot.id == creature.id), None)
        self._meters.show_meters(slot.meters if slot else field_meters(game.rules, creature))
        self._state.show_creature(creature)
        if tempered := creature.side != "party" or creature.temperament is not None:
            self._temperament.show_creature(creature)
        self._temperament.setVisible(tempered)
        # While a question is open, the number keys are its own.
        self._sheet.show_sections(game, sheet(game, creature.id, self._unfolded), keyed=view.prompt is None)
        self._sheet.setEnabled(view.prompt is None or view.prompt.passing)

    def numbered(self, creature: Creature) -> list[Entry]:
        return numbered(sheet(self._desk.game, creature.id, self._unfolded))

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        settings().setValue(_UNFOLDED, "open" if self._unfolded else "shut")
        self._desk.panels.refresh()

    def _trigger(self, text: str) -> None:
        if self._who not in self._desk.selection:
            self._desk.select((self._who,))
        self._desk.actions.trigger(text)
