"""An attack before its roll: the odds, and each modifier with a switch."""

from functools import partial

from PySide6.QtWidgets import QFrame

from vtt.ui.gm.fight.targeting import Attempt
from vtt.ui.widgets import (
    ElidedLabel,
    button,
    check_box,
    clear,
    column,
    combo_box,
    frame,
    label,
    row,
    scrolling,
    spin_box,
)
from vtt.view.turn import Forecast, ModifierView

_WIDEST_LIST = 640


class ForecastCard(QFrame):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__()
        self._attempt = attempt
        self._more = False
        offer = attempt.offer
        self._go = button("Roll", attempt.make, icon="mdi6.dice-d20-outline", tip="Enter", look="primary")
        self._body = column(spacing=4)
        layout = column(row(ElidedLabel(offer.label, "strong"), label(offer.cost, "muted")))
        if offer.variants:
            others = ", ".join(variant.label for variant in offer.variants)
            choices = [
                ("", f"Plain (or {others})"),
                *((each.key, f"{each.label}: {each.text}") for each in offer.variants),
            ]
            variants = combo_box("Variant", choices, "", lambda key: attempt.change(variant=key))
            variants.setMinimumWidth(1)
            variants.view().setMinimumWidth(min(_WIDEST_LIST, variants.sizeHint().width()))
            layout.addWidget(variants)
        layout.addWidget(scrolling(frame(self._body)), 1)
        layout.addLayout(row(button("Cancel", attempt.desk.tools.use, tip="Esc"), self._go))
        self.setLayout(layout)
        self._shown: object = ()
        attempt.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        attempt, odds = self._attempt, self._attempt.forecast
        self._go.setEnabled(attempt.aimed)
        state = (odds, self._more, attempt.command.variant)
        if state == self._shown:
            return
        self._shown = state
        self._go.setText("Roll" if odds and odds.roll and not odds.later else "Do it")
        clear(self._body)
        variant = next((v for v in attempt.offer.variants if v.key == attempt.command.variant), None)
        if variant or not odds:
            self._body.addWidget(label(variant.text if variant else attempt.offer.text, "muted", wrap=True))
        if why_not := (odds and odds.why_not) or attempt.offer.why_not:
            self._body.addWidget(label(why_not, "danger", wrap=True))
        if odds:
            self._show_odds(odds)
        self._body.addStretch()

    def _show_odds(self, odds: Forecast) -> None:
        against = f"{odds.roll} against {odds.defence}" if odds.roll else odds.defence
        harm = f"{odds.damage}: {odds.expected:.1f} expected" if odds.damage else ""
        details = column(*(label(text, "small", wrap=True) for text in (odds.title, against, harm) if text), spacing=0)
        chance = label(f"{odds.chance:.0%}", "title")
        chance.setAccessibleName(f"Chance {odds.chance:.0%}")
        summary = row(chance, details, spacing=10, margin=7)
        summary.setStretch(1, 1)
        self._body.addWidget(frame(summary, "card"))
        switched = self._attempt.command.switches
        spare = [modifier for modifier in odds.modifiers if not (modifier.source or modifier.key in switched)]
        for modifier in odds.modifiers:
            if self._more or modifier not in spare:
                self._show_modifier(modifier)
        if self._more:
            slow = spin_box("Slow", self._attempt.command.turns, 0, 99, lambda turns: self._attempt.change(turns=turns))
            slow.setSpecialValueText("at once")
            slow.setSuffix(" turns on")
            self._body.addLayout(row(label("It takes effect", "muted"), slow))
        else:
            self._body.addWidget(button("More modifiers", self._show_more, icon="mdi6.chevron-down", look="row"))

    def _show_modifier(self, modifier: ModifierView) -> None:
        box = check_box(modifier.label, modifier.on, partial(self._attempt.switch, modifier.key), modifier.source)
        self._body.addLayout(row(box, ElidedLabel(modifier.effect, "muted")))
        if modifier.source:
            source = label(modifier.source, "small", wrap=True)
            source.setContentsMargins(20, 0, 0, 0)
            self._body.addWidget(source)

    def _show_more(self) -> None:
        self._more = True
        self._refresh()
