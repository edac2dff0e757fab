"""What is left of some damage once a creature's defences have had their say."""

import re
from collections.abc import Callable

from msgspec import Struct

from vtt.model.creature import Creature
from vtt.model.stats import field_value, slot_size
from vtt.model.traits import held, level_of
from vtt.rules.harm import DamageType, Nature
from vtt.rules.ruleset import Ruleset

_PLAIN = DamageType()


class Harm(Struct):
    lost: int = 0  # hit points, temporary ones included
    dropped: int = 0  # what didn't fill a slot
    gained: int = 0
    drained: dict[str, int] = {}  # by field
    why: list[str] = []


def types_in(text: str) -> list[str]:
    return [kind.strip() for kind in re.split(r"[,+/]", text.lower()) if kind.strip()] or [""]


def type_rule(rules: Ruleset, kind: str) -> DamageType:
    return rules.damage.types.get(kind, _PLAIN)


def susceptible(rules: Ruleset, creature: Creature, how: str, kind: str) -> int | None:
    """None if it isn't; else 0, or the flat amount of an entry such as "fire 5". `how` names one of its lists."""
    nature = rules.damage.natures.get(str(field_value(rules, creature, rules.damage.nature_field)).lower(), Nature())
    entries = [*getattr(creature, how), *getattr(nature, how, ())]
    if how == "resist":
        entries += [entry for _, rule in held(rules, creature) for entry in rule.resist]
    for entry in entries:
        name, _, amount = entry.lower().strip().rpartition(" ")
        name, flat = (name, int(amount)) if re.fullmatch("[0-9]{1,6}", amount) else (entry.lower().strip(), 0)
        if name and name in (kind, type_rule(rules, kind).group, "all"):
            return flat
    return None


def reduction(rules: Ruleset, creature: Creature) -> int:
    own = creature.dr + sum(n for n in map(creature.fields.get, rules.damage.dr_fields) if isinstance(n, int))
    return own + sum(rule.dr_per_level * level_of(c, rule) for c, rule in held(rules, creature))


def through_defences(
    rules: Ruleset,
    creature: Creature,
    amount: int,
    types: str,
    heals: Callable[[tuple[str, ...]], bool],
    *,
    direct: bool = False,
    armour: int = 0,
) -> Harm:
    """`heals` tells whether a type's `heals_if` holds for the creature. `armour` counts even against direct damage."""
    harm, kinds = Harm(), types_in(types)
    healing = [kind for kind in kinds if type_rule(rules, kind).heals_if and heals(type_rule(rules, kind).heals_if)]
    direct = direct or all(type_rule(rules, kind).direct or kind in healing for kind in kinds)
    stopped = armour + (0 if direct else reduction(rules, creature))
    if stopped and amount > 0:
        amount = max(0, amount - stopped)
        harm.why.append(f"{rules.damage.dr_name} {stopped} leaves {amount}.")
    for index, kind in enumerate(kinds):
        part = max(0, amount) // len(kinds) + (index < max(0, amount) % len(kinds))
        if kind in healing:
            harm.gained += part
            harm.why.append(f"{kind.capitalize()} energy heals it.")
            continue
        part = _susceptibilities(rules, creature, part, kind, harm)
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


def _susceptibilities(rules: Ruleset, creature: Creature, part: int, kind: str, harm: Harm) -> int:
    for how in rules.damage.order:
        flat = susceptible(rules, creature, how, kind)
        if flat is None or not part:
            continue
        if how == "absorb":
            harm.gained += part
        halved, doubled = max(0, part - flat) if flat else part // 2, part + (flat or part)
        part = {"resist": halved, "vulnerable": doubled}.get(how, 0)
        word = {"absorb": "Absorbs", "immune": "Immune to", "resist": "Resists", "vulnerable": "Vulnerable to"}[how]
        harm.why.append(f"{word} {kind or 'damage'}: {part}.")
    return part
