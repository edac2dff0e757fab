"""Facts about one creature. `target.FACT` asks any of them of the target."""

import math
import re
from typing import TYPE_CHECKING

from vtt.combat.conditions.bonds import held_by, holders_of, mount_of
from vtt.combat.facts.fact import Fact, field_count
from vtt.geometry.squares import FEET_PER_SQUARE, squares_at
from vtt.limits import FEET
from vtt.model.abilities import counts_for
from vtt.model.conditions import causes, immunities
from vtt.model.creature import Creature
from vtt.model.floors import everyone
from vtt.model.gear import IN_HAND, NAMELESS, in_hand, is_item, is_melee, weapon_state
from vtt.model.record import find
from vtt.model.stats import condition_level, field_value, guarding_weapon
from vtt.model.traits import Traits, base_speed, traits
from vtt.rules.grid import SIZES
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.areas.origin import cover_against
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.tactics.ground import ground
from vtt.tactics.movement.handholds import has_handholds
from vtt.tactics.movement.space import crowding
from vtt.tactics.sight.light import light_at
from vtt.tactics.sight.sees import eye_points, in_line_of_sight, sees

if TYPE_CHECKING:
    from vtt.combat.facts.situation import Situation

GEAR_STATES = ("broken", "dropped", "stowed", "unloaded")
_ENEMIES_ASKED = 6


def _now(s: "Situation") -> Traits:
    return traits(s.game.rules, s.who)


def _has(s: "Situation", name: str) -> int:
    """A cause that is meant for another action doesn't count."""
    if s.who.conditions and any(c.only for c in s.who.conditions):
        counted = tuple(c for c in s.who.conditions if counts_for(s.game.rules, c.only, s.use.action, s.ability))
        return condition_level(s.game.rules, s.who.but(conditions=counted), name)
    return condition_level(s.game.rules, s.who, name)


def _on_rough_ground(s: "Situation") -> bool:
    now, floor = _now(s), ground(s.game.scene)
    return not now.flying and any(
        floor.difficult[y, x] or (floor.water[y, x] and not now.swims) or (floor.climb[y, x] and not now.climbs)
        for x, y in s.who.squares
    )


def _slowed(s: "Situation") -> bool:
    now, rules = _now(s), s.game.rules
    halved = now.speed * 2 <= base_speed(rules, s.who) or now.crawling or s.who.squeezing
    return halved or _on_rough_ground(s) or (rules.movement.drag_cost > 1 and bool(held_by(s.game, s.who)))


def _covered(s: "Situation", grade: str) -> bool:
    """From an area's origin, or else from the target, or else from any of the nearest enemies."""
    if s.area:
        return (s.covered or cover_against(s.game, s.area, [s.who])[s.who.id]) == grade
    if s.target:
        return cover(s.game, s.target, s.who).grade == grade
    if s.use.action in s.game.rules.saves:
        return False  # what it saves against comes from nowhere
    others = [c for c in s.game.scene.creatures if c.opposes(s.who) and c.hp > 0]
    nearest = sorted(others, key=lambda other: math.dist(other.centre, s.who.centre))[:_ENEMIES_ASKED]
    return any(cover(s.game, other, s.who).grade == grade for other in nearest)


def _can_wield(s: "Situation") -> bool:
    if not s.who.attacks:
        return s.who.gear.get(NAMELESS, IN_HAND).in_hand
    return guarding_weapon(s.game.rules, s.who) is not None


def _is_of_type(s: "Situation", word: str) -> bool:
    return word in re.findall(r"\w+", str(field_value(s.game.rules, s.who, s.game.rules.damage.nature_field)).lower())


def _sees_source(s: "Situation", name: str) -> bool:
    """Or nobody is named as that."""
    scene, ids = s.game.scene, [c.source for c, _ in causes(s.game.rules, s.who) if c.name == name]
    sources = (find(scene.creatures, id) for id in ids)
    return any(each is None or in_line_of_sight(scene, eye_points(scene, s.who), each) for each in sources)


def _suffered(s: "Situation", kind: str) -> int:
    """Of that type, or "any", or all that the other party has dealt if it is "their"."""
    hurts, other = s.fight.so_far(s.who.id).hurt, s.target.id if s.target else None
    return sum(
        hurt.amount for hurt in hurts if kind in (hurt.type, "any") or (kind == "their" and hurt.source == other)
    )


