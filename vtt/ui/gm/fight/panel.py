"""The turn panel. It draws generic slots, meters and offers, so one panel serves every turn structure."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy

from vtt.combat.harm.dying import still_dying
from vtt.engine.play.actions import AnswerPrompt
from vtt.engine.play.fight import AdjustPool, EndFight, NextTurn
from vtt.projection.turn.view import turn_view
from vtt.tactics.wording import listed
from vtt.ui.gm.fight.focus import in_focus
from vtt.ui.gm.fight.initiative_forms import ask_conflict
from vtt.ui.gm.fight.meters import MeterRow
from vtt.ui.gm.fight.muster import Muster
from vtt.ui.gm.fight.next_button import NextButton
from vtt.ui.gm.fight.out_of_turn_strip import OutOfTurnStrip
from vtt.ui.gm.fight.prompt_card import PromptCard
from vtt.ui.gm.fight.reminder_list import ReminderList
from vtt.ui.gm.fight.targeting import Targeting
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.widgets import ElidedLabel, clear, column, frame, icon_button, label, row
from vtt.view.turn import TurnView

if TYPE_CHECKING:
    from vtt.ui.gm.fight.creature_card import CreatureCard
    from vtt.ui.gm.fight.order_list import OrderList

_ORDER_SHARE = 0.335  # of the panel's height, at most
_WIDE = 620


def go_on(desk: Desk) -> None:
    """Decline or roll what is being asked; otherwise pass the turn, to the selected creature if there is a choice."""
    if desk.game.scene.pending:
        desk.do(AnswerPrompt())
    else:
        _pass_turn(desk)


def _pass_turn(desk: Desk) -> None:
    pending = desk.game.scene.pending
    if pending and pending.between_turns:
        desk.do(AnswerPrompt())
    else:
        desk.do(NextTurn(turn_view(desk.game, next(iter(desk.selection), None)).next_pick, sparing=True))


def end_fight(desk: Desk) -> None:
    """It asks first where that would stop a hero's count."""
    if dying := [creature.name for creature in still_dying(desk.game)]:
        text = f"{listed(dying)} {'are' if dying[1:] else 'is'} dying, and the count runs only in a fight."
        choices = ("Play on", lambda: None), ("End it anyway", lambda: desk.do(EndFight()))
        desk.toasts.show(text, *choices, stay=True, key="refusal")
    else:
        desk.do(EndFight())


class FightPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.muster = Muster(desk)
        self._round = label(look="title")
        self._phase = ElidedLabel(look="muted")
        self._advice = label(look="small", wrap=True)
        self._shared = MeterRow(lambda meter, change: desk.do(AdjustPool(None, meter.key, change)))
        self._next = NextButton(lambda: _pass_turn(desk))
        end = icon_button("mdi6.flag-checkered", "End the fight", lambda: end_fight(desk))
        tip = "Roll initiative between those whose actions clash (I)"
        self._clash = icon_button(
            "mdi6.lightning-bolt-outline", "Conflict", lambda: ask_conflict(desk), tip=tip, text="Conflict"
        )
        step = row(column(self._phase, self._advice, spacing=0), self._clash)
        step.setStretch(0, 1)
        self._step = frame(step)
        self._head = frame(column(row(self._round, self._next, end), self._step, spacing=3))
        self._prompt = PromptCard(desk)
        self._reminders = ReminderList(desk)
        self._order: OrderList | None = None  # a map that has just opened has no fight, and nobody selected
        self._strip = OutOfTurnStrip(desk)
        self._card: CreatureCard | None = None
        self._empty = label("Select a creature to see what it can do.", "muted", wrap=True)
        self._forecast = column()
        self._rule = frame(row(), "rule")
        self._rule.setFixedHeight(1)
        self._details = column(self._forecast, self._empty)
        self._lower = frame(self._details)
        self._lower.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._upper = column(
            self.muster, self._head, self._shared, self._prompt, self._reminders, self._strip, spacing=4
        )
        self._upper.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._halves = column(self._upper, self._rule, self._lower, spacing=4, margin=6)
        self._halves.setStretchFactor(self._lower, 1)
        self.setLayout(self._halves)
        desk.tools.switched.connect(self._tool_switched)

    @property
    def card(self) -> "CreatureCard":
        if self._card is None:
            from vtt.ui.gm.fight.creature_card import CreatureCard

            self._card = CreatureCard(self._desk)
            self._card.hide()
            self._details.insertWidget(0, self._card)
        return self._card

    def refresh(self) -> None:
        view = turn_view(self._desk.game, next(iter(self._desk.selection), None))
        fighting = view.round > 0 or self._desk.game.scene.fight is not None
        self.muster.setVisible(not fighting and view.prompt is None)
        self._head.setVisible(fighting)
        if fighting:
            self._show_head(view)
        else:
            self.muster.show_view(view)
        # The game's fixed numbers are on the page of house rules.
        self._shared.show_meters(
            tuple(meter for meter in view.shared if meter.key not in self._desk.game.rules.numbers)
        )
        self._prompt.show_prompt(view.prompt)
        self._reminders.refresh()
        self._show_order(view)
        creature, aiming = in_focus(self._desk), self._forecast.count() > 0
        self._strip.refresh(wanted=not aiming and (view.prompt is None or view.prompt.passing))
        self._empty.setVisible(creature is None and not aiming and bool(self._desk.game.scene.creatures))
        if creature and not aiming:
            self.card.show()
            self.card.show_creature(creature, view)
        elif self._card:
            self._card.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Dragged wide enough, it has the order and the stat block side by side."""
        wide, way = self.width() >= _WIDE, QBoxLayout.Direction
        self._halves.setDirection(way.LeftToRight if wide else way.TopToBottom)
        self._halves.setStretch(0, int(wide))
        self._halves.setSpacing(10 if wide else 4)
        self._rule.setVisible(not wide)
        self._fit_order()

    def _show_order(self, view: TurnView) -> None:
        if view.slots and self._order is None:
            from vtt.ui.gm.fight.order_list import OrderList

            self._order = OrderList(self._desk)
            self._upper.insertWidget(self._upper.indexOf(self._strip), self._order)
            self.setTabOrder(self._clash, self._order)
        if self._order:
            self._order.setVisible(bool(view.slots))
            self._order.show_slots(view.slots)
            self._fit_order()

    def _fit_order(self) -> None:
        if self._order is None:
            return
        each, share = self._order.row_height, 1 if self.width() >= _WIDE else _ORDER_SHARE
        self._order.setMaximumHeight(round(self.height() * share / each) * each + 2)

    def _show_head(self, view: TurnView) -> None:
        self._round.setText(f"Round {view.round}")
        step = f"{view.phases.index(view.phase) + 1}/{len(view.phases)}  " if view.phase in view.phases else ""
        self._phase.setText(f"{step}{view.phase[:1].upper()}{view.phase[1:]}")
        self._clash.setVisible(view.free_order)
        self._step.setVisible(bool(view.phase or view.phase_text or view.free_order))
        self._phase.setVisible(bool(view.phase))
        self._advice.setText(view.phase_text)
        self._advice.setVisible(bool(view.phase_text))
        self._next.show_words(view.next_label)
        self._next.setVisible(view.prompt is None or view.prompt.passing)

    def _tool_switched(self) -> None:
        tool = self._desk.tools.active
        if isinstance(tool, Targeting) or self._forecast.count():
            clear(self._forecast)
            if isinstance(tool, Targeting):
                from vtt.ui.gm.fight.forecast_card import ForecastCard

                self._forecast.addWidget(ForecastCard(tool))
            self.refresh()
