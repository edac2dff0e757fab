"""Facts about a creature and its target."""

from typing import TYPE_CHECKING

from vtt.combat.conditions.bonds import leaders
from vtt.combat.facts.fact import Fact, of_target
from vtt.combat.facts.of_use import damage_types
from vtt.combat.harm.defences import susceptible
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.conditions import causes
from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.model.traits import hostile, reach_of, traits
from vtt.rules.grid import SIZES
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.tactics.ground import altitude
from vtt.tactics.reach import in_reach
from vtt.tactics.sight.light import light_for
from vtt.tactics.sight.sees import sees, senses_on
from vtt.tactics.sight.veils import has_veils, lies_between, veil_between

if TYPE_CHECKING:
    from vtt.combat.facts.situation import Situation


def _susceptible(s: "Situation", target: Creature, how: str) -> bool:
    kinds = damage_types(s.ability) if s.ability else []
    return any(susceptible(s.game.rules, target, how, kind) is not None for kind in kinds)


def _sources(s: "Situation", name: str) -> list[int | None]:
    return [condition.source for condition, _ in causes(s.game.rules, s.who) if condition.name == name]


def _nearer_enemy(s: "Situation") -> bool:
    """One that it could get at."""
    enemies = (c for c in s.game.scene.creatures if hostile(s.game.rules, s.who, c) and c.hp > 0 and not c.hidden)
    near = (c for c in enemies if apart(s.who, c) * FEET_PER_SQUARE < s.feet and distance(s.game, s.who, c) < s.feet)
    return any(cover(s.game, s.who, c).grade != "total" and not traits(s.game.rules, c).gone for c in near)


def _ally_beside(s: "Situation", target: Creature, _: str) -> int:
    """Those that can act."""
    near = (c for c in s.game.scene.creatures if apart(c, target) <= 1 and c.id not in (s.who.id, target.id))
    allies = (c for c in near if not c.opposes(s.who) and traits(s.game.rules, c).can_act)
    return sum(distance(s.game, ally, target) <= FEET_PER_SQUARE for ally in allies)


def _source_beside(s: "Situation", target: Creature, name: str) -> bool:
    sources = (find(s.game.scene.creatures, id) for id in _sources(s, name))
    return any(each is None or distance(s.game, each, target) <= FEET_PER_SQUARE for each in sources)


def _senses(s: "Situation", target: Creature, sense: str) -> bool:
    return sense in senses_on(s.game, s.who, target)


def _crosses(s: "Situation", target: Creature, tag: str) -> bool:
    tagged = (placed for placed in s.game.scene.areas if placed.ability and tag in placed.ability.tags)
    return any(lies_between(area_ruling(s.game, p.area).squares, s.who.squares, target.squares) for p in tagged)


def _area_squares(s: "Situation") -> frozenset[Square]:
    return frozenset(area_ruling(s.game, s.use.area).squares if s.use.area else ())


def _wholly_inside(s: "Situation", target: Creature, _: str) -> bool:
    return target.span == 1 or _area_squares(s).issuperset(target.squares)


def _area_veiled(s: "Situation", target: Creature, _: str) -> bool:
    if not (has_veils(s.game.scene) and (squares := tuple(_area_squares(s)))):
        return False
    pierces = not {"truesight", "see_in_darkness"}.isdisjoint(senses_on(s.game, target, target))
    return bool(veil_between(s.game.scene, target.squares, squares, pierces_dark=pierces))


def _spurns(s: "Situation", target: Creature, name: str) -> bool:
    sources = _sources(s, name)
    standing = (c for id in sources if (c := find(s.game.scene.creatures, id)) and c.hp > 0)
    return target.id not in sources and any(not s.at(other).why_out_of_reach("") for other in standing)


