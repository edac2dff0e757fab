"""Which steps give a foe a chance to react."""

import numpy as np
from msgspec import Struct

from vtt.advice.choices import unprovoked, would_react
from vtt.geometry.arrays import Ints, as_array, as_squares
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.steps import DIRECTIONS
from vtt.memo import Steady, memo, memo_by
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find, without
from vtt.model.standing import standing
from vtt.model.traits import traits
from vtt.rules.grid import GridRules
from vtt.tactics.cover.total import exposed
from vtt.tactics.crowd import standing_in
from vtt.tactics.distance import gaps, spaces
from vtt.tactics.reach import longest_arm, places_in_reach, places_round, reach_key
from vtt.tactics.sight.light import lit_for
from vtt.tactics.sight.sees import in_sight_at, sees
from vtt.tactics.sight.veils import has_veils

_settings = Steady[object](4)


class Grip(Struct, frozen=True, eq=False):
    """Where a mover is in one foe's grip."""

    places: frozenset[Square]
    watched: frozenset[Square]  # those of them where it would react
    exits: Ints  # x, y and direction of each step that provokes
    veiled: frozenset[Square] = frozenset()  # those that a curtain or a corner hides from it


def zones(game: Game, mover: Creature, box: tuple[int, int, int, int], *, asked: bool = True) -> dict[int, Grip]:
    """By the foe's id, for the foes that could react to a step in the box (left, top, right, bottom).

    Unless the rules are `asked`, each that is able to react is taken to have an answer everywhere.
    """
    rules, spared = game.rules, unprovoked(game.rules, mover)
    if rules.grid.provoke == "never" or None in spared:
        return {}
    (left, top, right, bottom), found = box, {}
    margin = longest_arm(game) + mover.span
    for foe, able in standing_in(game, left - margin, top - margin, right + margin + 1, bottom + margin + 1):
        if foe.opposes(mover) and able.threatens and able.can_react and foe.id not in spared:
            if foe.carried_by == mover.id:
                continue
            body, _ = spaces(game, foe, mover)
            (x, y), far = body.at, able.reach // FEET_PER_SQUARE + body.span + mover.span
            if left - far <= x <= right + far and top - far <= y <= bottom + far:
                whole = _zone(game, body, mover, able.reach)
                if zone := _as_watched(game, body, mover, whole) if asked else whole:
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


@memo(8)
def setting(game: Game, mover: int) -> object:
    """The same for as long as nothing has changed but the mover's place, and the doors, which only bear on sight."""
    scene = game.scene
    own = find(scene.creatures, mover)
    cast = own and standing(own), without(scene.creatures, [mover])
    return _settings.stamp((game.rules, cast, scene.fight, scene.areas, scene.ambient, scene.lights))


@memo_by(lambda game, foe, mover, at, seen: (setting(game, mover.id), foe, at, mover.elevation, seen), 2048)
def _would_react_at(game: Game, foe: int, mover: Creature, at: Square, _seen: bool) -> bool:
    there = game.scene.creature(mover.id).but(at=at, elevation=mover.elevation, carried_by=None)
    return would_react(game, game.scene.creature(foe), there)


def provoked(grid: GridRules, before: dict[int, Grip], start: Square, after: dict[int, Grip], to: Square) -> list[int]:
    """Who may react to one step. `before` and `after` differ only where the mover squeezes in or out."""
    held = [id for id, zone in before.items() if start in zone.watched]
    return held if grid.provoke == "leave_square" else [i for i in held if i not in after or to not in after[i].places]


def provoked_between(game: Game, before: Creature, after: Creature) -> tuple[int, ...]:
    """The same, for one step that no search has found: up, down or off a mount."""
    grips = [zones(game, mover, (*mover.at, *mover.at)) for mover in (before, after)]
    return tuple(provoked(game.rules.grid, grips[0], before.at, grips[1], after.at))


@memo_by(lambda game, *spaces: (game.rules.grid.provoke, reach_key(game, *spaces)), 2048)
def _zone(game: Game, foe: Creature, mover: Creature, reach: int) -> Grip:
    rule = game.rules.grid.provoke
    if rule == "leave_adjacent" and reach:
        places = places_round(game.scene, foe, mover.span, FEET_PER_SQUARE)
        places = places[gaps(game.scene, foe, mover, places)[2] <= 1]
        places = places[exposed(game, foe, mover.span, places)]
    else:
        places = as_array(places_in_reach(game, foe, mover, reach))
    inside = frozenset(as_squares(places))
    exits = [
        (x, y, bit)
        for x, y in inside
        for bit, (dx, dy) in enumerate(DIRECTIONS)
        if rule == "leave_square" or (x + dx, y + dy) not in inside
    ]
    veiled = frozenset(as_squares(places[~in_sight_at(game.scene, foe, mover.span, places)]))
    return Grip(inside, inside, np.array(exits, np.intp).reshape(-1, 3), veiled)
