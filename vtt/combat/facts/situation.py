"""One creature's position as a ruleset's `when` and `requires` ask about it."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.conditions.bonds import held_by, kept_apart, mount_of
from vtt.combat.facts.names import names_in
from vtt.combat.facts.predicates import Question, alternatives, needs_target, questions
from vtt.dice.notation import Dice
from vtt.geometry.squares import FEET_PER_SQUARE, square_at
from vtt.limits import FEET
from vtt.model.abilities import abilities_of, armed, at_tier, given_by
from vtt.model.area import Area
from vtt.model.conditions import held, rule_of
from vtt.model.creature import Attack, Creature
from vtt.model.fight import Fight, PlacedArea
from vtt.model.game import Game
from vtt.model.gear import as_melee, in_hand, is_item, is_melee, weapons_of
from vtt.model.record import find
from vtt.model.stats import NOBODY, field_value, number
from vtt.model.tasks import Use
from vtt.model.traits import hostile, reach_of, traits
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect, Do
from vtt.tactics.areas.origin import origin_for
from vtt.tactics.cover.grades import cover
from vtt.tactics.cover.peeking import leaning
from vtt.tactics.distance import apart, distance
from vtt.tactics.flanking import flank
from vtt.tactics.reach import in_reach
from vtt.tactics.rulings import Cover, Flank

ANYWHERE = "anywhere"  # as a range, it needs no line either

_NO_USE = Use(0)
_HANDS = 2


class Situation(Struct, frozen=True, eq=False, dict=True):
    """`ability` is the one that `who` uses or, for a defence, the one that `target` uses against it."""

    game: Game
    who: Creature
    target: Creature | None = None
    ability: Ability | None = None
    use: Use = _NO_USE
    weapon: Attack | None = None
    area: Area | None = None  # if cover is measured from where this starts
    covered: str | None = None  # its own grade against that, if already known
    edge: int = 0  # of its roll, once that is known

    def within(self, game: Game) -> "Situation":
        """The same creatures as another game has them."""
        target = self.target and (find(game.scene.creatures, self.target.id) or self.target)
        who = game.scene.creature(self.who.id) if self.who.id else self.who
        return replace(self, game=game, who=who, target=target, covered=None)

    def at(self, target: Creature) -> "Situation":
        return replace(self, target=target)

    def of(self, creature: Creature) -> "Situation":
        """As that creature sees it."""
        return Situation(self.game, creature, self.who)

    @cached_property
    def names(self) -> dict[str, int | Dice]:
        """What the formulas of an ability, and of its effects, may name beside the stat block."""
        return names_in(self.game.rules, self.who, self.target, self.ability, self.use)

    def count(self, text: str) -> int:
        for some in alternatives(text):
            if (len(some) == 1 or all(map(self._count, some[1:]))) and (count := self._count(some[0])):
                return count
        return 0

    def _count(self, asked: Question) -> int:
        count = int(asked.fact.value(self, asked.about))
        if asked.negated:
            return int(count < asked.least)
        return count if count >= asked.least else 0

    def holds(self, facts: Iterable[str]) -> bool:
        return not facts or all(map(self.count, facts))

    def first_unmet(self, facts: Iterable[str]) -> str:
        """Empty if they all hold. Those about a target wait until there is one."""
        for text in facts:
            if text and (self.target or not needs_target(text)) and not self.count(text):
                return text
        return ""

    def unmet(self, facts: Iterable[str]) -> str:
        """Why that one fails."""
        if not (asked := questions(self.first_unmet(facts))):
            return ""
        barred = (q.about for q in asked if q.key == "self" and q.negated and q.least == 1)
        if own := next((name for name in barred if self.count(f"self:{name}")), ""):
            return self._because_of(own)
        if all(q.negated for q in asked):
            return f"not when {' and '.join(q.clause(self.game.rules) for q in asked)}"
        return f"only when {' or '.join(q.clause(self.game.rules) for q in asked if not q.negated)}"

    def _because_of(self, condition: str) -> str:
        rule = rule_of(self.game.rules, condition)
        state = f"{self.who.name} {'has' if rule.noun else 'is'} {condition}"
        return f"{state}. {rule.text.rstrip('.')}" if rule.text else state

    def chosen(self, effects: Iterable[AnyEffect]) -> list[AnyEffect]:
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
        text = " and ".join(q.clause(self.game.rules) for q in asked)
        return f"{text[:1].upper()}{text[1:]}." if text else "It applies here."

    @property
    def body(self) -> Creature:
        """What it is measured from: a rider fills its mount's space."""
        if self.ability and self.ability.from_area and (placed := own_area(self.game, self.who.id, self.use)):
            at, height = square_at(placed.area.at or self.who.centre), placed.area.elevation * bool(self.ability.attack)
            return NOBODY.but(name=placed.name, at=at, side=self.who.side, elevation=height)
        mount = mount_of(self.game, self.who)
        return mount if mount and mount != self.target else self.who

    @cached_property
    def viewpoint(self) -> Creature:
        peeks = any(rule.peeks for _, rule in held(self.game.rules, self.who))
        return leaning(self.game, self.body, self.target) if peeks and self.target else self.body

    @property
    def charge(self) -> int:
        """Feet that it has just come straight at the target."""
        if self.use.charge is not None or self.target is None:
            return self.use.charge or 0
        gaps = [apart(self.who.but(at=at), self.target) for at in reversed(self.who.so_far.run)]
        return FEET_PER_SQUARE * len(list(takewhile(lambda pair: pair[0] < pair[1], pairwise(gaps))))

    @cached_property
    def feet(self) -> float:
        aim = self.target or (self.use.square and Creature(0, "", self.use.square))
        return distance(self.game, self.body, aim) if aim else 0

    @cached_property
    def cover(self) -> Cover:
        start = origin_for(self.game, self.area, self.target) if self.area and self.target else self.viewpoint
        found = cover(self.game, start, self.target) if self.target and self.target.id != start.id else Cover("none")
        # An area that goes to its target before it strikes has left any cover behind.
        goes = self.ability and self.ability.from_area and any(map(_moves_area, self.ability.effects))
        return Cover("none") if goes and found.grade != "total" else found

    @cached_property
    def flank(self) -> Flank | None:
        return flank(self.game, self.who, self.target) if self.target else None

    @property
    def fight(self) -> Fight:
        return self.game.scene.fight or Fight()

    @cached_property
    def range(self) -> int:
        """Of a shot or a throw, less any bands that a condition takes off. 0 for anything else."""
        ability, rules = self.ability, self.game.rules
        if ability is None or not (ability.attack == "ranged" or self.use.square):
            return 0
        feet = self._written_range(ability)
        for _ in range(sum(rule.range_bands for _, rule in held(rules, self.who)) if ability.attack else 0):
            feet = max((band for band in rules.attack.range_bands if 0 < band < feet), default=feet)
        return feet

    @property
    def carries(self) -> int:
        """How far it can be aimed, in feet."""
        ability, weapon, rules = self.ability, self.weapon, self.game.rules
        if ability and ability.attack == "ranged":
            long = weapon.long_range * self.range // weapon.range if weapon and weapon.range else ability.long_range
            return max(long, self.range * rules.attack.long_range_times, self.range)
        return self._written_range(ability) if ability and ability.range else reach_of(rules, self.who, weapon)

    def _written_range(self, ability: Ability) -> int:
        return FEET if ability.range == ANYWHERE else number(self.game.rules, self.who, ability.range)

    def why_out_of_reach(self, label: str) -> str:
        """Empty if the ability can get at the target."""
        ability, target, rules = self.ability, self.target, self.game.rules
        if ability is None or target is None or ability.range == ANYWHERE:
            return ""
        if enclosed := kept_apart(rules, self.who, target):
            where = "on another plane" if traits(rules, enclosed).away else "inside another creature"
            return f"{enclosed.name} is {where}, and has total cover."
        if self.cover.grade == "total":
            return " ".join((f"{target.name} has total cover.", *self.cover.why))
        touches = ability.attack == "melee" or not ability.range
        unlimited = ability.attack == "ranged" and rules.attack.any_range_tag in ability.tags
        if in_reach(self.game, self.body, target, self.carries) if touches else self.feet <= self.carries or unlimited:
            return ""
        feet, most = rules.grid.length(self.feet), rules.grid.length(self.carries)
        return f"{target.name} is {feet} away, and {label} {'reaches' if touches else 'carries'} {most}."

    @property
    def wieldable(self) -> list[int]:
        """The weapons that it could strike with together, by their places: those named, then the likest."""
        weapons, thrown = weapons_of(self.game.rules, self.who), self.game.rules.attack.any_range_tag
        first = self.use.weapon if self.use.weapon is not None and self.use.weapon < len(weapons) else 0
        others = [n for n in in_hand(self.who) if is_melee(weapons[n]) or thrown in weapons[n].tags]
        others.sort(key=lambda n: is_melee(weapons[n]) != is_melee(weapons[first]))
        named, bare = [n for n in self.use.weapons if n < len(weapons)] or [first], len(self.who.attacks)
        found = [n for place, n in enumerate(named) if n == bare or n not in named[:place]]
        found += [n for n in others if not weapons[n].shape and n not in found]
        if first != bare and not is_item(weapons[first]):
            return found
        # One that lists more than two has the arms for them. A hand that holds nothing can strike too.
        room = max(1, max(_HANDS, len(found)) - self.hands_taken)
        return (found + [bare] * _HANDS)[:room]

    @property
    def shields(self) -> int:
        """Only one that its own stat block gives, as a ruleset's default is no sign that it carries any."""
        own = (key for key, rule in self.game.rules.fields.items() if rule.gear and key in self.who.fields)
        return sum(bool(field_value(self.game.rules, self.who, key)) for key in own)

    @property
    def hands_taken(self) -> int:
        return self.shields + len(held_by(self.game, self.who))

    @property
    def free_hands(self) -> int:
        """A weapon that is at hand may be in its sheath, unless it goes with a shield."""
        drawn = self.shields > 0 and any(is_item(self.who.attacks[place]) for place in in_hand(self.who))
        return max(0, _HANDS - self.hands_taken - drawn)

    @property
    def wielded(self) -> list[int]:
        variant = self.ability.variants.get(self.use.variant) if self.ability else None
        return self.wieldable[: max(1, variant.weapons) if variant else 1]

    def enemies(self, feet: int | None = None) -> list[Creature]:
        """Enemies able to act that have it within so many feet, or else within their melee reach."""
        found = []
        for other in self.game.scene.creatures:
            if hostile(self.game.rules, other, self.who) and (now := traits(self.game.rules, other)).can_act:
                gap = max(abs(a - b) for a, b in zip(other.at, self.who.at, strict=True)) - other.span - self.who.span
                near = gap * FEET_PER_SQUARE < (feet or now.reach)
                if near and (feet or now.threatens) and in_reach(self.game, other, self.who, feet):
                    found.append(other)
        return found


