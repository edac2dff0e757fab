"""What a command asks about the whole crowd once for each creature, kept up to date instead of searched for."""

import re
from collections import Counter, defaultdict

from vtt.model.abilities import follow_ups_of
from vtt.model.creature import Creature
from vtt.model.record import index_of

_NOT_AFTER_A_LETTER = re.compile(r"(?<!\w)")
_LETTER = re.compile(r"\w")


class Census:
    def __init__(self, creatures: tuple[Creature, ...]) -> None:
        self.creatures = creatures
        self._hidden: dict[int, Counter[str]] = defaultdict(Counter)  # names, by their length
        self._sourced: dict[int, Counter[int]] = defaultdict(Counter)  # the bearers of conditions, by the source
        self._timed: dict[tuple[str, int | None], Counter[int]] = defaultdict(Counter)  # and by what their timers count
        self._watching: dict[str | None, Counter[int]] = defaultdict(
            Counter
        )  # by the event that they wait for in others
        for creature in creatures:
            if creature.hidden or creature.conditions or creature.abilities:
                self._count(creature, 1)

    def replace(self, old: Creature, new: Creature, creatures: tuple[Creature, ...]) -> None:
        """`creatures` is the crowd after that one change."""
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
        return self._in_order(self._sourced[source])

    def waiting_for(self, moment: str, who: int | None) -> list[int]:
        """Those with a condition whose timer counts this moment."""
        return self._in_order(self._timed[moment, who])

    def witnesses_of(self, event: str) -> list[int]:
        """Those with an ability that is set off when this happens to another."""
        return self._in_order(self._watching[event])

    def _in_order(self, ids: Counter[int]) -> list[int]:
        return sorted(+ids, key=lambda id: index_of(self.creatures, id) or 0)

    def _count(self, creature: Creature, by: int) -> None:
        if creature.hidden:
            self._hidden[len(creature.name)][creature.name] += by
        for ability in (*creature.abilities.values(), *(each for each, _ in follow_ups_of(creature).values())):
            if ability.whose != "self":
                self._watching[ability.trigger][creature.id] += by
        for condition in creature.conditions:
            if condition.source is not None:
                self._sourced[condition.source][creature.id] += by
            if condition.until:
                self._timed[condition.until.moment, condition.until.who][creature.id] += by
