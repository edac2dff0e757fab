"""Flanking: two allies with the target between them."""

import math
from itertools import product

import numpy as np

from vtt.geometry.arrays import Flags, Floats, Ints, as_array
from vtt.geometry.counting import SLACK
from vtt.geometry.lines import join, touch
from vtt.geometry.squares import FEET_PER_SQUARE, block
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import reach_of, traits
from vtt.tactics.crowd import space_of, standing_in
from vtt.tactics.distance import spaces
from vtt.tactics.ground import altitude, altitudes
from vtt.tactics.reach import in_reach, longest_arm
from vtt.tactics.rulings import Flank, Line


def flank(game: Game, attacker: Creature, target: Creature) -> Flank | None:
    """None also where the ruleset has no flanking."""
    if not game.rules.grid.flanking or attacker.id == target.id or not threatens(game, attacker, target):
        return None
    attacker, target = spaces(game, attacker, target)
    for ally in partners(game, attacker, target):
        places = np.array([attacker.at])
        across = _lines(attacker.span, places, ally)[_through(game, attacker, places, ally, target)].tolist()
        if across:
            x1, y1, x2, y2 = min(across, key=lambda line: math.dist(line[:2], line[2:]))
            return Flank(ally.id, Line((x1, y1), (x2, y2)))
    return None


def threatens(game: Game, attacker: Creature, target: Creature) -> bool:
    able = traits(game.rules, attacker)
    return (
        able.threatens
        and target.id not in able.friends
        and in_reach(game, attacker, target, flanking_reach(game, attacker))
    )


def flanking_reach(game: Game, creature: Creature) -> int:
    return reach_of(game.rules, creature) if game.rules.grid.flank_by_touch else traits(game.rules, creature).reach


def partners(game: Game, attacker: Creature, target: Creature) -> list[Creature]:
    """The attacker's allies that could flank the target with it, if it stood opposite."""
    (x, y), margin = target.at, longest_arm(game) + target.span
    near = (c for c, _ in standing_in(game, x - margin, y - margin, x + margin + 1, y + margin + 1))
    allies = (c for c in near if not c.opposes(attacker) and c.id not in (attacker.id, target.id))
    return [spaces(game, ally, target)[0] for ally in allies if threatens(game, ally, target)]


def opposite(game: Game, mover: Creature, places: Ints, ally: Creature, target: Creature) -> Flags:
    """Whether the mover, at each of the places, has the target between it and the ally."""
    across = _through(game, mover, places, ally, target)
    return np.asarray(across.reshape(len(places), (mover.span * ally.span) ** 2).any(axis=1))


def _through(game: Game, mover: Creature, places: Ints, ally: Creature, target: Creature) -> Flags:
    """Which of the lines between the two go through the target, and neither over nor under it."""
    scene, lines = game.scene, _lines(mover.span, places, ally)
    across = _across(lines, target)
    if not (scene.heights or mover.elevation or ally.elevation or target.elevation):
        return across
    (left, top, right, bottom), start, way = space_of(target), lines[:, :2], lines[:, 2:] - lines[:, :2]
    with np.errstate(divide="ignore", invalid="ignore"):
        ends = np.stack([((left, top) - start) / way, ((right, bottom) - start) / way])
    enters, leaves = np.nanmax(ends.min(axis=0), axis=1).clip(0, 1), np.nanmin(ends.max(axis=0), axis=1).clip(0, 1)
    own = np.repeat(altitudes(scene, mover, places), (mover.span * ally.span) ** 2) / FEET_PER_SQUARE
    theirs, base = (altitude(scene, creature) / FEET_PER_SQUARE for creature in (ally, target))
    level = np.zeros(len(lines), bool)
    for first, last in product(np.arange(mover.span) + 0.5, np.arange(ally.span) + 0.5):
        heights = own + first + np.stack([enters, leaves]) * (theirs + last - own - first)
        level |= ((heights >= base - SLACK) & (heights <= base + target.span + SLACK)).all(axis=0)
    return np.asarray(across & level)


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