OF_TARGET: dict[str, Fact] = {
    "source": of_target(
        "it is {} because of the target", lambda s, t, name: bool({t.id, None} & set(_sources(s, name))), "condition"
    ),
    "caused": of_target("the target has made it {}", lambda s, t, name: t.id in _sources(s, name), "condition"),
    "made": of_target("it has made the target {}", lambda s, t, name: s.who.id in _sources(s.of(t), name), "condition"),
    "ally_beside": of_target("an ally of its own is beside the target", _ally_beside),
    "source_beside": of_target("whoever made it {} is beside the target", _source_beside, "condition"),
    "distance": of_target("the target is some way off", lambda s, _, __: s.feet)._replace(
        many="the target is {n} ft away or more"
    ),
    "charged": of_target("it has just run at the target", lambda s, _, __: s.charge)._replace(
        many="it has just come {n} ft or more straight at the target"
    ),
    "target_light": of_target(
        "to its eyes the target is in {} light",
        lambda s, t, level: light_for(s.game, s.who, t) == level,
        "word",
        "own eyes",
    ),
    "senses": of_target("it has the target within its {}", _senses, "word", "own stat block"),
    "sensed": of_target(
        "the target has it within its {}", lambda s, t, w: _senses(s.of(t), s.who, w), "word", "target's stat block"
    ),
    "same_space": of_target("it is in the target's space", lambda s, target, _: not apart(s.who, target)),
    "crosses": of_target("a {} area lies between it and the target", _crosses, "word"),
    "wholly_inside": of_target("all of the target is in the area", _wholly_inside),
    "area_veiled": of_target("fog or darkness hides the area from the target", _area_veiled, secret="target's eyes"),
    "spurns": of_target("it could get at another who has made it {}", _spurns, "condition"),
    "nearer_enemy": of_target("another enemy is nearer", lambda s, _, __: _nearer_enemy(s)),
    "cover": of_target("the target has {} cover", lambda s, _, grade: s.cover.grade == grade, "cover"),
    "adjacent": of_target("the target is adjacent", lambda s, _, __: s.feet <= FEET_PER_SQUARE),
    "within_reach": of_target(
        "the target is within its reach", lambda s, t, _: in_reach(s.game, s.body, t, reach_of(s.game.rules, s.who))
    ),
    "other": of_target("the target is another creature", lambda s, target, _: target.id != s.who.id),
    "ally": of_target("the target is an ally", lambda s, target, _: not hostile(s.game.rules, target, s.who)),
    "flanking": of_target("it flanks the target", lambda s, _, __: s.flank is not None),
    "flanked": of_target(
        "it flanks the target in melee",
        lambda s, _, __: s.ability is not None and s.ability.attack == "melee" and s.flank is not None,
    ),
    "darkness": of_target(
        "the target is in darkness", lambda s, target, _: light_for(s.game, s.who, target) == "dark", secret="own eyes"
    ),
    "target_unseen": of_target(
        "it can't see the target",
        lambda s, target, _: (
            not sees(s.game, s.who.but(at=s.viewpoint.at) if s.viewpoint is not s.body else s.who, target)
        ),
        secret="own eyes",
    ),
    "unseen_by_target": of_target(
        "the target can't see it",
        lambda s, target, _: s.who.hidden or not sees(s.game, target, s.who),
        secret="target's eyes",
    ),
    "high_ground": of_target(
        "it stands higher than the target",
        lambda s, target, _: altitude(s.game.scene, s.who) - altitude(s.game.scene, target) >= FEET_PER_SQUARE,
    ),
    "larger": of_target(
        "the target is larger", lambda s, target, _: max(0, SIZES.index(target.size) - SIZES.index(s.who.size))
    )._replace(many="the target is {n} or more sizes larger"),
    "smaller": of_target(
        "the target is smaller", lambda s, target, _: max(0, SIZES.index(s.who.size) - SIZES.index(target.size))
    )._replace(many="the target is {n} or more sizes smaller"),
    "target_resists": of_target(
        "the target resists this damage", lambda s, t, _: _susceptible(s, t, "resist"), secret="target's stat block"
    ),
    "target_vulnerable": of_target(
        "the target is vulnerable to this damage",
        lambda s, target, _: _susceptible(s, target, "vulnerable"),
        secret="target's stat block",
    ),
    "target_follows": of_target(
        "the target is its mount or its summon", lambda s, target, _: leaders(s.game).get(target.id) == s.who.id
    ),
    "target_summoned": of_target("the target is its summon", lambda s, target, _: target.summoner == s.who.id),
    "target_declared": of_target(
        "the target has announced an attack", lambda s, target, _: any(use.who == target.id for use in s.fight.declared)
    ),
    "target_threatened": of_target(
        "an attack on the target has been announced",
        lambda s, target, _: any(target.id in use.aimed_at for use in s.fight.declared),
    ),
    "target_waiting": of_target(
        "the target's turn is still to come",
        lambda s, t, _: find(s.fight.order, t.id) is not None and t.id not in s.fight.done + s.fight.acting,
    ),
}
