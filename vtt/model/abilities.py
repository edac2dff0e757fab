"""Everything that can be done comes down to one `Ability`: a weapon in an action, a spell of some kind, a hazard."""

import re
from functools import lru_cache
from typing import Any, Literal

from msgspec.structs import asdict, replace

from vtt.errors import Refusal
from vtt.memo import memo
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.gear import is_melee
from vtt.rules.abilities import Ability, Part, Template, Zone
from vtt.rules.effects import Add, Effects
from vtt.rules.ruleset import Ruleset

_NO_RIDER = Ability()
_BLANK = asdict(_NO_RIDER)
_JOINED = ("tags", "shown_if", "requires", "effects", "on_hit", "affects", "modifiers")
_MECHANICS: tuple[str, ...] = (
    "attack",
    "roll",
    "save",
    "damage",
    "effects",
    "on_hit",
    "outcomes",
    "passive",
    "multiattack",
    "guard",
)
_MECHANICS += ("after_save", "variants", "trigger", "armour", "weapon", "then")
_BY_TIER = re.compile(r"\b(tier|upcast)\b(?!=)")
_NONE: dict[str, tuple[Ability, Condition]] = {}


@lru_cache(1024)
def ability_key(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.casefold()).strip("_")


@memo(256)
def abilities_of(rules: Ruleset, creature: Creature) -> dict[str, Ability]:
    """Those that its conditions give it, its own, and then everyone's."""
    known = _with_own(rules, creature.abilities) if creature.abilities else rules.actions
    given = follow_ups_of(creature)
    return _with_given(rules, known, given) if given else known


def follow_ups_of(creature: Creature) -> dict[str, tuple[Ability, Condition]]:
    """By key, each with the condition that gives it."""
    return _follow_ups(creature.conditions) if creature.conditions else _NONE


@memo(256)
def _follow_ups(conditions: tuple[Condition, ...]) -> dict[str, tuple[Ability, Condition]]:
    given = ((each, c) for c in conditions if c.origin for each in c.origin.follow_ups.get(c.name, ()))
    return {ability_key(ability.label): (ability, condition) for ability, condition in given}


@memo(64)
def _with_given(
    rules: Ruleset, known: dict[str, Ability], given: dict[str, tuple[Ability, Condition]]
) -> dict[str, Ability]:
    first = {key: of_its_kind(rules, ability) for key, (ability, _) in given.items()}
    return first | {key: ability for key, ability in known.items() if key not in first}


def is_own(creature: Creature, key: str) -> bool:
    """It is not one of everyone's actions."""
    return key in creature.abilities or key in follow_ups_of(creature)


@memo(256)
def as_origin(ability: Ability) -> Ability:
    """What a condition has to remember of the ability that gave it."""
    kept = ("label", "icon", "tags", "tier", "save", "concentration", "conditions", "follow_ups")
    return Ability(**{key: getattr(ability, key) for key in kept})


def given_by(rules: Ruleset, cause: Condition | None, key: str) -> Ability | None:
    """One of its follow-ups, which may be under way still after the condition has ended."""
    found = _follow_ups((cause,)).get(key) if cause else None
    return of_its_kind(rules, found[0]) if found else None


@memo(64)
def at_tier(ability: Ability, tier: int) -> Ability:
    for least in sorted(ability.higher, key=int):
        if int(least) <= tier:
            ability = replace(ability, **{k: v for k, v in asdict(ability.higher[least]).items() if v is not None})
    return ability


def carried_on(ability: Ability, sequel: Ability) -> Ability:
    """A later part of it, as an ability that has the same name, tier, tags and DC."""
    same = ("label", "icon", "look", "tier", "dc", "lasts", "stays", "affects", "follow_ups")
    shared: dict[str, Any] = {key: getattr(ability, key) for key in same}
    own = {key: value for key, value in asdict(sequel).items() if value != _BLANK[key]}
    joined: dict[str, Any] = {"tags": ability.tags + sequel.tags, "conditions": ability.conditions | sequel.conditions}
    return Ability(**shared | own | joined)


def takes_slot(ability: Ability) -> bool:
    return ability.slot and ability.tier > 0 and not (ability.uses or ability.recharge or ability.at_will)


def grows_with_tier(ability: Ability) -> bool:
    grows = ability.upcast or ability.higher or (ability.area and ability.area.more_feet)
    return bool(ability.tier and (grows or _BY_TIER.search(repr(replace(ability, label="", text="", manual="")))))


def runs(ability: Ability, rules: Ruleset | None = None) -> Literal["yes", "partly", "no"]:
    """How much of it is played. Give `rules` if its cost may be its kind's, which plays nothing."""
    if not ability.manual:
        return "yes"
    borrowed = ability.like and ability.cost and not ability.tier  # one of everyone's actions, at another price
    borrowed = borrowed and not (rules and ability.like in rules.kinds)
    played = any(getattr(ability, key) for key in _MECHANICS) or ability.stays not in (None, Zone()) or borrowed
    return "partly" if played else "no"


