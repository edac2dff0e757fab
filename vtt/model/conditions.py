"""The conditions that a creature has, with the rules of each: the ruleset's, and those of the ability that gave it."""

from typing import Any

from msgspec.structs import asdict, replace

from vtt.dice.notation import parse
from vtt.memo import memo
from vtt.model.creature import Condition, Creature
from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Damage, Do, Temp, Together
from vtt.rules.ruleset import Ruleset

Held = tuple[tuple[Condition, ConditionRule], ...]

MOST_LEVELS = 10_000
BOLSTERED, SUMMONED, SHIFTED = "bolstered", "summoned", "shifted"

_TRAIT = "trait"
_LABEL_ONLY = ConditionRule(levels="highest", first_level=0)
_IN_EVERY_RULESET = {
    # A GM who says that a creature is invisible expects it off the players' map, even if the rules lack the word.
    "invisible": ConditionRule(icon="mdi6.incognito", text="Nobody sees it.", invisible=True),
    # These let what an effect has made end as any condition does: by a timer, or by being dismissed.
    BOLSTERED: ConditionRule(
        icon="mdi6.heart-plus-outline", text="Its temporary hit points last as long as this.", on={"lost": (Temp("0"),)}
    ),
    SUMMONED: ConditionRule(
        icon="mdi6.creation", text="It vanishes when this ends.", secret=True, on={"lost": (Do("vanish"),)}
    ),
    SHIFTED: ConditionRule(
        icon="mdi6.paw", text="It turns back when this ends.", secret=True, on={"lost": (Do("revert"),)}
    ),
}
_BLANK = asdict(ConditionRule())


def rule_of(rules: Ruleset, name: str) -> ConditionRule:
    """One that the ruleset doesn't know is only a label."""
    return rules.conditions.get(name) or _IN_EVERY_RULESET.get(name, _LABEL_ONLY)


def rule_for(rules: Ruleset, condition: Condition) -> ConditionRule:
    named, own = rule_of(rules, condition.name), own_rule(condition)
    return named if own is None else own if named is _LABEL_ONLY else _joined(named, own)


def own_rule(condition: Condition) -> ConditionRule | None:
    origin = condition.origin
    if origin is None:
        return None
    return origin.passive if is_trait(condition) else origin.conditions.get(condition.name)


@memo(256)
def _joined(named: ConditionRule, own: ConditionRule) -> ConditionRule:
    changes: dict[str, Any] = {}
    for key, value in asdict(own).items():
        old = getattr(named, key)
        if key in ("on", "on_source"):
            changes[key] = {event: old.get(event, ()) + value.get(event, ()) for event in old | value}
        elif isinstance(value, tuple | dict):
            changes[key] = old + value if isinstance(value, tuple) else old | value
        elif value != _BLANK[key]:
            changes[key] = value
    return replace(named, **changes)


def condition_named(rules: Ruleset, text: str) -> str:
    """The ruleset's own name for what the GM has typed."""
    name = text.strip().lower()
    return name if name in rules.conditions else next((k for k, c in rules.conditions.items() if name in c.also), name)


def takes_amount(rule: ConditionRule) -> bool:
    """Its damage is whatever dice it was given with."""
    effects = [effect for listed in rule.on.values() for effect in listed]
    effects += (part for effect in tuple(effects) if isinstance(effect, Together) for part in effect.together)
    return any(isinstance(effect, Damage) and "amount" in effect.damage.split() for effect in effects)


def is_marker(rules: Ruleset, condition: Condition) -> bool:
    return rule_for(rules, condition) is _LABEL_ONLY


def level_of(condition: Condition, rule: ConditionRule) -> int:
    """A sketch names conditions without levels, and then the first is meant."""
    return condition.level or rule.first_level


def causes(rules: Ruleset, creature: Creature) -> Held:
    """Each cause of each of its conditions, its traits, and the conditions that any of those imply."""
    own = _with_traits(creature)
    return _causes(rules, own, creature.immune) if own else ()


def _with_traits(creature: Creature) -> tuple[Condition, ...]:
    return _and_traits(creature.conditions, creature.abilities) if creature.abilities else creature.conditions


@memo(1024)
def _and_traits(conditions: tuple[Condition, ...], abilities: dict[str, Ability]) -> tuple[Condition, ...]:
    passive = (Condition(key, by=_TRAIT, origin=each) for key, each in abilities.items() if each.passive)
    return (*conditions, *passive)


@memo(1024)
def _causes(rules: Ruleset, conditions: tuple[Condition, ...], immune: tuple[str, ...]) -> Held:
    """One that it has become immune to does nothing for as long as that lasts."""
    barred = {*immune, *(name for c in conditions for name in immunities(rule_for(rules, c)))} - {*rules.damage.types}
    found = [condition for condition in conditions if condition.name not in barred or is_trait(condition)]
    for condition in found:
        for name in rule_for(rules, condition).implies:
            stacks = rule_of(rules, name).levels == "add"
            has_it = any(other.name == name and (stacks or other.source == condition.source) for other in found)
            if not (has_it or name in barred):
                found.append(Condition(name, source=condition.source))
    return tuple((condition, rule_for(rules, condition)) for condition in found)


def immunities(rule: ConditionRule) -> tuple[str, ...]:
    """Those that hold whatever gives the condition."""
    return () if rule.immune_when else rule.immune


@memo(1024)
def held(rules: Ruleset, creature: Creature) -> Held:
    """Each of those once, as its first cause has it, at the level of all its causes together.

    After them come the rules that a later cause adds, where they differ.
    """
    own = _with_traits(creature)
    return _held(rules, own, creature.immune) if own else ()


@memo(1024)
def _held(rules: Ruleset, conditions: tuple[Condition, ...], immune: tuple[str, ...]) -> Held:
    found: dict[str, tuple[Condition, ConditionRule]] = {}
    added: list[tuple[Condition, ConditionRule]] = []
    for condition, rule in _causes(rules, conditions, immune):
        first, first_rule = found.setdefault(condition.name, (condition, rule))
        if first is condition:
            continue
        if rule.levels == "highest" and (condition.amount or first.amount):
            found[condition.name] = max((first, first_rule), (condition, rule), key=_worth)
        elif rule.levels != "none":
            both = level_of(first, rule), level_of(condition, rule)
            level = sum(both) if rule.levels == "add" else max(both)
            found[condition.name] = first.but(level=min(level, rule.limit or MOST_LEVELS)), first_rule
        if (own := own_rule(condition)) and own not in (own_rule(first), *(each for _, each in added)):
            added.append((condition, own))
    return (*found.values(), *added)


def _worth(cause: tuple[Condition, ConditionRule]) -> int:
    return cause[0].level + parse(cause[0].amount or "0").most


def listed(rules: Ruleset, creature: Creature) -> list[Condition]:
    """Each once, without its traits, and without those that the ruleset takes for granted as implied."""
    names = {condition.name for condition in creature.conditions}
    names.update(name for condition in creature.conditions if (own := own_rule(condition)) for name in own.implies)
    found: dict[str, Condition] = {}
    for condition, _ in held(rules, creature) if names else ():
        found.setdefault(condition.name, condition)
    return [condition for name, condition in found.items() if name in names]


def is_trait(condition: Condition) -> bool:
    return condition.by == _TRAIT
