"""Creatures apart from their turn, as keys for what a step or a payment doesn't change."""

from operator import attrgetter

from vtt.geometry.squares import Square
from vtt.memo import Steady, memo, memo_by
from vtt.model.creature import Creature

_BLANK = Creature(0, "")
_SPENT = {name: getattr(_BLANK, name) for name in ("pools", "diagonals", "so_far")}
_lasting = attrgetter(*(name for name in Creature.__struct_fields__ if name not in (*_SPENT, "at")))
_kinds, _crowds = Steady[Creature](16), Steady[tuple[Creature, ...]](4)


@memo(1024)
def standing(creature: Creature) -> Creature:
    """Without its place and what it has spent. The same object for as long as nothing else about it changes."""
    return _standing(creature)


@memo_by(lambda creature: tuple(map(id, _lasting(creature))), 1024)  # the result keeps those alive
def _standing(creature: Creature) -> Creature:
    return creature.but(at=(0, 0), **_SPENT)


def stat_block(creature: Creature) -> Creature:
    """Likewise, and shared by all of a kind that are in the same state."""
    return _kinds.keep(standing(creature).but(id=0, name="", key="", known=False))


@memo(8)
def apart_from_turns(creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
    """Each in its place, with nothing spent. The same object for as long as nothing else changes."""
    return _crowds.keep(tuple(map(_unspent, creatures)))


@memo(1024)
def _unspent(creature: Creature) -> Creature:
    return _placed(standing(creature), creature.at)


@memo(1024)
def _placed(creature: Creature, at: Square) -> Creature:
    return creature.but(at=at)
