"""Dice against a number, or against other dice in a contest."""

from collections.abc import Callable, Hashable

from msgspec import Struct
from msgspec.structs import replace

from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.modifiers import Tally, degree_of, plain_failure, tally
from vtt.combat.rolls.telling import Expected
from vtt.dice.notation import Dice
from vtt.dice.odds import naturals
from vtt.memo import stamp
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import formula
from vtt.model.traits import traits
from vtt.rules.rolls import Degree, SaveRule

PLAIN_HIT = Degree("hit", success=True)
FLAT = "flat"  # the scale of a roll that only passes or fails


class Trial(Struct, frozen=True, eq=False):
    situation: Situation
    label: str
    tally: Tally
    base: Dice
    against: Dice
    scale_name: str
    remake: "Callable[[Game], Trial | None]"  # the same roll in another game
    about: str = ""  # what it is made against, for the GM alone
    unopposed: bool = False  # the other side of a contest fails without rolling

    @property
    def dice(self) -> Dice:
        return self.base.with_edge(self.tally.edge) + self.tally.bonus

    @property
    def terms(self) -> Hashable:
        """All that its odds depend on."""
        own = self.tally.fails, self.tally.succeeds, self.tally.critical_from, self.tally.spare, self.unopposed
        return stamp(self.situation.game.rules), self.scale_name, self.dice, self.against, own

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
        if self.unopposed or self.tally.succeeds:
            return next((d for d in reversed(self.scale) if d.success), self.scale[0])
        if 0 < self.tally.critical_from <= natural and (best := next((d for d in self.scale if d.critical), None)):
            return best
        return self._read(natural, margin - self.spare(natural, margin))

    def spare(self, natural: int, margin: int) -> int:
        """The bonus that the roll didn't need, and that goes to damage instead."""
        spare = self.tally.spare
        return spare if spare and self._read(natural, margin - spare).success else 0

    def _read(self, natural: int, margin: int) -> Degree:
        return degree_of(
            self.situation.game.rules, self.scale, self.base, 0 if self.scale_name == FLAT else natural, margin
        )


def hits(degree: Degree) -> bool:
    return degree.success or bool(degree.share)


def save_for(game: Game, creature: Creature, key: str) -> SaveRule | None:
    """The save, if the creature gets to roll it as things stand. One that is bought takes being able to act."""
    save = game.rules.saves.get(key)
    if save is None or creature.side not in save.sides:
        return None
    return save if not save.needs or (creature.has(save.needs) and traits(game.rules, creature).can_act) else None


def save_trial(situation: Situation, save: SaveRule, against: int, about: str = "") -> Trial:
    """The modifiers that the ability behind it has on saves count too."""
    if save.either:
        saves = situation.game.rules.saves
        each = (replace(situation, use=situation.use.but(action=key)) for key in save.either)
        return max((save_trial(one, saves[one.use.action], against, about) for one in each), key=_chance)
    own = situation.ability.modifiers if situation.ability else ()
    dice = formula(situation.game.rules, situation.who, save.roll)

    modifiers = tally(situation, "save", own=own)

    def remake(game: Game) -> Trial:
        return save_trial(situation.within(game), save, against)

    return Trial(
        situation, save.label, modifiers, dice, Dice((), against + modifiers.defence), save.scale, remake, about
    )


def _chance(trial: Trial) -> float:
    margins = ((natural, total - trial.against.constant, p) for natural, total, p in naturals(trial.dice))
    return sum(p for natural, margin, p in margins if trial.degree(natural, margin).success)


def share_after_save(degree: Degree, half: bool) -> float:
    if degree.share is not None and (half or not degree.success):
        return degree.share
    return 1 if not degree.success else 0.5 if half else 0
