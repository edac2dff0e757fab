"""Whom the words are about, and their figures."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan
from vtt.dice.notation import Dice, Term, read_terms
from vtt.model.abilities import takes_slot
from vtt.model.conditions import rule_of
from vtt.model.creature import Creature
from vtt.model.stats import NOBODY, own_dice
from vtt.projection.turn.describing.grammar import said, spaced, whose
from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.ruleset import Ruleset
from vtt.tactics.wording import counted

_TIERS = ("tier", "upcast")
_OF_THE_MOMENT = {
    "taken": "the damage done",
    "last_taken": "the last part of the damage",
    "total": "the check's total",
    "number": "the number given",
    "named": "the stat named",
    "amount": "the amount",
    "dc": "the DC",
    "attacks_made": "the attacks made this turn",
}
_OF_THE_USE = {
    "tier": "the {} of the ability used",
    "upcast": "the {}s that it was raised by",
    "bonus": "the attack's bonus",
    "trait": "the attack's modifier",
    "damage_trait": "the attack's damage modifier",
}
_CHANGING = {"hp": "HP", "speed": "speed"}
_BUILT_IN = _CHANGING | {"max_hp": "HP maximum", "dr": "DR", "tier": "tier"}
_SHARES = {2: "half", 3: "a third of", 4: "a quarter of"}
_MINUTES = {"hour": 60, "minute": 1}
_DAY = 24
_LONG_LABEL = 3  # spaces: a longer one would run into its sentence


class Voice(Struct, frozen=True):
    rules: Ruleset
    ability: Ability
    who: Creature | None  # whose stats the formulas name; None if that could be anyone
    names: dict[str, int | Dice]
    it: str = "it"  # whoever acts, or bears the condition
    other: str = "the target"
    source: str = "its source"  # of the condition
    maker: str = "it"  # whose turns the `own_` timers count
    act: str = "the ability"  # what the facts about an ability are asked of
    state: str = ""  # the condition that is being described
    known: dict[str, ConditionRule] = {}  # the conditions of the ability that a follow-up comes from
    origin: str = ""  # the name of that ability
    grows: bool = False  # it can be used at a higher tier

    def but(self, **changes: object) -> "Voice":
        return replace(self, **changes)

    @property
    def its(self) -> str:
        return whose(self.it)

    def turned(self, it: str) -> "Voice":
        """As another sees it, who is doing something to this one."""
        return self.but(it=it, other=self.it)

    def of_any_use(self) -> "Voice":
        """For a trait, whose formulas are worked out for whatever its owner is doing."""
        return self.but(names={key: n for key, n in self.names.items() if key not in _OF_THE_USE}, grows=False)

    def is_noun(self, condition: str) -> bool:
        own = self.ability.conditions.get(condition) or self.known.get(condition)
        return bool(own and own.noun) or rule_of(self.rules, condition).noun

    def being(self, condition: str) -> str:
        return f"{'has' if self.is_noun(condition) else 'is'} {condition}"

    def levels(self, condition: str) -> str:
        """How the levels of its causes go together."""
        found = (each.get(condition) for each in (self.ability.conditions, self.known, self.rules.conditions))
        return next((rule.levels for rule in found if rule and rule.levels != "none"), "")

    def field(self, key: str) -> str:
        rule = self.rules.fields.get(key) or self.rules.pools.get(key)
        if rule and ("," in rule.label or rule.label.count(" ") > _LONG_LABEL):
            return f"“{rule.label}”"
        return rule.label if rule and rule.label else _BUILT_IN.get(key, spaced(key))

    def save(self, key: str) -> str:
        label = self.rules.saves[key].label if key in self.rules.saves else key
        return label if " " in label else f"{label} save".strip()

    def dice(self, formula: str) -> Dice:
        return own_dice(self.rules, self.who or NOBODY, formula, self.names)

    def number(self, formula: str) -> int | None:
        """None if it is rolled, or isn't known until it is played."""
        dice = self.dice(formula)
        return None if dice.terms or any(map(self._is_open, _terms(formula))) else dice.constant

    def amount(self, formula: str, unit: str = "") -> str:
        """Such as "2d4+3 HP (+2d4 per higher level)", or "5 + the damage"."""
        return f"{self.figure(formula)} {unit}".rstrip() + self.growth(formula)

    def figure(self, formula: str) -> str:
        terms = _terms(formula)
        unknown = [term for term in terms if self._is_open(term)]
        if not unknown:
            return str(gathered(self.dice(formula)))
        known = gathered(self.dice(" ".join(_written(term) for term in terms if term not in unknown)))
        rest = "".join(f" {'+' if term.sign > 0 else '-'} {self._in_words(term)}" for term in unknown)
        if not known.terms and known.constant < 0 and rest.startswith(" + "):
            return f"{rest[3:]} - {-known.constant}"
        return f"{known}{rest}" if known != Dice() else rest.removeprefix(" + ").replace(" - ", "-", rest[1] == "-")

    def growth(self, formula: str, worded: "Callable[[Voice, str], str] | None" = None) -> str:
        """What each higher tier adds. `worded` gives one step its unit."""
        steps = []
        for term in _terms(formula) if self.grows else ():
            if term.name in _TIERS or term.per in _TIERS:
                one = self.but(names=self.names | dict.fromkeys(_TIERS, 1), grows=False)
                each = (worded or Voice.figure)(one, _written(replace(term, over=1, sign=1)))
                steps.append(f"{'+' if term.sign > 0 else '-'}{each} {self.per_tier(term.over)}")
        return f" ({', '.join(steps)})" if steps else ""

    def per_tier(self, tiers: int = 1) -> str:
        return f"per {counted(tiers, f'higher {self.rules.tier_name}').removeprefix('1 ')}"

    def feet(self, formula: str | int) -> str:
        text = str(formula)
        if (feet := self.number(text)) is not None:
            return self.rules.grid.length(feet) + self.growth(text, Voice.feet)
        return self.figure(text) if "speed" in text else self.amount(text, "ft")

    def light(self, radii: tuple[int, int]) -> str:
        bright, dim = radii
        parts = said(
            bright and f"bright light to {self.feet(bright)}", dim > bright and f"dim light to {self.feet(dim)}"
        )
        return " and ".join(parts) or "no light"

    def time(self, formula: str) -> str:
        if (rounds := self.number(formula)) is not None:
            unit, size = self._unit_of(rounds)
            return counted(rounds // size, unit) + self.growth(formula, Voice.time)
        match _terms(formula):
            case [term] if term.faces and term.over == 1 and not term.per:
                unit, size = self._unit_of(term.times)
                return f"{replace(term, times=term.times // size)} {unit}s"
        return self.amount(formula, "rounds")

    def _unit_of(self, rounds: int) -> tuple[str, int]:
        """The largest that goes into so many rounds, and how many it has."""
        minute = self.rules.turns.rounds_a_minute
        whole = ((unit, n * minute) for unit, n in _MINUTES.items() if rounds and minute and not rounds % (n * minute))
        unit, size = next(whole, ("round", 1))
        if unit == "hour" and rounds > size * _DAY and not rounds % (size * _DAY):
            return "day", size * _DAY
        return unit, size

    def _is_open(self, term: Term) -> bool:
        return any(self._is_unknown(name) for name in (term.name, term.per) if name)

    def _is_unknown(self, name: str) -> bool:
        if name in _OF_THE_MOMENT:
            return not self.names.get(name)
        if name in _OF_THE_USE:
            return name not in self.names
        if name in self.names or name in self.rules.numbers:
            return False
        return self.who is None or name in _CHANGING or self._is_condition(name)

    def _is_condition(self, name: str) -> bool:
        known = spaced(name) in self.rules.conditions or spaced(name) in self.ability.conditions
        return known and name not in self.rules.fields

    def _named(self, name: str) -> str:
        if self._is_condition(name):
            return f"{self.its} level of {spaced(name)}"
        if name in _OF_THE_USE:
            return _OF_THE_USE[name].format(self.rules.tier_name)
        return _OF_THE_MOMENT.get(name) or f"{self.its} {self.field(name)}"

    def _in_words(self, term: Term) -> str:
        plain = Term(term.count, term.faces, term.keep, term.name)
        text = self._named(term.name) if self._is_open(plain) else str(self.dice(str(plain)))
        text = f"{text} × {self._named(term.per)}" if term.per else text
        text = f"{'twice' if term.times == 2 else f'{term.times} ×'} {text}" if term.times != 1 else text
        text = f"{_SHARES.get(term.over, f'1/{term.over} of')} {text}" if term.over != 1 else text
        return text + ", rounded up" * term.up


def voice_of(plan: Plan) -> Voice:
    ability = plan.ability
    tier = max(plan.tier, ability.at_tier)
    names = plan.situation.names | ({} if plan.use.cause else {"tier": tier, "upcast": tier - ability.tier})
    names |= {"number": plan.use.number}
    fixed = ability.at_tier or (ability.slot and not takes_slot(ability))
    return Voice(plan.rules, ability, plan.who, names, grows=bool(ability.tier and not fixed))


def gathered(dice: Dice) -> Dice:
    """`2d6+1d6` as `3d6`."""
    terms: list[Term] = []
    for term in (replace(each, per="") for each in dice.terms):
        if terms and not term.keep and term.over == 1 and replace(terms[-1], count=term.count) == term:
            terms[-1] = replace(term, count=terms[-1].count + term.count)
        else:
            terms.append(term)
    return Dice(tuple(terms), dice.constant)


def _terms(formula: str) -> tuple[Term, ...]:
    return read_terms(formula.strip() or "0")[0]


def _written(term: Term) -> str:
    return f"{'+' if term.sign > 0 else '-'}{term}{f' per {term.per}' if term.per else ''}"
