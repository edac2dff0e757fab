"""An attack before its roll: the odds, and each modifier with a switch."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QFrame

from vtt.model.abilities import is_own
from vtt.projection.turn.sheet import YOURS
from vtt.ui.gm.fight.choosers import tier_chooser, variant_chooser, weapon_chooser
from vtt.ui.gm.fight.focus import in_focus
from vtt.ui.gm.fight.targeting import AreaTargeting, Targeting
from vtt.ui.widgets import (
    ElidedLabel,
    button,
    check_box,
    clear,
    column,
    combo_box,
    frame,
    label,
    narrowed,
    row,
    scrolling,
    spin_box,
)
from vtt.view.turn import Forecast, ModifierView

_MOST_TARGETS = 30
_ORDINALS = ("Second", "Third", "Fourth")


class ForecastCard(QFrame):
    def __init__(self, tool: Targeting) -> None:
        super().__init__()
        attempt = self._attempt = tool.attempt
        self.setAccessibleName("Forecast")
        self._more = False
        offer = attempt.offer
        self._go = button("Roll", tool.confirm, icon="mdi6.dice-d20-outline", tip="Enter", look="primary")
        self._body = column(spacing=4)
        self._price = label(offer.cost, "muted")
        layout = column(
            row(
                ElidedLabel(offer.label if in_focus(attempt.desk) == attempt.actor else tool.name, "strong"),
                self._price,
            )
        )
        if offer.has_tiers:
            layout.addWidget(tier_chooser(attempt))
        if isinstance(tool, AreaTargeting) and offer.area and not offer.area.from_caster:
            layout.addLayout(row(label("Height", "muted"), tool.height_box(), None))
        if offer.variants:
            layout.addWidget(variant_chooser(attempt))
        if len(offer.weapons) > 1:
            layout.addWidget(weapon_chooser(attempt))
        layout.addWidget(scrolling(frame(self._body)), 1)
        layout.addLayout(row(button("Cancel", attempt.desk.tools.use, tip="Esc"), self._go))
        self.setLayout(layout)
        self._shown: object = ()
        attempt.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        attempt, odds = self._attempt, self._attempt.forecast
        self._go.setEnabled(attempt.ready)
        blows = (attempt.command.variant, attempt.other_weapons, dict(attempt.other_targets))
        state = (odds, self._more, attempt.taken, attempt.problem, blows, tuple(attempt.picked))
        if state == self._shown:
            return
        self._shown = state
        self._go.setText("Roll" if odds and odds.roll and not odds.later else "Do it")
        self._price.setText(attempt.taken.cost)
        clear(self._body)
        for blow, place in enumerate(attempt.other_weapons):
            self._show_blow(blow, place)
        variant = next((v for v in attempt.offer.variants if v.key == attempt.command.variant), None)
        if attempt.taken.targets > 1:
            self._body.addWidget(label(self._picks(), "strong", wrap=True))
        own = not odds or is_own(attempt.actor, attempt.offer.key.partition(":")[0])
        if text := (variant and variant.text) or (attempt.taken.text if own else ""):
            self._body.addWidget(label(text, "small", wrap=True))
        if attempt.taken.manual and attempt.taken.manual not in text:
            self._body.addWidget(label(f"{YOURS}: {attempt.taken.manual}", "urgent", wrap=True))
        if why_not := attempt.problem or (odds.why_not if odds else attempt.taken.why_not):
            self._body.addWidget(label(why_not, "danger", wrap=True))
        if odds:
            self._show_odds(odds)
        self._body.addStretch()

    def _picks(self) -> str:
        attempt, scene = self._attempt, self._attempt.desk.game.scene
        most, picked = attempt.taken.targets, Counter(attempt.picked)
        if not picked:
            return f"{most} to share out" if attempt.offer.darts else f"Up to {most} targets"
        names = (scene.creature(id).name + f" ×{count}" * (count > 1) for id, count in picked.items())
        return f"{len(attempt.picked)} of {most}: {', '.join(names)}"

    def _show_blow(self, blow: int, place: int) -> None:
        attempt, scene = self._attempt, self._attempt.desk.game.scene
        name, chosen = _ORDINALS[blow] if blow < len(_ORDINALS) else f"Blow {blow + 2}", attempt.other_targets.get(blow)
        ids = dict.fromkeys(filter(None, (*attempt.candidates()[:_MOST_TARGETS], chosen)))
        targets = [(None, "the same"), *((id, scene.creature(id).name) for id in ids)]
        weapon = combo_box(f"{name} weapon", attempt.offer.other_weapons, place, partial(attempt.wield, blow))
        target = combo_box(f"{name} target", targets, chosen, partial(attempt.aim_blow, blow))
        line = row(label("Then", "muted"), narrowed(weapon), label("at", "muted"), narrowed(target), spacing=4)
        line.setStretchFactor(weapon, 1)
        line.setStretchFactor(target, 1)
        self._body.addLayout(line)

    def _show_odds(self, odds: Forecast) -> None:
        against = (
            f"{odds.roll} against {odds.defence}" if odds.roll else odds.defence and f"Chance to fail: {odds.defence}"
        )
        in_all = f" in all, on {odds.reached}" if odds.reached > 1 else ""
        harm = f"{odds.damage}: {odds.expected:.1f} expected{in_all}" if odds.damage else ""
        harm = f"{odds.expected:.1f} damage expected from all blows" if harm and self._attempt.other_weapons else harm
        details = column(*(label(text, "small", wrap=True) for text in (odds.title, against, harm) if text), spacing=0)
        chance = label(f"{odds.chance:.0%}" if odds.reached else "–", "title")
        chance.setAccessibleName(f"Chance {odds.chance:.0%}")
        summary = row(chance, details, spacing=10, margin=7)
        summary.setStretch(1, 1)
        self._body.addWidget(frame(summary, "card"))
        switched = self._attempt.command.switches
        spare = [modifier for modifier in odds.modifiers if not (modifier.source or modifier.key in switched)]
        if spare and len(spare) == len(odds.modifiers) and not self._more:
            self._body.addWidget(label("No modifier applies here.", "small"))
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
