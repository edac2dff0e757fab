"""A creature's weapons, and which of them it can use."""

from vtt.memo import memo
from vtt.model.creature import Attack, Creature, Gear
from vtt.rules.rolls import AttackRules
from vtt.rules.ruleset import Ruleset

IN_HAND = Gear()
NAMELESS = "weapon"  # what a creature that lists no attacks parries with
_PART_OF_THE_BODY = frozenset(("unarmed", "natural"))


def weapons_of(rules: Ruleset, creature: Creature) -> tuple[Attack, ...]:
    """Those that it lists, and last the ruleset's bare-handed attack."""
    return _weapons(rules.attack, creature.attacks)


@memo(512)
def _weapons(usual: AttackRules, listed: tuple[Attack, ...]) -> tuple[Attack, ...]:
    bare = usual.unarmed_tags
    tagged = (a.but(tags=tuple(dict.fromkeys(a.tags + bare))) if bare and bare[0] in a.tags else a for a in listed)
    return (*tagged, Attack(usual.unarmed, usual.unarmed_bonus, usual.unarmed_damage, usual.unarmed_type, tags=bare))


def weapon_keys(creature: Creature) -> list[str]:
    """By name, so that a state stays with its weapon when the stat block is put in another order."""
    names = [attack.name.lower() for attack in creature.attacks]
    return [name if name not in names[:n] else f"{name} {names[: n + 1].count(name)}" for n, name in enumerate(names)]


def weapon_state(creature: Creature, place: int) -> Gear:
    if not creature.gear or place >= len(creature.attacks):
        return IN_HAND
    return creature.gear.get(weapon_keys(creature)[place], IN_HAND)


def is_melee(attack: Attack) -> bool:
    return not attack.range and attack.shape is None


def strikes_in_melee(attack: Attack) -> bool:
    return is_melee(attack) or attack.melee_too


@memo(256)
def as_melee(attack: Attack) -> Attack:
    return attack.but(range=0, long_range=0, melee_too=False) if attack.melee_too else attack


def is_item(attack: Attack) -> bool:
    """It can be dropped or broken."""
    return _PART_OF_THE_BODY.isdisjoint(attack.tags) and "spell" not in attack.tags


def in_hand(creature: Creature) -> list[int]:
    """The places of the listed weapons that it holds whole, loaded or not."""
    places = range(len(creature.attacks))
    return [place for place in places if weapon_state(creature, place).in_hand] if creature.gear else list(places)


def melee_weapons(rules: Ruleset, creature: Creature) -> list[int]:
    """Those that it threatens with. Bare hands stand in for a weapon that it has lost or never listed."""
    listed = [place for place, attack in enumerate(creature.attacks) if strikes_in_melee(attack)]
    held = [place for place in listed if weapon_state(creature, place).in_hand]
    bare = listed or rules.attack.always_armed or not in_hand(creature)
    return held or ([len(creature.attacks)] if bare else [])


def offered_weapons(creature: Creature) -> list[int]:
    """All that it lists, usable or not, and bare hands if it holds no melee weapon."""
    armed = any(strikes_in_melee(creature.attacks[place]) for place in in_hand(creature))
    return list(range(len(creature.attacks) + (not armed)))


def why_unusable(name: str, state: Gear) -> str:
    if state.broken:
        return f"{name} is {'destroyed' if state.destroyed else 'broken'}."
    if state.place != "held":
        return f"{name} is {'put away' if state.place == 'stowed' else 'on the ground'}."
    return f"{name} isn't loaded." if state.unloaded else ""
