"""What an effect has to go on: who does it, to whom, and the names that its formulas may use."""

from functools import cached_property

from vtt.combat.conditions.timers import after_rounds, timer
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.rolls.plans import names_in
from vtt.dice.notation import Dice
from vtt.model.creature import Condition, Creature
from vtt.model.stats import own_dice
from vtt.model.traits import MOST_LEVELS, rule_of
from vtt.rules.effects import Effect, Lasting


class Doing:
    def __init__(self, play: Play, situation: Situation, effect: Effect, subject: Creature) -> None:
        self.play, self.situation, self.use = play, situation, situation.use
        self.actor, self.subject = situation.who, subject
        self._measure = subject if effect.of_subject else situation.who

    @property
    def label(self) -> str:
        return (self.situation.ability and self.situation.ability.label) or "Amount"

    @property
    def other(self) -> int | None:
        """The other party, from where the subject stands."""
        other = self.use.target if self.subject.id == self.use.who else self.use.who
        return other if other and other != self.subject.id else None

    @cached_property
    def _names(self) -> dict[str, int | Dice]:
        return names_in(self.situation)

    def dice(self, text: str) -> Dice:
        return own_dice(self.play.rules, self._measure, text, self._names)

    def amount(self, text: str | Dice, label: str = "") -> int:
        """Rolled, if it has dice."""
        dice, label = self.dice(text) if isinstance(text, str) else text, label or self.label
        rolled = self.play.roll(f"{label} {self.subject.id}", self.use.who or None, dice, label)
        if dice.terms:
            self.play.say(f"{label}: {rolled}.")
        return rolled.total

    def lasting(self, name: str, effect: Lasting, bearer: int) -> Condition:
        """A cause of that condition, which ends when the effect says and can be dismissed by one whose own it is."""
        game, use = self.play.game, self.use
        until = effect.until or rule_of(game.rules, name).until
        rounds = min(self.amount(effect.rounds, "Rounds"), MOST_LEVELS) if effect.rounds else 0
        ends = after_rounds(game, rounds) if rounds > 0 else timer(game, until, use.who or bearer, bearer)
        condition = Condition(name, until=ends, while_down=until == "revived")
        own = use.action in self.actor.abilities and not (self.situation.ability and self.situation.ability.attack)
        return condition.but(maker=use.who, by=use.action) if own else condition
