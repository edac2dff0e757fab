"""One effect of an ability, as a line of controls."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.rules import effects
from vtt.rules.effects import AnyEffect
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.form import Form
from vtt.ui.widgets import ElidedLabel, button, label, narrowed, no_mnemonic, row

PickForm = Callable[[QWidget, Callable[[str], None]], object]  # asks beside a control, and gives the form's name

_ROUNDS = "rounds"
_FIRST_ROUNDS = "3"
_WHOM = (("target", "each target"), ("self", "its user"))
_ENDS = (
    (_ROUNDS, "for rounds:"),
    ("turn", "this turn"),
    ("round", "this round"),
    ("next_start", "to its next turn"),
    ("next_end", "through its next turn"),
    ("own_next_start", "to the user's turn"),
    ("own_next_end", "through the user's turn"),
)


def new_effects(rules: Ruleset) -> dict[str, AnyEffect]:
    """What can be added under these rules, each as it starts out."""
    first = next(iter(sorted(rules.conditions)), "")
    conditions: dict[str, AnyEffect] = {
        "Give a condition": effects.Add(first, to="target"),
        "End a condition": effects.Remove((first,), to="target"),
    }
    sensor = next((name for name, rule in rules.conditions.items() if rule.bodiless), "")
    return {
        **(conditions if first else {}),
        "Heal": effects.Heal("1d8", to="target"),
        "Give temporary HP": effects.Temp("1d6", to="target"),
        "Push": effects.Do("push", "10", to="target"),
        "Give light": effects.Light((20, 40), to="target"),
        "Leave the area on the map": effects.Do("linger", _FIRST_ROUNDS),
        "Summon a creature": effects.Summon(""),
        "Take a shape": effects.Shift(""),
        **({"Place a sensor": effects.Summon(sensor.capitalize(), (sensor,))} if sensor else {}),
    }


class EffectRow(QWidget):
    """An effect that has no controls is shown in `words`, and kept as it is."""

    def __init__(
        self, rules: Ruleset, effect: AnyEffect, words: str, pick_form: PickForm, edited: Callable[[], object]
    ) -> None:
        super().__init__()
        self._rules, self._first, self._pick_form = rules, effect, pick_form
        self._form = Form(rules.grid, edited)
        self._level: QLineEdit | None = None
        self._rounds: QLineEdit | None = None
        controls = self._controls(effect)
        if controls and isinstance(effect, effects.Lasting):
            controls += self._duration(effect)
        self.setLayout(row(*controls, None, spacing=4) if controls else row(ElidedLabel(words, "muted")))
        self.arrange()

    @property
    def effect(self) -> AnyEffect:
        changes, first = self._form.changes, self._first
        now = self._form.values
        if changes.keys() & {"lasts", "rounds"}:
            counted = now["lasts"] == _ROUNDS
            changes |= {"until": None if counted else now["lasts"], "rounds": now["rounds"] if counted else ""}
        if changes.keys() & {"bright", "dim"}:
            changes["light"] = (now["bright"], max(now["bright"], now["dim"]))
        if "feet" in changes:
            changes["level"] = str(now["feet"])
        if "add" in changes and not self._has_levels(changes["add"]):
            changes["level"] = ""
        return replace(first, **{key: value for key, value in changes.items() if key in first.__struct_fields__})

    def arrange(self) -> None:
        now = self._form.values
        if self._level:
            self._level.setVisible(self._has_levels(now["add"]))
        if self._rounds:
            self._rounds.setVisible(now["lasts"] == _ROUNDS)

    def _has_levels(self, condition: str) -> bool:
        return condition in self._rules.conditions and self._rules.conditions[condition].levels != "none"

    def _controls(self, effect: AnyEffect) -> list[QWidget]:
        form, names = self._form, sorted(self._rules.conditions)
        match effect:
            case effects.Add():
                which = form.choice("add", "Condition", [(name, name.capitalize()) for name in names], effect.add)
                self._level = form.formula("level", "Level", effect.level, "level", 48)
                return [label("Give"), self._whom(), narrowed(which, 140), self._level]
            case effects.Remove():
                choices = dict.fromkeys([*((name,) for name in names), effect.remove])
                listed = [(each, ", ".join(each).capitalize()) for each in choices]
                return [label("Free"), self._whom(), label("of"), form.choice("remove", "Ends", listed, effect.remove)]
            case effects.Heal():
                return [label("Heal"), self._whom(), label("by"), form.formula("heal", "Healing", effect.heal, "", 130)]
            case effects.Temp():
                amount = form.formula("temp", "Temporary HP", effect.temp, "", 80)
                return [label("Give"), self._whom(), amount, label("temporary HP")]
            case effects.Light():
                bright = form.length("bright", "Gives bright light", effect.light[0])
                dim = form.length("dim", "Gives dim light", effect.light[1])
                return [label("Light"), self._whom(), label("bright to"), bright, label("dim to"), dim]
            case effects.Do(do="push") if effect.to == "target" and (effect.level or "0").isdecimal():
                return [label("Push each target"), form.length("feet", "Push", int(effect.level or FEET_PER_SQUARE))]
            case effects.Do(do="linger"):
                rounds = form.formula("level", "Rounds that it stays", effect.level, "no end", 64)
                return [label("The area stays for"), rounds, label("rounds, and acts on those in it")]
            case effects.Summon() if any(self._is_bodiless(name) for name in effect.conditions):
                return [label("Place a sensor to see from")]
            case effects.Summon():
                return [label("Summon"), self._form_button("summon", effect.summon)]
            case effects.Shift():
                return [label("Take the shape of"), self._form_button("shift", effect.shift)]
        return []

    def _is_bodiless(self, condition: str) -> bool:
        return condition in self._rules.conditions and self._rules.conditions[condition].bodiless

    def _whom(self) -> QWidget:
        return self._form.choice("to", "Whom it affects", _WHOM, self._first.to)

    def _duration(self, effect: effects.Lasting) -> list[QWidget]:
        ends: list[tuple[Any, str]] = [(None, "its usual time" if self._level else "with no end"), *_ENDS]
        lasts = self._form.choice("lasts", "How long", ends, _ROUNDS if effect.rounds else effect.until)
        self._rounds = self._form.formula("rounds", "Rounds", effect.rounds or _FIRST_ROUNDS, "", 44)
        return [narrowed(lasts, 140), self._rounds]

    def _form_button(self, key: str, name: str) -> QWidget:
        def take(chosen: str) -> None:
            nonlocal name
            name = chosen
            pick.setText(no_mnemonic(name))
            self._form.edited()

        pick = button("Choose a creature…", lambda: self._pick_form(pick, take), icon="mdi6.paw")
        pick.setText(no_mnemonic(name) or pick.text())
        pick.setMaximumWidth(220)
        self._form.watch(key, lambda: name)
        return pick