@memo(256)
def _with_own(rules: Ruleset, own: dict[str, Ability]) -> dict[str, Ability]:
    mine = {key: of_its_kind(rules, ability) for key, ability in own.items()}
    return mine | {key: action for key, action in rules.actions.items() if key not in mine}


def ability_of(rules: Ruleset, creature: Creature, key: str) -> Ability:
    if (ability := abilities_of(rules, creature).get(key)) is None:
        raise Refusal(f"These rules have no action called {key}.")
    return ability


def of_its_kind(rules: Ruleset, own: Ability) -> Ability:
    """The kind gives what the ability leaves out. Their facts, effects, costs and outcomes are put together.

    One of everyone's actions can serve as a kind, and then the ability's own cost replaces the action's.
    """
    kind = rules.kinds.get(own.like) or rules.actions.get(own.like)
    if kind is None:
        return _of_a_foreign_kind(rules, own) if own.like else own
    changes: dict[str, Any] = {key: value for key, value in asdict(own).items() if value != _BLANK[key]}
    if own.attack and not kind.attack:
        changes |= {"roll": own.roll, "against": own.against}  # an attack is rolled to hit, whatever its kind
    changes |= {key: getattr(kind, key) + getattr(own, key) for key in _JOINED}
    degrees = dict.fromkeys((*kind.outcomes, *own.outcomes))
    outcomes = {key: kind.outcomes.get(key, ()) + own.outcomes.get(key, ()) for key in degrees}
    cost = own.cost if own.cost and own.like not in rules.kinds else kind.cost | own.cost
    return replace(kind, **changes | {"cost": cost, "outcomes": outcomes, "text": own.text})


def _of_a_foreign_kind(rules: Ruleset, own: Ability) -> Ability:
    """Its price was its kind's, in the game that it was made for. Here, one that harms costs what an attack does."""
    if own.cost or own.trigger or own.timing != _BLANK["timing"] or not (own.save or own.attack or own.damage):
        return own
    attack = next((each for each in rules.actions.values() if each.needs_weapon and not each.trigger), _NO_RIDER)
    return replace(own, cost=attack.cost)


@memo(512)
def armed(action: Ability, weapon: Attack) -> Ability:
    """The action as made with this weapon."""
    cost, rider = action.cost, (None if action.no_damage else weapon.rider) or _NO_RIDER
    if weapon.cost is not None and cost and action.trigger in (None, "readied"):
        cost = cost | {next(iter(cost)): max(0, weapon.cost)}
    own = (Part(weapon.damage.strip(), weapon.damage_type),)
    return replace(
        action,
        attack="melee" if is_melee(weapon) else "ranged" if weapon.range else "any",
        tags=action.tags + weapon.tags,
        cost=cost,
        range=str(weapon.range) if weapon.range else action.range,
        area=weapon.shape and Template(weapon.shape, weapon.feet, weapon.splash),
        bonus=weapon.bonus,
        save=weapon.save,
        dc=str(weapon.dc),
        half=weapon.half,
        damage=(*(own if weapon.damage.strip() or not rider.damage else ()), *rider.damage),
        on_hit=action.on_hit if action.no_damage else _inflicting(weapon.inflicts) + rider.on_hit + action.on_hit,
        manual=rider.manual or action.manual,
        text=rider.text or action.text,
        look=rider.look or action.look,
        **{key: getattr(action, key) + getattr(rider, key) for key in ("requires", "effects", "modifiers")},
        **{key: getattr(action, key) | getattr(rider, key) for key in ("conditions", "follow_ups", "outcomes")},
    )


def counts_for(rules: Ruleset, only: str, action: str, ability: Ability | None) -> bool:
    """Whether what is meant `only` for one action counts for this use. Any attack is the attack action."""
    named = rules.actions.get(only)
    return only in ("", action) or bool(
        named and named.needs_weapon and not named.no_damage and ability and ability.attack
    )


def hazard(
    damage: str = "", damage_type: str = "", save: str = "", dc: int = 10, half: bool = True, condition: str = ""
) -> Ability:
    """What a trap or a plain area does to those in it."""
    parts = (Part(damage, damage_type.lower()),) if damage else ()
    return Ability("", damage=parts, save=save, dc=str(dc), half=half, on_hit=_inflicting(condition.strip().lower()))


def _inflicting(condition: str) -> Effects:
    return (Add(condition, to="target"),) if condition else ()


def named_field(rules: Ruleset, text: str) -> str:
    """The field that the GM's words start with, by its key or its label. Empty if there is none."""
    words = f"{ability_key(text)}_"
    fields = rules.fields.items() if text else ()
    names = {ability_key(name): key for key, rule in fields for name in (key, rule.label, *rule.also)}
    return names.get(max((name for name in names if words.startswith(f"{name}_")), key=len, default=""), "")
