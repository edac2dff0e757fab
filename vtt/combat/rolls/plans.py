"""The use of an ability before any roll. The forecast and play both come from here, so they can't disagree."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from vtt.combat.facts.situation import Situation, situation_of
from vtt.combat.harm.defences import Harm, through_defences
from vtt.combat.rolls.modifiers import Tally, tally
from vtt.combat.rolls.telling import Expected
from vtt.combat.rolls.trial import Trial, save_for, save_trial, share_after_save
from vtt.dice.notation import Dice
from vtt.errors import Refusal
from vtt.model.abilities import named_field
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import NOBODY, attack_names, field_value, formula, number, own_dice
from vtt.model.tasks import Use
from vtt.model.traits import level_of, rule_of
from vtt.rules.abilities import Ability, Variant
from vtt.rules.rolls import Degree
from vtt.rules.ruleset import Ruleset

_NO_VARIANT = Variant("")
_TYPED_BONUS = re.compile(r"(?<!\w)[-+] ?[0-9]{1,4}\b")
_TYPED_NUMBER = re.compile(r"\b(?:against|dc) ?([0-9]{1,4})\b", re.IGNORECASE)


def plain_attack(rules: Ruleset) -> str:
    """The key of the action that `attack` stands for."""
    return next((key for key, action in rules.actions.items() if action.needs_weapon and not action.trigger), "")


def names_in(situation: Situation) -> dict[str, int | Dice]:
    """What the formulas of an ability, and of its effects, may name beside the stat block."""
    use, ability, rules, who = situation.use, situation.ability, situation.game.rules, situation.who
    own_tier, target = ability.tier if ability else 0, situation.target
    names: dict[str, int | Dice] = dict.fromkeys(("bonus", "trait", "damage_trait", "named"), 0)
    names |= {"number": max(1, use.number), "other": int(target is not None and target.id != who.id)}
    names |= {"tier": max(own_tier, use.tier), "upcast": max(0, use.tier - own_tier)}
    if ability and (ability.attack or ability.tags):
        names |= attack_names(rules, who, ability)
    if use.text:
        typed = sum(int(bonus.replace(" ", "")) for bonus in _TYPED_BONUS.findall(use.text))
        key = named_field(rules, use.text)
        names["named"] = formula(rules, who, key if key and rules.fields[key].type == "number" else "").constant + typed
    if use.cause:
        names[use.cause.name.replace(" ", "_")] = level_of(use.cause, rule_of(rules, use.cause.name))
    return names | {"dc": use.cause.dc if use.cause else 0}


class Plan:
    """`from_origin` measures cover from where its area starts. `supposed` is the target as it would stand elsewhere."""

    def __init__(self, game: Game, use: Use, *, from_origin: bool = False, supposed: Creature | None = None) -> None:
        self.game, self.rules, self.use, self.from_origin = game, game.rules, use, from_origin
        situation = situation_of(game, use, use.area if from_origin else None)
        self.situation = situation = situation.at(supposed) if supposed else situation
        if situation.ability is None:
            raise Refusal(f"These rules have no action called {use.action}.")
        self.ability: Ability = situation.ability
        self.variant = self.ability.variants.get(use.variant, _NO_VARIANT)
        self.who, self.target, self.weapon = situation.who, situation.target, situation.weapon

    def at(self, target: int | None, *, from_origin: bool = False) -> "Plan":
        same = (target, from_origin) == (self.use.target, self.from_origin)
        return self if same else Plan(self.game, self.use.but(target=target), from_origin=from_origin)

    def within(self, known: Game) -> "Plan":
        """As the party believes it to be. A switch on a modifier that a secret decides counts for nothing."""
        plain = Plan(known, self.use.but(switches={}), from_origin=self.from_origin)
        if not self.use.switches:
            return plain
        called_for = [{m.key for m in plan.tally.modifiers if m.source} for plan in (self, plain)]
        secret = called_for[0] ^ called_for[1]
        switches = {key: on for key, on in self.use.switches.items() if key not in secret}
        return Plan(known, self.use.but(switches=switches), from_origin=self.from_origin)

    @property
    def is_strike(self) -> bool:
        """It is listed once for each weapon, and is one of the attacks that an action buys."""
        plain = self.rules.actions.get(plain_attack(self.rules))
        return bool(self.weapon and plain and not self.ability.trigger and self.ability.group == plain.group)

    @property
    def label(self) -> str:
        """Such as "Longsword", "Trip" or "Axe (Sweep)"."""
        name = self.weapon.name if self.weapon and self.use.action == plain_attack(self.rules) else self.ability.label
        name += f" with {self.weapon.name}" if self.weapon and self.ability.trigger else ""
        name += f" at tier {self.use.tier}" if self.use.tier > self.ability.tier else ""
        return f"{name} ({self.variant.label})" if self.variant.label else name

    @property
    def full_name(self) -> str:
        return f"{self.who.name}'s {self.label}" if self.use.who and not self.use.given else self.label

    @property
    def is_attack(self) -> bool:
        return self.ability.attack is not None

    @property
    def deals_damage(self) -> bool:
        ability = self.ability
        return any(part.dice for part in ability.damage) and not (ability.no_damage or self.variant.no_damage)

    @property
    def unrolled(self) -> bool:
        """Its target rolls to avoid it instead."""
        return self.is_attack and not self.ability.save and self.who.side in self.rules.attack.unrolled_sides

    @property
    def cost(self) -> dict[str, int]:
        """In these rules' pools and fields."""
        rules, cost = self.rules, self.ability.cost
        known = {key: points for key, points in cost.items() if key in rules.pools or key in rules.fields}
        return {
            key: max(0, n if isinstance(n, int) else own_dice(rules, self.who, n, self._names).constant)
            for key, n in known.items()
        }

    @cached_property
    def tally(self) -> Tally:
        kind = "attack" if self.is_attack else self.ability.kind if self.ability.roll else "flat"
        return tally(self.situation, kind, self.use.switches)

    @cached_property
    def _names(self) -> dict[str, int | Dice]:
        return names_in(self.situation)

    @cached_property
    def names(self) -> dict[str, int | Dice]:
        return self._names | {"bonus": 0} if self.tally.trait_only else self._names

    def dice(self, text: str, of: Creature | None = None) -> Dice:
        """One of the ability's formulas. A creature's own may name the stats of another ruleset."""
        return own_dice(self.rules, of or self.who, text, self.names)

    @cached_property
    def trial(self) -> Trial | None:
        rules, ability = self.rules, self.ability
        rolls_to_hit = self.is_attack and not ability.save
        roll = ability.roll or (rules.attack.roll if rolls_to_hit else "")
        if not roll or (ability.unless and self.situation.holds(ability.unless)):
            return None
        against = self.dice(ability.against or (rules.attack.against if rolls_to_hit else ""), self.target)
        if ability.target == "text" and (given := _TYPED_NUMBER.search(self.use.text)):
            against = Dice((), int(given[1]))
        contest, unopposed = bool(against.terms), False
        if contest and self.target:
            theirs = tally(Situation(self.game, self.target, self.who), "check")
            unopposed = theirs.fails
            against = Dice() if unopposed else against.with_edge(theirs.edge) + theirs.bonus
        scale = ability.scale or ("attack" if self.is_attack else "contest" if contest else "check")
        against += Dice((), self.tally.defence)
        dice, remake = self.dice(roll), lambda game: self.within(game).trial
        return Trial(self.situation, self.label, self.tally, dice, against, scale, remake, "", unopposed)

    @property
    def dc(self) -> int:
        return self.dice(self.ability.dc).constant

    @property
    def unrolled_value(self) -> int:
        """What the target must reach to avoid an attack that isn't rolled."""
        return self.dice(self.rules.attack.unrolled_against).constant + self.tally.bonus.constant

    @property
    def save_key(self) -> str:
        """The save that its victims may make. Where one side doesn't roll, an area can be evaded whoever made it."""
        evadable = self.unrolled or (self.is_attack and self.use.area is not None)
        return self.ability.save or (self.rules.attack.unrolled_save if evadable else "")

    def saving(self, total: int = 0, cover: str | None = None) -> Trial | None:
        """The target's roll, if it gets one. `total` is that of the attack roll, if there was one."""
        target, key = self.target or NOBODY, self.save_key
        if (save := save_for(self.game, target, key)) is None:
            return None
        source, about = self.who if self.use.who else None, f" against {self.full_name}"
        situation = Situation(self.game, target, source, self.ability, Use(target.id, key), None, self.use.area, cover)
        if not self.unrolled:
            return save_trial(situation, save, self.dc if self.ability.save else total, about)
        # What would have hindered the attacker helps the one who rolls in its place.
        trial = save_trial(situation, save, self.unrolled_value - self.tally.defence, about)
        base = trial.base.with_edge(-self.tally.edge)
        return replace(trial, base=base, remake=lambda game: self.within(game).saving(total))

    def counts(self, degree: Degree) -> Degree:
        """A modifier may make a hit critical. Against those who are immune, a critical hit is a plain one."""
        key = self.rules.damage.no_criticals
        if degree.success and any(modifier.on and modifier.rule.critical for modifier in self.tally.modifiers):
            degree = next((other for other in self.rules.scale("attack") if other.critical), degree)
        if degree.critical and key and self.target and field_value(self.rules, self.target, key):
            return Degree(degree.key, "hit (immune to critical hits)", success=True)
        return degree

    def damage(self, degree: Degree, extra: int = 0) -> list[tuple[Dice, str]]:
        """Each part with its type. Bonuses go with the first."""
        parts, modifiers = [], self.tally
        for index, part in enumerate(self.ability.damage):
            dice = self.dice(part.dice).stepped(modifiers.die_steps)
            if not index and (tiers := self.use.tier - self.ability.tier) > 0:
                more = self.dice(self.ability.upcast)
                dice = _gathered(dice + Dice(more.with_more(tiers).terms, more.constant * tiers))
            dice = dice.with_more(degree.dice_times, 0 if index else degree.extra_dice).with_edge(modifiers.damage_edge)
            dice = Dice(dice.terms) if modifiers.trait_only and dice.terms else dice
            if not index:
                trait = self.rules.attack.damage_bonus if self.is_attack and not degree.plain else ""
                dice += self.dice(trait) + self.dice(degree.bonus) + modifiers.damage + Dice((), extra)
            parts.append((Dice((), dice.most) if degree.maximum else dice, part.type))
        return parts

    def expected_damage(self, degree: Degree, extra: int, index: int) -> Expected:
        def dice(known: Game) -> Dice:
            parts = self.within(known).damage(degree, extra)
            return parts[index][0] if index < len(parts) else Dice()

        return Expected(dice, (self.use.who, self.use.target))

    def dealt(self, degree: Degree, rolled: Sequence[int], *, splashed: bool = False) -> list[int]:
        """Part by part, before any save."""
        share = 1 if degree.share is None else degree.share
        least = self.rules.attack.least_damage if self.is_attack else 0
        least = least if isinstance(least, int) else max((least.get(tag, 0) for tag in self.ability.tags), default=0)
        amounts = [max(amount, 0 if index else least) for index, amount in enumerate(rolled)]
        return [int(amount * share) * self.ability.damage_times // (1 + splashed) for amount in amounts]

    def after_save(self, degree: Degree, amounts: Sequence[int]) -> list[int]:
        half = self.ability.half and bool(self.ability.save or self.use.area)
        share, more = share_after_save(degree, half), number(self.rules, self.target or NOBODY, degree.bonus)
        return [int((amount + (0 if index else more)) * share) for index, amount in enumerate(amounts)]

    def pierces(self, degree: Degree) -> bool:
        return degree.pierces or self.variant.pierces


def _gathered(dice: Dice) -> Dice:
    """`2d6+1d6` as `3d6`."""
    first = dice.terms[0] if dice.terms else None
    if first is None or first.keep or any(replace(term, count=first.count) != first for term in dice.terms):
        return dice
    return Dice((replace(first, count=dice.count),), dice.constant)


def harm_to(
    game: Game, creature: Creature, parts: Sequence[tuple[int, str]], *, direct: bool = False, armour: int = 0
) -> Harm:
    return through_defences(game.rules, creature, parts, Situation(game, creature).holds, direct=direct, armour=armour)
