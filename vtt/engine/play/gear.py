"""The GM's own say over a creature's gear."""

from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.draft import Draft
from vtt.resolution.effects.gear import items_of, set_gear
from vtt.resolution.runner import playing
from vtt.rules.effects import GearChange


class ChangeGear(Command, frozen=True):
    """At no cost. `item` is its key, or the start of its name."""

    who: int
    item: str
    change: GearChange

    def run(self, draft: Draft) -> None:
        creature, wanted = draft.creature(self.who), self.item.casefold()
        items = items_of(draft.rules, creature)
        fitting = (key for key, name in items.items() if name.casefold().startswith(wanted))
        if (key := wanted if wanted in items else next(fitting, None)) is None:
            raise Refusal(f"{creature.name} has {', '.join(items.values()) or 'no gear'}, but no {self.item}.")
        with playing(draft) as play:
            set_gear(play, self.who, key, self.change)
