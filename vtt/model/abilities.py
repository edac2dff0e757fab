"""Everything that can be done comes down to one `Ability`: a weapon in an action, a spell of some kind, a hazard."""

import re
from typing import Any

from msgspec.structs import asdict, replace

from vtt.errors import Refusal
from vtt.memo import memo
from vtt.model.creature import Attack, Creature
from vtt.model.gear import is_melee
from vtt.rules.abilities import Ability, Part, Template
from vtt.rules.effects import Add, Effects
from vtt.rules.ruleset import Ruleset

_BLANK = asdict(Ability(""))
_JOINED = ("tags", "shown_if", "requires", "effects", "on_hit")


def ability_key(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.casefold()).strip("_")


def abilities_of(rules: Ruleset, creature: Creature) -> dict[str, Ability]:
    """Its own, and then everyone's."""
    return _with_own(rules, creature.abilities) if creature.abilities else rules.actions


@memo(256)
def _with_own(rules: Ruleset, own: dict[str, Ability]) -> dict[str, Ability]:
    mine = {key: of_its_kind(rules, ability) for key, ability in own.items()}
    return mine | {key: action for key, action in rules.actions.items() if key not in mine}


def ability_of(rules: Ruleset, creature: Creature, key: str) -> Ability:
    if (ability := abilities_of(rules, creature).get(key)) is None:
        raise Refusal(f"These rules have no action called {key}.")
    return ability


def of_its_kind(rules: Ruleset, own: Ability) -> Ability:
    """The kind gives what the ability leaves out. Their facts, effects, costs and outcomes are put together."""
    kind = rules.kinds.get(own.like)
    if kind is None:
        return own
    changes: dict[str, Any] = {key: value for key, value in asdict(own).items() if value != _BLANK[key]}
    if own.attack and not kind.attack:
        changes |= {"roll": own.roll, "against": own.against}  # an attack is rolled to hit, whatever its kind
    changes |= {key: getattr(kind, key) + getattr(own, key) for key in _JOINED}
    degrees = dict.fromkeys((*kind.outcomes, *own.outcomes))
    outcomes = {key: kind.outcomes.get(key, ()) + own.outcomes.get(key, ()) for key in degrees}
    return replace(kind, **changes | {"cost": kind.cost | own.cost, "outcomes": outcomes, "text": own.text})


@memo(512)
def armed(action: Ability, weapon: Attack) -> Ability:
    """The action as made with this weapon."""
    cost = action.cost
    if weapon.cost is not None and cost and action.trigger in (None, "readied"):
        cost = cost | {next(iter(cost)): max(0, weapon.cost)}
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
        damage=(Part(weapon.damage.strip(), weapon.damage_type),),
        on_hit=action.on_hit if action.no_damage else _inflicting(weapon.inflicts) + action.on_hit,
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