def _gear(s: "Situation", state: str) -> int:
    states = (gear for key, gear in s.who.gear.items() if key not in s.who.abilities)
    return sum(gear.place == state or getattr(gear, state, False) is True for gear in states)


def _wields(s: "Situation", name: str) -> bool:
    marked = {condition.weapon for condition in s.who.conditions if condition.name == name}
    return any(s.who.attacks[place].name in marked for place in in_hand(s.who))


def _own_turn(s: "Situation") -> bool:
    """Or it would be, if it acted now."""
    fight = s.game.scene.fight
    return fight is None or s.who.id in fight.acting or (not fight.acting and s.who.id not in fight.done)


def _gave(s: "Situation", name: str) -> int:
    bearers = (causes(s.game.rules, other) for other in everyone(s.game) if other.conditions)
    return sum(any(c.name == name and c.source == s.who.id for c, _ in each) for each in bearers)


def _is_immune(s: "Situation", name: str) -> bool:
    return name in s.who.immune or any(name in immunities(rule) for _, rule in causes(s.game.rules, s.who))


def _in_area(s: "Situation", name: str) -> bool:
    makers = {(c.maker, c.by) for c in s.who.conditions if c.name == name}
    areas = (placed for placed in s.game.scene.areas if (placed.owner, placed.by) in makers)
    return any(s.who.id in area_ruling(s.game, placed.area).caught for placed in areas)


def _area_feet(s: "Situation") -> float:
    """A middle that lies on grid lines is as far off as the furthest square beside it."""
    middles = (squares_at(a.area.at) for a in s.game.scene.areas if a.owner == s.who.id and a.area.at)
    return min((max(distance(s.game, s.who, Creature(0, "", at)) for at in each) for each in middles), default=FEET)


def _sustains(s: "Situation") -> bool:
    scene = s.game.scene
    return bool(s.who.abilities or s.who.true_form) and (
        any(area.by and area.owner == s.who.id for area in scene.areas)
        or any(c.maker == s.who.id for other in scene.creatures for c in other.conditions)
    )


