"""The way to someone who is too far off, and the first door on it."""

from itertools import pairwise

import shapely

from vtt.advice.routes.finding import route
from vtt.geometry.squares import FEET_PER_SQUARE, Square, centre
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactics.distance import apart
from vtt.tactics.knowledge.doors import doors_by_id
from vtt.tactics.movement.space import crowding
from vtt.tactics.reach import places_in_reach
from vtt.tactics.rulings import Route

NEAR = 10  # feet; what reaches so far takes in the diagonals under any rule

_TRIED = 3  # places beside it


def _shut_doors(game: Game) -> list[Wall]:
    doors = doors_by_id(game.scene.walls).values()
    return [door for door in doors if door.kind == "door" and not door.locked and door.id not in game.scene.opened]


def way_to(game: Game, who: Creature, enemy: Creature, *, squeezes: bool = False) -> Route | None:
    """To a place beside it: through shut doors only if there is no other."""
    way, scene = _way(game, who, enemy, squeezes), game.scene
    if way is None and (shut := _shut_doors(game)):
        return _way(game.with_scene(scene.but(opened=scene.opened | {door.id for door in shut})), who, enemy, squeezes)
    return way


def _way(game: Game, who: Creature, enemy: Creature, squeezes: bool) -> Route | None:
    """Failing a free one, as if nobody stood in it, since they may have moved by then."""
    others = frozenset(c.id for c in game.scene.creatures if c.id != who.id)
    form = who.but(squeezing=True) if squeezes else who
    level = form.but(elevation=enemy.elevation)
    reached = places_in_reach(game, enemy, level, max(FEET_PER_SQUARE, min(NEAR, traits(game.rules, who).reach)))
    beside = [at for at in reached if apart(form.but(at=at), enemy) == 1]
    beside.sort(key=lambda at: (abs(at[0] - who.at[0]) + abs(at[1] - who.at[1]), at))
    free = [at for at in beside if not crowding(game, form.but(at=at))]
    tries = ((free, frozenset[int]()), (beside, others))
    # A waypoint that is given twice lets it squeeze.
    ways = (
        route(game, who, [at] * (1 + squeezes), ignored=ignored) for places, ignored in tries for at in places[:_TRIED]
    )
    return next(filter(None, ways), None)


def as_far_as_a_door(game: Game, path: tuple[Square, ...], span: int) -> tuple[tuple[Square, ...], Wall | None]:
    if len(path) < 2 or not (shut := _shut_doors(game)):
        return path, None
    steps = shapely.linestrings([(centre(start, span), centre(end, span)) for start, end in pairwise(path)])
    swept = shapely.buffer(steps, span / 2 - 0.45, cap_style="square")
    met = (
        shapely.STRtree([shapely.LineString((door.a, door.b)) for door in shut])
        .query(swept, predicate="intersects")
        .T.tolist()
    )
    place, door = min(met, default=(len(path), None))
    return path[: place + 1], None if door is None else shut[door]
