"""The modifiers that could bear on a roll: the ruleset's, the ability's, and those of conditions, traits and auras."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from vtt.combat.facts.predicates import questions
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
    owner: Creature | None = None  # whose stats its formulas name, if not the roller's


def bearing_on(situation: Situation, kinds: frozenset[str], own: tuple[Modifier, ...]) -> Iterator[Bearing]:
    game, who, target = situation.game, situation.who, situation.target
    label = situation.weapon.name if situation.weapon else situation.ability.label if situation.ability else ""
    found = list(_of_the_rules(game.rules, kinds))
    if not who.id and "attack" in kinds:  # a trap stands nowhere, so only the state of its target counts
        found = [each for each in found if all(q.key in _OF_THE_TARGET for q in questions(*each.rule.when))]
    found += _keyed(own, label or "Its own") if own else ()
    able, wielded = traits(game.rules, who).can_act, situation.weapon.name if situation.weapon else ""
    mine = (each for each in _held_by(held(game.rules, who)) if not each.rule.against and (able or not each.rule.aura))
    found += (each for each in mine if not each.cause or each.cause.weapon in ("", wielded))
    if target and target.id != who.id:
        found += (each._replace(owner=target) for each in _held_by(held(game.rules, target)) if each.rule.against)
    for owner, each in _auras(game.scene.creatures):
        unknown = all(each.key != other.key for other in found) and not kinds.isdisjoint(each.rule.on)
        if unknown and not owner.opposes(who) and _is_in_aura(situation, owner, each.rule):
            found.append(each._replace(owner=owner))
    return (each for each in found if not kinds.isdisjoint(each.rule.on))


@memo(64)
def _of_the_rules(rules: Ruleset, kinds: frozenset[str]) -> tuple[Bearing, ...]:
    return tuple(Bearing(key, rule) for key, rule in rules.modifiers.items() if not kinds.isdisjoint(rule.on))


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


def _auras(creatures: tuple[Creature, ...]) -> Iterator[tuple[Creature, Bearing]]:
    """Asked at every save of a crowd, so each stat block is looked at once, however many share it."""
    blocks = list(filter(None, map(attrgetter("abilities"), creatures)))
    for block in dict(zip(map(id, blocks), blocks, strict=True)).values():
        for each in _auras_in(block):
            yield from ((creature, each) for creature in creatures if creature.abilities is block)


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
