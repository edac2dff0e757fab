"""Which of a ruleset's modifiers bear on a roll, what they add up to, and what degree a result is."""

from msgspec import Struct

from vtt.combat.facts.situation import Situation
from vtt.dice.notation import Dice
from vtt.model.stats import NOBODY, formula, number
from vtt.rules.rolls import Degree, Modifier
from vtt.rules.ruleset import Ruleset


class Applied(Struct, frozen=True):
    key: str
    rule: Modifier
    source: str  # empty if the situation doesn't call for it
    on: bool
    bonus: Dice
    defence: int
    effect: str


class Tally(Struct, frozen=True):
    modifiers: tuple[Applied, ...]
    edge: int
    bonus: Dice
    defence: int
    damage: Dice
    damage_edge: int
    die_steps: int
    fails: bool
    trait_only: bool
    spare: int  # the part of the bonus that goes to damage if the roll succeeds without it

    @property
    def why(self) -> list[str]:
        on = [m for m in self.modifiers if m.on]
        lines = [f"{m.rule.label}: {m.effect}. {m.source or 'Switched on by the GM.'}" for m in on]
        return lines + [f"{m.rule.label}: switched off by the GM." for m in self.modifiers if m.source and not m.on]


def tally(situation: Situation, kind: str, switches: dict[str, bool] | None = None, *, harms: bool = False) -> Tally:
    rules, switches = situation.game.rules, switches or {}
    bearing = (
        (key, rule) for key, rule in rules.modifiers.items() if kind in rule.on or (harms and "damage" in rule.on)
    )
    found = [_applied(situation, key, rule, switches) for key, rule in bearing]
    on = [modifier for modifier in found if modifier.on]
    dice = tuple(term for modifier in on for term in modifier.bonus.terms)
    return Tally(
        tuple(sorted(found, key=lambda modifier: not modifier.source)),
        _edge(rules, [m.rule.edge for m in on]),
        Dice(dice, _stacked([(m.rule.kind, m.bonus.constant) for m in on])),
        _stacked([(m.rule.kind, m.defence) for m in on]),
        sum((formula(rules, situation.who, m.rule.damage) for m in on), Dice()),
        _edge(rules, [m.rule.damage_edge for m in on]),
        sum(m.rule.die_step for m in on),
        any(m.rule.fails for m in on),
        any(m.rule.trait_only for m in on),
        sum(m.bonus.constant for m in on if m.rule.spare_damage),
    )


def _applied(situation: Situation, key: str, rule: Modifier, switches: dict[str, bool]) -> Applied:
    rules = situation.game.rules
    holds = bool(rule.when) and situation.holds(rule.when)
    times = max(1, situation.count(rule.times)) if rule.times and (holds or switches.get(key)) else 1
    times = min(times, rule.most or times)
    once = formula(rules, situation.who, rule.bonus)
    bonus = Dice(once.terms, once.constant * times)
    defence = number(rules, situation.target or NOBODY, rule.defence) * times
    edges = ("", *rules.attack.edge_names)
    effects = (
        edges[rule.edge],
        rule.bonus and ("" if str(bonus).startswith("-") else "+") + str(bonus),
        rule.defence and f"{defence:+} {rules.attack.defence_name}",
        rule.damage and f"{rule.damage} damage",
        rule.damage_edge and f"{edges[rule.damage_edge]} on damage",
        rule.die_step and f"damage dice one size {'larger' if rule.die_step > 0 else 'smaller'}",
        rule.critical and "any hit is critical",
        rule.fails and "fails",
        rule.trait_only and "no bonus but the trait",
    )
    effect = ", ".join(str(part) for part in effects if part)
    return Applied(
        key, rule, situation.reason(rule.when) if holds else "", switches.get(key, holds), bonus, defence, effect
    )


def _edge(rules: Ruleset, edges: list[int]) -> int:
    net = sum(edges if rules.attack.edge == "count" else set(edges))
    return (net > 0) - (net < 0)


def _stacked(values: list[tuple[str, int]]) -> int:
    total = sum(value for kind, value in values if not kind)
    for shared in {kind for kind, _ in values if kind}:
        alike = [0, *(value for kind, value in values if kind == shared)]
        total += max(alike) + min(alike)
    return total


def degree_of(rules: Ruleset, scale: tuple[Degree, ...], dice: Dice, natural: int, margin: int) -> Degree:
    for degree in scale:
        if natural in degree.natural:
            return degree
    by_margin = [degree for degree in scale if degree.margin is not None or not degree.natural] or list(scale)
    reached = (index for index, d in enumerate(by_margin) if d.margin is None or margin >= d.margin)
    index = next(reached, len(by_margin) - 1)
    if rules.attack.natural_shifts and dice.terms:
        index += (natural == 1) - (natural == dice.terms[0].faces)
    return by_margin[min(max(index, 0), len(by_margin) - 1)]


def plain_failure(scale: tuple[Degree, ...]) -> Degree:
    """The result of a roll that fails without being made."""
    return next((d for d in scale if not (d.success or d.natural or d.share)), scale[-1])


def degree_name(degree: Degree) -> str:
    return degree.label or degree.key.replace("_", " ")
