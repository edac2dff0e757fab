"""A creature apart from its place and its turn, as a key for what a step doesn't change."""

from vtt.memo import memo
from vtt.model.creature import Creature, TurnSoFar

_FRESH = TurnSoFar()


@memo(16)
def standing(creature: Creature) -> Creature:
    """The same object for as long as nothing else about it changes."""
    now, last = creature.but(at=(0, 0), pools={}, diagonals=0, so_far=_FRESH), _last(creature.id)
    same = next((each for each in last[:] if each == now), now)  # previews ask from other threads
    last[:] = [same]
    return same


def stat_block(creature: Creature) -> Creature:
    """Likewise, and shared by all of a kind that are in the same state."""
    return standing(creature.but(id=0, name="", key="", known=False))


@memo(256)
def _last(_id: int) -> list[Creature]:
    return []
