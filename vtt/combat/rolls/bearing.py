"""The modifiers that could bear on a roll: the ruleset's, the ability's, and those of conditions, traits and auras."""

from operator import attrgetter
from typing import NamedTuple

from vtt.combat.facts.predicates import Question, alternatives, questions
from vtt.combat.facts.situation import Situation
from vtt.memo import memo
from vtt.model.abilities import ability_key
from vtt.model.conditions import Held, held, is_trait
from vtt.model.creature import Condition, Creature
from vtt.model.stats import number
from vtt.model.traits import traits
from vtt.rules.abilities import Ability
from vtt.rules.modifiers import Modifier
from vtt.rules.ruleset import Ruleset
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance

_OF_THE_TARGET = ("target", "against", "against_defence")


class Bearing(NamedTuple):
    key: str
    rule: Modifier
    label: str = ""  # of whatever owns it, unless the ruleset does
    cause: Condition | None = None
    owner: Creature | None = None  # of an aura, whose stats its formulas name
    of_target: bool = False  # they name the target's


class Bearings(NamedTuple):
    every: tuple[Bearing, ...]
    likely: tuple[Bearing, ...]  # without those that wait for a condition which isn't there


def bearing_on(situation: Situation, kinds: frozenset[str], own: tuple[Modifier, ...]) -> Bearings:
    rules, who, target = situation.game.rules, situation.who, situation.target
    wielded = situation.weapon.name if situation.weapon else ""
    label = (wielded or (situation.ability and situation.ability.label) or "Its own") if own else ""
    roller = _Roller(label, wielded, traits(rules, who).can_act, not who.id, bool(target and target.id != who.id))
    found = _of_the_two(rules, kinds, own, held(rules, who), held(rules, target) if target else (), roller)
    for owner, each in _auras(situation.game.scene.creatures):
        unknown = all(each.key != other.key for other in found.every) and not kinds.isdisjoint(each.rule.on)
        if unknown and not owner.opposes(who) and _is_in_aura(situation, owner, each.rule):
            found = Bearings(*((*listed, each._replace(owner=owner)) for listed in found))
    return found


class _Roller(NamedTuple):
    label: str  # of the ability's own modifiers
    wielded: str
    able: bool
    is_trap: bool
    at_another: bool


@memo(1024)
def _of_the_two(
    rules: Ruleset, kinds: frozenset[str], own: tuple[Modifier, ...], mine: Held, theirs: Held, roller: _Roller
) -> Bearings:
    found = [Bearing(key, rule) for key, rule in rules.modifiers.items() if not kinds.isdisjoint(rule.on)]
    if roller.is_trap and "attack" in kinds:  # it stands nowhere, so only the state of its target counts
        found = [each for each in found if all(q.key in _OF_THE_TARGET for q in questions(*each.rule.when))]
    found += _keyed(own, roller.label)
    carried = (each for each in _held_by(mine) if not each.rule.against and (roller.able or not each.rule.aura))
    found += (each for each in carried if not each.cause or each.cause.weapon in ("", roller.wielded))
    found += (each._replace(of_target=True) for each in _held_by(theirs) if each.rule.against and roller.at_another)
    every = tuple(each for each in found if not kinds.isdisjoint(each.rule.on))
    has = {"self": {c.name for c, _ in mine}, "target": {c.name for c, _ in theirs}}

    def is_lacking(asked: Question) -> bool:
        return asked.key in has and not asked.negated and asked.about not in has[asked.key]

    def could_hold(text: str) -> bool:
        return not all(any(map(is_lacking, some)) for some in alternatives(text))

    return Bearings(every, tuple(each for each in every if all(map(could_hold, each.rule.when))))


def _keyed(modifiers: tuple[Modifier, ...], label: str, cause: Condition | None = None) -> list[Bearing]:
    keys = [ability_key(rule.label or label) for rule in modifiers]
    numbered = (key if key not in keys[:place] else f"{key}_{place + 1}" for place, key in enumerate(keys))
    return [Bearing(key, rule, label, cause) for key, rule in zip(numbered, modifiers, strict=True)]


@memo(256)
def _held_by(conditions: Held) -> tuple[Bearing, ...]:
    found: list[Bearing] = []
    for condition, rule in conditions:
        label = condition.origin.label if condition.origin else condition.name.capitalize()
        found += _keyed(rule.modifiers, label, None if is_trait(condition) else condition)
    return tuple(found)


@memo(8)
def _auras(creatures: tuple[Creature, ...]) -> list[tuple[Creature, Bearing]]:
    """Asked at every save of a crowd, so each stat block is looked at once, however many share it."""
    blocks = list(filter(None, map(attrgetter("abilities"), creatures)))
    return [
        (creature, each)
        for block in dict(zip(map(id, blocks), blocks, strict=True)).values()
        for each in _auras_in(block)
        for creature in creatures
        if creature.abilities is block
    ]


@memo(1024)
def _auras_in(abilities: dict[str, Ability]) -> list[Bearing]:
    passives = (_keyed(ability.passive.modifiers, ability.label) for ability in abilities.values() if ability.passive)
    return [each for keyed in passives for each in keyed if each.rule.aura]


def _is_in_aura(situation: Situation, owner: Creature, rule: Modifier) -> bool:
    game, who = situation.game, situation.who
    if not traits(game.rules, owner).can_act or distance(game, owner, who) > number(game.rules, owner, rule.aura):
        return False
    between = cover(game, owner, who)
    return between.grade != "total" or between.from_light
