"""The use of an ability before any roll. The forecast and play both come from here, so they can't disagree."""

import re
from collections.abc import Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from vtt.combat.facts.situation import Situation, situation_of
from vtt.combat.harm.defences import Harm, through_defences
from vtt.combat.rolls.modifiers import Tally, tally
from vtt.combat.rolls.telling import Expected
from vtt.combat.rolls.trial import FLAT, Trial, save_for, save_trial, share_after_save
from vtt.dice.notation import Dice, nameless, parse
from vtt.errors import Refusal
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import NOBODY, field_value, number, own_dice
from vtt.model.tasks import Use
from vtt.rules.abilities import Ability, Variant
from vtt.rules.rolls import Degree
from vtt.rules.ruleset import Ruleset

_NO_VARIANT = Variant("")
_D20 = parse("1d20")
_TYPED_NUMBER = re.compile(r"\b(?:against|dc) ?([0-9]{1,4})\b", re.IGNORECASE)


@memo(8)
def plain_attack(rules: Ruleset) -> str:
    """The key of the action that `attack` stands for."""
    return next((key for key, action in rules.actions.items() if action.needs_weapon and not action.trigger), "")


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
        called_for = [{m.key for m in plan.tally.active if m.called_for} for plan in (self, plain)]
        secret = called_for[0] ^ called_for[1]
        switches = {key: on for key, on in self.use.switches.items() if key not in secret}
        return Plan(known, self.use.but(switches=switches), from_origin=self.from_origin)

    @property
    def is_strike(self) -> bool:
        """It is listed once for each weapon."""
        plain = self.rules.actions.get(plain_attack(self.rules))
        return bool(self.weapon and plain and not self.ability.trigger and self.ability.group == plain.group)

    @property
    def counts_as_strike(self) -> bool:
        return self.is_strike or self.ability.strike

    @property
    def label(self) -> str:
        """Such as "Longsword", "Trip" or "Axe (Sweep)"."""
        name = self.weapon.name if self.weapon and self.use.action == plain_attack(self.rules) else self.ability.label
        name += f" with {self.weapon.name}" if self.weapon and self.ability.trigger else ""
        name += f" at {self.rules.tier_name} {self.use.tier}" if self.use.tier > self.ability.tier else ""
        return f"{name} ({self.variant.label})" if self.variant.label else name

    @property
    def full_name(self) -> str:
        return f"{self.who.name}'s {self.label}" if self.use.who and not self.use.given else self.label

    @property
    def is_attack(self) -> bool:
        return self.ability.attack is not None

    @property
    def deals_damage(self) -> bool:
        harmless = self.ability.no_damage or self.variant.no_damage or self.use.harmless
        return not harmless and any(part.dice for part in self.ability.damage)

    @property
    def unrolled(self) -> bool:
        """Its target rolls to avoid it instead."""
        return self.is_attack and not self.ability.save and self.who.side in self.rules.attack.unrolled_sides

    @property
    def cost(self) -> dict[str, int]:
        """In these rules' pools and fields."""
        rules, cost = self.rules, self.ability.cost
        return {
            key: max(0, n if isinstance(n, int) else own_dice(rules, self.who, n, self.situation.names).constant)
            for key, n in cost.items()
            if key in rules.pools or key in rules.fields
        }

    @cached_property
    def tally(self) -> Tally:
        kind = "attack" if self.is_attack else self.ability.kind if self.ability.roll else "flat"
        aimed = self.target is not None and self.target.id != self.who.id and not (self.use.area or self.use.given)
        also = (*(("damage",) if self.deals_damage else ()), *(("aimed",) if aimed else ()))
        also += () if self.use.given or self.use.struck or self.ability.trigger == "automatic" else ("use",)
        return tally(self.situation, kind, self.use.switches, also=also, own=self.ability.modifiers)

    @cached_property
    def names(self) -> dict[str, int | Dice]:
        return self.situation.names | {"bonus": 0} if self.tally.trait_only else self.situation.names

    def dice(self, text: str, of: Creature | None = None) -> Dice:
        """One of the ability's formulas. A creature's own may name the stats of another ruleset."""
        if plain := nameless(text.strip() or "0"):
            return plain
        # Only the bonus hangs on the modifiers, which are dear to add up.
        return own_dice(self.rules, of or self.who, text, self.names if "bonus" in text else self.situation.names)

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
        dice, remake = self.dice(roll), partial(_trial_within, self.game, self.use, self.from_origin)
        return Trial(self.situation, self.label, self.tally, dice, against, scale, remake, "", unopposed)

    @property
    def dc(self) -> int:
        return self.dice(self.ability.dc).constant

    @property
    def tier(self) -> int:
        return max(self.ability.tier, self.use.tier)

    def gate(self, *, aimed: bool) -> Trial | None:
        """A roll without which it is wasted: on its target, such as a concealed one, or else altogether."""
        if (gate := self.tally.gates.get(aimed)) is None:
            return None
        save, against = self.rules.saves.get(gate.rule.gate_save), gate.gate
        if save:
            return save_trial(replace(self.situation, use=Use(self.who.id, gate.rule.gate_save)), save, against)
        plain, remake = tally(self.situation, "flat"), lambda game: self.within(game).gate(aimed=aimed)
        return Trial(self.situation, gate.label, plain, _D20, Dice((), against), FLAT, remake)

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
        if degree.success and any(modifier.on and modifier.rule.critical for modifier in self.tally.active):
            degree = next((other for other in self.rules.scale("attack") if other.critical), degree)
        if degree.critical and key and self.target and field_value(self.rules, self.target, key):
            return Degree(degree.key, "hit (immune to critical hits)", success=True)
        return degree

    @property
    def waits(self) -> bool:
        """It leaves an area that does nothing to anyone as it appears."""
        stays = self.ability.stays
        return bool(stays and "appears" not in stays.on and not self.use.given and not self.is_attack)

    def damage(self, degree: Degree, extra: int = 0) -> list[tuple[Dice, str]]:
        """Each part with its type. Bonuses go with the first."""
        parts, modifiers = [], self.tally
        for index, (dice, types) in enumerate(self.parts):
            dice = dice.stepped(modifiers.die_steps)
            dice = dice.with_more(degree.dice_times, 0 if index else degree.extra_dice).with_edge(modifiers.damage_edge)
            dice = Dice(dice.terms) if modifiers.trait_only and dice.terms else dice
            if not index:
                trait = self.rules.attack.damage_bonus if self.is_attack and not degree.plain else ""
                dice += self.dice(trait) + self.dice(degree.bonus) + modifiers.damage + Dice((), extra)
            parts.append((Dice((), dice.most) if degree.maximum else dice, types))
        return parts

    @cached_property
    def own_parts(self) -> list[tuple[Dice, str]]:
        """Those of the ability whose facts hold, at the tier that it is used at."""
        known, parts = replace(self.situation, edge=self.tally.edge), list[tuple[Dice, str]]()
        for part in (part for part in self.ability.damage if known.holds(part.when)):
            dice = self.dice(part.dice)
            if not parts and (tiers := self.use.tier - self.ability.tier) > 0:
                more = self.dice(self.ability.upcast)
                dice += Dice(more.with_more(tiers).terms, more.constant * tiers)
            parts.append((_gathered(dice), part.type or self.variant.type))
        if parts and (self.tally.dice.terms or self.tally.type):
            dice, types = parts[0]
            parts[0] = Dice(self.tally.dice.terms or dice.terms, dice.constant), self.tally.type or types
        return parts

    @property
    def tags(self) -> tuple[str, ...]:
        """Of its damage."""
        return self.ability.tags + self.tally.tags

    @property
    def miss(self) -> Degree | None:
        """What a miss comes to, if that still does damage."""
        share = max(self.ability.on_miss, 0.5 * self.tally.potent)
        return Degree("miss", share=share) if share and self.is_attack and self.deals_damage else None

    @cached_property
    def parts(self) -> list[tuple[Dice, str]]:
        """With what modifiers and riders add."""
        added = (Plan(self.game, use) for use in self.use.riders)
        riders = (part for rider in added if not rider.ability.save for part in rider.own_parts)
        first = self.own_parts[0][1] if self.own_parts else ""
        return self.own_parts + [(dice, types or first) for dice, types in (*self.tally.parts, *riders)]

    def expected_damage(self, degree: Degree, extra: int, index: int) -> Expected:
        def dice(known: Game) -> Dice:
            parts = self.within(known).damage(degree, extra)
            return parts[index][0] if index < len(parts) else Dice()

        return Expected(dice, (self.use.who, self.use.target))

    def least_damage(self, part: int) -> int:
        usual = self.rules.attack.least_with(self.ability.tags) if self.is_attack else 0
        return 0 if part else max(usual, self.tally.least_damage)

    def dealt(self, degree: Degree, rolled: Sequence[int], *, splashed: bool = False) -> list[int]:
        """Part by part, before any save."""
        share = 1 if degree.share is None else degree.share
        amounts = [max(amount, self.least_damage(index)) for index, amount in enumerate(rolled)]
        return [int(amount * share) * self.ability.damage_times // (1 + splashed) for amount in amounts]

    def after_save(self, save: Trial, degree: Degree, amounts: Sequence[int]) -> list[int]:
        half = self.ability.half and bool(self.ability.save or self.use.area)
        share, more = share_after_save(degree, half), number(self.rules, self.target or NOBODY, degree.bonus)
        share = max(share, 0.5) if self.tally.potent else share
        share = (0 if degree.success else share / 2) if half and save.tally.evades else share
        return [int((amount + (0 if index else more)) * share) for index, amount in enumerate(amounts)]

    def pierces(self, degree: Degree) -> bool:
        return degree.pierces or self.variant.pierces


def _trial_within(game: Game, use: Use, from_origin: bool, known: Game) -> Trial | None:
    """A plan keeps its trial. If that kept the plan, both and their game would wait for the collector."""
    return Plan(game, use, from_origin=from_origin).within(known).trial


def _gathered(dice: Dice) -> Dice:
    """`2d6+1d6` as `3d6`."""
    first = dice.terms[0] if dice.terms else None
    if first is None or first.keep or any(replace(term, count=first.count) != first for term in dice.terms):
        return dice
    return Dice((replace(first, count=dice.count),), dice.constant)


def harm_to(
    game: Game,
    creature: Creature,
    parts: Sequence[tuple[int, str]],
    *,
    direct: bool = False,
    armour: int = 0,
    tags: tuple[str, ...] = (),
) -> Harm:
    holds = Situation(game, creature).holds
    return through_defences(game.rules, creature, parts, holds, direct=direct, armour=armour, tags=tags)
