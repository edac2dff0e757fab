"""Changing the rules of a game."""

from msgspec.structs import replace

from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.draft import Draft
from vtt.rules.checking import check_ruleset
from vtt.rules.ruleset import Ruleset
from vtt.turns import roster
from vtt.turns.runner import playing, settle

_MOST = 10_000


class ChangeRules(Command, frozen=True):
    """Creatures keep every field. A fight goes on if turns work as before, and otherwise ends."""

    ruleset: Ruleset

    def run(self, draft: Draft) -> None:
        old, new, current = draft.rules, self.ruleset, draft.game.current
        if new == old:
            return
        check_ruleset(new)
        if (old.turns, old.pools, old.actions.keys()) != (new.turns, new.pools, new.actions.keys()):
            for scene in draft.game.scenes:
                draft.change_game(current=scene.id)
                settle(draft)
                if draft.scene.fight:
                    with playing(draft) as play:
                        roster.end(play)
        draft.change_game(rules=new, current=current)
        draft.say("The house rules change." if new.name == old.name else f"The rules are now {new.title or new.name}.")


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
