"""What a command asks about the whole crowd once for each creature, kept up to date instead of searched for."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable

from vtt.memo import memo
from vtt.model.abilities import follow_ups_of
from vtt.model.creature import Condition, Creature
from vtt.model.record import index_of
from vtt.rules.abilities import Ability

_NOT_AFTER_A_LETTER = re.compile(r"(?<!\w)")
_LETTER = re.compile(r"\w")


class Census:
    def __init__(self, creatures: tuple[Creature, ...]) -> None:
        self.creatures = creatures
        self._hidden: dict[int, Counter[str]] = defaultdict(Counter)  # names, by their length
        self._listed: dict[Hashable, set[int]] = defaultdict(set)  # ids, under each of their `_headings`
        for creature in creatures:
            if creature.hidden or creature.conditions or creature.abilities:
                self._count(creature, 1)

    def replace(self, old: Creature, new: Creature, creatures: tuple[Creature, ...]) -> None:
        """`creatures` is the crowd after that one change."""
        if old.hidden or new.hidden or old.conditions is not new.conditions or old.abilities is not new.abilities:
            self._count(old, -1)
            self._count(new, 1)
        self.creatures = creatures

    def names_someone_hidden(self, text: str) -> bool:
        """As whole words."""
        starts = [match.start() for match in _NOT_AFTER_A_LETTER.finditer(text)] if self._hidden else []
        return any(
            names.get(text[start : start + length]) and not _LETTER.match(text, start + length)
            for length, names in self._hidden.items()
            for start in starts
        )

    def affected_by(self, source: int) -> list[int]:
        """Those with a condition that comes from this creature."""
        return self._in_order(("source", source))

    def waiting_for(self, moment: str, who: int | None) -> list[int]:
        """Those with a condition whose timer counts this moment."""
        return self._in_order(("timer", moment, who))

    def witnesses_of(self, event: str) -> list[int]:
        """Those with an ability that is set off when this happens to another."""
        return self._in_order(("witness", event))

    def _in_order(self, heading: Hashable) -> list[int]:
        ids = self._listed.get(heading)
        return sorted(ids, key=lambda id: index_of(self.creatures, id) or 0) if ids else []

    def _count(self, creature: Creature, by: int) -> None:
        if creature.hidden:
            self._hidden[len(creature.name)][creature.name] += by
        for heading in _headings(creature.conditions, creature.abilities):
            (self._listed[heading].add if by > 0 else self._listed[heading].discard)(creature.id)


@memo(1024)
def _headings(conditions: tuple[Condition, ...], abilities: dict[str, Ability]) -> list[Hashable]:
    """The sources of its conditions, what their timers count, and the events that it waits for in others."""
    given = (each for each, _ in follow_ups_of(Creature(0, "", conditions=conditions)).values())
    return [
        *(("source", c.source) for c in conditions if c.source is not None),
        *(("timer", c.until.moment, c.until.who) for c in conditions if c.until),
        *(("witness", ability.trigger) for ability in (*abilities.values(), *given) if ability.whose != "self"),
    ]
