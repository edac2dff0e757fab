"""One creature's position as a ruleset's `when` and `requires` ask about it."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.conditions.bonds import mount_of
from vtt.combat.facts.predicates import Question, alternatives, questions
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Attack, Creature
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import number
from vtt.model.tasks import Deed
from vtt.model.traits import attacks_of, held, is_melee, traits
from vtt.rules.effects import Effect
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.tactics.flanking import flank
from vtt.tactics.reach import in_reach
from vtt.tactics.rulings import Cover, Flank

_NO_DEED = Deed(0, "")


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

    def _count(self, asked: Question) -> int:
        count = int(asked.fact.value(self, asked.about))
        if asked.negated:
            return int(count < asked.least)
        return count if count >= asked.least else 0

    def holds(self, facts: Iterable[str]) -> bool:
        return all(self.count(fact) for fact in facts)

    def unmet(self, facts: Iterable[str]) -> str:
        """Why the first of these that doesn't hold fails. Those about a target wait until there is one."""
        for text in facts:
            asked = questions(text)
            if asked and (self.target or not any(q.fact.needs_target for q in asked)) and not self.count(text):
                barred = (q.about for q in asked if q.key == "self" and q.negated and q.least == 1)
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
        true = (next((some for some in alternatives(text) if all(map(self._count, some))), ()) for text in facts)
        asked = [q for some in true for q in some if not q.negated and q.key != "against_defence"]
        if any(q.key == "cover" for q in asked) and self.cover.why:
            return " ".join(self.cover.why)
        if any(q.key in ("flanking", "flanked") for q in asked) and self.flank:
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
