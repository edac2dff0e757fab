"""A roll before it is made. The forecast and the roll itself both come from here, so they can't disagree."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.facts.situation import Situation, situation_of
from vtt.combat.harm.defences import Harm, through_defences
from vtt.combat.rolls.modifiers import Tally, degree_of, plain_failure, tally
from vtt.combat.rolls.telling import Expected
from vtt.dice.notation import Dice
from vtt.errors import Refusal
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import NOBODY, attack_names, field_value, formula, own_dice
from vtt.model.tasks import Deed
from vtt.model.traits import traits
from vtt.rules.actions import ActionRule, Degree, SaveRule, Variant
from vtt.rules.ruleset import Ruleset
from vtt.tactics.distance import distance

_NO_VARIANT = Variant("")


class Trial(Struct, frozen=True, eq=False):
    """Dice against a number, or against other dice in a contest."""

    situation: Situation
    label: str
    tally: Tally
    base: Dice
    against: Dice
    scale_name: str
    remake: "Callable[[Game], Trial | None]"  # the same roll in another game
    about: str = ""  # what it is made against, for the GM alone

    @property
    def dice(self) -> Dice:
        return self.base.with_edge(self.tally.edge) + self.tally.bonus

    def expected(self, *, opposing: bool = False) -> Expected:
        def dice(known: Game) -> Dice:
            trial = self.remake(known) or self
            return trial.against if opposing else trial.dice

        who, target = self.situation.who, self.situation.target
        return Expected(dice, (who.id, target.id if target else None))

    @property
    def scale(self) -> tuple[Degree, ...]:
        return self.situation.game.rules.scale(self.scale_name)

    def degree(self, natural: int, margin: int) -> Degree:
        if self.tally.fails:
            return plain_failure(self.scale)
        return degree_of(self.situation.game.rules, self.scale, self.base, natural, margin)


def save_trial(situation: Situation, save: SaveRule, against: int) -> Trial:
    dice = formula(situation.game.rules, situation.who, save.roll)

    def remake(game: Game) -> Trial:
        return save_trial(situation.within(game), save, against)

    return Trial(situation, save.label, tally(situation, "save"), dice, Dice((), against), save.scale, remake)


def action_of(rules: Ruleset, key: str) -> ActionRule:
    if key not in rules.actions:
        raise Refusal(f"These rules have no action called {key}.")
    return rules.actions[key]


class Plan:
    def __init__(self, game: Game, deed: Deed) -> None:
        self.game, self.rules, self.deed = game, game.rules, deed
        self.action = action_of(game.rules, deed.action)
        self.variant = self.action.variants.get(deed.variant, _NO_VARIANT)
        self.situation = situation_of(game, deed)
        self.who, self.target, self.attack = self.situation.who, self.situation.target, self.situation.attack

    def within(self, known: Game) -> "Plan":
        """As the party believes it to be. A switch on a modifier that a secret decides counts for nothing."""
        plain = Plan(known, self.deed.but(switches={}))
        if not self.deed.switches:
            return plain
        called_for = [{m.key for m in plan.tally.modifiers if m.source} for plan in (self, plain)]
        secret = called_for[0] ^ called_for[1]
        return Plan(known, self.deed.but(switches={k: on for k, on in self.deed.switches.items() if k not in secret}))

    def expected_damage(self, degree: Degree, extra: int = 0) -> Expected:
        return Expected(
            lambda known: self.within(known).damage(degree) + Dice((), extra), (self.deed.who, self.deed.target)
        )

    @property
    def label(self) -> str:
        """Such as "Longsword", "Trip" or "Axe (Sweep)"."""
        plain = self.attack and self.deed.action == next((k for k, a in self.rules.actions.items() if a.attack), "")
        name = self.attack.name if self.attack and plain else self.action.label
        name += f" with {self.attack.name}" if self.attack and self.action.trigger else ""
        return f"{name} ({self.variant.label})" if self.variant.label else name

    @property
    def deals_damage(self) -> bool:
        return self.attack is not None and not (self.action.no_damage or self.variant.no_damage)

    @property
    def unrolled(self) -> bool:
        return self.attack is not None and self.who.side in self.rules.attack.unrolled_sides

    @cached_property
    def tally(self) -> Tally:
        return tally(self.situation, "attack" if self.attack else self.action.kind, self.deed.switches)

    @cached_property
    def names(self) -> dict[str, int | Dice]:
        names: dict[str, int | Dice] = {"number": self.deed.number, "bonus": 0, "trait": 0, "damage_trait": 0}
        if self.attack:
            names |= attack_names(self.rules, self.who, self.attack)
        return names | {"bonus": 0} if self.tally.trait_only else names

    @cached_property
    def trial(self) -> Trial | None:
        rules, action = self.rules, self.action
        roll = action.roll or (rules.attack.roll if self.attack else "")
        if not roll or (action.unless and self.situation.holds(action.unless)):
            return None
        written = action.against or (rules.attack.against if self.attack else "")
        against = formula(rules, self.target or self.who, written, self.names)
        contest = bool(against.terms)
        if contest and self.target:
            theirs = tally(Situation(self.game, self.target, self.who), "check")
            against = Dice() if theirs.fails else against.with_edge(theirs.edge) + theirs.bonus
        scale = action.scale or ("attack" if self.attack else "contest" if contest else "check")
        dice = formula(rules, self.who, roll, self.names)
        against += Dice((), self.tally.defence)
        return Trial(self.situation, self.label, self.tally, dice, against, scale, lambda game: self.within(game).trial)

    @property
    def unrolled_value(self) -> int:
        """What the target must reach to avoid an attack that isn't rolled."""
        return (
            formula(self.rules, self.who, self.rules.attack.unrolled_against, self.names).constant
            + self.tally.bonus.constant
        )

    def evasion(self, save: SaveRule) -> Trial:
        """The target's roll against an attack that isn't rolled. What would have hindered the attacker helps it."""
        situation = Situation(self.game, self.target or NOBODY, self.who, self.attack)
        trial = save_trial(situation, save, self.unrolled_value - self.tally.defence)
        about = f" against {self.who.name}'s {self.label}"
        base = trial.base.with_edge(-self.tally.edge)
        return replace(trial, base=base, about=about, remake=lambda game: self.within(game).evasion(save))

    def counts(self, degree: Degree) -> Degree:
        """A modifier may make a hit critical. Against those who are immune, a critical hit is a plain one."""
        key = self.rules.damage.no_criticals
        if degree.success and any(modifier.on and modifier.rule.critical for modifier in self.tally.modifiers):
            degree = next((other for other in self.rules.scale("attack") if other.critical), degree)
        if degree.critical and key and self.target and field_value(self.rules, self.target, key):
            return Degree(degree.key, "hit (immune to critical hits)", success=True)
        return degree

    def damage(self, degree: Degree) -> Dice:
        dice = own_dice(self.rules, self.who, self.attack.damage if self.attack else "0").stepped(self.tally.die_steps)
        dice = dice.with_more(degree.dice_times, degree.extra_dice).with_edge(self.tally.damage_edge)
        if self.tally.trait_only and dice.terms:
            dice = Dice(dice.terms)
        for more in ("" if degree.plain else self.rules.attack.damage_bonus, degree.bonus):
            dice += formula(self.rules, self.who, more, self.names)
        dice += self.tally.damage
        return Dice((), dice.most) if degree.maximum else dice

    def dealt(self, degree: Degree, rolled: int) -> int:
        share = 1 if degree.share is None else degree.share
        return int(max(rolled, self.rules.attack.least_damage) * share) * self.action.damage_times

    def bystanders(self) -> list[Creature]:
        """The allies whom a shot may hit by mistake."""
        if not (
            self.rules.attack.stray_shots and self.attack and self.attack.range and self.target and not self.deed.area
        ):
            return []
        allies = (
            c
            for c in self.game.scene.creatures
            if not c.opposes(self.who) and c.id not in (self.who.id, self.target.id)
        )
        return [
            c
            for c in allies
            if distance(self.game, c, self.target) <= FEET_PER_SQUARE and not traits(self.rules, c).gone
        ]


def hits(degree: Degree) -> bool:
    return degree.success or bool(degree.share)


def harm_to(game: Game, creature: Creature, amount: int, types: str, *, direct: bool = False, armour: int = 0) -> Harm:
    return through_defences(
        game.rules, creature, amount, types, Situation(game, creature).holds, direct=direct, armour=armour
    )
