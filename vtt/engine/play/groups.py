"""What the GM asks of several creatures at once: a save, a check, or a rest."""

from vtt.advice.allowed import why_not
from vtt.combat.rolls.plans import Plan
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.abilities import named_field
from vtt.model.draft import Draft
from vtt.model.floors import beside, party_and_allies
from vtt.model.tasks import Apply, Perform, Use
from vtt.resolution.runner import need_quiet, playing
from vtt.rules.abilities import Ability
from vtt.rules.effects import Save

_HIGHEST_DC = 1000


class AskForRoll(Command, frozen=True):
    """`what` is one of the ruleset's saves, or else a stat for a check."""

    who: tuple[int, ...]
    what: str
    dc: int
    save: bool = False
    dice: tuple[int, ...] = ()

    @property
    def label(self) -> str:
        return "the save" if self.save else "the check"

    def run(self, draft: Draft) -> None:
        rules, key = draft.rules, named_field(draft.rules, self.what)
        if not 0 <= self.dc <= _HIGHEST_DC:
            raise Refusal(f"A number to reach goes from 0 to {_HIGHEST_DC}.")
        if self.save and self.what not in rules.saves:
            raise Refusal(f"These rules have no save called {self.what}. They have {', '.join(rules.saves) or 'none'}.")
        if not self.save and not (key and rules.fields[key].type == "number"):
            raise Refusal(f"These rules have no skill or stat called {self.what}.")
        need_quiet(draft)
        with playing(draft, self.dice) as play:
            for id in (draft.creature(id).id for id in dict.fromkeys(self.who)):
                if self.save:
                    play.then(Apply(Save(self.what, str(self.dc)), Use(id)))
                else:
                    check = Ability(rules.fields[key].label, roll=f"1d20 + {key}", against=str(self.dc))
                    play.then(Perform(Use(id, given=check)))


class Rest(Command, frozen=True):
    """With nobody named, the party on every floor and its allies on this one, but for those who can't."""

    length: str
    who: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        rests = draft.rules.rests
        if (key := rests.get(self.length)) not in draft.rules.actions:
            raise Refusal(f"These rules have no {self.length} rest{f', only a {min(rests)} one' if rests else ''}.")
        ids = dict.fromkeys(self.who or (c.id for c in party_and_allies(draft.game)))
        for _ in draft.each_floor(tuple(home.id for id in ids if (home := draft.game.home_of(id)))):
            need_quiet(draft)
        refusals = {id: why_not(Plan(beside(draft.game, id), Use(id, key))) for id in ids}
        if not ids:
            raise Refusal("None of the party is on this map.")
        if all(refusals.values()) or (self.who and any(refusals.values())):
            draft.against_rules(next(filter(None, refusals.values())))
            refusals = dict.fromkeys(ids, "")
        with playing(draft) as play:
            for id, why in refusals.items():
                if why:
                    play.say(f"{draft.game.anyone(id).name} doesn't rest.", [why])
                else:
                    play.then(Perform(Use(id, key)))
