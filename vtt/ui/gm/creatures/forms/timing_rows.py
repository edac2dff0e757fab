"""When an ability is used and at what tier, and what it does to the hit or the roll that it answers."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtWidgets import QLayout, QWidget

from vtt.rules.abilities import Ability
from vtt.rules.effects import Happening
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms.form import Form, Row, show_all, steady
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.widgets import combo_box, label, row

_TIMINGS = {
    "turn": "On its turn",
    "any": "On anyone's turn",
    "always": "Always, as a trait",
    "reaction": "As a reaction",
}
_TRIGGERS = {
    "hit": "When an attack hits it",
    "hitting": "When its attack hits",
    "failing": "When its own roll fails",
    "provoked": "When an enemy provokes it",
    "damaged": "When it takes damage",
    "turn_start": "As its turn starts",
    "turn_end": "As its turn ends",
    "dropped": "When it drops to 0 HP",
    "died": "When it dies",
}
_WHOSE = (("self", "its user"), ("ally", "an ally"), ("enemy", "an enemy"), ("other", "any other"))
_SHARES = ((1, "all of the damage"), (0.5, "half of the damage"), (0, "no damage"))
_RESCUES = (("succeed", "It succeeds instead"), ("reroll", "It is rolled again"), ("add", "Dice are added"))
_HIGHEST_TIER = 20


class TimingRows:
    def __init__(
        self, kit: Kit, form: Form, first: Ability, used: bool, chosen: Callable[[tuple[str, str | None]], object]
    ) -> None:
        self._form, self._whole, self._rules = form, kit.ability, kit.rules
        self._kind, self._used, self._choose_moment = edits.kind_of(kit.rules, first), used, chosen
        self._willing: tuple[QWidget, ...] = ()
        self.rows: list[Row] = [("Used", self._timing()), *(self._answering() if used else ())]

    def arrange(self, tiered: bool) -> None:
        show_all(self._willing, self._whole.slot and tiered)

    def _timing(self) -> QLayout:
        form, whole = self._form, self._whole
        now = ("turn", whole.trigger) if whole.trigger else (whole.timing, None)
        moments: dict[tuple[str, str | None], str] = {(key, None): text for key, text in _TIMINGS.items()}
        moments |= {("turn", key): text for key, text in _TRIGGERS.items()}
        moments.setdefault(now, f"On: {(now[1] or now[0]).replace('_', ' ')}")
        when = steady(combo_box("When it is used", list(moments.items()), now, self._choose_moment))
        when.setMaxVisibleItems(len(moments))
        if not self._used:
            return row(when, None)
        whose = []
        if whole.trigger in get_args(Happening):
            whose = [label("“It” is"), form.choice("whose", "Whose event", _WHOSE, whole.whose)]
        # A kind's value can be changed but not taken away, as a blank stands for the kind's own.
        word = self._rules.tier_name.capitalize()
        tier = form.number(
            "tier",
            f"{word} of the ability",
            whole.tier,
            min(1, self._kind.tier),
            max(whole.tier, whole.most or _HIGHEST_TIER),
        )
        tier.setSpecialValueText("" if tier.minimum() else "none")
        self._willing = (form.flag("at_will", "At will", whole.at_will, "It takes no slot."),)
        fixed = []
        if whole.at_tier:
            fixed = [
                label("always used at"),
                form.number("at_tier", f"Fixed {word.lower()}", whole.at_tier, 0, _HIGHEST_TIER),
            ]
        return row(when, *whose, label(word), tier, *fixed, *self._willing, None)

    def _answering(self) -> list[Row]:
        form, whole = self._form, self._whole
        if whole.trigger == "hit":
            guard = form.formula("guard", "Guard", whole.guard, "0", 90, "Added to the number that the attack needed.")
            share = form.choice("share", "Damage that it takes", _SHARES, whole.share)
            defence = label(f"to its {self._rules.attack.defence_name} against that hit, and takes")
            return [("Guard", row(label("Adds"), guard, defence, share, None))]
        if whole.trigger == "failing":
            added = form.formula("added", "Added to the roll", whole.roll, "nothing", 110)
            return [
                ("The roll", row(form.choice("rescue", "Rescue", _RESCUES, whole.rescue), label("adding"), added, None))
            ]
        return []
