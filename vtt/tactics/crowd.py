"""The creatures that hold a space, as arrays, so that finding the near ones stays cheap on a crowded map."""

from dataclasses import dataclass

import numpy as np

from vtt.geometry.arrays import Ints
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import Traits, traits


@dataclass(frozen=True, eq=False)
class _Crowd:
    creatures: tuple[Creature, ...]
    spaces: Ints  # left, top, right, bottom


def standing_in(game: Game, left: float, top: float, right: float, bottom: float) -> list[tuple[Creature, Traits]]:
    """Those whose space overlaps the box, in the scene's order, without the dead."""
    crowd = _crowd(game.scene.creatures)
    x1, y1, x2, y2 = crowd.spaces.T
    inside = np.flatnonzero((x1 < right) & (x2 > left) & (y1 < bottom) & (y2 > top)).tolist()
    found = ((crowd.creatures[index], traits(game.rules, crowd.creatures[index])) for index in inside)
    return [(creature, able) for creature, able in found if not able.gone]


def space_of(creature: Creature) -> tuple[int, int, int, int]:
    (x, y), span = creature.at, creature.span
    return x, y, x + span, y + span


@memo(8)
def _crowd(creatures: tuple[Creature, ...]) -> _Crowd:
    return _Crowd(creatures, np.array([space_of(creature) for creature in creatures], np.intp).reshape(-1, 4))
