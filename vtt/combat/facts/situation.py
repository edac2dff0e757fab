"""The facts that a ruleset's `when` and `requires` ask about, worked out from the map."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.conditions.bonds import held_by, leaders, mount_of
from vtt.combat.harm.defences import susceptible, types_in
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Attack, Creature
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import condition_level, field_value, number
from vtt.model.tasks import Deed
from vtt.model.traits import attacks_of, base_speed, held, is_melee, traits
from vtt.rules.effects import Effect
from vtt.rules.facts import alternatives, question
from vtt.rules.grid import SIZES
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.tactics.flanking import flank
from vtt.tactics.ground import altitude, ground
from vtt.tactics.reach import in_reach
from vtt.tactics.rulings import Cover, Flank
from vtt.tactics.sight.light import light_for
from vtt.tactics.sight.sees import sees

_NO_DEED = Deed(0, "")
_ENEMIES_ASKED = 6


class Situation(Struct, frozen=True, eq=False, dict=True):
    """`attack` is the one that `who` makes or, for a defence, the one that `target` makes against it."""

    game: Game
    who: Creature
    target: Creature | None = None
    attack: Attack | None = None
    deed: Deed = _NO_DEED
    critical: bool = False

    def within(self, game: Game) -> "Situation":
        """The same creatures as another game has them."""
        target = self.target and (find(game.scene.creatures, self.target.id) or self.target)
        return Situation(game, game.scene.creature(self.who.id), target, self.attack, self.deed, self.critical)

    def count(self, text: str) -> int:
        for facts in alternatives(text):
            if all(map(self._count, facts[1:])) and (count := self._count(facts[0])):
                return count
        return 0

    def _count(self, text: str) -> int:
        asked = question(text)
        if asked is None:
            return 0
        if asked.fact in _OF_TARGET:
            count = int(_OF_TARGET[asked.fact](self, self.target, asked.about)) if self.target else 0
        elif asked.fact in _OF_ATTACK:
            count = int(_OF_ATTACK[asked.fact](self, self.attack, asked.about)) if self.attack else 0
        else:
            count = int(_OF_SELF[asked.fact](self, asked.about))
        return int(count < asked.least) if asked.negated else (count if count >= asked.least else 0)

    def holds(self, facts: Iterable[str]) -> bool:
        return all(self.count(fact) for fact in facts)

    def unmet(self, facts: Iterable[str]) -> str:
        """Why the first of these that doesn't hold fails. Those about a target wait until there is one."""
        for text in facts:
            asked = [q for some in alternatives(text) for q in map(question, some) if q]
            if asked and (self.target or all(q.fact not in _OF_TARGET for q in asked)) and not self.count(text):
                barred = (q.about for q in asked if q.fact == "self" and q.negated and q.least == 1)
                if own := next((name for name in barred if self.count(f"self:{name}")), ""):
                    return self._because_of(own)
                if all(q.negated for q in asked):
                    return f"not when {' and '.join(q.clause for q in asked)}"
                return f"only when {' or '.join(q.clause for q in asked if not q.negated)}"
        return ""

    def _because_of(self, condition: str) -> str:
        rule = self.game.rules.conditions.get(condition)
        state = f"{self.who.name} {'has' if rule and rule.noun else 'is'} {condition}"
        return f"{state}. {rule.text.rstrip('.')}" if rule and rule.text else state

    def chosen(self, effects: Iterable[Effect]) -> list[Effect]:
        """The effects whose `when` holds now, to be applied later whatever has changed by then."""
        return [replace(effect, when=()) for effect in effects if self.holds(effect.when)]

    def reason(self, facts: Iterable[str]) -> str:
        """What makes these facts hold, in the map's own words where it has any."""
        true = (next((some for some in alternatives(text) if self.holds(some)), []) for text in facts)
        asked = [q for some in true for q in map(question, some) if q and not q.negated and q.fact != "against_defence"]
        if any(q.fact == "cover" for q in asked) and self.cover.why:
            return " ".join(self.cover.why)
        if any(q.fact in ("flanking", "flanked") for q in asked) and self.flank:
            return f"With {self.game.scene.creature(self.flank.ally).name} on the far side."
        text = " and ".join(q.clause for q in asked)
        return f"{text[:1].upper()}{text[1:]}." if text else "It applies here."

    @property
    def body(self) -> Creature:
        """What it is measured from: a rider fills its mount's space."""
        mount = mount_of(self.game, self.who)
        return mount if mount and mount != self.target else self.who

    @cached_property
    def feet(self) -> float:
        aim = self.target or (self.deed.square and Creature(0, "", self.deed.square))
        return distance(self.game, self.body, aim) if aim else 0

    @cached_property
    def cover(self) -> Cover:
        return cover(self.game, self.body, self.target) if self.target else Cover("none")

    @cached_property
    def flank(self) -> Flank | None:
        return flank(self.game, self.who, self.target) if self.target else None

    @property
    def fight(self) -> Fight:
        return self.game.scene.fight or Fight()

    @property
    def range(self) -> int:
        """The attack's range, less any bands that a condition takes off."""
        feet, rules = self.attack.range if self.attack else 0, self.game.rules
        if self.deed.square and self.deed.action in rules.actions:
            return number(rules, self.who, rules.actions[self.deed.action].range)
        for _ in range(sum(rule.range_bands for _, rule in held(rules, self.who)) if feet else 0):
            feet = max((band for band in rules.attack.range_bands if 0 < band < feet), default=feet)
        return feet

    @property
    def wielded(self) -> list[int]:
        """The attacks that the deed strikes with, by their places."""
        action = self.game.rules.actions.get(self.deed.action)
        variant = action.variants.get(self.deed.variant) if action else None
        first = self.deed.weapon or 0
        others = [i for i, a in enumerate(attacks_of(self.game.rules, self.who)) if i != first and is_melee(a)]
        return [first, *others][: max(1, variant.weapons) if variant else 1]

    def enemies(self, feet: int | None = None) -> list[Creature]:
        """Enemies able to act that have it within so many feet, or else within their melee reach."""
        found = []
        for other in self.game.scene.creatures:
            if other.opposes(self.who) and (now := traits(self.game.rules, other)).can_act:
                gap = max(abs(a - b) for a, b in zip(other.at, self.who.at, strict=True)) - other.span - self.who.span
                near = gap * FEET_PER_SQUARE < (feet or now.reach)
                if near and (feet or now.threatens) and in_reach(self.game, other, self.who, feet):
                    found.append(other)
        return found


