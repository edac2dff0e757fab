"""One effect of an ability, as a line of controls."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.rules import effects
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.creatures.forms import provisos
from vtt.ui.gm.creatures.forms.condition_form import ConditionForm, Nested
from vtt.ui.gm.creatures.forms.own_conditions import renamed, tidied
from vtt.ui.gm.creatures.forms.pieces import Kit, indented, kept
from vtt.ui.widgets import button, column, frame, icon_button, label, narrowed, no_mnemonic, row

_ROUNDS = "rounds"
_FIRST_ROUNDS = "3"
_WHOM = (("target", "each target"), ("self", "its user"))
_WHOM_OF_A_BEARER = (("self", "it"), ("target", "the other party"), ("source", "its source"))
_OWN = "?"  # a condition that the GM names
_OUTCOMES = {"failure": "If it fails", "success": "If it saves", "bad_failure": "If it fails badly"}
_OF_CONTROLS = ("summon", "until", "rounds", "level", "light", "do", "conditions", "outcomes", "to", "when", "together")
_ENDS = (
    (_ROUNDS, "for rounds:"),
    ("turn", "this turn"),
    ("round", "this round"),
    ("next_start", "to its next turn"),
    ("next_end", "through its next turn"),
    ("own_next_start", "to the user's turn"),
    ("own_next_end", "through the user's turn"),
    ("full_round", "for a round"),
)


def new_effects(rules: Ruleset, own: bool = False) -> dict[str, AnyEffect]:
    """What can be added under these rules, each as it starts out. In a condition's `own` list it is for the bearer."""
    first, save = next(iter(sorted(rules.conditions)), ""), next(iter(rules.saves), "")
    conditions: dict[str, AnyEffect] = {
        "Give a condition": effects.Add(first, to="target"),
        "End a condition": effects.Remove((first,), to="target"),
    }
    sensor = next((name for name, rule in rules.conditions.items() if rule.bodiless), "")
    anywhere: dict[str, AnyEffect] = {
        **(conditions if first else {}),
        **({"Call for a save": effects.Save(save, "10", to="target")} if save else {}),
        "Deal damage": effects.Damage("1d6", to="target"),
        "Heal": effects.Heal("1d8", to="target"),
        "Give temporary HP": effects.Temp("1d6", to="target"),
        "Drain hit points or a stat": effects.Drain("max_hp", "taken", to="target"),
    }
    if own:
        return {name: replace(effect, to="self") for name, effect in anywhere.items()}
    return anywhere | {
        "Push": effects.Do("push", "10", to="target"),
        "Pull": effects.Do("pull", "10", to="target"),
        "Teleport": effects.Do("teleport"),
        "Give light": effects.Light((20, 40), to="target"),
        "Summon a creature": effects.Summon(""),
        "Take a shape": effects.Shift(""),
        **({"Place a sensor": effects.Summon(sensor.capitalize(), (sensor,))} if sensor else {}),
    }


def outcome_name(degree: str) -> str:
    return _OUTCOMES.get(degree, f"On a {degree.replace('_', ' ')}")


def arrange_effects(owner: QWidget) -> None:
    for line in owner.findChildren(EffectRow):
        line.arrange()


def with_conditions(owner: QWidget, before: Ability, ability: Ability) -> Ability:
    """With its conditions and its trait as the controls in `owner` have them, however deep those are."""
    forms = list(owner.findChildren(ConditionForm))
    for form in forms:
        ability = form.applied(ability)
    for form in forms:
        if form.is_renamed:
            ability = renamed(ability, form.first_name, form.name)
    return ability if ability == before else tidied(before, ability)


