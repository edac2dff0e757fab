"""What the modifiers of a roll add up to, and what degree a result is."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.applied import AppliedModifier
from vtt.combat.rolls.bearing import Bearing, bearing_on
from vtt.dice.notation import Dice
from vtt.rules.modifiers import Modifier
from vtt.rules.rolls import Degree
from vtt.rules.ruleset import Ruleset


class Tally(Struct, frozen=True):
    kind: str
    active: tuple[AppliedModifier, ...]  # those that are on, or that the GM has switched off
    listing: Callable[[], list[AppliedModifier]] | None  # None where no modifier could ever bear on it
    edge: int = 0
    bonus: Dice = Dice()
    defence: int = 0
    damage: Dice = Dice()
    parts: tuple[tuple[Dice, str], ...] = ()
    dice: Dice = Dice()  # in place of the first part's
    type: str = ""
    tags: tuple[str, ...] = ()
    least_damage: int = 0
    potent: bool = False
    damage_edge: int = 0
    die_steps: int = 0
    fails: bool = False
    succeeds: bool = False
    evades: bool = False
    critical_from: int = 0
    gates: dict[bool, AppliedModifier] = {}  # the hardest of those about its target, under True, and of the others
    trait_only: bool = False
    spare: int = 0  # the part of the bonus that goes to damage if the roll succeeds without it

    @property
    def modifiers(self) -> list[AppliedModifier]:
        """With all that the GM could switch on."""
        return sorted(self.listing(), key=_called_for_first) if self.listing else []

    @property
    def why(self) -> list[str]:
        on = [m for m in self.active if m.on]
        lines = [f"{m.label}: {m.effect}. {m.source or 'Switched on by the GM.'}" for m in on]
        return lines + [f"{m.label}: switched off by the GM." for m in self.active if m.called_for and not m.on]


def tally(
    situation: Situation,
    kind: str,
    switches: dict[str, bool] | None = None,
    *,
    also: tuple[str, ...] = (),
    own: tuple[Modifier, ...] = (),
) -> Tally:
    """`also` names what else the roll is, for a modifier's `on`. `own` are the modifiers of the ability itself."""
    rules, switches = situation.game.rules, switches or {}
    every, likely = bearing_on(situation, frozenset((kind, *also)), own)
    found = _applied(situation, every if switches else likely, switches)
    active = tuple(sorted([m for m in found if m.on or m.called_for], key=_called_for_first))
    on, listing = [m for m in found if m.on], partial(_applied, situation, every, switches) if every else None
    if not on:  # as for most rolls
        return Tally(kind, active, listing)
    dice = tuple(term for modifier in on for term in modifier.bonus.terms)
    return Tally(
        kind,
        active,
        listing,
        _edge(rules, [m.rule.edge for m in on if not m.rule.parts]),
        Dice(dice, _stacked([(m.rule.kind, m.bonus.constant) for m in on])),
        _stacked([(m.rule.kind, m.defence) for m in on]),
        sum((m.damage for m in on), Dice()),
        tuple(part for m in on for part in m.parts),
        next((m.dice for m in on if m.rule.dice), Dice()),
        next((m.rule.type for m in on if m.rule.type), ""),
        tuple(tag for m in on for tag in m.rule.tags),
        max((m.rule.least_damage for m in on), default=0),
        any(m.rule.potent for m in on),
        _edge(rules, [m.rule.damage_edge for m in on]),
        sum(m.rule.die_step for m in on),
        any(m.rule.fails for m in on),
        any(m.rule.succeeds for m in on),
        any(m.rule.evades for m in on),
        min((m.rule.critical_from for m in on if m.rule.critical_from), default=0),
        {"aimed" in m.rule.on or m.rule.against: m for m in sorted(on, key=lambda m: m.gate) if m.gate},
        any(m.rule.trait_only for m in on),
        sum(m.bonus.constant for m in on if m.rule.spare_damage),
    )


def _applied(situation: Situation, bearing: tuple[Bearing, ...], switches: dict[str, bool]) -> list[AppliedModifier]:
    found = [AppliedModifier(situation, each, switches) for each in bearing if not each.rule.parts]
    if len(found) == len(bearing):
        return found
    # More damage dice may hang on advantage, so they come last.
    edged = replace(situation, edge=_edge(situation.game.rules, [m.rule.edge for m in found if m.on]))
    return found + [AppliedModifier(edged, each, switches) for each in bearing if each.rule.parts]


def _called_for_first(modifier: AppliedModifier) -> bool:
    return not modifier.called_for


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
