"""Flanking: two allies with the target between them."""

import math

import numpy as np

from vtt.geometry.arrays import Flags, Floats, Ints, as_array
from vtt.geometry.lines import join, touch
from vtt.geometry.squares import block
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactics.crowd import space_of
from vtt.tactics.distance import spaces
from vtt.tactics.reach import in_reach
from vtt.tactics.rulings import Flank, Line


def flank(game: Game, attacker: Creature, target: Creature) -> Flank | None:
    """None also where the ruleset has no flanking."""
    if not game.rules.grid.flanking or attacker.id == target.id or not threatens(game, attacker, target):
        return None
    attacker, target = spaces(game, attacker, target)
    for ally in partners(game, attacker, target):
        lines = _lines(attacker.span, np.array([attacker.at]), ally)
        across = lines[_across(lines, target)].tolist()
        if across:
            x1, y1, x2, y2 = min(across, key=lambda line: math.dist(line[:2], line[2:]))
            return Flank(ally.id, Line((x1, y1), (x2, y2)))
    return None


def threatens(game: Game, attacker: Creature, target: Creature) -> bool:
    able = traits(game.rules, attacker)
    return able.threatens and in_reach(game, attacker, target, able.reach)


def partners(game: Game, attacker: Creature, target: Creature) -> list[Creature]:
    """The attacker's allies that could flank the target with it, if it stood opposite."""
    allies = (c for c in _team(game.scene.creatures, attacker) if c.id not in (attacker.id, target.id))
    return [spaces(game, ally, target)[0] for ally in allies if threatens(game, ally, target)]


@memo(4)
def _team(creatures: tuple[Creature, ...], member: Creature) -> list[Creature]:
    return [creature for creature in creatures if not creature.opposes(member)]


def opposite(span: int, places: Ints, ally: Creature, target: Creature) -> Flags:
    """Whether a space of that span, at each of the places, has the target between it and the ally."""
    across = _across(_lines(span, places, ally), target)
    return np.asarray(across.reshape(len(places), (span * ally.span) ** 2).any(axis=1))


def _lines(span: int, places: Ints, ally: Creature) -> Floats:
    own = places[:, None] + as_array(block((0, 0), span)) + 0.5
    return join(own[:, :, None], as_array(ally.squares) + 0.5)


def _across(lines: Floats, target: Creature) -> Flags:
    left, top, right, bottom = space_of(target)
    sides = [
        (left, top, left, bottom),
        (right, top, right, bottom),
        (left, top, right, top),
        (left, bottom, right, bottom),
    ]
    west, east, north, south = touch(lines[None], np.array(sides, np.float64)[:, None])
    return np.asarray(west & east | north & south)
