"""What play is waiting for: a reaction to choose, or a roll to make or to type."""

import re
from collections.abc import Callable
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QPushButton, QSizePolicy

from vtt.engine.command import Together
from vtt.engine.play.actions import AnswerPrompt, SetRolls
from vtt.model.abilities import abilities_of
from vtt.model.record import find
from vtt.projection.turn.sheet import YOURS
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.theme import set_icon
from vtt.ui.widgets import NumberLine, button, clear, column, describe, label, row
from vtt.view.turn import OptionView, PromptView

_REASONS = 4
_MOST_WITH_DICE = 3


class _Choice(QPushButton):
    """Its words wrap, as their end gives the price and the chance."""

    def __init__(self, option: OptionView, key: str, answer: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("look", "row")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        describe(self, option.label, option.text)
        if option.icon:
            set_icon(self, option.icon)
        notes = (option.figures, option.manual and f"{YOURS}: {option.manual}")
        words = column(label(option.label, wrap=True), *(label(n, "small", wrap=True) for n in notes if n), spacing=0)
        self._parts = row(words, label(key, "small"))
        self._parts.setStretch(0, 1)
        self._parts.setContentsMargins(28 if option.icon else 8, 5, 8, 5)
        self.setLayout(self._parts)
        self.clicked.connect(lambda: answer())

    def sizeHint(self) -> QSize:
        return self._parts.sizeHint()


class PromptCard(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setProperty("look", "notice")
        self.setAccessibleName("Question")
        self._desk = desk
        self._shown: object = None
        self._line: QLineEdit | None = None
        self._parts = column(spacing=5, margin=9)
        self.setLayout(self._parts)
        self.hide()

    def show_prompt(self, prompt: PromptView | None) -> None:
        state = (prompt, self._desk.game.scene.pending)
        if state == self._shown:
            return
        self._shown = state
        if self._line is not None:
            self._desk.canvas.setFocus()
            self._line = None
        clear(self._parts)
        self.setVisible(prompt is not None)
        if prompt is None:
            return
        self._parts.addWidget(label(prompt.text, "strong", wrap=True))
        if prompt.stakes:
            self._parts.addWidget(label(prompt.stakes, "words", wrap=True))
        if prompt.why:
            reasons = label("\n".join(prompt.why[:_REASONS]), "small", wrap=True)
            describe(reasons, "Reasons", "\n".join(prompt.why))
            self._parts.addWidget(reasons)
        for number, option in enumerate(prompt.numbered, 1):
            key = "Space" if number == len(prompt.numbered) else str(number)
            self._parts.addWidget(_Choice(option, key, partial(self._desk.do, AnswerPrompt(option.key))))
            if higher := list(takewhile(lambda each: each.higher, prompt.options[prompt.options.index(option) + 1 :])):
                self._parts.addLayout(self._tiers(higher))
        if self._is_monsters_defence(prompt):
            never = Together((SetRolls(self._desk.game.rolls.but(foes_defend=False)), AnswerPrompt()))
            tip = "Monsters take every hit from now on. The Fight menu turns the question back on."
            self._parts.addWidget(
                button("Stop asking for monsters", partial(self._desk.do, never), tip=tip, look="row")
            )
        if prompt.dice:
            self._ask_for_roll(prompt.dice)

    def _tiers(self, options: list[OptionView]) -> QLayout:
        """The same answer with a higher slot."""
        line = row(label(f"or at {self._desk.game.rules.tier_name}", "small"), spacing=2)
        line.setContentsMargins(8, 0, 0, 0)
        for option in options:
            answer = partial(self._desk.do, AnswerPrompt(option.key))
            dice = option.figures.partition(" ")[0] if len(options) <= _MOST_WITH_DICE else ""
            text = f"{option.tier}: {dice}" if dice[:1].isdecimal() else str(option.tier)
            each = button(text, answer)
            each.setMinimumWidth(1)
            describe(each, option.label, "\n".join(filter(None, (option.label, option.figures, option.text))))
            line.addWidget(each)
        line.addStretch()
        return line

    def _is_monsters_defence(self, prompt: PromptView) -> bool:
        game = self._desk.game
        asked = find(game.scene.creatures, prompt.who)
        if asked is None or asked.side != "foe":
            return False
        defences = {key for key, action in abilities_of(game.rules, asked).items() if action.trigger == "hit"}
        return any(option.key in defences for option in prompt.options)

    def _ask_for_roll(self, dice: str) -> None:
        line = self._line = NumberLine()
        describe(line, "Rolled", "What the dice show, each face or their sum. For a finished total, type =17.")
        line.returnPressed.connect(lambda: self._answer(line.text()))
        line.returnPressed.connect(line.selectAll)  # so that a refused roll is typed over
        roll = button(
            "Roll it", lambda: self._answer(""), icon="mdi6.dice-d20-outline", tip="Enter, with nothing typed"
        )
        self._parts.addLayout(row(label(dice), line, roll))
        self._parts.addWidget(label("Type what the dice show, or =17 for a total.", "small"))
        line.show()
        line.setFocus()

    def _answer(self, text: str) -> None:
        if total := re.fullmatch(r"\s*=\s*(-?[0-9]{1,6})\s*", text):
            self._desk.do(AnswerPrompt(total=int(total[1])))
        elif re.fullmatch(r"[0-9\s,+]{0,400}", text):
            self._desk.do(AnswerPrompt(faces=tuple(map(int, re.findall("[0-9]+", text)))))
        else:
            self._desk.toasts.show("Type the faces, such as 4 6, or a total, such as =17.", key="refusal")
