"""Routes for a group that moves as one."""

from collections.abc import Sequence

import numpy as np

from vtt.advice.routes.finding import may_stand, route
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.walls import MOVEMENT
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.barriers import barriers
from vtt.tactics.movement.space import free_square_near
from vtt.tactics.rulings import Route
from vtt.tactics.traps import shunned_squares

_PLACES_TRIED = 16


def group_routes(game: Game, movers: Sequence[Creature], waypoints: Sequence[Square]) -> dict[int, Route | None]:
    """The first goes through the waypoints. Each other keeps its place round it, or takes the nearest that is open."""
    routes: dict[int, Route | None] = {mover.id: None for mover in movers}
    if not movers or not waypoints:
        return routes
    going = [mover for mover in movers if mover is movers[0] or mover.carried_by not in routes]
    if len(going) == 1:
        return {going[0].id: route(game, going[0], waypoints)}
    routes = {mover.id: None for mover in going}
    while going and going[0] is movers[0]:
        found = _in_formation(game, going, waypoints)
        if len(found) == len(going):
            return routes | found
        # Those that can't go stay in the way of the rest.
        going = [mover for mover in going if mover.id in found]
    return routes


def _in_formation(game: Game, movers: list[Creature], waypoints: Sequence[Square]) -> dict[int, Route]:
    leader, ignored = movers[0], frozenset(mover.id for mover in movers)
    first = route(game, leader, waypoints, ignored=ignored)
    if first is None:
        return {}
    found, taken = {leader.id: first}, set(leader.but(at=first.path[-1]).squares)
    vacated = game.with_scene(game.scene.but(creatures=tuple(c for c in game.scene.creatures if c.id not in ignored)))
    for mover in movers[1:]:
        dx, dy = mover.at[0] - leader.at[0], mover.at[1] - leader.at[1]
        *via, end = [(x + dx, y + dy) for x, y in waypoints]
        traps = shunned_squares(game, mover)
        via = [square for square in via if may_stand(game, mover.but(at=square), ignored) and square not in traps]
        way = None
        placed, led = mover.but(at=end), leader.but(at=first.path[-1])
        # One who was already beyond a wall keeps its place, so long as that is on its own side.
        strays = _walled_off(game, led, placed) and (
            not _walled_off(game, leader, mover) or _walled_off(game, mover, placed)
        )
        if (taken | traps).isdisjoint(placed.squares) and not strays:
            way = route(game, mover, [*via, end], ignored=ignored)
        detour = 2 * (abs(dx) + abs(dy) + 2) * FEET_PER_SQUARE
        if way is None or way.feet > first.feet + detour:
            beside = _place_beside(vacated, mover, led, taken | traps)
            following = route(game, mover, [*waypoints[:-1], beside], ignored=ignored) if beside else None
            way = min(filter(None, (way, following)), key=lambda option: option.feet, default=None)
        if way:
            found[mover.id] = way
            taken.update(mover.but(at=way.path[-1]).squares)
    return found


def _walled_off(game: Game, one: Creature, other: Creature) -> bool:
    return bool(barriers(game.scene).blocked(np.array([(*one.centre, *other.centre)]), MOVEMENT)[0])


def _place_beside(game: Game, mover: Creature, leader: Creature, taken: set[Square]) -> Square | None:
    """The nearest with no wall between it and the leader, or else the nearest."""
    tried: list[Square] = []
    while len(tried) < _PLACES_TRIED and (at := free_square_near(game, mover, leader.at, taken.union(tried))):
        if not _walled_off(game, leader, mover.but(at=at)):
            return at
        tried.append(at)
    return tried[0] if tried else None
