"""The creatures that hold a space, sorted from left to right, so that finding the near ones stays cheap in a crowd."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from vtt.geometry.squares import Square
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import Traits, traits


class _Crowd(NamedTuple):
    lefts: list[int]
    order: list[int]  # the place in the scene of the creature with each left
    spans: list[int]  # in the scene's order
    widest: int


def standing_in(game: Game, left: float, top: float, right: float, bottom: float) -> list[tuple[Creature, Traits]]:
    """Those whose space overlaps the box, in the scene's order, without the dead."""
    creatures, found = game.scene.creatures, []
    lefts, order, spans, widest = _crowd(creatures)
    for index in sorted(order[bisect_right(lefts, left - widest) : bisect_left(lefts, right)]):
        creature = creatures[index]
        (x, y), span = creature.at, spans[index]
        if y < bottom and y + span > top and x + span > left:
            able = traits(game.rules, creature)
            if not (able.gone or able.away):
                found.append((creature, able))
    return found


def space_of(creature: Creature) -> tuple[int, int, int, int]:
    (x, y), span = creature.at, creature.span
    return x, y, x + span, y + span


@memo(8)
def _crowd(creatures: tuple[Creature, ...]) -> _Crowd:
    lefts, spans = [creature.at[0] for creature in creatures], [creature.span for creature in creatures]
    return _Crowd(sorted(lefts), sorted(range(len(lefts)), key=lefts.__getitem__), spans, max(spans, default=0))


@memo(2)
def by_square(creatures: tuple[Creature, ...]) -> dict[Square, list[Creature]]:
    """With the dead."""
    found: dict[Square, list[Creature]] = {}
    for creature in creatures:
        for square in creature.squares:
            found.setdefault(square, []).append(creature)
    return found
