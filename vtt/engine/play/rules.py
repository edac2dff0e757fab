"""Changing the rules of a game."""

from msgspec.structs import replace

from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.stats import NOBODY
from vtt.model.traits import traits
from vtt.resolution.runner import playing, settle
from vtt.rules.conditions import ConditionRule
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.checking import check_ruleset
from vtt.turns import roster

_MOST = 10_000


class ChangeRules(Command, frozen=True):
    """Creatures keep every field. A fight goes on if turns work as before, and otherwise ends."""

    ruleset: Ruleset

    def run(self, draft: Draft) -> None:
        old, new, current = draft.rules, self.ruleset, draft.game.current
        if new == old:
            return
        check_ruleset(new, "The ruleset")
        new = _keeping_secrets(draft.game, new)
        if (old.turns, old.pools, old.actions.keys()) != (new.turns, new.pools, new.actions.keys()):
            for scene in draft.game.scenes:
                draft.change_game(current=scene.id)
                settle(draft)
                if draft.scene.fight:
                    with playing(draft) as play:
                        roster.end(play)
        draft.change_game(rules=new, current=current)
        draft.say("The house rules change." if new.name == old.name else f"The rules are now {new.title or new.name}.")


def _keeping_secrets(game: Game, new: Ruleset) -> Ruleset:
    """A condition that the new rules lack becomes a plain label, which would show whatever it had kept from view."""
    kept = {
        condition.name: ConditionRule(icon=rule.icon, secret=rule.secret, invisible=unseen)
        for scene in game.scenes
        for creature in scene.creatures
        for condition in creature.conditions
        if condition.name not in new.conditions and (rule := game.rules.conditions.get(condition.name))
        if (unseen := traits(game.rules, NOBODY.but(conditions=(condition,))).invisible) or rule.secret
        if rule.secret or not traits(new, NOBODY.but(conditions=(condition,))).invisible
    }
    return replace(new, conditions={**new.conditions, **kept}) if kept else new


class SetNumber(Command, frozen=True):
    """One of the ruleset's `[numbers]`."""

    name: str
    value: int

    def run(self, draft: Draft) -> None:
        numbers = draft.rules.numbers
        if self.name not in numbers:
            raise Refusal(f"These rules have no number called {self.name}. They have {', '.join(numbers) or 'none'}.")
        if abs(self.value) > _MOST:
            raise Refusal(f"{self.name} goes up to {_MOST}.")
        draft.change_game(rules=replace(draft.rules, numbers={**numbers, self.name: self.value}))
        draft.say(f"{self.name.replace('_', ' ').capitalize()}: {self.value}.")
