"""What an effect has to go on: who does it, to whom, and the names that its formulas may use."""

from msgspec.structs import replace

from vtt.combat.conditions.timers import after_rounds, timer
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.dice.notation import Dice
from vtt.model.abilities import as_origin, is_own
from vtt.model.conditions import MOST_LEVELS, is_trait, own_rule, rule_for
from vtt.model.creature import Condition, Creature
from vtt.model.stats import own_dice
from vtt.rules.effects import Effect, Lasting


class Doing:
    def __init__(self, play: Play, situation: Situation, effect: Effect, subject: Creature) -> None:
        self.play, self.situation, self.use = play, situation, situation.use
        self.actor, self.subject = situation.who, subject
        self._measure = subject if effect.of_subject else situation.who

    @property
    def label(self) -> str:
        weapon, ability = self.situation.weapon, self.situation.ability
        return weapon.name if weapon and weapon.rider else (ability and ability.label) or "Amount"

    @property
    def other(self) -> int | None:
        """The other party, from where the subject stands."""
        other = self.use.target if self.subject.id == self.use.who else self.use.who
        return other if other and other != self.subject.id else None

    def dice(self, text: str) -> Dice:
        return own_dice(self.play.rules, self._measure, text, self.situation.names)

    def amount(self, text: str | Dice, label: str = "") -> int:
        """Rolled, if it has dice."""
        dice, label = self.dice(text) if isinstance(text, str) else text, label or self.label
        rolled = self.play.roll(f"{label} {self.subject.id}", self.use.who or None, dice, label)
        if dice.terms:
            self.play.say(f"{label}: {rolled}.")
        return rolled.total

    def lasting(self, name: str, effect: Lasting, bearer: int) -> Condition:
        """A cause of that condition. It ends when the effect says, or else with whatever gave it."""
        game, use, cause, ability = self.play.game, self.use, self.use.cause, self.situation.ability
        inherited = cause is not None and cause.origin is not None and not is_trait(cause)
        origin = cause.origin if cause and cause.origin else ability and as_origin(ability)
        if origin and not cause and origin.label != self.label:
            origin = replace(origin, label=self.label)
        own = is_own(self.actor, use.action) and ability is not None and (ability.concentration or not ability.attack)
        condition = Condition(name, origin=origin if origin and (own or cause or origin.conditions) else None)
        rule = rule_for(game.rules, condition)
        until = effect.until or rule.until
        text = effect.rounds or (ability.lasts if ability and not (until or rule.stays or inherited) else "")
        rounds = min(self.amount(text, "Rounds"), MOST_LEVELS) if text else 0
        maker = (cause.maker or cause.source if cause and inherited else None) or use.who or bearer
        ends = after_rounds(game, rounds) if rounds > 0 else timer(game, until, maker, bearer)
        condition = condition.but(until=ends, while_down=until == "revived")
        if rule.stays:
            return condition if own_rule(condition) else condition.but(origin=None)
        if condition.origin:
            condition = condition.but(tier=self.dice("tier").constant)
        if cause and inherited:
            return condition.but(maker=cause.maker, by=cause.by, until=ends or (None if until else cause.until))
        return condition.but(maker=use.who, by=use.action) if own else condition