class EffectRow(QWidget):
    """An effect that has no controls is shown in words, and kept as it is."""

    def __init__(self, kit: Kit, effect: AnyEffect, *, own: bool, nested: Nested, new: bool = False) -> None:
        super().__init__()
        self.first = effect
        self._kit, self._rules, self._own = kit, kit.rules, own
        self._form = kit.form()
        self._level: QLineEdit | None = None
        self._rounds: QLineEdit | None = None
        self._details: ConditionForm | None = None
        self._outcomes: dict[str, Any] = {}
        controls = self._controls(effect)
        if not controls:
            self.setLayout(row(label(kit.words(effect), "muted", wrap=True)))
            return
        if isinstance(effect, effects.Lasting):
            controls += self._duration(effect)
        self._ask = icon_button("mdi6.filter-outline", "Add a proviso", self._add_proviso, tip="Only for some targets.")
        below: list[QWidget] = []
        if isinstance(effect, effects.Add):
            below += self._condition(effect, nested, new)
        if isinstance(effect, effects.Together):
            self._together = nested(kit, effect.together, "Add to these", own)
            below.append(indented(self._together))
        if isinstance(effect, effects.Save):
            for degree in dict.fromkeys(("failure", *effect.outcomes, "success")):
                name = outcome_name(degree)
                inner = self._outcomes[degree] = nested(kit, effect.outcomes.get(degree, ()), f"{name}, add", own)
                below.append(indented(frame(column(label(f"{name}:", "muted"), inner, spacing=2))))
        below += map(indented, kept(effect, (*self._form.values, *_OF_CONTROLS)))
        self._place = column(row(*controls, None, self._ask, spacing=4), *below, spacing=4)
        self.setLayout(self._place)
        if effect.when:
            self._add_proviso()
        self.arrange()

    @property
    def effect(self) -> AnyEffect:
        changes, first = self._form.changes, self.first
        now = self._form.values
        if changes.keys() & {"lasts", "rounds"}:
            counted = now["lasts"] == _ROUNDS
            changes |= {"until": None if counted else now["lasts"], "rounds": now["rounds"] if counted else ""}
        if changes.keys() & {"bright", "dim"}:
            changes["light"] = (now["bright"], max(now["bright"], now["dim"]))
        if "distance" in changes:
            changes["level"] = str(now["distance"])
        if changes.keys() & {"add", "own name"}:
            changes["add"] = self._condition_name()
            changes |= {} if self._has_levels(changes["add"]) or now["add"] == _OWN else {"level": ""}
        if isinstance(first, effects.Together):
            changes["together"] = self._together.effects
        if isinstance(first, effects.Save):
            lists = {degree: inner.effects for degree, inner in self._outcomes.items()}
            changes["outcomes"] = {key: each for key, each in lists.items() if each or first.outcomes.get(key) == ()}
            changes |= {"dc": "dc"} if changes.get("dc") == "" else {}
        return replace(first, **{key: value for key, value in changes.items() if key in first.__struct_fields__})

    def arrange(self) -> None:
        now = self._form.values
        if self._level:
            name = self._condition_name()
            self._level.setVisible(self._has_levels(name) or bool(now["level"] and now["add"] == _OWN))
            self._own_name.setVisible(now["add"] == _OWN)
            held = name in self._rules.conditions and self._rules.conditions[name].dc
            self._dc.setVisible(bool(now["dc"] or held or (self._details and self._details.asks_dc)))
        if self._rounds:
            self._rounds.setVisible(now["lasts"] == _ROUNDS)

    def _add_proviso(self) -> None:
        usual = provisos.of_targets(self._rules, "always")
        box = provisos.proviso_box(self._kit, self._form, "when", "Proviso of the effect", usual, self.first.when, 380)
        self._place.insertWidget(1, indented(frame(row(label("Applies"), box, None))))
        self._ask.hide()

    def _condition_name(self) -> str:
        now = self._form.values
        return str(now["own name"].lower() if now["add"] == _OWN else now["add"])

    def _condition(self, effect: effects.Add, nested: Nested, new: bool) -> list[QWidget]:
        """What it does is set under the first effect that gives it."""
        kit, tip = self._kit, "Of an escape or a repeated save. Left empty, it is the usual one."
        dc = self._form.formula("dc", "DC to end it", effect.dc, "usual", 110, tip)
        self._dc = frame(row(label("DC to end it"), dc, None))
        if effect.add in kit.shown and not new:
            return [indented(self._dc)]
        kit.shown.update(() if new else (effect.add,))
        rule = None if new else kit.ability.conditions.get(effect.add)
        self._details = ConditionForm(kit, nested, rule, self._condition_name)
        self._details.details.foot.insertWidget(1, self._dc)
        return [indented(self._details)]

    def _has_levels(self, condition: str) -> bool:
        return condition in self._rules.conditions and self._rules.conditions[condition].levels != "none"

    def _controls(self, effect: AnyEffect) -> list[QWidget]:
        form, names = self._form, sorted(self._rules.conditions)
        match effect:
            case effects.Add():
                known = effect.add in names
                conditions = [*((name, name.capitalize()) for name in names), (_OWN, "One of its own:")]
                which = form.choice("add", "Condition", conditions, effect.add if known else _OWN)
                self._own_name = form.formula(
                    "own name", "Name of the condition", "" if known else effect.add, "name", 110
                )
                self._level = form.formula("level", "Level", effect.level, "level", 48)
                return [label("Give"), self._whom(), narrowed(which, 140), self._own_name, self._level]
            case effects.Together():
                return [label("All of these:")]
            case effects.Save():
                saves = [(key, save.label) for key, save in self._rules.saves.items()]
                dc = form.formula("dc", "DC of the save", "" if effect.dc == "dc" else effect.dc, "the same", 110)
                return [
                    label("Have"),
                    self._whom(),
                    label("roll"),
                    form.choice("save", "Which save", saves, effect.save),
                    label("DC"),
                    dc,
                ]
            case effects.Damage():
                dice = form.formula("damage", "Damage of the effect", effect.damage, "dice", 130)
                kind = form.damage_type("type", "Type of the effect's damage", effect.type, self._rules, "damage")
                return [label("Deal"), self._whom(), dice, kind]
            case effects.Drain():
                stats = {key: rule.label for key, rule in self._rules.fields.items() if rule.type == "number"}
                which = form.choice("drain", "Drained stat", [("max_hp", "maximum HP"), *stats.items()], effect.drain)
                tip = "Dice, or taken: the damage that has just got through. It lasts until the creature recovers."
                amount = form.formula("level", "Drained by", effect.level, "0", 90, tip)
                return [label("Drain"), self._whom(), label("of"), narrowed(which, 140), label("by"), amount]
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
            case effects.Do(do="push" | "pull") if effect.to == "target" and (effect.level or "0").isdecimal():
                verb = effect.do.capitalize()
                return [
                    label(f"{verb} each target"),
                    form.length("distance", verb, int(effect.level or FEET_PER_SQUARE)),
                ]
            case effects.Do(do="teleport"):
                return [label("Teleport"), self._whom(), label("to the square that is picked")]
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
        return self._form.choice("to", "Whom it affects", _WHOM_OF_A_BEARER if self._own else _WHOM, self.first.to)

    def _duration(self, effect: effects.Lasting) -> list[QWidget]:
        usual = "its usual time" if self._level and not self._kit.ability.lasts else "as long as it lasts"
        ends: list[tuple[Any, str]] = [(None, usual), *_ENDS]
        lasts = self._form.choice("lasts", "How long", ends, _ROUNDS if effect.rounds else effect.until)
        self._rounds = self._form.formula("rounds", "Rounds", effect.rounds or _FIRST_ROUNDS, "", 44)
        return [narrowed(lasts, 165), self._rounds]

    def _form_button(self, key: str, name: str) -> QWidget:
        def take(chosen: str) -> None:
            nonlocal name
            name = chosen
            pick.setText(no_mnemonic(name))
            self._form.edited()

        pick = button("Choose a creature…", lambda: self._kit.pick_form(pick, take), icon="mdi6.paw")
        pick.setText(no_mnemonic(name) or pick.text())
        pick.setMaximumWidth(220)
        self._form.watch(key, lambda: name)
        return pick