def situation_of(game: Game, deed: Deed, *, critical: bool = False) -> Situation:
    who = game.scene.creature(deed.who)
    attacks = attacks_of(game.rules, who)
    attack = None
    if deed.weapon is not None and 0 <= deed.weapon < len(attacks):
        attack = attacks[Situation(game, who, deed=deed).wielded[: deed.struck + 1][-1] if deed.struck else deed.weapon]
    return Situation(game, who, find(game.scene.creatures, deed.target), attack, deed, critical)


def _slowed(s: Situation) -> bool:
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


def _covered(s: Situation, grade: str) -> bool:
    """From the target if there is one, or else from any of the nearest enemies."""
    others = [s.target] if s.target else [c for c in s.game.scene.creatures if c.opposes(s.who) and c.hp > 0]
    nearest = sorted(others, key=lambda other: math.dist(other.centre, s.who.centre))[:_ENEMIES_ASKED]
    return any(cover(s.game, other, s.who).grade == grade for other in nearest)


def _wielded(s: Situation, tag: str) -> list[bool]:
    attacks = attacks_of(s.game.rules, s.who)
    return [tag in attacks[index].tags for index in s.wielded if index < len(attacks)]


def _flag(s: Situation, key: str) -> int:
    value = field_value(s.game.rules, s.who, key)
    return bool(value) if isinstance(value, str) else max(0, value)


def _susceptible(s: Situation, target: Creature, how: str) -> bool:
    kinds = types_in(s.attack.damage_type) if s.attack else []
    return any(susceptible(s.game.rules, target, how, kind) is not None for kind in kinds)


