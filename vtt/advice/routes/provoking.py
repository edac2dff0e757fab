"""Which steps give a foe a chance to react."""

from collections import deque

import numpy as np
import shapely
from msgspec import Struct

from vtt.advice.choices import unprovoked, would_react
from vtt.geometry.arrays import Ints, as_squares
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.steps import DIRECTIONS
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.model.creature import Creature, TurnSoFar
from vtt.model.game import Game
from vtt.model.record import without
from vtt.model.traits import traits
from vtt.rules.grid import GridRules
from vtt.rules.ruleset import Ruleset
from vtt.tactics.barriers import FixedBarriers, barriers
from vtt.tactics.cover.total import exposed
from vtt.tactics.distance import gaps, spaces
from vtt.tactics.reach import places_round, reaches
from vtt.tactics.sight.light import lit_for
from vtt.tactics.sight.sees import in_sight_at, sees
from vtt.tactics.sight.veils import has_veils

_MOST_REMEMBERED = 4096


class Grip(Struct, frozen=True, eq=False):
    """Where a mover is in one foe's grip."""

    places: frozenset[Square]
    watched: frozenset[Square]  # those of them where it would react
    exits: Ints  # x, y and direction of each step that provokes
    veiled: frozenset[Square] = frozenset()  # those that a curtain or a corner hides from it


def zones(game: Game, mover: Creature, box: tuple[int, int, int, int]) -> dict[int, Grip]:
    """By the foe's id, for the foes that could react to a step in the box (left, top, right, bottom)."""
    rules, grid = game.rules, game.rules.grid
    spared = unprovoked(rules, mover)
    if grid.provoke == "never" or None in spared:
        return {}
    left, top, right, bottom = box
    walls = barriers(game.scene)
    remembered = _remembered(walls.layout, grid)
    if len(remembered) > _MOST_REMEMBERED:
        remembered.clear()
    found, span = {}, mover.span
    for foe in game.scene.creatures:
        if not foe.opposes(mover) or foe.carried_by == mover.id or foe.id in spared:
            continue
        able = traits(rules, foe)
        if foe.carried_by is not None:
            foe, _ = spaces(game, foe, mover)
        (x, y), margin = foe.at, able.reach // FEET_PER_SQUARE + foe.span + span
        near = left - margin <= x <= right + margin and top - margin <= y <= bottom + margin
        if near and able.threatens and able.can_react:
            shapes = (x, y, foe.span, foe.elevation, able.reach, span, mover.elevation)
            entry = remembered.get(shapes)
            if entry is None:
                around = shapely.box(x - margin, y - margin, x + margin, y + margin)
                entry = remembered[shapes] = walls.layout.tree.query(around), {}
            rows, known = entry
            doors = walls.stops[rows].tobytes()
            if doors not in known:
                known[doors] = _zone(game, foe, mover, able.reach, walled=bool((walls.stops[rows] & SIGHT).any()))
            if zone := _as_watched(game, foe, mover, known[doors]):
                found[foe.id] = zone
    return found


def _as_watched(game: Game, foe: Creature, mover: Creature, zone: Grip) -> Grip | None:
    """The rules are asked once for the places where the foe would see the mover, and once for the others."""
    seen = zone.places - zone.veiled
    if game.scene.ambient == "dark" and not mover.shine:
        seen = frozenset(lit_for(game, foe, mover, seen))
    if has_veils(game.scene) or traits(game.rules, foe).senses:
        seen = frozenset(at for at in zone.places if sees(game, foe, mover.but(at=at)))
    groups = ((group, group is seen) for group in (seen, zone.places - seen) if group)
    answers = (group for group, is_seen in groups if _would_react_at(game, foe.id, mover, min(group), is_seen))
    watched = frozenset().union(*answers)
    if watched == zone.places:
        return zone if watched else None
    exits = zone.exits[np.array([(x, y) in watched for x, y, _ in zone.exits.tolist()], bool)]
    return Grip(zone.places, watched, exits) if watched else None


def _would_react_at(game: Game, foe: int, mover: Creature, at: Square, seen: bool) -> bool:
    known, key = _answers(game, mover.id), (foe, at, mover.elevation, seen)
    if key not in known:
        there = game.scene.creature(mover.id).but(at=at, elevation=mover.elevation, carried_by=None)
        known[key] = would_react(game, game.scene.creature(foe), there)
    return known[key]


@memo(4)
def _answers(game: Game, mover: int) -> dict[tuple[int, Square, int, bool], bool]:
    """The same for as long as nothing has changed but the mover's place, and the doors, which only bear on sight."""
    scene = game.scene
    placeless = scene.creature(mover).but(at=(0, 0), diagonals=0, pools={}, so_far=TurnSoFar())
    cast = placeless, without(scene.creatures, [mover]), scene.fight, scene.areas, scene.ambient, scene.lights
    latest = _latest_casts(game.rules)
    if (found := next((each for each in tuple(latest) if each[0] == cast), None)) is None:
        latest.append(found := (cast, {}))
    return found[1]


@memo(2)
def _latest_casts(_rules: Ruleset) -> deque[tuple[object, dict[tuple[int, Square, int, bool], bool]]]:
    return deque(maxlen=4)


def provoked(grid: GridRules, before: dict[int, Grip], start: Square, after: dict[int, Grip], to: Square) -> list[int]:
    """Who may react to one step. `before` and `after` differ only where the mover squeezes in or out."""
    held = [id for id, zone in before.items() if start in zone.watched]
    return held if grid.provoke == "leave_square" else [i for i in held if i not in after or to not in after[i].places]


def provoked_between(game: Game, before: Creature, after: Creature) -> tuple[int, ...]:
    """The same, for one step that no search has found: up, down or off a mount."""
    grips = [zones(game, mover, (*mover.at, *mover.at)) for mover in (before, after)]
    return tuple(provoked(game.rules.grid, grips[0], before.at, grips[1], after.at))


@memo(4)
def _remembered(_layout: FixedBarriers, _grid: GridRules) -> dict[tuple[int, ...], tuple[Ints, dict[bytes, Grip]]]:
    """The walls near each foe, and its zones by the state of those walls: a door elsewhere leaves them valid."""
    return {}


def _zone(game: Game, foe: Creature, mover: Creature, reach: int, *, walled: bool) -> Grip:
    rule = game.rules.grid.provoke
    if rule == "leave_adjacent" and reach:
        places = places_round(game.scene, foe, mover.span, FEET_PER_SQUARE)
        places = places[gaps(game.scene, foe, mover, places)[2] <= 1]
        places = places[exposed(game, foe, mover.span, places)]
    else:
        places = places_round(game.scene, foe, mover.span, reach)
        places = places[reaches(game, foe, mover, places, reach)]
    inside = frozenset(as_squares(places))
    exits = [
        (x, y, bit)
        for x, y in inside
        for bit, (dx, dy) in enumerate(DIRECTIONS)
        if rule == "leave_square" or (x + dx, y + dy) not in inside
    ]
    veiled = frozenset(as_squares(places[~in_sight_at(game.scene, foe, mover.span, places)]) if walled else ())
    return Grip(inside, inside, np.array(exits, np.intp).reshape(-1, 3), veiled)
