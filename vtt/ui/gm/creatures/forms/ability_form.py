"""One spell or special ability of a stat block, or what a trap does."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from vtt.model.abilities import of_its_kind
from vtt.rules.abilities import Ability, Part
from vtt.ui.gm.creatures.forms import ability_edits as edits
from vtt.ui.gm.creatures.forms import provisos
from vtt.ui.gm.creatures.forms.condition_form import ConditionForm
from vtt.ui.gm.creatures.forms.effect_list import EffectList
from vtt.ui.gm.creatures.forms.effect_row import arrange_effects, with_conditions
from vtt.ui.gm.creatures.forms.form import Row, rows, steady
from vtt.ui.gm.creatures.forms.outcome_rows import OutcomeRows
from vtt.ui.gm.creatures.forms.pieces import Kit, kept
from vtt.ui.gm.creatures.forms.price_rows import PriceRows
from vtt.ui.gm.creatures.forms.roll_rows import RollRows
from vtt.ui.gm.creatures.forms.routines import Routines
from vtt.ui.gm.creatures.forms.target_rows import TargetRows
from vtt.ui.gm.creatures.forms.timing_rows import TimingRows
from vtt.ui.widgets import column, combo_box, label, row

_PLAIN = (
    "cooldown",
    "at_tier",
    "tier",
    "upcast",
    "bonus",
    "half",
    "whose",
    "refresh",
    "recharge",
    "at_will",
    "sighted",
    "concentration",
)
_OF_ANSWERS = ("guard", "share", "rescue")
_WRITTEN = ("label", "text", "manual", "requires", "affects", "tags")
_OF_ANY = ("like", "timing", "trigger", "passive", "multiattack", *_WRITTEN[:3])
_OF_A_USE = (*_PLAIN, *_WRITTEN, "uses", "lasts", "cost", "target", "optional", "range", "targets", "darts", "area")
_OF_A_ROLL = ("attack", "save", "dc", "damage", "effects", "on_hit", "after_save")


class AbilityForm(QWidget):
    """`reshaped` gets an ability that needs other controls, and makes a new form for it.

    `strikes` names what a multiattack could be made of. A trap's form has none of the rows that are about a user.
    Give it the `parent` that it will have, as each new one restyles all its controls.
    """

    def __init__(
        self,
        kit: Kit,
        ability: Ability,
        strikes: Sequence[str],
        reshaped: Callable[[Ability], object],
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._kit, self._rules, self._first, self._reshaped = kit, kit.rules, ability, reshaped
        self._kind, self._whole = edits.kind_of(kit.rules, ability), kit.ability
        form = self._form = kit.form()
        # A trait or a multiattack is never used, so it has no price, target or roll.
        self._used = not ability.multiattack and kit.ability.timing != "always"
        self._routines = Routines(kit, strikes, ability.multiattack) if ability.multiattack else None
        self._timing: TimingRows | None = None
        self._price: PriceRows | None = None
        lines: list[Row] = [] if kit.ownerless else [("Name", self._naming())]
        if self._routines:
            lines.append(("Attacks", self._routines))
        elif not kit.ownerless:
            self._timing = TimingRows(kit, form, ability, self._used, self._choose_moment)
            lines += self._timing.rows
        if self._used:
            lines += self._of_a_use()
        if ability.passive or kit.ability.timing == "always":
            lines.append(("Trait", ConditionForm(kit, EffectList, ability.passive)))
        tip = "It is shown on the ability's card, and logged when that is used."
        lines.append(
            ("Left to you", form.line("manual", "Left to the GM", ability.manual, "any part that you rule on", tip))
        )
        if not kit.ownerless:
            lines.append(("Note", form.line("text", "Ability note", ability.text, "a few words of your own")))
        self._rows = rows(*lines)
        self.setLayout(column(*kept(ability, self._shown()), self._rows, None))
        self.arrange()

    @property
    def ability(self) -> Ability:
        changes = self._form.changes
        ability = replace(self._first, **{key: changes[key] for key in _WRITTEN if key in changes})
        if self._routines:
            ability = replace(ability, multiattack=self._routines.routines)
        return with_conditions(self, self._first, self._as_used(ability) if self._used else ability)

    def arrange(self) -> None:
        """Show only what this sort of ability uses."""
        arrange_effects(self)
        if not self._used:
            return
        now = self._form.values
        tiered = now.get("tier", self._whole.tier) > 0
        if self._timing:
            self._timing.arrange(tiered)
        if self._price:
            self._price.arrange(now)
        self._target.arrange(self._rows, now, tiered)
        self._roll.arrange(self._rows, now["roll"], tiered)
        self._outcomes.arrange(self._rows, now["roll"])

    def _shown(self) -> list[str]:
        first, shown = self._first, [*_OF_ANY, *self._form.values]
        if self._used:
            shown += [
                *_OF_A_USE,
                *_OF_A_ROLL,
                *["stays"] * bool(first.area),
                *["outcomes"] * (first.outcomes.keys() <= {"success"}),
            ]
            shown = [key for key in shown if key != "roll"] + ["roll"] * ("rescue" in self._form.values)
        return shown + ["conditions", "follow_ups"] * (first.conditions.keys() <= self._kit.shown)

    def _of_a_use(self) -> list[Row]:
        kit, form, first = self._kit, self._form, self._first
        self._outcomes = OutcomeRows(kit, first)  # first, so that a condition has its controls where it is given
        self._target = TargetRows(kit, form, first)
        self._roll = RollRows(kit, form, first, self._roll_chosen)
        lines = [("Lasts", self._lasting()), *self._target.rows, *self._roll.rows, *self._outcomes.rows]
        if not kit.ownerless:
            self._price = PriceRows(kit, form, first, self._add_cost)
            anyone = provisos.of_targets(kit.rules, "nothing")
            requires = provisos.proviso_box(kit, form, "requires", "Proviso", anyone, first.requires, 380)
            lines = [*self._price.rows, *lines, ("Proviso", row(requires, None))]
        tags = form.words(
            "tags", "Tags", first.tags, ", ".join(self._kind.tags) or "none", known=[*kit.rules.attack.tags]
        )
        return [*lines, ("Tags", tags)]

    def _as_used(self, ability: Ability) -> Ability:
        changes, now = self._form.changes, self._form.values
        values: dict[str, Any] = {key: changes[key] for key in (*_PLAIN, *_OF_ANSWERS, "lasts") if key in changes}
        if "added" in changes:
            values["roll"] = changes["added"]
        values |= self._price.values(changes) if self._price else {}
        values |= self._target.values(changes, now) | self._roll.values(changes, now)
        ability = edits.with_values(self._rules, ability, **values)
        ability = self._price.applied(ability) if self._price else ability
        return self._outcomes.applied(ability, bool(ability.attack or self._kind.attack))

    def _naming(self) -> QLayout:
        rules, like = self._rules, self._first.like
        self.name = self._form.line("label", "Ability name", self._first.label)
        if self._routines or not (rules.kinds or like):
            return row(self.name)
        kinds = {key: kind.label for key, kind in rules.kinds.items()} | {"": "No kind"}
        kinds.setdefault(like, self._kind.label or f"{like} (of other rules)")
        box = steady(combo_box("Kind", list(kinds.items()), like, self._choose_kind))
        box.setMaxVisibleItems(len(kinds))
        brings = [label(f"{self._kind.label}: {self._kind.text}", "small", wrap=True)] if self._kind.text else []
        return column(row(self.name, label("Kind"), box), *brings, spacing=2)

    def _lasting(self) -> QLayout:
        form, whole, tip = self._form, self._whole, "For what it leaves: its conditions, its area and its summons."
        lasts = form.formula("lasts", "Rounds that it lasts", whole.lasts, "no end", 70, tip)
        minute = label(f"rounds ({self._rules.turns.rounds_a_minute} to a minute)")
        if self._kit.ownerless or not (self._rules.turns.concentration or whole.concentration):
            return row(lasts, minute, None)
        return row(lasts, minute, form.flag("concentration", "Concentration", whole.concentration), None, spacing=10)

    def _roll_chosen(self) -> None:
        if not self._kit.ownerless:
            self._target.suit_the_roll()
        self._form.edited()

    def _choose_kind(self, like: str) -> None:
        ability = edits.with_kind(self._rules, self.ability, like)
        attacks = bool(of_its_kind(self._rules, ability).attack)
        if not ability.attack and not any(part.dice for part in ability.damage):
            ability = replace(ability, damage=(Part(""),) if attacks else ())
        self._reshaped(self._outcomes.with_effects(ability, attacks) if self._used else ability)

    def _choose_moment(self, moment: tuple[str, str | None]) -> None:
        self._reshaped(edits.with_moment(self._rules, self.ability, *moment))

    def _add_cost(self, key: str) -> None:
        if key:
            self._reshaped(replace(self.ability, cost=self.ability.cost | {key: 1}))
