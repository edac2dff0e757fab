"""A creature's numbers under a ruleset: its fields, and the formulas that name them."""

from collections.abc import Iterable, Mapping
from functools import partial

from vtt.dice.notation import Dice, parse
from vtt.errors import BadLine
from vtt.memo import memo
from vtt.model.conditions import Held, held, level_of, rule_for
from vtt.model.creature import Condition, Creature, FieldValue
from vtt.model.gear import IN_HAND, in_hand, is_melee
from vtt.model.traits import traits
from vtt.rules.abilities import Ability
from vtt.rules.grid import SIZES
from vtt.rules.ruleset import Ruleset

Names = Mapping[str, int | Dice]

NOBODY = Creature(0, "")
_GUARD = "weapon_skill"


def field_value(rules: Ruleset, creature: Creature, key: str) -> FieldValue:
    """As its conditions and traits leave it."""
    value = _listed_value(rules, creature, key)
    if not (creature.conditions or creature.abilities) or isinstance(value, str):
        return value
    if not (changing := _by_field(held(rules, creature)).get(key)):
        return value
    plain, flag, more = creature.but(conditions=(), abilities={}), isinstance(value, bool), 0
    for condition, rule in changing:
        names = names_of_cause(rules, condition)
        value = number(rules, plain, rule.sets[key], names) if key in rule.sets else value
        value = max(value, number(rules, plain, rule.least[key], names)) if key in rule.least else value
        more += number(rules, plain, rule.fields.get(key, ""), names)
    floors = (number(rules, plain, r.floor[key], names_of_cause(rules, c)) for c, r in changing if key in r.floor)
    value = max([value + more, *floors])
    return bool(value) if flag else value


@memo(256)
def _by_field(conditions: Held) -> dict[str, Held]:
    """Those that change each."""
    found: dict[str, Held] = {}
    for condition, rule in conditions:
        for key in {*rule.fields, *rule.least, *rule.floor, *rule.sets}:
            found[key] = (*found.get(key, ()), (condition, rule))
    return found


def names_of_cause(rules: Ruleset, condition: Condition) -> dict[str, int | Dice]:
    """What a condition's own formulas may name."""
    own_tier = condition.origin.tier if condition.origin else 0
    names: dict[str, int | Dice] = {condition.name.replace(" ", "_"): level_of(condition, rule_for(rules, condition))}
    names |= {"dc": condition.dc, "tier": condition.tier, "upcast": max(0, condition.tier - own_tier)}
    return names | ({"amount": parse(condition.amount)} if condition.amount else {})


def _listed_value(rules: Ruleset, creature: Creature, key: str) -> FieldValue:
    """The creature's own value if it is of the right kind, and otherwise the ruleset's default."""
    own, rule = creature.fields.get(key), rules.fields.get(key)
    if rule is None:
        return rules.numbers.get(key, 0) if own is None else own
    if rule.gear and not creature.gear.get(key, IN_HAND).in_hand:
        return False if rule.type == "flag" else 0
    if rule.type == "text":
        if own is None and rule.by_field:
            return str(rule.cases.get(_case(rule.cases, field_value(rules, creature, rule.by_field)), rule.default))
        return str(rule.default or "" if own is None else own)
    if rule.type == "flag":
        return bool(rule.default if own is None else own)
    if isinstance(own, int):
        return int(own)
    if rule.best_of:
        return max(number(rules, creature, other) for other in rule.best_of)
    if rule.least_of:
        return min(number(rules, creature, other) for other in rule.least_of)
    default = rule.by_size.get(creature.size, rule.default)
    if rule.by_field:
        default = rule.cases.get(_case(rule.cases, field_value(rules, creature, rule.by_field)), default)
    value = number(rules, creature, default) if isinstance(default, str) else default
    return value * number(rules, creature, rule.times) if rule.times else value


def _case(cases: Iterable[str], value: FieldValue) -> str:
    if isinstance(value, str):
        return value.lower()
    return max((case for case in cases if case.isdecimal() and int(case) <= value), key=int, default="")


def formula(rules: Ruleset, creature: Creature, text: str, names: Names | None = None) -> Dice:
    """The dice that a formula gives for this creature. An empty one is 0."""
    return parse(text or "0", partial(_named, rules, creature, names))