def _moves_area(effect: AnyEffect) -> bool:
    return isinstance(effect, Do) and effect.do == "move_area"


def situation_of(game: Game, use: Use, area: Area | None = None) -> Situation:
    # An area goes on acting by its owner's figures when that has gone to another floor.
    who = (game.anyone if use.given else game.scene.creature)(use.who) if use.who else NOBODY
    ability = use.given or abilities_of(game.rules, who).get(use.action) or given_by(game.rules, use.cause, use.action)
    ability, weapons = (
        at_tier(ability, use.tier) if ability and ability.higher else ability,
        weapons_of(game.rules, who),
    )
    weapon = weapons[use.weapon] if ability and use.weapon is not None and 0 <= use.weapon < len(weapons) else None
    target = find(game.scene.creatures, use.target)
    if ability and weapon and weapon.melee_too and ability.attack != "ranged":
        close = target is not None and in_reach(game, who, target, reach_of(game.rules, who, weapon))
        weapon = as_melee(weapon) if close or ability.attack == "melee" else weapon
    ability = armed(ability, weapon) if ability and weapon else ability
    return Situation(game, who, target, ability, use, weapon, area)


def own_area(game: Game, who: int, use: Use) -> PlacedArea | None:
    """The one that its number names, or that the ability behind this use keeps up, or else its latest."""
    owned = [placed for placed in game.scene.areas if placed.owner == who and placed.area.at is not None]
    kept = [placed for placed in owned if use.cause and placed.by == use.cause.by]
    return find(owned, use.number) or next(reversed(kept or owned), None)
