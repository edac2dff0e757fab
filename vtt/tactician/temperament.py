"""How a creature likes to fight, and how dangerous it is."""

from typing import NamedTuple

from vtt.combat.facts.situation import ANYWHERE
from vtt.memo import memo
from vtt.model.abilities import abilities_of, takes_slot
from vtt.model.conditions import rule_of
from vtt.model.creature import Attack, Creature, FieldValue, Side, Temperament
from vtt.model.gear import is_melee, weapon_state, weapons_of
from vtt.model.stats import number, own_dice
from vtt.model.traits import traits
from vtt.rules.abilities import Ability
from vtt.rules.effects import Add
from vtt.rules.ruleset import Ruleset
from vtt.turns.pools import attack_cost, full, in_own_pools

LANDS = 0.6  # of attacks, for a guess that knows no target
_QUICK = 1.3  # times the ruleset's usual speed


class Manner(NamedTuple):
    caution: float  # what a hit point of its own is worth, in those of its enemies
    keeps_off: bool = False  # it would rather not end its turn beside an enemy
    guards: bool = False  # it goes for whoever is at its allies, and keeps something back to react with
    flees: bool = False  # once it is badly hurt


MANNERS: dict[Temperament, Manner] = {
    "brute": Manner(0.6),
    "skirmisher": Manner(1.2),
    "archer": Manner(1.2, keeps_off=True),
    "guardian": Manner(0.9, guards=True),
    "coward": Manner(2, keeps_off=True, flees=True),
}


def manner_of(rules: Ruleset, creature: Creature) -> Manner:
    """One more blow would drop it, or its blade is broken, so it falls back if it can fight from there.

    A brutish monster doesn't mind its wounds.
    """
    manner = MANNERS[temperament := temperament_of(rules, creature)]
    heedless = creature.side == "foe" and temperament == "brute"
    hurt = creature.hp * 4 <= creature.max_hp and not heedless
    if (hurt or _can_only_shoot(creature)) and any(attack.range for attack in creature.attacks):
        return manner._replace(caution=max(manner.caution, MANNERS["archer"].caution), keeps_off=True)
    return manner


def _can_only_shoot(creature: Creature) -> bool:
    melee = [place for place, each in enumerate(creature.attacks) if is_melee(each)] if creature.gear else []
    return bool(melee) and all(weapon_state(creature, place).broken for place in melee)


def furthest(rules: Ruleset, creature: Creature) -> int:
    """Feet, at which it can do harm."""
    own = (each for each in creature.abilities.values() if each.damage and each.range != ANYWHERE)
    ranges = (own_dice(rules, creature, each.range).constant + (each.area.feet if each.area else 0) for each in own)
    return max([traits(rules, creature).range, *ranges])


def everyday_range(rules: Ruleset, creature: Creature) -> int:
    """An area may reach further, but it can't always be used."""
    shots = (attack.range for attack in creature.attacks if attack.range and not attack.shape)
    return max(shots, default=furthest(rules, creature))


def widest_blast(creature: Creature) -> int:
    """The radius, in feet, of those that it can throw time after time."""
    own = (each for each in creature.abilities.values() if each.damage and not (each.uses or takes_slot(each)))
    areas = [(each.shape, each.feet) for each in creature.attacks]
    areas += ((each.area.shape, each.area.feet) for each in own if each.area)
    return max((feet for shape, feet in areas if shape == "blast"), default=0)


def fights_up_close(rules: Ruleset, creature: Creature) -> bool:
    return not MANNERS[temperament_of(rules, creature)].keeps_off


def temperament_of(rules: Ruleset, creature: Creature) -> Temperament:
    return creature.temperament or guessed(rules, creature)


def guessed(rules: Ruleset, creature: Creature) -> Temperament:
    own = [abilities_of(rules, creature)[key] for key in creature.abilities]
    near, far = (_best(rules, creature, melee=melee) for melee in (True, False))
    casts = any(each.range and each.damage and not (each.uses or each.recharge) for each in own)
    if not (creature.attacks or any(each.damage for each in own)):
        return "coward"
    if far > near or (far == near and not any(map(is_melee, creature.attacks))) or (casts and len(own) > 2):
        return "archer"
    slips = (rule_of(rules, e.add).no_provoking for each in own for e in each.effects if isinstance(e, Add))
    if any(slips) or traits(rules, creature).speed >= rules.grid.speed * _QUICK:
        return "skirmisher"
    shielded = any(rule.gear and creature.fields.get(key) for key, rule in rules.fields.items())
    return "guardian" if shielded or any(each.whose == "ally" for each in own) else "brute"


def _mean(rules: Ruleset, creature: Creature, weapon: Attack) -> float:
    parts = (weapon.damage, *(part.dice for part in (weapon.rider.damage if weapon.rider else ())))
    return sum(own_dice(rules, creature, dice).mean for dice in parts)


def _best(rules: Ruleset, creature: Creature, *, melee: bool) -> float:
    fitting = (each for each in creature.attacks if (is_melee(each) or each.melee_too) == melee)
    return max((_mean(rules, creature, each) for each in fitting), default=0)


def blow(rules: Ruleset, creature: Creature) -> float:
    """What one attack of its own is likely to deal."""
    return _blow(rules, creature.attacks, creature.fields)


@memo(512)
def _blow(rules: Ruleset, attacks: tuple[Attack, ...], fields: dict[str, FieldValue]) -> float:
    plain = Creature(0, "", attacks=attacks, fields=fields)
    return LANDS * max(1, *(_mean(rules, plain, weapon) for weapon in weapons_of(rules, plain)))


def could_drop(creature: Creature, likely: float) -> bool:
    """If the blows that are likely to deal so much all land."""
    return likely / LANDS >= max(1, creature.hp + creature.temp_hp)


def threat(rules: Ruleset, creature: Creature) -> float:
    """What a turn of its own is likely to deal."""
    return _threat(rules, creature.side, creature.attacks, creature.abilities, creature.fields)


@memo(512)
def _threat(
    rules: Ruleset,
    side: Side,
    attacks: tuple[Attack, ...],
    abilities: dict[str, Ability],
    fields: dict[str, FieldValue],
) -> float:
    plain = Creature(0, "", side=side, attacks=attacks, abilities=abilities, fields=fields)
    routine = max((len(each) for ability in abilities.values() for each in ability.multiattack), default=0)
    dealt = max(
        _mean(rules, plain, weapon) * (routine or _strikes(rules, plain, weapon)) for weapon in weapons_of(rules, plain)
    )
    powers = (sum(own_dice(rules, plain, part.dice).mean for part in each.damage) for each in abilities.values())
    return LANDS * max(1, dealt, max(powers, default=0) / 2)


def _strikes(rules: Ruleset, creature: Creature, weapon: Attack) -> float:
    """In a turn. Those after the first count for half, as it often has to move instead."""
    cost = in_own_pools(rules, creature, attack_cost(rules))
    prices = ((key, weapon.cost or points) for key, points in cost.items() if key in rules.pools)
    afforded = min((full(rules, creature, key) / points for key, points in prices), default=1)
    each = max(1, number(rules, creature, rules.attack.per_action))
    return each * (afforded if 0 < afforded < 1 else 1 + max(0, afforded - 1) / 2)