OF_CREATURE: dict[str, Fact] = {
    "self": Fact("it is {}", _has, "condition"),
    "field": Fact("it has {}", lambda s, key: field_count(s, s.who, key), "field", "own stat block"),
    "side": Fact("its side is {}", lambda s, side: s.who.side == side, "side"),
    "is": Fact("its type is {}", _is_of_type, "word", "own stat block"),
    "at_most": Fact("it is {} or smaller", lambda s, size: size in SIZES[SIZES.index(s.who.size) :], "size"),
    "hp": Fact(
        "it has hit points", lambda s, _: s.who.hp, secret="own stat block", many="it has {n} hit points or more"
    ),
    "hurt": Fact("it is missing hit points", lambda s, _: s.who.hp < s.who.max_hp),
    "temp_hp": Fact("it has temporary hit points", lambda s, _: s.who.temp_hp, secret="own stat block"),
    "bloodied": Fact("it is bloodied", lambda s, _: s.who.hp * 2 <= s.who.max_hp),
    "light": Fact("it stands in {} light", lambda s, level: light_at(s.game, s.who.at) == level, "word"),
    "in_water": Fact("it is in water", lambda s, _: _now(s).swimming or ground(s.game.scene).water[s.who.at[::-1]]),
    "watched": Fact(
        "an adjacent enemy sees it",
        lambda s, _: sum(sees(s.game, enemy, s.who) for enemy in s.enemies(FEET_PER_SQUARE)),
        secret="target's eyes",
    ),
    "sees_source": Fact("it has a line of sight to whoever made it {}", _sees_source, "condition"),
    "first_round": Fact("it is the first round", lambda s, _: s.game.scene.fight is not None and s.fight.round == 1),
    "used": Fact("it has used {} in this turn", lambda s, name: name in s.fight.so_far(s.who.id).used, "word"),
    "suffered": Fact("it has taken {} damage in this turn", _suffered, "word"),
    "immune": Fact("it can't be {}", _is_immune, "word", "own stat block"),
    "left": Fact("it has its {} left", lambda s, key: s.who.pools.get(key, 0) or not s.count("in_fight"), "word"),
    "can_react": Fact("it is able to react", lambda s, _: _now(s).can_react),
    "in_area": Fact("it is in the area that made it {}", _in_area, "condition"),
    "area_feet": Fact("it is away from its area", lambda s, _: _area_feet(s), many="its area is {n} ft away or more"),
    "gear": Fact("it has gear that is {}", _gear, "gear"),
    "wields": Fact("it holds the weapon that goes with {}", _wields, "condition"),
    "armed": Fact(
        "it holds a weapon", lambda s, _: sum(is_item(s.who.attacks[n]) for n in in_hand(s.who)), None, "own stat block"
    ),
    "melee_attacks": Fact(
        "it has enough melee weapons",
        lambda s, _: (
            sum(is_melee(a) and weapon_state(s.who, n).in_hand for n, a in enumerate(s.who.attacks))
            or not s.who.attacks
        ),
        secret="own stat block",
    ),
    "can_wield": Fact("it holds a melee weapon that it can wield", lambda s, _: _can_wield(s), None, "own stat block"),
    "free_hand": Fact("it has a hand free", lambda s, _: s.free_hands, secret="own stat block"),
    "can_fly": Fact("it can fly", lambda s, _: _now(s).flies, secret="own stat block"),
    "can_swim": Fact("it is at home in water", lambda s, _: _now(s).swims, secret="own stat block"),
    "drained": Fact("it has taken damage to a stat", lambda s, _: len(s.who.drained), secret="own stat block"),
    "shifted": Fact("it is in another shape", lambda s, _: s.who.true_form is not None, secret="own stat block"),
    "lit": Fact("it carries a light", lambda s, _: s.who.light is not None),
    "down": Fact("it has no hit points", lambda s, _: s.who.hp <= 0),
    "helpless": Fact("it can't act", lambda s, _: not _now(s).can_act),
    "blind": Fact("it can't see", lambda s, _: _now(s).blind),
    "speed": Fact(
        "it can walk",
        lambda s, _: traits(s.game.rules, s.who.but(afloat=False, elevation=0)).speed,
        secret="own stat block",
        many="its speed is {n} or more",
    ),
    "immobile": Fact("it can't move", lambda s, _: not _now(s).speed),
    "slowed": Fact("its movement is halved or worse", lambda s, _: _slowed(s)),
    "squeezing": Fact("it is squeezing", lambda s, _: s.who.squeezing),
    "sharing": Fact("it shares its space", lambda s, _: len(crowding(s.game, s.who))),
    "rough_ground": Fact("it stands on difficult ground", lambda s, _: _on_rough_ground(s)),
    "flying": Fact("it is in the air", lambda s, _: s.who.elevation > 0),
    "supported": Fact(
        "it is carried, or has something to cling to",
        lambda s, _: s.who.carried_by is not None or bool(holders_of(s.game, s.who)) or has_handholds(s.game, s.who),
    ),
    "riding": Fact("it is riding", lambda s, _: mount_of(s.game, s.who) is not None),
    "holding": Fact(
        "it is holding someone", lambda s, _: len(held_by(s.game, s.who)), many="it is holding {n} creatures"
    ),
    "gave": Fact("it has made someone {}", _gave, "condition", many="it has done that to {n} creatures"),
    "concealed": Fact("it is hidden from someone", lambda s, _: len(s.who.detection)),
    "covered": Fact("it has {} cover", _covered, "cover"),
    "enemy_adjacent": Fact("an enemy is adjacent to it", lambda s, _: len(s.enemies(FEET_PER_SQUARE))),
    "in_enemy_reach": Fact("it is within an enemy's reach", lambda s, _: len(s.enemies())),
    "owns_area": Fact(
        "it has an area on the map",
        lambda s, _: any(a.owner == s.who.id and a.area.at is not None for a in s.game.scene.areas),
    ),
    "sustains": Fact("it has an effect that lasts", lambda s, _: _sustains(s), secret="own stat block"),
    "in_fight": Fact("it is in a fight", lambda s, _: any(slot.id == s.who.id for slot in s.fight.order)),
    "own_turn": Fact("it is taking its turn", lambda s, _: _own_turn(s)),
    "untouched": Fact(
        "it has not yet done anything this turn", lambda s, _: not s.who.so_far.moved and not s.who.so_far.acted
    ),
    "moved": Fact("it has moved this turn", lambda s, _: s.who.so_far.moved),
    "busy": Fact(
        "it is in the middle of an action", lambda s, _: any(under.use.who == s.who.id for under in s.fight.underway)
    ),
}
