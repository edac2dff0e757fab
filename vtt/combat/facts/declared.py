"""Every fact that a ruleset may ask about: its wording, how it is worked out, what it names and what it gives away."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from vtt.combat.conditions.bonds import held_by, leaders, mount_of
from vtt.combat.harm.defences import susceptible, types_in
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Attack, Creature
from vtt.model.record import find
from vtt.model.stats import condition_level, field_value
from vtt.model.traits import attacks_of, base_speed, is_melee, traits
from vtt.rules.grid import SIZES
from vtt.tactics.cover.grades import cover
from vtt.tactics.ground import altitude, ground
from vtt.tactics.sight.light import light_for
from vtt.tactics.sight.sees import sees

if TYPE_CHECKING:
    from vtt.combat.facts.situation import Situation

Names = Literal["condition", "field", "side", "action", "variant", "tag", "damage type", "cover"]
# Eyes are darkvision, which matters only where the light is poor.
Secret = Literal["own stat block", "own eyes", "target's stat block", "target's eyes"]

_ENEMIES_ASKED = 6


class Fact(NamedTuple):
    wording: str  # {} stands for what follows the colon, as in `target:prone`
    value: Callable[["Situation", str], float]
    names: Names | None = None  # what follows the colon, if anything does
    secret: Secret | None = None  # what it reads that the players don't know of a foe
    needs_target: bool = False


def _of_attack(
    wording: str,
    count: Callable[["Situation", Attack, str], float],
    names: Names | None = None,
    secret: Secret | None = None,
) -> Fact:
    return Fact(wording, lambda s, about: count(s, s.attack, about) if s.attack else 0, names, secret)


def _of_target(
    wording: str,
    count: Callable[["Situation", Creature, str], float],
    names: Names | None = None,
    secret: Secret | None = None,
) -> Fact:
    return Fact(
        wording, lambda s, about: count(s, s.target, about) if s.target else 0, names, secret, needs_target=True
    )


def _slowed(s: "Situation") -> bool:
    now, floor = traits(s.game.rules, s.who), ground(s.game.scene)
    rough = any(
        floor.difficult[y, x]
        or (floor.water[y, x] and not s.who.speeds.get("swim"))
        or (floor.climb[y, x] and not s.who.speeds.get("climb"))
        for x, y in s.who.squares
    )
    halved = now.speed * 2 <= base_speed(s.game.rules, s.who) or now.crawling or s.who.squeezing
    return (
        halved or (rough and not now.flying) or (s.game.rules.movement.drag_cost > 1 and bool(held_by(s.game, s.who)))
    )


def _covered(s: "Situation", grade: str) -> bool:
    """From the target if there is one, or else from any of the nearest enemies."""
    others = [s.target] if s.target else [c for c in s.game.scene.creatures if c.opposes(s.who) and c.hp > 0]
    nearest = sorted(others, key=lambda other: math.dist(other.centre, s.who.centre))[:_ENEMIES_ASKED]
    return any(cover(s.game, other, s.who).grade == grade for other in nearest)


def _wielded(s: "Situation", tag: str) -> list[bool]:
    attacks = attacks_of(s.game.rules, s.who)
    return [tag in attacks[index].tags for index in s.wielded if index < len(attacks)]


def _flag(s: "Situation", creature: Creature, key: str) -> int:
    value = field_value(s.game.rules, creature, key)
    return bool(value) if isinstance(value, str) else max(0, value)


def _susceptible(s: "Situation", target: Creature, how: str) -> bool:
    kinds = types_in(s.attack.damage_type) if s.attack else []
    return any(susceptible(s.game.rules, target, how, kind) is not None for kind in kinds)


FACTS: dict[str, Fact] = {
    "self": Fact("it is {}", lambda s, name: condition_level(s.game.rules, s.who, name), "condition"),
    "field": Fact("it has {}", lambda s, key: _flag(s, s.who, key), "field", secret="own stat block"),
    "side": Fact("its side is {}", lambda s, side: s.who.side == side, "side"),
    "action": Fact("the action is {}", lambda s, key: s.deed.action == key, "action"),
    "variant": Fact("it chooses {}", lambda s, key: s.deed.variant == key, "variant"),
    "wielded": Fact("a weapon in use is {}", lambda s, tag: sum(_wielded(s, tag)), "tag", secret="own stat block"),
    "wielded_not": Fact(
        "a weapon in use is not {}", lambda s, tag: _wielded(s, tag).count(False), "tag", secret="own stat block"
    ),
    "covered": Fact("it has {} cover", _covered, "cover"),
    "melee_attacks": Fact(
        "it has enough melee weapons",
        lambda s, _: sum(map(is_melee, attacks_of(s.game.rules, s.who))),
        secret="own stat block",
    ),
    "enemy_adjacent": Fact("an enemy is adjacent", lambda s, _: len(s.enemies(FEET_PER_SQUARE))),
    "in_enemy_reach": Fact("it is within an enemy's reach", lambda s, _: len(s.enemies())),
    "earlier_attacks": Fact("it has already attacked this turn", lambda s, _: s.deed.earlier),
    "can_wield": Fact(
        "it meets the requirement of a melee weapon",
        lambda s, _: any(
            is_melee(a) and a.requires <= _flag(s, s.who, s.game.rules.attack.requirement)
            for a in attacks_of(s.game.rules, s.who)
        ),
        secret="own stat block",
    ),
    "can_fly": Fact("it can fly", lambda s, _: bool(s.who.speeds.get("fly")), secret="own stat block"),
    "past_range": Fact(
        "the target is past the attack's range",
        lambda s, _: s.range and max(0, math.ceil((s.feet - s.range) / FEET_PER_SQUARE)),
    ),
    "down": Fact("it has no hit points", lambda s, _: s.who.hp <= 0),
    "critical": Fact("the blow is a critical hit", lambda s, _: s.critical),
    "squeezing": Fact("it is squeezing", lambda s, _: s.who.squeezing),
    "slowed": Fact("its movement is halved or worse", lambda s, _: _slowed(s)),
    "flying": Fact("it is in the air", lambda s, _: s.who.elevation > 0),
    "riding": Fact("it is riding", lambda s, _: mount_of(s.game, s.who) is not None),
    "holding": Fact("it is holding someone", lambda s, _: len(held_by(s.game, s.who))),
    "busy": Fact(
        "it is in the middle of an action", lambda s, _: any(under.deed.who == s.who.id for under in s.fight.underway)
    ),
    "shifted": Fact("it is in another shape", lambda s, _: s.who.true_form is not None, secret="own stat block"),
    "owns_area": Fact(
        "it has an area on the map",
        lambda s, _: any(a.owner == s.who.id and a.area.at is not None for a in s.game.scene.areas),
    ),
    "untouched": Fact(
        "it has not yet done anything this turn", lambda s, _: not s.who.so_far.moved and not s.who.so_far.acted
    ),
    "tag": _of_attack("the attack is {}", lambda s, attack, tag: tag in attack.tags, "tag", secret="own stat block"),
    "type": _of_attack(
        "the attack deals {} damage",
        lambda s, attack, kind: kind in types_in(attack.damage_type),
        "damage type",
        secret="own stat block",
    ),
    "against_defence": _of_attack("the roll is made with one of its attacks", lambda s, attack, _: True),
    "melee": _of_attack("it is a melee attack", lambda s, attack, _: is_melee(attack)),
    "ranged": _of_attack("it is a ranged attack", lambda s, attack, _: attack.range > 0),
    "range_increments": _of_attack(
        "the target is past the first range increment",
        lambda s, _, __: s.range and max(0, math.ceil(s.feet / s.range) - 1),
    ),
    "under_requirement": _of_attack(
        "it falls short of what the weapon requires",
        lambda s, attack, _: attack.requires > _flag(s, s.who, s.game.rules.attack.requirement),
        secret="own stat block",
    ),
    "target": _of_target(
        "the target is {}", lambda s, target, name: condition_level(s.game.rules, target, name), "condition"
    ),
    "source": _of_target(
        "it is {} because of the target",
        lambda s, target, name: any(c.name == name and c.source in (target.id, None) for c in s.who.conditions),
        "condition",
    ),
    "target_field": _of_target(
        "the target has {}", lambda s, target, key: _flag(s, target, key), "field", secret="target's stat block"
    ),
    "flanked": _of_target(
        "it flanks the target in melee",
        lambda s, _, __: s.attack is not None and is_melee(s.attack) and s.flank is not None,
    ),
    "caused": _of_target(
        "the target has made it {}",
        lambda s, target, name: any(c.name == name and c.source == target.id for c in s.who.conditions),
        "condition",
    ),
    "cover": _of_target("the target has {} cover", lambda s, _, grade: s.cover.grade == grade, "cover"),
    "adjacent": _of_target("the target is adjacent", lambda s, _, __: s.feet <= FEET_PER_SQUARE),
    "ally": _of_target("the target is an ally", lambda s, target, _: not target.opposes(s.who)),
    "flanking": _of_target("it flanks the target", lambda s, _, __: s.flank is not None),
    "darkness": _of_target(
        "the target is in darkness", lambda s, target, _: light_for(s.game, s.who, target) == "dark", secret="own eyes"
    ),
    "target_unseen": _of_target(
        "it can't see the target", lambda s, target, _: not sees(s.game, s.who, target), secret="own eyes"
    ),
    "unseen_by_target": _of_target(
        "the target can't see it", lambda s, target, _: not sees(s.game, target, s.who), secret="target's eyes"
    ),
    "high_ground": _of_target(
        "it stands higher than the target",
        lambda s, target, _: altitude(s.game.scene, s.who) - altitude(s.game.scene, target) >= FEET_PER_SQUARE,
    ),
    "larger": _of_target(
        "the target is larger", lambda s, target, _: max(0, SIZES.index(target.size) - SIZES.index(s.who.size))
    ),
    "smaller": _of_target(
        "the target is smaller", lambda s, target, _: max(0, SIZES.index(s.who.size) - SIZES.index(target.size))
    ),
    "target_resists": _of_target(
        "the target resists this damage",
        lambda s, target, _: _susceptible(s, target, "resist"),
        secret="target's stat block",
    ),
    "target_vulnerable": _of_target(
        "the target is vulnerable to this damage",
        lambda s, target, _: _susceptible(s, target, "vulnerable"),
        secret="target's stat block",
    ),
    "target_helpless": _of_target(
        "the target can't act", lambda s, target, _: not traits(s.game.rules, target).can_act
    ),
    "target_down": _of_target("the target has no hit points", lambda s, target, _: target.hp <= 0),
    "target_follows": _of_target(
        "the target is its mount or its summon", lambda s, target, _: leaders(s.game).get(target.id) == s.who.id
    ),
    "target_summoned": _of_target("the target is its summon", lambda s, target, _: target.summoner == s.who.id),
    "target_declared": _of_target(
        "the target has announced an attack",
        lambda s, target, _: any(deed.who == target.id for deed in s.fight.declared),
    ),
    "target_threatened": _of_target(
        "an attack on the target has been announced",
        lambda s, target, _: any(d.target == target.id and not d.area for d in s.fight.declared),
    ),
    "target_waiting": _of_target(
        "the target's turn is still to come",
        lambda s, t, _: find(s.fight.order, t.id) is not None and t.id not in s.fight.done + s.fight.acting,
    ),
}
