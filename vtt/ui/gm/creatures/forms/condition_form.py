"""What a condition of an ability does, or a trait: a line of controls for each thing."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Do, Effects
from vtt.rules.modifiers import Modifier, Part
from vtt.rules.ruleset import Ruleset
from vtt.turns.pools import attack_cost
from vtt.ui.gm.creatures.forms import provisos
from vtt.ui.gm.creatures.forms.pieces import Kit, Lines, kept
from vtt.ui.widgets import column, label, narrowed, row

_BLANK = ConditionRule()
_ESCAPE = "escape"  # not a key of the condition: it is an action that the ability grants
_FREED: dict[str, Effects] = {"success": (Do("end"),)}
_ROLLS = (
    ((("attack",), False), "its attacks"),
    ((("save",), False), "its saves"),
    ((("check",), False), "its checks"),
    ((("attack", "save"), False), "its attacks and saves"),
    ((("attack", "check"), False), "its attacks and checks"),
    ((("attack", "check", "save"), False), "all its rolls"),
    ((("initiative",), False), "its initiative"),
    ((("attack",), True), "attacks against it"),
)
_EVENTS = {
    "turn_start": "as its turn starts",
    "turn_end": "as its turn ends",
    "damaged": "when it takes damage",
    "was_hit": "when it is hit",
    "attack": "when it attacks",
    "healed": "when it is healed",
    "shaken": "when it is shaken awake",
    "helpless": "when it is helpless",
    "source_died": "when its source dies",
    "hurt_by_source": "when its source's side hurts it",
    "brought_down": "when it loses its last hit point",
    "died": "when it dies",
    "gained": "as the condition starts",
    "lost": "as the condition ends",
}
_REPEATS = ("turn_end", "turn_start", "damaged")
_ENDINGS = ("damaged", "attack", "healed", "shaken", "helpless", "source_died", "hurt_by_source")
_HOOKS = {
    "turn_start": "Effects as its turn starts",
    "turn_end": "Effects as its turn ends",
    "was_hit": "Effects when it is hit",
}
_STATS = {"fields": "changes by", "least": "is at least", "sets": "becomes"}
_DEFENCES = {"resist": "Resists", "vulnerable": "Vulnerable to", "immune": "Immune to"}
_SPEEDS = ((0.0, "0"), (0.5, "halved"), (2.0, "doubled"))
_FLAGS = {
    "no_reactions": "It takes no reactions",
    "no_healing": "It regains no hit points",
    "no_provoking": "Its moves provoke nobody",
}
_SHOWN = ("modifiers", "repeat", "ends_on", "on", "speed_factor", "speed_per_level", *_STATS, *_DEFENCES, *_FLAGS)


class Nested(Protocol):
    def __call__(self, kit: Kit, effects: Effects, adding: str, own: bool) -> Any:
        """A widget whose `effects` are these, as they are edited."""


class _Detail(QWidget):
    """`values` gives what it adds to the keys of the condition."""

    def __init__(self, values: Callable[[], dict[str, Any]], *controls: QWidget, below: tuple[QWidget, ...] = ()):
        super().__init__()
        self.values = values
        self.setLayout(column(row(*controls, None, spacing=4), *below, spacing=2))


class ConditionForm(QWidget):
    """`name` gives what the condition is now called. A trait has none."""

    def __init__(
        self, kit: Kit, nested: Nested, rule: ConditionRule | None, name: Callable[[], str] | None = None
    ) -> None:
        super().__init__()
        self._kit, self._nested, self._had, self._name = kit, nested, rule, name
        self.first_name = name() if name else ""
        first = self._first = rule or _BLANK
        self._granted = kit.ability.follow_ups.get(self.first_name, ()) if rule else ()
        adding = "Add to the condition" if name else "Add to the trait"
        self.details: Lines[_Detail] = Lines(adding, "detail", self._makers(), kit.edited)
        for detail in self._details(first):
            self.details.add(detail)
        self._shown = (*_SHOWN, "save") if first.repeat else _SHOWN
        actions = [f"the action {each.label}" for each in self._granted if not _is_escape(each)]
        self.setLayout(column(*kept(first, self._shown, *actions), self.details, spacing=4))

    @property
    def name(self) -> str:
        return self._name() if self._name else ""

    @property
    def rule(self) -> ConditionRule:
        values = self._values()
        return replace(
            self._first,
            **{key: values.get(key, getattr(_BLANK, key)) for key in self._shown + ("save",) * ("save" in values)},
        )

    @property
    def is_renamed(self) -> bool:
        """It is still the ability's own condition, and not another."""
        known = self._kit.rules.conditions
        return bool(self._had and self.name not in ("", self.first_name, *known) and self.first_name not in known)

    @property
    def asks_dc(self) -> bool:
        return not self._values().keys().isdisjoint(("repeat", _ESCAPE))

    def applied(self, ability: Ability) -> Ability:
        """The rule that was under the old name is left for `tidied`, as something else may still give that one."""
        rule, name, known = self.rule, self.name, self._kit.rules.conditions
        if self._name is None:
            return replace(ability, passive=None if rule == _BLANK != self._had else rule)
        escapes = list(self._values().get(_ESCAPE, ()))
        granted = [
            escapes.pop(0) if _is_escape(each) else each for each in self._granted if escapes or not _is_escape(each)
        ]
        actions = (*granted, *escapes)
        if not name or (name, rule, actions) == (self.first_name, self._first, self._granted):
            return ability
        if rule == _BLANK and not actions and name != self.first_name and (name in known or name in ability.conditions):
            return ability
        conditions, follow_ups = ability.conditions | {name: rule}, ability.follow_ups | {name: actions}
        if rule == _BLANK and not actions and name in known:
            del conditions[name]
        return replace(ability, conditions=conditions, follow_ups={key: f for key, f in follow_ups.items() if f})

    def _values(self) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in (pair for detail in self.details.lines for pair in detail.values().items()):
            if key in found and isinstance(value, dict):
                value = found[key] | {
                    k: found[key][k] + v if key == "on" and k in found[key] else v for k, v in value.items()
                }
            elif key in found and isinstance(value, tuple):
                value = found[key] + value
            found[key] = value
        return found

    def _makers(self) -> list[tuple[Callable[[], _Detail], str]]:
        rules = self._kit.rules
        stat = rules.attack.against if rules.attack.against in rules.fields else next(iter(_numbers(rules)), "")
        save = "" if self._kit.ability.save else next(iter(rules.saves), "")
        ways_out: list[tuple[Callable[[], _Detail], str]] = [
            *([(partial(self._repeat, ("turn_end",), save), "The save is repeated")] if rules.saves else []),
            (partial(self._escape, _new_escape(rules)), "An action breaks free"),
            (partial(self._ending, "damaged"), "An event ends it"),
        ]
        return [
            *(ways_out if self._name else []),
            (partial(self._modifier, Modifier(edge=1)), "Advantage or disadvantage"),
            (partial(self._modifier, Modifier(bonus="1")), "A bonus or penalty to rolls"),
            (partial(self._modifier, Modifier(parts=(Part("1d6"),))), "More damage"),
            *([(partial(self._stat, "fields", stat, "1"), "A stat changes")] if stat else []),
            (partial(self._speed, 0.5), "Speed is halved, doubled or 0"),
            (partial(self._feet, -10), "Speed rises or falls"),
            (partial(self._defence, "resist", ()), "Resistance or immunity"),
            *((partial(self._hook, event, ()), text) for event, text in _HOOKS.items()),
            *((partial(self._flag, key), text) for key, text in _FLAGS.items()),
        ]

    def _details(self, rule: ConditionRule) -> list[_Detail]:
        return [
            *([self._repeat(rule.repeat, rule.save)] if rule.repeat else []),
            *(self._escape(each) for each in self._granted if _is_escape(each)),
            *map(self._ending, rule.ends_on),
            *map(self._modifier, rule.modifiers),
            *(self._stat(how, key, text) for how in _STATS for key, text in getattr(rule, how).items()),
            *([self._speed(rule.speed_factor)] if rule.speed_factor != 1 else []),
            *([self._feet(rule.speed_per_level)] if rule.speed_per_level else []),
            *(self._defence(how, getattr(rule, how)) for how in _DEFENCES if getattr(rule, how)),
            *(self._hook(event, effects) for event, effects in rule.on.items()),
            *(self._flag(key) for key in _FLAGS if getattr(rule, key)),
        ]

    def _repeat(self, events: tuple[str, ...], save: str) -> _Detail:
        form = self._kit.form()
        usual = dict.fromkeys([*((event,) for event in _REPEATS), ("turn_end", "damaged"), events])
        when = form.choice("repeat", "When it saves again", [(e, " and ".join(map(_event, e))) for e in usual], events)
        saves = [("", "the same save"), *((key, each.label) for key, each in self._kit.rules.saves.items())]
        which = form.choice("save", "Repeated save", saves, save)
        return _Detail(lambda: form.values, label("Ends on"), which, label("made"), narrowed(when, 200))

    def _escape(self, action: Ability) -> _Detail:
        form = self._kit.form()
        roll = form.formula("roll", "Roll to break free", action.roll, "1d20", 150)
        controls = label(f"{action.label}: it rolls"), roll, label("against the DC")
        return _Detail(lambda: {_ESCAPE: (replace(action, roll=form.values["roll"] or "1d20"),)}, *controls)

    def _ending(self, event: str) -> _Detail:
        form = self._kit.form()
        box = form.choice("event", "What ends it", [(e, _event(e)) for e in dict.fromkeys((*_ENDINGS, event))], event)
        return _Detail(lambda: {"ends_on": (form.values["event"],)}, label("Ends"), box)

    def _modifier(self, first: Modifier) -> _Detail:
        form, rules = self._kit.form(), self._kit.rules
        controls: list[QWidget] = []
        shown = ["on", "against", "when"]
        if first.edge:
            shown.append("edge")
            names = zip((1, -1), (name.capitalize() for name in rules.attack.edge_names), strict=True)
            controls.append(form.choice("edge", "Edge", list(names), first.edge))
        elif first.bonus:
            shown.append("bonus")
            controls += [label("Adds"), form.formula("bonus", "Bonus", first.bonus, "such as -1d4", 90)]
        elif len(first.parts) == 1 and not first.parts[0].when:
            shown += ["parts", "once"]
            controls += [label("Adds"), form.formula("dice", "More damage", first.parts[0].dice, "dice", 90)]
            controls.append(form.damage_type("type", "Type of the added damage", first.parts[0].type, rules, "dice"))
        elif first.damage:
            shown.append("damage")
            controls += [label("Adds"), form.formula("damage", "Damage bonus", first.damage, "", 70), label("damage")]
        now = (first.on, first.against)
        rolls = dict(_ROLLS)
        rolls.setdefault(now, f"{' and '.join(first.on)} rolls" + " against it" * first.against)
        controls += [
            label("on" if controls else "Bears on"),
            narrowed(form.choice("rolls", "Which rolls", [*rolls.items()], now), 170),
        ]
        controls.append(
            provisos.proviso_box(self._kit, form, "when", "When it counts", provisos.of_rolls(rules), first.when, 170)
        )
        below: list[QWidget] = [*kept(first, shown)]
        if "once" in shown:
            below.insert(0, form.flag("once", "Once a turn", bool(first.once)))

        def values() -> dict[str, Any]:
            changes = form.changes
            if "rolls" in changes:
                changes["on"], changes["against"] = changes.pop("rolls")
            if "once" in changes:
                changes["once"] = self._kit.ability.label.lower() if changes["once"] else ""
            if part := {key: changes.pop(key) for key in ("dice", "type") if key in changes}:
                changes["parts"] = (replace(first.parts[0], **part),)
            return {"modifiers": (replace(first, **changes),)}

        return _Detail(values, *controls, below=tuple(below))

    def _stat(self, how: str, key: str, text: str) -> _Detail:
        form = self._kit.form()
        controls = (
            narrowed(form.choice("key", "Stat", [*_numbers(self._kit.rules, key).items()], key), 170),
            form.choice("how", "How the stat changes", [*_STATS.items()], how),
            form.formula("text", "Change of the stat", text, "such as -2", 130),
        )
        return _Detail(lambda: {(now := form.values)["how"]: {now["key"]: now["text"] or "0"}}, *controls)

    def _speed(self, factor: float) -> _Detail:
        form = self._kit.form()
        return _Detail(
            lambda: form.values, label("Its speed is"), form.choice("speed_factor", "Its speed", _SPEEDS, factor)
        )

    def _feet(self, feet: int) -> _Detail:
        form = self._kit.form()
        way = form.choice("sign", "Faster or slower", ((-1, "falls by"), (1, "rises by")), -1 if feet < 0 else 1)
        controls = label("Its speed"), way, form.length("feet", "Change of speed", abs(feet))
        return _Detail(lambda: {"speed_per_level": form.values["sign"] * form.values["feet"]}, *controls)

    def _defence(self, how: str, kinds: tuple[str, ...]) -> _Detail:
        form = self._kit.form()
        which = form.choice("how", "Defence", [*_DEFENCES.items()], how)
        words = form.words("kinds", "Against what", kinds, "such as fire, cold", known=[*self._kit.rules.damage.types])
        words.setFixedWidth(300)
        return _Detail(lambda: {form.values["how"]: form.changes.get("kinds", kinds)}, which, words)

    def _hook(self, event: str, effects: Effects) -> _Detail:
        inner = self._nested(self._kit, effects, f"Add an effect {_event(event)}", True)
        inner.setContentsMargins(18, 0, 0, 0)
        return _Detail(lambda: {"on": {event: inner.effects}}, label(f"{_event(event).capitalize()}:"), below=(inner,))

    def _flag(self, key: str) -> _Detail:
        return _Detail(lambda: {key: True}, label(_FLAGS[key]))


def _event(key: str) -> str:
    return _EVENTS.get(key, f"on {key.replace('_', ' ')}")


def _numbers(rules: Ruleset, also: str = "") -> dict[str, str]:
    return {
        k: rule.label for k, rule in rules.fields.items() if k == also or (rule.type == "number" and not rule.derived)
    }


def _is_escape(action: Ability) -> bool:
    return bool(action.roll) and action.against == "dc" and action.outcomes == _FREED


def _new_escape(rules: Ruleset) -> Ability:
    """Rolled as these rules roll to get out of a hold."""
    roll = next((each.roll for each in rules.actions.values() if _is_escape(each)), "1d20")
    return Ability("Break Free", cost={**attack_cost(rules)}, roll=roll, against="dc", outcomes=_FREED)
