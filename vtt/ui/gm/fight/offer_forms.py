"""Asking for what an offer needs besides a target: a tier, a variant, a number, words, or one of a list."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.model.creature import Creature
from vtt.projection.turn.sheet import YOURS
from vtt.ui.gm.fight.attempt import TIER_KEYS, Attempt
from vtt.ui.gm.fight.choosers import tier_chooser
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.keys import ENTER
from vtt.ui.widgets import button, combo_box, label, narrowed
from vtt.view.turn import OptionView


class ChoiceForm(Popup):
    """A click or a number key takes a choice, and Enter the first."""

    def __init__(self, attempt: Attempt, choices: tuple[OptionView, ...], beside: Creature) -> None:
        super().__init__(attempt.desk, f"{attempt.actor.name}: {attempt.offer.label}")
        self._commands = [attempt.command.but(text=choice.key) for choice in choices]
        buttons = []
        for number, (choice, command) in enumerate(zip(choices, self._commands, strict=True), 1):
            buttons.append(button(f"{number}   {choice.label}", partial(self.do, command), look="row"))
            buttons[-1].setAccessibleName(f"Choose {choice.label}")
        self.open(label(attempt.offer.ask, "small", wrap=True), *buttons, beside=beside.centre, clear=beside.span / 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = 0 if event.key() in ENTER else event.key() - Qt.Key.Key_1
        if 0 <= index < min(9, len(self._commands)):
            self.do(self._commands[index])
        else:
            super().keyPressEvent(event)


class OfferForm(Popup):
    def __init__(self, attempt: Attempt) -> None:
        offer, actor = attempt.offer, attempt.actor
        super().__init__(attempt.desk, f"{actor.name}: {offer.label}")
        self._attempt = attempt
        self._words = label(offer.text, "small", wrap=True)
        parts: list[QWidget] = [self._words]
        if offer.manual:
            parts.append(label(f"{YOURS}: {offer.manual}", "urgent", wrap=True))
        if offer.has_tiers:
            parts.append(tier_chooser(attempt))
        if offer.variants and offer.target != "creature":
            choices = [(variant.key, variant.label) for variant in offer.variants]
            attempt.command = attempt.command.but(variant=choices[0][0])
            parts.append(narrowed(combo_box("Kind", choices, choices[0][0], lambda key: attempt.change(variant=key))))
        make_line = self.number_line if offer.counted else self.line
        example = "1" if offer.counted and offer.optional else ""
        self._line = None if offer.target == "none" and not offer.counted else make_line(offer.ask, example)
        if self._line is not None:
            parts += [label(offer.ask, wrap=True), self._line]
        attempt.changed.connect(self._follow)
        self.open(*parts, button(offer.label, self._go, look="primary"), beside=actor.centre, clear=actor.span / 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._go()
        elif event.key() in TIER_KEYS:
            self._attempt.step_tier(TIER_KEYS[event.key()])
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        self._words.setText(self._attempt.taken.text)

    def _go(self) -> None:
        line, offer, command = self._line, self._attempt.offer, self._attempt.command
        if line is None or (offer.optional and not line.text()):
            self.do(command)
        elif not offer.counted:
            self.do(command.but(text=line.text().strip()))
        elif line.hasAcceptableInput():
            self.do(command.but(number=int(line.text())))
