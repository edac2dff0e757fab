"""What is left of some damage once a creature's defences have had their say."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct

from vtt.memo import memo
from vtt.model.conditions import held, level_of
from vtt.model.creature import Creature
from vtt.model.standing import standing
from vtt.model.stats import field_value, own_dice, slot_size
from vtt.rules.effects import Damage
from vtt.rules.harm import DamageType, Nature
from vtt.rules.ruleset import Ruleset

_PLAIN = DamageType()


class Harm(Struct):
    lost: int = 0  # hit points, temporary ones included, as its slots count them
    dropped: int = 0  # what didn't fill a slot
    gained: int = 0
    drained: dict[str, int] = {}  # by field
    parts: list[tuple[int, str]] = []  # what got through of each type
    why: list[str] = []


@lru_cache(256)
def types_in(text: str) -> tuple[str, ...]:
    return tuple(kind.strip() for kind in re.split(r"[,+/]| and ", text.lower()) if kind.strip()) or ("",)


def type_rule(rules: Ruleset, kind: str) -> DamageType:
    return rules.damage.types.get(kind, _PLAIN)


def susceptible(rules: Ruleset, creature: Creature, how: str, kind: str, tags: Sequence[str] = ()) -> int | None:
    """None if it isn't; else 0, or the highest flat amount, as of "fire 5". `how` names one of its lists.

    An entry such as "slashing unless silvered or magical" yields to an ability with one of those `tags`.
    """
    found = []
    for entry, _, unless in _listed(rules, standing(creature))[how]:
        if any(tag.strip() in tags for tag in unless.split(" or ")):
            continue
        name, _, amount = entry.lower().strip().rpartition(" ")
        name, flat = (name, int(amount)) if re.fullmatch("[0-9]{1,6}", amount) else (entry.lower().strip(), 0)
        if name and name in (kind, type_rule(rules, kind).group, "all"):
            found.append(flat)
    return max(found) if found and all(found) else 0 if found else None


@memo(1024)
def _listed(rules: Ruleset, creature: Creature) -> dict[str, list[tuple[str, str, str]]]:
    nature = rules.damage.natures.get(str(field_value(rules, creature, rules.damage.nature_field)).lower(), Nature())
    owners = (creature, nature, *(rule for _, rule in held(rules, creature)))
    return {
        how: [entry.lower().partition(" unless ") for owner in owners for entry in getattr(owner, how, ())]
        for how in ("absorb", "immune", "resist", "vulnerable")
    }


def reduction(rules: Ruleset, creature: Creature) -> int:
    own = creature.dr + sum(n for n in map(creature.fields.get, rules.damage.dr_fields) if isinstance(n, int))
    return own + sum(rule.dr_per_level * level_of(c, rule) for c, rule in held(rules, creature))


def is_proof(rules: Ruleset, creature: Creature, kind: str) -> bool:
    """Against that type's damage, and against whatever comes with it."""
    return any(susceptible(rules, creature, how, kind) is not None for how in ("immune", "absorb"))


def most_damage(rules: Ruleset, creature: Creature, effect: Damage) -> int:
    """The worst that one of its conditions can do to it, if it is vulnerable and has no other defence."""
    worst = own_dice(rules, creature, effect.damage).most * own_dice(rules, creature, effect.dice_times).constant
    return worst * (1 + (susceptible(rules, creature, "vulnerable", effect.type) is not None))


def through_defences(
    rules: Ruleset,
    creature: Creature,
    parts: Sequence[tuple[int, str]],
    heals: Callable[[tuple[str, ...]], bool],
    *,
    direct: bool = False,
    armour: int = 0,
    tags: Sequence[str] = (),
) -> Harm:
    """Damage reduction and `armour` are shared among the parts by their size. Then each type meets its own defences.

    `heals` tells whether a type's `heals_if` or `harms_if` holds for the creature.
    """
    harm, typed = Harm(), [(max(0, amount), types_in(types)) for amount, types in parts]
    every = [(kind, type_rule(rules, kind)) for _, kinds in typed for kind in kinds]
    healing = [kind for kind, rule in every if rule.heals_if and heals(rule.heals_if)]
    if rules.damage.even_split and len(typed) > 1:
        typed = [(sum(amount for amount, _ in typed), tuple(dict.fromkeys(kind for kind, _ in every)))]
    blocked = [not all(type_rule(rules, kind).direct or kind in healing for kind in kinds) for _, kinds in typed]
    stopped = whole = 0 if direct else armour + reduction(rules, creature)
    exposed = sum(amount for (amount, _), meets_it in zip(typed, blocked, strict=True) if meets_it)
    for (amount, kinds), meets_it in zip(typed, blocked, strict=True):
        if stopped and amount and meets_it:
            share = round(stopped * amount / exposed)
            amount, stopped, exposed = max(0, amount - share), stopped - share, exposed - amount
            harm.why.append(f"{rules.damage.dr_name} {whole} leaves {amount}.")
        for index, kind in enumerate(kinds):
            part = amount // len(kinds) + (index < amount % len(kinds))
            if kind in healing and susceptible(rules, creature, "immune", kind) is None:
                harm.gained += part
                harm.why.append(f"{kind.capitalize()} energy heals it.")
                continue
            if (needs := type_rule(rules, kind).harms_if) and not heals(needs):
                harm.why.append(f"{kind.capitalize()} doesn't harm it.")
                continue
            part = _susceptibilities(rules, creature, part, kind, harm, tags)
            harm.parts.append((part, kind))
            if drains := type_rule(rules, kind).drains:
                harm.drained[drains] = harm.drained.get(drains, 0) + part
            else:
                harm.lost += part
    size = slot_size(rules, creature)
    if size > 1 and (past := harm.lost - creature.temp_hp) > 0:
        harm.dropped = past % size
        harm.lost -= harm.dropped
        harm.why.append(f"{past} fills {past // size} of its slots of {size}; the rest is dropped.")
    return harm


def _susceptibilities(rules: Ruleset, creature: Creature, part: int, kind: str, harm: Harm, tags: Sequence[str]) -> int:
    for how in rules.damage.order:
        flat = susceptible(rules, creature, how, kind, tags)
        if flat is None or not part:
            continue
        if how == "absorb":
            harm.gained += part
        halved, doubled = max(0, part - flat) if flat else part // 2, part + (flat or part)
        part = {"resist": halved, "vulnerable": doubled}.get(how, 0)
        word = {"absorb": "Absorbs", "immune": "Immune to", "resist": "Resists", "vulnerable": "Vulnerable to"}[how]
        harm.why.append(f"{word} {kind or 'damage'}: {part}.")
    return part