def _named(rules: Ruleset, creature: Creature, names: Names | None, name: str) -> int | Dice | None:
    if names and name in names:
        return names[name]
    if name in rules.fields or name in rules.numbers or name in creature.fields:
        value = field_value(rules, creature, name)
        return parse(value or "0") if isinstance(value, str) else int(value)
    for condition in (name, name.replace("_", " ")):
        if condition in rules.conditions:
            return condition_level(rules, creature, condition)
    return _built_in(rules, creature, name)


def number(rules: Ruleset, creature: Creature, text: str, names: Names | None = None) -> int:
    """A formula that is not rolled."""
    return formula(rules, creature, text, names).constant if text else 0


def condition_level(rules: Ruleset, creature: Creature, name: str) -> int:
    for condition, rule in held(rules, creature):
        if condition.name == name:
            return level_of(condition, rule)
    return 0


def attack_names(rules: Ruleset, creature: Creature, attack: Ability) -> dict[str, int | Dice]:
    """What `bonus` and `trait` stand for in the formulas of an attack."""
    kinds = (*attack.tags, "melee" if attack.attack == "melee" else "ranged")
    names: dict[str, int | Dice] = {"bonus": own_dice(rules, creature, attack.bonus)}
    for name, by_kind in (("trait", rules.attack.traits), ("damage_trait", rules.attack.damage_traits)):
        names[name] = number(rules, creature, next((by_kind[kind] for kind in kinds if kind in by_kind), ""))
    return names


def own_dice(rules: Ruleset, creature: Creature, text: str, names: Names | None = None) -> Dice:
    """Dice from a stat block, which may name the stats of another ruleset: those count as 0."""

    def lookup(name: str) -> int | Dice:
        try:
            return _named(rules, creature, names, name) or 0
        except BadLine:
            return 0

    return parse(text.strip() or "0", lookup)


def guarding_weapon(rules: Ruleset, creature: Creature) -> int | None:
    """The place of the one that it parries with: of those that it can wield, its best, or else the one last used."""
    strength, attacks = max(0, number(rules, creature, rules.attack.requirement)), creature.attacks
    fit = (n for n in in_hand(creature) if is_melee(attacks[n]) and attacks[n].requires <= strength)
    return max(fit, key=lambda n: (_skill(rules, creature, n), n == creature.last_weapon), default=None)


def _skill(rules: Ruleset, creature: Creature, place: int | None) -> int:
    if place is None:
        return 0
    # A bonus may name a field whose default is this very skill.
    circular = {
        key: 0 for key, rule in rules.fields.items() if key not in creature.fields and _GUARD in str(rule.default)
    }
    return own_dice(rules, creature, creature.attacks[place].bonus, circular | {_GUARD: 0}).constant


def slot_size(rules: Ruleset, creature: Creature) -> int:
    """1 where hit points aren't lost in slots."""
    slots = number(rules, creature, rules.damage.slots, {"slot": 1})
    return max(1, -(-creature.max_hp // slots)) if slots > 0 else 1


def health_bar(rules: Ruleset, creature: Creature, hp: int | None = None) -> int:
    """Its hit points as its slots count them. Slots are rounded up, so together they may hold more than its maximum."""
    hp, size = max(0, creature.hp if hp is None else hp), slot_size(rules, creature)
    return min(hp + _slack(rules, creature, size), hp * size)


def hp_of_bar(rules: Ruleset, creature: Creature, bar: int) -> int:
    """A slot that is left keeps at least one hit point."""
    size = slot_size(rules, creature)
    return bar if bar <= 0 else max(bar - _slack(rules, creature, size), bar // size)


def _slack(rules: Ruleset, creature: Creature, size: int) -> int:
    return size * number(rules, creature, rules.damage.slots, {"slot": 1}) - creature.max_hp if size > 1 else 0


def _built_in(rules: Ruleset, creature: Creature, name: str) -> int | None:
    if name == "slot":
        return slot_size(rules, creature)
    if name == "darkvision":
        return creature.darkvision
    if name == "attacks_made":
        return creature.so_far.attacks
    if name == _GUARD:
        return _skill(rules, creature, guarding_weapon(rules, creature))
    if name in ("speed", "reach"):
        now = traits(rules, creature)
        return now.speed if name == "speed" else now.reach
    return {"hp": creature.hp, "max_hp": creature.max_hp, "dr": creature.dr, "size": SIZES.index(creature.size)}.get(
        name
    )