_OF_SELF: dict[str, Callable[[Situation, str], float]] = {
    "self": lambda s, name: condition_level(s.game.rules, s.who, name),
    "field": _flag,
    "side": lambda s, side: s.who.side == side,
    "action": lambda s, key: s.deed.action == key,
    "variant": lambda s, key: s.deed.variant == key,
    "wielded": lambda s, tag: sum(_wielded(s, tag)),
    "wielded_not": lambda s, tag: _wielded(s, tag).count(False),
    "covered": _covered,
    "melee_attacks": lambda s, _: sum(map(is_melee, attacks_of(s.game.rules, s.who))),
    "enemy_adjacent": lambda s, _: len(s.enemies(FEET_PER_SQUARE)),
    "in_enemy_reach": lambda s, _: len(s.enemies()),
    "earlier_attacks": lambda s, _: s.deed.earlier,
    "can_wield": lambda s, _: any(
        is_melee(a) and a.requires <= _flag(s, s.game.rules.attack.requirement) for a in attacks_of(s.game.rules, s.who)
    ),
    "can_fly": lambda s, _: bool(s.who.speeds.get("fly")),
    "past_range": lambda s, _: s.range and max(0, math.ceil((s.feet - s.range) / FEET_PER_SQUARE)),
    "down": lambda s, _: s.who.hp <= 0,
    "critical": lambda s, _: s.critical,
    "squeezing": lambda s, _: s.who.squeezing,
    "slowed": lambda s, _: _slowed(s),
    "flying": lambda s, _: s.who.elevation > 0,
    "riding": lambda s, _: mount_of(s.game, s.who) is not None,
    "holding": lambda s, _: len(held_by(s.game, s.who)),
    "busy": lambda s, _: any(under.deed.who == s.who.id for under in s.fight.underway),
    "shifted": lambda s, _: s.who.true_form is not None,
    "owns_area": lambda s, _: any(a.owner == s.who.id and a.area.at is not None for a in s.game.scene.areas),
    "untouched": lambda s, _: not s.who.so_far.moved and not s.who.so_far.acted,
}

_OF_ATTACK: dict[str, Callable[[Situation, Attack, str], float]] = {
    "tag": lambda s, attack, tag: tag in attack.tags,
    "type": lambda s, attack, kind: kind in types_in(attack.damage_type),
    "against_defence": lambda s, attack, _: True,
    "melee": lambda s, attack, _: is_melee(attack),
    "ranged": lambda s, attack, _: attack.range > 0,
    "range_increments": lambda s, _, __: s.range and max(0, math.ceil(s.feet / s.range) - 1),
    "under_requirement": lambda s, attack, _: attack.requires > _flag(s, s.game.rules.attack.requirement),
}

_OF_TARGET: dict[str, Callable[[Situation, Creature, str], float]] = {
    "target": lambda s, target, name: condition_level(s.game.rules, target, name),
    "source": lambda s, target, name: any(c.name == name and c.source in (target.id, None) for c in s.who.conditions),
    "target_field": lambda s, target, key: _flag(Situation(s.game, target), key),
    "flanked": lambda s, _, __: s.attack is not None and is_melee(s.attack) and s.flank is not None,
    "caused": lambda s, target, name: any(c.name == name and c.source == target.id for c in s.who.conditions),
    "cover": lambda s, _, grade: s.cover.grade == grade,
    "adjacent": lambda s, _, __: s.feet <= FEET_PER_SQUARE,
    "ally": lambda s, target, _: not target.opposes(s.who),
    "flanking": lambda s, _, __: s.flank is not None,
    "darkness": lambda s, target, _: light_for(s.game, s.who, target) == "dark",
    "target_unseen": lambda s, target, _: not sees(s.game, s.who, target),
    "unseen_by_target": lambda s, target, _: not sees(s.game, target, s.who),
    "high_ground": lambda s, target, _: (
        altitude(s.game.scene, s.who) - altitude(s.game.scene, target) >= FEET_PER_SQUARE
    ),
    "larger": lambda s, target, _: max(0, SIZES.index(target.size) - SIZES.index(s.who.size)),
    "smaller": lambda s, target, _: max(0, SIZES.index(s.who.size) - SIZES.index(target.size)),
    "target_resists": lambda s, target, _: _susceptible(s, target, "resist"),
    "target_vulnerable": lambda s, target, _: _susceptible(s, target, "vulnerable"),
    "target_helpless": lambda s, target, _: not traits(s.game.rules, target).can_act,
    "target_down": lambda s, target, _: target.hp <= 0,
    "target_follows": lambda s, target, _: leaders(s.game).get(target.id) == s.who.id,
    "target_summoned": lambda s, target, _: target.summoner == s.who.id,
    "target_declared": lambda s, target, _: any(deed.who == target.id for deed in s.fight.declared),
    "target_threatened": lambda s, target, _: any(d.target == target.id and not d.area for d in s.fight.declared),
    "target_waiting": lambda s, t, _: (
        find(s.fight.order, t.id) is not None and t.id not in s.fight.done + s.fight.acting
    ),
}
